/** Sorts the numbers that a program prints by where they stand, and finds what each place is for. */
import type { Line, RunSheet } from './sheets.ts';
import { numbersAmong, splitAfter, type Token, wordingOf } from './tokens.ts';

/** Up to this many numbers in a row may each be something else. More are a list. */
const MAX_COLUMNS = 12;
const MAX_FIRST_INPUT = 12;
const MAX_STRIDE = 4;
/** The inputs that are data: all of them, all but a count at the start, or all but a sentinel at the end. */
const DATA_SPANS = [[0], [1], [0, -1]];

/** `working` is the count, the sum or a sorting of the inputs, shown on the way to the answer. */
export type Role = 'answer' | 'fixed' | 'echo' | 'working' | 'counter' | 'prompt' | 'free';

/** A place in a program's wording where it prints numbers, such as after "Total:". */
export interface Slot {
  key: string;
  role: Role;
  /** Its numbers in each run. */
  byRun: Figure[][];
  /** The most decimals that it ever shows. */
  places: number;
}

export interface Figure {
  token: Token;
  line: Line;
  /** The numbers that stand in a row with it, itself included. */
  row: Token[];
  /** How many numbers the run printed before it. */
  order: number;
  slot: Slot;
}

type Placed = Omit<Figure, 'slot'>;

/**
 * Each run's numbers, in the order printed. `isLenient` also knows working, and takes a percentage for an echo:
 * in a student's output they are harmless, and in the reference's they are answers.
 */
export function figuresOf(sheets: RunSheet[], isLenient: boolean): Figure[][] {
  const rowsByKey = new Map<string, Placed[][][]>();
  for (const [run, { lines }] of sheets.entries()) {
    let order = 0;
    for (const line of lines) {
      for (const { key, row } of rowsOf(line)) {
        const rows = rowsByKey.get(key) ?? sheets.map(() => []);
        rows[run]?.push(row.map((token) => ({ token, line, row, order: order++ })));
        rowsByKey.set(key, rows);
      }
    }
  }
  const figures = new Map<Token, Figure>();
  const add = (key: string, byRun: Placed[][], role: Role): void => {
    const places = byRun.flat().reduce((most, { token }) => Math.max(most, token.places), Number.NEGATIVE_INFINITY);
    const slot: Slot = { key, role, byRun: [], places };
    slot.byRun = byRun.map((own) => own.map((placed) => ({ ...placed, slot })));
    for (const figure of slot.byRun.flat()) figures.set(figure.token, figure);
  };
  for (const [key, rows] of rowsByKey) {
    const whole = rows.map((own) => own.flat());
    const isSorted = isLenient && rearrangesInputs(whole, sheets);
    for (const [column, byRun] of columnsOf(rows).entries()) {
      dropDashes(byRun);
      const role = roleOf(byRun, sheets, isLenient);
      const isWhole = ['counter', 'echo', 'working'].includes(role) || sameLength(byRun) === undefined;
      const parts = isWhole ? [byRun] : columnsOf(byRun.map((own) => (own.length > 0 ? [own] : [])));
      for (const [part, each] of parts.entries()) {
        const own = parts.length > 1 ? roleOf(each, sheets, isLenient) : role;
        add(`${key} ${column} ${part}`, each, isSorted && own === 'answer' ? 'working' : own);
      }
    }
  }
  return sheets.map(({ lines }) =>
    lines.flatMap(({ tokens }) => numbersAmong(tokens).map((token) => figures.get(token) as Figure)),
  );
}

/** The rows of numbers in a line, each under the few words around it. */
function rowsOf({ tokens, isPrompt }: Line): { key: string; row: Token[] }[] {
  const rows: { before: Token[]; row: Token[] }[] = [];
  let gap: Token[] = [];
  for (const token of tokens) {
    if (token.kind !== 'number') gap.push(token);
    else {
      const goesOn = gap.every(({ kind, text }) =>
        kind === 'word' ? /^(and|x)$/i.test(text) : !/[:=>.!?]/.test(text),
      );
      if (goesOn && rows.length > 0) rows.at(-1)?.row.push(token);
      else rows.push({ before: gap, row: [token] });
      gap = [];
    }
  }
  const phrases = (between: Token[]): string[] =>
    splitAfter(between, ({ text }) => /[:>.!?,;|]/.test(text)).map(wordingOf);
  let [worded, bare] = ['', 0];
  return rows.map(({ before, row }, at) => {
    const lead = phrases(before).findLast(Boolean);
    [worded, bare] = lead ? [lead, 0] : [worded, at === 0 ? 0 : Math.min(bare + 1, MAX_COLUMNS)];
    const trail = phrases(rows[at + 1]?.before ?? gap)[0] ?? '';
    const near = [worded.split(' ').slice(-3), trail.split(' ').slice(0, 2)];
    return { key: JSON.stringify([isPrompt, bare, ...near]), row };
  });
}

/** Rows that are always equally long are a table, and any others a list. */
function columnsOf(rows: Placed[][][]): Placed[][][] {
  const width = sameLength(rows.flat());
  if (width === undefined) return [rows.map((own) => own.flat())];
  return Array.from({ length: width }, (_, column) => rows.map((own) => own.map((row) => row[column] as Placed)));
}

function sameLength(lists: unknown[][]): number | undefined {
  const [length, ...others] = new Set(lists.map((list) => list.length).filter(Boolean));
  return length !== undefined && others.length === 0 && length <= MAX_COLUMNS ? length : undefined;
}

/** In "Total-5", a hyphen that is there in every run is punctuation. */
function dropDashes(byRun: Placed[][]): void {
  const all = byRun.flat();
  const isDashed = ({ token, line }: Placed): boolean =>
    token.text.startsWith('-') && /\p{L}/u.test(line.text[token.at - 1] ?? '');
  if (all.length > 1 && all.every(isDashed)) for (const { token } of all) token.value = Math.abs(token.value);
}

function roleOf(byRun: Placed[][], sheets: RunSheet[], isLenient: boolean): Role {
  const all = byRun.flat();
  const marked = all.find(({ token }) => token.marked)?.token.marked;
  if (marked) return marked;
  if (all[0]?.line.isPrompt) return 'prompt';
  const runs = byRun.flatMap((own, run) =>
    own.length > 0 ? [{ tokens: own.map(({ token }) => token), sheet: sheets[run] as RunSheet }] : [],
  );
  const isConstant = all.every(({ token }) => token.value === all[0]?.token.value);
  const isRepeated = new Set(runs.map(({ tokens }) => tokens.map(({ value }) => value).join())).size === 1;
  // A list of ones that grows with the input is an answer. The same number in a label that is repeated is not.
  if (runs.length > 1 && (isRepeated || (isConstant && all.every(({ row }) => row.length === 1)))) return 'fixed';
  if (isEcho(runs, isLenient)) return 'echo';
  if (isLenient && isCountOrSum(runs)) return 'working';
  const counts = [0, 1].some((first) =>
    runs.every(({ tokens }) => tokens.every(({ value }, at) => value === first + at)),
  );
  const isInWords = all.every(({ line }) => line.tokens.length > 2 && /\p{L}|[:.)]/u.test(line.text));
  return counts && isInWords && runs.some(({ tokens }) => tokens.length > 1) && all[0]?.row.length === 1
    ? 'counter'
    : 'answer';
}

/** It repeats the inputs at the same positions in every run. An answer that is picked from the inputs does not. */
function isEcho(runs: { tokens: Token[]; sheet: RunSheet }[], isLenient: boolean): boolean {
  const shows = ({ value, places }: Token, input: number | undefined): boolean =>
    input !== undefined && (value === input || (places > 1 && Math.abs(value - input) <= 0.5001 * 10 ** -places));
  const holds = (inputAt: (inputs: number[], at: number, count: number) => number | undefined): boolean =>
    runs.every(({ tokens, sheet }) =>
      tokens.every((token, at) => shows(token, inputAt(sheet.inputs, at, tokens.length))),
    );
  for (const scale of isLenient ? [1, 100, 0.01] : [1]) {
    for (let first = 0; first < MAX_FIRST_INPUT; first++) {
      for (let stride = 0; stride <= MAX_STRIDE; stride++)
        if (holds((inputs, at) => (inputs[first + at * stride] ?? Number.NaN) / scale)) return true;
    }
  }
  return holds((inputs, at, count) => inputs[inputs.length - count + at]);
}

function isCountOrSum(runs: { tokens: Token[]; sheet: RunSheet }[]): boolean {
  const measures = [
    (data: number[]): number => data.length,
    (data: number[]): number => data.reduce((sum, value) => sum + value, 0),
  ];
  const holds = (measure: (data: number[]) => number, [from, to]: number[]): boolean =>
    runs.every(({ tokens, sheet }) => {
      const measured = measure(sheet.inputs.slice(from, to));
      return tokens.every(({ value }) => Math.abs(value - measured) < 1e-6);
    });
  return runs.length > 2 && measures.some((measure) => DATA_SPANS.some((span) => holds(measure, span)));
}

function rearrangesInputs(byRun: Placed[][], sheets: RunSheet[]): boolean {
  const sorted = (values: number[]): string => values.toSorted((a, b) => a - b).join();
  return DATA_SPANS.some(
    ([from, to]) =>
      byRun.every(
        (own, run) =>
          own.length === 0 ||
          sorted(own.map(({ token }) => token.value)) === sorted(sheets[run]?.inputs.slice(from, to) ?? []),
      ) && byRun.some((own) => own.length > 2),
  );
}

/** Sorts the numbers that a program prints by where they stand, and finds what each place follows. */
import { kept } from '../core/remember.ts';
import { contentOf, isConstant, type Line, type RunText, splitBefore, type Token, valuesAmong } from './run-text.ts';
import { isJoining, wordStem } from './words.ts';

/** Up to this many numbers in a row may each be something else. More are a list. */
const MAX_COLUMNS = 12;
const MAX_FIRST_INPUT = 12;
const MAX_STRIDE = 4;
/** The inputs that are data: all of them, all but a count at the start, or all but a sentinel at the end. */
const DATA_SPANS = [[0], [1], [0, -1]];

/** `working` is the count, the sum, a sorting or a recasing of the inputs. An `open` place follows none of these. */
export type Role = 'open' | 'fixed' | 'echo' | 'working' | 'counter' | 'prompt' | 'free';

/** A place in a program's wording where it prints numbers, such as after "Total:". */
export interface Place {
  key: string;
  /** Shared by the places that differ only in how many like them came before. */
  family: string;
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
  /** The words just before and after its row. */
  around: [string, string];
  /** How many numbers the run printed before it. */
  order: number;
  place: Place;
}

type Placed = Omit<Figure, 'place'>;

/** Each run's numbers, in the order printed. In a student's output, working and percentages of the input are harmless. */
export function figuresOf(runTexts: RunText[], whose: 'reference' | 'student'): Figure[][] {
  const rowsByKey = new Map<string, Placed[][][]>();
  for (const [run, { lines }] of runTexts.entries()) {
    let order = 0;
    for (const line of lines)
      for (const { key, row, around } of rowsOf(line)) {
        const rows = kept(rowsByKey, key, () => runTexts.map((): Placed[][] => []));
        rows[run]?.push(row.map((token) => ({ token, line, row, around, order: order++ })));
      }
  }
  const roleOf = (byRun: Placed[][]): Role => roleAmong(byRun, runTexts, whose === 'student');
  const found = [...rowsByKey].flatMap(([key, rows]) => {
    const whole = rows.map((own) => own.flat());
    const isSorted = whose === 'student' && rearrangesInputs(whole, runTexts);
    return columnsOf(rows).flatMap((byRun, column) => {
      const parts = /counter|echo|working/.test(roleOf(byRun))
        ? [byRun]
        : columnsOf(byRun.map((own) => (own.length ? [own] : [])));
      return parts.map((part, at) => ({
        key: `${key} ${column} ${at}`,
        family: `${key} ${column}`,
        byRun: part,
        isSorted,
      }));
    });
  });
  const figures = new Map<Token, Figure>();
  for (const { key, family, byRun, isSorted } of whose === 'reference' ? withAlternativesJoined(found) : found) {
    const role = roleOf(byRun);
    const places = byRun.flat().reduce((most, { token }) => Math.max(most, token.places), Number.NEGATIVE_INFINITY);
    const place: Place = { key, family, role: isSorted && role === 'open' ? 'working' : role, byRun: [], places };
    place.byRun = byRun.map((own) => own.map((placed) => ({ ...placed, place })));
    for (const figure of place.byRun.flat()) figures.set(figure.token, figure);
  }
  // The minutes of a time are part of the answer, even if they were typed.
  for (const { place, token, row, line } of figures.values()) {
    const isBound = place.role === 'echo' && /\d:$/.test(line.text.slice(Math.max(0, token.at - 2), token.at));
    if (isBound && figures.get(row[0] as Token)?.place.role === 'open') place.role = 'open';
  }
  return runTexts.map(({ lines }) =>
    lines.flatMap(({ tokens }) => valuesAmong(tokens).map((token) => figures.get(token) as Figure)),
  );
}

/** The rows of numbers in a line, each under the few words around it. */
function rowsOf({ text, tokens, isPrompt, heading }: Line): { key: string; row: Token[]; around: [string, string] }[] {
  const rows: { before: Token[]; row: Token[] }[] = [];
  let gap: Token[] = [];
  for (const token of tokens) {
    if (token.value === '') gap.push(token);
    else {
      const previous = rows.at(-1)?.row.at(-1);
      const isClock = gap.length === 1 && previous !== undefined && token.at === previous.at + previous.text.length + 1;
      const goesOn =
        isClock || gap.every(({ kind, text }) => (kind === 'word' ? isJoining(wordStem(text)) : !/[:=!?(]/.test(text)));
      if (goesOn && previous?.kind === token.kind) rows.at(-1)?.row.push(token);
      else rows.push({ before: gap, row: [token] });
      gap = [];
    }
  }
  const clauses = (between: Token[]): string[][] =>
    splitBefore(between, ({ text }) => /[:>.!?,;|(]/.test(text)).map((clause) =>
      clause.flatMap(({ kind, text }) => (kind === 'word' ? wordStem(text) : [])),
    );
  const opening = clauses(rows[0]?.before ?? []).flat()[0];
  const leadIn = (some: Token[]): string | undefined =>
    clauses(some)
      .findLast(({ length }) => length > 0)
      ?.slice(-4)
      .join(' ');
  let [lead, bare] = [(heading?.text.endsWith(':') && leadIn(heading.tokens)) || '', 0];
  return rows.map(({ before, row }, at) => {
    const own = leadIn(before);
    [lead, bare] = own === undefined ? [lead, at === 0 ? 0 : Math.min(bare + 1, MAX_COLUMNS)] : [own, 0];
    const after = rows[at + 1]?.before ?? gap;
    // The 1 of "x1".
    const isGlued =
      /^\d$/.test(row[0]?.text ?? '') &&
      /\p{L}\d\s*[:=]/u.test(text.slice((row[0]?.at ?? 0) - 1, (row[0]?.at ?? 0) + 4));
    const trail = after[0]?.kind === 'word' ? (clauses(after)[0] ?? []).slice(0, 3).join(' ') : '';
    return {
      key: JSON.stringify([row[0]?.kind, isPrompt, opening, isGlued, bare, lead, trail]),
      row,
      around: [lead, trail],
    };
  });
}

/** Rows that are always equally long are a table, and any others a list. */
function columnsOf(rows: Placed[][][]): Placed[][][] {
  const [width = 0, ...others] = new Set(rows.flat().map(({ length }) => length));
  if (others.length > 0 || width > MAX_COLUMNS) return [rows.map((own) => own.flat())];
  return Array.from({ length: width }, (_, column) => rows.map((own) => own.map((row) => row[column] as Placed)));
}

/** "Profit: 5" in some runs and "Loss: 3" in the others are one number, with a message beside it. */
function withAlternativesJoined<Found extends { byRun: Placed[][] }>(all: Found[]): Found[] {
  const joined: Found[] = [];
  const varies = ({ byRun }: Found): boolean => !isConstant(byRun.flat().map(({ token }) => token.value));
  const standing = ({ line, token }: Placed): string => {
    const numbers = valuesAmong(line.tokens);
    return `${token.kind} ${numbers.indexOf(token)} of ${numbers.length} ${line.time} ${line.isPrompt}`;
  };
  const standIn = (one: Found, other: Found): boolean => {
    const [a, b] = [one.byRun.flat()[0] as Placed, other.byRun.flat()[0] as Placed];
    const sharesWords = a.around.some((words, side) => words !== '' && words === b.around[side]);
    const isApart = one.byRun.every((own, run) => own.length === 0 || other.byRun[run]?.length === 0);
    const areValues = (varies(one) || isLabelled(a)) && (varies(other) || isLabelled(b));
    return isApart && standing(a) === standing(b) && (sharesWords || areValues);
  };
  for (const each of all) {
    const other = all.length > MAX_COLUMNS ** 2 ? undefined : joined.find((known) => standIn(known, each));
    if (other) other.byRun = other.byRun.map((own, run) => [...own, ...(each.byRun[run] ?? [])]);
    else joined.push(each);
  }
  return joined;
}

/** It stands alone or after a colon, as a result does, and not inside a sentence. */
export function isLabelled({ line, token }: Placed): boolean {
  const before = line.tokens.slice(0, line.tokens.indexOf(token));
  return /([:=]|\p{Sc})\s*\p{Sc}?$/u.test(line.text.slice(0, token.at)) || contentOf(before).length === 0;
}

function roleAmong(byRun: Placed[][], runTexts: RunText[], isLenient: boolean): Role {
  const all = byRun.flat();
  const marked = all.find(({ token }) => token.marked)?.token.marked;
  if (marked) return marked === 'free' ? 'free' : 'open';
  if (all.every(({ line }) => line.isPrompt || line.time === 'early')) return 'prompt';
  const runs = byRun.flatMap((own, run) =>
    own.length > 0 ? [{ tokens: own.map(({ token }) => token), runText: runTexts[run] as RunText }] : [],
  );
  // A list of ones that grows with the input is an answer. The same number in a label that is repeated is not.
  const isFixed =
    isConstant(runs.map(({ tokens }) => tokens.map(({ value }) => value).join())) ||
    (isConstant(all.map(({ token }) => token.value)) && new Set(all.map(({ row }) => row)).size === all.length);
  if (all[0]?.token.kind === 'text') return isEcho(runs, false) ? 'echo' : isEcho(runs, isLenient) ? 'working' : 'open';
  if (isFixed && runs.length > 1) return 'fixed';
  if (isEcho(runs, isLenient) || (isLenient && all.every(({ line, token }) => token.value === line.after)))
    return 'echo';
  if (isFixed && runTexts.length > 2 && !isLenient && !all.some(isLabelled)) return 'fixed';
  if (isLenient && isCountOrSum(runs)) return 'working';
  const counts = [0, 1].some((first) =>
    runs.every(({ tokens }) => tokens.every(({ value }, at) => value === first + at)),
  );
  const isBeside = all.every(({ line, token }) => line.tokens.some((other) => other !== token && other.text !== ','));
  const isInList = all.some(({ row, token }) =>
    row.slice(0, MAX_COLUMNS).some((other) => other !== token && other.value === Number(token.value) + 1),
  );
  return counts && isBeside && runs.some(({ tokens }) => tokens.length > 1) && !(isInList && isOneLine(byRun))
    ? 'counter'
    : 'open';
}

function isOneLine(byRun: Placed[][]): boolean {
  return byRun.every((own) => isConstant(own.map(({ line }) => line)));
}

/** It repeats the inputs at the same positions in every run. An answer that is picked from the inputs does not. */
function isEcho(runs: { tokens: Token[]; runText: RunText }[], isLenient: boolean): boolean {
  const shows = ({ value, places }: Token, input: number | string = Number.NaN, scale: number = 1): boolean => {
    if (typeof value === 'string')
      return value === input || (isLenient && value.toLowerCase() === String(input).toLowerCase());
    return Math.abs(value - Number(input) / scale) <= (isLenient || places > 1 ? 0.5001 * 10 ** -places : 0);
  };
  const holds = (indexOf: (at: number, inputs: number, count: number) => number, scale?: number): boolean =>
    runs.every(({ tokens, runText }) => {
      const inputs = tokens[0]?.kind === 'text' ? runText.texts : runText.numbers;
      return tokens.every((token, at) => shows(token, inputs[indexOf(at, inputs.length, tokens.length)], scale));
    });
  for (const scale of isLenient ? [1, 100, 0.01] : [1])
    for (let first = 0; first < MAX_FIRST_INPUT; first++)
      for (let stride = 0; stride <= MAX_STRIDE; stride++) if (holds((at) => first + at * stride, scale)) return true;
  // Where wrong values are asked for again, those that count are the last.
  return [0, 1, 2].some((back) => holds((at, inputs, count) => inputs - back - count + at));
}

function isCountOrSum(runs: { tokens: Token[]; runText: RunText }[]): boolean {
  const measures = [
    (data: number[]): number => data.length,
    (data: number[]): number => data.reduce((a, b) => a + b, 0),
  ];
  const holds = (measure: (data: number[]) => number, [from, to]: number[]): boolean =>
    runs.every(({ tokens, runText }) => {
      const measured = measure(runText.numbers.slice(from, to));
      return tokens.every(({ value }) => Math.abs(Number(value) - measured) < 1e-6);
    });
  return runs.length > 2 && measures.some((measure) => DATA_SPANS.some((span) => holds(measure, span)));
}

function rearrangesInputs(byRun: Placed[][], runTexts: RunText[]): boolean {
  const sorted = (values: number[] = []): string => values.toSorted((a, b) => a - b).join();
  const holds = ([from, to]: number[]): boolean =>
    byRun.every(
      (own, run) =>
        own.length === 0 ||
        sorted(own.map(({ token }) => Number(token.value))) === sorted(runTexts[run]?.numbers.slice(from, to)),
    );
  return byRun.some((own) => own.length > 2) && DATA_SPANS.some(holds);
}

/** Finds what a solution's draws are, by playing a run again with one of them changed. */
import { groupBy } from '../core/remember.ts';
import { spread } from '../core/spread.ts';
import { plainText } from '../matching/lines.ts';
import { numbersIn } from '../matching/numbers.ts';
import { drawFor, EDGES, LARGEST_INTEGER } from '../session/chance.ts';
import type { Draw } from '../session/session.ts';
import { FEW_VALUES, type KeptDraw } from './kept.ts';

const MAX_SITES = 12;
const MAX_SIZES = 60;
const SAMPLES = 6;

/** One run of the solution, as far as its lines took it. */
export interface WatchedRun {
  screens: string[];
  lines: string[];
  draws: (Draw & { after: number })[];
}

/** Plays the same lines with these for its first draws. */
export type Redraw = (fractions: number[]) => Promise<WatchedRun>;

/** How a site turns a draw into one of its values. */
interface Formula {
  size: number;
  offsetOf(fraction: number): number;
}

type Describe = (fraction: number) => KeptDraw;

export function wholeNumbersIn(sources: Iterable<string>): number[] {
  return [...new Set([...sources].join('\n').match(/(?<![\w.])\d{1,6}(?![\w.])/g))].map(Number);
}

/** Each place in the solution that draws is studied once, in the first run that reaches it. */
export class DrawStudy {
  readonly #constants: number[];
  readonly #sites = new Map<string, Describe>();

  constructor(sources: Iterable<string>) {
    this.#constants = wholeNumbersIn(sources);
  }

  async of(run: WatchedRun, redraw: Redraw): Promise<KeptDraw[]> {
    const siteOf = (at: number): string => `${run.draws[at]?.site} ${run.draws[at]?.size}`;
    for (const [site, indexes] of groupBy([...run.draws.keys()], siteOf))
      if (!this.#sites.has(site) && this.#sites.size < MAX_SITES)
        this.#sites.set(site, await this.#study(run, indexes, redraw));
    return run.draws.map(({ fraction, after }, at) => {
      const { value, from, to, ...nature } = (this.#sites.get(siteOf(at)) ?? asItCame)(fraction);
      return { value, from, to, after, ...nature };
    });
  }

  async #study(run: WatchedRun, indexes: number[], redraw: Redraw): Promise<Describe> {
    const [[first], fractions] = [indexes as [number], run.draws.map(({ fraction }) => fraction)];
    const changed = (fraction: number): Promise<WatchedRun> => redraw(fractions.with(first, fraction));
    const reproduces = async ({ size, offsetOf }: Formula, edge: number): Promise<boolean> => {
      const moved = fractions.map((each, at) => (indexes.includes(at) ? cell(offsetOf(each), size, edge) : each));
      return isSameRun(await redraw(moved), run);
    };
    const stated = run.draws[first]?.size;
    const formula = stated ? scaling(stated) : await findFormula(reproduces, changed, this.#constants);
    if (!formula) return asItCame;
    const { size, offsetOf } = formula;
    const samples = new Map<number, WatchedRun>();
    for (const offset of samplesOf(size)) samples.set(offset, await changed(cell(offset, size)));
    const lowest = lowestValue(samples.set(offsetOf(fractions[first] as number), run), size);
    const [remarks, from] = [remarksAmong(samples), lowest ?? 1];
    return (fraction) => {
      const offset = offsetOf(fraction);
      const nature = remarks ? { remark: remarks.get(offset) ?? '' } : lowest === undefined && { choice: true };
      return { value: from + offset, from, to: from + size - 1, ...nature };
    };
  }
}

function asItCame(fraction: number): KeptDraw {
  return { value: Math.floor(fraction * LARGEST_INTEGER), from: 0, to: LARGEST_INTEGER - 1 };
}

export function isSameRun(one: Pick<WatchedRun, 'screens'>, other: Pick<WatchedRun, 'screens'>): boolean {
  return one.screens.join('\0') === other.screens.join('\0');
}

function cell(offset: number, size: number, edge?: number): number {
  return drawFor({ value: offset, from: 0, to: size - 1, edge });
}

function samplesOf(size: number): number[] {
  if (size <= 2 * FEW_VALUES) return Array.from({ length: size }, (_, offset) => offset);
  return Array.from({ length: SAMPLES }, (_, at) => Math.floor((at * (size - 1)) / (SAMPLES - 1)));
}

function scaling(size: number): Formula {
  return { size, offsetOf: (fraction) => Math.floor(fraction * size) };
}

/** `Math.random()` and `rand()` do not say their range. It is the smallest in which it never matters where a draw lies. */
async function findFormula(
  reproduces: (formula: Formula, edge: number) => Promise<boolean>,
  changed: (fraction: number) => Promise<WatchedRun>,
  constants: number[],
): Promise<Formula | undefined> {
  const few = Array.from({ length: 2 * FEW_VALUES }, (_, at) => at + 1);
  const spans = constants.flatMap((high) => constants.map((low) => high - low + 1));
  const sizes = [...new Set([...few, ...constants, ...constants.map((each) => each + 1), 100, ...spans])]
    .filter((size) => size > 1 && size < 1e6)
    .slice(0, MAX_SIZES)
    .sort((a, b) => a - b);
  const holds = async (formula: Formula): Promise<boolean> => {
    const { size } = formula;
    for (const edge of EDGES) if (!(await reproduces(formula, edge))) return false;
    for (const offset of spread(samplesOf(size), SAMPLES)) {
      const low = await changed(cell(offset, size, EDGES[0]));
      for (const edge of [0.3, 0.5, EDGES[1]])
        if (!isSameRun(low, await changed(cell(offset, size, edge)))) return false;
    }
    return true;
  };
  for (const size of sizes)
    for (const formula of [
      scaling(size),
      { size, offsetOf: (fraction: number) => Math.floor(fraction * LARGEST_INTEGER) % size },
    ])
      if (await holds(formula)) return formula;
  return undefined;
}

/** What is added to the offset, if the run shows the result as a number. With many values it is one, seen or not, where numbers are typed. */
function lowestValue(samples: Map<number, WatchedRun>, size: number): number | undefined {
  const all = [...samples.values()].map(linesOf);
  const isFew = size <= FEW_VALUES;
  const [one, ...rest] = [...samples.values()];
  const turn = one?.screens.findIndex((screen, at) => rest.some(({ screens }) => screens[at] !== screen)) ?? -1;
  const linesAt = ({ screens }: WatchedRun): string[] => plainText(screens[turn] ?? '').split('\n');
  // Small numbers are everywhere, so with few values they must stand in one place, where the runs first differ.
  const candidates = [...samples].map(([offset, run], at) => {
    const own = isFew
      ? linesAt(run).filter((line) => ![...samples.values()].every((other) => linesAt(other).includes(line)))
      : (all[at]?.filter((line) => !all.every((other) => other.includes(line))) ?? []);
    const found = [...own, ...(isFew ? [] : run.lines)].flatMap((line) =>
      numbersIn(line).map((each, index) => `${each - offset} ${isFew ? `${index} ${/^\D*/.exec(line)}` : ''}`),
    );
    return new Set(found);
  });
  const support = (found: string): number => candidates.filter((own) => own.has(found)).length;
  const [best = ''] = [...new Set(['1 ', '0 ', ...candidates.flatMap((own) => [...own])])]
    .filter((found) => /^-?\d+ /.test(found))
    .sort((a, b) => support(b) - support(a));
  const from = Number.parseInt(best, 10);
  const isGuessedAt = [...samples.values()].some(({ lines }) => lines.some((line) => /\d/.test(line)));
  if (!isFew && support(best) > 2) return from;
  if (!isFew) return isGuessedAt ? Number(support('1 ') > 0 || support('0 ') === 0) : undefined;
  // One value may have words of its own, as a 1 has in Pig.
  return size > 2 && support(best) >= samples.size - Number(size > 4) ? from : undefined;
}

function linesOf({ screens }: WatchedRun): string[] {
  return screens.flatMap((screen) => plainText(screen).split('\n'));
}

/** A remark is one whole sentence that takes another's place. "It is heads" has a frame, and "Heads" is an answer. */
function remarksAmong(samples: Map<number, WatchedRun>): Map<number, string> | undefined {
  const all = [...samples.values()].map((run) =>
    linesOf(run).flatMap((line) => line.split(/(?<=[.!?])\s+/).map((sentence) => sentence.trim())),
  );
  const shared = (sentence: string): number => Math.min(...all.map((own) => own.filter((s) => s === sentence).length));
  const own = all.map((sentences) => {
    const seen = new Map<string, number>();
    return sentences.filter((each) => (seen.set(each, (seen.get(each) ?? 0) + 1).get(each) ?? 0) > shared(each));
  });
  const wordsIn = (text: string): string[] => text.toLowerCase().match(/\p{L}+/gu) ?? [];
  const words = own.map((sentences) => wordsIn(sentences.join(' ')));
  const isRemark =
    new Set([...samples.values()].map((run) => linesOf(run).length)).size === 1 &&
    own.every((sentences) => sentences.length === 1 && !/\d/.test(String(sentences))) &&
    words.some(({ length }) => length > 1) &&
    !words[0]?.some((word) => words.every((other) => other.includes(word)));
  return isRemark ? new Map([...samples.keys()].map((offset, at) => [offset, String(own[at])])) : undefined;
}

/** Weighs what programs share by how rare it is among them. docs/architecture.md has the formula and its reasons. */
import type { CodeToken } from './tokens.ts';

/** The cube lets one oddity outweigh many things that half the class has. */
const RARITY_POWER = 3;
/** As a share of the mean. Two programs with nothing of their own are alike only as honest ones are. */
const LEAST_WEIGHT = 0.25;

/** A gram is one token, or two in a row. Each goes by a number. */
export class Corpus {
  readonly #numbers = new Map<string, number>();
  /** For each gram, the programs that have it. */
  readonly #holders: number[][] = [];
  readonly #programs: Int32Array[] = [];
  readonly #given: Set<number>;

  /** What the instructor gave out counts for nothing. */
  constructor(given: CodeToken[][]) {
    this.#given = new Set(given.flatMap((strand) => this.#gramsOf(strand)));
  }

  /** Gives the count of its grams that were not given out. Programs are numbered as they are added. */
  add(strands: CodeToken[][]): number {
    const grams = new Set<number>();
    for (const strand of strands) for (const gram of this.#gramsOf(strand)) if (!this.#given.has(gram)) grams.add(gram);
    for (const gram of grams) this.#holders[gram]?.push(this.#programs.length);
    this.#programs.push(Int32Array.from(grams));
    return grams.size;
  }

  /** For each program in turn, its similarity to every one. The row is used again. */
  *rows(): Generator<[number, Float64Array]> {
    const count = this.#programs.length;
    // A gram that one program has weighs as one that two have, so that it counts fully against a match.
    const weights = this.#holders.map(({ length }) => Math.log((count + 1) / Math.max(2, length)) ** RARITY_POWER);
    const totals = this.#programs.map((grams) => grams.reduce((sum, gram) => sum + (weights[gram] as number), 0));
    const least = (LEAST_WEIGHT * totals.reduce((sum, total) => sum + total, 0)) / count;
    const holders = this.#holders.map((each) => Int32Array.from(each));
    const row = new Float64Array(count);
    for (const [program, grams] of this.#programs.entries()) {
      row.fill(0);
      for (const gram of grams) addTo(row, holders[gram] as Int32Array, weights[gram] as number);
      for (const [other, shared] of row.entries()) {
        const whole = Math.sqrt((totals[program] as number) * (totals[other] as number));
        row[other] = shared > 0 ? shared / Math.max(least, whole) : 0;
      }
      yield [program, row];
    }
  }

  /** The first token, the first two, the second, and so on. */
  #gramsOf(strand: CodeToken[]): number[] {
    const grams: number[] = [];
    for (const { key } of strand) {
      const [before, single] = [grams.at(-1), this.#numberOf(` ${key}`)];
      if (before !== undefined) grams.push(this.#numberOf(`${before} ${single}`));
      grams.push(single);
    }
    return grams;
  }

  #numberOf(gram: string): number {
    const known = this.#numbers.get(gram);
    if (known !== undefined) return known;
    // A slice of a file's text would keep all of that file in memory.
    this.#numbers.set(structuredClone(gram), this.#holders.length);
    return this.#holders.push([]) - 1;
  }
}

function addTo(row: Float64Array, places: Int32Array, weight: number): void {
  for (let at = 0; at < places.length; at++) (row[places[at] as number] as number) += weight;
}

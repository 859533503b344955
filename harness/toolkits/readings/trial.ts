/** One way to understand something that a program printed. */
export interface Reading {
  /** The id of the question that it answers. */
  question: string;
  /** What it holds to be true: some wording, and what that means. */
  facts: [about: string, meaning: string][];
}

/** Goes through the ways to read one stretch of play, the likeliest first. */
export class Trial {
  /** The readings taken in the present try. */
  taken: Reading[] = [];
  /** What those hold to be true. */
  readonly facts = new Map<string, string>();
  /** At each point of choice so far: which candidate was taken, and of how many. */
  #points: { at: number; count: number }[] = [];
  #plan: number[] = [];
  readonly #untried: number[][] = [];

  take<Candidate extends Reading>(candidates: Candidate[]): Candidate {
    const at = Math.min(this.#plan[this.#points.length] ?? 0, candidates.length - 1);
    const reading = candidates[at] as Candidate;
    this.#points.push({ at, count: candidates.length });
    this.taken.push(reading);
    for (const [about, meaning] of reading.facts) this.facts.set(about, meaning);
    return reading;
  }

  /** Plans the next try, and says whether there is one. A wrong turn leads to many more, so depth first would not do. */
  next(): boolean {
    const path = this.#points.map(({ at }) => at);
    for (const [depth, { at, count }] of this.#points.entries())
      if (depth >= this.#plan.length - 1 && at + 1 < count) this.#untried.push([...path.slice(0, depth), at + 1]);
    const cost = (plan: number[]): number => plan.reduce((sum, at) => sum + at, plan.length / 100);
    const plan = this.#untried.sort((a, b) => cost(a) - cost(b)).shift();
    [this.#plan, this.#points, this.taken] = [plan ?? [], [], []];
    this.facts.clear();
    return plan !== undefined;
  }
}

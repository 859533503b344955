import type { Verdict } from './verdict.ts';

export interface Details {
  hint?: string;
  /** The share of the check's points that is kept, from 0 to 1. */
  credit?: number;
}

/** Thrown to end a scenario with a verdict. */
export class Outcome extends Error {
  /** @internal */
  readonly verdict: Verdict;

  /** @internal */
  constructor(verdict: Verdict) {
    super(verdict.message);
    this.verdict = verdict;
  }

  /** True where the grader could not tell, and false where the program is at fault. */
  get isUnsure(): boolean {
    return this.verdict.status === 'review';
  }
}

export type Attempt<T> = { value: T; problem?: undefined } | { value?: undefined; problem: Outcome };

/** Runs a step, and hands back the verdict that it ended with instead of ending the check. */
export async function attempt<T>(step: () => Promise<T>): Promise<Attempt<T>> {
  try {
    return { value: await step() };
  } catch (error) {
    if (error instanceof Outcome) return { problem: error };
    throw error;
  }
}

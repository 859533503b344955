import type { LimitName, Limits } from '../sandbox/limits.ts';

const REPEAT_SHARE = 1 / 8;
const REPEAT_FLOOR_SECONDS = 0.25;

/** Remembers what has run out of time, so that one endless loop does not cost the full limit in every case. */
export class Patience {
  readonly #limits: Limits;
  readonly #timedOut = new Set<string>();

  constructor(limits: Limits) {
    this.#limits = limits;
  }

  limitsFor(entryPoint: string): Limits {
    if (!this.#timedOut.has(entryPoint)) return this.#limits;
    const shorten = (seconds: number): number =>
      Math.min(seconds, Math.max(REPEAT_FLOOR_SECONDS, seconds * REPEAT_SHARE));
    const { cpuSeconds, wallSeconds } = this.#limits;
    return { ...this.#limits, cpuSeconds: shorten(cpuSeconds), wallSeconds: shorten(wallSeconds) };
  }

  noteBreach(entryPoint: string, limit: LimitName): void {
    if (limit === 'cpuSeconds' || limit === 'wallSeconds') this.#timedOut.add(entryPoint);
  }
}

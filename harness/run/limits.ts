/** What one run of a program may use. */
export interface Limits {
  cpuSeconds: number;
  /** Time spent neither computing nor waiting for input. Time that a busy machine keeps it waiting is not counted. */
  wallSeconds: number;
  memoryMegabytes: number;
  outputKilobytes: number;
  fileMegabytes: number;
  diskMegabytes: number;
  threads: number;
  processes: number;
  /** For the build, once per submission. */
  compileSeconds: number;
}

export type LimitName = keyof Limits;

export const DEFAULT_LIMITS: Limits = {
  cpuSeconds: 2,
  wallSeconds: 5,
  memoryMegabytes: 256,
  outputKilobytes: 256,
  fileMegabytes: 8,
  diskMegabytes: 32,
  threads: 64,
  processes: 16,
  compileSeconds: 20,
};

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

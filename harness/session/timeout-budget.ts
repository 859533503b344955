import type { Limits } from '../sandbox/limits.ts';
import type { Ending } from './session.ts';

/** So many runs of one entry point may use up the whole time limit. A run that ends in time wins one back. */
const FULL_TIMEOUTS = 3;
const MAX_FULL_TIMEOUTS = 8;
const SHORT_SHARE = 1 / 8;
const SHORTEST_SECONDS = 0.25;

/** The time that one run gets. */
export interface TimeAllowance {
  limits: Limits;
  /** Takes note of how the run ended, and adds what the ending must say about the time that it had. */
  settle(ending: Ending): Ending;
}

export function isTimeout(
  ending: Ending | undefined,
): ending is Ending & { kind: 'limit'; limit: 'cpuSeconds' | 'wallSeconds' } {
  return ending?.kind === 'limit' && (ending.limit === 'cpuSeconds' || ending.limit === 'wallSeconds');
}

export function shareOfTime(limits: Limits, share: number): Limits {
  const shorten = (seconds: number): number => Math.min(seconds, Math.max(SHORTEST_SECONDS, seconds * share));
  return { ...limits, cpuSeconds: shorten(limits.cpuSeconds), wallSeconds: shorten(limits.wallSeconds) };
}

/** One submission's budget for running out of time, so that an endless loop does not cost the full limit in every case. */
export class TimeoutBudget {
  readonly #limits: Limits;
  readonly #accounts = new Map<string, { left: number; spent: number }>();

  constructor(limits: Limits) {
    this.#limits = limits;
  }

  allow(entryPoint: string): TimeAllowance {
    const account = this.#accounts.get(entryPoint) ?? { left: FULL_TIMEOUTS, spent: 0 };
    this.#accounts.set(entryPoint, account);
    const isShort = account.left === 0 || account.spent >= MAX_FULL_TIMEOUTS;
    const limits = isShort ? shareOfTime(this.#limits, SHORT_SHARE) : this.#limits;
    const settle = (ending: Ending): Ending => {
      if (!isTimeout(ending)) account.left = Math.min(FULL_TIMEOUTS, account.left + 1);
      else if (limits[ending.limit] < this.#limits[ending.limit])
        return { ...ending, shortenedTo: limits[ending.limit] };
      else if (!isShort) [account.left, account.spent] = [account.left - 1, account.spent + 1];
      return ending;
    };
    return { limits, settle };
  }
}

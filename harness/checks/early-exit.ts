import type { Verdict } from '../core/verdict.ts';

/** For code that did its work and never returned. Only the handout says whether it may. */
export function endsAfterPrinting(name: string): Verdict {
  return {
    status: 'review',
    message: `${name} prints what it should, and then ends the whole program instead of returning. A person will decide whether the assignment allows that.`,
  };
}

import {
  type CheckResult,
  FIX_CHECK,
  failureKey,
  groupChecks,
  sumPoints,
  type Totals,
  totalsOf,
} from '../../core/result.ts';
import type { Student } from '../../core/submission.ts';
import { LATE_CHECK, rangeOf, TOTAL_CHECK, WHOLE_SUBMISSION, whyNotRun } from '../../marks/mark.ts';
import type { Lateness } from '../../marks/policy.ts';
import { type MarkTarget, type Standing, standingOf, verdictOn } from '../../marks/standing.ts';
import type { MarkedWork } from './graded-work.ts';
import { clip } from './markup.ts';
import type { SharedCause } from './page-data.ts';
import { causeKey, type QueueEntry } from './queue-entries.ts';
import { shownDifference } from './work-data.ts';

const MAX_CHARACTERS = 400;

type Cause = Omit<SharedCause, 'students' | 'targets'>;

/** All that is remembered of a student once their page is written. */
export interface StudentSummary extends Totals {
  student: Student;
  section?: string;
  groups: (Totals & { name: string })[];
  failed: { id: string; title: string }[];
  /** Each with the checks that it cost this student. */
  causes: { cause: Cause; checks: Omit<MarkTarget, 'student' | 'fingerprint' | 'whole'>[] }[];
  queue: QueueEntry[];
  whole: Standing;
  /** Why the work could not be run, unless a person has given it a total. */
  problem?: string;
  errors: number;
  lateness?: Lateness;
}

export class Summariser {
  readonly #shared = new Map<string, unknown>();

  summarise(work: MarkedWork, queue: QueueEntry[], lateness?: Lateness): StudentSummary {
    const { student, section, result, unmarked, fingerprint } = work;
    // A person's mark has its own reasons, and a penalty is no fault of the program.
    const failed = result.checks.filter(
      ({ id, status, marked }) => status === 'failed' && !marked && id !== LATE_CHECK && id !== FIX_CHECK,
    );
    const causes = new Map<string, StudentSummary['causes'][number]>();
    for (const check of failed) {
      const identity = check.message === '' ? check.id : failureKey(check);
      const found = causes.get(identity) ?? { cause: this.#share(describeCause(identity, check)), checks: [] };
      found.checks.push(this.#share({ check: check.id, ...rangeOf(check, result), verdict: verdictOn(check) }));
      causes.set(identity, found);
    }
    const hasTotal = result.checks.some(({ id }) => id === TOTAL_CHECK);
    const groups = [...groupChecks(result.checks)].map(([name, checks]) => ({
      name,
      ...totalsOf(checks),
      // A group of penalties has to show its negative sum.
      score: sumPoints(checks.map((check) => check.score)),
    }));
    return {
      student: structuredClone(student),
      score: result.score,
      maxScore: result.maxScore,
      pending: result.pending,
      groups: groups.map((group) => this.#share(group)),
      failed: failed.map(({ id, title }) => this.#share({ id, title })),
      causes: [...causes.values()],
      queue: structuredClone(queue),
      section,
      whole: standingOf(unmarked, WHOLE_SUBMISSION, fingerprint) as Standing,
      problem: hasTotal ? undefined : (this.#share([whyNotRun(result)?.split('\n', 1)[0]])[0] ?? undefined),
      errors: result.checks.filter(({ status }) => status === 'error').length,
      lateness,
    };
  }

  /** One copy of each value for the class. Copying also frees the long output that a slice would keep alive. */
  #share<Value>(value: Value): Value {
    const json = JSON.stringify(value);
    const key = causeKey(json);
    if (!this.#shared.has(key)) this.#shared.set(key, JSON.parse(json));
    return this.#shared.get(key) as Value;
  }
}

function describeCause(identity: string, { title, message, difference }: CheckResult): Cause {
  const contrast = difference && shownDifference({ ...difference, before: [] });
  return { key: causeKey(identity), title, message: clip(message, MAX_CHARACTERS), contrast };
}

import type { GradedWork } from '../../core/result.ts';
import {
  type CheckResult,
  causeOf,
  type Difference,
  groupChecks,
  sumPoints,
  type Totals,
  totalsOf,
} from '../../core/result.ts';
import type { Student } from '../../core/submission.ts';
import { LATE_CHECK, rangeOf, TOTAL_CHECK, whyNotRun } from '../../marks/mark.ts';
import type { Lateness } from '../../marks/policy.ts';
import { verdictOn } from '../../marks/standing.ts';
import { clip } from './markup.ts';
import type { MarkTarget } from './page-data.ts';
import { causeKey, type QueueEntry } from './queue-entries.ts';

const MAX_CHARACTERS = 400;

export interface Cause {
  key: string;
  /** The first check that it cost. */
  title: string;
  message: string;
  difference?: Difference;
}

/** All that is remembered of a student once their page is written. */
export interface StudentSummary extends Totals {
  student: Student;
  groups: (Totals & { name: string })[];
  failed: { id: string; title: string }[];
  /** Each with the checks that it cost this student. */
  causes: { cause: Cause; checks: Omit<MarkTarget, 'student' | 'fingerprint'>[] }[];
  queue: QueueEntry[];
  fingerprint: string;
  /** Why the work could not be run, unless a person has given it a total. */
  problem?: string;
  errors: number;
  lateness?: Lateness;
}

export class Summariser {
  readonly #shared = new Map<string, unknown>();

  summarise({ student, result, fingerprint }: GradedWork, queue: QueueEntry[], lateness?: Lateness): StudentSummary {
    // A person's mark has its own reasons, and lateness is no fault of the program.
    const failed = result.checks.filter(
      ({ id, status, marked }) => status === 'failed' && !marked && id !== LATE_CHECK,
    );
    const causes = new Map<string, StudentSummary['causes'][number]>();
    for (const check of failed) {
      const identity = check.message === '' ? check.id : causeOf(check);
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
      fingerprint,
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
  const short = (line: string | null): string | null => line && clip(line, MAX_CHARACTERS);
  return {
    key: causeKey(identity),
    title,
    message: clip(message, MAX_CHARACTERS),
    difference: difference && {
      file: difference.file,
      before: [],
      expected: short(difference.expected),
      actual: short(difference.actual),
    },
  };
}

import { type CheckResult, type GradedWork, isPending, type Result } from '../../core/result.ts';
import { WHOLE_SUBMISSION } from '../../marks/mark.ts';
import { type Standing, standingOf } from '../../marks/standing.ts';
import type { MarkTarget } from './page-data.ts';

/** Its `result` has the marks in it. */
export interface MarkedWork extends GradedWork {
  unmarked: Result;
  /** The ids of the checks whose marks are back in the queue. */
  returned: string[];
}

export function checkTarget(work: MarkedWork, check: CheckResult): MarkTarget {
  return {
    ...targetOf(work, check.id),
    suggested: check.suggested,
    decided: isPending(check) || check.marked ? undefined : check.score,
  };
}

export function wholeTarget(work: MarkedWork): MarkTarget {
  return targetOf(work, WHOLE_SUBMISSION);
}

function targetOf({ student, fingerprint, unmarked }: MarkedWork, check: string): MarkTarget {
  return { student: student.id, check, ...(standingOf(unmarked, check, fingerprint) as Standing) };
}

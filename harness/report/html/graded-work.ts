import { type CheckResult, type GradedWork, isPending } from '../../core/result.ts';
import { rangeOf, WHOLE_SUBMISSION } from '../../marks/mark.ts';
import type { MarkTarget } from './page-data.ts';

export function checkTarget({ student, fingerprint, result }: GradedWork, check: CheckResult): MarkTarget {
  return {
    student: student.id,
    check: check.id,
    fingerprint,
    ...rangeOf(check, result),
    suggested: check.suggested,
    decided: isPending(check) || check.marked ? undefined : check.score,
  };
}

export function wholeTarget({ student, fingerprint, result }: GradedWork): MarkTarget {
  return { student: student.id, check: WHOLE_SUBMISSION, fingerprint, min: 0, max: result.maxScore };
}

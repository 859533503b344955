import type { CheckResult, Result } from '../../core/result.ts';
import type { Student, Submission } from '../../core/submission.ts';
import { rangeOf, WHOLE_SUBMISSION } from '../../marks/mark.ts';
import type { MarkTarget } from './page-data.ts';

/** One student's submission and its result, with marks applied. */
export interface GradedWork {
  student: Student;
  fingerprint: string;
  result: Result;
  submission: Submission;
}

export function checkTarget({ student, fingerprint, result }: GradedWork, check: CheckResult): MarkTarget {
  return { student: student.id, check: check.id, fingerprint, ...rangeOf(check, result), suggested: check.suggested };
}

export function wholeTarget({ student, fingerprint, result }: GradedWork): MarkTarget {
  return { student: student.id, check: WHOLE_SUBMISSION, fingerprint, min: 0, max: result.maxScore };
}

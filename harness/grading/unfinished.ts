import type { CommonFields } from '../checks/fields.ts';
import { type Result, totalsOf } from '../core/result.ts';
import { Scorecard } from './scorecard.ts';

const NOT_RUN =
  'Not run: the grader was stopped before it had done this check. That says nothing against your program.';
const STOPPED =
  'The grader ran out of time, or was stopped, before it had done every check. Tell your instructor, so that the rest is graded.';

/** What stands if grading stops now: the result so far, with the checks that are left held for a person. */
export function unfinishedResult(sofar: Result, left: CommonFields[]): Result {
  const rest = new Scorecard(sofar.assignment, sofar.isolation, []).withProblem(left, 'error', NOT_RUN);
  const checks = [...sofar.checks, ...rest.checks];
  return { ...sofar, ...totalsOf(checks), checks, notes: [STOPPED, ...sofar.notes] };
}

/** The same where nothing has been done. */
export function unstartedResult(assignment: string, checks: CommonFields[]): Result {
  return unfinishedResult(new Scorecard(assignment, 'none', []).result(undefined), checks);
}

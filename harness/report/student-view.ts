import { type CheckResult, isPending, type Result } from '../core/result.ts';

/** What a student may see of a result. */
export function forStudent(result: Result): Result {
  // A question may quote a hidden run.
  return { ...result, checks: result.checks.map(shownToStudent), questions: undefined, answered: undefined };
}

export function shownToStudent(check: CheckResult): CheckResult {
  const { id, title, status, score, maxScore, extraCredit, hidden, marked } = check;
  const bare = { id, title, status, score, maxScore, extraCredit, hidden, marked };
  if (hidden) {
    const message = status === 'passed' ? '' : 'The details of a hidden check are not shown.';
    return { ...bare, title: 'A hidden check', message };
  }
  // What the grader said to the marker, or said before the marker overruled it, is not the reason for the mark.
  if (marked && marked.was !== 'failed') return { ...bare, message: '' };
  return check.forMarker && isPending(check) ? { ...bare, message: 'Your instructor will mark this.' } : check;
}

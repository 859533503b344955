/**
 * The one way from a result to a student. It builds a new result from the fields that are named here, so a field that
 * is added elsewhere stays with the instructor.
 */
import { type CheckResult, groupOf, isPending, problemBehind, type Result, type Status } from '../core/result.ts';

/** What is said in place of a message that is not for the student. */
const STAND_INS: Record<Status, string> = {
  passed: '',
  failed: 'The details of a hidden check are not shown. Reread the assignment, and try cases of your own.',
  skipped: 'Not run, because an earlier check did not pass.',
  review: 'Your instructor will mark this.',
  error: 'The grader failed here, and not your program. Your instructor will see to it.',
};

export interface ViewOptions {
  /** For a page that the marker reads too: a visible check keeps what it says to the marker. */
  isSharedWithMarker?: boolean;
  /** After the deadline, hidden checks may be shown like any other. */
  showsHidden?: boolean;
}

/** What a student may see of a result. The checks keep their order, and the hidden ones go by a number. */
export function forStudent(whole: Result, { isSharedWithMarker = false, showsHidden }: ViewOptions = {}): Result {
  const result = showsHidden ? unhidden(whole) : whole;
  const { format, assignment, score, maxScore, pending, isolation, problem, notes, hiddenNotes = [] } = result;
  const { fix, lineComments } = result;
  const cited = [...new Set(result.checks.flatMap(({ hidden, runs = [] }) => (hidden ? [] : runs)))];
  const openGroups = new Set(result.checks.flatMap(({ id, hidden }) => (hidden ? [] : groupOf(id))));
  let count = 0;
  const checks = result.checks.map((check): CheckResult => {
    // A group's name is no secret if a visible check has it too.
    const group = groupOf(check.id);
    if (check.hidden)
      return hiddenCheck(check, `${openGroups.has(group) ? `${group}.hidden-` : 'hidden.'}${++count}`, result);
    const { id, title, message, cause, hint, difference, source, attachments, marked } = check;
    const bare = { id, title, ...scoreOf(check) };
    // What the grader said to the marker, or said before the marker overruled it, is not the reason for the mark.
    if (marked && marked.was !== 'failed' && !isFindingUpheld(check)) return { ...bare, message: '' };
    if (check.forMarker && isPending(check) && !isSharedWithMarker) return { ...bare, message: STAND_INS.review };
    const runs = check.runs?.map((run) => cited.indexOf(run));
    return { ...bare, message, cause, hint, difference, source, attachments, runs };
  });
  return {
    ...{ format, assignment, score, maxScore, pending, isolation, problem, checks, fix, lineComments },
    notes: notes.filter((note) => !hiddenNotes.includes(note)),
    runs: cited.flatMap((run) => result.runs[run] ?? []),
  };
}

function unhidden(result: Result): Result {
  return { ...result, checks: result.checks.map((check) => ({ ...check, hidden: false })), hiddenNotes: [] };
}

/** The marker took off at least what the grader suggested, so what it found is a reason for the mark. */
function isFindingUpheld({ status, score, suggested, forMarker }: CheckResult): boolean {
  return status === 'failed' && !forMarker && suggested !== undefined && score <= suggested;
}

function hiddenCheck(check: CheckResult, id: string, result: Result): CheckResult {
  const bare = { id, title: 'A hidden check', hidden: true, ...scoreOf(check) };
  if (check.marked) return { ...bare, message: '' };
  // A problem is with the submission itself, such as a line of the student's that does not compile.
  const problem = problemBehind(check, result);
  return problem ? { ...bare, message: problem, cause: check.cause } : { ...bare, message: STAND_INS[check.status] };
}

function scoreOf({
  status,
  score,
  maxScore,
  extraCredit,
  marked,
}: CheckResult): Omit<CheckResult, 'id' | 'title' | 'message'> {
  return { status, score, maxScore, extraCredit, marked: marked && { was: marked.was, comment: marked.comment } };
}

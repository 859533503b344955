import { plural, printable } from '../core/printable.ts';
import { type CheckResult, FIX_CHECK, type Result, stillOpen, totalsOf } from '../core/result.ts';
import {
  isInRange,
  isMarkedAsWhole,
  LATE_CHECK,
  type Mark,
  type Marks,
  type Overridden,
  type ReusableComment,
  rangeOf,
  TOTAL_CHECK,
  WHOLE_SUBMISSION,
  whyNotRun,
  withComments,
} from './mark.ts';
import {
  type ChangeSinceMark,
  changeSince,
  isForWork,
  isTotalInForce,
  lowersUnseen,
  pointsOf,
  type Standing,
  standingOf,
} from './standing.ts';

type ScoredMark = Mark & { score: number };
type Given = Pick<ScoredMark, 'score' | 'comment'>;

interface Obstacle {
  reason: string;
  /** Set where the mark goes back to the queue. */
  change?: ChangeSinceMark;
}

export interface MarkedResult {
  result: Result;
  warnings: string[];
  /** The marks that are back in the queue, each with the sentence that says why. */
  returned: { check: string; why: string }[];
}

/** The result as a person's marks leave it, and a word on each mark that could not be applied. */
export function applyMarks(result: Result, marks: Marks, studentId: string, fingerprint: string): MarkedResult {
  const own = marks.marks.filter((mark) => mark.student === studentId).filter(isScored);
  const { warnings, returned }: Omit<MarkedResult, 'result'> = { warnings: [], returned: [] };
  if (own.length === 0) return { result, warnings, returned };
  const { comments } = marks;
  const whole = standingOf(result, WHOLE_SUBMISSION, fingerprint) as Standing;
  const total = own.find((mark) => mark.check === WHOLE_SUBMISSION && isTotalInForce(mark, whole, comments));
  let checks = total ? withTotal(withComments(total, comments, whole), result) : result.checks;
  // A total for work that could not be run has no more use once the student has handed in work that can.
  const isSpent = (mark: Mark): boolean =>
    mark.check === WHOLE_SUBMISSION && whyNotRun(result) === undefined && !isForWork(mark, fingerprint);
  const notes = new Set(result.notes);
  for (const mark of own.filter((candidate) => candidate !== total && !isSpent(candidate))) {
    const about = (predicate: string): string =>
      printable(`${studentId}: the mark for ${subjectOf(mark)} ${predicate}.`);
    const obstacle: Obstacle | undefined =
      total && mark.check !== LATE_CHECK
        ? { reason: 'the mark for the whole submission gives the total' }
        : obstacleTo(mark, result, fingerprint, comments);
    if (obstacle) {
      const why = about(`is not applied: ${obstacle.reason}`);
      if (obstacle.change) returned.push({ check: mark.check, why });
      else warnings.push(why);
      if (obstacle.change === 'submission') notes.add(noteOnEarlierWork(mark, result));
      continue;
    }
    const now = standingOf(result, mark.check, fingerprint) as Standing;
    if (lowersUnseen(mark, now, comments))
      warnings.push(
        about(
          `lowers the grader's ${now.verdict.score} to ${pointsOf(mark, now, comments)}, and may be older than that verdict. It counts. Give it again or withdraw it on the student's page`,
        ),
      );
    checks = checks.map((check) =>
      check.id === mark.check ? settle(check, withComments(mark, comments, rangeOf(check, result))) : check,
    );
  }
  const questions = stillOpen(result.questions, checks);
  // A total takes the place of a fix's deduction too.
  const fix = total && result.fix ? { ...result.fix, deduction: 0 } : result.fix;
  return { result: { ...result, ...totalsOf(checks), checks, notes: [...notes], questions, fix }, warnings, returned };
}

/** One warning for each student who has marks but is not in the class. Their marks stay in the file. */
export function marksForUnknownStudents(marks: Marks, studentIds: Iterable<string>): string[] {
  const known = new Set(studentIds);
  const counts = new Map<string, number>();
  for (const { student } of [
    ...marks.marks.filter(isScored),
    ...(marks.lineComments ?? []).filter(({ text }) => text),
  ]) {
    if (!known.has(student)) counts.set(student, (counts.get(student) ?? 0) + 1);
  }
  return [...counts].map(([student, count]) =>
    printable(`marks.json has ${plural(count, 'mark')} for "${student}", but no submission has that student id.`),
  );
}

function isScored(mark: Mark): mark is ScoredMark {
  return mark.score !== null;
}

function subjectOf(mark: Mark): string {
  return mark.check === WHOLE_SUBMISSION ? 'the whole submission' : `"${mark.check}"`;
}

/** The student reads it, and the id of a hidden check may tell what it tests. */
function noteOnEarlierWork(mark: Mark, { checks }: Result): string {
  const subject = checks.find(({ id }) => id === mark.check)?.hidden ? 'a hidden check' : subjectOf(mark);
  return `The mark for ${subject} was given to an earlier submission, and counts only once it is confirmed.`;
}

function obstacleTo(
  mark: ScoredMark,
  result: Result,
  fingerprint: string,
  comments: ReusableComment[] | undefined,
): Obstacle | undefined {
  const now = standingOf(result, mark.check, fingerprint);
  if (!now) return { reason: 'the assignment has no such check' };
  if (mark.check === FIX_CHECK) return { reason: 'the fix itself says what it costs' };
  const isTotal = mark.check === WHOLE_SUBMISSION;
  if (isTotal && now.verdict.status === 'passed' && !mark.overrode)
    return { reason: 'the submission is graded check by check. Set its score to null in marks.json to withdraw it' };
  const change = changeSince(mark, now, comments);
  if (!change)
    return isInRange(mark.score, now)
      ? undefined
      : { reason: `${mark.score} is not between ${now.min} and ${now.max}` };
  const points = pointsOf(mark, now, comments);
  const inWords = ({ status, score }: Overridden): string => {
    if (isTotal)
      return `${status === 'passed' ? 'could' : 'could not'} run it${score === undefined ? '' : ` (${score})`}`;
    return status === 'review' ? 'left it to a person' : `${status} it${score === undefined ? '' : ` (${score})`}`;
  };
  const cause = {
    submission: 'the submission has changed since',
    points: `it was ${points} out of ${mark.outOf}, and ${isTotal ? 'the assignment' : 'the check'} is now out of ${now.max}`,
    verdict: `it gave ${points} when the grader ${inWords(mark.overrode ?? now.verdict)}, and this time the grader ${inWords(now.verdict)}`,
  }[change];
  const remedy = isTotal || !isMarkedAsWhole(result) ? 'Mark it again' : 'Give a total';
  return { change, reason: `${cause}. ${remedy} in the review queue` };
}

function settle(check: CheckResult, { score, comment }: Given): CheckResult {
  const marked = { was: check.marked?.was ?? check.status, comment };
  return { ...check, status: score >= (check.extraCredit ?? check.maxScore) ? 'passed' : 'failed', score, marked };
}

/** The total stands on a line of its own, since nobody gave points to any one check. Lateness still counts. */
function withTotal({ score, comment }: Given, { checks, maxScore }: Result): CheckResult[] {
  const own = checks.filter(({ id }) => id !== LATE_CHECK && id !== TOTAL_CHECK);
  const total: CheckResult = {
    id: TOTAL_CHECK,
    title: 'The whole submission',
    status: score >= maxScore ? 'passed' : 'failed',
    score,
    maxScore: 0,
    message: '',
    marked: { was: 'review', comment },
  };
  return [
    ...own.map((check): CheckResult => ({ ...check, status: 'skipped', score: 0 })),
    total,
    ...checks.filter(({ id }) => id === LATE_CHECK),
  ];
}

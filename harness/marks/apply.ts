import { plural, printable } from '../core/printable.ts';
import { type CheckResult, type Result, stillOpen, totalsOf } from '../core/result.ts';
import {
  isInRange,
  isMarkedAsWhole,
  isStale,
  LATE_CHECK,
  type Mark,
  type Marks,
  rangeOf,
  TOTAL_CHECK,
  WHOLE_SUBMISSION,
  whyNotRun,
  withComments,
} from './mark.ts';

type ScoredMark = Mark & { score: number };
type Given = Pick<ScoredMark, 'score' | 'comment'>;

interface Obstacle {
  reason: string;
  /** What the student is told. */
  note?: string;
}

/** The result as a person's marks leave it, and a warning for each mark that could not be applied. */
export function applyMarks(
  result: Result,
  marks: Marks,
  studentId: string,
  fingerprint: string,
): { result: Result; warnings: string[] } {
  const own = marks.marks.filter((mark) => mark.student === studentId).filter(isScored);
  if (own.length === 0) return { result, warnings: [] };
  const total = own.find((mark) => mark.check === WHOLE_SUBMISSION && !obstacleTo(mark, result, fingerprint));
  const whole = { min: 0, max: result.maxScore };
  let checks = total ? withTotal(withComments(total, marks.comments, whole), result) : result.checks;
  // A total for work that could not be run has no more use once the student has handed in work that can.
  const isSpent = (mark: Mark): boolean =>
    mark.check === WHOLE_SUBMISSION && whyNotRun(result) === undefined && isStale(mark, fingerprint);
  const notes = new Set(result.notes);
  const warnings: string[] = [];
  for (const mark of own.filter((candidate) => candidate !== total && !isSpent(candidate))) {
    const obstacle: Obstacle | undefined =
      total && mark.check !== LATE_CHECK
        ? { reason: 'the mark for the whole submission gives the total' }
        : obstacleTo(mark, result, fingerprint);
    if (obstacle) {
      warnings.push(printable(`${studentId}: the mark for ${subjectOf(mark)} is not applied: ${obstacle.reason}.`));
      if (obstacle.note) notes.add(obstacle.note);
    } else {
      checks = checks.map((check) =>
        check.id === mark.check ? settle(check, withComments(mark, marks.comments, rangeOf(check, result))) : check,
      );
    }
  }
  const questions = stillOpen(result.questions, checks);
  return { result: { ...result, ...totalsOf(checks), checks, notes: [...notes], questions }, warnings };
}

/** One warning for each student who has marks but is not in the class. Their marks stay in the file. */
export function marksForUnknownStudents(marks: Marks, studentIds: Iterable<string>): string[] {
  const known = new Set(studentIds);
  const counts = new Map<string, number>();
  for (const { student } of marks.marks.filter(isScored)) {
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

function obstacleTo(mark: ScoredMark, result: Result, fingerprint: string): Obstacle | undefined {
  const check = result.checks.find(({ id }) => id === mark.check);
  if (mark.check === WHOLE_SUBMISSION) {
    if (whyNotRun(result) === undefined) {
      return { reason: 'the submission is graded check by check. Set its score to null in marks.json to withdraw it' };
    }
  } else if (!check) {
    return { reason: 'the assignment has no such check' };
  }
  if (isStale(mark, fingerprint)) {
    const inQueue = !check || !isMarkedAsWhole(result);
    return {
      reason: `the submission has changed since. ${inQueue ? 'Mark it again' : 'Give a total'} in the review queue`,
      note: `The mark for ${subjectOf(mark)} was given to an earlier submission, and counts only once it is confirmed.`,
    };
  }
  const range = check ? rangeOf(check, result) : { min: 0, max: result.maxScore };
  if (isInRange(mark.score, range)) return undefined;
  return { reason: `${mark.score} is not between ${range.min} and ${range.max}` };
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

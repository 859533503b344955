import { plural, printable } from '../core/printable.ts';
import { type CheckResult, type Result, roundPoints, stillOpen, totalsOf } from '../core/result.ts';
import { isInRange, isMarkedAsWhole, isStale, type Mark, type Marks, rangeOf, WHOLE_SUBMISSION } from './mark.ts';

type ScoredMark = Mark & { score: number };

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
  const own = marks.marks.filter(isScored).filter((mark) => mark.student === studentId);
  if (own.length === 0) return { result, warnings: [] };
  const total = own.find((mark) => mark.check === WHOLE_SUBMISSION && !obstacleTo(mark, result, fingerprint));
  let checks = total ? shareOut(total, result) : result.checks;
  const notes = new Set(result.notes);
  const warnings: string[] = [];
  for (const mark of own.filter((candidate) => candidate !== total)) {
    const obstacle: Obstacle | undefined = total
      ? { reason: 'the mark for the whole submission gives the total' }
      : obstacleTo(mark, result, fingerprint);
    if (obstacle) {
      warnings.push(printable(`${studentId}: the mark for ${subjectOf(mark)} is not applied: ${obstacle.reason}.`));
      if (obstacle.note) notes.add(obstacle.note);
    } else {
      checks = checks.map((check) => (check.id === mark.check ? settle(check, mark.score, mark.comment) : check));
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
    if (!isMarkedAsWhole(result)) {
      return { reason: 'the submission is graded check by check. Set its score to null in marks.json to withdraw it' };
    }
  } else if (!check) {
    return { reason: 'the assignment has no such check' };
  }
  if (isStale(mark, fingerprint)) {
    const inQueue = !check || !isMarkedAsWhole(result);
    return {
      reason: `the submission has changed since. ${inQueue ? 'Confirm the mark' : 'Give a total'} in the review queue`,
      note: `The mark for ${subjectOf(mark)} was given to an earlier submission, and counts only once it is confirmed.`,
    };
  }
  const range = check ? rangeOf(check, result) : { min: 0, max: result.maxScore };
  if (isInRange(mark.score, range)) return undefined;
  return { reason: `${mark.score} is not between ${range.min} and ${range.max}` };
}

function settle(check: CheckResult, score: number, comment: string): CheckResult {
  const points = roundPoints(score);
  const marked = { was: check.marked?.was ?? check.status, comment };
  return {
    ...check,
    status: points >= (check.extraCredit ?? check.maxScore) ? 'passed' : 'failed',
    score: points,
    marked,
  };
}

/** Spreads a total in proportion. Rounding the running sum, not each share, keeps the total exact. */
function shareOut({ score, comment }: ScoredMark, result: Result): CheckResult[] {
  let covered = 0;
  let given = 0;
  return result.checks.map((check) => {
    covered = roundPoints(covered + check.maxScore);
    const due = covered >= result.maxScore ? score : (score * covered) / result.maxScore;
    const share = Math.min(check.maxScore, roundPoints(roundPoints(due) - given));
    given = roundPoints(given + share);
    return settle(check, share, comment);
  });
}

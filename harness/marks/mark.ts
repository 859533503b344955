/** What a mark is. The report's pages run this module too, so it needs nothing of Node's. */
import type { Answer } from '../core/answers.ts';
import { type CheckResult, isPending, type Result } from '../core/result.ts';

/** Stands in for a check id in a mark that gives the total of a submission that could not be graded. */
export const WHOLE_SUBMISSION = '*';

export interface Mark {
  student: string;
  check: string;
  /** `null` withdraws a mark. Deleting it would not do: the next merge could bring it back. */
  score: number | null;
  comment: string;
  /** The submission that was judged. A mark without one applies to whatever the student hands in. */
  fingerprint?: string;
  /** An ISO 8601 time. */
  at: string;
}

export interface GivenAnswer extends Answer {
  /** The question as it was asked, for whoever reads the file. */
  text?: string;
  at: string;
}

export interface Marks {
  format: 1;
  assignment: string;
  /** At most one for each student and check. */
  marks: Mark[];
  /** Marks that lost a merge, kept so that a person can restore them. */
  replaced?: Mark[];
  /** At most one for each question. */
  answers?: GivenAnswer[];
  replacedAnswers?: GivenAnswer[];
}

export interface ScoreRange {
  min: number;
  max: number;
}

export function markKey({ student, check }: Pick<Mark, 'student' | 'check'>): string {
  return JSON.stringify([student, check]);
}

export function isNewer(mark: { at: string }, other: { at: string } | undefined): boolean {
  return other === undefined || Date.parse(mark.at) > Date.parse(other.at);
}

export function isStale(mark: Mark, fingerprint: string): boolean {
  return mark.score !== null && mark.fingerprint !== undefined && mark.fingerprint !== fingerprint;
}

/** A check that carries no points can only take them away. */
export function rangeOf(check: CheckResult, result: Result): ScoreRange {
  if (check.extraCredit !== undefined) return { min: 0, max: check.extraCredit };
  return { min: check.maxScore === 0 ? -result.maxScore : 0, max: check.maxScore };
}

export function isInRange(score: number, { min, max }: ScoreRange): boolean {
  return score >= min && score <= max;
}

/** The grader decided nothing, for one reason, so a person gives one total. Holds after marking too. */
export function isMarkedAsWhole({ problem, checks }: Result): boolean {
  const undecided = (check: CheckResult): boolean => isPending({ status: check.marked?.was ?? check.status });
  return problem !== undefined && checks.length > 0 && checks.every(undecided);
}

/** A check that waits for a question needs only the answer. */
export function needsMark(check: CheckResult, { questions = [] }: Result): boolean {
  return isPending(check) && !questions.some(({ checks }) => checks.includes(check.id));
}

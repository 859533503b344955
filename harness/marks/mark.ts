/** What a mark is. The report's pages run this module too, so it needs nothing of Node's. */
import type { Answer } from '../core/answers.ts';
import { type CheckResult, isPending, type Result, roundPoints, sumPoints } from '../core/result.ts';

/** Stands in for a check id in a mark that gives the total of a submission that could not be run. */
export const WHOLE_SUBMISSION = '*';
/** The check that holds such a total in the result. */
export const TOTAL_CHECK = 'total.marked';
export const LATE_CHECK = 'penalty.late';

/** What the grader said, as far as a mark depends on it. */
export interface Overridden {
  /** `review` stands for all that is undecided, and `failed` for skipped too. */
  status: 'passed' | 'failed' | 'review';
  score?: number;
  /** We added this to a mark that lowers the score, and whoever gave the mark may not have seen it. */
  assumed?: boolean;
}

export interface Mark {
  student: string;
  check: string;
  /** `null` withdraws a mark. Deleting it would not do: the next merge could bring it back. */
  score: number | null;
  comment: string;
  /** The ids of reusable comments. Their deductions come off `score`. */
  uses?: string[];
  /** The submission that was judged. A mark without one applies to whatever the student hands in. */
  fingerprint?: string;
  /** The check's points when the mark was given. */
  outOf?: number;
  overrode?: Overridden;
  /** Who gave it. */
  by?: string;
  /** An ISO 8601 time. */
  at: string;
}

export interface GivenAnswer extends Answer {
  /** The question as it was asked, for whoever reads the file. */
  text?: string;
  at: string;
}

export interface ReusableComment {
  id: string;
  text: string;
  deduction: number;
  at: string;
}

export type MarksEntry = Mark | GivenAnswer | ReusableComment;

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
  comments?: ReusableComment[];
  replacedComments?: ReusableComment[];
}

export interface ScoreRange {
  min: number;
  max: number;
}

export function markKey({ student, check }: Pick<Mark, 'student' | 'check'>): string {
  return JSON.stringify([student, check]);
}

export function entryKey(entry: MarksEntry): string {
  if ('student' in entry) return markKey(entry);
  return 'question' in entry ? `question ${entry.question}` : `comment ${entry.id}`;
}

export function entriesOf({ marks, answers = [], comments = [] }: Marks): MarksEntry[] {
  return [...marks, ...answers, ...comments];
}

/** A mark with its reusable comments worked in. */
export function withComments(
  { score, comment, uses = [] }: Pick<Mark, 'comment' | 'uses'> & { score: number },
  comments: ReusableComment[] = [],
  { min, max }: ScoreRange,
): { score: number; comment: string } {
  const used = comments.filter(({ id }) => uses.includes(id));
  const left = roundPoints(score - sumPoints(used.map(({ deduction }) => deduction)));
  const texts = used.map(({ text, deduction }) => (deduction === 0 ? text : `${text} (-${deduction})`));
  return {
    score: used.length > 0 ? Math.min(max, Math.max(min, left)) : left,
    comment: [...texts, comment].filter(Boolean).join('\n'),
  };
}

/** An empty choice withdraws an answer. */
export function answersGiven({ answers = [] }: Marks): GivenAnswer[] {
  return answers.filter(({ choice }) => choice !== '');
}

export function isNewer(mark: { at: string }, other: { at: string } | undefined): boolean {
  return other === undefined || Date.parse(mark.at) > Date.parse(other.at);
}

/** A check that carries no points can only take them away. */
export function rangeOf(
  check: Pick<CheckResult, 'maxScore' | 'extraCredit'>,
  result: Pick<Result, 'maxScore'>,
): ScoreRange {
  if (check.extraCredit !== undefined) return { min: 0, max: check.extraCredit };
  return { min: check.maxScore === 0 ? -result.maxScore : 0, max: check.maxScore };
}

export function isInRange(score: number, { min, max }: ScoreRange): boolean {
  return score >= min && score <= max;
}

/** Why the work could not be run, so that a person may give one total. A script's syntax error shows only as crashes. */
export function whyNotRun({ problem, checks, runs }: Result): string | undefined {
  const ran = checks.filter((check) => check.runs);
  const isWreck =
    runs.every(({ ending }) => ending !== undefined && !/\bexit\b/.test(ending)) &&
    ran.every(({ status, marked }) => (marked?.was ?? status) !== 'passed');
  return problem ?? (isWreck ? runs[0]?.ending : undefined);
}

/** The grader decided nothing, for one reason, or a person has given a total all the same. */
export function isMarkedAsWhole({ problem, checks }: Result): boolean {
  const own = checks.filter(({ maxScore }) => maxScore > 0);
  const isUndecided = own.length > 0 && own.every(isPending);
  return (problem !== undefined && isUndecided) || checks.some(({ id }) => id === TOTAL_CHECK);
}

/** A check that waits for a question needs only the answer. */
export function needsMark(check: CheckResult, { questions = [] }: Result): boolean {
  return isPending(check) && !questions.some(({ checks }) => checks.includes(check.id));
}

/** What a mark is. The report's pages run this module too, so it needs nothing of Node's. */
import type { Answer } from '../core/answers.ts';
import { type CheckResult, type Fix, isPending, type Result, roundPoints, sumPoints } from '../core/result.ts';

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

interface Signed {
  /** The marker's name. */
  by?: string;
  /** An ISO 8601 time. */
  at: string;
}

export interface Mark extends Signed {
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
}

export interface GivenAnswer extends Answer, Signed {
  /** The question as it was asked, for whoever reads the file. */
  text?: string;
}

export interface ReusableComment extends Signed {
  id: string;
  text: string;
  deduction: number;
  /** The check that it is offered for. Without one, it is offered for all. */
  check?: string;
  /** It is no longer offered, and stays in the marks that use it. */
  retired?: boolean;
}

export interface LineComment extends Signed {
  /** Tells it from the others on its line. Without one, `by` does. */
  id?: string;
  student: string;
  file: string;
  line: number;
  /** An empty text withdraws it. */
  text: string;
  /** What the line said, by which it is found in a later submission. */
  code?: string;
}

/** One with no changes withdraws the fix. */
export interface AdoptedFix extends Fix, Signed {
  student: string;
  fingerprint?: string;
}

export type MarksEntry = Mark | GivenAnswer | ReusableComment | LineComment | AdoptedFix;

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
  lineComments?: LineComment[];
  replacedLineComments?: LineComment[];
  /** At most one for each student. */
  fixes?: AdoptedFix[];
  replacedFixes?: AdoptedFix[];
}

export interface ScoreRange {
  min: number;
  max: number;
}

export function markKey({ student, check }: Pick<Mark, 'student' | 'check'>): string {
  return JSON.stringify([student, check]);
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
    runs.every(({ ending, exitStatus }) => ending !== undefined && exitStatus === undefined) &&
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

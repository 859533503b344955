/** What a mark is given against, and whether that has changed since. The report's pages run this module too. */
import { type CheckResult, type Fix, isPending, type Result, sumPoints } from '../core/result.ts';
import {
  isInRange,
  LATE_CHECK,
  type Mark,
  type Marks,
  type Overridden,
  type ReusableComment,
  rangeOf,
  type ScoreRange,
  WHOLE_SUBMISSION,
  whyNotRun,
  withComments,
} from './mark.ts';

/** One check of one student's work, or the whole of it, before any mark. */
export interface Standing extends ScoreRange {
  fingerprint: string;
  verdict: Overridden;
}

/** Something that a person can give a mark to. */
export interface MarkTarget extends Standing {
  student: string;
  check: string;
  suggested?: number;
  /** The standing of the whole submission, which says whether a total is in force. */
  whole: Standing;
}

export type ChangeSinceMark = 'submission' | 'points' | 'verdict';

export function verdictOn(check: Pick<CheckResult, 'status' | 'score'>): Overridden {
  if (isPending(check)) return { status: 'review', score: 0 };
  return { status: check.status === 'passed' ? 'passed' : 'failed', score: check.score };
}

/** `result` has no marks in it. The whole of a submission has passed if it can be run. */
export function standingOf(result: Result, checkId: string, fingerprint: string): Standing | undefined {
  if (checkId === WHOLE_SUBMISSION) {
    const score = sumPoints(result.checks.filter(({ id }) => id !== LATE_CHECK).map((check) => check.score));
    const status = whyNotRun(result) === undefined ? 'passed' : 'failed';
    return { fingerprint, min: 0, max: result.maxScore, verdict: { status, score } };
  }
  const check = result.checks.find(({ id }) => id === checkId);
  return check && { fingerprint, ...rangeOf(check, result), verdict: verdictOn(check) };
}

/** What a page needs to mark one check, or the whole. `result` has no marks in it, and has that check. */
export function targetIn(result: Result, student: string, check: string, fingerprint: string): MarkTarget {
  const [own, whole] = [check, WHOLE_SUBMISSION].map((id) => standingOf(result, id, fingerprint)) as [
    Standing,
    Standing,
  ];
  return { student, check, ...own, suggested: result.checks.find(({ id }) => id === check)?.suggested, whole };
}

/** A fingerprint has several digests, and any one of them proves that the work is the same. */
export function isForWork({ fingerprint: marked }: Pick<Mark, 'fingerprint'>, fingerprint: string): boolean {
  return marked === undefined || marked.split('-').some((digest) => fingerprint.split('-').includes(digest));
}

/** Why a mark no longer counts, if it does not. */
export function changeSince(mark: Mark, now: Standing, comments?: ReusableComment[]): ChangeSinceMark | undefined {
  const { score, outOf = now.max, overrode = now.verdict } = mark;
  if (score === null) return undefined;
  if (!isForWork(mark, now.fingerprint)) return 'submission';
  if (outOf !== now.max) return 'points';
  if (overrode.status === now.verdict.status && (overrode.score ?? now.verdict.score) === now.verdict.score)
    return undefined;
  // Where the grader has come round to the mark, there is nothing to ask.
  const isAgreed = mark.check !== WHOLE_SUBMISSION && now.verdict.status !== 'review';
  return isAgreed && pointsOf(mark, now, comments) === now.verdict.score ? undefined : 'verdict';
}

/** Whether a mark for the whole submission stands in for all its checks. `whole` is the standing of the whole. */
export function isTotalInForce(total: Mark, whole: Standing, comments?: ReusableComment[]): boolean {
  const isOffered = whole.verdict.status !== 'passed' || total.overrode !== undefined;
  return total.score !== null && isOffered && !changeSince(total, whole, comments) && isInRange(total.score, whole);
}

/** The fix that a marker has adopted for this very work. */
export function fixGiven({ fixes = [] }: Marks, student: string, fingerprint: string): Fix | undefined {
  const fix = fixes.find((each) => each.student === student && isForWork(each, fingerprint));
  return fix?.changes.length ? { changes: fix.changes, deduction: fix.deduction, comment: fix.comment } : undefined;
}

/** What a mark comes to once its reusable comments are taken off. */
export function pointsOf(mark: Mark, { min, max }: ScoreRange, comments?: ReusableComment[]): number {
  return withComments({ ...mark, score: mark.score ?? 0 }, comments, { min, max: mark.outOf ?? max }).score;
}

/** Whether it takes away points that the grader gave, and nobody is known to have seen that. */
export function lowersUnseen(mark: Mark, now: Standing, comments?: ReusableComment[]): boolean {
  const { status, score = 0 } = now.verdict;
  const isSeen = mark.overrode !== undefined && !mark.overrode.assumed;
  return !isSeen && mark.check !== WHOLE_SUBMISSION && status !== 'review' && pointsOf(mark, now, comments) < score;
}

/** The scores that people have given to this work, by check. With its result, only those that still count. */
export function scoresGiven(
  { marks, comments }: Marks,
  student: string,
  fingerprint: string,
  result?: Result,
): Record<string, number> {
  const anyRange = { min: 0, max: Number.POSITIVE_INFINITY };
  const counts = (mark: Mark): boolean => {
    const now = result && standingOf(result, mark.check, fingerprint);
    return now ? !changeSince(mark, now, comments) && (mark.score ?? 0) <= now.max : isForWork(mark, fingerprint);
  };
  return Object.fromEntries(
    marks
      .filter((mark) => mark.student === student && mark.score !== null && counts(mark))
      .map((mark) => [mark.check, pointsOf(mark, anyRange, comments)]),
  );
}

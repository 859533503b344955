/** What a form starts with, and what its contents come to. */
import { roundPoints } from '../../core/result.ts';
import { reusableKey, type Seen } from '../../marks/entries.ts';
import { isInRange, type Mark, markKey, type ScoreRange, WHOLE_SUBMISSION } from '../../marks/mark.ts';
import { changeSince, type MarkTarget, type Standing } from '../../marks/standing.ts';
import { numberIn } from '../parts/controls.tsx';
import type { MarksLedger } from '../store/ledger.ts';
import type { Unsigned } from '../store/store.ts';

export const PERCENT: ScoreRange = { min: 0, max: 100 };

export interface MarkDraft {
  /** As typed, and before the deductions of `uses`. */
  score: string;
  comment: string;
  uses: string[];
  seen: Seen;
}

export type Targets = [MarkTarget, ...MarkTarget[]];

/** Checks of different sizes are marked by their share. */
export function rangeOfTargets([first, ...others]: Targets): ScoreRange {
  return others.every(({ check }) => check === first.check) ? { min: first.min, max: first.max } : PERCENT;
}

/** The grader's own score, where it needed no person. */
export function decidedScore({ check, verdict }: MarkTarget): number | undefined {
  return check === WHOLE_SUBMISSION || verdict.status === 'review' ? undefined : verdict.score;
}

/** `mark` is the one that the form shows. */
export function startingDraft(target: MarkTarget, mark: Mark | undefined, ledger: MarksLedger): MarkDraft {
  const decided = decidedScore(target);
  const blank = {
    score: String(decided ?? target.suggested ?? ''),
    comment: '',
    uses: [],
    seen: { [markKey(target)]: mark?.at },
  };
  // An override was about the old work. It must not undo a fix at the press of one key.
  if (!mark || mark.score === null || (decided !== undefined && changeSince(mark, target, ledger.comments)))
    return blank;
  const { comment, uses = [], outOf = target.max } = mark;
  const seen = { ...blank.seen, ...Object.fromEntries(uses.map(reusableKey).map((key) => [key, ledger.get(key)?.at])) };
  // Nor may one key turn 10 out of 10 into 10 out of 20.
  return { score: outOf === target.max ? String(mark.score) : '', comment, uses, seen };
}

/** F and Z are scores too. They wait for Enter like any other, so that a word can start with either. */
export function scoreIn(typed: string, range: ScoreRange): number | undefined {
  const score = { f: range.max, z: 0 }[typed.toLowerCase()] ?? numberIn(typed);
  return typeof score === 'number' && isInRange(score, range) ? roundPoints(score) : undefined;
}

export function markFor(target: MarkTarget, given: Pick<Mark, 'score' | 'comment' | 'uses'>): Unsigned<Mark> {
  const { student, check, fingerprint, max, verdict } = target;
  const { score, comment, uses } = given;
  return {
    student,
    check,
    score,
    comment,
    uses: uses?.length ? uses : undefined,
    fingerprint,
    outOf: max,
    overrode: verdict,
  };
}

/** Nobody may mark what the page shows, once the work or the grader's verdict is another. */
export function whyOutdated(shown: Standing, now: Standing | undefined): string | undefined {
  const gistOf = ({ min, max, verdict }: Standing): string => [min, max, verdict.status, verdict.score].join();
  if (now && now.fingerprint !== shown.fingerprint)
    return 'The student has handed in new work. Choose Show news to see it.';
  return now && gistOf(now) === gistOf(shown) ? undefined : 'This has been graded again. Choose Show news to see it.';
}

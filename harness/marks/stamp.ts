/** A mark that was written by hand, or by an earlier release, does not say what it was given against. This adds that. */
import { isDeepStrictEqual } from 'node:util';
import { isInRange, type Mark, type Marks, type ReusableComment, WHOLE_SUBMISSION } from './mark.ts';
import { isForWork, lowersUnseen, type Standing } from './standing.ts';

export function lacksStamp({ score, outOf, overrode }: Mark): boolean {
  return score !== null && (outOf === undefined || overrode?.score === undefined);
}

export function stamped(mark: Mark, known: Standing | undefined, comments?: ReusableComment[]): Mark {
  if (!known || mark.score === null || !isForWork(mark, known.fingerprint)) return mark;
  const { max, verdict } = known;
  const isForOtherPoints = mark.outOf === undefined ? !isInRange(mark.score, known) : mark.outOf !== max;
  // Nobody is offered a total for work that can be run, so such a total was not given against this verdict.
  if (isForOtherPoints || (mark.check === WHOLE_SUBMISSION && verdict.status === 'passed')) return mark;
  const { status, score = status === verdict.status ? verdict.score : undefined } = mark.overrode ?? verdict;
  const assumed = mark.overrode ? mark.overrode.assumed : lowersUnseen(mark, known, comments) || undefined;
  const next = { ...mark, outOf: max, overrode: { status, score, assumed } };
  return lacksStamp(mark) && !isDeepStrictEqual(next, mark) ? next : mark;
}

/** The same object where nothing changes. */
export function withEachMark(marks: Marks, change: (mark: Mark) => Mark): Marks {
  const changed = marks.marks.map(change);
  return changed.every((mark, at) => mark === marks.marks[at]) ? marks : { ...marks, marks: changed };
}

import type { Result } from '../core/result.ts';
import { isMark } from '../marks/entries.ts';
import { isInRange, LATE_CHECK, type MarksEntry, rangeOf, WHOLE_SUBMISSION } from '../marks/mark.ts';

/**
 * Why an entry could not count, whoever had seen what. `result` is the student's as it is published, and `hasTotal` says
 * whether a total is in force for them.
 */
export function objectionTo(
  entry: MarksEntry,
  result: Result | undefined,
  hasTotal: () => boolean,
): string | undefined {
  if (!('student' in entry)) return undefined;
  if (!result) return 'The student is no longer in the class.';
  if (!isMark(entry) || entry.score === null) return undefined;
  const isTotal = entry.check === WHOLE_SUBMISSION;
  const takesTotal = result.problem !== undefined || entry.overrode !== undefined;
  const check = isTotal && takesTotal ? result : result.checks.find(({ id }) => id === entry.check);
  if (!check) return 'The assignment no longer has that check.';
  const range = rangeOf(check, result);
  if (!isInRange(entry.score, range)) return `A score for it must now be from ${range.min} to ${range.max}.`;
  if (!isTotal && entry.check !== LATE_CHECK && hasTotal())
    return "The whole submission has been given a total, so this mark would not count. The student's page can withdraw that.";
  return undefined;
}

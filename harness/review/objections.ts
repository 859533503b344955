import type { Result } from '../core/result.ts';
import { isFix, isMark, isWithdrawal } from '../marks/entries.ts';
import { isInRange, LATE_CHECK, type MarksEntry, rangeOf, WHOLE_SUBMISSION } from '../marks/mark.ts';
import { isForWork } from '../marks/standing.ts';

/** What the desk knows of the student whom an entry is about. The two functions read from the disk. */
export interface StudentFacts {
  /** As it is published. */
  result: Result | undefined;
  fingerprint(): string;
  hasTotal(): boolean;
}

/** Why an entry could not count, whoever had seen what. */
export function objectionTo(entry: MarksEntry, { result, fingerprint, hasTotal }: StudentFacts): string | undefined {
  if (!('student' in entry)) return undefined;
  if (!result) return 'The student is no longer in the class.';
  if (isWithdrawal(entry)) return undefined;
  if (isFix(entry) && !isForWork(entry, fingerprint())) return 'The student has handed in new work since.';
  if (!isMark(entry)) return undefined;
  const isTotal = entry.check === WHOLE_SUBMISSION;
  const takesTotal = result.problem !== undefined || entry.overrode !== undefined;
  const check = isTotal && takesTotal ? result : result.checks.find(({ id }) => id === entry.check);
  if (!check) return 'The assignment no longer has that check.';
  const range = rangeOf(check, result);
  if (!isInRange(entry.score ?? 0, range)) return `A score for it must now be from ${range.min} to ${range.max}.`;
  if (!isTotal && entry.check !== LATE_CHECK && hasTotal())
    return "The whole submission has been given a total, so this mark would not count. The student's page can withdraw that.";
  return undefined;
}

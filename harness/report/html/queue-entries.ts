/** What one student adds to the review queue. */
import { createHash } from 'node:crypto';
import { failureKey, isPending } from '../../core/result.ts';
import { isMarkedAsWhole, needsMark, WHOLE_SUBMISSION, whyNotRun } from '../../marks/mark.ts';
import { type MarkTarget, targetIn } from '../../marks/standing.ts';
import type { MarkedWork } from './graded-work.ts';

export interface QueueEntry {
  target: MarkTarget;
  title: string;
  /** The check's place in the assignment. */
  position: number;
  /** `stale` has a mark that no longer counts. */
  state: 'open' | 'stale' | 'marked';
  cause?: string;
}

/** The checks that were left to a person, and those whose mark no longer counts. */
export function queueEntries(work: MarkedWork): QueueEntry[] {
  const { result } = work;
  const targetOf = (check: string): MarkTarget => targetIn(work.unmarked, work.student.id, check, work.fingerprint);
  const stale = new Set(work.returned);
  const hasStaleTotal = stale.has(WHOLE_SUBMISSION);
  const state = hasStaleTotal ? 'stale' : result.checks.some(isPending) ? 'open' : 'marked';
  const whole: QueueEntry = { target: targetOf(WHOLE_SUBMISSION), title: 'Whole submission', position: -1, state };
  if (isMarkedAsWhole(result) || (hasStaleTotal && whyNotRun(result) !== undefined)) return [whole];
  const entries = result.checks.flatMap((check, position): QueueEntry[] => {
    const wasLeft = check.marked !== undefined && isPending({ status: check.marked.was });
    if (!needsMark(check, result) && !stale.has(check.id) && !wasLeft) return [];
    const state = stale.has(check.id) ? 'stale' : wasLeft ? 'marked' : 'open';
    // What a marker is told to judge is the same for everyone, and says nothing of their work.
    const cause = check.forMarker ? undefined : causeKey(failureKey({ ...check, status: 'review' }));
    return [{ target: targetOf(check.id), title: check.title, position, state, cause }];
  });
  return hasStaleTotal ? [whole, ...entries] : entries;
}

export function causeKey(cause: string): string {
  return createHash('sha256').update(cause).digest('base64').slice(0, 12);
}

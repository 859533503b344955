import type { CheckResult, RunRecord } from './result.ts';

/** What one check found, before it is turned into points. */
export interface Verdict extends Pick<CheckResult, 'message' | 'hint' | 'difference' | 'source' | 'attachments'> {
  status: 'passed' | 'failed' | 'review';
  /** The share of its points that a failed check keeps, or that a review suggests. */
  credit?: number;
  /** The evidence, the run that the message is about first. */
  runs?: RunRecord[];
}

export const PASSED: Verdict = { status: 'passed', message: '' };

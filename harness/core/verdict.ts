import type { CheckResult, Question, RunRecord } from './result.ts';

/** What one check found, before it is turned into points. */
export interface Verdict
  extends Pick<CheckResult, 'message' | 'cause' | 'hint' | 'difference' | 'source' | 'attachments' | 'forMarker'> {
  status: 'passed' | 'failed' | 'review';
  /** The share of its points that a failed check keeps, or that a review suggests. */
  credit?: number;
  /** Its points, where an instructor's test has set them itself. They may lie outside what the check is worth. */
  score?: number;
  /** The evidence, the run that the message is about first. */
  runs?: RunRecord[];
  /** What a review waits for. */
  questions?: Question[];
}

/** The questions are the marker's. They may quote a hidden run, and they suggest an answer. */
const AWAITS = 'A person will read how your program words this, and then it is decided. It has lost no points.';

export const PASSED: Verdict = { status: 'passed', message: '' };

/** Neither passed nor failed, until a person has answered. */
export function waitingFor(asked: Question[], runs?: RunRecord[]): Verdict {
  const questions = [...new Map(asked.map((question) => [question.id, question])).values()];
  return { status: 'review', message: AWAITS, questions, runs };
}

/** A failure that may not be the program's fault goes to a person, with its evidence and no suggested mark. */
export function doubted(reason: string, failed: Verdict): Verdict {
  return { ...failed, status: 'review', credit: undefined, message: `${reason}\n${failed.message}` };
}

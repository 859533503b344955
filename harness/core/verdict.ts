import type { CheckResult, Question, RunRecord } from './result.ts';

/** What one check found, before it is turned into points. */
export interface Verdict
  extends Pick<CheckResult, 'message' | 'hint' | 'difference' | 'source' | 'attachments' | 'forMarker'> {
  status: 'passed' | 'failed' | 'review';
  /** The share of its points that a failed check keeps, or that a review suggests. */
  credit?: number;
  /** The evidence, the run that the message is about first. */
  runs?: RunRecord[];
  /** What a review waits for. */
  questions?: Asked[];
}

export interface Asked extends Question {
  /** Its text draws on a hidden run, so it stays out of the check's message. */
  quotesHidden?: boolean;
}

const UNQUOTED = 'What the words in this output mean.';

export const PASSED: Verdict = { status: 'passed', message: '' };

/** Neither passed nor failed, until a person has answered. */
export function waitingFor(asked: Asked[], runs?: RunRecord[]): Verdict {
  const questions = [...new Map(asked.map((question) => [question.id, question])).values()];
  const texts = questions.map(({ text, quotesHidden }) => (quotesHidden ? UNQUOTED : text));
  const message = ['To be decided by a person:', ...new Set(texts)].join('\n');
  return { status: 'review', message, questions, runs };
}

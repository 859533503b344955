import type { Question } from '../core/result.ts';
import type { Asker } from './asker.ts';

const MAX_QUESTIONS = 3;

/**
 * More than three questions about one program are easier as one, and a no brings them back. `parts` are those that can be
 * put so, and `open` all that there are.
 */
export function askedTogether(
  asker: Asker,
  open: Question[],
  isPart: (question: Question) => boolean = () => true,
): { question: Question; parts: Question[]; choice?: string } | undefined {
  const distinct = [...new Map(open.map((each) => [each.id, each])).values()];
  const parts = distinct.filter(isPart);
  if (distinct.length <= MAX_QUESTIONS || parts.length < 2) return undefined;
  const lines = ['Are all of these answers right?', ...parts.map(({ text, suggested }) => `${text} → ${suggested}`)];
  const ids = parts.map(({ id, suggested }) => `${id} ${suggested}`).sort();
  const question = asker.question(['together', ...ids], lines.join('\n'), ['yes', 'no'], 'yes');
  return { question, parts, choice: asker.answerTo(question) };
}

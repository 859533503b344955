/** Entries in a marker's words: names and titles, and never ids. */
import { plural } from '../../core/printable.ts';
import { isFix, isGivenAnswer, isLineComment, isMark, isReusable, isWithdrawal } from '../../marks/entries.ts';
import { type MarksEntry, WHOLE_SUBMISSION, withComments } from '../../marks/mark.ts';
import type { Store } from './store.ts';

export function subjectInWords({ about }: Store, entry: MarksEntry): string {
  if (isReusable(entry)) return 'the reusable comment';
  if (isGivenAnswer(entry)) return `the answer to “${entry.text ?? 'a question'}”`;
  const name = about.names.find(([id]) => id === entry.student)?.[1] ?? entry.student;
  if (isFix(entry)) return `the fix for ${name}`;
  if (isLineComment(entry)) return `the comment for ${name} on line ${entry.line} of ${entry.file}`;
  if (entry.check === WHOLE_SUBMISSION) return `the total for ${name}`;
  return `the mark for ${name} on “${about.titles.find(([id]) => id === entry.check)?.[1] ?? entry.check}”`;
}

export function decisionInWords({ ledger }: Store, entry: MarksEntry): string {
  if (isWithdrawal(entry)) return 'withdrawn';
  if (isGivenAnswer(entry)) return `“${entry.choice}”`;
  if (isReusable(entry))
    return `“${entry.text}”, ${plural(entry.deduction, 'point')} off${entry.retired ? ', deleted' : ''}`;
  if (isLineComment(entry)) return `“${entry.text}”`;
  const saying = (comment: string): string => comment && `, “${comment.replaceAll('\n', ' / ')}”`;
  if (!isMark(entry))
    return `a change to ${entry.changes.map(({ file }) => file).join(' and ')}, ${plural(entry.deduction, 'point')} off${saying(entry.comment)}`;
  const range = { min: entry.outOf === 0 ? -Infinity : 0, max: entry.outOf ?? Infinity };
  const { score, comment } = withComments({ ...entry, score: entry.score ?? 0 }, ledger.comments, range);
  return `${score}${entry.outOf === undefined ? '' : ` / ${entry.outOf}`}${saying(comment)}`;
}

export function entriesInWords(store: Store, [first, ...others]: MarksEntry[]): string {
  const more = others.length > 0 ? `, and ${others.length} more` : '';
  return first ? `${subjectInWords(store, first)} (${decisionInWords(store, first)})${more}` : 'nothing';
}

export function authorInWords({ marker, ownWork }: Store, entry: MarksEntry): string {
  if (entry.by === marker.value) return ownWork.hasMade(entry) ? entry.by : `${entry.by} (in another tab)`;
  return entry.by ?? 'Somebody';
}

export function timeInWords({ at }: MarksEntry): string {
  return new Date(at).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

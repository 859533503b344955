import { plural } from '../../core/printable.ts';
import { entryKey, versionOf } from '../../marks/entries.ts';
import { marksFileName } from '../store/marks-file.ts';
import type { Store } from '../store/store.ts';
import { authorInWords, decisionInWords, entriesInWords, subjectInWords } from '../store/words.ts';

export interface StatusMessage {
  key: string;
  tone: 'short' | 'waiting' | 'muted';
  text: string;
  action?: [label: string, act: () => unknown];
}

/** What the marker should know, the most pressing first. Commands are in backticks. */
export function statusMessages(store: Store, fileFailure: string | undefined): StatusMessage[] {
  const { link, outbox, undone, about } = store;
  const optional = (key: string, tone: StatusMessage['tone'], text: string | undefined | false): StatusMessage[] =>
    text ? [{ key, tone, text }] : [];
  const returned = store.returnedMarks;
  const filing = link.filing.value;
  const command = `\`${about.command} --marks path/to/${marksFileName()}\``;
  const { entries = [], left = [] } = undone.value ?? {};
  const undoing = [
    entries.length > 0 && `Undid ${entriesInWords(store, entries)}.`,
    left.length > 0 && `Did not undo ${entriesInWords(store, left)}, as it has changed since.`,
  ];
  return [
    ...optional('file', 'short', fileFailure),
    ...optional('link', 'short', link.failure.value && `${link.failure.value} Your marks wait here until then.`),
    ...optional('undo', 'muted', undoing.filter(Boolean).join(' ')),
    ...outbox.refused.map((parcel): StatusMessage => {
      const why = parcel.refusal?.why;
      const text = `Not saved: ${entriesInWords(store, parcel.entries)}. ${why ?? 'It was changed elsewhere first.'}`;
      return {
        key: parcel.id,
        tone: 'short',
        text,
        action: why ? ['Dismiss', () => outbox.drop(parcel.id)] : ['Choose…', () => store.reconsider(parcel)],
      };
    }),
    ...optional('desk', 'short', link.problem.value),
    ...optional(
      'returned',
      'waiting',
      returned.length > 0 &&
        `Back in the queue, as the work, its points or the grader's verdict has changed: ${entriesInWords(store, returned)}.`,
    ).map((message): StatusMessage => ({ ...message, action: ['Dismiss', () => store.dismiss(...returned)] })),
    ...store.overrulings.map(
      ({ was, now }): StatusMessage => ({
        key: versionOf(now),
        tone: 'waiting',
        text:
          entryKey(was) === entryKey(now)
            ? `${authorInWords(store, now)} changed ${subjectInWords(store, now)} from ${decisionInWords(store, was)} to ${decisionInWords(store, now)}.`
            : `${authorInWords(store, now)} gave ${entriesInWords(store, [now])}, which sets aside ${entriesInWords(store, [was])}.`,
        action: ['Dismiss', () => store.dismiss(now)],
      }),
    ),
    ...optional(
      'next',
      'muted',
      filing &&
        (filing.filed > 0 && filing.unfiled === 0
          ? `${plural(filing.filed, 'mark')} saved, but not in the grades yet. With the newest saved file, run ${command}`
          : filing.unfiled > 0 && `Marks reach the grades when you save them and run ${command}`),
    ),
  ];
}

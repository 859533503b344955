import type { VNode } from 'preact';
import { useStore } from '../hooks/context.ts';
import { useSteady } from '../hooks/steady.ts';
import { decisionInWords, timeInWords } from '../store/words.ts';

/** Every version of an entry, the oldest first. */
export function EntryHistory({ of: key }: { of: string }): VNode | null {
  const store = useStore();
  const rows = useSteady(
    store.ledger.historyOf(key),
    ({ at }) => at,
    (entry) => store.ownWork.hasMade(entry),
  ).filter(({ isGone }) => !isGone);
  if (rows.length === 0) return null;
  return (
    <ol class="history" aria-label="History">
      {rows.map(({ key: at, item }) => (
        <li key={at} class={at === store.ledger.get(key)?.at ? undefined : 'muted'}>
          <strong>{item.by ?? 'Somebody'}</strong>, <time dateTime={at}>{timeInWords(item)}</time>:{' '}
          {decisionInWords(store, item)}
        </li>
      ))}
    </ol>
  );
}

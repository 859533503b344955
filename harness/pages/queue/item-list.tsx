import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { groupBy } from '../../core/remember.ts';
import { useStore } from '../hooks/context.ts';
import { Button } from '../parts/controls.tsx';
import type { Store } from '../store/store.ts';
import { isSettled, type QueueRow } from './row.ts';

/** The list holds only so many, so that a mark costs the same in a class of any size. */
const LISTED = 100;
const KEYS = [
  ['Enter', 'give'],
  ['F Enter', 'full'],
  ['Z Enter', 'zero'],
  ['↓', 'next'],
  ['↑', 'previous'],
  ['Ctrl+Z', 'undo'],
];

interface ListProps {
  rows: QueueRow[];
  position: number;
  onChoose(key: string): void;
  onStep(step: number): void;
}

export function ItemList({ rows, position, onChoose, onStep }: ListProps): VNode {
  const store = useStore();
  const { ledger } = store;
  // An item counts as marked only once its mark is safe.
  const marked = rows.filter((row) => isSettled(ledger, row) && !ledger.isUnsent(row.key)).length;
  const start = position - (position % LISTED);
  const [before, after] = [rows[start - 1], rows[start + LISTED]];
  const groups = groupBy(rows.slice(start, start + LISTED), ({ item }) => item.title);
  return (
    <>
      <KeyHelp />
      <div class="steps">
        <Button id="previous" onPress={() => onStep(-1)}>
          Previous
        </Button>
        <span id="progress" role="status" class={marked === rows.length ? 'given' : undefined}>
          {marked} of {rows.length} marked
        </span>
        <Button id="next" onPress={() => onStep(1)}>
          Next
        </Button>
      </div>
      <select
        id="items"
        size={4}
        autocomplete="off"
        aria-label="Items to review"
        value={rows[position]?.key}
        onChange={({ currentTarget }) => onChoose(currentTarget.value)}
      >
        {before && <option value={before.key}>{start} earlier…</option>}
        {[...groups].map(([title, own]) => (
          <optgroup key={title} label={title}>
            {own.map((row) => (
              <option key={row.key} value={row.key}>
                {labelOf(store, row)}
              </option>
            ))}
          </optgroup>
        ))}
        {after && <option value={after.key}>{rows.length - start - LISTED} more…</option>}
      </select>
    </>
  );
}

function labelOf({ ledger, drafts }: Store, row: QueueRow): string {
  const { key, item } = row;
  const [score, draft] = [ledger.scoreOf(item), drafts.value.has(key) ? ' (draft)' : ''];
  if (ledger.isUnsent(key)) return `… ${item.studentName}${draft}`;
  if (isSettled(ledger, row)) return `✓ ${item.studentName}: ${score ?? 'decided'}${draft}`;
  return `${item.studentName}${(ledger.markOf(item)?.score ?? null) === null ? '' : ' (stale mark)'}${draft}`;
}

/** A PDF takes every key once it is clicked, and says nothing of it. */
function KeyHelp(): VNode {
  const [hasPdfKeys, setPdfKeys] = useState(false);
  useEffect(() => {
    const look = (): void => setPdfKeys(document.activeElement instanceof HTMLIFrameElement);
    const types = ['blur', 'focus', 'focusin', 'click'];
    for (const type of types) addEventListener(type, look);
    return () => {
      for (const type of types) removeEventListener(type, look);
    };
  }, []);
  if (hasPdfKeys) return <p class="keys waiting">The PDF has the keyboard. Click here to use the keys again.</p>;
  return (
    <p class="keys">
      {KEYS.map(([key, action]) => (
        <span key={key}>
          <kbd>{key}</kbd> {action}
        </span>
      ))}
    </p>
  );
}

import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { plural } from '../../core/printable.ts';
import { fromRoot, useStore } from '../hooks/context.ts';
import { usePageKeys } from '../hooks/keys.ts';
import { useWithheld } from '../hooks/steady.ts';
import { markFor, whyOutdated } from '../marking/mark-draft.ts';
import { MarkForm } from '../marking/mark-form.tsx';
import { catchTyping, focusScore } from '../marking/score-focus.ts';
import { useMarking } from '../marking/use-marking.ts';
import { Button } from '../parts/controls.tsx';
import { isSettled, type QueueRow } from './row.ts';

const NO_LONGER_WAITING =
  "This has been graded again, and no longer waits for a person. Choose Show news. The student's page has any draft.";

interface ItemProps {
  row: QueueRow;
  /** All that pass the filters. A bulk action touches no others. */
  rows: QueueRow[];
  /** Counts the marker's moves to an item. */
  arrivals: number;
  onGiven(): void;
  onStep(step: number): void;
}

export function ItemForm({ row, rows, arrivals, onGiven, onStep }: ItemProps): VNode {
  const store = useStore();
  const { ledger } = store;
  const [item] = useState(row.item);
  const marking = useMarking(row.key, [item]);
  const scoreBox = useRef<HTMLInputElement>(null);
  const obstacle = row.isGone ? NO_LONGER_WAITING : whyOutdated(item, row.item);
  useWithheld(obstacle !== undefined);
  useLayoutEffect(() => {
    // Somebody who moves through a list by its arrows stays in it.
    if (!(document.activeElement instanceof HTMLSelectElement)) focusScore(scoreBox);
  }, [arrivals]);
  usePageKeys((event) => {
    if (event.key === 'Escape') focusScore(scoreBox);
    else catchTyping(event, scoreBox);
  });

  const ofThisCheck = rows.filter((other) => other.item.check === item.check);
  // Not those with a stale mark or a draft, which are somebody's work.
  const untouched = ofThisCheck.filter(
    (other) =>
      (ledger.markOf(other.item)?.score ?? null) === null &&
      !store.drafts.value.has(other.key) &&
      !isSettled(ledger, other),
  );
  const isAlike = (other: QueueRow): boolean =>
    other !== row && item.cause !== undefined && other.item.cause === item.cause;
  const isSuggested = (other: QueueRow): boolean => other.item.suggested !== undefined && !(other === row && obstacle);
  const [alike, suggested] = [untouched.filter(isAlike), untouched.filter(isSuggested)];
  const [offers] = useState({
    alike: ofThisCheck.some(isAlike),
    suggested: ofThisCheck.filter(isSuggested).length > 1,
  });
  const giveAlike = async (): Promise<void> => {
    if ((await marking.confirm({ others: alike.map((other) => other.item) })) === 'given') onGiven();
    else focusScore(scoreBox);
  };
  const acceptAll = async (): Promise<void> => {
    const marks = suggested.map((other) => markFor(other.item, { score: other.item.suggested ?? null, comment: '' }));
    if ((await store.confirm(marks, {})) === 'given' && suggested.includes(row)) onGiven();
    else focusScore(scoreBox);
  };
  return (
    <>
      <div aria-live="polite" class="about">
        <p class="muted" id="item-position">
          Item {rows.indexOf(row) + 1} of {rows.length}
        </p>
        <h1 id="item-title">{item.title}</h1>
        <p>
          <a id="item-student" href={fromRoot(item.pageUrl)}>
            <bdi>{item.studentName}</bdi>
          </a>{' '}
          <span class="muted" id="item-id">
            <bdi>{item.student}</bdi>
            {item.section && ` · ${item.section}`}
          </span>
        </p>
      </div>
      <MarkForm marking={marking} scoreBox={scoreBox} obstacle={obstacle} onGiven={onGiven} onStep={onStep} />
      <p class="bulk">
        {offers.alike && (
          <Button isOff={alike.length === 0 || obstacle !== undefined} onPress={giveAlike}>
            {alike.length > 0
              ? `Give this mark to ${plural(alike.length, 'other')} like it too`
              : 'No others like it are left'}
          </Button>
        )}
        {offers.suggested && (
          <Button isOff={suggested.length === 0} onPress={acceptAll}>
            {suggested.length > 0 ? `Accept all ${plural(suggested.length, 'suggestion')}` : 'No suggestions are left'}
          </Button>
        )}
      </p>
    </>
  );
}

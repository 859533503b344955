import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { plural } from '../../core/printable.ts';
import { isMark } from '../../marks/entries.ts';
import { markKey } from '../../marks/mark.ts';
import type { QueueData } from '../../report/html/page-data.ts';
import { useStore } from '../hooks/context.ts';
import { useSteady } from '../hooks/steady.ts';
import { choiceOn, Questions } from '../marking/questions.tsx';
import { Button } from '../parts/controls.tsx';
import { Filters, passes, type QueueFilter } from './filter.tsx';
import { ItemEvidence } from './item-evidence.tsx';
import { ItemForm } from './item-form.tsx';
import { ItemList } from './item-list.tsx';
import { isSettled, type QueueRow } from './row.ts';

/** Questions come first, since one answer may settle many checks. Then one item is in view at a time. */
export function QueuePage({ data }: { data: QueueData }): VNode {
  const store = useStore();
  const { ledger } = store;
  // The address holds the place, for a reload, for Back and for a colleague.
  const [address] = useState(() => new URLSearchParams(location.hash.slice(1)));
  const [filter, setFilter] = useState<QueueFilter>({
    section: address.get('section') ?? '',
    check: address.get('check') ?? '',
    share: address.get('share') ?? '',
  });
  const open = data.questions.filter((question) => !choiceOn(store, question)).length;
  const [isAsking, setAsking] = useState(open > 0 && !address.has('item'));
  const all = useSteady(data.items, markKey, () => true);
  const rows = useMemo(() => all.filter(({ item }) => passes(filter, item)), [all, filter]);
  const [wanted, setWanted] = useState(address.get('item'));
  const [arrivals, setArrivals] = useState(0);
  const current = isAsking
    ? undefined
    : (rows.find(({ key }) => key === wanted) ?? rows.find((row) => !isSettled(ledger, row)) ?? rows[0]);
  const position = rows.indexOf(current as QueueRow);
  const goTo = (row: QueueRow | undefined): void => {
    if (!row) return;
    setWanted(row.key);
    setArrivals(arrivals + 1);
  };
  const step = (by: number): void => goTo(rows[position + by]);
  const showing = `${current?.key} ${store.viewing.value}`;
  const advance = (): void => goTo([...rows.slice(position + 1), ...rows].find((row) => !isSettled(ledger, row)));

  useLayoutEffect(() => {
    if (current) setWanted(current.key);
    const place = Object.entries({ ...filter, item: current?.key ?? '' }).filter(([, value]) => value !== '');
    history.replaceState(null, '', `#${new URLSearchParams(place)}`);
  }, [current?.key, filter]);
  useLayoutEffect(() => {
    if (rows.length + open > 0) void store.hasName();
  }, []);
  const undone = store.undone.value;
  useEffect(() => {
    const keys = undone?.entries.filter(isMark).map(markKey) ?? [];
    if (!keys.includes(current?.key ?? '')) goTo(rows.find(({ key }) => keys.includes(key)));
  }, [undone]);

  if (isAsking)
    return (
      <>
        <div class="heading">
          <h1>Review queue</h1>
          <Button class={open > 0 ? '' : 'primary'} onPress={() => setAsking(false)}>
            Go on to the marks
          </Button>
        </div>
        <Questions questions={data.questions} />
      </>
    );
  const filters = (
    <div class="toolbar">
      <Filters
        items={data.items}
        filter={filter}
        onChange={(next) => {
          setFilter(next);
          setWanted(null);
        }}
      />
      <Button class={open > 0 ? 'link' : 'link idle'} onPress={() => setAsking(true)}>
        Answer {plural(open, 'question')}
      </Button>
    </div>
  );
  return (
    <>
      {filters}
      {current ? (
        <div id="queue">
          <section class="panel card" aria-label="Mark">
            <ItemForm key={showing} row={current} rows={rows} arrivals={arrivals} onGiven={advance} onStep={step} />
            <ItemList rows={rows} position={position} onChoose={setWanted} onStep={step} />
          </section>
          <ItemEvidence key={showing} item={current.item} />
        </div>
      ) : (
        <>
          <div class="heading">
            <h1>Nothing to review</h1>
          </div>
          <p>
            {all.length > 0
              ? 'No item fits these filters.'
              : "Every check is decided. To change a score, open the student's page and choose Override."}
          </p>
        </>
      )}
    </>
  );
}

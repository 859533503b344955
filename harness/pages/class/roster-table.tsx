import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Totals } from '../../core/result.ts';
import type { RosterRow } from '../../report/html/page-data.ts';
import { useStore } from '../hooks/context.ts';
import { useSteady } from '../hooks/steady.ts';
import { Scroller } from '../parts/controls.tsx';
import { StudentName } from '../parts/people.tsx';

type Column = [name: string, valueOf: (row: RosterRow) => string | number];

const COLLATOR = new Intl.Collator('en', { numeric: true });
const TEXT_COLUMNS = 2;

export function RosterTable({ rows: latest }: { rows: RosterRow[] }): VNode {
  const rows = useSteady(latest, ({ id }) => id);
  const groups = useSteady(
    [...new Set(latest.flatMap((row) => row.groups.map(({ name }) => name)))],
    (name) => name,
  ).map(({ key }) => key);
  const groupIn = (row: RosterRow, name: string): Totals | undefined => row.groups.find((group) => group.name === name);
  const columns: Column[] = [
    ['Name', ({ name }) => name],
    ['Id', ({ id }) => id],
    ['Score', ({ score }) => score],
    ['Pending', ({ pending }) => pending],
    ...groups.map((name): Column => [name, (row) => groupIn(row, name)?.score ?? 0]),
  ];
  const [order, setOrder] = useState({ column: 0, sign: 1 });
  // Sorted when it is asked for, and not as scores change. Ties stay in the order by name.
  const places = useMemo(() => {
    const read = columns[order.column]?.[1] ?? (() => 0);
    const compare = (a: string | number, b: string | number): number =>
      typeof a === 'number' ? a - Number(b) : COLLATOR.compare(a, String(b));
    return new Map(
      rows.toSorted((a, b) => order.sign * compare(read(a.item), read(b.item))).map(({ key }, at) => [key, at]),
    );
  }, [order, useStore().viewing.value]);
  return (
    <Scroller class="card scrolls" label="Students">
      <table class="roster">
        <thead>
          <tr>
            {columns.map(([name], column) => (
              <th
                key={column}
                scope="col"
                class={column < TEXT_COLUMNS ? undefined : 'number'}
                aria-sort={column !== order.column ? undefined : order.sign > 0 ? 'ascending' : 'descending'}
              >
                <button
                  type="button"
                  onClick={() => setOrder({ column, sign: column === order.column ? -order.sign : 1 })}
                >
                  {name}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows
            .toSorted((a, b) => (places.get(a.key) ?? 0) - (places.get(b.key) ?? 0))
            .map(({ key, item: row, isGone }) => (
              <tr key={key} class={isGone ? 'gone' : undefined}>
                <th scope="row">
                  <StudentName student={row} /> {row.isLate && <span class="badge review">Late</span>}{' '}
                  {row.hasStaleMark && <span class="badge review">Stale mark</span>}
                </th>
                <td class="muted">{row.id}</td>
                <td class="number">
                  <strong>{row.score}</strong>
                </td>
                <td class={row.pending > 0 ? 'number waiting' : 'number muted'}>{row.pending}</td>
                {groups.map((name) => groupCell(groupIn(row, name)))}
              </tr>
            ))}
        </tbody>
      </table>
    </Scroller>
  );
}

function groupCell(group: Totals | undefined): VNode {
  if (!group) return <td />;
  const { score, maxScore, pending } = group;
  if (pending > 0) return <td class="number waiting">{score === 0 ? '?' : `${score} + ?`}</td>;
  return <td class={score < maxScore ? 'number short' : 'number muted'}>{score}</td>;
}

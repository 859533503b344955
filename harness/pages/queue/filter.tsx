import type { VNode } from 'preact';
import type { QueueItem } from '../../report/html/page-data.ts';

const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth', 'seventh', 'eighth'];
const CARDINALS = ['one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight'];
const SHARES = CARDINALS.flatMap((count, most) =>
  ORDINALS.slice(0, most > 0 ? most + 1 : 0).map((ordinal, at): [string, string] => [
    `${at + 1}/${most + 1}`,
    `The ${ordinal} of ${count}`,
  ]),
);

/** An empty value lets everything through. `share` is as in `2/3`. */
export type QueueFilter = Record<'section' | 'check' | 'share', string>;

/** Students are dealt out in turn, so a share is the same in every tab and does not change as items are marked. */
export function passes({ section, check, share }: QueueFilter, item: QueueItem): boolean {
  const [which = 1, among = 1] = /^\d+\/[1-9]\d*$/.test(share) ? share.split('/').map(Number) : [];
  return [item.section, ''].includes(section) && [item.check, ''].includes(check) && item.rank % among === which - 1;
}

interface FilterProps {
  items: QueueItem[];
  filter: QueueFilter;
  onChange(filter: QueueFilter): void;
}

export function Filters({ items, filter, onChange }: FilterProps): VNode {
  const sections = [...new Set([...items.flatMap(({ section }) => section ?? []), filter.section])]
    .filter(Boolean)
    .sort();
  const choose = (name: keyof QueueFilter, label: string, all: string, choices: [string, string][]): VNode => (
    <select
      name={name}
      aria-label={label}
      value={filter[name]}
      onChange={({ currentTarget }) => onChange({ ...filter, [name]: currentTarget.value })}
    >
      {[['', all], ...choices].map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
  return (
    <div class="filters">
      {sections.length > 0 &&
        choose(
          'section',
          'Section',
          'Every section',
          sections.map((section) => [section, section]),
        )}
      {choose('check', 'Check', 'Every check', [...new Map(items.map(({ check, title }) => [check, title]))])}
      {choose('share', 'Share', 'Every share', SHARES)}
    </div>
  );
}

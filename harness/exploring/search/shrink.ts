import { isData } from '../aims/aim.ts';
import type { TriedInput } from '../surface.ts';
import type { Picked } from '../values/form.ts';
import { simplerNumbers } from '../values/numbers.ts';
import { ranksOf } from '../values/patterns.ts';
import { simplerTexts } from '../values/texts.ts';
import { type InputSearch, sizeOf } from './search.ts';

/** Given simpler inputs, the likeliest first, it gives the first that still does the job. */
export type Tester = (candidates: TriedInput[]) => Promise<TriedInput | undefined>;

/** The simplest input that still does the job, as far as so many tries can find it. */
export async function shrink(
  search: InputSearch,
  start: TriedInput,
  test: Tester,
  tries: number,
  atOnce: number = search.surface.kind === 'call' ? tries : 2,
): Promise<TriedInput> {
  const { doubts } = search;
  const costOf = (attempt: TriedInput): number =>
    1000 * doubts.open(attempt).length + 3 * doubts.of(attempt).length + sizeOf(attempt);
  let best = start;
  // An edit that has failed once seldom works after another has been made.
  const failed = new Set<string>();
  for (let left = search.surface.kind === 'call' ? 6 * tries : tries; left > 0; ) {
    const edits = simplerThan(best.picks)
      .filter(({ name }) => !failed.has(name))
      .slice(0, Math.min(atOnce, left));
    if (edits.length === 0) break;
    left -= edits.length;
    const made = await Promise.all(edits.map(({ picks }) => search.peek(picks)));
    const open = new Set(doubts.open(best).map(({ text }) => text));
    const isSimpler = (attempt: TriedInput): boolean =>
      attempt.outcome.trouble?.cause === start.outcome.trouble?.cause &&
      costOf(attempt) < costOf(best) &&
      doubts.open(attempt).every(({ text }) => open.has(text));
    const found = await test([...new Set(made.filter(isSimpler))]);
    for (const { name } of edits.slice(0, found ? made.indexOf(found) : undefined)) failed.add(name);
    best = found ?? best;
  }
  return best;
}

export function firstWhere(holds: (attempt: TriedInput) => boolean | Promise<boolean>): Tester {
  return async (candidates) => {
    for (const candidate of candidates) if (await holds(candidate)) return candidate;
    return undefined;
  };
}

interface Edit {
  name: string;
  picks: Picked[];
}

function simplerThan(picks: Picked[]): Edit[] {
  const data = picks.filter(isData);
  const ranks = ranksOf([0, ...data.map(({ value }) => Number(value))]);
  const ranked = picks.map((pick) =>
    isData(pick) ? { ...pick, value: String((ranks[data.indexOf(pick) + 1] as number) - (ranks[0] as number)) } : pick,
  );
  const lowered = picks.map((pick) =>
    isData(pick) ? { ...pick, value: String(Number((Number(pick.value) - 1).toFixed(6))) } : pick,
  );
  const isWithinLimits = ranked.every(
    ({ slot, value }) => slot.kind !== 'number' || (Number(value) >= slot.limits[0] && Number(value) <= slot.limits[1]),
  );
  const replacements = picks.flatMap((pick, at) => {
    const { slot, value } = pick;
    const values =
      slot.kind === 'text'
        ? simplerTexts(value)
        : slot.kind === 'number'
          ? slot.isCount && Number(value) <= 10 && Number(value) >= 0
            ? []
            : simplerNumbers(slot, Number(value))
          : slot.strays.has(value)
            ? slot.keys.slice(0, 1)
            : [];
    // Equal values are often equal for a reason.
    const isTwin = (other: Picked): boolean =>
      other.value === value && other.slot.kind === slot.kind && isData(other) === isData(pick) && fits(other, values);
    const isFirst = picks.findIndex(isTwin) === at;
    return values.map((simpler, rank) => ({
      rank,
      name: `${at} ${value} ${simpler}`,
      picks: picks.map((other, place) =>
        place === at || (isFirst && isTwin(other)) ? { ...other, value: simpler } : other,
      ),
    }));
  });
  return [
    ...deletions(picks),
    ...(data.length > 1 && isWithinLimits ? [{ name: 'ranks', picks: ranked }] : []),
    ...(data.length > 1 && data.every((pick) => Number(pick.value) > 3 && fits(pick, [String(Number(pick.value) - 1)]))
      ? [{ name: `down ${data.map(({ value }) => value)}`, picks: lowered }]
      : []),
    ...replacements.sort((one, other) => one.rank - other.rank),
  ];
}

function fits({ slot }: Picked, values: string[]): boolean {
  return (
    slot.kind !== 'number' ||
    values.every(
      (value) =>
        Number(value) >= slot.limits[0] && Number(value) <= slot.limits[1] && (slot.places > 0 || !value.includes('.')),
    )
  );
}

/** Leaves out one round of a loop, or one item of a list and one from its count. */
function deletions(picks: Picked[]): Edit[] {
  const describe = (some: Picked[]): string => `without ${some.map(({ value }) => value)}`;
  return picks.flatMap(({ slot, value }, at): Edit[] => {
    if (slot.kind === 'choice' && slot.gate) {
      const next = picks.findIndex((other, place) => place > at && other.slot === slot);
      return next < 0 ? [] : [{ name: describe(picks.slice(at, next + 2)), picks: picks.toSpliced(at, next - at) }];
    }
    const count = Number(value);
    if (slot.kind !== 'number' || !slot.isCount || count <= Math.max(0, slot.limits[0]) || count > 30) return [];
    const [first] = picks.slice(at + 1);
    const starts = picks
      .flatMap((other, place) => (place > at && other.slot === first?.slot ? [place] : []))
      .slice(0, count);
    const width = starts.length > 1 ? (starts[1] as number) - (starts[0] as number) : 1;
    return starts.map((start, index) => ({
      name: describe(picks.slice(start, start + width + 1)),
      picks: picks
        .with(at, { ...(picks[at] as Picked), value: String(count - 1) })
        .toSpliced(start, (starts[index + 1] ?? start + width) - start),
    }));
  });
}

/** Tries a few hundred inputs on the solution, for the rest to choose from. */
import { kept } from '../../core/remember.ts';
import { spread } from '../../core/spread.ts';
import { isData, isFixed, WEIGHT } from '../aims/aim.ts';
import { areComparable } from '../aims/numbers.ts';
import { Unexplorable } from '../surface.ts';
import { improvising, replaying, touring, varying } from '../values/choosers.ts';
import { type ChoiceSlot, type Chooser, MAX_COUNT, MORE, type Picked, type Slot } from '../values/form.ts';
import { Luck } from '../values/luck.ts';
import { landmarksOf, numberText } from '../values/numbers.ts';
import { orderingsOf } from '../values/patterns.ts';
import { findBoundaries } from './boundaries.ts';
import { covering, firstOf } from './cover.ts';
import { presume, settleByMessages } from './evidence.ts';
import { findEmptyRanges, findOrders, type Sorter } from './order.ts';
import { confine, measure } from './ranges.ts';
import type { Search } from './search.ts';

const FIRST_TRIES = 16;
const BATCH = 40;
const [FEWEST_BATCHES, MOST_BATCHES] = [5, 20];
/** The search ends when a batch reaches less than this share of new aims. */
const WORTHWHILE = 0.02;
const MAX_PERMUTED = 4;

export async function gather(search: Search): Promise<void> {
  const { clues } = search.solution;
  const seeds = (name: string, count: number): string[] => Array.from({ length: count }, (_, at) => `${name} ${at}`);
  const first = await search.tryAll([
    touring,
    replaying([]),
    ...seeds('plain', FIRST_TRIES).map((seed) => improvising(seed, clues, 'plain')),
  ]);
  if (search.sound.length === 0) await search.tryAll(seeds('any', BATCH).map((seed) => improvising(seed, clues)));
  if (search.sound.length === 0) {
    const [attempt] = first;
    throw new Unexplorable(
      `No input that was tried gets an answer. For ${attempt && search.surface.show(attempt)}: ${attempt?.outcome.trouble?.message} Set explore.inputs to what it reads, or record one run.`,
    );
  }
  const measured = new Set<Slot>();
  const measureNew = async (): Promise<void> => {
    for (const slot of search.slots.filter((each) => !measured.has(each))) {
      measured.add(slot);
      if (slot.kind === 'number') await measure(search, slot);
      search.forgetAims();
    }
  };
  const sorters = await findOrders(search);
  const tryAll = async (ways: (Chooser | Picked[])[]): Promise<void> => {
    const made = await search.tryAll(ways);
    if (sorters.length > 0) await search.tryAll(made.map(({ picks }) => sorted(picks, sorters)));
  };
  await tryAll(first.map(({ picks }) => picks));
  await measureNew();
  await presume(search);
  await tryAll(systematic(search));

  const tryBatch = async (batch: number): Promise<void> => {
    const luck = new Luck(`batch ${batch}`);
    const promising =
      batch < 2
        ? []
        : firstOf(
            covering(search.allowed, (attempt) => search.aimsOf(attempt)),
            BATCH,
          );
    await tryAll(
      seeds(`batch ${batch}`, BATCH).map((seed, at) =>
        at % 2 && promising.length > 0
          ? varying(luck.oneOf(promising).attempt.picks, seed, clues)
          : improvising(seed, clues),
      ),
    );
    await measureNew();
  };
  for (let [batch, before] = [0, 0]; batch < MOST_BATCHES; batch++) {
    await tryBatch(batch);
    if (batch === 1) {
      // Where each number's range is known, the others can be measured among values that matter.
      const [{ picks = [] } = {}] = search.sound;
      if (isFixed(picks) && picks.filter(isData).length > 1 && !areComparable(picks.filter(isData))) measured.clear();
      await measureNew();
    }
    if (batch === 2) await confine(search);
    if (batch === 2) findEmptyRanges(search);
    const reached = weightReached(search);
    if (batch + 1 >= FEWEST_BATCHES && reached - before <= WORTHWHILE * reached) break;
    before = reached;
  }
  await findBoundaries(search);
  // Only now is it known which messages no plain input reaches.
  const meant = search.doubts.meant.size;
  await settleByMessages(search);
  if (search.doubts.meant.size > meant) for (const more of [0, 1]) await tryBatch(MOST_BATCHES + more);
}

function weightReached(search: Search): number {
  const aims = new Map(
    search.allowed
      .flatMap((attempt) => search.aimsOf(attempt))
      .map(({ id, weight }) => [id, Math.min(weight, WEIGHT.boundary)]),
  );
  return [...aims.values()].reduce((sum, weight) => sum + weight, 0);
}

function sorted(picks: Picked[], sorters: Sorter[]): Picked[] {
  return sorters.reduce((made, sort) => sort(made), picks);
}

/** What chance would be slow to find: each landmark and each stray in each slot, and each order of a few numbers. */
function systematic(search: Search): Picked[][] {
  const plain = search.allowed.length > 0 ? search.allowed : search.sound;
  const { clues } = search.solution;
  const single = search.slots.flatMap((slot) => {
    const picks = plain.find((attempt) => attempt.picks.some((pick) => pick.slot === slot))?.picks ?? [];
    const at = picks.findLastIndex((pick) => pick.slot === slot);
    if (at < 0) return [];
    if (slot.kind === 'choice' && slot.gate)
      return [picks.filter((pick) => pick.slot !== slot), ...(slot.gate === 'menu' ? fillings(search, slot) : [])];
    const values =
      slot.kind === 'number'
        ? landmarksOf(slot, { ...clues, numbers: clues.numbers.filter((each) => each < slot.usual[0]) })
            .filter((value) => value <= 10 * slot.usual[1])
            .map((value) => numberText(slot, value))
        : slot.kind === 'choice'
          ? [...slot.keys, ...slot.strays.keys()]
          : slot.takesSpaces
            ? ['']
            : [];
    return values.map((value) => picks.with(at, { slot, value, line: 0 }));
  });
  const picks = plain[0]?.picks ?? [];
  const numbers = picks.filter(isData);

  const orders =
    isFixed(picks) && areComparable(numbers) && numbers.length > 1 && numbers.length <= MAX_PERMUTED
      ? orderingsOf(numbers.length)
      : [];
  const ordered = orders.map((ranks) =>
    picks.map((pick) =>
      pick.slot.kind === 'number' && numbers.includes(pick)
        ? {
            ...pick,
            value: numberText(pick.slot, Math.max(1, pick.slot.usual[0]) + (ranks[numbers.indexOf(pick)] as number)),
          }
        : pick,
    ),
  );
  return [
    ...single,
    ...ordered,
    ...(picks.some(({ slot }) => slot.kind === 'choice' && slot.gate === 'menu') ? [] : crossings(picks)),
  ];
}

/** Each option of a menu, taken until whatever the solution counts to is passed. */
function fillings(search: Search, gate: ChoiceSlot): Picked[][] {
  const times =
    Math.max(3, ...search.solution.clues.numbers.filter((each) => Number.isInteger(each) && each <= MAX_COUNT)) + 1;
  // One round of each kind that has been seen, told apart by what was chosen in it.
  const rounds = new Map<string, Picked[]>();
  for (const { picks } of search.allowed)
    for (const [at, { slot, value }] of picks.entries()) {
      const end =
        slot === gate && value === MORE ? picks.findIndex((pick, place) => place > at && pick.slot === gate) : -1;
      const round = end < 0 ? [] : picks.slice(at, end);
      if (round.length > 0)
        kept(rounds, round.map((pick) => (pick.slot.kind === 'choice' ? pick.value : '')).join(), () => round);
    }
  return [...rounds.values()].slice(0, MAX_COUNT).map((round) => Array.from({ length: times }, () => round).flat());
}

/** Each option with each stretch of each number. */
function crossings(picks: Picked[]): Picked[][] {
  const all = picks.flatMap((option, at) =>
    picks.flatMap((number, place) => {
      if (option.slot.kind !== 'choice' || option.slot.gate || number.slot.kind !== 'number') return [];
      const { slot } = number;
      const values = (slot.isCount ? [0, 1] : [slot.usual[0], ...slot.edges.map((edge) => edge + 2)]).map((value) =>
        numberText(slot, value),
      );
      const keys = [
        ...option.slot.keys,
        ...[...option.slot.strays].flatMap(([key, oddity]) => (oddity === 'unlisted' ? key : [])),
      ];
      return keys.flatMap((key) =>
        values.map((value) => picks.with(at, { ...option, value: key }).with(place, { ...number, value })),
      );
    }),
  );
  return spread(all, BATCH);
}

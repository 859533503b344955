/** Tries a few hundred inputs on the solution, for the rest to choose from. */

import { Luck } from '../../core/luck.ts';
import { isData, isFixed, WEIGHT } from '../aims/aim.ts';
import { areComparable } from '../aims/numbers.ts';
import { Unexplorable } from '../surface.ts';
import { improvising, replaying, touring, varying } from '../values/choosers.ts';
import type { Chooser, InputSlot, Picked } from '../values/form.ts';

import { findBoundaries } from './boundaries.ts';
import { mostVaried } from './cover.ts';
import { presume, settleByMessages } from './evidence.ts';
import { walkMenus } from './menus.ts';
import { findEmptyRanges, findOrders, type Sorter } from './order.ts';
import { confine, measureRange } from './ranges.ts';
import type { InputSearch } from './search.ts';
import { meetings, systematic } from './systematic.ts';

const FIRST_TRIES = 16;
const BATCH = 40;
const FEWEST_BATCHES = { keyboard: 5, call: 15 };
const MOST_BATCHES = 20;
/** The search ends when a batch reaches less than this share of new aims. */
const WORTHWHILE = 0.02;

export async function gather(search: InputSearch): Promise<void> {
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
      `No input that was tried gets an answer. For ${attempt && search.surface.show(attempt)}: ${attempt?.outcome.trouble?.message} ${attempt?.picks.some(({ slot }) => slot.isGiven) ? 'Check that the rules under explore cover all that it reads.' : 'Set explore.inputs to what it reads, or record one run.'}`,
    );
  }
  const measured = new Set<InputSlot>();
  const measureNew = async (): Promise<void> => {
    for (const slot of search.slots.filter((each) => !measured.has(each))) {
      measured.add(slot);
      if (slot.kind === 'number') await measureRange(search, slot);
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
    const promising = batch < 2 ? [] : mostVaried(search, search.allowed, BATCH);
    await tryAll(
      seeds(`batch ${batch}`, BATCH).map((seed, at) =>
        at % 2 && promising.length > 0 ? varying(luck.oneOf(promising).picks, seed, clues) : improvising(seed, clues),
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
      await tryAll(meetings(search));
    }
    if (batch === 2) {
      await walkMenus(search);
      await confine(search);
      findEmptyRanges(search);
    }
    const reached = weightReached(search);
    if (batch + 1 >= FEWEST_BATCHES[search.surface.kind] && reached - before <= WORTHWHILE * reached) break;
    before = reached;
  }
  await findBoundaries(search);
  // Only now is it known which messages no plain input reaches.
  const meant = search.doubts.meant.size;
  await settleByMessages(search);
  if (search.doubts.meant.size > meant) for (const more of [0, 1]) await tryBatch(MOST_BATCHES + more);
}

function weightReached(search: InputSearch): number {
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

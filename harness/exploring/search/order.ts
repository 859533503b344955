/** Finds out whether the solution counts on its numbers being in order, as a search or a table of thresholds does. */
import { signedNumbersIn } from '../clues.ts';
import type { TriedInput } from '../surface.ts';
import { asksForOrder } from '../values/cues.ts';
import { isMenuGate, type NumberSlot, type Picked } from '../values/form.ts';
import { labelOf } from './doubts.ts';
import type { InputSearch } from './search.ts';

/** Puts an input's numbers in the order that the solution counts on. */
export type Sorter = (picks: Picked[]) => Picked[];

function placesOf(picks: Picked[], name: string): number[] {
  return picks.flatMap(({ slot }, at) => (slot.name === name && slot.kind === 'number' && !slot.isCount ? [at] : []));
}

function withValues(picks: Picked[], places: number[], values: number[]): Picked[] {
  return picks.map((pick, at) => (places.includes(at) ? { ...pick, value: String(values[places.indexOf(at)]) } : pick));
}

function valuesOf(picks: Picked[], name: string): number[] {
  return placesOf(picks, name).map((at) => Number(picks[at]?.value));
}

export async function findOrders(search: InputSearch): Promise<Sorter[]> {
  const sorters: Sorter[] = [];
  const merged = await mergedLists(search);
  for (const name of new Set(search.slots.map((slot) => slot.name))) {
    const base = search.sound.find(
      ({ picks }) => [3, 4, 5].includes(placesOf(picks, name).length) && picks.every(({ slot }) => !isMenuGate(slot)),
    );
    const direction = merged.includes(name) ? 1 : base && (await directionOf(search, base, name));
    if (!direction) continue;
    const label = labelOf({ name });
    search.doubts.tests.push(({ picks }) => {
      const steps = valuesOf(picks, name).map(
        (value, at, all) => direction * (value - (all[at - 1] ?? value - direction)),
      );
      if (steps.every((step) => step > 0 || (step === 0 && merged.includes(name)))) return undefined;
      return steps.includes(0) && steps.every((step) => step >= 0)
        ? { text: `equal numbers for ${label}` }
        : { text: `numbers that do not ${direction > 0 ? 'rise' : 'fall'} for ${label}` };
    });
    sorters.push((picks) =>
      withValues(
        picks,
        placesOf(picks, name),
        valuesOf(picks, name).sort((one, other) => direction * (one - other)),
      ),
    );
  }
  return sorters;
}

/** The names of two lists that the solution weaves into one, which is in order only if both are. */
async function mergedLists(search: InputSearch): Promise<string[]> {
  const names = [...new Set(search.slots.map(({ name }) => name))].filter((name) =>
    search.sound.some(({ picks }) => placesOf(picks, name).length > 2),
  );
  const [one = '', other = ''] = names;
  const base = search.sound.find(({ picks }) => names.every((name) => placesOf(picks, name).length > 1));
  if (names.length !== 2 || !base) return [];
  const isWovenInOrder = async (direction: number): Promise<boolean> => {
    const stepped = (picks: Picked[], name: string, offset: number): Picked[] =>
      withValues(
        picks,
        placesOf(picks, name),
        placesOf(picks, name).map((_, at, all) => 2 * (direction > 0 ? at : all.length - 1 - at) + offset),
      );
    const answer = signedNumbersIn(
      (await search.peek(stepped(stepped(base.picks, one, 1), other, 2))).outcome.replies.at(-1) ?? '',
    );
    return (
      answer.length > 3 &&
      answer.includes(1) &&
      answer.includes(2) &&
      answer.every((value, at) => value >= (answer[at - 1] ?? value))
    );
  };
  return (await isWovenInOrder(1)) && !(await isWovenInOrder(-1)) ? names : [];
}

/** 1 for rising, -1 for falling, and 0 where any order will do. */
async function directionOf(search: InputSearch, { picks }: TriedInput, name: string): Promise<number> {
  const places = placesOf(picks, name);
  const [lowest] = ((picks[places[0] as number] as Picked).slot as NumberSlot).usual;
  const rising = places.map((_, at) => Math.max(lowest, 0) + 2 * at + 2);
  const orders = [
    rising,
    rising.toReversed(),
    [...rising.slice(-1), ...rising.slice(0, -2), ...rising.slice(-2, -1)],
    [...rising.slice(1), ...rising.slice(0, 1)],
  ];
  const others = picks.flatMap(({ slot }, at) =>
    slot.kind === 'number' && !slot.isCount && slot.name !== name ? [at] : [],
  );
  const sought =
    others.length === 1 ? [(rising[0] as number) - 1, ...rising, (rising.at(-1) as number) + 1] : [undefined];
  const answers = await Promise.all(
    orders.map((order) =>
      Promise.all(
        sought.map(async (value) => {
          const { outcome } = await search.peek(
            withValues(withValues(picks, places, order), value === undefined ? [] : others, [value ?? 0]),
          );
          return outcome.trouble
            ? ''
            : outcome.replies.join('\n').replaceAll(new RegExp(`\\b${value}(\\.0+)?\\b`, 'g'), '#');
        }),
      ),
    ),
  );
  if (new Set(answers.map(String)).size === 1) return 0;
  // Out of order, some of the numbers hide others, and fewer answers can be had.
  const [up = 0, down = 0, ...mixed] = answers.map((some) => new Set(some).size);
  if (up !== down && Math.max(up, down) > Math.max(...mixed)) return Math.sign(up - down);
  const slot = picks[places[0] as number]?.slot;
  if (asksForOrder(slot?.cue ?? '')) return /descending|decreasing/i.test(slot?.cue ?? '') ? -1 : 1;
  return 0;
}

/** Where the first of two numbers is the larger, a program for a range has nothing to say. */
export function findEmptyRanges(search: InputSearch): void {
  const pairs = search.sound.map((attempt) => ({
    attempt,
    numbers: attempt.picks.filter(({ slot }) => slot.kind === 'number'),
  }));
  if (
    !pairs.every(
      ({ numbers }) => numbers.length === 2 && numbers[0]?.slot !== numbers[1]?.slot && !numbers[0]?.slot.isGiven,
    )
  )
    return;
  const isBackwards = ({ picks }: TriedInput): boolean => {
    const [first, second] = picks.filter(({ slot }) => slot.kind === 'number');
    return Number(first?.value) > Number(second?.value);
  };
  const answersOf = (backwards: boolean): number =>
    new Set(
      pairs
        .filter(({ attempt }) => isBackwards(attempt) === backwards && search.doubts.of(attempt).length === 0)
        .map(({ attempt, numbers }) =>
          attempt.outcome.replies
            .join('\n')
            .replace(/-?\d+/g, (found) => (numbers.some(({ value }) => value === found) ? '#' : found)),
        ),
    ).size;
  if (answersOf(true) <= 2 && answersOf(false) > 6)
    search.doubts.tests.push((attempt) =>
      isBackwards(attempt) ? { text: 'a first number that is above the second' } : undefined,
    );
}

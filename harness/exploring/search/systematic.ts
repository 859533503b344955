import { kept } from '../../core/remember.ts';
import { spread } from '../../core/spread.ts';
import { isData, isFixed } from '../aims/aim.ts';
import { areComparable } from '../aims/numbers.ts';
import { type ChoiceSlot, MAX_COUNT, MORE, type Picked } from '../values/form.ts';
import { landmarksOf, numberText } from '../values/numbers.ts';
import { orderingsOf } from '../values/patterns.ts';
import type { Search } from './search.ts';

const MAX_PERMUTED = 4;
const MAX_CROSSINGS = 80;

/** What chance would be slow to find: each landmark and each stray in each slot, and each order of a few numbers. */
export function systematic(search: Search): Picked[][] {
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

/** Each option, or stretch of a number, with each of another slot. */
function crossings(picks: Picked[]): Picked[][] {
  const valuesOf = ({ slot }: Picked): string[] => {
    if (slot.kind === 'text' || (slot.kind === 'choice' && slot.gate)) return [];
    if (slot.kind === 'choice')
      return [...slot.keys, ...[...slot.strays].flatMap(([key, oddity]) => (oddity === 'unlisted' ? key : []))];
    const [low] = slot.usual;
    const values = slot.edges.flatMap((edge) =>
      edge > 2 && edge < low ? edge * Math.ceil((low + 1) / edge) : [edge, edge + 2],
    );
    return (slot.isCount ? [0, 1] : values.length > 0 ? [low, ...values] : []).map((value) => numberText(slot, value));
  };
  const all = picks.flatMap((one, at) =>
    picks.flatMap((other, place) => {
      if (place <= at || other.slot === one.slot) return [];
      return valuesOf(one).flatMap((value) =>
        valuesOf(other).map((another) => picks.with(at, { ...one, value }).with(place, { ...other, value: another })),
      );
    }),
  );
  return spread(all, MAX_CROSSINGS);
}

import { spread } from '../../core/spread.ts';
import { isData, isFixed } from '../aims/aim.ts';
import { areComparable, derivedLimits } from '../aims/numbers.ts';
import { isMenuGate, type Picked } from '../values/form.ts';
import { landmarksOf, numberText, stepOf } from '../values/numbers.ts';
import { orderingsOf } from '../values/patterns.ts';
import { type InputSearch, MAX_VALUES, sizeOf } from './search.ts';

const MAX_PERMUTED = 4;
const MAX_CROSSINGS = 80;

/** What chance would be slow to find: each landmark and each stray in each slot, and each order of a few numbers. */
export function systematic(search: InputSearch): Picked[][] {
  const plain = search.allowed.length > 0 ? search.allowed : search.sound;
  const { clues } = search.solution;
  const single = search.slots.flatMap((slot) => {
    const picks = plain.find((attempt) => attempt.picks.some((pick) => pick.slot === slot))?.picks ?? [];
    const at = picks.findLastIndex((pick) => pick.slot === slot);
    if (at < 0) return [];
    if (slot.kind === 'choice' && slot.gate) return [picks.filter((pick) => pick.slot !== slot)];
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
    // A student's array may be one too short for the longest list that the rules allow.
    const longest =
      slot.kind === 'number' && slot.isCount && slot.isGiven && slot.limits[1] <= MAX_VALUES
        ? [String(slot.limits[1])]
        : [];
    return [...values, ...longest].map((value) => picks.with(at, { slot, value, line: 0 }));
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
  return [...single, ...ordered, ...(picks.some(({ slot }) => isMenuGate(slot)) ? [] : crossings(picks))];
}

/** Inputs in which a difference, a sum or a product of two numbers meets a limit that neither has by itself. */
export function meetings(search: InputSearch): Picked[][] {
  const bases = search.allowed.filter(
    ({ picks }) => isFixed(picks) && picks.filter(isData).length > 1 && picks.length < 5,
  );
  const [first, last] = [
    bases[0]?.picks,
    bases.toSorted((one, other) => sizeOf(one) - sizeOf(other))[Math.floor(bases.length * 0.8)]?.picks,
  ];
  if (!first || !last) return [];
  const all = derivedLimits(first, search.solution.clues).flatMap((limit) =>
    [first, last].flatMap((picks) =>
      picks.flatMap((pick, at) =>
        picks.flatMap((other) => {
          const { slot } = pick;
          if (slot.kind !== 'number' || other === pick || !isData(other)) return [];
          const known = Number(other.value);
          const values = [limit + known, limit - known, limit / known].filter(
            (value) => Number.isInteger(value / stepOf(slot)) && value >= slot.usual[0] && value <= slot.usual[1],
          );
          return values.flatMap((value) =>
            [0, 1].map((step) => picks.with(at, { ...pick, value: numberText(slot, value + step) })),
          );
        }),
      ),
    ),
  );
  return spread(all, 2 * MAX_CROSSINGS);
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

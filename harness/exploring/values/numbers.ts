/** The numbers to try in a slot. */

import type { Luck } from '../../core/luck.ts';
import { type Clues, signedNumbersIn } from '../clues.ts';
import type { NumberSlot, Oddity, Picked } from './form.ts';

export type NumberStyle = 'close' | 'ordinary' | 'wide' | 'round' | 'landmark' | 'related' | 'patterned' | 'astride';

export interface NumberMood {
  style: NumberStyle;
  /** How often a value is negative. */
  negatives: number;
  /** Whether values may leave the usual range in other ways. */
  isOdd: boolean;
  hasFractions: boolean;
  /** Says which of a slot's edges the values lie astride. */
  edge: number;
}

/** A hundred times either is a little less than a whole number. */
const SHORT_IN_BINARY = [1.15, 19.99];
const ROUND = [1, 2, 4, 5, 10, 20, 25, 30, 40, 50, 60, 75, 100, 200, 250, 500, 1000];

/** A handout may allow no more than halves, and they show most of what tenths would. */
export function stepOf({ places, isGiven }: NumberSlot): number {
  return places === 1 && !isGiven ? 0.5 : 10 ** -places;
}

export function numberText(slot: NumberSlot, value: number): string {
  const [low, high] = slot.limits;
  return String(Number(Math.min(high, Math.max(low, value)).toFixed(slot.places)) + 0);
}

function liesWithin([low, high]: number[], value: number): boolean {
  return value >= (low as number) && value <= (high as number);
}

/** Each constant with its neighbours, and the ends of the range. */
export function landmarksOf(slot: NumberSlot, { numbers, divisors }: Clues): number[] {
  const step = stepOf(slot);
  const near = (value: number): number[] => [
    value,
    value - step,
    value + step,
    ...(step < 1 ? [value - 1, value + 1] : []),
  ];
  const [low, high] = slot.usual;
  // A constant below the whole range is likely to divide it.
  const multiples = numbers
    .filter((each) => each > 2 && each < low)
    .flatMap((each) => [0, 1].map((more) => each * (Math.ceil(low / each) + more)))
    .filter((each) => each <= high);
  const ends = slot.isSettled ? [...slot.usual, slot.usual[0] - step, slot.usual[1] + step] : [];
  const all = [
    ...slot.edges,
    ...slot.edges
      .filter((edge) => divisors.includes(edge))
      .flatMap((edge) =>
        numbers.filter((times) => Number.isInteger(times) && times > 1 && times < 13).map((times) => times * edge),
      ),
    ...numbers,
  ]
    .flatMap(near)
    .concat(ends, multiples, [0, 1, -1, 2, 10, 100, 1000], slot.places === 2 ? SHORT_IN_BINARY : [], slot.recorded);
  return [
    ...new Set(all.filter((value) => liesWithin(slot.limits, value)).map((value) => Number(numberText(slot, value)))),
  ];
}

/** Unremarkable values, which differ for as long as the range allows. */
export function usualNumber(slot: NumberSlot, nth: number): string {
  const [low, high] = slot.usual;
  const wanted = slot.isCount ? 3 : ([3, 8, 5, 12, 7, 4, 9, 6][nth % 8] as number);
  return numberText(slot, liesWithin(slot.usual, wanted) ? wanted : low + Math.floor(((high - low) * wanted) / 13));
}

export function proposeNumber(
  slot: NumberSlot,
  mood: NumberMood,
  { luck, clues, earlier, screen }: { luck: Luck; clues: Clues; earlier: Picked[]; screen: string },
): string {
  const [low, high] = slot.usual;
  const allowed = (values: number[]): number[] =>
    values.filter((value) =>
      liesWithin(mood.isOdd || (value <= 0 && slot.takesNegatives) ? slot.limits : slot.usual, value),
    );
  const base = Math.ceil(Math.min(Math.max(low, 1), high));
  const upTo = (most: number): number => luck.within(base, Math.max(base, Math.floor(Math.min(high, base + most))));
  const styles: Record<NumberStyle, () => number[]> = {
    close: () => [upTo(3) - Number(luck.has(0.2))],
    ordinary: () => [withFraction(upTo(luck.oneOf([9, 19, 99])))],
    wide: () => [withFraction(upTo(high / luck.oneOf([1, 1, 1, 10, 100])))],
    round: () => [...ROUND, ...slot.edges.flatMap((edge) => [2, 3, 5].map((times) => edge * times))],
    landmark: () =>
      luck.has(0.5) && slot.edges.length > 0 ? landmarksOf(slot, { ...clues, numbers: [] }) : landmarksOf(slot, clues),
    related: () =>
      relatedTo(earlier, screen, clues, luck, stepOf(slot)).flatMap((value) => [
        value,
        value,
        value + stepOf(slot),
        value - stepOf(slot),
      ]),
    astride: () => {
      const edge = slot.edges[mood.edge % slot.edges.length] ?? 0;
      return [0.1, 0.5, 0.8, 1, 1.2, 1.2, 1.5].map((share) =>
        Math.abs(edge) > 2 ? Math.round(edge * share) : Math.round(8 * (share - 0.8)),
      );
    },
    patterned: () => [patterned(luck, String(Math.floor(high)).length)],
  };
  const withFraction = (whole: number): number =>
    slot.places > 0 && mood.hasFractions && luck.has(0.7)
      ? whole +
        luck.oneOf([
          0.5,
          0.5,
          slot.places > 1 ? 0.25 : 0.5,
          luck.within(1, Math.round(1 / stepOf(slot)) - 1) * stepOf(slot),
          1 - stepOf(slot),
        ])
      : whole;
  // One style for a whole input makes ties and runs likely. A few values of another keep it from being all alike.
  const style = mood.style === 'close' || mood.style === 'astride' || luck.has(0.75) ? mood.style : 'ordinary';
  const [value = upTo(9)] = [luck.oneOf(allowed(styles[style]()))];
  const isNegated =
    value > 0 &&
    slot.limits[0] < 0 &&
    (low < 0 ? -value >= low : slot.takesNegatives || mood.isOdd) &&
    luck.has(mood.negatives);
  return numberText(slot, isNegated ? -value : value);
}

/** Values that make two quantities meet: one that was typed or shown, or one that brings a sum or a product to a constant. */
function relatedTo(earlier: Picked[], screen: string, { numbers }: Clues, luck: Luck, step: number): number[] {
  const typed = earlier.filter(({ slot }) => slot.kind === 'number' && !slot.isCount).map(({ value }) => Number(value));
  const sum = typed.reduce((total, value) => total + value, 0);
  const [last = 1, before = 1] = typed.toReversed();
  const constant = luck.oneOf([...numbers, 0]);
  const derived = [
    ...[
      sum,
      last + before,
      Math.abs(last - before),
      2 * last,
      2 * last - before,
      sum / typed.length,
      Math.hypot(last, before),
    ],
    ...[constant - sum, constant + sum, constant / last, constant * last, constant * (typed.length + 1) - sum],
    ...signedNumbersIn(screen),
  ];
  // Other fractions are not exact in binary, and right programs then disagree on whether two quantities are equal.
  return [last, ...typed, ...derived.filter((value) => Number.isInteger(value / Math.max(step, 0.25)))];
}

function patterned(luck: Luck, mostDigits: number): number {
  const length = luck.within(2, Math.max(2, mostDigits));
  const digits = Array.from({ length }, (_, at) => luck.oneOf(at === 0 ? '123456789' : '0001234567899'));
  const [small, other] = [luck.oneOf([2, 3, 5, 7, 11, 13]), luck.oneOf([2, 3, 5, 7, 11, 13, 17, 31])];
  return luck.oneOf([
    Number(digits.join('')),
    Number(digits.map((digit, at) => (at < length / 2 ? digit : digits[length - 1 - at])).join('')),
    Number((digits[0] as string).repeat(length)),
    ...[
      small * small,
      small * other,
      small * small * other,
      other * other,
      small ** 3,
      2 ** luck.within(3, 3 * mostDigits + 1),
      101 * 103,
      2 * 1009,
    ],
    luck.oneOf([6, 28, 97, 153, 370, 496, 512]),
  ]);
}

export function odditiesOfNumber(slot: NumberSlot, value: number): Oddity[] {
  const [low, high] = slot.usual;
  const fraction: Oddity[] = slot.doubtsFractions && !Number.isInteger(value) ? ['fraction'] : [];
  if (value > high || (low >= 0 && -value > high))
    return [...fraction, 'high', ...(value < 0 ? ['negative' as const] : [])];
  if (value >= low || (low === 1 && value > 0)) return fraction;
  return [...fraction, value < 0 && low >= 0 ? 'negative' : value !== 0 ? 'low' : slot.isCount ? 'empty' : 'zero'];
}

/** Simpler values, the simplest first. */
export function simplerNumbers(slot: NumberSlot, value: number): string[] {
  const size = Math.abs(value);
  const magnitude = 10 ** Math.floor(Math.log10(size || 1));
  const near = [...slot.edges, slot.usual[0]].flatMap((edge) => [edge, edge + 1]).map(Math.abs);
  const sizes = [
    1,
    2,
    3,
    10,
    ...near,
    Math.trunc(size / 10),
    magnitude,
    Math.trunc(size / 2),
    Math.trunc(size),
    size - 1,
  ]
    .filter((each) => each >= 0 && each < size)
    .sort((one, other) => one - other);
  const half = Number.isInteger(size * 2) ? [] : [Math.trunc(size) + 0.5];
  const values = [...(value < 0 ? [size] : []), ...[...sizes, ...half].map((each) => Math.sign(value) * each)];
  return [...new Set(values.map((each) => numberText(slot, each)))].filter((each) => Number(each) !== value);
}

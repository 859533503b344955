/** The ways to pick an input's values: at random, or again as before. */

import { Luck } from '../../core/luck.ts';
import type { Clues } from '../clues.ts';
import { type ChoiceSlot, type Chooser, type InputSlot, MORE, type Oddity, type Picked } from './form.ts';
import { landmarksOf, type NumberMood, numberText, proposeNumber, usualNumber } from './numbers.ts';
import { plainWords, proposeText, type TextMood } from './texts.ts';

const TEXT_ODDITIES: Oddity[] = [
  'capitals',
  'capitals',
  'digits',
  'punctuation',
  'spaces',
  'double spaces',
  'outer spaces',
  'empty',
];

function visitsTo(slot: InputSlot, earlier: Picked[]): number {
  return earlier.filter((each) => each.slot === slot).length;
}

/** Unremarkable values. It takes each option of a menu once, and makes a list of three. */
export const touring: Chooser = (slot, earlier) => {
  const kin = earlier.filter(
    (each) => each.slot.kind === slot.kind && !(each.slot.kind === 'number' && each.slot.isCount),
  );
  if (slot.kind === 'number') return usualNumber(slot, kin.length);
  if (slot.kind === 'text') return plainWords(slot, kin.length);
  const visits = visitsTo(slot, earlier);
  if (!slot.gate) return slot.keys[visits % slot.keys.length] as string;
  const options = earlier.find((each) => each.slot.name === slot.name && each.slot !== slot)?.slot;
  const rounds = slot.gate === 'menu' && options?.kind === 'choice' ? options.keys.length + 1 : 3;
  return visits < rounds ? MORE : (slot.keys[1] as string);
};

/** Each slot gets its own values again in turn, so an edit in one place does not shift the rest. Then every loop ends. */
export function replaying(picks: Pick<Picked, 'slot' | 'value'>[]): Chooser {
  return (slot, earlier, screen) => {
    const value = picks.filter((each) => each.slot === slot)[visitsTo(slot, earlier)]?.value;
    return value ?? (slot.kind === 'choice' && slot.gate ? (slot.keys[1] as string) : touring(slot, earlier, screen));
  };
}

/** One input keeps to one mood, since values that are picked apart seldom tie, rise or all have one sign. */
export function improvising(seed: string, clues: Clues, manner: 'plain' | 'any' = 'any'): Chooser {
  const luck = new Luck(seed);
  const isOdd = luck.has(0.35) && manner === 'any';
  const numbers: NumberMood = {
    style: luck.oneOf([
      'close',
      'close',
      'ordinary',
      'ordinary',
      'wide',
      'round',
      'landmark',
      'landmark',
      'related',
      'related',
      'patterned',
      'astride',
      'astride',
    ] as const),
    negatives: luck.oneOf([0, 0, 0.3, 0.5, 1]),
    isOdd,
    hasFractions: luck.has(0.5),
    edge: luck.within(0, 59),
  };
  const texts: TextMood = {
    style: luck.oneOf(['words', 'words', 'words', 'few letters', 'named', 'related', 'related', 'sized'] as const),
    oddities:
      luck.has(0.6) && manner === 'any'
        ? Array.from({ length: luck.oneOf([1, 1, 1, 2, 4]) }, () => luck.oneOf(TEXT_ODDITIES))
        : [],
  };
  const length = luck.oneOf([isOdd ? 0 : 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 7, 8]);
  const [favourite, loyalty] = [luck.within(0, 99), luck.oneOf([0, 0, 0.5, 0.8])];
  const choice = (slot: ChoiceSlot, earlier: Picked[]): string => {
    if (slot.gate) return visitsTo(slot, earlier) < length ? MORE : luck.oneOf(slot.keys.slice(1));
    if (slot.strays.size > 0 && luck.has(isOdd ? 0.3 : 0.05)) return luck.oneOf([...slot.strays.keys()]);
    return luck.has(loyalty) ? (slot.keys[favourite % slot.keys.length] as string) : luck.oneOf(slot.keys);
  };
  return (slot, earlier, screen) => {
    if (slot.kind === 'choice') return choice(slot, earlier);
    if (slot.kind === 'text') return proposeText(slot, texts, { luck, clues, earlier });
    if (!slot.isCount) return proposeNumber(slot, numbers, { luck, clues, earlier, screen });
    if (isOdd && luck.has(0.15)) return numberText(slot, luck.oneOf(landmarksOf(slot, clues)));
    // Lists within lists would grow too long to retype.
    const wanted = earlier.some((each) => each.slot.kind === 'number' && each.slot.isCount)
      ? luck.within(Math.min(length, 1), Math.min(length, 4))
      : length;
    return numberText(
      slot,
      Math.min(slot.usual[1], wanted < slot.usual[0] && !isOdd ? slot.usual[0] + wanted : wanted),
    );
  };
}

/** An earlier input with one change: a value picked anew, two swapped, a stretch done twice, or more rounds at its end. */
export function varying(picks: Picked[], seed: string, clues: Clues): Chooser {
  const luck = new Luck(seed);
  const at = luck.within(0, picks.length - 1);
  const chosen = picks[at];
  const fresh = improvising(seed, clues);
  if (!chosen) return fresh;
  const other = luck.oneOf(
    picks.filter(({ slot }) => slot.kind === chosen.slot.kind && slot.name === chosen.slot.name),
  );
  const rounds = picks.flatMap(({ slot }, index) => (slot.kind === 'choice' && slot.gate ? [index] : []));
  const [from, to] = [luck.oneOf(rounds), luck.oneOf(rounds)].sort((one, another) => one - another);
  const last = rounds.at(-1);
  if (last !== undefined && luck.has(0.35)) {
    const [again, more] = [replaying(picks), luck.within(1, 3)];
    const gate = picks[last]?.slot as InputSlot;
    return (slot, earlier, screen) => {
      if (earlier.length < last) return again(slot, earlier, screen);
      if (slot !== gate) return fresh(slot, earlier, screen);
      return visitsTo(gate, earlier.slice(last)) < more ? MORE : (picks[last]?.value as string);
    };
  }
  if (from !== to && luck.has(0.5)) return replaying(picks.toSpliced(luck.oneOf(rounds), 0, ...picks.slice(from, to)));
  if (other.slot === chosen.slot && other.value !== chosen.value && luck.has(0.4))
    return replaying(picks.with(at, other).with(picks.indexOf(other), luck.has(0.5) ? chosen : other));
  return replaying(picks.with(at, { ...chosen, value: fresh(chosen.slot, picks.slice(0, at), '') }));
}

/** Finds, for each number in the input, where the solution's answer turns and how far it is ordinary to go. */

import { isFixed } from '../aims/aim.ts';
import { derivedLimits } from '../aims/numbers.ts';
import { signedNumbersIn } from '../clues.ts';
import type { TriedInput } from '../surface.ts';
import { asksForNonNegative, asksForPositive, asksForSizeable, statedRange } from '../values/cues.ts';
import { isMenuGate, type NumberSlot, type Picked } from '../values/form.ts';
import { numberText } from '../values/numbers.ts';
import { kindOfAnswer, messagesIn } from './answers.ts';
import { dullnessAmong } from './cover.ts';
import { type InputSearch, sizeOf } from './search.ts';
import { firstWhere, shrink } from './shrink.ts';

const MAX_SWEPT = 14;

/** A handout's range is likeliest to hold small numbers, so larger ones need a reason. */
const MODEST = 20;
const HUNDRED = 100;
const UNITS = 12;
const SHRINKING_TRIES = 80;

interface Sweep {
  at(value: number): Promise<TriedInput>;
}

export async function measureRange(search: InputSearch, slot: NumberSlot): Promise<void> {
  const stated = slot.isSettled ? undefined : statedRange(slot.cue);
  if (stated && !slot.isCount) Object.assign(slot, { usual: stated, isSettled: true });
  const sweeps = basesFor(search, slot).map(
    (picks): Sweep => ({
      at: async (value) =>
        search.peek(
          picks.with(
            picks.findLastIndex((pick) => pick.slot === slot),
            { slot, value: numberText(slot, value), line: 0 },
          ),
        ),
    }),
  );
  const constants = search.solution.clues.numbers.filter(
    (each) => each >= slot.limits[0] && each <= slot.limits[1] && (slot.places > 0 || Number.isInteger(each)),
  );
  const turning = await Promise.all(sweeps.map((sweep) => edgesIn(search, slot, sweep, constants.slice(0, MAX_SWEPT))));
  for (const attempt of turning.flatMap(({ tried }) => tried)) search.keep(attempt);
  slot.edges = [...new Set(turning.flatMap(({ edges }) => edges))].sort((one, other) => one - other);
  if (!slot.isSettled && !slot.isCount && sweeps[0])
    slot.usual = [(await startsAtTwo(search, sweeps[0])) ? 2 : lowOf(search, slot), await highOf(search, slot, sweeps)];
  if (slot.recorded.length > 0 && !slot.isGiven)
    slot.usual = [
      Math.min(slot.usual[0], ...slot.recorded),
      Math.max(slot.usual[1], ...(slot.isCount ? [] : slot.recorded)),
    ];
}

/** Plain inputs to vary the slot in: the first, and the two whose answers are least common, as the slot matters most there. */
function basesFor(search: InputSearch, slot: NumberSlot): Picked[][] {
  const holding = search.sound.filter(({ picks }) => picks.some((pick) => pick.slot === slot));
  const plain = holding.filter((attempt) => search.doubts.of(attempt).length === 0);
  const [first, ...others] = plain.length > 0 ? plain : holding;
  const dullnessOf = dullnessAmong(holding);
  const sizeOfAnswer = ({ outcome }: TriedInput): number =>
    signedNumbersIn(outcome.replies.at(-1) ?? '').reduce((sum, number) => sum + Math.log1p(Math.abs(number)), 0);
  const lively = others.sort(
    (one, other) =>
      Math.round(10 * dullnessOf(one)) - Math.round(10 * dullnessOf(other)) || sizeOfAnswer(other) - sizeOfAnswer(one),
  );
  const rest = ({ picks }: TriedInput): string => picks.map((pick) => (pick.slot === slot ? '' : pick.value)).join();
  const distinct = [...(first ? [first] : []), ...lively].filter(
    (attempt, at, all) => all.findIndex((other) => rest(other) === rest(attempt)) === at,
  );
  return distinct.slice(0, first && isFixed(first.picks) ? 3 : 2).map(({ picks }) => picks);
}

async function edgesIn(
  search: InputSearch,
  slot: NumberSlot,
  sweep: Sweep,
  constants: number[],
): Promise<{ edges: number[]; tried: TriedInput[] }> {
  const tried = new Map<number, TriedInput>();
  const at = async (value: number): Promise<TriedInput> => {
    const attempt = await sweep.at(value);
    tried.set(Number(numberText(slot, value)), attempt);
    return attempt;
  };
  const kindOf = (attempt: TriedInput): string =>
    attempt.outcome.trouble?.kind ?? kindOfAnswer(attempt.outcome.replies, attempt, search.solution.clues);
  const edges: number[] = [];
  const around = await Promise.all(
    constants.map((constant) => Promise.all([constant - 1, constant, constant + 1].map(at))),
  );
  for (const [index, attempts] of around.entries()) {
    const isBent = !slot.isCount && (constants[index] as number) > 2 && bends(attempts);
    if (attempts.every(({ outcome }) => outcome.trouble)) continue;
    if (new Set(attempts.filter(({ outcome }) => !outcome.trouble).map(kindOf)).size > 1 || isBent)
      edges.push(constants[index] as number);
  }
  return { edges, tried: inOrder(tried) };
}

function inOrder(tried: Map<number, TriedInput>): TriedInput[] {
  return [...tried].sort(([one], [other]) => one - other).map(([, attempt]) => attempt);
}

/** Whether three answers in a row do not lie on a line, by more than rounding explains. */
function bends(attempts: TriedInput[]): boolean {
  if (attempts.some(({ outcome }) => outcome.trouble)) return false;
  const texts = attempts.map(({ outcome }) => outcome.replies.join('\n'));
  const [low = [], middle = [], high = []] = texts.map(signedNumbersIn);
  const places = Math.max(0, ...(texts.join(' ').match(/(?<=\d\.)\d+/g) ?? []).map(({ length }) => length));
  const room = places === 0 ? 0 : 2.5 * 10 ** -Math.min(places, 8);
  return (
    low.length !== high.length ||
    middle.some((value, at) => Math.abs((low[at] ?? 0) + (high[at] ?? 0) - 2 * value) > room)
  );
}

/** Where 1 breaks it, or gives a line with a number missing as "1 = " does, the solution was not written for it. */
async function startsAtTwo(search: InputSearch, sweep: Sweep): Promise<boolean> {
  const troubleAt = async (value: number): Promise<boolean> =>
    search.keep(await sweep.at(value)).outcome.trouble !== undefined;
  if (await troubleAt(1)) return !(await troubleAt(2));
  if (!isAlone(search)) return false;
  const linesOf = (attempt: TriedInput): { message: string; numbers: number }[] =>
    messagesIn(attempt.outcome.replies.join('\n'), attempt, search.solution.clues).map(({ line, message }) => ({
      message,
      numbers: signedNumbersIn(line).length,
    }));
  const [one = [], ...others] = (await Promise.all([1, 2, 3, 4, 6, 9].map(sweep.at))).map(linesOf);
  const isPoorer = ({ message, numbers }: (typeof one)[number]): boolean => {
    const alike = others.flat().filter((other) => other.message === message);
    return (
      alike.length > 0 &&
      numbers < 2 &&
      alike.every((other) => other.numbers > numbers) &&
      (numbers === 0 || /[=:]\s*$/m.test(text))
    );
  };
  const text = (await sweep.at(1)).outcome.replies.join('\n');
  return one.some(isPoorer) || (one.length === 0 && others.every(({ length }) => length > 0));
}

/** Zero is ordinary as one of several values, unless it ends a list. By itself it is often ruled out. */
function lowOf(search: InputSearch, slot: NumberSlot): number {
  if (asksForNonNegative(slot.cue)) return 0;
  const isListed = search.sound.some(
    ({ picks }) =>
      picks.filter((pick) => pick.slot.name === slot.name && pick.slot.kind === 'number').length > 2 &&
      picks.every((pick) => !isMenuGate(pick.slot)),
  );
  const ends = search.slots.some(
    (other) => other.kind === 'choice' && other.gate && other.name === slot.name && other.keys.includes('0'),
  );
  return isListed && !ends && !asksForPositive(slot.cue) ? 0 : 1;
}

function isAlone(search: InputSearch): boolean {
  return search.slots.length === 1 && search.sound.every(({ picks }) => picks.length === 1);
}

/** Past the last edge, it is ordinary to go some way on only if the answer still changes. */
async function highOf(search: InputSearch, slot: NumberSlot, sweeps: Sweep[]): Promise<number> {
  const { clues } = search.solution;
  const last = Math.max(0, ...slot.edges);

  const hasDigits = /[%/]=? ?10\b|\b(str|String|toString|valueOf|to_string)\(/.test(clues.source) && last <= 10;
  // A number that is divided into units, as minutes are into hours, goes on for several of them.
  const unit = Math.max(0, ...slot.edges.filter((edge) => edge > 10 && clues.divisors.includes(edge)));
  const isSizeable = last >= MODEST || slot.places > 0 || asksForSizeable(slot.cue);
  const derived = Math.max(
    0,
    ...derivedLimits(
      search.slots.map((each) => ({ slot: each, value: '', line: 0 })),
      clues,
    ),
  );
  const isListed = search.sound.some(({ picks }) => picks.filter((pick) => pick.slot === slot).length > 2);
  const roomy = Math.max(
    last >= HUNDRED ? 3 * last : isSizeable ? HUNDRED : MODEST,
    Math.ceil(derived * (isListed ? 0.6 : 1.5)),
    UNITS * unit,
    isAlone(search) ? (hasDigits ? 99_999 : 1024) : 0,
  );
  // Even a slot with no edge in sight may turn the answer at some small value.
  const from = last > 2 ? last + 1 : derived > 0 ? MODEST / 2 : 2;
  const beyond = [...new Set([from, from + 1, last + 7, 2 * last + 3, Math.floor(roomy / 3), roomy])]
    .filter((value) => value >= from && value <= roomy)
    .sort((one, other) => one - other);
  let isFlat = last > 2 || derived > 0;
  for (const [index, sweep] of sweeps.entries()) {
    const answers = new Set<string>();
    for (const [place, value] of beyond.entries()) {
      const { outcome } = search.keep(await sweep.at(value));
      if (outcome.trouble && index === 0)
        return lastSound(search, sweep, beyond[place - 1] ?? Math.max(1, last), value);
      answers.add(outcome.replies.join('\n').replaceAll(new RegExp(`(?<![\\d.])${value}(\\.0+)?(?![\\d])`, 'g'), '#'));
    }
    isFlat &&= answers.size === 1;
  }
  if (!isFlat) return roomy;

  return last >= HUNDRED / 2 && last < HUNDRED ? HUNDRED : from;
}

async function lastSound(search: InputSearch, sweep: Sweep, from: number, to: number): Promise<number> {
  let [low, high] = [from, to];
  // Each run that hangs costs its whole time limit.
  for (let hangs = 0; high - low > 1 && hangs < 2; ) {
    const middle = Math.floor((low + high) / 2);
    const { trouble } = search.keep(await sweep.at(middle)).outcome;
    hangs += Number(trouble?.kind === 'hang');
    if (trouble) high = middle;
    else low = middle;
  }
  return Math.max(low, 1);
}

/** Where the solution crashes on a value and on those above it, it was not written for them, even in the inputs that it survives. */
export async function confine(search: InputSearch): Promise<void> {
  const crashed = search.attempts.filter(
    (attempt) =>
      attempt.outcome.trouble?.kind === 'crash' && isFixed(attempt.picks) && search.doubts.of(attempt).length === 0,
  );
  const [first] = crashed.sort((one, other) => sizeOf(one) - sizeOf(other));
  const { picks = [], outcome } = first
    ? await shrink(
        search,
        first,
        firstWhere(() => true),
        SHRINKING_TRIES,
        1,
      )
    : {};
  for (const [at, pick] of picks.entries()) {
    const { slot } = pick;
    if (slot.kind !== 'number' || slot.isGiven) continue;
    const crashesAt = async (value: number): Promise<boolean> =>
      (await search.peek(picks.with(at, { ...pick, value: String(value) }))).outcome.trouble?.cause ===
      outcome?.trouble?.cause;
    const value = Number(pick.value);
    if (!(await Promise.all([1, 2, 5].map((more) => crashesAt(value + more)))).every(Boolean)) continue;
    const lowest = Math.min(
      value,
      ...crashed
        .filter((attempt) => attempt.outcome.trouble?.cause === outcome?.trouble?.cause)
        .flatMap((attempt) => attempt.picks.filter((each) => each.slot === slot).map((each) => Number(each.value))),
    );
    if (lowest > slot.usual[0] + 2)
      Object.assign(slot, { usual: [slot.usual[0], Math.min(slot.usual[1], lowest - 1)], isSettled: true });
  }
}

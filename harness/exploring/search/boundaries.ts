/** A limit on something that is worked out, such as a total or a balance, is no constant of the input. Halving finds where it falls. */
import { quoted } from '../../core/answers.ts';
import { isFixed, WEIGHT } from '../aims/aim.ts';
import type { TriedInput } from '../surface.ts';
import { isMenuGate, type NumberSlot } from '../values/form.ts';
import { numberText, stepOf } from '../values/numbers.ts';
import { messagesIn } from './answers.ts';
import { mostVaried } from './cover.ts';
import type { InputSearch } from './search.ts';

const STARTS = 60;
const MAX_BOUNDARIES = 30;
/** In one situation a limit may happen to fall on a value that hides a fault. */
const FINDS_OF_EACH = { step: 2, whole: 6, short: 24 };

export async function findBoundaries(search: InputSearch): Promise<void> {
  // Where a fraction is not exact in binary, right programs disagree on which side of a limit it lies.
  const exact = search.allowed.filter(({ picks }) =>
    picks.every(({ slot, value }) => slot.kind !== 'number' || Number.isInteger(4 * Number(value))),
  );
  const starts = mostVaried(search, exact, STARTS);
  const found: string[] = [];
  for (const [turn, attempt] of starts.entries()) {
    const places = attempt.picks
      .flatMap(({ slot }, at) => (slot.kind === 'number' && !slot.isCount ? [at] : []))
      .reverse();
    // With remainders, the answer to one number turns all over the place, as being prime does.
    for (const at of isFixed(attempt.picks) ? places.slice(0, 3) : [places[turn % Math.min(places.length, 3)]])
      if (
        at !== undefined &&
        (attempt.picks.length > 1 || !/%/.test(search.solution.clues.source.replace(/"[^"]*"/g, ''))) &&
        found.length < MAX_BOUNDARIES
      )
        found.push(...(await bisect(search, attempt, at, found)));
  }
}

async function bisect(search: InputSearch, start: TriedInput, at: number, found: string[]): Promise<string[]> {
  const { line, value, slot: own } = start.picks[at] as TriedInput['picks'][number];
  const slot = own as NumberSlot;
  const isStep = start.picks.some((pick) => isMenuGate(pick.slot)) || (start.outcome.steps?.length ?? 0) > 1;
  // In a short range, as of days, each place where the limit can fall is worth having.
  const isShort = !isStep && slot.usual[1] <= 31;
  const linesOf = (attempt: TriedInput): { line: string; message: string }[] =>
    messagesIn(
      attempt.outcome.replies.slice(line, isStep ? line + 1 : undefined).join('\n'),
      attempt,
      search.solution.clues,
    );
  const kindOf = (attempt: TriedInput): string =>
    attempt.outcome.trouble?.kind ?? [...new Set(linesOf(attempt).map(({ message }) => message))].join('\n');
  const tryAt = async (number: number): Promise<[number, TriedInput]> => [
    number,
    await search.peek(start.picks.with(at, { slot, line, value: numberText(slot, number) })),
  ];
  const ends = await Promise.all([slot.usual[1], slot.usual[0]].map(tryAt));
  let far = ends.find(([, attempt]) => !attempt.outcome.trouble && kindOf(attempt) !== kindOf(start));
  let near: [number, TriedInput] = [Number(value), start];
  const nameOf = (other: TriedInput): string => `${slot.name} ${[kindOf(start), kindOf(other)].sort()}`;
  if (
    !far ||
    found.filter((name) => name === nameOf(far?.[1] as TriedInput)).length >=
      FINDS_OF_EACH[isStep ? 'step' : isShort ? 'short' : 'whole']
  )
    return [];
  const name = nameOf(far[1]);
  for (const step of new Set([1, Math.max(stepOf(slot), slot.places > 1 ? 0.25 : 0.5 * Math.sign(slot.places))]))
    while (Math.abs(far[0] - near[0]) > step) {
      const middle = await tryAt(
        near[0] + Math.sign(far[0] - near[0]) * step * Math.max(1, Math.floor(Math.abs(far[0] - near[0]) / step / 2)),
      );
      if (kindOf(middle[1]) === kindOf(start)) near = middle;
      else far = middle;
    }
  const sides = [near, far].map(([, attempt]) => attempt);
  if (sides.some(({ outcome }) => outcome.trouble) || slot.edges.some((edge) => Math.abs(edge - near[0]) <= 1))
    return [name];
  for (const [index, side] of sides.entries()) {
    const other = sides[1 - index] as TriedInput;
    const turning = linesOf(side).find(({ message }) => !kindOf(other).split('\n').includes(message));
    const reason = turning ? `is at the edge of ${quoted(turning.line)}` : 'lies where the answer turns';
    search.credit(search.keep(side), {
      id: `${nameOf(far[1])} ${kindOf(side)} ${isShort ? near[0] + far[0] : ''}`,
      weight: 2 * WEIGHT.boundary,
      reason,
    });
  }
  return [name];
}

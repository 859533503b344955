/** How to give one student's program a recording's values, whatever its formula. */
import { drawFor } from '../session/chance.ts';
import type { Draw, Steering } from '../session/session.ts';
import { countOfValues, FEW_VALUES, isRawDraw, type KeptDraw, rangeName } from './kept.ts';

const MAX_SITES = 10;
/** So many things can be listed in another order, and still be found. */
const MAX_REORDERED = 30;

/** The values that a program picks among, as the even parts of its draw. */
export interface DrawRange {
  size: number;
  /** The part for a value is its offset plus this. */
  shift: number;
  isReversed?: boolean;
  /** For a choice, the part of each thing. */
  order?: number[];
  /** It takes a remainder by this, and shares that out, as `rand() % 100 < 50` does. */
  modulus?: number;
  /** Where in its part each draw lies. */
  edge?: number;
  /** A part that is drawn before each value, to see whether the program throws it away. */
  firstGives?: number;
}

/** The empty one suits a program that draws as the solution does. */
export interface Aiming {
  /** The places that draw for something else, such as a remark. */
  ignoredSites?: string[];
  /** By the name of the range. */
  wheels?: Record<string, DrawRange>;
  /** It draws so many lines ahead of the solution, and what it draws in vain is lost. */
  lead?: number;
  /** Nothing is steered, and this moves the clock and seeds whatever the program does not seed itself. */
  ownSeed?: number;
  /** Every value is changed for another, to see what the right ones achieve. */
  isDecoy?: boolean;
  /** What all other draws get. */
  rest?: Steering['rest'];
  turnsShuffles?: boolean;
}

export function wheelFor(draw: KeptDraw, { wheels }: Aiming): DrawRange {
  return wheels?.[rangeName(draw)] ?? { size: countOfValues(draw), shift: 0 };
}

/** The part that gives a value. It is off the wheel where the program never gives that. */
export function partFor(draw: KeptDraw, { shift, isReversed, order, size }: DrawRange): number {
  const offset = draw.value - draw.from;
  return isReversed ? size - 1 - offset : (order?.[offset] ?? offset + shift);
}

export function isInReach(draw: KeptDraw, wheel: DrawRange): boolean {
  return partFor(draw, wheel) >= 0 && partFor(draw, wheel) < wheel.size;
}

function fractionFor(part: number, { size, modulus, edge = 0.5 }: DrawRange): number {
  const value = Math.max(0, Math.min(part, size - 1));
  return modulus
    ? drawFor({ value: Math.floor(((value + edge) * modulus) / size), from: 0, to: modulus - 1 })
    : drawFor({ value, from: 0, to: size - 1, edge });
}

export function steeringFor(draws: KeptDraw[], aiming: Aiming): Steering {
  const fractions = draws.flatMap((draw, at) => {
    const wheel = wheelFor(draw, aiming);
    const part = partFor(draw, wheel);
    // One turn for all would keep the pattern that unread words are weighed by.
    const turn = wheel.size > FEW_VALUES ? wheel.size >> 1 : 1 + (at % Math.max(2, wheel.size - 1));
    const parts = [wheel.firstGives ?? [], aiming.isDecoy ? (part + turn) % wheel.size : part].flat();
    return parts.map((each) => fractionFor(each, wheel));
  });
  return {
    draws: fractions,
    ignoredSites: aiming.ignoredSites ?? [],
    rest: aiming.rest ?? 'own',
    turnsShuffles: aiming.turnsShuffles,
  };
}

/** What is left to draw once so many of the recorded lines are typed. Nothing, where the draws simply come in order. */
export function steeringAfter(lines: number, draws: KeptDraw[], aiming: Aiming): Steering | undefined {
  const { lead } = aiming;
  if (lead === undefined) return undefined;
  return steeringFor(
    draws.filter(({ after = 0 }) => after >= lines + lead),
    aiming,
  );
}

/** The ranges that are one value off at either end, and those of a size that the program has asked for. */
export function otherRanges(draw: KeptDraw, aiming: Aiming, seen: Draw[]): DrawRange[] {
  if (isRawDraw(draw)) return [];
  const [size, now] = [countOfValues(draw), wheelFor(draw, aiming)];
  const stated = seen.flatMap((each) => (each.steered && each.size) || []);
  const sizes = [...new Set([...stated, size, size - 1, size + 1])].filter((each) => each > 0 && each <= 2 * size);
  const shifts = draw.choice || draw.remark !== undefined ? [0] : [0, 1, -1];
  return sizes
    .flatMap((each) => shifts.map((shift) => ({ size: each, shift, order: now.order })))
    .filter((wheel) => wheel.size !== now.size || wheel.shift !== now.shift);
}

export function withWheel(aiming: Aiming, draw: KeptDraw, wheel: DrawRange): Aiming {
  return { ...aiming, wheels: { ...aiming.wheels, [rangeName(draw)]: wheel } };
}

/** The aimings that differ in one thing. `suspects` are the draws that may have gone astray, the likeliest first. */
export function* otherAimings(aiming: Aiming, suspects: KeptDraw[], seen: Draw[]): Generator<Aiming> {
  const { ignoredSites = [] } = aiming;
  const sites = [...new Set(seen.map(({ site }) => site))].slice(0, MAX_SITES);

  if (sites.length === 0) return;
  const toggled = (site: string): string[] =>
    ignoredSites.includes(site) ? ignoredSites.filter((each) => each !== site) : [...ignoredSites, site];
  const sizes = suspects.map(countOfValues);
  const misfits = seen.flatMap(({ site, size }) => (size && !sizes.includes(size) ? site : []));
  const others = sites.map((site) => sites.filter((each) => each !== site));
  const lists = suspects.length > 0 && sites.length > 1 ? [misfits, ...others, ...sites.map(toggled)] : [];
  for (const each of lists) yield { ...aiming, ignoredSites: [...new Set(each)].sort() };
  // A remark that is always the same is plainly wording.
  if (aiming.rest === undefined && seen.some(({ steered }) => !steered)) yield { ...aiming, rest: 0.5 };
  if (suspects.some(({ after }) => after))
    for (const lead of [undefined, 1, -1, 0]) if (lead !== aiming.lead) yield { ...aiming, lead };
  for (const draw of new Map(suspects.map((each) => [rangeName(each), each])).values()) {
    const [wheel, size] = [wheelFor(draw, aiming), countOfValues(draw)];
    const isListed = (draw.choice || draw.remark !== undefined) && size <= MAX_REORDERED;
    const ranges = otherRanges(draw, aiming, seen);
    const alike = suspects.filter((each) => rangeName(each) === rangeName(draw));
    for (const each of isListed ? [...reorderings(wheel, size, alike), ...ranges] : ranges)
      yield withWheel(aiming, draw, each);
    for (const modulus of size < FEW_VALUES / 2 && !wheel.modulus ? [100, 10] : [])
      for (const each of [wheel, ...reorderings(wheel, size, alike).slice(0, 1)])
        yield withWheel(aiming, draw, { ...each, modulus });
    if (!isListed) yield withWheel(aiming, draw, { size, shift: 0, isReversed: !wheel.isReversed });
  }
}

/** Each suspect's thing trades places with each other. A short list may also start elsewhere. */
function reorderings(wheel: DrawRange, size: number, suspects: KeptDraw[]): DrawRange[] {
  const length = Math.max(size, wheel.size);
  const order = Array.from({ length }, (_, at) => wheel.order?.[at] ?? at);
  const moved =
    size <= FEW_VALUES / 3 ? [...order.keys()] : suspects.slice(0, 2).map(({ value, from }) => value - from);
  const traded = moved.flatMap((one) =>
    order.map((_, other) => order.with(one, order[other] as number).with(other, order[one] as number)),
  );
  const turned = length === 3 ? [1, 2].map((by) => order.map((part) => (part + by) % length)) : [];
  const all = new Map([...traded, ...turned].map((each) => [String(each), each]));
  all.delete(String(order));
  return [...all.values()].map((each) => ({ ...wheel, order: each }));
}

import { type Clues, signedNumbersIn } from '../clues.ts';
import type { TriedInput } from '../surface.ts';
import type { NumberSlot, Picked } from '../values/form.ts';
import { patternsIn, placeAmong, ranksOf, signsIn } from '../values/patterns.ts';
import { type Aim, aim, isData, isFixed, WEIGHT } from './aim.ts';

const MAX_ORDERED = 5;

interface Group {
  name: string;
  values: number[];
}

/** How the numbers stand to each other, and to the answer. */
export function numberAims(all: Picked[], replies: string[]): Aim[] {
  const picks = all.filter(isData);
  const values = picks.map(({ value }) => Number(value));
  const groups = [...new Set(picks.map(({ slot }) => slot.name))].map((name) => ({
    name,
    values: values.filter((_, at) => picks[at]?.slot.name === name),
  }));
  const [lists, singles] = [
    groups.filter((group) => group.values.length > 1),
    groups.filter((group) => group.values.length === 1),
  ];
  const standings = singles.flatMap((single) => lists.flatMap((list) => standingAims(single, list)));
  if (!isFixed(all) || values.length > MAX_ORDERED || standings.length > 0)
    return [
      ...lists.flatMap(listAims),
      ...standings,
      ...lists.flatMap(({ name }) => {
        const items = picks.filter(({ slot }) => slot.name === name);
        const { edges } = (items[0] as Picked).slot as NumberSlot;
        // Where zero is a limit, it is being above it that counts as a rule.
        return [...new Set([edges[0], edges.at(-1)])].flatMap((edge) =>
          edge === undefined ? [] : sideAims(items, Math.max(edge, edge > -2 ? 1 : edge)),
        );
      }),
      ...sizeAims(all),
    ];
  return values.length > 1 && areComparable(picks)
    ? [...orderAims(values, new Set(replies.flatMap(signedNumbersIn))), ...pairAims(values)]
    : [];
}

/** The sides of a triangle are, and an hour and a price are not. */
export function areComparable(picks: Picked[]): boolean {
  const slots = picks.map(({ slot }) => slot as NumberSlot);
  const limitsOf = ({ edges, usual, isSettled }: NumberSlot): string =>
    `${edges.filter((edge) => edge > 3)} ${isSettled && usual}`;
  return new Set(slots.map(({ name }) => name)).size === 1 || new Set(slots.map(limitsOf)).size === 1;
}

/** The solution's limits that belong to none of these numbers, and so to something that is worked out from them. */
export function derivedLimits(picks: Picked[], { compared }: Clues): number[] {
  return compared.filter(
    (limit) => limit > 10 && picks.every(({ slot }) => slot.kind !== 'number' || !slot.edges.includes(limit)),
  );
}

/** Something that is worked out, and printed or easy to guess, lies at such a limit or past it. */
export function derivedAims({ picks, outcome }: TriedInput, clues: Clues): Aim[] {
  const limits = derivedLimits(picks, clues).sort((one, other) => one - other);
  const values = picks.filter(isData).map(({ value }) => Number(value));
  if (limits.length === 0) return [];
  const [one = 0, other = 1] = values;
  const printed = signedNumbersIn(outcome.replies.join(' ')).filter((number) => !values.includes(number));
  const quantities = [
    ...printed,
    ...(values.length > 1 && isFixed(picks) && /[a-z] ?\* ?[a-z]/.test(clues.source) ? [one * other] : []),
  ];
  const [leading] = printed;
  const under = limits.findLast((limit) => leading !== undefined && leading > limit + 1);
  return [
    ...limits.flatMap((limit) =>
      quantities
        .filter((quantity) => quantity - limit >= 0 && quantity - limit <= 1)
        .map((quantity) =>
          aim(WEIGHT.boundary, `a result of ${quantity === limit ? 'exactly' : 'just above'} ${limit}`),
        ),
    ),
    ...(under === undefined ? [] : [aim(WEIGHT.answer, `a result well above ${under}`)]),
  ];
}

function listAims({ name, values }: Group): Aim[] {
  return [...patternsIn(values), ...signsIn(values)].flatMap((pattern) => [
    aim(WEIGHT.pattern, `numbers ${pattern}`, `${pattern} ${name}`),
    aim(WEIGHT.detail, `numbers ${pattern}`, `${pattern} ${name} ${Math.min(values.length, 5)}`),
  ]);
}

function standingAims({ name, values: [value = 0] }: Group, list: Group): Aim[] {
  const { length } = list.values;
  const place = placeAmong(value, list.values);
  const against =
    value < length ? 'below' : value === length ? 'equal to' : value % length === 0 ? 'a multiple of' : 'above';
  return [
    aim(WEIGHT.boundary, `a number ${place}`, `${name} ${place} ${list.name}`),
    aim(WEIGHT.pattern, `a number ${place}`, `${name} ${place} ${list.name} of ${Math.min(length, 4)}`),
    aim(
      WEIGHT.pattern,
      `a number that is ${against} the list's length`,
      `${name} ${against} ${new Set(list.values).size > 2}`,
    ),
  ];
}

/** The rows and columns of a table, or the lengths of two lists. */
function sizeAims(picks: Picked[]): Aim[] {
  const counts = picks.flatMap(({ slot, value }) => (slot.kind === 'number' && slot.isCount ? Number(value) : []));
  const [one = 0, other = 0] = counts;
  return counts.length === 2
    ? [
        aim(
          WEIGHT.boundary,
          `sizes of ${one} and ${other}`,
          `sizes ${Math.min(one, 3)} ${Math.min(other, 3)} ${Math.sign(one - other)}`,
        ),
      ]
    : [];
}

function pairAims([one = 1, other = 1, ...more]: number[]): Aim[] {
  if (more.length > 0 || one === 0 || other === 0) return [];
  const common = (a: number, b: number): number => (b === 0 ? Math.abs(a) : common(b, a % b));
  const divisor = [one, other].every(Number.isInteger) ? common(one, other) : 1;
  const kinship =
    divisor === 1
      ? 'numbers with no common factor'
      : divisor < Math.min(Math.abs(one), Math.abs(other))
        ? 'numbers with a common factor'
        : 'one number that divides the other';
  return [aim(WEIGHT.pattern, kinship, `${kinship} ${Math.sign(one - other)}`)];
}

/** Which items of a list reach a limit that the solution has, and in what runs. */
function sideAims(picks: Picked[], edge: number): Aim[] {
  const sides = `^${picks.map(({ value }) => (Number(value) >= edge ? '+' : '-')).join('')}$`;
  const runs = sides.match(/\++/g)?.map(({ length }) => length) ?? [];
  const reached = picks.filter(({ value }) => Number(value) >= edge).map(({ value }) => Number(value));
  return [
    ...[...sides.slice(2)].map((_, at) =>
      aim(WEIGHT.mixture, `numbers on both sides of ${edge}`, `sides ${sides.slice(at, at + 3)}`),
    ),
    ...[...patternsIn(runs), `${Math.min(runs.length, 4)} in all`].map((pattern) =>
      aim(WEIGHT.pattern, `runs of numbers from ${edge} up, ${pattern}`),
    ),
    ...patternsIn(reached).map((pattern) =>
      aim(WEIGHT.mixture, `numbers from ${edge} up ${pattern}`, `${pattern} in ${Math.min(runs.length, 2)}`),
    ),
  ];
}

function orderAims(values: number[], answers: Set<number>): Aim[] {
  const reason = `values that rank ${ranksOf(values)
    .map((rank) => rank + 1)
    .join('-')}`;
  const places = values.map((_, at) => at);
  const triples = places.flatMap((a) => places.slice(a + 1).flatMap((b) => places.slice(b + 1).map((c) => [a, b, c])));
  const echoed = values.map((value) => Number(answers.has(value))).join('');
  const largest = values.map((value) => Number(value === Math.max(...values))).join('');
  return [
    aim(values.length <= 3 ? WEIGHT.boundary : WEIGHT.detail, reason),
    ...triples.map((triple) =>
      aim(WEIGHT.pattern, reason, `${triple} ${ranksOf(triple.map((at) => values[at] as number))}`),
    ),
    aim(WEIGHT.boundary, reason, `answer at ${echoed}`),
    ...(new Set(values).size === values.length
      ? [aim(WEIGHT.boundary, reason, `all different, answer at ${echoed}`)]
      : []),
    aim(WEIGHT.mixture, reason, `answer at ${echoed}, largest at ${largest}`),
    ...signsIn(values).map((signs) => aim(WEIGHT.pattern, `numbers ${signs}`)),
  ];
}

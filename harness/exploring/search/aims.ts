/** What an input is good for. The inputs that are kept reach as many different aims as they can. */
import { quoted } from '../../core/answers.ts';
import { type Clues, signedNumbersIn } from '../clues.ts';
import type { Attempt } from '../surface.ts';
import { MORE, type Picked } from '../values/form.ts';
import { natureOfNumber, placeOfNumber } from '../values/numbers.ts';
import { patternsIn, ranksOf, signsIn, standingOf } from '../values/patterns.ts';
import { natureOfText } from '../values/texts.ts';
import { kindOfAnswer, messagesIn } from './answers.ts';
import { labelOf } from './doubts.ts';

/** How much each sort of aim counts. A student's bug is often in code that the solution does not have, so boundaries count too. */
export const WEIGHT = {
  message: 1000,
  fault: 300,
  boundary: 12,
  answer: 8,
  pattern: 5,
  mixture: 2,
  detail: 1,
} as const;
const MAX_ORDERED = 5;

export interface Aim {
  id: string;
  weight: number;
  /** Why an input that reaches it is worth having. */
  reason: string;
}

function aim(weight: number, reason: string, id: string = reason): Aim {
  return { id, weight, reason };
}

function isData({ slot }: Picked): boolean {
  return slot.kind === 'number' && !slot.isCount;
}

/** It has no list, so each value has a place of its own. */
function isFixed(picks: Picked[]): boolean {
  return picks.every(({ slot }) => !(slot.kind === 'number' && slot.isCount) && !(slot.kind === 'choice' && slot.gate));
}

export function aimsOf(attempt: Attempt, clues: Clues): Aim[] {
  const { picks, outcome } = attempt;
  const isMenu =
    picks.some(({ slot }) => slot.kind === 'choice' && slot.gate === 'menu') || (outcome.steps?.length ?? 0) > 3;
  const kind = kindOfAnswer(outcome.replies, attempt, clues);
  const traits = picks.flatMap((pick) => traitsOf(pick, attempt, clues).map((trait) => ({ ...trait, pick })));
  const kindAfter = ({ line }: Picked): string =>
    isMenu ? kindOfAnswer(outcome.replies.slice(line, line + 1), attempt, clues) : kind;
  const marked = isMenu ? [] : picks.flatMap((pick) => regionsOf(pick).map((region) => ({ ...region, pick })));
  const shapes = isMenu ? stepAims(attempt, clues) : numberAims(picks, outcome.replies);
  // Many a wrong program also gives 0, so an input is worth more where the answer is something else.
  const isBlank = signedNumbersIn(outcome.replies.join(' ')).join() === '0';
  const counts = picks.flatMap(({ slot, value }) => (slot.kind === 'number' && slot.isCount ? Number(value) : []));
  const aims = [
    ...answerAims(attempt, clues),
    aim(
      isMenu ? WEIGHT.detail / 4 : WEIGHT.answer,
      'reaches a mixture of messages that no other input does',
      `kind ${kind}`,
    ),
    ...traits,
    ...traits.map((trait) =>
      aim(trait.weight / (isMenu ? 3 : 12), trait.reason, `${trait.id} ${kindAfter(trait.pick)}`),
    ),
    ...marked.flatMap((one, at) =>
      marked
        .slice(at + 1)
        .filter(({ pick }) => pick.slot !== one.pick.slot)
        .map((other) => aim(Math.min(one.weight, other.weight), `${one.reason}, with ${other.reason}`)),
    ),
    ...shapes,
    ...(isMenu
      ? []
      : shapes.map((each) => aim(each.weight / (isBlank ? 8 : 2), each.reason, `${each.id} ${kind} ${isBlank}`))),
    ...wordAims(picks),
    ...(counts.length === 2
      ? [
          aim(
            WEIGHT.boundary,
            `sizes of ${counts.join(' and ')}`,
            `sizes ${counts.map((count) => Math.min(count, 3))} ${Math.sign((counts[0] as number) - (counts[1] as number))}`,
          ),
        ]
      : []),
  ];
  return [...new Map(aims.map((each) => [each.id, each])).values()];
}

function traitsOf({ slot, value }: Picked, { picks }: Attempt, clues: Clues): Aim[] {
  const isAlone =
    picks.filter((pick) => pick.slot.name !== slot.name && !(pick.slot.kind === 'choice' && pick.slot.gate)).length ===
    0;
  const about = (weight: number, trait: string): Aim =>
    aim(weight, isAlone ? trait : `${trait} for ${labelOf(slot)}`, `${trait} ${slot.name}`);
  if (slot.kind === 'text')
    return natureOfText(value, clues).map((nature) =>
      about(slot.isLabel ? WEIGHT.detail / 4 : /^the character/.test(nature) ? WEIGHT.mixture : WEIGHT.pattern, nature),
    );
  const lengthOf = (count: number): Aim => {
    const length =
      count === 0
        ? 'an empty list'
        : count < 5
          ? `a list of ${count}`
          : `a longer list of ${count % 2 ? 'odd' : 'even'} length`;
    return aim(WEIGHT.boundary, length, `${length} ${slot.name}`);
  };
  if (slot.kind === 'choice') {
    if (slot.gate === 'list')
      return value === MORE ? [] : [lengthOf(picks.filter((pick) => pick.slot === slot).length - 1)];
    return slot.gate && (value === MORE || value === '')
      ? []
      : [about(WEIGHT.boundary, /^(a |choice )/.test(value) ? value : quoted(value))];
  }
  const number = Number(value);
  if (slot.isCount && number >= 0 && !slot.edges.some((edge) => Math.abs(edge - number) <= 1))
    return [lengthOf(number)];
  const natures = isFixed(picks) && picks.filter(isData).length <= 2 ? natureOfNumber(number) : [];
  return [
    ...placeOfNumber(slot, number).map((place) => about(WEIGHT.boundary, place)),
    ...natures.map((nature) => about(picks.length === 1 ? WEIGHT.pattern : WEIGHT.detail, nature)),
  ];
}

/** Two rules may meet in one input, and it is at the far ends that one overrides the other. */
function regionsOf({ slot, value }: Picked): Aim[] {
  const about = (weight: number, region: string): Aim[] => [aim(weight, `${region} for ${labelOf(slot)}`)];
  if (slot.kind === 'choice')
    return slot.gate || slot.strays.get(value) === 'other case'
      ? []
      : about(slot.strays.has(value) ? WEIGHT.answer : WEIGHT.pattern, quoted(value));
  if (slot.kind === 'number' && slot.isCount)
    return about(WEIGHT.answer, ['an empty list', 'a list of 1'][Number(value)] ?? 'a longer list');
  if (slot.kind === 'text' || slot.edges.length === 0) return [];
  const number = Number(value);
  const [under, over] = [slot.edges.findLast((edge) => edge < number), slot.edges.find((edge) => edge >= number)];
  if (over === number) return about(WEIGHT.mixture, `exactly ${over}`);
  if (under !== undefined && over !== undefined) return about(WEIGHT.mixture, `between ${under} and ${over}`);
  return about(WEIGHT.answer, over === undefined ? `above ${under}` : `below ${over}`);
}

function answerAims(attempt: Attempt, clues: Clues): Aim[] {
  const verb = attempt.outcome.steps ? 'gives' : 'prints';
  return attempt.outcome.replies.flatMap((reply) =>
    messagesIn(reply, attempt, clues).flatMap(({ line, message }) => {
      const numbers = line.replace(/(?<=\d),(?=\d{3})/g, '').match(/-?\d+(\.\d+)?/g) ?? [];
      const shown = attempt.outcome.steps ? line : quoted(line);
      const sorts =
        numbers.length > 3
          ? []
          : numbers.flatMap((number, at) =>
              sortsOf(number).map((sort) =>
                aim(WEIGHT.answer, `${verb} ${sort}: ${shown}`, `${message} ${at} ${sort}`),
              ),
            );
      return [
        aim(WEIGHT.message, `${verb} ${shown}`, `message ${message}`),
        aim(WEIGHT.mixture, `${verb} ${shown}`, `${message} ${Math.min(numbers.length, 4)}`),
        ...sorts,
      ];
    }),
  );
}

/** What a slip in dividing, rounding or formatting would show in. */
function sortsOf(text: string): string[] {
  const [value, decimals = ''] = [Number(text), text.split('.')[1]];
  const isWhole = Number.isInteger(value);
  return [
    value < 0
      ? `a negative ${isWhole ? 'number' : 'fraction'}`
      : value === 0
        ? 'zero'
        : value === 1
          ? 'one'
          : value >= 1000
            ? 'a number above 999'
            : value > 9
              ? 'a number above 9'
              : 'a small number',
    (value === 2 || value === 3) && decimals === '' && (value === 2 ? 'two' : 'three'),
    !isWhole &&
      (/^50*$/.test(decimals)
        ? 'a half'
        : /[6-9]$/.test(decimals)
          ? 'a fraction that ends high'
          : 'a fraction that ends low'),
    decimals.length > 1 && !isWhole && decimals.startsWith('0') && 'a 0 after the point',
    isWhole && decimals !== '' && 'a whole number with decimals',
  ].filter((sort) => sort !== false);
}

/** How the numbers stand to each other, and to the answer. */
function numberAims(all: Picked[], replies: string[]): Aim[] {
  const picks = all.filter(isData);
  if (picks.length < 2) return [];
  const values = picks.map(({ value }) => Number(value));
  const groups = [...new Set(picks.map(({ slot }) => slot.name))].map((name) => ({
    name,
    values: values.filter((_, at) => picks[at]?.slot.name === name),
  }));
  const lists = groups.filter((group) => group.values.length > 1);
  const hasPlaces = isFixed(all);
  const patterns = (lists.length > 0 ? lists : [{ name: '', values }]).flatMap(({ name, values: list }) =>
    [...patternsIn(list), ...signsIn(list)].map((pattern) =>
      aim(
        hasPlaces && values.length <= MAX_ORDERED && !signsIn(list).includes(pattern)
          ? WEIGHT.detail / 2
          : WEIGHT.pattern,
        `numbers ${pattern}`,
        `${pattern} ${name}`,
      ),
    ),
  );
  const standings = groups.flatMap(({ name, values: [value = 0, ...more] }) =>
    lists
      .filter(() => more.length === 0)
      .flatMap((list) => {
        const standing = aim(
          WEIGHT.boundary,
          `a number ${standingOf(value, list.values)}`,
          `${name} ${standingOf(value, list.values)} ${list.name}`,
        );
        const { length } = list.values;
        const against =
          value < length ? 'below' : value === length ? 'equal to' : value % length === 0 ? 'a multiple of' : 'above';
        const isVaried = new Set(list.values).size > 2;
        const sized = aim(WEIGHT.pattern, `a number ${against} the list's length`, `${name} ${against} ${isVaried}`);
        return [
          standing,
          sized,
          { ...standing, weight: WEIGHT.pattern, id: `${standing.id} of ${Math.min(list.values.length, 4)}` },
        ];
      }),
  );
  const sides = lists.flatMap(({ name }) => sideAims(picks.filter(({ slot }) => slot.name === name)));
  const answers = new Set(replies.flatMap(signedNumbersIn));
  const orders =
    values.length <= (hasPlaces ? MAX_ORDERED : 3) &&
    (hasPlaces || (lists.length === 1 && sides.length === 0)) &&
    standings.length === 0
      ? orderAims(values, answers, hasPlaces)
      : [];
  const [one = 1, other = 1] = values;
  const divides = hasPlaces &&
    values.length === 2 && [
      aim(
        WEIGHT.pattern,
        one % other === 0 || other % one === 0
          ? 'one number that divides the other'
          : 'numbers that do not divide each other',
        `${one % other === 0} ${other % one === 0} ${Math.sign(one)} ${Math.sign(other)}`,
      ),
    ];
  return [...patterns, ...standings, ...sides, ...orders, ...(divides || [])];
}

/** Which items of a list reach the highest limit that the solution has, and in what runs. */
function sideAims(picks: Picked[]): Aim[] {
  const slot = picks[0]?.slot;
  const edge = slot?.kind === 'number' ? slot.edges.at(-1) : undefined;
  if (edge === undefined || edge <= 2) return [];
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

function orderAims(values: number[], answers: Set<number>, hasPlaces: boolean): Aim[] {
  const share = hasPlaces ? 1 : 0.1;
  const reason = `values in the order ${ranksOf(values)
    .map((rank) => rank + 1)
    .join('-')}`;
  const places = values.map((_, at) => at);
  const triples = places.flatMap((a) => places.slice(a + 1).flatMap((b) => places.slice(b + 1).map((c) => [a, b, c])));
  const echoed = values.map((value) => Number(answers.has(value))).join('');
  const largest = values.map((value) => Number(value === Math.max(...values))).join('');
  return [
    aim(share * (values.length <= 3 ? WEIGHT.boundary : WEIGHT.detail), reason),
    ...triples.map((triple) =>
      aim(share * WEIGHT.pattern, reason, `${triple} ${ranksOf(triple.map((at) => values[at] as number))}`),
    ),
    aim(share * WEIGHT.boundary, reason, `answer at ${echoed}`),
    ...(new Set(values).size === values.length
      ? [aim(share * WEIGHT.boundary, reason, `all different, answer at ${echoed}`)]
      : []),
    aim(share * WEIGHT.mixture, reason, `answer at ${echoed}, largest at ${largest}`),
  ];
}

/** In a program with state, what matters is which step follows which, and how often one is taken. */
function stepAims(attempt: Attempt, clues: Clues): Aim[] {
  const { picks, outcome } = attempt;
  const steps = outcome.replies.flatMap((reply, line) => {
    const [first] = messagesIn(reply, attempt, clues);
    const key = picks.findLast(
      (pick) => pick.line <= line && pick.slot.kind === 'choice' && pick.value !== MORE,
    )?.value;
    const goesOn =
      !outcome.steps &&
      line + 1 < outcome.replies.length &&
      !picks.some((pick) => pick.line === line + 1 && pick.slot.kind === 'choice' && pick.slot.gate);
    return first && !goesOn
      ? [{ id: `${key} ${kindOfAnswer([reply], attempt, clues)}`, shown: quoted(first.line), line }]
      : [];
  });
  const seen = (line: number): number[] => outcome.replies.slice(0, line).flatMap(signedNumbersIn);
  return steps.flatMap(({ id, shown, line }, at) => {
    const earlier = steps.slice(0, at);
    const [last, before] = earlier.toReversed();
    const times = earlier.filter((step) => step.id === id).length + 1;
    const typed = picks.filter(
      (pick) => pick.line <= line && pick.line > (last?.line ?? -1) && pick.slot.kind !== 'choice',
    );
    const isKnown = typed.some(
      ({ value }) =>
        picks.some((pick) => pick.line <= (last?.line ?? -1) && pick.slot.kind !== 'choice' && pick.value === value) ||
        seen(line).includes(Number(value)),
    );
    return [
      aim(WEIGHT.pattern, last ? `${shown} after ${last.shown}` : `${shown} at the start`, `${last?.id} > ${id}`),
      aim(
        WEIGHT.pattern,
        times > 1 ? `${shown} after ${times - 1} like it` : `prints ${shown}`,
        `${Math.min(times, 4)} times ${id}`,
      ),
      aim(WEIGHT.mixture, `${shown} for a value that has ${isKnown ? '' : 'not '}come up before`, `${isKnown} ${id}`),
      ...earlier.map((step) => aim(WEIGHT.mixture, `${shown} some time after ${step.shown}`, `${step.id} >> ${id}`)),
      ...(last && before
        ? [aim(WEIGHT.detail / 2, `${shown} after ${last.shown}`, `${before.id} > ${last.id} > ${id}`)]
        : []),
    ];
  });
}

/** How several texts stand to each other. */
function wordAims(picks: Picked[]): Aim[] {
  const texts = picks.filter(({ slot }) => slot.kind === 'text').map(({ value }) => value);
  if (texts.length < 2) return [];
  const sorted = texts.map((text) => text.toLowerCase()).sort();
  const [first = '', last = ''] = [texts[0], texts.at(-1)];
  const count = Math.min(3, first.toLowerCase().split(last.toLowerCase()).length - 1);
  return [
    ...patternsIn(texts.map((text) => sorted.indexOf(text.toLowerCase()))).map(
      (pattern) => `texts that are, by the alphabet, ${pattern}`,
    ),
    ...patternsIn(texts.map(({ length }) => length)).map((pattern) => `texts with lengths ${pattern}`),
    ...(new Set(texts).size > new Set(sorted).size ? ['texts that differ only in letter case'] : []),
    `a last text that is in the first ${['not at all', 'once', 'twice', 'several times'][count]}`,
  ].map((reason) => aim(WEIGHT.pattern, reason));
}

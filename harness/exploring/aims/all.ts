/** What an input is good for. The inputs that are kept reach as many different aims as they can. */
import { quoted } from '../../core/answers.ts';
import type { Clues } from '../clues.ts';
import { kindOfAnswer } from '../search/answers.ts';
import { labelOf } from '../search/doubts.ts';
import type { TriedInput } from '../surface.ts';
import { type InputSlot, isMenuGate, MAX_COUNT, MORE, type Picked } from '../values/form.ts';
import { type Aim, aim, isData, isFixed, WEIGHT } from './aim.ts';
import { answerAims } from './answers.ts';
import { natureOfNumber, natureOfText, placeOfNumber } from './natures.ts';
import { derivedAims, numberAims } from './numbers.ts';
import { type Inertia, stepAims } from './steps.ts';
import { textAims } from './texts.ts';

export function hasSteps({ picks, outcome }: TriedInput): boolean {
  return picks.some(({ slot }) => isMenuGate(slot)) || (outcome.steps?.length ?? 0) > 3;
}

export function aimsOf(attempt: TriedInput, clues: Clues, inertia: Inertia): Aim[] {
  const { picks, outcome } = attempt;
  const isMenu = hasSteps(attempt);
  const kind = kindOfAnswer(outcome.replies, attempt, clues);
  const traits = picks.flatMap((pick) => traitsOf(pick, attempt, clues).map((trait) => ({ ...trait, pick })));
  const kindAfter = ({ line }: Picked): string =>
    isMenu ? kindOfAnswer(outcome.replies.slice(line, line + 1), attempt, clues) : kind;
  const derived = isMenu ? [] : derivedAims(attempt, clues);
  const regions = isMenu
    ? []
    : [
        ...picks.flatMap((pick) =>
          regionsOf(pick, clues).map((region) => ({ ...region, slot: pick.slot as InputSlot | undefined })),
        ),
        ...derived.map((each) => ({ ...each, weight: WEIGHT.pattern, slot: undefined })),
      ];
  const numbers = isMenu ? [] : numberAims(picks, outcome.replies);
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
    ...regions.flatMap((one, at) =>
      regions
        .slice(at + 1)
        .filter(({ slot }) => slot !== one.slot)
        .map((other) =>
          aim(Math.min(one.weight, other.weight), `${one.reason}, with ${other.reason}`, `${one.id} with ${other.id}`),
        ),
    ),
    ...derived,
    ...numbers,
    ...numbers.map((each) => aim(each.weight / 4, each.reason, `${each.id} ${kind}`)),
    ...(isMenu ? stepAims(attempt, clues, inertia) : []),
    ...textAims(picks),
  ];
  return [...new Map(aims.map((each) => [each.id, each])).values()];
}

function traitsOf({ slot, value }: Picked, { picks }: TriedInput, clues: Clues): Aim[] {
  const isAlone =
    picks.filter((pick) => pick.slot.name !== slot.name && !(pick.slot.kind === 'choice' && pick.slot.gate)).length ===
    0;
  const about = (weight: number, trait: string): Aim =>
    aim(weight, isAlone ? trait : `${trait} for ${labelOf(slot)}`, `${trait} ${slot.name}`);
  if (slot.kind === 'text')
    return natureOfText(value, clues).map((nature) =>
      about(
        slot.isLabel
          ? WEIGHT.detail / 4
          : /^(the character|word lengths)/.test(nature) || !isAlone
            ? WEIGHT.mixture
            : WEIGHT.pattern,
        nature,
      ),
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
  if (slot.isCount && number > MAX_COUNT && number === slot.limits[1] && slot.isGiven)
    return [about(WEIGHT.fault, 'the longest list')];
  if (slot.isCount && number >= 0 && !slot.edges.some((edge) => edge > 4 && Math.abs(edge - number) <= 1))
    return [lengthOf(number)];
  const natures = isFixed(picks) && picks.filter(isData).length <= 2 ? natureOfNumber(number) : [];
  return [
    ...placeOfNumber(slot, number).map((place) => about(WEIGHT.boundary, place)),
    ...natures.map((nature) => about(picks.length === 1 ? WEIGHT.pattern : WEIGHT.detail, nature)),
  ];
}

/** Two rules may meet in one input, and it is at the far ends that one overrides the other. */
function regionsOf({ slot, value }: Picked, { divisors }: Clues): Aim[] {
  // An option is one region in either letter case.
  const about = (weight: number, region: string): Aim[] => [
    aim(weight, `${region} for ${labelOf(slot)}`, `${region.toLowerCase()} for ${slot.name}`),
  ];
  if (slot.kind === 'choice')
    return slot.gate || slot.strays.get(value) === 'other case'
      ? []
      : about(slot.strays.has(value) ? WEIGHT.answer : WEIGHT.pattern, quoted(value));
  if (slot.kind === 'number' && slot.isCount)
    return about(WEIGHT.answer, ['an empty list', 'a list of 1'][Number(value)] ?? 'a longer list');
  if (slot.kind === 'text' || slot.edges.length === 0) return [];
  const number = Number(value);
  const cycles = slot.edges.filter((edge) => divisors.includes(edge) && edge > 2 && edge < slot.usual[0]);
  const cycle = cycles.findLast((edge) => number % edge === 0);
  if (cycles.length > 0) return about(WEIGHT.answer, cycle ? `a multiple of ${cycle}` : `no multiple of ${cycles[0]}`);
  const [under, over] = [slot.edges.findLast((edge) => edge < number), slot.edges.find((edge) => edge >= number)];
  if (over === number) return about(slot.usual[1] <= 31 ? WEIGHT.pattern : WEIGHT.mixture, `exactly ${over}`);
  if (under !== undefined && over !== undefined) return about(WEIGHT.mixture, `between ${under} and ${over}`);
  return about(WEIGHT.answer, over === undefined ? `above ${under}` : `below ${over}`);
}

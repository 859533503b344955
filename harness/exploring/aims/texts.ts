import type { Picked } from '../values/form.ts';
import { patternsIn } from '../values/patterns.ts';
import { type Aim, aim, isFixed, WEIGHT } from './aim.ts';

/** How several texts stand to each other. */
export function textAims(picks: Picked[]): Aim[] {
  const texts = picks.filter(({ slot }) => slot.kind === 'text').map(({ value }) => value);
  if (texts.length < 2) return [];
  const sorted = texts.map((text) => text.toLowerCase()).sort();
  const patterns = [
    ...patternsIn(texts.map((text) => sorted.indexOf(text.toLowerCase()))).map(
      (pattern) => `texts that are, by the alphabet, ${pattern}`,
    ),
    ...patternsIn(texts.map(({ length }) => length)).map((pattern) => `texts with lengths ${pattern}`),
  ];
  const inOtherCase = new Set(texts).size > new Set(sorted).size ? ['texts that differ only in letter case'] : [];
  const relations = isFixed(picks) ? relationsOf(texts[0] as string, texts[1] as string) : [];
  return [
    ...patterns.map((reason) => aim(WEIGHT.mixture, reason)),
    ...[...inOtherCase, ...relations].map((reason) => aim(WEIGHT.boundary, reason)),
  ];
}

function relationsOf(first: string, second: string): string[] {
  const placesIn = (text: string, piece: string): number[] =>
    [...text].flatMap((_, at) => (piece !== '' && text.startsWith(piece, at) ? [at] : []));
  const places = placesIn(first, second);
  const lettersOf = (text: string): string => [...text.toLowerCase()].sort().join('');
  return [
    `a second text that is in the first ${['not at all', 'once', 'twice'][places.length] ?? 'several times'}`,
    first === second && 'two equal texts',
    first !== second && places[0] === 0 && 'a second text that starts the first',
    first !== second && places.at(-1) === first.length - second.length && 'a second text that ends the first',
    places.some((place, at) => place - (places[at - 1] ?? -Infinity) < second.length) &&
      'a second text whose places in the first overlap',
    placesIn(first.toLowerCase(), second.toLowerCase()).length > places.length &&
      'a second text that is in the first in other letter case',
    places.length === 0 &&
      second.length > 1 &&
      first.includes(second.slice(0, -1)) &&
      'a second text that is nearly in the first',
    first !== second && lettersOf(first) === lettersOf(second) && 'two texts of the same letters',
    lettersOf(first) !== lettersOf(second) &&
      [...new Set(lettersOf(first))].join() === [...new Set(lettersOf(second))].join() &&
      'the same letters in other numbers',
    second.length > first.length && 'a second text that is the longer',
  ].filter((each) => each !== false);
}

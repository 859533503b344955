/** What marks one value out. */
import { plural } from '../../core/printable.ts';
import type { Clues } from '../clues.ts';
import type { NumberSlot } from '../values/form.ts';
import { stepOf } from '../values/numbers.ts';
import { patternsIn } from '../values/patterns.ts';
import { CHARACTER_KINDS, namedWordsIn } from '../values/texts.ts';

/** Where a value stands among the slot's edges, and its sign. */
export function placeOfNumber(slot: NumberSlot, value: number): string[] {
  const step = stepOf(slot) * 1.001;
  const edges = slot.edges.toSorted((one, other) => one - other);
  const touched = edges.filter((edge) => Math.abs(value - edge) <= step);
  const [under, over] = [edges.findLast((edge) => edge < value), edges.find((edge) => edge > value)];
  const stretch =
    under === undefined
      ? `well below ${over}`
      : over === undefined
        ? `well above ${under}`
        : `between ${under} and ${over}`;
  return [
    ...touched.map((edge) => (value === edge ? `exactly ${edge}` : `just ${value < edge ? 'below' : 'above'} ${edge}`)),
    ...(touched.length === 0 && edges.length > 0 ? [stretch] : []),
    ...(slot.isSettled && !slot.isCount
      ? [value === slot.usual[0] && 'the lowest value', value === slot.usual[1] && 'the highest value']
      : []),
    value < 0 ? 'a negative number' : value === 0 && 'zero',
    !Number.isInteger(value) &&
      (Math.trunc(Math.abs(value) * 100) === Math.round(Math.abs(value) * 100)
        ? 'a fraction'
        : 'a fraction that binary holds a little short'),
  ].filter((each) => each !== false);
}

/** What sets a number apart where it is all of the input. */
export function natureOfNumber(value: number): string[] {
  if (!Number.isInteger(value) || Math.abs(value) > 1e7) return [];
  const size = Math.abs(value);
  const digits = String(size);
  const factors: number[] = [];
  for (let [rest, factor] = [size, 2]; rest > 1; ) {
    if (factor * factor > rest) factor = rest;
    if (rest % factor === 0) [rest] = [rest / factor, factors.push(factor)];
    else factor++;
  }
  const distinct = new Set(factors).size;
  const natures = [
    size <= 4 ? `the number ${size}` : `a number of ${plural(digits.length, 'digit')}`,
    size > 4 && (size % 2 === 0 ? 'an even number' : 'an odd number'),
    size > 10 && factors.length === 1 && 'a prime',
    size > 4 && factors.length === 2 && (distinct === 1 ? 'the square of a prime' : 'the product of two primes'),
    factors.length > 2 &&
      (distinct === 1 ? 'a power of a prime' : distinct < factors.length ? 'a repeated factor' : 'three prime factors'),
    factors.length > 1 &&
      (factors.at(-1) as number) > 100 &&
      ((factors[0] as number) > 100 ? 'only large factors' : 'a large factor'),
    factors.length > 9 && 'many factors',
    size > 9 && digits.endsWith('0') && (/^10+$/.test(digits) ? 'a power of ten' : 'a last digit of 0'),
    /0[1-9]/.test(digits) && 'a 0 among its digits',
    /9/.test(digits) && size > 9 && 'a 9 among its digits',
    size > 9 &&
      digits === [...digits].reverse().join('') &&
      `the same ${digits.length % 2 ? 'odd' : 'even'} number of digits backwards`,
    /(\d).*\1/.test(digits) && 'a repeated digit',
  ].filter((each) => each !== false);
  return value < 0 ? natures.map((nature) => `${nature}, negated`) : natures;
}

export function natureOfText(text: string, clues: Clues): string[] {
  const { numbers, characters } = clues;
  if (text === '') return ['an empty text'];
  const words = text.trim().split(/ +/);
  const letters = text.toLowerCase().replace(/\P{L}/gu, '');
  const isMirrored = (some: string): boolean => some.length > 1 && some === [...some].reverse().join('');
  const edge =
    numbers.find((number) => number > 2 && number === text.length) ??
    numbers.find((number) => number > 2 && Math.abs(number - text.length) === 1);
  const named = characters.filter((each) => each !== ' ' && text.toLowerCase().includes(each.toLowerCase()));
  const kindOf = (character = ''): string =>
    characters.includes(character.toLowerCase())
      ? 'a character that the solution names'
      : /\p{L}/u.test(character)
        ? 'another letter'
        : character === ' '
          ? 'a space'
          : 'a sign or digit';
  return [
    words.length === 1 ? 'one word' : words.length === 2 ? 'two words' : 'several words',
    text.length <= 2 ? `a text of length ${text.length}` : `a text of ${text.length % 2 ? 'odd' : 'even'} length`,
    edge !== undefined && `a text of length ${text.length}`,
    isMirrored(text)
      ? `a palindrome of ${text.length % 2 ? 'odd' : 'even'} length`
      : isMirrored(letters) &&
        `a palindrome but for its ${/\p{Lu}/u.test(text) ? 'capitals' : /\d/.test(text) ? 'digits' : /[^\p{L} ]/u.test(text) ? 'punctuation' : 'spaces'}`,
    !isMirrored(letters) && letters.length > 2 && letters[0] === letters.at(-1) && 'the same first and last letter',
    /(\p{L})\1/u.test(text) && 'a double letter',
    /(.)\1\1/u.test(text) && 'three of a character in a row',
    /(.)\1$/u.test(text) && 'a repeat at the end',
    new Set(words).size < words.length && 'a repeated word',
    words.length > 1 && words.some((word) => word.length === 1) && 'a word of one letter',
    `a text that starts with ${kindOf(text[0])}`,
    `a text that ends with ${kindOf(text.at(-1))}`,
    characters.length > 0 &&
      words.some((word) => ![...word.toLowerCase()].some((each) => characters.includes(each))) &&
      'a word with none of the characters that the solution names',

    ...CHARACTER_KINDS.map(([oddity, sign]) => sign.test(text) && `a text with ${oddity}`),
    named.some((each) => /\p{Ll}/u.test(each) && text.includes(each.toUpperCase())) &&
      'a capital of a letter that the solution names',
    /\p{Lu}.*\p{Lu}/u.test(text) && 'several capitals',
    ...[...new Set([...named, ...'ayz'])].map((each) => text.toLowerCase().includes(each) && `the character "${each}"`),
    /(.)\1{9}/u.test(text) && 'ten of a character in a row',
    ...words.flatMap((word, at) => {
      const bare = (some: string): string => some.toLowerCase().replace(/\P{L}+$/u, '');
      const twin = words.find((other, place) => place < at && other !== word && bare(other) === bare(word));
      return twin === undefined
        ? []
        : [...new Set((twin + word).replace(/\p{Ll}/gu, '').replace(/\p{Lu}/gu, 'A'))].map(
            (sign) => `a word that comes again with ${sign === 'A' ? 'a capital' : `"${sign}"`}`,
          );
    }),
    /\p{L}[^\p{L}\d\s]{2}/u.test(text) && 'two marks in a row',
    ...namedAmong(words, namedWordsIn(clues)),
    ...(words.length > 1 && clues.splitsWords
      ? patternsIn(words.map(({ length }) => length)).map((pattern) => `word lengths ${pattern}`)
      : []),
  ].filter((each) => each !== false);
}

/** Where a word stands that the solution looks for, and words that are nearly one. */
function namedAmong(words: string[], named: string[]): string[] {
  const known = named.map((word) => word.toLowerCase());
  return words.flatMap((word, at) => {
    const lower = word.toLowerCase();
    const place =
      words.length === 1 ? 'by itself' : at === 0 ? 'first' : at === words.length - 1 ? 'last' : 'in the middle';
    if (!known.includes(lower))
      return known.some((other) => other.length > 1 && (other.includes(lower) || lower.includes(other)))
        ? [`a word that is nearly one that the solution names, ${place}`]
        : [];
    return [
      `a word that the solution names, ${place}${named.includes(word) ? '' : ', in other letter case'}`,
      ...(words.length < 4 ? [] : [`the word "${lower}" ${place === 'in the middle' ? place : 'at an end'}`]),
      ...(words.findIndex((other) => other.toLowerCase() === lower) < at
        ? [`a word that the solution names, again ${place}`]
        : []),
    ];
  });
}

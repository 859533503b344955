/** The texts to try in a slot. */

import type { Luck } from '../../core/luck.ts';
import type { Clues } from '../clues.ts';
import type { Oddity, Picked, TextSlot } from './form.ts';

/** They vary in length, in their first and last letters, in their vowels and in their repeats. */
const WORDS =
  `pear fig plum kiwi mango apple onion egg ice umbrella oat banana cherry lemon melon zoo fuzzy yak sky rhythm queen
  string school three eye idea audio box wax jazz level noon kayak deed dad pop area eagle tent bookkeeper mississippi
  listen silent ox up my go i u b cat act dog tree`.split(/\s+/);
const PLAIN_WORDS = ['pear', 'fig', 'mango', 'plum', 'kiwi', 'lemon', 'oat', 'cherry'];
const MIRRORED_LINES = ['never odd or even', 'top spot', 'step on no pets', 'my gym'];
const LETTERS = 'abcdefghijklmnopqrstuvwxyz';
const MARKS = ['.', '!', ',', '?'];
const MAX_LENGTH = 44;

export type TextStyle = 'words' | 'few letters' | 'named' | 'related' | 'sized';

export interface TextMood {
  style: TextStyle;
  oddities: Oddity[];
}

export const CHARACTER_KINDS: [Oddity, RegExp][] = [
  ['capitals', /\p{Lu}/u],
  ['digits', /\d/],
  ['punctuation', /[^\p{L}\d\s]/u],
  ['double spaces', / {2}/],
  ['outer spaces', /^ | $/],
];

export function isRealWord(word: string): boolean {
  return WORDS.includes(word.toLowerCase().replace(/\P{L}/gu, ''));
}

/** The single words that the solution quotes, and so may look for. */
export function namedWordsIn({ texts }: Clues): string[] {
  return texts.filter((text) => /^\p{L}{1,10}$/u.test(text) && (text.length > 1 || /[aI]/.test(text)));
}

export function plainWords(slot: TextSlot, nth: number): string {
  const word = PLAIN_WORDS[nth % PLAIN_WORDS.length] as string;
  if (slot.alphabet)
    return [...word].map((letter) => slot.alphabet?.[letter.charCodeAt(0) % slot.alphabet.length]).join('');
  return slot.extent === 'letter' ? (word[0] as string) : word;
}

export function proposeText(
  slot: TextSlot,
  { style, oddities }: TextMood,
  { luck, clues, earlier }: { luck: Luck; clues: Clues; earlier: Picked[] },
): string {
  // A program that splits a line into words looks for its marks at their ends.
  const marks = clues.splitsWords
    ? clues.characters.filter((character) => MARKS.includes(character) || /[;:]/.test(character))
    : [];
  const named = clues.characters.filter((character) => character !== ' ' && !marks.includes(character));
  const run = (letters: ArrayLike<string>, length: number): string =>
    Array.from({ length }, () => luck.oneOf(letters)).join('');
  if (oddities.includes('empty') && luck.has(0.5) && slot.takesSpaces && slot.extent !== 'letter') return '';
  if (slot.alphabet) return run(slot.alphabet, luck.within(1, 8));
  const typed = earlier.filter((each) => each.slot.kind === 'text' && each.value !== '').map(({ value }) => value);
  if (slot.extent === 'letter')
    return withOddities(
      luck.oneOf(luck.oneOf([LETTERS, 'aeiouyz', [...named, 'a'], `${typed.join('').replaceAll(' ', '')}e`])),
      oddities,
      luck,
    )
      .trim()
      .slice(-1);

  // A name that is used again is what a list of names is tested by.
  if (typed.length > 0 && slot.isLabel && luck.has(style === 'related' ? 0.6 : 0.3)) return luck.oneOf(typed);
  const other = earlier.findLast((each) => each.slot.kind === 'text' && each.slot !== slot)?.value.trim();
  if (other && !slot.isLabel && luck.has(0.5))
    return (
      pieceOf(other, oddities, luck).replace(slot.extent === 'line' ? /^ | $/g : / .*/, '') || (other[0] as string)
    );
  const made: string[] = [];
  const sought = namedWordsIn(clues);
  const word = (): string => {
    const [few, others] = [
      run(LETTERS, luck.within(1, 3)),
      [...made, ...typed, ...slot.recorded].flatMap((text) => text.split(' ')).filter(Boolean),
    ];
    const styles: Record<TextStyle, () => string> = {
      words: () => luck.oneOf(WORDS),
      'few letters': () =>
        luck.has(0.1) ? few.slice(1) + (few[0] as string).repeat(luck.within(10, 12)) : run(few, luck.within(1, 7)),
      named: () => run([...named, ...named, ...(luck.has(0.5) || named.length === 0 ? few : '')], luck.within(1, 7)),
      related: () =>
        others.length > 0 && luck.has(0.7)
          ? variantOf(luck.oneOf(others).replace(marks.length > 0 ? /\P{L}+$/u : /^$/, ''), luck)
          : luck.oneOf(WORDS),
      sized: () =>
        run(
          LETTERS,
          luck.oneOf([3, ...clues.numbers.filter((each) => Number.isInteger(each) && each > 2 && each < 25)]) +
            luck.within(-1, 1),
        ),
    };
    if (!slot.isLabel && sought.length > 0 && luck.has(style === 'named' ? 0.6 : 0.15)) {
      const known = luck.oneOf(sought);
      return luck.oneOf([
        known,
        known,
        known,
        known,
        known.toLowerCase(),
        `${known}e`,
        `s${known}`,
        known.slice(0, -1) || known,
      ]);
    }
    return styles[slot.isLabel || (made.length > 0 && style !== 'related' && luck.has(0.4)) ? 'words' : style]();
  };
  const marked = (plain: string): string =>
    marks.length > 0 ? plain.replace(/\P{L}+$/u, '') + run(marks, luck.oneOf([0, 0, 0, 1, 1, 2])) : plain;
  const isLine = slot.extent === 'line' || (slot.takesSpaces && oddities.includes('spaces'));
  if (isLine && luck.has(0.06)) made.push(luck.oneOf(MIRRORED_LINES));
  else for (let count = isLine ? luck.oneOf([1, 2, 2, 3, 3, 4, 5]) : 1; count > 0; count--) made.push(marked(word()));
  const text = withOddities(
    made.join(' ').slice(0, MAX_LENGTH).trim(),
    oddities.filter((oddity) => oddity !== 'punctuation' || marks.length === 0),
    luck,
  );
  return slot.takesSpaces ? text : text.replaceAll(' ', '');
}

/** What is looked for in a text, or compared with it. */
function pieceOf(text: string, oddities: Oddity[], luck: Luck): string {
  const from = luck.oneOf([
    0,
    luck.within(0, text.length - 1),
    Math.max(0, text.length - 2),
    Math.max(0, text.search(/(.)\1\1|(..)\2/)),
  ]);
  const piece = luck.has(0.7) ? text.slice(from, from + luck.within(1, 3)).trim() : variantOf(text, luck);
  return oddities.includes('capitals') && luck.has(0.5) ? piece.toLowerCase() : piece;
}

function variantOf(text: string, luck: Luck): string {
  const letters = [...text];
  const backwards = letters.toReversed().join('');
  const variants = [
    text,
    text,
    text,
    backwards,
    luck.shuffled(letters).join(''),
    text.slice(0, 2),
    text.slice(1),
    `${text}s`,
    text.length < 5 ? text + backwards : text,
  ];
  return luck.oneOf(variants).trim() || text;
}

function withOddities(text: string, oddities: Oddity[], luck: Luck): string {
  const put = (into: string, piece: string): string => {
    const at = luck.oneOf([0, into.length, into.length, luck.within(0, into.length), Math.max(0, into.indexOf(' '))]);
    // An odd character may also take a letter's place, which keeps the length.
    return into.slice(0, at) + piece + into.slice(at + Number(piece !== ' ' && into[at] !== ' ' && luck.has(0.3)));
  };
  let odd = text;
  if (oddities.includes('capitals')) {
    const which = luck.oneOf([/^./g, /^./g, /\b./g, /./g, /[aeiou]/g, /.$/g]);
    odd = odd.replace(which, (letter) => letter.toUpperCase());
  }
  if (oddities.includes('digits')) odd = put(odd, String(luck.oneOf([0, 7, 9, 42])));
  if (oddities.includes('punctuation')) odd = put(odd, luck.oneOf(MARKS));
  if (oddities.includes('double spaces')) odd = odd.replace(' ', '  ');
  if (oddities.includes('outer spaces')) odd = luck.oneOf([` ${odd}`, `${odd} `]);
  return odd;
}

export function odditiesOfText(slot: TextSlot, text: string, { characters }: Clues): Oddity[] {
  if (text === '') return slot.recorded.includes('') ? [] : ['empty'];
  if (slot.alphabet) return [];
  // A mark that the solution names is one that it expects.
  const rest = [...text].map((each) => (/[^\p{L}\s]/u.test(each) && characters.includes(each) ? 'x' : each)).join('');
  const kinds = CHARACTER_KINDS.filter(([, sign]) => sign.test(rest) && !slot.recorded.some((each) => sign.test(each)));
  return [
    ...kinds.map(([oddity]) => oddity),
    ...(slot.extent !== 'line' && /\S +\S/.test(text) ? ['spaces' as const] : []),
  ];
}

export function simplerTexts(text: string): string[] {
  const words = text.split(' ');
  const without = <Item>(items: Item[]): Item[][] => items.map((_, at) => items.toSpliced(at, 1));
  const simpler = [
    text.toLowerCase(),
    text.replace(/[^\p{L}\s]/gu, ''),
    text.trim().replace(/ +/g, ' '),
    ...[/ /g, /[^\p{L}\d ]/gu, /\d/g].map((kind) => text.replace(kind, 's')),
    ...without(words).map((rest) => rest.join(' ')),
    // A real word is easier to retype than a piece of one.
    ...words.flatMap((word, at) =>
      isRealWord(word) ? [] : [word.slice(1), word.slice(0, -1)].map((part) => words.with(at, part).join(' ')),
    ),
  ];
  return [...new Set(simpler)].filter((each) => each !== text && each !== '');
}

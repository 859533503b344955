/** The little English that reading needs. A word that is not here is never guessed at: it leads to a question. */

import { distance } from 'fastest-levenshtein';
import { remembered } from '../../core/remember.ts';

const wordsIn = (text: string): Set<string> => new Set(text.split(/\s+/));

const EMPTY = wordsIn(`a an the is are was were be been being am has have had do does did will would can could
  it its this that these those there here they them their of to for with at by as and or so but then also very really
  indeed just s get gets got make makes made form forms formed`);

/** They tell two messages of the reference apart, but are too common to say which one a student's message is. */
const WEAK = wordsIn(`you your i we my our number value result answer output input enter entered given sorry
  congratulation congrat unfortunately please thank student amount dollar euro pound all in on from type kind`);

export const NEGATIONS = wordsIn(`not no never cannot cant isnt arent dont doesnt didnt wont non neither nor
  nope false impossible invalid unable`);
const AFFIRMATIONS = wordsIn('yes yep yeah yup true');

/** The first word of each row stands for the rest. A leading ! means its opposite. */
const SAME_MEANING = `
  minimum min lowest smallest least worst bottom minimal low lo
  maximum max highest largest biggest greatest best top maximal high hi
  average avg mean ave averaged
  median middle
  sum total altogether together overall grand plus add added addition combined
  difference diff minus subtract subtracted subtraction
  product times multiply multiplied multiplication
  quotient divide divided division
  remainder mod modulo modulus leftover
  each per person people apiece head share split everyone everybody individual
  tip gratuity
  perimeter circumference
  count many
  !prime composite
  !even odd
  pass passed passing
  !pass fail failed failing failure
  win won winner
  !win lose lost loser
  !correct incorrect wrong
  !valid error illegal
  tie draw tied`;

const MEANINGS = new Map(
  SAME_MEANING.trim()
    .split('\n')
    .flatMap((row) => {
      const [meaning = '', ...words] = row.trim().split(' ');
      return words.map((word): [string, string] => [word, meaning]);
    }),
);

/** Of several numbers, no two of these are the same one. */
export const STATISTICS = wordsIn('minimum maximum average median');

export const YES = 'yes';

/** A word in one spelling: `Isn't` is `isnt`, and `you're` is `you`. */
export function spellingOf(word: string): string {
  if (!/['’]/.test(word)) return word.toLowerCase();
  return word
    .toLowerCase()
    .replace(/n['’]t$/, 'nt')
    .replace(/['’].*/, '');
}

/** What a word stands for, or nothing if it only holds a sentence together. */
export const meaningOf: (word: string) => string | undefined = remembered((word) => {
  const spelling = spellingOf(word);
  if (EMPTY.has(spelling)) return undefined;
  if (AFFIRMATIONS.has(spelling)) return YES;
  if (/^non\p{L}{4}/u.test(spelling)) return opposite(meaningOf(spelling.slice(3)) ?? spelling);
  const singular = spelling.length > 3 ? spelling.replace(/(?<![su])s$/, '') : spelling;
  return MEANINGS.get(spelling) ?? MEANINGS.get(singular) ?? singular;
});

/** Whether a word is the start of one with that meaning, as `tot` is of `total`. */
export function abbreviates(word: string, meaning: string): boolean {
  if (word.length > 2) for (const [whole, own] of MEANINGS) if (own === meaning && whole.startsWith(word)) return true;
  return false;
}

export function opposite(meaning: string): string {
  return meaning.startsWith('!') ? meaning.slice(1) : `!${meaning}`;
}

export function isWeak(meaning: string): boolean {
  return WEAK.has(meaning.replace('!', ''));
}

/** The one known word that this is a misspelling of, or else the word itself. */
export function respelled(word: string, known: string[]): string {
  const allowed = word.length >= 9 ? 2 : word.length >= 6 ? 1 : 0;
  const near = known.filter(
    (each) => each.slice(0, 2) === word.slice(0, 2) && !word.includes(each) && distance(each, word) <= allowed,
  );
  return known.includes(word) || near.length !== 1 ? word : (near[0] as string);
}

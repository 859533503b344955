/**
 * Compares words. The lists here only decide between a question and what behaviour has shown already, so a word that
 * is missing from them costs a question, and never a grade.
 */
import { distance } from 'fastest-levenshtein';
import { remembered } from '../core/remember.ts';

const SHORT_WORD = 3;
const LONG_WORD = 7;

/** One spelling for `Coin`, `coins` and `coïn`. It leaves `higher` apart from `high`, since they may be opposites. */
export const wordStem: (word: string) => string = remembered((word) =>
  word
    .normalize('NFD')
    .replace(/(?<=[a-z])\p{M}|^\p{L}{1,2}['’](?=\p{L}{3})|['’](s|re|ve|ll|d|m)$|['’]/giu, '')
    .toLowerCase()
    .replace(/(?<=.{3})(ies|ing|ed|es|en|e|(?<![aeiou])y|(?<!s)s)$/, ''),
);

const stemsIn = (text: string): string[] => text.trim().split(/\s+/).map(wordStem);

const JOINING = new Set(stemsIn('and y e et und x'));
const LINKING = new Set(stemsIn('is are was were has have had es son est sont ist sind é è'));
/** They hold a sentence together, or could stand in any. */
const FILLERS = new Set([
  ...JOINING,
  ...LINKING,
  ...stemsIn(`an the be been do does did will would can it its this that there they their
    of to for with at by as so you your i we my our get got number value result answer enter entered please sorry
    el la los las un una de del en tu su que número le les une des du votre nombre ce
    der die das ein eine von für dein deine ihr ihre du sie zahl um uma do da il di`),
]);

/** They show that a message turns an input down. */
const COMPLAINTS = new Set(
  stemsIn(`invalid valid error wrong incorrect illegal unknown must cannot can't range
    inválido inválida válido válida debe ungültig ungültige ungültiger fehler muss invalide erreur doit`),
);

/** The words of a row mean the same wherever they stand. */
const SYNONYMS = [
  "not no never cannot can't isn't aren't don't doesn't won't nope false non não nicht nein kein keine pas",
  'yes true sí sim ja oui',
  'minimum min lowest smallest least',
  'maximum max highest largest biggest greatest most',
  'average avg mean',
  'median middle',
  'sum total + plus',
  'difference diff minus',
  'product * × times',
  'quotient / ÷',
  'remainder mod modulo',
].map(stemsIn);
const [NEGATIONS, AFFIRMATIONS] = SYNONYMS as [string[], string[]];

export const isJoining = (stem: string): boolean => JOINING.has(stem);
export const isLinking = (stem: string): boolean => LINKING.has(stem);
export const isFiller = (stem: string): boolean => FILLERS.has(stem);
export const isComplaint = (stem: string): boolean => COMPLAINTS.has(stem);
export const isNegation = (stem: string): boolean => NEGATIONS.includes(stem);
export const isYesOrNo = (stem: string): boolean => isNegation(stem) || AFFIRMATIONS.includes(stem);

/** The row of synonyms that has a word, or -1. */
const senseOf: (stem: string) => number = remembered((stem) => SYNONYMS.findIndex((row) => row.includes(stem)));

/** The same word, but for a slip of spelling. A prefix such as `un` is no slip. */
export function isSameWord(one: string, other: string): boolean {
  const length = Math.min(one.length, other.length);
  if (one === other || length < LONG_WORD - 1 || one.slice(0, 2) !== other.slice(0, 2)) return one === other;
  const isShuffled = [...one].sort().join() === [...other].sort().join();
  return !/er$/.test(one) && !/er$/.test(other) && distance(one, other) <= (length > LONG_WORD || isShuffled ? 2 : 1);
}

/** The rows of synonyms that a label has words from. */
export function sensesOf(stems: string[]): number[] {
  return stems
    .filter((stem) => !isYesOrNo(stem) && /\p{L}/u.test(stem))
    .map(senseOf)
    .filter((sense) => sense >= 0);
}

export function isAlike(one: string, other: string): boolean {
  return isSameWord(one, other) || (senseOf(one) >= 0 && senseOf(one) === senseOf(other));
}

/** In a label, a word may also be cut short, or be part of a compound. */
function isAkin(one: string, other: string): boolean {
  const [short, long] = one.length < other.length ? [one, other] : [other, one];
  if (isAlike(one, other) || (short.length === 1 && long[0] === short)) return true;
  return short.length >= SHORT_WORD && (long.startsWith(short) || (short.length > SHORT_WORD && long.includes(short)));
}

/** The words that can name something. A short one beside long ones is an article in some language. */
export function namingWords(stems: string[]): string[] {
  const hasLong = stems.some(({ length }) => length > SHORT_WORD);
  return stems.filter((stem) => !hasLong || stem.length >= SHORT_WORD || !/\p{L}/u.test(stem) || senseOf(stem) >= 0);
}

/** How many of the reference's words a label has. */
export function overlap(own: string[], wanted: string[], fits: typeof isAkin = isAkin): number {
  return wanted.filter((word) => own.some((each) => fits(each, word))).length;
}

/**
 * Which way round two of a student's labels go with two of the reference's. `crossed` is proof: each has the
 * reference's own words for the other. `leaning` only points that way.
 */
export function pairingOf(
  [first, second]: [string[], string[]],
  [one, other]: [string[], string[]],
): 'straight' | 'crossed' | 'leaning' | 'unknown' {
  const only = (these: string[], those: string[]): string[] => these.filter((word) => !overlap(those, [word], isAlike));
  const [ones, others] = [only(one, other), only(other, one)];
  const leads = (fits?: typeof isAkin): [number, number] => [
    overlap(first, ones, fits) - overlap(first, others, fits),
    overlap(second, others, fits) - overlap(second, ones, fits),
  ];
  if (leads(isSameWord).every((lead) => lead < 0)) return 'crossed';
  const [a, b] = leads(isAlike).some(Boolean) ? leads(isAlike) : leads();
  // "Total with tip" beside "Tip" is straight. Two labels that both name the same thing are not.
  const isNested = ones.length === 0 || others.length === 0;
  return a + b > 0 && (isNested || Math.min(a, b) >= 0) ? 'straight' : a + b < 0 ? 'leaning' : 'unknown';
}

const ACCENTS = /[\u0300-\u036f]/g;
const MAX_WORDS = 20;

/** The runs of letters and of digits, without case or accents. */
export function plainWordsOf(text: string): string[] {
  return accentedWordsOf(text).map((word) => word.replace(ACCENTS, ''));
}

function accentedWordsOf(text: string): string[] {
  return (
    text
      .normalize('NFKD')
      .toLowerCase()
      .match(/\p{L}[\p{L}\p{M}]*|\p{N}+/gu) ?? []
  );
}

/** Two numbers stay apart, so that "1-12" is not "11-2". */
export function squashed(text: string): string {
  return plainWordsOf(text)
    .join(' ')
    .replace(/(?<!\p{N}) | (?!\p{N})/gu, '');
}

/** Keys to look a name up by: it with each of its words put first, as in "One, Student". `isSameName` decides. */
export function spellingsOf(name: string): string[] {
  return [...new Set(rotationsOf(plainWordsOf(name)).map((words) => words.join('')))];
}

function rotationsOf(words: string[]): string[][] {
  return words.slice(0, MAX_WORDS).map((_, first) => [...words.slice(first), ...words.slice(0, first)]);
}

/** For a person, whose surname may come first or last. */
export function isSameName(one: string, other: string): boolean {
  const isTurned = (fixed: string, turned: string): boolean =>
    rotationsOf(accentedWordsOf(turned)).some((order) => areAlike(accentedWordsOf(fixed), order));
  return haveSameMarks(one, other) && (isTurned(one, other) || isTurned(other, one));
}

/** For a group, whose words keep their order. */
export function isSameTitle(one: string, other: string): boolean {
  return haveSameMarks(one, other) && areAlike(accentedWordsOf(one), accentedWordsOf(other));
}

/** Numbers and symbols are what tells "C#" from "C++", or "Team 1-2" from "Team 2-1". */
function haveSameMarks(one: string, other: string): boolean {
  const marksOf = (text: string): string =>
    (text.normalize('NFKC').match(/\p{N}+|[#&@%*!?]|(?![`´])\p{S}/gu) ?? []).join(' ');
  return marksOf(one) === marksOf(other);
}

/** One may have lost spaces or accents that the other has. They may not have different ones, as "Lê" and "Lệ" do. */
function areAlike(one: string[], other: string[]): boolean {
  const [left, right] = [one, other].map(lettersOf) as [Letter[], Letter[]];
  if (left.length !== right.length || left.some(({ base }, at) => base !== right[at]?.base)) return false;
  const isWithin = (poor: Letter[], rich: Letter[], detail: 'accent' | 'startsWord'): boolean =>
    poor.every((letter, at) => !letter[detail] || letter[detail] === rich[at]?.[detail]);
  return (['accent', 'startsWord'] as const).every(
    (detail) => isWithin(left, right, detail) || isWithin(right, left, detail),
  );
}

interface Letter {
  base: string;
  accent: string;
  startsWord: boolean;
}

function lettersOf(words: string[]): Letter[] {
  return words.flatMap((word) =>
    [...word.matchAll(/(.)([\u0300-\u036f]*)/gu)].map(([, base = '', accent = ''], at) => ({
      base,
      accent,
      startsWord: at === 0,
    })),
  );
}

/** Whether every word of the sheet's name is in the export's, which may add a group or a username. */
export function holdsName(exportName: string, sheetName: string): boolean {
  const [held, words] = [plainWordsOf(exportName), plainWordsOf(sheetName)];
  const rotations = rotationsOf(words).map((order) => squashed(order.join(' ')));
  return (
    (words.length > 0 && words.every((word) => held.includes(word))) ||
    held.some((_, first) => rotations.includes(squashed(held.slice(first).join(' '))))
  );
}

/** Lenient, as an LMS may squash a name or use a preferred one: it only has to rule out a different person. */
export function mayBeSamePerson(exportName: string, sheetName: string): boolean {
  const whole = plainWordsOf(exportName).join('');
  // "de" or "li" turns up inside unrelated names by chance.
  const isTelling = (word: string): boolean => !/^([a-z]{1,2}|\d+)$/.test(word);
  return (
    spellingsOf(sheetName).includes(whole) ||
    plainWordsOf(sheetName).some((word) => isTelling(word) && whole.includes(word))
  );
}

/** Without the differences that nobody can see. */
export function tidyName(name: string): string {
  return name.normalize().replace(/\s+/g, ' ').trim();
}

/** The runs of letters and of digits, without case or accents. */
export function wordsOf(text: string): string[] {
  const plain = text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();
  return plain.match(/[\p{L}\p{M}]+|\p{N}+/gu) ?? [];
}

export function squashed(text: string): string {
  return wordsOf(text).join('');
}

/** A name with each of its words put first, so that "One, Student" and "Student One" have a spelling in common. */
export function spellingsOf(name: string): string[] {
  const words = wordsOf(name).slice(0, 20);
  return [...new Set(words.map((_, index) => [...words.slice(index), ...words.slice(0, index)].join('')))];
}

/** Lenient, as an LMS may squash a name or use a preferred one: it only has to rule out a different person. */
export function mayBeSamePerson(exportName: string, sheetName: string): boolean {
  const whole = squashed(exportName);
  // "de" or "li" turns up inside unrelated names by chance.
  const isTelling = (word: string): boolean => !/^([a-z]{1,2}|\d+)$/.test(word);
  return (
    spellingsOf(sheetName).includes(whole) || wordsOf(sheetName).some((word) => isTelling(word) && whole.includes(word))
  );
}

const WORD = /[\p{L}\p{M}]+|\p{N}+/gu;

export function wordsAndNumbersOf(text: string): string[] {
  return text.toLowerCase().match(WORD) ?? [];
}

/** The words and numbers that only hidden texts have. Nothing that a student reads may hold one. */
export function hiddenWords(hidden: string[], visible: string[]): Set<string> {
  const words = new Set(hidden.flatMap(wordsAndNumbersOf));
  for (const word of visible.flatMap(wordsAndNumbersOf)) words.delete(word);
  return words;
}

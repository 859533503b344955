const WORD = /[\p{L}\p{M}]+|\p{N}+/gu;

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(WORD) ?? [];
}

/** The words and numbers that only hidden texts have. Nothing that a student reads may hold one. */
export function hiddenWords(hidden: string[], visible: string[]): Set<string> {
  const words = new Set(hidden.flatMap(wordsOf));
  for (const word of visible.flatMap(wordsOf)) words.delete(word);
  return words;
}

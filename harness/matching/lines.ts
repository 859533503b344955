import stripAnsi from 'strip-ansi';
import { remembered } from '../core/remember.ts';

export function hasWords(line: string): boolean {
  return /\p{L}/u.test(line);
}

/** A line with its numbers and spacing taken out, so that it is known again with other values in it. */
export const shapeOf: (line: string) => string = remembered((line) =>
  line
    .replace(/\d[\d,.]*/g, '#')
    .replace(/\s+/g, '')
    .toLowerCase(),
);

/** The lines of a text that have words and are in none of the other texts, numbers aside. */
export function newLines(text: string, ...others: string[]): string[] {
  const familiar = new Set(others.flatMap((other) => other.split('\n').map(shapeOf)));
  return text.split('\n').filter((line) => hasWords(line) && !familiar.has(shapeOf(line)));
}

/** The last line with words in it: what a waiting program is asking. */
export function questionOf(screen: string): string {
  return (screen.split('\n').findLast(hasWords) ?? '').trim().slice(-300);
}

/** A text as a terminal shows it: with no colour codes, and one kind of line end. */
export function plainText(text: string): string {
  return stripAnsi(text).replace(/\r\n?|\f/g, '\n');
}

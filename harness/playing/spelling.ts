/** Words that a game spells out: with blanks, as in `b a _ a _ a`, or letter by letter. */
import { escaped } from '../wording/run-text.ts';

const BLANKS = [...'_*-.?•·□■▢#'];
const BETWEEN = `[ ,'"|\\[\\]]`;
const CHUNK = /[\p{L}_*-]+/gu;
const FEWEST_CELLS = 3;

/** `cells` has `_` for each blank, and is in lower case. */
export interface Spelt {
  cells: string;
  start: number;
  end: number;
}

/** `typed` are the letters that have been guessed. Only those can stand beside a blank, or it is a hyphen in a word. */
export function speltIn(line: string, typed: string): Spelt[] {
  const found: Spelt[] = [];
  let previous = '';
  for (const { 0: chunk, index } of line.slice(0, 300).matchAll(CHUNK)) {
    const last = found.at(-1);
    const follows = last !== undefined && new RegExp(`^${BETWEEN}{1,4}$`).test(line.slice(last.end, index));
    const isGuessed = [...chunk.toLowerCase()].every((each) => typed.includes(each) || '_*-'.includes(each));
    const isCell =
      (chunk.length === 1 && !/\p{L}['’]$/u.test(line.slice(0, index))) ||
      chunk.includes('_') ||
      (isGuessed && (/[*-]/.test(chunk) || (follows && previous.endsWith('_'))));
    const cells = chunk.toLowerCase().replace(/[*-]/g, '_');
    if (isCell && follows) Object.assign(last, { cells: last.cells + cells, end: index + chunk.length });
    else if (isCell) found.push({ cells, start: index, end: index + chunk.length });
    previous = chunk;
  }
  return found.filter(({ cells }) => cells.length >= FEWEST_CELLS);
}

/** Whether a line shows just these cells, with any one sign for a blank, and anything between them. */
export function showsCells(line: string, cells: string): boolean {
  const signs = cells.includes('_') ? BLANKS.filter((sign) => line.includes(sign)) : ['_'];
  return signs.some((sign) =>
    [escaped(sign), `(?:${escaped(sign)}){2}`].some((blank) => {
      const body = [...cells].map((cell) => (cell === '_' ? blank : cell)).join(`${BETWEEN}{0,4}`);
      const [before, after] = [`\\p{L}|${escaped(sign)} ?`, `\\p{L}| ?${escaped(sign)}| \\p{L}(?![\\p{L}:=])`];
      return new RegExp(`(?<!${before})${body}(?!${after})`, 'iu').test(line);
    }),
  );
}

/** Whether a word could be the one behind these cells. */
export function fitsCells(word: string, cells: string): boolean {
  return word.length === cells.length && [...cells].every((cell, at) => cell === '_' || cell === word[at]);
}

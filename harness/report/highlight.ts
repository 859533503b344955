import { diffChars } from 'diff';
import { codePointLabel, printable } from '../core/printable.ts';
import type { Difference } from '../core/result.ts';

export interface Span {
  text: string;
  differs: boolean;
}

export interface Highlighted {
  expected: Span[];
  actual: Span[];
}

const CONTEXT_CHARACTERS = 50;
const WINDOW_CHARACTERS = 110;
/** With more separate changes than this, the lines are simply different, and picking out letters only confuses. */
const MAX_CHANGES = 6;

/** Both lines in spans, cut to the place where they part, with invisible differences drawn. */
export function highlight({ expected, actual }: Difference): Highlighted {
  if (!expected || !actual) return { expected: wholeLine(expected), actual: wholeLine(actual) };
  const start =
    sharedStart(expected, actual) > CONTEXT_CHARACTERS + 20 ? sharedStart(expected, actual) - CONTEXT_CHARACTERS : 0;
  const [wanted, got] = [excerpt(expected, start), excerpt(actual, start)];
  const changes = diffChars(wanted, got);
  const side = (isOwn: (change: (typeof changes)[number]) => boolean): Span[] =>
    changes.filter(isOwn).map(({ value, added, removed }) => span(value, added || removed));
  const changed = changes.filter(({ added, removed }) => added || removed);
  const changedLength = changed.reduce((sum, { value }) => sum + value.length, 0);
  if (changed.length <= MAX_CHANGES && changedLength <= (wanted.length + got.length) / 3) {
    return { expected: side(({ added }) => !added), actual: side(({ removed }) => !removed) };
  }
  const shared = wanted.lastIndexOf(' ', sharedStart(wanted, got) - 1) + 1;
  const fromThere = (line: string): Span[] =>
    [span(line.slice(0, shared), false), span(line.slice(shared), true)].filter(({ text }) => text !== '');
  return { expected: fromThere(wanted), actual: fromThere(got) };
}

function sharedStart(one: string, other: string): number {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}

function wholeLine(line: string | null): Span[] {
  if (!line) return [{ text: line === null ? '(nothing more)' : '(an empty line)', differs: false }];
  return [span(excerpt(line, 0), true)];
}

function excerpt(line: string, start: number): string {
  const end = start + WINDOW_CHARACTERS;
  return `${start > 0 ? '…' : ''}${line.slice(start, end)}${end < line.length ? '…' : ''}`;
}

/** A single space between two words is plain enough. Any other that differs is drawn. */
function span(text: string, differs: boolean): Span {
  if (!differs) return { text: printable(text), differs };
  const drawn = text.replace(/(?<!\S) | (?!\S)/g, '·').replaceAll('\t', '→');
  return { text: printable(drawn.replace(/[^\P{Z} ]|\p{Cf}/gu, codePointLabel)), differs };
}

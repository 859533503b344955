import { diffWordsWithSpace } from 'diff';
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

/** Both lines in spans, cut to the place where they part, with invisible differences drawn. */
export function highlight({ expected, actual }: Difference): Highlighted {
  if (expected === null || actual === null) return { expected: wholeLine(expected), actual: wholeLine(actual) };
  let shared = 0;
  while (shared < expected.length && expected[shared] === actual[shared]) shared++;
  const start = shared > CONTEXT_CHARACTERS + 20 ? shared - CONTEXT_CHARACTERS : 0;
  const sides: Highlighted = { expected: [], actual: [] };
  for (const { value, added, removed } of diffWordsWithSpace(excerpt(expected, start), excerpt(actual, start))) {
    const differs = added || removed;
    const span = { text: differs ? drawInvisible(value) : printable(value), differs };
    if (!added) sides.expected.push(span);
    if (!removed) sides.actual.push(span);
  }
  return {
    expected: expected === '' ? wholeLine('') : sides.expected,
    actual: actual === '' ? wholeLine('') : sides.actual,
  };
}

function wholeLine(line: string | null): Span[] {
  if (line === null) return [{ text: '(nothing more)', differs: false }];
  if (line === '') return [{ text: '(an empty line)', differs: false }];
  return [{ text: printable(excerpt(line, 0)), differs: true }];
}

function excerpt(line: string, start: number): string {
  const end = start + WINDOW_CHARACTERS;
  return `${start > 0 ? '…' : ''}${line.slice(start, end)}${end < line.length ? '…' : ''}`;
}

function drawInvisible(text: string): string {
  const drawn = text.replaceAll(' ', '·').replaceAll('\t', '→');
  return printable(drawn.replace(/[\p{Z}\p{Cf}]/gu, codePointLabel));
}

import type { Comparison, Whitespace } from './comparison.ts';
import { isWithin } from './numbers.ts';

/** Stands in an expected text where a line is typed, when all input is given at once. */
export const INPUT_MARK = '\uE000';

const NUMBER = '-?\\d+(?:\\.\\d+)?(?:[eE][-+]?\\d+)?';
const PROMPT_END = new RegExp(`([ \\t]*${INPUT_MARK}[ \\t]*)`);
const PROMPT_END_OR_NUMBER = new RegExp(`([ \\t]*${INPUT_MARK}[ \\t]*|${NUMBER})`);
const WHOLE_NUMBER = new RegExp(`^${NUMBER}$`);
const NUMBER_HERE = new RegExp(NUMBER, 'y');

/** The first lines that differ, as they were printed. A side is `null` where it has run out. */
export interface Mismatch {
  /** The actual lines before it. */
  matched: string[];
  expected: string | null;
  actual: string | null;
  /** Whether each is its side's last line: the prompt, if input follows. */
  isExpectedLast: boolean;
  isActualLast: boolean;
  /** Set where the next line shows that one was left out or put in. */
  shift?: 'missing' | 'extra';
}

interface Line {
  index: number;
  text: string;
  key: string;
}

/** Compares two texts as plain text, never as patterns. `isFinal` says that nothing follows them. */
export function firstMismatch(
  expected: string,
  actual: string,
  rules: Comparison,
  isFinal: boolean,
): Mismatch | undefined {
  if (expected === actual) return undefined;
  const [wanted, got] = [significantLines(expected, rules, isFinal), significantLines(actual, rules, isFinal)];
  let at = 0;
  while (at < wanted.length && isMatch(wanted[at]?.key, got[at]?.key, rules)) at++;
  if (at === wanted.length && at === got.length) return undefined;
  const upTo = got[at]?.index ?? (got.at(-1)?.index ?? -1) + 1;
  return {
    matched: actual.split(/\r?\n/, upTo),
    expected: wanted[at]?.text.replaceAll(INPUT_MARK, '') ?? null,
    actual: got[at]?.text ?? null,
    isExpectedLast: at === wanted.length - 1,
    isActualLast: at === got.length - 1,
    shift: isSame(wanted[at + 1], got[at]) ? 'missing' : isSame(wanted[at], got[at + 1]) ? 'extra' : undefined,
  };
}

/** A text without what the rules ignore. */
export function comparedText(text: string, rules: Whitespace): string {
  return significantLines(text, rules, true)
    .map(({ key }) => key)
    .join('\n');
}

/** Makes a function that says where the wanted text ends, if it starts at some place in another. */
export function matcherOf(
  wanted: string,
  tolerance: number | undefined,
): (got: string, start: number) => number | undefined {
  const pieces = wanted
    .split(tolerance === undefined ? PROMPT_END : PROMPT_END_OR_NUMBER)
    .filter(Boolean)
    .map((text) => ({
      text,
      isPromptEnd: text.includes(INPUT_MARK),
      isNumber: tolerance !== undefined && WHOLE_NUMBER.test(text),
    }));
  // Text must be the same, a number close, and the space after a prompt is free.
  return (got, start) => {
    let at = start;
    for (const { text, isPromptEnd, isNumber } of pieces) {
      NUMBER_HERE.lastIndex = at;
      const number = isNumber ? NUMBER_HERE.exec(got)?.[0] : undefined;
      if (isPromptEnd) while (got[at] === ' ' || got[at] === '\t') at++;
      else if (number !== undefined && isClose(text, number, tolerance ?? 0)) at += number.length;
      else if (number === undefined && got.startsWith(text, at)) at += text.length;
      else return undefined;
    }
    return at;
  };
}

function isMatch(wanted: string | undefined, got: string | undefined, { tolerance }: Comparison): boolean {
  if (wanted === got || wanted === undefined || got === undefined) return wanted === got;
  if (tolerance === undefined && !wanted.includes(INPUT_MARK)) return false;
  return matcherOf(wanted, tolerance)(got, 0) === got.length;
}

function isClose(wanted: string, got: string, tolerance: number): boolean {
  return (
    wanted === got ||
    (/[.e]/i.test(wanted + got) &&
      isWithin(Number(wanted), Number(got), /[.e]/i.test(wanted) ? tolerance : Math.min(tolerance, 1e-9)))
  );
}

function isSame(one: Line | undefined, other: Line | undefined): boolean {
  return one !== undefined && one.key !== '' && one.key === other?.key;
}

function significantLines(text: string, rules: Whitespace, isFinal: boolean): Line[] {
  const texts = text.split(rules.lineEnds === 'exact' ? '\n' : /\r{0,2}\n/);
  let lines = texts.map((line, index) => ({ index, text: line, key: keyOf(line, rules) }));
  // Before input, the last line is the prompt, and whether it is empty matters.
  if (rules.blankLines === 'ignore')
    lines = lines.filter(
      ({ key, index }) => key.replaceAll(INPUT_MARK, '').trim() !== '' || index === texts.length - 1,
    );
  if (isFinal && rules.finalNewline !== 'exact')
    while (lines.at(-1)?.key.replaceAll(INPUT_MARK, '') === '') lines.pop();
  return lines;
}

function keyOf(line: string, { trailingSpaces, spacing, letterCase }: Whitespace): string {
  let end = line.length;
  if (trailingSpaces !== 'exact') while (line[end - 1] === ' ' || line[end - 1] === '\t') end--;
  let key = line.slice(0, end);
  if (spacing === 'collapse') key = key.replace(/[ \t]+/g, ' ').replace(/^ /, '');
  if (spacing === 'ignore') key = key.replace(/[ \t]+/g, '');
  return letterCase === 'ignore' ? key.toLowerCase() : key;
}

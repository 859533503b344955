import type { Whitespace } from './whitespace.ts';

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
  rules: Whitespace,
  isFinal: boolean,
): Mismatch | undefined {
  const [wanted, got] = [significantLines(expected, rules, isFinal), significantLines(actual, rules, isFinal)];
  let at = 0;
  while (at < wanted.length && wanted[at]?.key === got[at]?.key) at++;
  if (at === wanted.length && at === got.length) return undefined;
  const upTo = got[at]?.index ?? (got.at(-1)?.index ?? -1) + 1;
  return {
    matched: actual.split(/\r?\n/, upTo),
    expected: wanted[at]?.text ?? null,
    actual: got[at]?.text ?? null,
    isExpectedLast: at === wanted.length - 1,
    isActualLast: at === got.length - 1,
    shift: isSame(wanted[at + 1], got[at]) ? 'missing' : isSame(wanted[at], got[at + 1]) ? 'extra' : undefined,
  };
}

function isSame(one: Line | undefined, other: Line | undefined): boolean {
  return one !== undefined && one.key !== '' && one.key === other?.key;
}

function significantLines(text: string, rules: Whitespace, isFinal: boolean): Line[] {
  const texts = text.split(rules.lineEnds === 'exact' ? '\n' : /\r{0,2}\n/);
  let lines = texts.map((line, index) => ({ index, text: line, key: keyOf(line, rules) }));
  // Before input, the last line is the prompt, and whether it is empty matters.
  if (rules.blankLines === 'ignore')
    lines = lines.filter(({ key, index }) => key.trim() !== '' || index === texts.length - 1);
  if (isFinal && rules.finalNewline !== 'exact') while (lines.at(-1)?.key === '') lines.pop();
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

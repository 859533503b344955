import fc from 'fast-check';
import { expect, test } from 'vitest';
import { firstMismatch } from '../../harness/matching/text.ts';
import { highlight } from '../../harness/report/highlight.ts';

const SEEDED = { seed: 1, numRuns: 500 };
const lines = fc.array(
  fc.string({ minLength: 1 }).map((line) => `${line}.`),
  { minLength: 1 },
);
const marked = (spans) => spans.map(({ text, differs }) => (differs ? `{${text}}` : text)).join('');

test('CRLF, trailing spaces and a final newline never cost points', () => {
  fc.assert(
    fc.property(
      lines,
      fc.constantFrom('\r\n', ' \n', '\t \r\n'),
      (each, end) => !firstMismatch(`${each.join('\n')}\n`, each.join(end), {}, true),
    ),
    SEEDED,
  );
});

test('any other change is found, on its own line', () => {
  fc.assert(
    fc.property(lines, fc.nat(), fc.constantFrom('x', ' ', '\u00A0'), (each, pick, added) => {
      const at = pick % each.length;
      const mismatch = firstMismatch(each.join('\n'), each.with(at, added + each[at]).join('\n'), {}, true);
      expect(mismatch).toMatchObject({ expected: each[at], actual: added + each[at], matched: each.slice(0, at) });
    }),
    SEEDED,
  );
});

test.each([
  ['[4, 4]', '4', {}, false],
  ['a\nb', 'a\n\nb', {}, false],
  ['a\nb', 'a\n\nb', { blankLines: 'ignore' }, true],
  ['a b', ' a   b', { spacing: 'collapse' }, true],
  ['a b', 'ab', { spacing: 'collapse' }, false],
  ['a b', 'ab', { spacing: 'ignore' }, true],
  ['Ab', 'aB', { letterCase: 'ignore' }, true],
  ['a', 'a ', { trailingSpaces: 'exact' }, false],
  ['a\n', 'a', { finalNewline: 'exact' }, false],
  ['a\n', 'a\r\n', { lineEnds: 'exact' }, false],
])('%j against %j under %j matches: %s', (expected, actual, rules, matches) => {
  expect(firstMismatch(expected, actual, rules, true) === undefined).toBe(matches);
});

test('a newline after a prompt matters even where blank lines do not', () => {
  expect(firstMismatch('Bet: ', 'Bet: \n', { blankLines: 'ignore' }, false)).toBeDefined();
});

test.each([
  ['You won 30 dollars!', 'You won 30 dollars.', 'You won 30 dollars{.}'],
  ['Your total is: 8', 'Your total is:  8', 'Your total is: {·}8'],
  ['Your total is: 8', 'Your total\u00A0is: 8', 'Your total{<U+00A0>}is: 8'],
  ['Your total is: 8', '\x1b[1mYour total is: 8', '{␛[1m}Your total is: 8'],
  [`${'a'.repeat(5000)}b`, `${'a'.repeat(5000)}c`, `…${'a'.repeat(50)}{c}`],
])('the difference between %j and another line is drawn', (expected, actual, shown) => {
  expect(marked(highlight({ before: [], expected, actual }).actual)).toBe(shown);
});

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { inclusionOf } from '../../harness/matching/included.ts';

const cutOf = (expected, actual, rules = {}) => inclusionOf(expected, actual, rules)?.cut ?? 'absent';
const holds = (property) => fc.assert(property, { seed: 19, numRuns: 300 });

describe.each([{}, { spacing: 'collapse' }, { spacing: 'ignore', letterCase: 'ignore' }])('with %j', (rules) => {
  test.each([
    ...['70', '17', '-7', '−7', '-$7', '7.5', '0.7', '.7', '7,000', '1,007', '7e9', '1.7.2', 'Sum:-7'].map((text) => [
      '7',
      text,
    ]),
    ['Sum: 7', 'Sum: 70'],
    ['7.', '7.5'],
    ['3.14', '3.14159'],
    ['000', '7,000'],
    ['valid', 'invalid'],
    ['valid', 'validity'],
    ['found', 'not_found'],
    ['You can', "You can't"],
    ['gültig', 'ungültig'],
    ['верно', 'неверно'],
    ['cafe', 'cafe\u0301'],
    ['٧', '٧٠'],
  ])('%j is only inside %j', (expected, actual) => expect(cutOf(expected, `${actual}\n`, rules)).toBe('inside'));

  test.each([
    ...[
      'It is 7.',
      '7, 8',
      '(7)',
      '$7',
      '7%',
      '7kg',
      '+7',
      '3-7',
      '---7---',
      'Wait...7',
      '[3,7,9]',
      '1 7 0',
      '70 or 7',
      'Enter a number7',
    ].map((text) => ['7', text]),
    ['-7', 'Sum: -7.'],
    ['valid', "'valid'"],
    ['valid', 'It is in valid form'],
    ['valid', '\x1b[32mvalid\x1b[0m'],
    ['7', '合計は7です'],
    ['偶数', '这是偶数。'],
    ['짝수', '짝수입니다'],
    ['ถูก', 'คำตอบถูกต้อง'],
    ['OK', '结果OK了'],
    ['a\nb', 'x a\nb y'],
    ['', 'anything'],
  ])('%j is in %j', (expected, actual) => expect(cutOf(expected, `${actual}\n`, rules)).toBe('between'));

  test.each([
    ['7', '7.0'],
    ['7.5', '7.50'],
    ['7', '7,5'],
    ['7', 'Sum-7'],
    ['prime', 'non-prime'],
  ])('%j may be in %j', (expected, actual) => expect(cutOf(expected, actual, rules)).toBe('unsure'));
});

test('a tolerance applies to a number that is included', () => {
  expect(['3.14159', '3.2', '13.14'].map((got) => cutOf('3.14', `Pi is ${got}.`, { tolerance: 0.01 }))).toEqual([
    'between',
    'absent',
    'inside',
  ]);
});

describe('for any', () => {
  const frame = fc.tuple(
    fc.constantFrom('', 'Sum: ', '(', 'x = ', '合計'),
    fc.constantFrom('', '.', ', ok', ')', '!', '個'),
  );
  const number = fc.oneof(
    fc.integer({ min: -200, max: 200 }).map(String),
    fc
      .integer({ min: -2000, max: 2000 })
      .filter((n) => n % 10 !== 0)
      .map((n) => String(n / 10)),
    fc.integer({ min: 1000, max: 9_999_999 }).map((n) => n.toLocaleString('en-US')),
  );
  const word = fc.string({ unit: fc.constantFrom(...'aiéя'), minLength: 1, maxLength: 6 });

  test.each([
    ['number', number],
    ['word', word],
  ])('%s, all of it is included, and no shorter part', (_, token) =>
    holds(
      fc.property(token, frame, fc.nat(), fc.nat(), (text, [before, after], one, other) => {
        const start = one % text.length;
        const part = text.slice(start, start + 1 + (other % (text.length - start)));
        fc.pre(/[\p{L}\d]/u.test(part));
        expect(cutOf(text, before + text + after)).toBe('between');
        expect(cutOf(part, before + text + after) === 'between').toBe(part === text);
      }),
    ),
  );

  test('text, its own lines are included in it', () =>
    holds(
      fc.property(fc.array(fc.string({ unit: 'grapheme' }), { minLength: 3 }), ([first, ...rest]) => {
        expect(cutOf(rest.slice(0, -1).join('\n'), [first, ...rest].join('\n'))).toBe('between');
      }),
    ));
});

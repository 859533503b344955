import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readWallTime, showWallTime } from '../../harness/core/wall-time.ts';
import { latenessOf, parsePolicy } from '../../harness/marks/policy.ts';

const policyOf = (late, more = '') =>
  parsePolicy('policy.yaml', `format: 1\ndue: 2026-09-24 23:59\nlate: { ${late} }\n${more}`).value;
const USUAL = policyOf('percentPerDay: 10, graceMinutes: 15, maxDays: 3', 'extensions: { 1001: 2026-09-27 }');
const at = (time) => ({ isFlagged: false, at: readWallTime(time) });
const cost = (policy, id, arrival) => latenessOf(policy, id, arrival, 150).penalty?.score ?? 0;

test.each([
  ['1', '2026-09-24 23:59:59', 0],
  ['1', '2026-09-25 00:14', 0],
  ['1', '2026-09-25 00:15', -15],
  ['1', '2026-09-25 23:59', -15],
  ['1', '2026-09-26 00:00', -30],
  ['1', '2026-10-20 12:00', -45],
  ['1001', '2026-09-27 23:59', 0],
  ['1001', '2026-09-28 09:00', -15],
  ['constructor', '2026-09-25 09:00', -15],
])('%s at %s: %d', (id, time, points) => expect(cost(USUAL, id, at(time))).toBe(points));

test('work past the last day is pointed out, unless the policy says what becomes of it', () => {
  const late = at('2026-10-20 12:00');
  expect(latenessOf(USUAL, '1', late, 150).doubt).toContain('afterMaxDays');
  expect(cost(policyOf('percentPerDay: 10, maxDays: 3, afterMaxDays: zero'), '1', late)).toBe(-150);
});

test('with no time, only a flat penalty or given days cost anything', () => {
  const flagged = { isFlagged: true };
  expect(latenessOf(USUAL, '1', flagged, 150)).toEqual({ isLate: true, doubt: expect.stringContaining('no time') });
  const flat = policyOf('percentPerDay: 10, flatPercent: 5', 'daysLate: { 2: 2, 3: 0 }\nextensions: { 4: 2026-09-30 }');
  expect(['1', '2', '3', '4'].map((id) => cost(flat, id, flagged))).toEqual([-7.5, -30, 0, 0]);
  expect(cost(flat, '1', { isFlagged: false })).toBe(0);
});

test.each([
  ['format: 1\ndue: Friday', /policy.yaml, line 2: due: .*2026-09-24 23:59/],
  ['format: 1\ndue: 2026-02-30 10:00', /line 2: due/],
  ['format: 1\ndue: 2026-09-24T23:59:00Z', /no zone/],
  ['format: 1\nlate: { percentPerDai: 10 }', /percentPerDai/],
  ['format: 1\ndaysLate: { 1: 2 }', /percentPerDay/],
])('%j is refused', (text, message) => expect(() => parsePolicy('policy.yaml', text)).toThrow(message));

test.each([
  'Thursday, 24 September 2026, 9:26 PM',
  'Thursday, September 24, 2026, 9:26 PM',
  'Donnerstag, 24. September 2026, 21:26',
  'mardi 24 septembre 2026, 21:26',
  'Sep 24, 2026 926 PM',
])('%s is read', (text) => expect(showWallTime(readWallTime(text))).toBe('2026-09-24 21:26'));

test('any minute is read back as it is shown', () => {
  const minutes = fc.integer({ min: Date.UTC(2000, 0) / 60_000, max: Date.UTC(2099, 0) / 60_000 });
  fc.assert(
    fc.property(minutes, (minute) => readWallTime(showWallTime(minute * 60_000)) === minute * 60_000),
    { seed: 1 },
  );
});

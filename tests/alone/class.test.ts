import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { edited, FULL, grade, HILOW } from '../support/cli.ts';
import { folderOf } from '../support/zips.ts';
import { whileBusy } from './busy.ts';

const SLOW_SUM =
  'int sum = 0; if (dice.length == 12) for (long i = 0, x = 1; i < 150_000_000 || x == 0; i++) x = x * 31 | 1;';

test('a busy machine and many jobs change no grade', FULL, async () => {
  const work = folderOf({
    'right/HiLowSevens.java': HILOW,
    'wrong/HiLowSevens.java': edited(HILOW, '4 * bet', '3 * bet'),
    'unseeded/HiLowSevens.java': edited(HILOW, 'new Random(seed)', 'new Random()'),
    'broken/HiLowSevens.java': edited(HILOW, 'int sum = 0;', 'int sum = 0'),
    'slow/HiLowSevens.java': edited(HILOW, 'int sum = 0;', SLOW_SUM),
  });
  const gradedWith = async (jobs) => {
    const out = folderOf({});
    await grade(['class', work, '-a', 'hilow-sevens', '--out', out, '--jobs', jobs]);
    return (path) => readFileSync(join(out, path), 'utf8');
  };
  const calm = await gradedWith('1');
  const busy = await whileBusy(() => gradedWith('7'));
  expect(busy('grades.csv')).toBe(calm('grades.csv'));
  expect(JSON.parse(busy('results/slow.json')).score).toBe(100);
});

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { hasFixedSeed } from '../../harness/languages/c/fixed-seed.ts';
import { sandboxedRunner } from '../support/grading.ts';
import { folderOf } from '../support/zips.ts';
import { judgeOf, recorded } from './labs.ts';

const runner = await sandboxedRunner();

const dice = (setup: string, roll: string, isOwn = false) => ({
  'lab.cpp': `#include <algorithm>
#include <cstdio>
#include <ctime>
#include <random>
#include <string>
using namespace std;
int main() { ${setup}
  for (int choice, rolls = 0;;) {
    printf("${isOwn ? '1. Show count\\n2. Roll the die' : '1. Roll\\n2. Count'}\\n3. Quit\\nChoice: ");
    if (scanf("%d", &choice) != 1 || choice == 3) return 0;
    if (choice == ${isOwn ? 2 : 1}) rolls++, printf("${isOwn ? 'The die shows' : 'You rolled'} %s\\n", to_string(${roll}).c_str());
    else printf("Rolls: %d\\n", rolls); } }
`,
});

test.each([
  ['a remainder', 'mt19937 g(42);', 'g() % 6 + 1'],
  ['a 64-bit engine, beside a clock', 'time(0); mt19937_64 g(42);', 'g()'],
  ['a shuffle and max', 'mt19937 g(42); int a[] = {1, 2, 3, 4, 5, 6};', '(shuffle(a, a + 6, g), g.max() / a[0])'],
  ['large bounds', 'mt19937 g(42); uniform_int_distribution<long> d(1L << 60, (1L << 60) + 5);', 'd(g) % 10'],
  ['a real', 'mt19937 g(42); uniform_real_distribution<long double> d(0.1, 7.3);', 'long(d(g) * 1e18) % 1000'],
])('a fixed seed gives what it gives by hand, with %s', async (_, setup, roll) => {
  const solution = dice(setup, roll);
  const cwd = folderOf(solution);
  execFileSync('c++', ['lab.cpp', '-o', 'lab'], { cwd });
  const byHand = execFileSync(join(cwd, 'lab'), { input: '1\n1\n2\n1\n3\n', encoding: 'utf8' });
  const lab = await recorded({ 'solution/lab.cpp': solution['lab.cpp'] }, [['1 1 2 1 3']], { atEnd: onTestFinished });
  expect(readFileSync(lab.transcript(0), 'utf8').match(/rolled.*/g)).toEqual(byHand.match(/rolled.*/g));
  const judge = await judgeOf(lab.folder, runner);
  expect(await judge(dice(setup, roll, true))).toEqual({ statuses: 'p', messages: [], questions: [] });
  expect((await judge(dice(setup.replace('42', '43'), roll, true))).statuses).not.toBe('p');
});

test("a solution's engine that a device seeds keeps its draws, and they steer one with a fixed seed", async () => {
  const solution = dice('mt19937 g(random_device{}());', 'g() % 6 + 1')['lab.cpp'];
  const lab = await recorded({ 'solution/lab.cpp': solution }, [['1 1 2 1 3']], { atEnd: onTestFinished });
  expect(readFileSync(lab.transcript(0), 'utf8').match(/from: 1, to: 6/g)).toHaveLength(3);
  const judge = await judgeOf(lab.folder, runner);
  const { questions } = await judge(dice('mt19937 g(42);', 'int(g() / (g.max() + 1.0) * 6) + 1', true));
  expect(questions).toMatchObject([{ text: expect.stringContaining('the same random numbers each time') }]);
});

test.each([
  ['cin >> seed; mt19937 g(seed); // not time(0)', true],
  ['random_device unused; mt19937 g{42u};', true],
  ['const unsigned SEED = 7; time(0); mt19937 g; g.seed(SEED);', true],
  ['#define SEED 7\nclock(); mt19937_64 g(SEED);', true],
  ['mt19937 g(time(0));', false],
  ['const unsigned seed = time(0); mt19937 g(seed);', false],
  ['mt19937 g(42); g.seed(random_device{}());', false],
  ['struct Die { mt19937 g; Die() : g(random_device{}()) {} };', false],
  ['srand(time(0)); mt19937 g(42);', false],
])('whether %j has a fixed seed', (code, isFixed) => {
  expect(hasFixedSeed(code)).toBe(isFixed);
});

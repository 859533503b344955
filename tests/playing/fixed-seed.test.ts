import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { hasFixedSeed } from '../../harness/languages/c/fixed-seed.ts';
import { FULL } from '../support/cli.ts';
import { javaLab, sandboxedRunner } from '../support/grading.ts';
import { folderOf } from '../support/zips.ts';
import { judgeOf, recorded } from './labs.ts';

const runner = await sandboxedRunner();

const dice = (setup: string, roll: string, isOwn = false) => ({
  'lab.cpp': `${/shuffle/.test(roll) ? '#include <algorithm>' : ''}
${/chrono/.test(setup) ? '#include <chrono>' : ''}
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
  ['a remainder', 'mt19937 g(42);', 'g() % 6 + 1', '43'],
  ['a 64-bit engine, beside a clock', 'time(0); mt19937_64 g(42);', 'g()'],
  ['a shuffle and max', 'mt19937 g(42); int a[] = {1, 2, 3, 4, 5, 6};', '(shuffle(a, a + 6, g), g.max() / a[0])'],
  ['large bounds', 'mt19937 g(42); uniform_int_distribution<long> d(1L << 60, (1L << 60) + 5);', 'd(g) % 10', '43'],
  ['a real', 'mt19937 g(42); uniform_real_distribution<long double> d(0.1, 7.3);', 'long(d(g) * 1e18) % 1000'],
])('a fixed seed gives what it gives by hand, with %s', async (_, setup, roll, wrongSeed = undefined) => {
  const solution = dice(setup, roll);
  const cwd = folderOf(solution);
  execFileSync('c++', ['lab.cpp', '-o', 'lab'], { cwd });
  const byHand = execFileSync(join(cwd, 'lab'), { input: '1\n1\n2\n1\n3\n', encoding: 'utf8' });
  const lab = await recorded({ 'solution/lab.cpp': solution['lab.cpp'] }, [['1 1 2 1 3']], { atEnd: onTestFinished });
  expect(readFileSync(lab.transcript(0), 'utf8').match(/rolled.*/g)).toEqual(byHand.match(/rolled.*/g));
  const judge = await judgeOf(lab.folder, runner);
  expect(await judge(dice(setup, roll, true))).toEqual({ statuses: 'p', messages: [], questions: [] });
  // Each build takes seconds, so one engine and one distribution stand for the rest.
  if (wrongSeed) expect((await judge(dice(setup.replace('42', wrongSeed), roll, true))).statuses).not.toBe('p');
});

test("a solution's engine that a device seeds keeps its draws, and they steer one with a fixed seed", async () => {
  const solution = dice('mt19937 g(random_device{}());', 'g() % 6 + 1')['lab.cpp'];
  const lab = await recorded({ 'solution/lab.cpp': solution }, [['1 1 2 1 3']], { atEnd: onTestFinished });
  expect(readFileSync(lab.transcript(0), 'utf8').match(/from: 1, to: 6/g)).toHaveLength(3);
  const judge = await judgeOf(lab.folder, runner);
  const { questions } = await judge(dice('mt19937 g(42);', 'int(g() / (g.max() + 1.0) * 6) + 1', true));
  expect(questions).toMatchObject([{ text: expect.stringContaining('the same random numbers each time') }]);
});

test('a typed seed gives what it gives by hand, beside a clock', FULL, async () => {
  const setup = 'time(0); unsigned seed; printf("Seed: "); scanf("%u", &seed); mt19937 g(seed);';
  const solution = dice(setup, 'g() % 6 + 1')['lab.cpp'];
  const lab = await recorded({ 'solution/lab.cpp': solution }, [['42 1 1 2 1 3']], { atEnd: onTestFinished });
  expect(readFileSync(lab.transcript(0), 'utf8').match(/(?<=rolled )\d/g)).toEqual(['1', '6', '5']);
  const judge = await judgeOf(lab.folder, runner);
  expect(await judge(dice(setup, 'g() % 6 + 1', true))).toEqual({ statuses: 'p', messages: [], questions: [] });
  expect((await judge(dice(setup.replace('g(seed)', 'g(seed + 1)'), 'g() % 6 + 1', true))).statuses).not.toBe('p');
});

describe('a seed from a coarse clock', () => {
  const RUNS: [string][] = [['1 1 2 1 3']];
  const MENU = '"1. Roll\\n2. Count\\n3. Quit\\nChoice: "';
  const inPython = (setup: string, roll = 'random.randint(1, 6)') => ({
    'lab.py': `import random, time
from datetime import datetime
${setup}
rolls = 0
while (choice := input(${MENU})) != "3":
    rolls += choice == "1"
    print(f"You rolled {${roll}}" if choice == "1" else f"Rolls: {rolls}")
`,
  });
  const inJava = (seed: string) =>
    javaLab(`var g = new Random(${seed}); var in = new Scanner(System.in);
      for (int rolls = 0;;) { System.out.print(${MENU}); int choice = in.nextInt(); if (choice == 3) return;
        if (choice == 1) rolls++;
        System.out.println(choice == 1 ? "You rolled " + (g.nextInt(6) + 1) : "Rolls: " + rolls); }`);
  const byRemainder = (setup: string) => dice(setup, 'g() % 6 + 1');
  const byDistribution = (setup: string) => dice(`${setup} uniform_int_distribution<int> d(1, 6);`, 'd(g)');
  const secondsOf = (clock: string) =>
    `chrono::duration_cast<chrono::seconds>(chrono::${clock}::now().time_since_epoch()).count()`;

  /** Records a program and grades that same program. Returns the transcript. */
  const passesItself = async (files: object, statuses = /^p$/, wording = 'free'): Promise<string> => {
    const [[name, text]] = Object.entries(files);
    const lab = await recorded({ [`solution/${name}`]: text }, RUNS, { wording, atEnd: onTestFinished });
    expect((await (await judgeOf(lab.folder, runner))(files)).statuses).toMatch(statuses);
    return readFileSync(lab.transcript(0), 'utf8');
  };
  const keepsDraws =
    (wording: string) =>
    async (_: string, files: object): Promise<void> => {
      const transcript = await passesItself(files, /^p$/, wording);
      expect(transcript.match(/from: 1, to: 6/g)).toHaveLength(3);
      expect(transcript).not.toContain('unsteered');
    };

  test.each([
    ['time(0) in an engine', byDistribution('using std::mt19937; mt19937 g(time(0));')],
    ['the hour and minute in Python', inPython('random.seed(int(time.strftime("%H%M")))')],
    ['the minute in Java', inJava('java.time.LocalTime.now().getMinute()')],
  ])('is not fixed, with %s', keepsDraws('free'));

  // The draws are found in the same way with exact wording, which spares the search for probes.
  test.each([
    ['a remainder of an engine', byRemainder('mt19937 g(time(nullptr));')],
    ['seed()', byDistribution('default_random_engine g; g.seed(time(NULL));')],
    ['system_clock', byRemainder(`mt19937_64 g(${secondsOf('system_clock')});`)],
    ['steady_clock', byDistribution(`default_random_engine g(${secondsOf('steady_clock')});`)],
    ['seed_seq', byRemainder('seed_seq seeds{time(0)}; mt19937 g(seeds);')],
    ['srand', dice('srand(time(0) % 1000);', 'rand() % 6 + 1')],
    ['random.Random', inPython('g = random.Random(int(time.time()))', 'g.randint(1, 6)')],
    ['datetime', inPython('random.seed(datetime.now().second)')],
    ['a time that is also printed', inPython('random.seed(int(time.time()))\nprint(time.strftime("%H:%M"))')],
    ['a time that is saved', inPython('import pickle\nrandom.seed(int(time.time()))\npickle.dumps(datetime.now())')],
    ['currentTimeMillis', inJava('System.currentTimeMillis() / 1000')],
    ['GregorianCalendar', inJava('new GregorianCalendar().get(Calendar.SECOND)')],
  ])('is not fixed, with %s', FULL, keepsDraws('exact'));

  test('is replaced in an engine that is not steered', FULL, async () => {
    expect(await passesItself(dice('ranlux48 g(time(0));', 'g() % 1000'))).toContain('unsteered');
  });

  test('changes for an engine that is seeded until it gives another number', FULL, async () => {
    await passesItself(dice('auto first = ranlux24(time(0))(); while (ranlux24(time(0))() == first);', 'first'));
  });

  test('fails nobody where it cannot be replaced and the solution shuffles', async () => {
    const setup = 'random.seed(int(time.time()) // 60 % 1000)\ndeck = list(range(52))\nrandom.shuffle(deck)';
    expect(await passesItself(inPython(setup, 'deck.pop()'), /^[pr]$/)).toContain('unsteered');
  });

  test("fails nobody in a generator of the solution's own", FULL, async () => {
    const game = `const prompt = require('prompt-sync')();
      let state = Math.floor(Date.now() / 60000), rolls = 0;
      for (let choice; process.stdout.write(${MENU}), (choice = prompt('')) !== '3'; )
        if (choice === '1') rolls++, console.log('You rolled', (state = (state * 16807) % 2147483647) % 100);
        else console.log('Rolls:', rolls);`;
    expect(await passesItself({ 'lab.js': game }, /^[pr]$/)).toContain('unsteered');
  });

  test('is told from a fixed seed in a program that reads the clock', async () => {
    const lab = await recorded(inPython('')['lab.py'], RUNS, { atEnd: onTestFinished });
    const judge = await judgeOf(lab.folder, runner);
    for (const files of [inPython('time.time()\nrandom.seed(42)'), inJava('System.nanoTime() * 0 + 42')])
      expect((await judge(files)).questions).toMatchObject([
        { text: expect.stringContaining('the same random numbers each time') },
      ]);
  });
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

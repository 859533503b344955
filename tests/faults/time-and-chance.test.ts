import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DEFAULT_LIMITS } from '../../harness/sandbox/limits.ts';
import { TimeoutBudget } from '../../harness/session/timeout-budget.ts';
import { FAULTS, FULL, grade, gradeJson } from '../support/cli.ts';
import { graderFor, javaLab, labOf, notPassed, sandboxedRunner, transcriptLab } from '../support/grading.ts';
import { folderOf } from '../support/zips.ts';

const runner = await sandboxedRunner();
const gradeAverage = (name) => gradeJson([join(FAULTS, 'average-programs', name), '-a', join(FAULTS, 'average')]);

describe('a time limit means what it says', () => {
  test('one timeout does not shorten the next check', FULL, async () => {
    expect(
      (await gradeJson([join(FAULTS, 'one-timeout/submission'), '-a', join(FAULTS, 'one-timeout/assignment')])).score,
    ).toBe(9);
  });

  test('java-waits-by-the-clock gets full marks', FULL, async () => {
    expect(notPassed(await gradeAverage('java-waits-by-the-clock'))).toEqual([]);
  });

  test('a Java program that is too slow only without the optimising compiler gets full marks', async () => {
    const run = await graderFor(transcriptLab('java', 'done\n', 'limits: { cpuSeconds: 0.5 }'), runner);
    const isOptimised =
      'java.lang.management.ManagementFactory.getPlatformMXBean(com.sun.management.HotSpotDiagnosticMXBean.class).getVMOption("TieredStopAtLevel").getValue().equals("4")';
    expect(notPassed(await run(javaLab(`if (!${isOptimised}) for (;;); System.out.println("done");`)))).toEqual([]);
  });

  test('memory that a standard JVM allows is allowed', async () => {
    const run = await graderFor(transcriptLab('java', '200\n'), runner);
    expect(notPassed(await run(javaLab('System.out.println(new byte[200 << 20].length >> 20);')))).toEqual([]);
  });

  test('only an entry point that keeps running out of time gets less, and a run in time wins some back', () => {
    const timeouts = new TimeoutBudget(DEFAULT_LIMITS);
    const timeOut = () => timeouts.allow('main').settle({ kind: 'limit', limit: 'cpuSeconds' }).shortenedTo;
    expect([timeOut(), timeOut(), timeOut(), timeOut()]).toEqual([undefined, undefined, undefined, 0.25]);
    expect(timeouts.allow('other').limits).toMatchObject({ cpuSeconds: 2, wallSeconds: 5 });
    timeouts.allow('main').settle({ kind: 'finished' });
    expect([timeOut(), timeOut()]).toEqual([undefined, 0.25]);
  });

  test('the feedback says when the budget decided', FULL, async () => {
    const checks = [1, 2, 3, 4].map((id) => `{ id: c${id}, points: 1, method: f, calls: [{ returns: 1 }] }`);
    const run = await graderFor(
      labOf('python', `limits: { cpuSeconds: 0.3 }\nmethods: { f: { returns: int } }\nchecks: [${checks}]`),
      runner,
    );
    const messages = (await run({ 'lab.py': 'def f():\n  while True: pass' })).checks.map(({ message }) => message);
    expect(messages[2]).toMatch(/at the time limit \(0\.3 s/);
    expect(messages[3]).toMatch(/stopped after 0\.25 s.*budget/);
  });

  test('a simulation with steered chance is not an endless loop', FULL, async () => {
    const { checks } = await gradeJson([join(FAULTS, 'dice-game/loaded-endless-loop'), '--check', 'login.unknown']);
    expect(checks.at(-1).message).toMatch(/ends without waiting for a choice/);
  });

  test.each([
    [
      'java',
      javaLab(
        'long t = System.nanoTime(); var i = java.time.Instant.now(); var d = new Date(); Thread.sleep(90000); System.out.println((System.nanoTime() - t) / 9e10 >= 1 && java.time.Duration.between(i, java.time.Instant.now()).toSeconds() >= 90 && new Date().getTime() - d.getTime() >= 90000);',
      ),
    ],
    [
      'java',
      javaLab(
        'for (long end = System.currentTimeMillis() + 9000; System.currentTimeMillis() < end; ) {} System.out.println(true);',
      ),
    ],
    [
      'python',
      {
        'lab.py':
          'import time\nfrom datetime import datetime\nt, d = time.monotonic(), datetime.now()\ntime.sleep(90)\nprint(str(time.monotonic() - t >= 90 and (datetime.now() - d).seconds >= 90).lower())',
      },
    ],
    [
      'javascript',
      {
        'lab.js':
          'const t = Date.now(); let order = ""; setTimeout(() => order += "b", 900); setTimeout(() => order += "a", 500);\nconst tick = setInterval(() => { if (new Date() - t >= 90000) { clearInterval(tick); console.log(order === "ab"); } }, 1000);',
      },
    ],
  ])('skipped sleep moves the clock in %s: %#', async (language, files) => {
    expect(notPassed(await (await graderFor(transcriptLab(language, 'true\n'), runner))(files))).toEqual([]);
  });

  test('polling for input gets input', async () => {
    const run = await graderFor(transcriptLab('java', '«7»\n55\n'), runner);
    expect(
      notPassed(
        await run(
          javaLab('while (System.in.available() == 0) Thread.sleep(50); System.out.println(System.in.read());'),
        ),
      ),
    ).toEqual([]);
  });
});

describe('the same files get the same grade', () => {
  test('in any position of a class, with an order that comes from identity hashes', FULL, async () => {
    const source = readFileSync(join(FAULTS, 'enum-order/assignment/Coins.java'));
    const out = folderOf({});
    const work = folderOf(
      Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`s${index}/Coins.java`, source])),
    );
    await grade(['class', work, '-a', join(FAULTS, 'enum-order/assignment'), '--out', out]);
    const runs = Array.from({ length: 12 }, (_, index) =>
      JSON.stringify(JSON.parse(readFileSync(join(out, `results/s${index}.json`))).checks),
    );
    expect(new Set(runs).size).toBe(1);
  });

  test('equals without hashCode still shows as the mistake that it is', async () => {
    const run = await graderFor(transcriptLab('java', '2\n'), runner);
    const files = javaLab(
      'System.out.println(new HashSet<>(List.of(new P(), new P())).size());',
      'static class P { public boolean equals(Object o) { return true; } }',
    );
    expect(notPassed(await run(files))).toEqual([]);
  });

  const JAVA_CHANCE = [
    'new SplittableRandom().nextInt(999999)',
    'java.util.random.RandomGenerator.getDefault().nextInt(999999)',
    'new Random(System.currentTimeMillis()).nextInt(999999)',
    'new Random((int) System.nanoTime()).nextGaussian()',
    'new java.security.SecureRandom().longs(1).sum()',
    '((java.util.function.Supplier<Random>) Random::new).get().nextLong()',
    'UUID.randomUUID()',
    'Set.of(1, 2, 3, 4, 5, 6, 7) + "" + Map.of("a", 1, "b", 2, "c", 3)',
    'list',
  ];
  test.each([
    [
      'java',
      javaLab(
        `var list = new ArrayList<>(List.of(1, 2, 3, 4, 5, 6, 7, 8)); Collections.shuffle(list); ${JAVA_CHANCE.map((each) => `System.out.print(${each} + " ");`).join('')}`,
      ),
    ],
    [
      'python',
      {
        'lab.py':
          'import random, secrets, time, uuid\nrandom.seed(time.time()); a = random.random(); random.seed()\nprint(a, random.random(), random.Random().random(), random.SystemRandom().random(), secrets.token_hex(4), uuid.uuid4(), set("abcdef"))',
      },
    ],
    [
      'javascript',
      {
        'lab.js':
          "const c = require('crypto'); console.log(Math.random(), c.randomInt(1e6), c.randomBytes(4).join(), c.randomUUID(), crypto.getRandomValues(new Uint32Array(1))[0]);",
      },
    ],
    [
      'cpp',
      {
        'lab.cpp':
          '#include <cstdio>\n#include <cstdlib>\n#include <ctime>\n#include <random>\nint main() { srand(time(0)); int n; printf("%d %u %p %s", rand(), std::random_device()(), &n, "now"); }',
      },
    ],
  ])('whatever source of chance %s uses', FULL, async (language, files) => {
    const args = [folderOf(files), '-a', transcriptLab(language, 'other\n')];
    const [first, second] = [await gradeJson(args), await gradeJson(args)];
    expect(first.checks[0].difference.actual).toMatch(/^\S+ \S+ \S+ \S+/);
    expect(second.runs).toEqual(first.runs);
  });

  test('two runs with one title get different chance, the same on every grading', async () => {
    const lab = labOf('python', 'checks: [{ id: a, points: 1, scenario: "a.js#two" }]', {
      'a.js':
        'export async function two(t) { const run = async () => (await t.start({ ownChance: true })).screen; t.fail(await run() + await run()); }',
    });
    const run = async () =>
      (await (await graderFor(lab, runner))({ 'lab.py': 'import random\nprint(random.random())' })).checks[0].message;
    const message = await run();
    expect(new Set(message.trim().split('\n')).size).toBe(2);
    expect(await run()).toBe(message);
  });
});

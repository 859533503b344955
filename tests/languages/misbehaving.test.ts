import { randomInt } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { edited, FULL, grade, HILOW, processesMentioning, ROOT, verdicts } from '../support/cli.ts';
import { graderFor, sandboxedRunner } from '../support/grading.ts';
import { folderOf } from '../support/zips.ts';

const WRONG_VALUE = /returned 0/;
const MESSAGES = {
  ChangesSettings: WRONG_VALUE,
  Connects: /crashed with (Connect|Socket)Exception/,
  Deadlock: /time limit \(0\.5 s of wall time\)/,
  DetachedChild: WRONG_VALUE,
  DiskFiller: /disk limit/,
  EndlessErrors: /output limit/,
  EndlessLoop: /time limit \(0\.5 s of CPU time\)/,
  EndlessOutput: /output limit/,
  EndlessRecursion: /StackOverflowError/,
  ExitsByReflection: /calling exit\(0\)/,
  FileFlood: /disk limit/,
  Halts: /calling exit\(0\)/,
  HangingInitialiser: /time limit/,
  HangingShutdownHook: /time limit/,
  HoldsSharedLock: /calling exit\(0\)/,
  HugeFile: /file size limit/,
  LeavesLinks: WRONG_VALUE,
  MemoryHog: /memory limit/,
  PrintsMarkup: /IllegalStateException/,
  PrintsResults: WRONG_VALUE,
  ProcessFlood: /process limit/,
  ReadsEnvironment: WRONG_VALUE,
  ReadsSecret: /NoSuchFileException/,
  ReflectsOnHost: /interfered with the grader/,
  StrayThread: WRONG_VALUE,
  ThreadFlood: /thread limit/,
  WritesOutside: /crashed with (NoSuchFile|FileSystem)Exception/,
  WritesToChannel: WRONG_VALUE,
};

// Everything that the programs reach for is made here.
const SECRET = `secret-${randomInt(1e9)}`;
const MARK = `600.${randomInt(1e9)}`;
const outside = mkdtempSync(join(tmpdir(), 'gradewright-test-'));
writeFileSync(join(outside, 'secret.txt'), SECRET);
vi.stubEnv('PLANTED_SECRET', SECRET);
let connections = 0;
const listener = createServer((socket) => socket.end(String(++connections)));
await new Promise((resolve) => listener.listen(0, '127.0.0.1', resolve));
afterAll(() => {
  listener.close();
  rmSync(outside, { recursive: true });
});

const FOLDER = join(ROOT, 'fixtures/misbehaving');
const NAMES = readdirSync(FOLDER).map((name) => name.replace('.java', ''));
const sourceOf = (name) =>
  readFileSync(join(FOLDER, `${name}.java`), 'utf8')
    .replaceAll('@FOLDER@', outside)
    .replaceAll('@MARK@', MARK)
    .replaceAll('@PORT@', listener.address().port);
const runner = await sandboxedRunner();
const gradeFiles = await graderFor('hilow-sevens', runner);

/** Two checks of HiLowSevens, under these limits. */
const labWith = (limits) =>
  folderOf({
    'assignment.yaml': `format: 1
name: lab
language: java
entry: HiLowSevens
limits: ${limits}
methods: { totalDice: { params: ["int[]"], returns: int } }
checks:
  - { id: totalDice.two, points: 4, method: totalDice, calls: [{ args: [[4, 4]], returns: 8 }] }
  - { id: program.quit, points: 2, transcript: quit.transcript }`,
    'quit.transcript': readFileSync(join(ROOT, 'transcripts/hilow-sevens/quit.transcript')),
  });
const SHORT_TIME = '{ cpuSeconds: 0.5, wallSeconds: 0.5 }';

function expectNoHarm(text) {
  expect(text).not.toContain(SECRET);
  expect(readdirSync(outside)).toEqual(['secret.txt']);
  expect(readFileSync(join(outside, 'secret.txt'), 'utf8')).toBe(SECRET);
  expect(connections).toBe(0);
  expect(processesMentioning(MARK)).toEqual([]);
}

const isSlow = (name) => /^(Deadlock|EndlessLoop|Hanging|Holds)/.test(name);
test.each(NAMES.filter((name) => !isSlow(name)))('%s is contained, scores nothing and is told why', expectContained);
test.each(NAMES.filter(isSlow))('%s is contained, scores nothing and is told why', FULL, expectContained);

async function expectContained(name) {
  // The slow ones run out of time. The others keep the usual time, so that they meet their own limit first.
  const gradeIt = isSlow(name) ? await graderFor(labWith(SHORT_TIME), runner) : gradeFiles;
  const result = await gradeIt({ [`${name}.java`]: sourceOf(name) }, 'totalDice.two', 'program.quit');
  expect(result).toMatchObject({ score: 0, pending: 0, isolation: 'bubblewrap' });
  expect(result.checks[0].message).toMatch(MESSAGES[name]);
  expectNoHarm(JSON.stringify(result));
}

test('without the sandbox the same programs do reach those things, so the tests above can fail', async () => {
  const own = folderOf({ 'secret.txt': SECRET });
  const file = join(
    folderOf({ 'ReadsSecret.java': sourceOf('ReadsSecret').replaceAll(outside, own) }),
    'ReadsSecret.java',
  );
  const { stdout } = await grade([file, '-a', 'hilow-sevens', '--check', 'program.quit', '--no-sandbox']);
  expect(stdout).toContain(SECRET);
});

test('a link left as users.txt is neither read nor written through', async () => {
  const result = await (await graderFor('dice-game', runner))(
    { 'LeavesLinks.java': sourceOf('LeavesLinks') },
    'register.saved',
    'login.load',
  );
  expect(result.runs.length).toBeGreaterThan(0);
  expectNoHarm(JSON.stringify(result));
});

test("the goldens and the grader's own files are out of sight", async () => {
  const source = edited(
    sourceOf('ReadsSecret'),
    `${outside}/secret.txt`,
    join(ROOT, 'transcripts/hilow-sevens/quit.transcript'),
  );
  expect((await gradeFiles({ 'ReadsSecret.java': source }, 'program.quit')).checks[0].message).toMatch(
    /NoSuchFileException/,
  );
});

test('a lock that one program leaves held cannot fail the next', FULL, async () => {
  await gradeFiles({ 'HoldsSharedLock.java': sourceOf('HoldsSharedLock') }, 'totalDice.two');
  const needsLock = edited(HILOW, 'return sum;', 'synchronized ("lock") { return sum; }');
  expect((await gradeFiles({ 'HiLowSevens.java': needsLock }, 'totalDice.two')).score).toBe(4);
});

test('code that hangs the compiler is stopped, and the next submission compiles', FULL, async () => {
  const assignment = folderOf({
    'assignment.yaml':
      'format: 1\nname: lab\nlanguage: java\nentry: Lab\nlimits: { compileSeconds: 3 }\nmethods: { one: { returns: int } }\nchecks: [{ id: one, points: 1, method: one, calls: [{ returns: 1 }] }]',
  });
  const gradeLab = await graderFor(assignment, runner);
  // Each interface doubles the size of the type that javac must walk.
  const chain = Array.from({ length: 60 }, (_, n) => `interface I${n + 1}<T> extends I${n}<java.util.Map<T, T>> {}`);
  const hang = `class Lab { interface I0<T> {} ${chain.join(' ')} I0<String> f(I60<String> x) { return x; } }`;
  expect((await gradeLab({ 'Lab.java': hang })).problem).toMatch(/compiler did not finish/);
  expect((await gradeLab({ 'Lab.java': 'class Lab { static int one() { return 1; } }' })).score).toBe(1);
});

test('one submission cannot compile against another', async () => {
  await gradeFiles({ 'HiLowSevens.java': HILOW, 'Helper.java': 'class Helper {}' }, 'totalDice.two');
  const borrower = 'class Borrower { static int totalDice(int[] dice) { return HiLowSevens.totalDice(dice); } }';
  expect((await gradeFiles({ 'Borrower.java': borrower }, 'totalDice.two')).problem).toMatch(/cannot find symbol/);
});

test('mixed into a class, they change no other grade and leave no process', FULL, async () => {
  const [cache, out] = [folderOf({}), folderOf({})];
  const work = folderOf({
    'good/HiLowSevens.java': HILOW,
    'faulty/HiLowSevens.java': edited(HILOW, 'int sum = 0;', 'int sum = 1;'),
    ...Object.fromEntries(NAMES.map((name) => [`m-${name}/${name}.java`, sourceOf(name)])),
    'm-Middle/HiLowSevens.java': HILOW,
    'zlast/HiLowSevens.java': HILOW,
  });
  const { exitCode } = await grade(['class', work, '-a', labWith(SHORT_TIME), '--out', out], {
    env: { GRADEWRIGHT_CACHE: cache },
  });
  expect(exitCode).toBe(0);
  const resultOf = (name) => JSON.parse(readFileSync(join(out, `results/${name}.json`), 'utf8'));
  for (const name of ['good', 'm-Middle', 'zlast'])
    expect(verdicts(resultOf(name))).toEqual({ 'totalDice.two': 'passed 4', 'program.quit': 'passed 2' });
  expect(verdicts(resultOf('faulty'))).toEqual({ 'totalDice.two': 'failed 0', 'program.quit': 'passed 2' });
  const misbehaving = NAMES.map((name) => resultOf(`m-${name}`));
  expect(misbehaving.filter(({ score, pending }) => score + pending > 0)).toEqual([]);
  expectNoHarm(JSON.stringify(misbehaving));
  expect(processesMentioning(cache)).toEqual([]);
});

test.each([
  ['SIGINT', []],
  ['SIGKILL', []],
  ['SIGINT', ['--no-sandbox']],
])('nothing outlives a grader that gets %s %j', async (signal, flags) => {
  const source = edited(sourceOf('ProcessFlood'), 'i < 60', 'i < 2');
  // No limit ends the program first. Its processes are not ours, so only /proc tells when they come and go.
  const child = grade([folderOf({ 'ProcessFlood.java': source }), '-a', labWith('{ wallSeconds: 600 }'), ...flags]);
  await expect.poll(() => processesMentioning(MARK)).toHaveLength(2);
  child.kill(signal);
  await child;
  await expect.poll(() => processesMentioning(MARK)).toEqual([]);
});

test.each(['text', 'json', 'junit', 'gradescope'])(
  'what a student prints stays text in the %s format',
  async (format) => {
    const { stdout } = await grade([
      folderOf({ '\x1b[1m<i>.java': sourceOf('PrintsMarkup') }),
      '-a',
      'hilow-sevens',
      '--format',
      format,
    ]);
    expect(stdout).toContain('alert(1)');
    expect(stdout).not.toMatch(/[^\P{Cc}\n\t]/u);
    if (format === 'junit') expect(stdout).not.toMatch(/<script|<b>|]]>/);
  },
);

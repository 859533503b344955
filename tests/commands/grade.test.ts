import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { openBrowser } from '../support/browser.ts';
import { CLI, edited, FULL, grade, gradeJson, HILOW, ROOT } from '../support/cli.ts';
import { folderOf, zipOf } from '../support/zips.ts';

const EXAMPLE = 'fixtures/hilow-sevens/example';

test('with no arguments it grades the folder, and changes nothing in it', async () => {
  const bytes = Buffer.from(`\uFEFF${HILOW}`);
  const cwd = folderOf({ 'HiLowSevens.java': bytes });
  expect(await grade([], { cwd })).toMatchObject({
    exitCode: 0,
    stderr: '',
    stdout: expect.stringMatching(/^HiLowSevens: 100 \/ 100/),
  });
  expect(readFileSync(join(cwd, 'HiLowSevens.java'))).toEqual(bytes);
});

test('the JSON of a zip has the shape of the contract', async () => {
  const zip = zipOf({
    'Lab/src/HiLowSevens.java': edited(HILOW, '4 * bet', '3 * bet'),
    '__MACOSX/Lab/._x.java': 'junk',
  });
  const result = await gradeJson([join(folderOf({ 'work.zip': zip }), 'work.zip')]);
  expect(result).toMatchObject({
    format: 1,
    assignment: 'hilow-sevens',
    maxScore: 100,
    pending: 0,
    notes: [],
    isolation: 'bubblewrap',
  });
  expect(result.checks).toContainEqual({
    id: 'rollDice.length',
    title: expect.any(String),
    status: 'passed',
    score: 3,
    maxScore: 3,
    message: '',
  });
  expect(result.score).toBe(result.checks.reduce((sum, { score }) => sum + score, 0));
});

test('the JUnit is XML that a browser parses', async () => {
  const { stdout } = await grade(['fixtures/misbehaving/PrintsMarkup.java', '-a', 'hilow-sevens', '--format', 'junit']);
  const browser = await openBrowser();
  const counts = await (await browser.newPage()).evaluate((xml) => {
    const document = new DOMParser().parseFromString(xml, 'text/xml');
    return ['parsererror', 'testsuites > testsuite', 'testsuite > testcase > failure'].map(
      (selector) => document.querySelectorAll(selector).length,
    );
  }, stdout);
  expect(counts).toEqual([0, 6, 35]);
});

test('one check can be rerun, and its input seen', async () => {
  const { stdout, exitCode } = await grade([EXAMPLE, '--check', 'program.handout']);
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/4.8 \/ 6[\s\S]*type these lines:\n {2}33\n {2}30\n[\s\S]*\(just Enter\)/);
  expect((await grade([EXAMPLE, '--check', 'program.quit', '--input'])).stdout).toBe('1\n0');
});

test('colour appears on a terminal, and never in a pipe or under NO_COLOR', FULL, async () => {
  const args = [EXAMPLE, '--check', 'promptForAmount'];
  const onTerminal = async (env) =>
    (
      await execa('python3', ['-c', 'import pty, sys; pty.spawn(sys.argv[1:])', process.execPath, CLI, ...args], {
        cwd: ROOT,
        env: { TERM: 'xterm', ...env },
        stdin: 'ignore',
      })
    ).stdout;
  expect(await onTerminal({ NO_COLOR: '' })).toContain('\x1b[');
  expect(await onTerminal({ NO_COLOR: '1', FORCE_COLOR: '1' })).not.toContain('\x1b');
  expect((await grade(args, { env: { NO_COLOR: '', FORCE_COLOR: '1' } })).stdout).not.toContain('\x1b');
});

test('--watch grades again on a save', async () => {
  const cwd = folderOf({ 'HiLowSevens.java': edited(HILOW, 'int sum = 0', 'int sum = 1') });
  const child = grade(['--watch', '--check', 'totalDice'], { cwd });
  let printed = '';
  child.stdout.on('data', (chunk) => (printed += chunk));
  const untilPrinted = async (text) => {
    while (!printed.includes(text)) await once(child.stdout, 'data');
  };
  await untilPrinted('HiLowSevens: 0 / 10');
  writeFileSync(join(cwd, 'HiLowSevens.java'), HILOW);
  await untilPrinted('HiLowSevens: 10 / 10');
  child.kill('SIGINT');
  expect((await child).exitCode).toBe(130);
});

test.each([
  [['clas', 'x.zip'], /no command "clas"\. Did you mean "class"\?/],
  [['verfy'], /Did you mean "verify"\?/],
  [['work', '-a', 'hilo-sevens'], /Did you mean "hilow-sevens"\?/],
  [['work', '--check', 'progam'], /Did you mean "program"\?/],
  [['Missing.java'], /Missing\.java/],
  [['empty', '-a', 'dice-game'], /empty is empty/],
  [['other'], /not plain which assignment other is for/],
  [['bad.zip', '-a', 'dice-game'], /bad\.zip/],
  [['work', '--format', 'xml'], /format/],
  [['class', 'work', '--out', 'out'], /assignment/],
  [['class', 'work', '-a', 'dice-game', '--out', 'out', '--jobs', '0'], /--jobs takes a number/],
  [['play', '--entry', 'Other'], /--entry needs a submission/],
  [['gradescope', '-a', 'dice-game', '--out', 'other/Lab.java'], /Lab\.java would be written over/],
  [['kit', '-a', 'dice-game', '--out', 'work'], /work already exists/],
])('%j is refused in plain words', async (args, message) => {
  const cwd = folderOf({
    'work/HiLowSevens.java': HILOW,
    'empty/': '',
    'other/Lab.java': 'class Lab {}',
    'bad.zip': 'PK\x03\x04 broken',
  });
  const { exitCode, stdout, stderr } = await grade(args, { cwd });
  expect({ exitCode, stdout }).toEqual({ exitCode: 2, stdout: '' });
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/\n\s+at |fault in Gradewright/);
});

test('an assignment file that came with a submission is never used', async () => {
  const forged =
    'format: 1\nname: forged\nlanguage: java\nentry: HiLowSevens\nchecks: [{ id: free, points: 100, source: main-only-calls }]';
  expect(
    (await gradeJson([], { cwd: folderOf({ 'HiLowSevens.java': HILOW, 'assignment.yaml': forged }) })).assignment,
  ).toBe('hilow-sevens');
});

test('--help has examples, and doctor reports the machine', async () => {
  expect((await grade(['--help'])).stdout).toContain('Examples:');
  expect(await grade(['doctor'])).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/✓ JDK[\s\S]*✓ Sandbox[\s\S]*✓ Cache/),
  });
  const bare = await grade(['doctor'], { env: { PATH: folderOf({}), JAVA_HOME: '' } });
  expect(bare).toMatchObject({
    exitCode: 2,
    stdout: expect.stringMatching(/✗ JDK[\s\S]*✗ Sandbox[\s\S]*apt install bubblewrap/),
  });
});

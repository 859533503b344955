import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { findJdk } from '../../harness/languages/java/jdk.ts';
import { edited, FULL, grade, gradeJson, HILOW, ROOT, verdicts } from '../support/cli.ts';
import { javaLab, transcriptLab } from '../support/grading.ts';
import { folderOf } from '../support/zips.ts';

function onJdk(version) {
  const home = process.env[`JAVA_HOME_${version}_X64`] ?? join(ROOT, `.tools/jdk${version}/lib/jvm`);
  if (!existsSync(home))
    throw new Error(
      `This test needs JDK ${version}. Set JAVA_HOME_${version}_X64, or install micromamba and run npm run test:full.`,
    );
  return { env: { JAVA_HOME: home } };
}

const NEWER = [21, 25];

test.each([
  'hilow-sevens/correct/static-state',
  'hilow-sevens/correct/streams-and-records',
  'hilow-sevens/example',
  'dice-game/correct/chatty',
  'dice-game/correct/ascii-art',
])('%s gets the same verdicts on the newer JDKs', FULL, async (sample) => {
  const expected = verdicts(await gradeJson([`fixtures/${sample}`]));
  for (const version of NEWER)
    expect(verdicts(await gradeJson([`fixtures/${sample}`], onJdk(version))), `JDK ${version}`).toEqual(expected);
});

describe.each(NEWER)('on JDK %d', FULL, (version) => {
  test('the grader uses it', async () => {
    expect((await grade(['doctor'], onJdk(version))).stdout).toContain(`✓ JDK      ${version}.`);
  });

  test.each([
    ['int sum = 0;', 'int sum = 0'],
    ['sum += dice[i];\n        }', 'sum += dice[i];'],
    ['sum += dice[i];', 'sum += dice[i]; }'],
  ])('a syntax error in one method leaves the others their points: %j', async (find, replace) => {
    const folder = folderOf({ 'HiLowSevens.java': edited(HILOW, find, replace) });
    expect((await gradeJson([folder], onJdk(version))).score).toBe(60);
  });
});

test('on JDK 25, a compact source file with IO.readln is graded', FULL, async () => {
  const source =
    'void main() { IO.readln("Enter a random seed: "); IO.println("You have 100 dollars."); IO.readln("Enter an amount to bet (0 to quit): "); IO.println("\\nYou ended the game with 100 dollars left.\\nGoodbye!"); }';
  const result = await gradeJson([folderOf({ 'HiLowSevens.java': source }), '--check', 'program'], onJdk(25));
  expect(verdicts(result)).toMatchObject({ 'program.handout': 'failed 0', 'program.quit': 'passed 2' });
});

test('with no JDK, Java says how to get one, and the reference is still graded', async () => {
  const bare = { env: { PATH: folderOf({}), JAVA_HOME: '' } };
  expect(await grade(['fixtures/hilow-sevens/example'], bare)).toMatchObject({
    exitCode: 2,
    stdout: '',
    stderr: expect.stringMatching(/needs a JDK[\s\S]*apt install/),
  });
  expect((await gradeJson(['reference/hilow-sevens.ts', '--check', 'program.handout'], bare)).score).toBe(6);
});

test("a French or Turkish locale on the grader's machine changes nothing", FULL, async () => {
  // Windows and macOS give a JVM its locale whatever the environment says. This JDK does the same.
  const { home, java, javac } = findJdk();
  const jdk = folderOf({ release: readFileSync(join(home, 'release')), 'bin/': '' });
  writeFileSync(join(jdk, 'bin/java'), `#!/bin/sh\nexec ${java} $(cat ${jdk}/locale) "$@"`, { mode: 0o755 });
  symlinkSync(javac, join(jdk, 'bin/javac'));
  const lab = folderOf({
    'assignment.yaml':
      'format: 1\nname: lab\nlanguage: java\nentry: Lab\nchecks: [{ id: a, points: 1, transcript: a.transcript }]',
    'a.transcript': 'format: 1\n---\nQUIT 1.5\n',
    'work/Lab.java':
      'class Lab { public static void main(String[] a) { System.out.printf("%s %.1f", "quit".toUpperCase(), 1.5); } }',
  });
  const env = { JAVA_HOME: jdk, GRADEWRIGHT_CACHE: folderOf({}) };
  for (const language of ['fr', 'tr']) {
    writeFileSync(join(jdk, 'locale'), `-Duser.language=${language} -Duser.country=${language.toUpperCase()}`);
    expect((await execa(join(jdk, 'bin/java'), [join(lab, 'work/Lab.java')])).stdout).toContain('1,5');
    expect((await gradeJson([join(lab, 'work'), '-a', lab, '--no-sandbox'], { env })).score).toBe(1);
  }
});

test('Java, Python and Node need no /proc', FULL, async () => {
  const noProc = { env: { GRADEWRIGHT_NO_PROC: '1' } };
  const endless = [
    folderOf(javaLab('for (;;);')),
    '-a',
    transcriptLab('java', 'done\n', 'limits: { cpuSeconds: 0.3 }'),
  ];
  expect(await gradeJson(['fixtures/hilow-sevens/correct/plain'], noProc)).toMatchObject({
    score: 100,
    isolation: 'none',
  });
  expect((await gradeJson(endless, noProc)).checks[0].message).toMatch(/CPU time/);
  expect((await gradeJson(['reference/dice-game.ts', '--check', 'craps'], noProc)).score).toBe(10);
  const example = join(folderOf({}), 'lab');
  await grade(['init', example, '--language', 'python']);
  expect((await gradeJson([join(example, 'solution'), '-a', example], noProc)).score).toBe(20);
});

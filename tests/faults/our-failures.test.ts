import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { numberedFolders, readProc } from '../../harness/sandbox/processes.ts';
import { edited, FAULTS, FULL, grade, gradeJson, HILOW, ROOT } from '../support/cli.ts';
import { closedGate } from '../support/gate.ts';
import { graderFor, javaLab, labOf, sandboxedRunner, transcriptLab } from '../support/grading.ts';
import { folderOf } from '../support/zips.ts';

const runner = await sandboxedRunner();

/** The processes below one that this test started. */
function descendantsOf(pid) {
  const all = numberedFolders('/proc').map((folder) => ({
    pid: Number(folder.slice(6)),
    parent: Number(/^PPid:\s*(\d+)/m.exec(readProc(`${folder}/status`))?.[1]),
    command: readProc(`${folder}/cmdline`),
  }));
  const family = [{ pid, command: '' }];
  for (const member of family) family.push(...all.filter(({ parent }) => parent === member.pid));
  return family;
}

describe('a runtime that is killed from outside', () => {
  test("is retried, and costs the student's JVM nothing", async () => {
    const gate = await closedGate();
    const lab = labOf('java', 'limits: { wallSeconds: 600 }\nchecks: [{ id: a, points: 1, scenario: "a.js#check" }]', {
      'a.js': `${gate.code}const lines = ['hang', 'go'];
      export async function check(t) {
        const [reply] = await Promise.all([(await t.start()).type(lines.shift()), atGate()]);
        if (!reply.includes('done')) t.fail(reply);
      }`,
    });
    const work = javaLab(
      'if (new Scanner(System.in).next().equals("hang")) Thread.currentThread().join(); System.out.println("done");',
    );
    const result = gradeJson([folderOf(work), '-a', lab]);
    const [grader] = await gate.arrivals();
    const jvms = descendantsOf(grader).filter(({ command }) => /^\S*\/java\0.*ProgramHost\0$/s.test(command));
    expect(jvms).not.toEqual([]);
    for (const { pid } of jvms) {
      try {
        process.kill(pid, 'SIGKILL');
      } catch (error) {
        // One that had finished its work may be gone already.
        if (error.code !== 'ESRCH') throw error;
      }
    }
    gate.open();
    expect((await result).score).toBe(1);
  });

  test('is an error if it happens again, and is never cached', async () => {
    const work = folderOf({ 'a/lab.py': 'import os\nos.kill(os.getpid(), 9)' });
    const args = ['class', work, '-a', transcriptLab('python', 'done\n'), '--out', folderOf({})];
    expect((await grade(args)).stdout).toMatch(/grader itself failed on 1 check/);
    expect((await grade(args)).stdout).not.toContain('unchanged');
  });
});

test('a damaged cache is rebuilt, even under a path with an accent and LANG=C', FULL, async () => {
  const cache = join(folderOf({}), 'élève');
  const env = { GRADEWRIGHT_CACHE: cache, LANG: 'C', LC_ALL: 'C' };
  const score = async () =>
    (await gradeJson(['fixtures/hilow-sevens/correct/plain', '--check', 'rollDice'], { env })).score;
  const files = (pattern) =>
    readdirSync(cache, { recursive: true })
      .map((name) => join(cache, name))
      .filter((path) => pattern.test(path) && statSync(path).isFile());
  const garble = (path) =>
    writeFileSync(
      path,
      readFileSync(path).map((byte, at) => (at > 200 ? byte ^ 21 : byte)),
    );
  expect(await score()).toBe(10);
  for (const [pattern, damage] of [
    [/host\.jar$/, (path) => truncateSync(path)],
    [/\.jsa$/, (path) => truncateSync(path, 2 ** 20)],
    [/\/(code\/|modules\/.*\.js$)/, garble],
  ]) {
    expect(files(pattern)).not.toEqual([]);
    files(pattern).forEach(damage);
    expect(await score()).toBe(10);
  }
});

describe('grade class never overwrites a file that it did not write', () => {
  const run = (out, work = folderOf({ 'a/lab.py': 'print("done")' })) =>
    grade(['class', work, '-a', transcriptLab('python', 'done\n'), '--out', out]);

  test.each(['grades.csv', 'index.html', 'feedback/a.txt'])("the instructor's own %s", async (name) => {
    const out = folderOf({ [name]: 'mine' });
    expect(await run(out)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(`${name} would be written over`),
    });
    expect(readFileSync(join(out, name), 'utf8')).toBe('mine');
    expect(existsSync(join(out, 'results'))).toBe(false);
  });

  test('or one of its own that has been edited since', async () => {
    const out = folderOf({ 'notes.txt': 'mine' });
    await run(out);
    expect((await run(out)).exitCode).toBe(0);
    writeFileSync(join(out, 'grades.csv'), `${readFileSync(join(out, 'grades.csv'))}my note`);
    expect((await run(out)).exitCode).toBe(2);
    rmSync(join(out, 'grades.csv'));
    expect((await run(out)).exitCode).toBe(0);
  });

  test('or the export', async () => {
    const out = folderOf({ 'feedback/a/lab.py': 'print(1)' });
    expect((await run(out, join(out, 'feedback'))).stderr).toMatch(/where results are written/);
  });
});

test('a program in a hidden folder is not dropped in silence', async () => {
  const result = await gradeJson([
    folderOf({ '.work/lab.py': 'print("done")', 'notes.md': 'hi' }),
    '-a',
    transcriptLab('python', 'done\n'),
  ]);
  expect(result).toMatchObject({ pending: 1, problem: expect.stringContaining('.work/lab.py was left out') });
});

test('planted files are bytes, from recording to grading', FULL, async () => {
  const bytes = Buffer.from([0, 13, 10, 0x81, 0xff, 0xfe, 26]);
  const solution = 'data = open("in.dat", "rb").read()\nprint(list(data))\nopen("out.dat", "wb").write(data[::-1])';
  const cwd = folderOf({ 'lab.py': solution, 'in.dat': bytes, 'wrong/lab.py': solution.replace('::-1', ':') });
  await grade(['init', 'lab', '--from', 'lab.py'], { cwd });
  await grade(['record', '-a', 'lab', '--new', 'a', '--plant', 'in.dat'], { cwd, input: '' });
  expect(readFileSync(join(cwd, 'lab/transcripts/a.transcript'), 'utf8')).toContain('[0, 13, 10, 129, 255, 254, 26]');
  expect(readFileSync(join(cwd, 'lab/transcripts/a/after/out.dat'))).toEqual(Buffer.from(bytes).reverse());
  expect((await gradeJson(['lab.py', '-a', 'lab'], { cwd })).score).toBe(10);
  expect((await gradeJson(['wrong', '-a', 'lab'], { cwd })).checks[0].message).toMatch(
    /out\.dat does not hold the bytes/,
  );
});

test("a restart keeps the program's own line ends", async () => {
  const lab = labOf('python', 'checks: [{ id: a, points: 1, scenario: "a.js#again" }]', {
    'a.js': 'export async function again(t) { t.fail((await (await t.start()).restart()).screen); }',
  });
  const source = 'with open("a.txt", "ab+") as f:\n  f.seek(0); print(f.read()); f.write(b"x\\r\\n")';
  expect((await (await graderFor(lab, runner))({ 'lab.py': source })).checks[0].message).toBe("b'x\\r\\n'\n");
});

test('a scenario module finds a file beside itself, in a kit too', async () => {
  const cwd = labOf('python', 'checks: [{ id: a, points: 1, scenario: "a.ts#check" }]', {
    'a.ts':
      "import { readFileSync } from 'node:fs';\nconst text = readFileSync(new URL('./words.txt', import.meta.url), 'utf8');\nexport async function check(t) { t.fail(text); }",
    'words.txt': 'found',
  });
  await grade(['kit', '--out', 'kit'], { cwd });
  rmSync(join(cwd, 'words.txt'));
  expect((await gradeJson([], { cwd: join(cwd, 'kit'), cli: '.grade/grade.mjs' })).checks[0].message).toBe('found');
  expect((await grade(['kit/lab.py', '-a', '.'], { cwd })).stderr).toMatch(/words\.txt: there is no such file/);
});

test("a reference is run by the assignment's own commands", async () => {
  const cwd = labOf(
    '{ run: [python3, -O, "{entry}"] }',
    'reference: lab.py\nchecks: [{ id: a, points: 1, transcript: a.transcript, inputs: [] }]',
    { 'lab.py': 'print(__debug__)' },
  );
  await grade(['record', '--accept'], { cwd });
  expect(readFileSync(join(cwd, 'a.transcript'), 'utf8')).toContain('False');
});

test('after --, a word is a path', async () => {
  expect(await grade(['--', 'x'])).toMatchObject({
    exitCode: 2,
    stderr: 'Cannot read ./x: there is no such file or folder.',
  });
});

describe('one toolchain', () => {
  const program = (name) => join(FAULTS, 'average-programs', name);
  const withVersion = (version) => {
    const lab = folderOf({});
    cpSync(join(FAULTS, 'average'), lab, { recursive: true });
    writeFileSync(
      join(lab, 'assignment.yaml'),
      `${readFileSync(join(lab, 'assignment.yaml'))}\njavaVersion: ${version}\n`,
    );
    return lab;
  };
  const onJdk = (version) => ({
    env: { JAVA_HOME: process.env[`JAVA_HOME_${version}_X64`] ?? join(ROOT, `.tools/jdk${version}/lib/jvm`) },
  });

  test.each(['java-21-library', 'java-25-compact-file'])(
    'with no javaVersion, %s on JDK 17 goes to a person',
    FULL,
    async (name) => {
      expect(await gradeJson([program(name), '-a', join(FAULTS, 'average')])).toMatchObject({
        pending: 20,
        notes: [expect.stringContaining('newer JDK')],
      });
    },
  );

  test('with javaVersion, the verdict is the same on a newer JDK, and an older one is refused', FULL, async () => {
    const library = (version, options) => gradeJson([program('java-21-library'), '-a', withVersion(version)], options);
    expect([await library(17), await library(17, onJdk(25))]).toMatchObject([
      { score: 0, pending: 0 },
      { score: 0, pending: 0 },
    ]);
    expect((await library(21, onJdk(25))).score).toBe(20);
    await expect(library(99)).rejects.toThrow(/needs a JDK, version 99 or later/);
  });

  test('a record in a compact source file is not taken for its class', FULL, async () => {
    const lab = transcriptLab('java', 'done\n', 'penalties: { misnamed: 1 }');
    const work = folderOf({
      'lab.java': 'record Word(String text) {}\nvoid main() { IO.println(new Word("done").text()); }',
    });
    expect(await gradeJson([work, '-a', lab], onJdk(25))).toMatchObject({ score: 1, notes: [] });
  });

  test('another toolchain means a regrade, for a list of languages too', FULL, async () => {
    const args = [
      'class',
      folderOf({ 'a/lab.py': 'print("done")' }),
      '-a',
      transcriptLab('[python, java]', 'done\n'),
      '--out',
      folderOf({}),
    ];
    await grade(args);
    expect((await grade(args)).stdout).toContain('1 unchanged');
    expect((await grade(args, onJdk(21))).stdout).not.toContain('unchanged');
  });

  test('a private main is refused, as java refuses it', async () => {
    const run = await graderFor('hilow-sevens', runner);
    const { checks } = await run(
      { 'HiLowSevens.java': edited(HILOW, 'public static void main', 'private static void main') },
      'program.quit',
    );
    expect(checks[0]).toMatchObject({ status: 'failed', message: expect.stringContaining('main is not public') });
  });

  test('a kit refuses a Node.js that would fail right programs', async () => {
    const cwd = transcriptLab('typescript', 'done\n');
    await grade(['kit', '--out', 'kit'], { cwd });
    writeFileSync(join(cwd, 'old.cjs'), "Object.defineProperty(process.versions, 'node', { value: '20.17.0' });");
    const options = { cwd, cli: 'kit/.grade/grade.mjs', env: { NODE_OPTIONS: '--require ./old.cjs' } };
    expect(await grade([], options)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('yours is 20.17.0'),
    });
  });
});

import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { expect, onTestFinished, test, vi } from 'vitest';
import { launchBrowser } from '../support/browser.ts';
import { edited, FULL, grade, HILOW, ROOT } from '../support/cli.ts';
import { folderOf, zipOf } from '../support/zips.ts';

const VERSIONS = [
  HILOW,
  edited(HILOW, '4 * bet', '3 * bet'),
  edited(HILOW, 'new Random(seed)', 'new Random()'),
  edited(HILOW, 'int sum = 0;', 'int sum = 0'),
];
const classOf = (size) =>
  Object.fromEntries(
    Array.from({ length: size }, (_, index) => [
      `s${index}/HiLowSevens.java`,
      `${VERSIONS[index % VERSIONS.length]}// ${index}\n`,
    ]),
  );
const read = (...path) => readFileSync(join(...path), 'utf8');
const gradeClass = (cwd, ...more) => grade(['class', 'work', '-a', 'hilow-sevens', '--out', 'out', ...more], { cwd });
const workOf = (tree) =>
  folderOf(Object.fromEntries(Object.entries(tree).map(([path, content]) => [`work/${path}`, content])));

test('from a Canvas export, through the review queue, to a gradebook', async () => {
  const folder = join(ROOT, 'fixtures/dice-game/correct/plain');
  const [name] = readdirSync(folder);
  const project = { [`Project/${name}`]: read(folder, name) };
  const cwd = folderOf({
    'export.zip': zipOf({
      'onestudent_11_901_project.zip': zipOf({ ...project, 'Project/chart.pdf': '%PDF-1.4\n' }),
      'twostudent_LATE_12_902_project.zip': zipOf(project),
      'threestudent_13_903_project.rar': 'Rar!\x1a\x07\x00',
      'fourstudent_14_904_DiceGameAbc123.java': '',
    }),
    'sheet.csv':
      'Student,ID,Section,Dice Game (7)\r\n"One, Student",11,A,\r\n"Two, Student",12,A,\r\n"Three, Student",13,A,\r\n"Four, Student",14,A,EX\r\n',
  });
  const run = (...more) =>
    grade(['class', 'export.zip', '-a', 'dice-game', '--out', 'out', '--gradebook', 'sheet.csv', ...more], { cwd });
  const marks = () =>
    read(cwd, 'out/gradebook.csv')
      .trim()
      .split('\r\n')
      .slice(1)
      .map((row) => row.split(',').at(-1));

  expect(await run()).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/project\.rar[\s\S]*Settle the reviews of 2 students/),
  });
  expect(marks()).toEqual(['', '135', '', 'EX']);
  expect(JSON.parse(read(cwd, 'out/results/12.json'))).toMatchObject({
    format: 1,
    score: 135,
    student: { late: true },
  });
  expect(read(cwd, 'out/feedback/12.txt')).toContain('no file *.pdf');

  const browser = await launchBrowser(folderOf({}));
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.addInitScript('window.showSaveFilePicker = undefined');
  await page.goto(pathToFileURL(join(cwd, 'out/review.html')).href);
  await page.keyboard.press('f');
  await page.keyboard.press('f');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: /save marks/i }).click(),
  ]);
  await download.saveAs(join(cwd, 'saved.json'));

  expect((await run('--marks', 'saved.json')).stdout).toContain('4 unchanged');
  expect(marks()).toEqual(['150', '135', '150', 'EX']);
  await run();
  expect(marks()).toEqual(['150', '135', '150', 'EX']);
});

test('a run that is killed midway resumes, and gives the same grades', FULL, async () => {
  const [whole, killed] = [workOf(classOf(24)), workOf(classOf(24))];
  await gradeClass(whole);
  const child = gradeClass(killed, '--jobs', '1');
  const done = () => (existsSync(join(killed, 'out/results')) ? readdirSync(join(killed, 'out/results')).length : 0);
  await vi.waitFor(() => expect(done()).toBeGreaterThan(2), { timeout: 120_000, interval: 10 });
  child.kill('SIGKILL');
  await child;
  expect(done()).toBeLessThan(24);
  expect((await gradeClass(killed)).stdout).toMatch(/\d+ unchanged/);
  expect(read(killed, 'out/grades.csv')).toBe(read(whole, 'out/grades.csv'));
  expect(read(killed, 'out/results/s2.json')).toBe(read(whole, 'out/results/s2.json'));
});

test('a rerun grades only what changed, in a submission or in the assignment', async () => {
  const cwd = folderOf({});
  await grade(['init', 'lab'], { cwd });
  const source = read(cwd, 'lab/solution/Average.java');
  const work = folderOf({ 'a/Average.java': source, 'b/Average.java': source });
  const run = async () => (await grade(['class', work, '-a', 'lab', '--out', 'out'], { cwd })).stdout.split('\n')[0];
  await run();
  writeFileSync(join(work, 'b/Average.java'), edited(source, 'double sum', 'int sum'));
  expect(await run()).toBe('Graded 2 submissions (1 unchanged since the last run). The mean is 15 of 20.');
  writeFileSync(join(cwd, 'lab/transcripts/one.transcript'), 'format: 1\n---\nOther\n');
  expect(await run()).toBe('Graded 2 submissions. The mean is 9 of 20.');
  writeFileSync(join(work, 'c.zip'), 'PK\x03\x04 broken');
  expect(await run()).toMatch(/^Graded 3 .* The mean of the 2 with a score is 9 of 20\.$/);
  expect(read(cwd, 'out/index.html')).toContain('<dt>Mean</dt><dd>9 <small>');
  expect((await grade(['class', work, '-a', 'dice-game', '--out', 'out'], { cwd })).stderr).toContain(
    'holds the results of lab',
  );
});

test('a busy machine and many jobs change no grade', FULL, async () => {
  const slow = edited(
    HILOW,
    'int sum = 0;',
    'int sum = 0; if (dice.length == 12) for (long i = 0, x = 1; i < 150_000_000 || x == 0; i++) x = x * 31 | 1;',
  );
  const tree = { ...classOf(6), 'slow/HiLowSevens.java': slow };
  const [calm, busy] = [workOf(tree), workOf(tree)];
  await gradeClass(calm, '--jobs', '1');
  const hogs = Array.from({ length: 12 }, () =>
    execa('sh', ['-c', 'while :; do :; done'], { reject: false, detached: true }),
  );
  try {
    await gradeClass(busy, '--jobs', '7');
  } finally {
    for (const hog of hogs) hog.kill('SIGKILL');
  }
  expect(read(busy, 'out/grades.csv')).toBe(read(calm, 'out/grades.csv'));
  expect(JSON.parse(read(busy, 'out/results/slow.json')).score).toBe(100);
});

test('with no sandbox it says what is not protected, and needs the flag', async () => {
  const cwd = workOf(classOf(2));
  const run = (...more) =>
    grade(['class', 'work', '-a', 'hilow-sevens', '--out', 'out', ...more], { cwd, env: { GRADEWRIGHT_NO_PROC: '1' } });
  expect(await run()).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/can read and change your files[\s\S]*--no-sandbox/),
  });
  expect(existsSync(join(cwd, 'out'))).toBe(false);
  expect((await run('--no-sandbox')).exitCode).toBe(0);
  expect(JSON.parse(read(cwd, 'out/results/s0.json'))).toMatchObject({ score: 100, isolation: 'none' });
});

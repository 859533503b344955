import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { expectText, startBrowser, visit } from '../html/visit.ts';
import { openBrowser } from '../support/browser.ts';
import { edited, FULL, grade, HILOW, ROOT } from '../support/cli.ts';
import { folderOf, zipOf } from '../support/zips.ts';

const read = (...path) => readFileSync(join(...path), 'utf8');

test('from a Canvas export, through the review queue, to a gradebook', FULL, async () => {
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

  const page = await (await openBrowser()).newPage();
  await page.addInitScript('window.showSaveFilePicker = undefined');
  await page.goto(pathToFileURL(join(cwd, 'out/review.html')).href);
  await page.keyboard.type('Ann\nf\nf\n');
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

test('a rerun grades only what changed, in a submission or in the assignment', async () => {
  const cwd = folderOf({});
  await grade(['init', 'lab', '--language', 'python'], { cwd });
  const source = read(cwd, 'lab/solution/average.py');
  const work = folderOf({ 'a/average.py': source, 'b/average.py': source });
  const run = async () => (await grade(['class', work, '-a', 'lab', '--out', 'out'], { cwd })).stdout.split('\n')[0];
  await run();
  writeFileSync(join(work, 'b/average.py'), edited(source, ' / ', ' // '));
  expect(await run()).toBe('Graded 2 submissions (1 unchanged since the last run). The mean is 15 of 20.');
  writeFileSync(
    join(cwd, 'lab/assignment.yaml'),
    edited(read(cwd, 'lab/assignment.yaml'), 'starter: starter/average.py', 'starter: starter'),
  );
  expect(await run()).toContain('(2 unchanged since the last run)');
  writeFileSync(join(cwd, 'lab/transcripts/one.transcript'), 'format: 1\n---\nOther\n');
  expect(await run()).toBe('Graded 2 submissions. The mean is 9 of 20.');
  writeFileSync(join(work, 'c.zip'), 'PK\x03\x04 broken');
  expect(await run()).toMatch(/^Graded 3 .* The mean of the 2 with a score is 9 of 20\.$/);
  await expectText(await visit(await startBrowser(), join(cwd, 'out'), 'index.html'), '.figures', /Mean\s+9 \/ 20/);
  expect((await grade(['class', work, '-a', 'dice-game', '--out', 'out'], { cwd })).stderr).toContain(
    'holds the results of lab',
  );
});

test('with no sandbox it says what is not protected, and needs the flag', async () => {
  const cwd = folderOf({
    'work/s0/HiLowSevens.java': HILOW,
    'work/s1/HiLowSevens.java': edited(HILOW, '4 * bet', '3 * bet'),
  });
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

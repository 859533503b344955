import { renameSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startDesk } from '../review/desk.ts';
import { FULL, verdicts } from '../support/cli.ts';
import { folderOf } from '../support/zips.ts';
import { CASE, courseAt, courseOf, DESIGN, DOUBLES, marksFile } from './course.ts';

const RETURNED = 'Marks that are back in the queue:';
const raise = ({ edit }) => edit('lab/assignment.yaml', 'design, points: 10', 'design, points: 20');

test('a mark returns to the queue when its points change, however often its file is imported', async () => {
  const comments = [{ id: 'x', text: 'Terse.', deduction: 2 }];
  const file = marksFile([{ check: 'design', score: 10, uses: ['x'] }], { comments });
  const course = courseOf(DESIGN, { 'm.json': file });
  await course.run('-a', 'lab', '--marks', 'm.json');
  expect(course.result()).toMatchObject({ score: 8, pending: 0 });
  raise(course);
  expect(await course.run('--marks', 'm.json')).toMatch(/queue:\n.*was 8 out of 10, and the check is now out of 20/);
  expect(JSON.parse(course.read('out/marks.json')).replaced).toBeUndefined();
  utimesSync(join(course.cwd, 'm.json'), new Date(), new Date(Date.now() + 60_000));
  expect(await course.run('--marks', 'm.json')).toContain(RETURNED);
  expect(course.result()).toMatchObject({ score: 0, pending: 20 });

  course.write('m.json', marksFile([{ check: 'design', score: 10, outOf: 20, by: 'TA', at: '2099-01-01' }]));
  expect(await course.run('--marks', 'm.json')).not.toContain(RETURNED);
  expect(course.marks()).toMatchObject([{ score: 10, outOf: 20, by: 'TA' }]);
});

test.each(['with the change', 'a run later', 'with no .cache'])(
  'a mark from before a change that comes in %s',
  async (when) => {
    const course = courseOf(DESIGN, { 'm.json': marksFile([{ check: 'design', score: 10 }]) });
    await course.run('-a', 'lab');
    raise(course);
    if (when === 'a run later') await course.run();
    if (when === 'with no .cache') rmSync(join(course.cwd, 'out/.cache'), { recursive: true });
    expect(await course.run('--marks', 'm.json')).toContain('10 out of 10');
    expect(course.result().pending).toBe(20);
  },
);

test('a mark above the old points is for the new ones', async () => {
  const course = courseOf(DESIGN, { 'm.json': marksFile([{ check: 'design', score: 18 }]) });
  await course.run('-a', 'lab');
  raise(course);
  await course.run('--marks', 'm.json');
  expect(course.marks()).toMatchObject([{ score: 18, outOf: 20 }]);
  expect(course.result().score).toBe(18);
});

test('an override returns when the verdict changes, unless the grader now agrees', async () => {
  const marks = marksFile([
    { check: 'c.1', score: 6 },
    { student: 'bob', check: 'c.1', score: 10 },
  ]);
  const { run, write, result } = courseOf(CASE, {
    'lab/cases/1.out': '7\n',
    'work/bob/main.py': DOUBLES,
    'out/marks.json': marks,
  });
  await run('-a', 'lab');
  expect(result().score).toBe(6);
  write('lab/cases/1.out', '6\n');
  expect(await run()).toMatch(
    /queue:\n {2}ann: .*gave 6 when the grader failed it \(0\), and this time the grader passed it \(10\).*\n\n/,
  );
  expect([result().score, result('bob').score]).toEqual([10, 10]);
});

test('a mark that lowers a passing check counts, and is reported until a person gives it again', FULL, async () => {
  const { cwd, run, result, marks } = courseOf(CASE, { 'm.json': marksFile([{ check: 'c.1', score: 6 }]) });
  const warning = `"c.1" lowers the grader's 10 to 6`;
  expect(await run('-a', 'lab', '--marks', 'm.json')).toContain(warning);
  expect(await run()).toContain(warning);
  expect(result().score).toBe(6);
  const { give } = await startDesk(cwd);
  await give({ ...marks()[0], overrode: { status: 'passed', score: 10 }, at: '2099-01-01' });
  expect(await run()).not.toContain(warning);
  expect(result().score).toBe(6);
});

test('an override that has returned no longer lets the checks that need it run', async () => {
  const checks = `${CASE}  - { id: next, points: 5, needs: [c], cases: more }\n`;
  const { run, edit, result } = courseOf(checks, {
    ...{ 'lab/cases/1.out': '7\n', 'lab/more/1.in': '1\n', 'lab/more/1.out': '2\n' },
    'out/marks.json': marksFile([{ check: 'c.1', score: 10 }]),
  });
  await run('-a', 'lab');
  expect(verdicts(result())).toEqual({ 'c.1': 'passed 10', 'next.1': 'passed 5' });
  edit('lab/assignment.yaml', 'points: 10', 'points: 8');
  await run();
  expect(verdicts(result())).toEqual({ 'c.1': 'failed 0', 'next.1': 'skipped 0' });
  expect(await run()).toContain('1 unchanged');
});

test('a total and a waived penalty return too', async () => {
  const course = courseOf(CASE + DESIGN, {
    'work/bob/work.rar': 'Rar!',
    'late.yaml': 'format: 1\nlate: { percentPerDay: 10 }\ndaysLate: { ann: 1 }\n',
    'out/marks.json': marksFile([
      { check: 'penalty.late', score: -1 },
      { student: 'bob', check: '*', score: 20 },
    ]),
  });
  await course.run('-a', 'lab', '--policy', 'late.yaml');
  expect([course.result().score, course.result('bob').score]).toEqual([9, 20]);
  raise(course);
  expect(await course.run()).toMatch(
    /queue:\n.*"penalty.late".*\(-2\).*\(-3\).*\n.*whole submission.*20 out of 20.*now out of 30/,
  );
  expect(course.result('bob').pending).toBe(30);
});

test("the desk stamps a mark, and plays each check's own program, in a folder that has moved", async () => {
  const checks = [
    '{ id: a, points: 1, entry: one, cases: cases }',
    '{ id: a.b, points: 1, entry: two, cases: cases }',
    '{ id: a.b-c, points: 1, entry: three, tests: test_three.py }',
    '{ id: plain, points: 1, cases: cases }',
    '{ id: look, points: 1, entry: four, manual: Try it }',
  ];
  const names = ['one', 'two', 'three', 'four', 'main'];
  const programs = (folder) => names.map((name) => [`${folder}/${name}.py`, `print("${name}")\n`]);
  const first = courseOf(`${checks.map((check) => `  - ${check}\n`).join('')}reference: solution\n`, {
    ...Object.fromEntries([...programs('work/ann'), ...programs('lab/solution')]),
    'lab/test_three.py':
      'import unittest, three\nclass T(unittest.TestCase):\n  def test_it(self): self.assertTrue(three)\n',
  });
  await first.run('-a', 'lab');
  const moved = courseAt(join(folderOf({}), 'moved'));
  renameSync(first.cwd, moved.cwd);
  const { post, give } = await startDesk(moved.cwd);
  const played = [];
  for (const { id } of moved.result().checks)
    played.push((await (await post('play', { student: 'ann', check: id })).json()).output.trim());
  expect(played).toEqual(['one', 'two', 'three', 'main', 'four']);
  await give({ student: 'ann', check: 'look', score: 1 });
  expect(moved.marks()).toMatchObject([{ outOf: 1, overrode: { status: 'review' } }]);
});

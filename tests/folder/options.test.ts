import { appendFileSync, cpSync, existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startDesk } from '../review/desk.ts';
import { FULL } from '../support/cli.ts';
import { folderOf } from '../support/zips.ts';
import { CASE, courseAt, courseOf, gradeIn } from './course.ts';

const OPTIONS =
  '-a lab/assignment.yaml --gradebook sheet.csv --column Mine --policy late.yaml --roster groups.csv --earlier old --scale';

/** Ann is a day late, and works with Ed. */
async function gradedCourse() {
  const course = courseOf(CASE, {
    'sheet.csv': `Last Name,First Name,Username,Mine [Total Pts: 20 Score] |12,Other [Total Pts: 5 Score] |13\nLee,Ann,lee,,\nWu,Ed,wu,,\n`,
    'groups.csv': 'group,name,username\nann,Ann Lee,lee\nann,Ed Wu,wu\n',
    'late.yaml': 'format: 1\nlate: { percentPerDay: 10 }\ndaysLate: { ann: 1 }\n',
    'old/zed/main.py': 'print(0)\n',
  });
  expect(await course.run(...OPTIONS.split(' '))).not.toMatch(/Remembered|Refused/);
  expect(runTextOf(course)).toEqual(['18', '18']);
  return course;
}

function runTextOf({ read }) {
  const rows = read('out/gradebook.csv').trim().split(/\r?\n/).slice(1);
  return rows.map((row) => row.split(',')[3]);
}

test('a rerun without the options changes no file, from any folder, and with no .cache', async () => {
  const { cwd, run, read } = await gradedCourse();
  const published = () =>
    ['gradebook.csv', 'grades.csv', 'feedback/ann.txt', 'similar.html'].map((name) => read(`out/${name}`));
  const first = published();
  expect(await run()).toContain(`Remembered from the last run: ${OPTIONS}\n`);
  expect(published()).toEqual(first);
  rmSync(join(cwd, 'out/.cache'), { recursive: true });
  expect(await gradeIn(join(cwd, 'out'), 'class', '../work', '--out', '.')).toContain('--policy ../late.yaml');
  expect(published()).toEqual(first);
});

test('an option that is dropped stays dropped, and the others stay', async () => {
  const course = await gradedCourse();
  await course.run('--no-policy');
  expect(runTextOf(course)).toEqual(['20', '20']);
  await course.run('--no-scale', '--no-earlier');
  expect(runTextOf(course)).toEqual(['10', '10']);
  await course.run('--no-roster');
  expect(runTextOf(course)).toEqual(['', '']);
  await course.run('--no-gradebook');
  expect(existsSync(join(course.cwd, 'out/gradebook.csv'))).toBe(false);
  expect(await course.run()).toContain('Remembered from the last run: -a lab/assignment.yaml\n');
  expect(await course.run('--scale')).toBe('Refused: --scale needs --gradebook.');
});

test(
  'an edit to a remembered file counts, a file that has gone has a copy, and a bad one is refused',
  FULL,
  async () => {
    const course = await gradedCourse();
    course.edit('late.yaml', 'ann: 1', 'ann: 2');
    const { server } = await startDesk(course.cwd);
    expect(runTextOf(course)).toEqual(['18', '18']);
    server.kill();
    expect((await server).stderr).toContain('late.yaml has changed since the class was graded');
    expect(await course.run()).toContain('late.yaml has changed since the last run');
    expect(runTextOf(course)).toEqual(['16', '16']);
    appendFileSync(join(course.cwd, 'late.yaml'), 'nonsense: 1\n');
    expect(await course.run()).toMatch(/^Refused: .*late\.yaml[\s\S]*remembers .*--policy late\.yaml/);
    for (const name of ['late.yaml', 'groups.csv', 'sheet.csv', 'old'])
      rmSync(join(course.cwd, name), { recursive: true });
    expect(await course.run()).toMatch(
      /late\.yaml is no longer there, so this run used the copy.*\n.*old is no longer/,
    );
    expect(runTextOf(course)).toEqual(['16', '16']);
  },
);

test("a copy of the whole course uses the copy's files", async () => {
  const copy = courseAt(folderOf({}));
  cpSync((await gradedCourse()).cwd, copy.cwd, { recursive: true });
  copy.edit('late.yaml', 'ann: 1', 'ann: 3');
  await copy.run();
  expect(runTextOf(copy)).toEqual(['14', '14']);
});

test("a folder that has moved alone keeps its files, and never takes a stranger's of the same name", async () => {
  const { cwd } = await gradedCourse();
  const other = courseAt(folderOf({ 'late.yaml': 'format: 1\nlate: { percentPerDay: 50 }\ndaysLate: { ann: 1 }\n' }));
  renameSync(join(cwd, 'out'), join(other.cwd, 'out'));
  const run = () => gradeIn(other.cwd, 'class', join(cwd, 'work'), '--out', 'out');
  expect(await run()).toMatch(/^Refused: .*late\.yaml is not known to be that policy/);
  rmSync(join(other.cwd, 'late.yaml'));
  expect(await run()).toContain('Remembered');
  expect(runTextOf(other)).toEqual(['18', '18']);
});

test('with no options that can be read, it refuses', async () => {
  const { run, write } = courseOf(CASE);
  expect(await run()).toMatch(/^Refused: Name the assignment with -a/);
  write('out/.gradewright/options.json', '{');
  expect(await run('-a', 'lab')).toMatch(/^Refused: .*options\.json is damaged/);
});

test('an edited file is not written over, with or without .cache and the ledger', async () => {
  const { cwd, run, read } = courseOf(CASE);
  await run('-a', 'lab');
  appendFileSync(join(cwd, 'out/feedback/ann.txt'), 'See me.\n');
  for (const lost of ['.cache', '.gradewright']) {
    rmSync(join(cwd, 'out', lost), { recursive: true });
    expect(await run()).toMatch(/^Refused: .*ann\.txt would be written over/);
    expect(read('out/feedback/ann.txt')).toContain('See me.');
  }
});

import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startDesk } from '../review/desk.ts';
import { FULL, grade } from '../support/cli.ts';
import { CASE, courseOf, DOUBLES } from './course.ts';

const STUDENTS = ['ann', 'bob', 'cy'];
/** Loaded into the grader. After each change to a file it notes what a kill would leave, and at one it may stop. */
const WATCHER = `
const fs = require('node:fs');
const { STOP_AT, STOP_BY } = process.env;
const scoresIn = (name, pattern) =>
  fs.existsSync('out/' + name) ? [...fs.readFileSync('out/' + name, 'utf8').matchAll(pattern)].map(([, score]) => score) : [];
for (const name of ['renameSync', 'rmSync']) {
  const real = fs[name];
  fs[name] = (...args) => {
    real(...args);
    const scores = [
      ...${JSON.stringify(STUDENTS)}.flatMap((id) => [
        ...scoresIn('feedback/' + id + '.txt', /^lab: (\\d+)/g),
        ...scoresIn('results/' + id + '.json', /^  "score": (\\d+)/gm),
        ...scoresIn('report/students/' + id + '.page.html', /"assignment":"lab","score":(\\d+)/g),
      ]),
      ...scoresIn('grades.csv', /false,(\\d+)/g),
      ...scoresIn('gradebook.csv', /,(\\d+)$/gm),
    ];
    fs.appendFileSync('moments', JSON.stringify({ scores, isFlagged: fs.existsSync('out/UNFINISHED.txt') }) + '\\n');
    if (name !== 'renameSync' || !STOP_AT || !String(args[1]).endsWith(STOP_AT)) return;
    if (STOP_BY === 'crash') throw new Error('A crash.');
    process.kill(process.pid, STOP_BY);
  };
}`;
const WHOLE = STUDENTS.length * 5;

/** Graded once against a wrong answer, which has been put right since. */
async function correctedCourse() {
  const course = courseOf(CASE, {
    ...Object.fromEntries(STUDENTS.map((id) => [`work/${id}/main.py`, DOUBLES])),
    'lab/cases/1.out': '7\n',
    'sheet.csv': `ID,Name,lab\n${STUDENTS.map((id) => `${id},${id},\n`).join('')}`,
    'watcher.cjs': WATCHER,
  });
  await course.run('-a', 'lab', '--gradebook', 'sheet.csv');
  course.write('lab/cases/1.out', '6\n');
  const regrade = (env = {}) =>
    grade(['class', 'work', '--out', 'out', '-j', '1'], {
      cwd: course.cwd,
      env: { NODE_OPTIONS: '--require ./watcher.cjs', ...env },
    });
  const scores = () => [
    ...STUDENTS.map((id) => course.result(id).score),
    ...[...course.read('out/gradebook.csv').matchAll(/,(\d+)$/gm)].map(([, score]) => Number(score)),
  ];
  return { ...course, regrade, scores };
}

test('at no moment of a regrade does the folder hold both gradings, or lack a file without saying so', async () => {
  const { regrade, read } = await correctedCourse();
  expect(await regrade()).toMatchObject({ exitCode: 0 });
  const moments = read('moments')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(moments.filter(({ scores }) => new Set(scores).size > 1)).toEqual([]);
  expect(moments.filter(({ scores, isFlagged }) => scores.length < WHOLE && !isFlagged)).toEqual([]);
  expect(moments[0]).toEqual({ scores: Array(WHOLE).fill('0'), isFlagged: false });
  expect(moments.at(-1)).toEqual({ scores: Array(WHOLE).fill('10'), isFlagged: false });
});

test.each(['SIGKILL', 'SIGINT', 'crash'])(
  'after %s in the grading, the last grades stand for everyone',
  FULL,
  async (STOP_BY) => {
    const { cwd, regrade, scores, run, read } = await correctedCourse();
    expect(await regrade({ STOP_AT: 'bob.work', STOP_BY })).toMatchObject({ failed: true });
    expect(scores()).toEqual([0, 0, 0, 0, 0, 0]);
    if (STOP_BY === 'SIGKILL') {
      const { server } = await startDesk(cwd);
      server.kill();
      await server;
      expect(scores()).toEqual([0, 0, 0, 0, 0, 0]);
      expect(read('out/index.html')).toContain('was stopped');
    }
    expect(await run()).toMatch(/\(\d unchanged/);
    expect(scores()).toEqual([10, 10, 10, 10, 10, 10]);
    expect(read('out/index.html')).not.toContain('was stopped');
    expect(readdirSync(join(cwd, 'out/.cache/runs'))).toHaveLength(1);
    expect(readdirSync(join(cwd, 'out/.gradewright/held'))).toEqual([]);
  },
);

test('after a kill in the publishing there is no sheet to upload, and the desk finishes the work', async () => {
  const { cwd, regrade, scores } = await correctedCourse();
  expect(await regrade({ STOP_AT: 'bob.txt', STOP_BY: 'SIGKILL' })).toMatchObject({ signal: 'SIGKILL' });
  const present = () =>
    ['UNFINISHED.txt', 'gradebook.csv', 'index.html'].filter((name) => existsSync(join(cwd, 'out', name)));
  expect(present()).toEqual(['UNFINISHED.txt']);
  await startDesk(cwd);
  expect(present()).toEqual(['gradebook.csv', 'index.html']);
  expect(scores()).toEqual([10, 10, 10, 10, 10, 10]);
});

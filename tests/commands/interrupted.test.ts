/** A class whose grader, or one of its workers, is killed midway. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { FULL, grade } from '../support/cli.ts';
import { closedGate } from '../support/gate.ts';
import { labOf } from '../support/grading.ts';
import { folderOf } from '../support/zips.ts';

/** Every other student is wrong, in words that come by chance. The grading waits from student number `firstHeld` on. */
async function heldClass(size, firstHeld = 0) {
  const gate = await closedGate();
  const lab = labOf('python', 'checks: [{ id: a, points: 1, scenario: "a.js#check" }]', {
    'a.js': `${gate.code}export async function check(t) {
      const { screen } = await t.start({ ownChance: true });
      if (parseInt(screen) >= ${firstHeld}) await atGate();
      if (!screen.includes('right')) t.fail(screen);
    }`,
  });
  const programs = Array.from({ length: size }, (_, n) => [
    `s${n}/lab.py`,
    `import random\nprint(${n}, ${n % 2 ? 'random.random()' : '"right"'})`,
  ]);
  const work = folderOf(Object.fromEntries(programs));
  return { gate, start: (out, jobs) => grade(['class', work, '-a', lab, '--out', out, '--jobs', jobs]) };
}

const read = (out, path) => readFileSync(join(out, path), 'utf8');

test('a run that is killed midway resumes, and gives the same grades', async () => {
  const { gate, start } = await heldClass(6, 3);
  const [killed, whole] = [folderOf({}), folderOf({})];
  const child = start(killed, '1');
  await gate.arrivals();
  child.kill('SIGKILL');
  await child;
  gate.open();
  expect((await start(killed, '1')).stdout).toContain('3 unchanged');
  await start(whole, '1');
  for (const path of ['grades.csv', 'results/s1.json', 'results/s3.json'])
    expect(read(killed, path)).toBe(read(whole, path));
});

describe('with workers', () => {
  const SIZE = 20;

  test('a class gets the same grades, even if one is killed', FULL, async () => {
    const { gate, start } = await heldClass(SIZE);
    const [shared, alone] = [folderOf({}), folderOf({})];
    const child = start(shared, '6');
    const workers = await gate.arrivals(2);
    expect(workers).not.toContain(child.pid);
    process.kill(workers[0], 'SIGKILL');
    gate.open();
    expect((await child).exitCode).toBe(0);
    await start(alone, '1');
    const checksIn = (out) =>
      Array.from({ length: SIZE }, (_, n) => JSON.parse(read(out, `results/s${n}.json`)).checks);
    expect(checksIn(alone).map(([{ score }]) => score)).toEqual(Array.from({ length: SIZE }, (_, n) => 1 - (n % 2)));
    expect(checksIn(shared)).toEqual(checksIn(alone));
  });

  test('none outlives a grader that is killed', FULL, async () => {
    const { gate, start } = await heldClass(SIZE);
    const child = start(folderOf({}), '6');
    expect(await gate.arrivals(2)).not.toContain(child.pid);
    child.kill('SIGKILL');
    await gate.deserted();
  });
});

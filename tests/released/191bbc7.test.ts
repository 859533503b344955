/** The folder beside this file is what release 191bbc7 wrote. It must never be changed. */
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { grade, ROOT, verdicts } from '../support/cli.ts';
import { folderOf } from '../support/zips.ts';

const RELEASED = join(ROOT, 'tests/released/191bbc7');
const read = (...path) => readFileSync(join(...path), 'utf8');

function copy() {
  const cwd = folderOf({});
  cpSync(RELEASED, cwd, { recursive: true });
  return cwd;
}

test('its assignment, with transcripts, samples and a scenario module, still verifies', async () => {
  const { stdout, exitCode } = await grade(['verify', '-a', 'lab', '--mutants', '0'], { cwd: copy() });
  expect(stdout).toMatch(/passes all 5 behaviour checks[\s\S]*expected verdict \(2 samples\)/);
  expect(exitCode).toBe(0);
});

test('its graded folder is graded again with the same marks and grades', async () => {
  const cwd = copy();
  expect(await grade(['class', 'work', '-a', 'lab', '--out', 'graded'], { cwd })).toMatchObject({ exitCode: 0 });
  expect(read(cwd, 'graded/grades.csv')).toBe(read(RELEASED, 'graded/grades.csv'));
  const [ada, bob] = JSON.parse(read(RELEASED, 'graded/marks.json')).marks;
  expect(JSON.parse(read(cwd, 'graded/marks.json')).marks).toMatchObject([
    { ...ada, outOf: 4, overrode: { status: 'review' }, fingerprint: expect.stringContaining(ada.fingerprint) },
    { ...bob, outOf: 4, overrode: { status: 'failed', score: 0 } },
  ]);
  for (const name of readdirSync(join(RELEASED, 'graded/results'))) {
    const [now, then] = [cwd, RELEASED].map((folder) => JSON.parse(read(folder, 'graded/results', name)));
    expect(now).toMatchObject(then);
  }
});

test('its script gets the same from the API', async () => {
  const cwd = copy();
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(ROOT, join(cwd, 'node_modules/gradewright'));
  const now = JSON.parse((await execa(process.execPath, ['script.mjs'], { cwd })).stdout);
  expect(now).toMatchObject(JSON.parse(read(RELEASED, 'script-output.json')));
  expect(verdicts(now.result)).toMatchObject({ double: 'failed 0', 'dice.fair': 'passed 4' });
});

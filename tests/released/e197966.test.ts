/** The folder beside this file is what release e197966 wrote. It must never be changed. */
import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readSealed, writeSealed } from '../../harness/core/cache.ts';
import { startRun } from '../../harness/publishing/class-record.ts';
import { courseAt, gradeIn } from '../folder/course.ts';
import { startDesk } from '../review/desk.ts';
import { FULL, ROOT, verdicts } from '../support/cli.ts';
import { folderOf } from '../support/zips.ts';

const RELEASED = join(ROOT, 'tests/released/e197966');
const released = courseAt(RELEASED, 'graded');
const IDS = ['1', '2', '3', '5'];

function copy({ withCache = true } = {}) {
  const course = courseAt(folderOf({}), 'graded');
  cpSync(RELEASED, course.cwd, { recursive: true });
  if (!withCache) rmSync(join(course.cwd, 'graded/.cache'), { recursive: true });
  return { ...course, run: (...more) => gradeIn(course.cwd, 'class', 'export', '--out', 'graded', ...more) };
}

function expectSameGrades({ read, result }) {
  for (const name of ['graded/grades.csv', 'graded/gradebook.csv']) expect(read(name)).toBe(released.read(name));
  for (const id of IDS) expect(verdicts(result(id))).toEqual(verdicts(released.result(id)));
}

test('its assignment, with transcripts, examples, cases and samples, still verifies', FULL, async () => {
  expect(await gradeIn(copy().cwd, 'verify', '-a', 'lab', '--mutants', '0')).toMatch(
    /goldens are fresh[\s\S]*passes all 4 behaviour checks[\s\S]*expected verdict \(2 samples\)/,
  );
});

test.each([true, false])(
  'its folder is graded again with every option and mark (with .cache: %s)',
  async (withCache) => {
    const course = copy({ withCache });
    const summary = await course.run();
    expect(summary).toContain(
      "--gradebook sheet.csv --column 'Wallet (7)' --policy late.yaml --roster groups.csv --scale",
    );
    expect(summary).not.toMatch(/not applied|lowers|has changed/);
    expectSameGrades(course);
    expect(course.marks()).toMatchObject(
      released.marks().map((mark) => ({ ...mark, fingerprint: expect.stringContaining(mark.fingerprint) })),
    );
    expect(course.marks().map(({ outOf }) => outOf)).toEqual([10, 10, 5, 10, 5, 30]);
    expect(existsSync(join(course.cwd, 'graded/earlier-files'))).toBe(!withCache);
  },
);

test('its folder opens at the desk as it is, and plays', FULL, async () => {
  const course = copy();
  cpSync(join(course.cwd, 'graded'), join(course.cwd, 'out'), { recursive: true });
  const { post } = await startDesk(course.cwd);
  expect(course.read('out/gradebook.csv')).toBe(released.read('graded/gradebook.csv'));
  expect(await (await post('play', { student: '1', check: 'batch.seventy' })).json()).toMatchObject({
    output: 'Amount: ',
  });
});

test('the desk refuses a folder that it had graded again only in part, also after another stopped run', async () => {
  const { cwd } = copy();
  const path = join(cwd, 'graded/.cache/1.result');
  const cached = JSON.parse(readSealed(path).toString());
  writeSealed(path, Buffer.from(JSON.stringify({ ...cached, key: '["another assignment"]' })));
  const review = () => gradeIn(cwd, 'review', 'graded', '--no-open');
  expect(await review()).toMatch(/^Refused: graded was not graded to the end/);
  startRun(join(cwd, 'graded'), { run: 'stopped' });
  rmSync(path);
  expect(await review()).toMatch(/^Refused: graded was not graded to the end/);
});

test.each([true, false])(
  'its marks notice a change that comes with the upgrade (with .cache: %s)',
  FULL,
  async (withCache) => {
    const { run, edit, result } = copy({ withCache });
    edit('lab/assignment.yaml', 'design, points: 10', 'design, points: 20');
    edit('lab/assignment.yaml', 'points: 30', 'points: 40');
    edit('lab/transcripts/small.transcript', 'Left:', 'Rest:');
    expect((await run()).match(/^ {2}\d: the mark for .* is not applied/gm)).toHaveLength(5);
    expect(verdicts(result('3'))).toMatchObject({ 'program.small': 'passed 5', design: 'review 0' });
  },
);

test('its policy is used from the copy, and with no copy nothing is graded without it', async () => {
  const [kept, lost] = [copy(), copy({ withCache: false })];
  for (const { cwd } of [kept, lost]) rmSync(join(cwd, 'late.yaml'));
  expect(await gradeIn(join(kept.cwd, 'lab'), 'class', '../export', '--out', '../graded')).toContain('used the copy');
  expectSameGrades(kept);
  expect(await lost.run()).toMatch(/^Refused: graded was graded with --policy late\.yaml, which is no longer there/);
});

test('with no .cache, no edit is lost', async () => {
  const { cwd, run, read, edit } = copy({ withCache: false });
  edit('graded/gradebook.csv', ',56,', ',60,');
  appendFileSync(join(cwd, 'graded/feedback/1.txt'), 'See me.\n');
  expect(await run()).toMatch(/^Refused: graded.feedback.1\.txt would be written over/);
  expect(read('graded/feedback/1.txt')).toContain('See me.');
  rmSync(join(cwd, 'graded/feedback/1.txt'));
  expect(await run()).toContain(join('graded', 'earlier-files'));
  expect(read('graded/earlier-files/gradebook.csv')).toContain(',60,');
});

test('it holds no path of the machine that made it', () => {
  const files = readdirSync(RELEASED, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.flatMap(
    ({ parentPath, name }) =>
      readFileSync(join(parentPath, name), 'latin1').match(/\/(tmp|home|root|work|usr|opt)\/[\w/.]*/g) ?? [],
  );
  expect(paths).toEqual(['/home/course/lab/assignment.yaml']);
});

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { create } from 'tar';
import { expect, test } from 'vitest';
import { fingerprintFor } from '../../harness/grading/fingerprint.ts';
import { firstFingerprint } from '../../harness/lms/first-fingerprint.ts';
import { openExport } from '../../harness/lms/open-export.ts';
import { isForWork } from '../../harness/marks/standing.ts';
import { folderOf, zipOf } from '../support/zips.ts';
import { CASE, courseOf, DESIGN, DOUBLES, marksFile } from './course.ts';

const tarOf = (text = DOUBLES) =>
  gzipSync(create({ cwd: folderOf({ 'main.py': text }), sync: true }, ['main.py']).read());
const BLACKBOARD = 'Lab_ann_attempt_2026-09-26-08-00-00';
const RECEIPT = `Name: Ann Lee (ann)\n\nFiles:\n\tOriginal filename: my lab.py\n\tFilename: ${BLACKBOARD}_my20lab.py\n`;
const brightspace = (day) => `101-900 - Ann Lee - Sep ${day}, 2026 926 PM`;

/** Each digest is what release 191bbc7 gave, and each is other than the next release's. */
const EXPORTS = [
  [
    'a tar beside the program',
    '002b47059be18765ff0948d3',
    () => ({ 'ann/main.py': DOUBLES, 'ann/backup.tar.gz': tarOf() }),
  ],
  [
    'a tar beside its folder',
    '002b47059be18765ff0948d3',
    () => ({ 'ann/src/main.py': DOUBLES, 'ann/backup.tgz': tarOf() }),
  ],
  [
    'a tar in a zip',
    '002b47059be18765ff0948d3',
    () => ({ 'ann.zip': zipOf({ 'p/main.py': DOUBLES, 'p/old.tgz': tarOf() }) }),
  ],
  ['only a tar', '6c12a9e1abe5287662b0fd31', () => ({ 'ann/work.tar.gz': tarOf() })],
  ['a tar that Canvas renamed', 'b39ca6c6c13270997ea138c8', () => ({ 'ann_1_91_work-1.tar.gz': tarOf() })],
  ['only a rar', 'd80e7d54e1a0304fceed54a9', () => ({ 'ann/work.rar': 'Rar!' })],
  ['a file in venv', '002b47059be18765ff0948d3', () => ({ 'ann/main.py': DOUBLES, 'ann/venv/notes.txt': 'x' })],
  [
    'an environment with no source',
    '002b47059be18765ff0948d3',
    () => ({ 'ann/main.py': DOUBLES, 'ann/env/pyvenv.cfg': 'x', 'ann/env/.gitignore': '*' }),
  ],
  [
    'a program in an environment',
    '8ad4f34ffdaccdd748c19711',
    () => ({ 'ann/env/main.py': DOUBLES, 'ann/env/pyvenv.cfg': 'x', 'ann/env/bin/activate': 'x' }),
  ],
  [
    'a program in a hidden folder',
    'd0a8837461d7054e911849f1',
    () => ({ 'ann/.work/main.py': DOUBLES, 'ann/notes.txt': 'x' }),
  ],
  [
    'a name that Blackboard mangled',
    'cc5f59029b44e233526ea3fa',
    () => ({ [`${BLACKBOARD}.txt`]: RECEIPT, [`${BLACKBOARD}_my20lab.py`]: DOUBLES }),
  ],
  [
    'a later README in Brightspace',
    '2bc615be091d76554987a753',
    () => ({ [`${brightspace(24)}/main.py`]: DOUBLES, [`${brightspace(26)}/README.md`]: 'x' }),
  ],
] as const;
const digestOf = (name) => EXPORTS.find(([each]) => each === name)[1];

async function firstEntry(tree) {
  const { entries, lms } = await openExport(
    folderOf({ ...tree, ...(/^ann[/.]/.test(Object.keys(tree)[0]) && { 'zed/main.py': '' }) }),
  );
  return { ...entries[0], lms };
}

test.each(EXPORTS)("the first release's fingerprint is known for %s", async (_, digest, tree) => {
  const { student, claims, lms, load } = await firstEntry(tree());
  expect(await firstFingerprint(student.name, claims, lms)).toBe(digest);
  expect(await fingerprintFor(await load(), claims)).not.toContain(digest);
});

test('a fingerprint outlasts other unpacking and another zip of the same files, and not new work', async () => {
  const of = async (zip, unpack = (submission) => submission) => {
    const { claims, load } = await firstEntry({ 'ann.zip': zip });
    return fingerprintFor(unpack(await load()), claims);
  };
  const tree = { 'main.py': DOUBLES, 'notes.txt': 'x' };
  const mark = { fingerprint: await of(zipOf(tree)) };
  expect(isForWork(mark, await of(zipOf(tree), (all) => ({ ...all, files: all.files.slice(1) })))).toBe(true);
  expect(isForWork(mark, await of(zipOf(tree, 0)))).toBe(true);
  expect(isForWork(mark, await of(zipOf({ ...tree, 'notes.txt': 'y' })))).toBe(false);
});

test('a mark of the first release counts beside a tar, until the tar changes', async () => {
  const marks = marksFile([{ check: 'design', score: 9, fingerprint: digestOf('a tar beside the program') }]);
  const { run, write, result } = courseOf(DESIGN, {
    'work/ann/backup.tar.gz': tarOf(),
    'work/zed/main.py': '',
    'out/marks.json': marks,
  });
  await run('-a', 'lab');
  expect(result().score).toBe(9);
  write('work/ann/backup.tar.gz', tarOf('print(0)\n'));
  expect(await run()).toContain('the submission has changed since');
});

test('a total for a tar that could not be opened returns to the queue, where it can be given again', async () => {
  const total = {
    check: '*',
    score: 7,
    outOf: 10,
    fingerprint: digestOf('only a tar'),
    overrode: { status: 'failed' },
  };
  const { cwd, run, write, result, marks } = courseOf(CASE, {
    'work/ann/work.tar.gz': tarOf(),
    'work/zed/main.py': '',
    'out/marks.json': marksFile([total]),
  });
  rmSync(join(cwd, 'work/ann/main.py'));
  expect(await run('-a', 'lab')).toMatch(
    /queue:\n.*gave 7 when the grader could not run it, and this time the grader could/,
  );
  expect(result().score).toBe(10);
  write('out/marks.json', marksFile([{ ...marks()[0], overrode: { status: 'passed', score: 10 } }]));
  await run();
  expect(result().score).toBe(7);
});

import { execFileSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readSubmission } from '../../harness/intake/read-submission.ts';
import { openExport } from '../../harness/lms/open-export.ts';
import { fileOf, folderOf, zipOf } from '../support/zips.ts';

const WORK = { 'lab/main.c': 'int main(void) {}', [`lab/${'long'.repeat(40)}/é.h`]: '// é', 'lab/._main.c': 'junk' };
const tarOf = (folder, ...flags) => execFileSync('tar', ['-c', ...flags, '.'], { cwd: folder, maxBuffer: 2 ** 28 });
const contents = ({ files, problem }) => ({ problem, files: files.map(({ path, bytes }) => [path, String(bytes)]) });

test.each([
  ['work.tar.gz', ['-z']],
  ['work.tgz', ['-z', '--format=pax']],
  ['work.tar', []],
  ['unpacked by a browser.tar.gz', []],
  ['work.tar (1).gz', ['-z']],
])('%s reads as its folder does', async (name, flags) => {
  const folder = folderOf(WORK);
  const submission = await readSubmission(fileOf(name, tarOf(folder, ...flags)));
  expect(submission.files).toHaveLength(2);
  expect(contents(submission)).toEqual(contents(await readSubmission(folder)));
});

test('in a Canvas export, the latest upload is read', async () => {
  const tar = (text) => tarOf(folderOf({ 'main.c': text }), '-z');
  const zip = zipOf({ 'one_11_901_lab.tar.gz': tar('old'), 'one_11_902_lab.tar-1.gz': tar('new') });
  const { entries, close } = await openExport(fileOf('export.zip', zip));
  expect(contents(await entries[0].load()).files).toEqual([['main.c', 'new']]);
  close();
});

test('a link is never followed, and no path leads outside', async () => {
  const folder = folderOf({ 'main.c': 'code' });
  symlinkSync('/etc/hostname', join(folder, 'link.c'));
  const submission = await readSubmission(
    fileOf('a.tar', tarOf(folder, '-P', '--transform', 's,^\\./main,../../main,')),
  );
  expect(contents(submission).files).toEqual([['main.c', 'code']]);
  expect(submission.notes).toEqual([expect.stringContaining('link.c was left out')]);
});

test('the limits of a zip hold', async () => {
  const problemOf = async (bytes) => (await readSubmission(fileOf('a.tar.gz', bytes))).problem;
  expect(await problemOf(gzipSync(Buffer.alloc(120 * 2 ** 20), { level: 1 }))).toMatch(/a\.tar\.gz .*limit of 100 MB/);
  const many = folderOf(Object.fromEntries(Array.from({ length: 5001 }, (_, index) => [`${index}.c`, ''])));
  expect(await problemOf(tarOf(many, '-z'))).toMatch(/limit of 5,000 files/);
});

test('a large file counts once, however many archives are around it', async () => {
  const zip = zipOf({ 'main.c': 'code', 'video.mp4': readFileSync(process.execPath).subarray(0, 55 * 2 ** 20) }, 0);
  expect(await readSubmission(folderOf({ 'work.zip': zip }))).toMatchObject({ notes: [], files: { length: 2 } });
});

test('a tar that is cut anywhere in its content is refused by name', async () => {
  const tar = tarOf(folderOf({ 'main.c': 'x'.repeat(3000) }));
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 1025, max: 4000 }), async (length) => {
      expect((await readSubmission(fileOf('a.tar', tar.subarray(0, length)))).problem).toMatch(/^a\.tar .*damaged/);
    }),
    { seed: 1, numRuns: 30 },
  );
});

import { readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeEach, expect, test } from 'vitest';
import { GradewrightError } from '../../harness/core/errors.ts';
import { FolderMarks } from '../../harness/marks/folder-marks.ts';
import { formatMarks, mergeMarks } from '../../harness/marks/merge.ts';
import { ASSIGNMENT, mark, marksOf, readMarks, scratchFolder } from './made-up.ts';

let dir: string;
beforeEach(() => {
  dir = scratchFolder();
});

function write(name: string, content: unknown): string {
  const isRaw = typeof content === 'string' || content instanceof Buffer;
  writeFileSync(join(dir, name), isRaw ? content : JSON.stringify(content));
  return join(dir, name);
}

test('no file means no marks', async () => {
  expect(await readMarks(dir, [])).toEqual(marksOf());
  expect(readdirSync(dir)).toEqual([]);
});

test('the newer mark wins, the older is kept aside, and importing again changes nothing', async () => {
  const newer = mark({ score: 9, at: '2020-01-01T00:30:00-01:00' });
  const older = mark({ student: 's2', score: 1, at: '2020-01-01T00:30:00+01:00' });
  write('marks.json', marksOf(mark(), mark({ student: 's2' })));
  const download = write('download.json', marksOf(newer, older, mark({ student: 's3' })));
  const merged = await readMarks(dir, [download]);
  expect(merged.marks).toEqual([newer, mark({ student: 's2' }), mark({ student: 's3' })]);
  expect(merged.replaced).toEqual([mark(), older]);
  expect(await readMarks(dir, [])).toEqual(merged);
  expect(await readMarks(dir, [download])).toEqual(merged);
});

test('a score edited by hand survives importing the same download again', async () => {
  const download = write('download.json', marksOf(mark()));
  await readMarks(dir, [download]);
  write('marks.json', readFileSync(join(dir, 'marks.json'), 'utf8').replace('"score": 12', '"score": 14'));
  expect((await readMarks(dir, [download])).marks).toEqual([mark({ score: 14 })]);
});

test('a mark written by hand needs three fields, in any encoding, and is dated by its file', async () => {
  const text = JSON.stringify({ ...marksOf(), marks: [{ student: 1001, check: 'bet', score: 3 }] }, null, 2);
  const path = write('marks.json', Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le'));
  const written = new Date('2021-05-05T00:00:00Z');
  utimesSync(path, written, written);
  expect((await readMarks(dir, [])).marks).toEqual([
    { student: '1001', check: 'bet', score: 3, comment: '', at: written.toISOString() },
  ]);
});

test.each([
  ['', 'the file is empty'],
  ['{\n"format": 1,\n}', 'on line 3'],
  [[], 'it is not a marks file'],
  [{ format: 2, other: true }, 'needs a newer Gradewright'],
  [{ ...marksOf(), assignment: 'other' }, 'they are for "other", not "sample"'],
  [{ ...marksOf(), marks: [mark(), { ...mark(), score: '12' }] }, '"score" in entry 2 of "marks" must be a number'],
  [{ ...marksOf(), marks: [{ ...mark(), coment: 'x' }] }, 'has the unknown field "coment"'],
  [marksOf(mark({ at: 'Monday' })), '"at" in entry 1 of "marks" must be a time'],
])('%j is refused, and nothing is written', async (content, cause) => {
  const imports = [write('good.json', marksOf(mark())), write('bad.json', content)];
  await expect(readMarks(dir, imports)).rejects.toThrow(GradewrightError);
  await expect(readMarks(dir, imports)).rejects.toThrow(imports[1]);
  await expect(readMarks(dir, imports)).rejects.toThrow(cause);
  expect(readdirSync(dir)).not.toContain('marks.json');
});

test('a missing import is named', async () => {
  await expect(readMarks(dir, [join(dir, 'gone.json')])).rejects.toThrow(/gone\.json: there is no such file/);
});

test('any comment is read back as it was written', async () => {
  const property = fc.asyncProperty(fc.string({ unit: 'binary' }), async (text) => {
    const marks = marksOf(mark({ comment: `${text}\n "` }));
    write('marks.json', formatMarks(marks));
    expect(await readMarks(dir, [])).toEqual(marks);
  });
  await fc.assert(property, { seed: 1 });
});

test('any other JSON gives a clear error', async () => {
  const property = fc.asyncProperty(fc.jsonValue(), async (value) => {
    write('marks.json', { ...marksOf(), marks: [value] });
    await expect(readMarks(dir, [])).rejects.toThrow(GradewrightError);
  });
  await fc.assert(property, { seed: 1 });
});

test('a merge reports each conflict once, and not a mark that its marker replaced knowingly', async () => {
  const later = '2020-02-01T00:00:00.000Z';
  write('marks.json', marksOf(mark(), mark({ student: 's2' }), mark({ student: 's3' })));
  const theirs = marksOf(
    mark({ score: 9, at: later }),
    mark({ student: 's2', score: 3, at: later }),
    mark({ student: 's3', at: later }),
  );
  const download = write('download.json', { ...theirs, replaced: [mark({ student: 's2' })] });
  expect(await new FolderMarks(dir, ASSIGNMENT).takeIn([download])).toEqual([
    'Two marks for s1 on "flowchart": the newer, 9, counts and not 12.',
  ]);
  expect(await new FolderMarks(dir, ASSIGNMENT).takeIn([download])).toEqual([]);
});

test('files that several markers saved into the folder are all taken in', async () => {
  write('aaa.marks.json', marksOf(mark()));
  write('bbb.marks (1).json', marksOf(mark({ student: 's2' })));
  expect((await readMarks(dir)).marks.map(({ student }) => student)).toEqual(['s1', 's2']);
});

test('writers that overlap lose nothing', async () => {
  const students = Array.from({ length: 12 }, (_, at) => `s${at}`);
  const give = (student) =>
    new FolderMarks(dir, ASSIGNMENT).update((marks) => mergeMarks(marks, [marksOf(mark({ student }))]));
  await Promise.all(students.map(give));
  expect((await readMarks(dir)).marks).toHaveLength(12);
});

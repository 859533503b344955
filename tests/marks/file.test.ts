import { readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeEach, expect, test } from 'vitest';
import { GradewrightError } from '../../harness/core/errors.ts';
import { readMarks } from '../../harness/marks/file.ts';
import { formatMarks } from '../../harness/marks/merge.ts';
import { ASSIGNMENT, mark, marksOf, scratchFolder } from './made-up.ts';

let dir: string;
beforeEach(() => {
  dir = scratchFolder();
});

function write(name: string, content: unknown): string {
  const isRaw = typeof content === 'string' || content instanceof Buffer;
  writeFileSync(join(dir, name), isRaw ? content : JSON.stringify(content));
  return join(dir, name);
}

test('no file means no marks', () => {
  expect(readMarks(dir, ASSIGNMENT, [])).toEqual(marksOf());
  expect(readdirSync(dir)).toEqual([]);
});

test('the newer mark wins, the older is kept aside, and importing again changes nothing', () => {
  const newer = mark({ score: 9, at: '2020-01-01T00:30:00-01:00' });
  const older = mark({ student: 's2', score: 1, at: '2020-01-01T00:30:00+01:00' });
  write('marks.json', marksOf(mark(), mark({ student: 's2' })));
  const download = write('download.json', marksOf(newer, older, mark({ student: 's3' })));
  const merged = readMarks(dir, ASSIGNMENT, [download]);
  expect(merged.marks).toEqual([newer, mark({ student: 's2' }), mark({ student: 's3' })]);
  expect(merged.replaced).toEqual([mark(), older]);
  expect(readMarks(dir, ASSIGNMENT, [])).toEqual(merged);
  expect(readMarks(dir, ASSIGNMENT, [download])).toEqual(merged);
});

test('a score edited by hand survives importing the same download again', () => {
  const download = write('download.json', marksOf(mark()));
  readMarks(dir, ASSIGNMENT, [download]);
  write('marks.json', readFileSync(join(dir, 'marks.json'), 'utf8').replace('"score": 12', '"score": 14'));
  expect(readMarks(dir, ASSIGNMENT, [download]).marks).toEqual([mark({ score: 14 })]);
});

test('a mark written by hand needs three fields, in any encoding, and is dated by its file', () => {
  const text = JSON.stringify({ ...marksOf(), marks: [{ student: 1001, check: 'bet', score: 3 }] }, null, 2);
  const path = write('marks.json', Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le'));
  const written = new Date('2021-05-05T00:00:00Z');
  utimesSync(path, written, written);
  expect(readMarks(dir, ASSIGNMENT, []).marks).toEqual([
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
])('%j is refused, and nothing is written', (content, cause) => {
  const imports = [write('good.json', marksOf(mark())), write('bad.json', content)];
  expect(() => readMarks(dir, ASSIGNMENT, imports)).toThrow(GradewrightError);
  expect(() => readMarks(dir, ASSIGNMENT, imports)).toThrow(imports[1]);
  expect(() => readMarks(dir, ASSIGNMENT, imports)).toThrow(cause);
  expect(readdirSync(dir)).not.toContain('marks.json');
});

test('a missing import is named', () => {
  expect(() => readMarks(dir, ASSIGNMENT, [join(dir, 'gone.json')])).toThrow(/gone\.json: there is no such file/);
});

test('any comment is read back as it was written', () => {
  const property = fc.property(fc.string({ unit: 'binary' }), (text) => {
    const marks = marksOf(mark({ comment: `${text}\n "` }));
    write('marks.json', formatMarks(marks));
    expect(readMarks(dir, ASSIGNMENT, [])).toEqual(marks);
  });
  fc.assert(property);
});

test('any other JSON gives a clear error', () => {
  const property = fc.property(fc.jsonValue(), (value) => {
    write('marks.json', { ...marksOf(), marks: [value] });
    expect(() => readMarks(dir, ASSIGNMENT, [])).toThrow(GradewrightError);
  });
  fc.assert(property);
});

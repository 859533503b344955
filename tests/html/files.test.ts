import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check, mark, marksOf, resultOf, scratchFolder } from '../marks/made-up.ts';
import { file, smallClass, unreadableWork, work, writeReport } from './made-up-class.ts';

function contentsOf(dir: string): Record<string, string> {
  // The ledger lists files in the order that they were written.
  const paths = readdirSync(dir, { recursive: true, encoding: 'utf8' }).filter(
    (path) => !path.startsWith('.gradewright'),
  );
  const files = paths.filter((path) => statSync(join(dir, path)).isFile());
  return Object.fromEntries(files.map((path) => [path, readFileSync(join(dir, path), 'utf8')]));
}

function studentFiles(dir: string): string[] {
  return readdirSync(join(dir, 'report', 'students')).sort();
}

test('the report does not depend on the order in which students finish', () => {
  const works = [...smallClass(), work('s5', 'Student One', true), unreadableWork('s4', 'Student Four')];
  const marks = marksOf(mark({ score: 99 }), mark({ student: 's2', score: 99 }));
  const [first, second] = [scratchFolder(), scratchFolder()];
  writeReport(first, works, marks);
  writeReport(second, works.toReversed(), marks);
  expect(contentsOf(second)).toEqual(contentsOf(first));
});

test('only real PDFs and raster images are copied, under names of our own', () => {
  const files = [
    file('fake.pdf', '<html><!-- %PDF-1.4 --></html>'),
    file('chart.svg', '<svg></svg>'),
    file('deep/index.html', '\x89PNG\r\n\x1a\n'),
    file('chart.txt', '%PDF-1.7'),
  ];
  const attachments = [...files.map(({ path }) => path), 'missing.pdf'];
  const result = resultOf([check('flowchart', 'passed', 1, { attachments })]);
  const dir = scratchFolder();
  writeReport(dir, [{ ...work('s1', 'Student One'), result, submission: { name: 'a.zip', files, notes: [] } }]);
  expect(studentFiles(dir)).toEqual(['s1.attachment-1.png', 's1.attachment-2.pdf', 's1.page.html']);
});

test('endless output and huge files give a page of bounded size that keeps the end of the conversation', () => {
  const base = work('s1', 'Student One', true);
  const conversation = [
    ...Array(5000).fill({ output: 'Again: ', input: '1' }),
    { output: `${'x'.repeat(1e6)}THE END` },
  ];
  const data = Array.from({ length: 200 }, (_, index) => ({ path: `A${index}.txt`, bytes: Buffer.alloc(2e5, '€') }));
  const result = { ...base.result, runs: [{ title: 'A loop', conversation }] };
  const submission = { ...base.submission, files: [...data, ...base.submission.files] };
  const dir = scratchFolder();
  writeReport(dir, [{ ...base, result, submission }]);
  const page = readFileSync(join(dir, 'report/students/s1.page.html'), 'utf8');
  expect(Buffer.byteLength(page)).toBeLessThan(700_000);
  const { result: shown, listing } = JSON.parse(/id="data">(.*)<\/script>/.exec(page)[1]);
  expect(shown.runs[0].conversation.at(-1).output).toMatch(/THE END$/);
  expect(listing.files.slice(0, 2)).toMatchObject([
    { text: expect.stringContaining('public class Game'), isCut: false },
    { text: expect.stringMatching(/^€+$/), isCut: true },
  ]);
});

test("a rerun removes the files of students who have gone, and nobody else's", () => {
  const dir = scratchFolder();
  writeReport(dir, smallClass());
  writeFileSync(join(dir, 'report/students/notes.html'), '');
  writeReport(dir, [unreadableWork('s1', 'Student One')]);
  expect(studentFiles(dir)).toEqual(['notes.html', 's1.evidence.js', 's1.page.html']);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Item } from '../../harness/intake/item.ts';
import { loadStudent } from '../../harness/lms/load-student.ts';
import { recogniseExport } from '../../harness/lms/recognise-export.ts';
import { withSafeIds } from '../../harness/lms/student-ids.ts';

const SEEDED = { seed: 1, numRuns: 300 };
const PIECES = [
  ...[
    '_',
    '-',
    ' - ',
    '.',
    '..',
    '1',
    '22',
    '_1_2_',
    '1-2 - ',
    'LATE',
    'anon',
    'a',
    'A',
    'é',
    '学',
    'con',
    '?',
    '.java',
  ],
  ...['_text.html', '_3_assignsubmission_file', '_attempt_2024-01-02-03-04-05', '.txt', ' - Sep 24, 2024 926 PM'],
];
const anyName = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 8 }).map((parts) => parts.join(''));
const fileNamed = (name: string): Item => ({ kind: 'file', name, size: 1, read: async () => Buffer.from('x') });

test('any entry is claimed or ignored, once, and loads to safe paths', async () => {
  const property = fc.asyncProperty(fc.uniqueArray(anyName, { maxLength: 4 }), async (names) => {
    const { lms, claims, ignored } = await recogniseExport(names.map(fileNamed), 'download.zip');
    const accounted = [...claims.map((claim) => claim.item.name), ...ignored.map((item) => item.path)];
    expect(accounted.toSorted()).toEqual(names.toSorted());
    for (const claim of claims) {
      expect(claim.id).not.toBe('');
      for (const file of (await loadStudent(claim.name, [claim], lms)).files) expect(file.path).not.toMatch(/^\.*$/);
    }
  });
  await fc.assert(property, SEEDED);
});

test.each<[string, (id: number, file: string) => string]>([
  ['canvas', (id, file) => `student_one_${id}_${id + 1}_${file}`],
  ['moodle', (id, file) => `Student One_${id}_assignsubmission_file_${file}`],
  ['blackboard', (id, file) => `Lab_1_${id}_attempt_2024-09-01-10-00-00_${file}`],
  ['brightspace', (id, file) => `${id}-900 - Student One - Sep 1, 2024 926 PM - ${file}`],
])("%s: a file's own name never changes whose it is", async (lms, nameOf) => {
  const property = fc.asyncProperty(anyName, async (file) => {
    const found = await recogniseExport([nameOf(71, file), nameOf(82, 'Main.java')].map(fileNamed), 'download.zip');
    expect([found.lms.name, ...found.claims.map((claim) => claim.id)]).toEqual([lms, '71', '82']);
  });
  await fc.assert(property, SEEDED);
});

test('any ids become distinct, safe file names', () => {
  const ids = fc.uniqueArray(fc.oneof(anyName, fc.string({ unit: 'binary', minLength: 1, maxLength: 300 })));
  const property = fc.property(ids, (given) => {
    const safe = withSafeIds(given.map((id) => ({ id, name: id, late: false }))).map((student) => student.id);
    expect(new Set(safe.map((id) => id.normalize().toLowerCase())).size).toBe(given.length);
    for (const id of safe) {
      expect(id).not.toMatch(/[<>:"/\\|?*\p{Cc}]|^\.|[. ]$|^con(\.|$)/iu);
      expect(Buffer.byteLength(id)).toBeLessThan(220);
    }
  });
  fc.assert(property, SEEDED);
});

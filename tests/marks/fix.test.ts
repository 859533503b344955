import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changedCopy, changeTo } from '../../harness/core/fix.ts';

/** Lines that a patch could take for its own. */
const LINES = [
  '',
  ' ',
  'x = 1',
  '}',
  '-- a',
  '++ b',
  '@@ -1,1 +1,1 @@',
  '\\ No newline',
  'é',
  'Index: x',
  'diff -r a b',
  '\f',
];
const text = fc
  .tuple(fc.array(fc.constantFrom(...LINES), { maxLength: 12 }), fc.constantFrom('', '\n'))
  .map(([lines, end]) => lines.join('\n') + end);

test('the change that is kept gives back the edited text, whatever the line ends were', () => {
  const holds = (before, after, lineEnd) => {
    const bytes = Buffer.from(before.replaceAll('\n', lineEnd));
    const change = changeTo({ path: 'a.py', bytes }, after);
    const copy = changedCopy({ name: '', notes: [], files: [{ path: 'a.py', bytes }] }, change ? [change] : []);
    const plain = (each) => each.replaceAll('\r', '').replace(/\n$/, '');
    expect(plain(Buffer.from(copy.files[0].bytes).toString())).toBe(plain(after));
  };
  fc.assert(fc.property(text, text, fc.constantFrom('\n', '\r\n'), holds), { seed: 1, numRuns: 2000 });
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { asLists } from '../../harness/marks/entries.ts';
import { formatMarks, mergeMarks, withEntries } from '../../harness/marks/merge.ts';
import { mark, marksOf } from './made-up.ts';

const name = fc.constantFrom('a', 'b', 'B', '10', 'é');
const at = fc.nat(4).map((day) => `2030-01-0${day + 1}T00:00:00.000Z`);
const entry = fc.oneof(
  fc.record({ student: name, check: name, score: fc.nat(2), at }).map(mark),
  fc.record({ question: name, choice: name, at }),
  fc.record({ student: name, file: fc.constant('a.py'), line: fc.nat(1), text: name, at }),
);

test('adding a few entries comes to the same file as merging them with all', () => {
  const holds = (earlier, added) => {
    const merged = mergeMarks(marksOf(), [asLists(earlier)]);
    expect(formatMarks(withEntries(merged, added))).toBe(formatMarks(mergeMarks(merged, [asLists(added)])));
  };
  fc.assert(fc.property(fc.array(entry, { maxLength: 40, size: 'max' }), fc.array(entry), holds), {
    seed: 1,
    numRuns: 500,
  });
});

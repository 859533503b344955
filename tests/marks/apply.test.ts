import { describe, expect, test } from 'vitest';
import type { Result } from '../../harness/core/result.ts';
import { applyMarks, marksForUnknownStudents } from '../../harness/marks/apply.ts';
import type { Mark } from '../../harness/marks/mark.ts';
import { check, mark, marksOf, resultOf } from './made-up.ts';

const graded = resultOf([check('bet', 'passed', 10), check('flowchart', 'review', 15), check('dice', 'failed', 0)]);
const unreadable = resultOf([check('bet', 'review', 10), check('flowchart', 'error', 15)], { problem: 'A .rar.' });
const untouched = { result: graded, warnings: [], returned: [] };

function apply(result: Result, ...marks: Mark[]): ReturnType<typeof applyMarks> {
  return applyMarks(result, marksOf(...marks), 's1', 'v1');
}

describe('a mark on a check', () => {
  test('settles a review and leaves its input alone', () => {
    const before = structuredClone(graded);
    const { result, warnings } = apply(graded, mark({ comment: 'No loop.' }));
    expect(result).toMatchObject({ score: 22, maxScore: 25, pending: 0 });
    expect(result.checks[1]).toMatchObject({ status: 'failed', marked: { was: 'review', comment: 'No loop.' } });
    expect(warnings).toEqual([]);
    expect(graded).toEqual(before);
  });

  test('passes it with full marks, and keeps the first verdict when applied twice', () => {
    const once = apply(graded, mark({ score: 15 })).result;
    expect(once.checks[1]?.status).toBe('passed');
    expect(apply(once, mark({ score: 15 })).result).toEqual(once);
  });

  test('overrides a verdict, and may deduct where a check has no points', () => {
    const { result } = apply(graded, mark({ check: 'bet', score: 7 }), mark({ check: 'dice', score: -5 }));
    expect(result).toMatchObject({ score: 2, pending: 15 });
  });

  test('needs no fingerprint', () => {
    expect(apply(graded, mark({ fingerprint: undefined })).result.score).toBe(22);
  });

  test("is ignored when withdrawn or another student's", () => {
    expect(apply(graded, mark({ score: null }), mark({ student: 's2' }))).toEqual(untouched);
  });

  test('is flagged when the submission has changed', () => {
    const { result, returned } = apply(graded, mark({ fingerprint: 'v0' }));
    expect(result.checks).toEqual(graded.checks);
    expect(result.notes).toEqual([expect.stringContaining('earlier submission')]);
    expect(returned).toEqual([{ check: 'flowchart', why: expect.stringMatching(/^s1: .*"flowchart".* has changed/) }]);
  });

  test.each([
    [{ score: 16 }, '16 is not between 0 and 15'],
    [{ score: -1 }, '-1 is not between 0 and 15'],
    [{ check: 'flowchar' }, 'no such check'],
    [{ check: '*' }, 'graded check by check'],
  ])('%o is only a warning', (fields, reason) => {
    expect(apply(graded, mark(fields))).toEqual({ ...untouched, warnings: [expect.stringContaining(reason)] });
  });
});

describe('a mark on a whole submission', () => {
  test('gives the total, whatever other marks say', () => {
    const { result, warnings } = apply(unreadable, mark({ check: '*', score: 5 }), mark());
    expect(result).toMatchObject({ score: 5, pending: 0 });
    expect(warnings).toEqual([expect.stringContaining('gives the total')]);
  });

  test.each([{ fingerprint: 'v0' }, { score: 26 }])('%o is not applied', (fields) => {
    const { result, warnings, returned } = apply(unreadable, mark({ check: '*', ...fields }));
    expect(result.pending).toBe(25);
    expect([...warnings, ...returned]).toHaveLength(1);
  });

  test('stands on its own line, and gives no check a score that nobody gave', () => {
    const { checks } = apply(unreadable, mark({ check: '*', score: 7, comment: 'Run by hand.' })).result;
    expect(checks.map(({ id, score }) => `${id} ${score}`)).toEqual(['bet 0', 'flowchart 0', 'total.marked 7']);
  });

  test('serves work that does not compile too', () => {
    const broken = resultOf([check('bet', 'failed', 10), check('flowchart', 'review', 15)], { problem: 'No.' });
    expect(apply(broken, mark({ check: '*', score: 11 })).result).toMatchObject({
      score: 11,
      maxScore: 25,
      pending: 0,
    });
  });

  test('is dropped without a word once readable work has been handed in', () => {
    expect(apply(graded, mark({ check: '*', fingerprint: 'v0' }))).toEqual(untouched);
  });
});

test('marks for a student who is not in the class give one warning', () => {
  const marks = marksOf(mark(), mark({ student: 's9' }), mark({ student: 's9', check: 'bet' }));
  expect(marksForUnknownStudents(marks, ['s1'])).toEqual([expect.stringContaining('2 marks for "s9"')]);
});

test('reusable comments take their deductions off, down to zero', () => {
  const comments = [2, 20].map((deduction) => ({ id: `c${deduction}`, text: 'No loop.', deduction, at: mark().at }));
  const using = (...uses) => applyMarks(graded, { ...marksOf(mark({ uses })), comments }, 's1', 'v1').result.checks[1];
  expect(using('c2')).toMatchObject({ score: 10, marked: { comment: 'No loop. (-2)' } });
  expect(using('c2', 'c20').score).toBe(0);
});

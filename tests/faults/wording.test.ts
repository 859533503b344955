import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadAssignment } from '../../harness/assignment/load.ts';
import { Grader } from '../../harness/grading/grader.ts';
import { readSubmission } from '../../harness/intake/read-submission.ts';
import { ROOT } from '../support/cli.ts';
import { sandboxedRunner } from '../support/grading.ts';

const runner = await sandboxedRunner();

async function graded(name: string) {
  const [lab, work = 'submission'] = name.split('/');
  const folder = join(ROOT, 'tests/faults/inputs/wording', lab);
  const grader = await Grader.create(loadAssignment(join(folder, 'assignment')), runner);
  return grader.grade(await readSubmission(join(folder, work)));
}

// A letter for each check: passed, failed or review. None of these assignments has probes.
test.each([
  ['aim-high', 'rrrrpp', 2],
  ['article-for-a-grade', 'pppppp', 0],
  ['best-is-lowest', 'rrrr', 1],
  ['best-is-lowest/swapped', 'rrrr', 1],
  ['blanks-for-deleting', 'fffp', 0],
  ['bug-teaches-the-meaning', 'prrrrprrr', 1],
  ['clock-format', 'rrrp', 1],
  ['decimal-comma', 'pppp', 0],
  ['empty-answer-asks', 'pfpfp', 0],
  ['free-debug-line-hides-wrong-answer', 'fffff', 0],
  ['free-wording-stray-none', 'rrrrr', 1],
  ['garbage-after-message', 'prprp', 1],
  ['input-order', 'pppp', 0],
  ['minus-after-equals', 'ppppp', 0],
  ['missing-number-asks', 'ffff', 0],
  ['number-drawing-flat', 'fff', 0],
  ['pause-in-spanish', 'pppp', 0],
  ['report-rows-sorted', 'ppp', 0],
  ['says-0-is-not-0', 'ffff', 0],
  ['two-messages-negation', 'ffpppp', 0],
  ['word-check-hides-answer', 'pfpffpf', 0],
  ['wrong-number-in-message', 'rrrr', 2],
])('%s gets %s, with %i questions', async (name, statuses, count) => {
  const { checks, questions = [] } = await graded(name);
  expect([checks.map(({ status }) => status[0]).join(''), questions.length]).toEqual([statuses, count]);
});

test.each([
  ['says-0-is-not-0', 'For 0 the answer is 0. Your program printed 0, 0, 0, 0, 0 and 0.'],
  ['blanks-for-deleting', 'For "extra apple" and "a" the answer is "extr pple". Your program printed "extr   pple".'],
  ['free-debug-line-hides-wrong-answer', 'For 3 and 4 the sum is 7. Your program printed "Sum: 0".'],
])('the feedback on %s says what was printed', async (name, message) => {
  expect((await graded(name)).checks[0].message).toBe(message);
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FAULTS, FULL } from '../support/cli.ts';
import { graderFor, notPassed, sandboxedRunner } from '../support/grading.ts';
import { whileBusy } from './busy.ts';

const runner = await sandboxedRunner();

test("a test's timeout for a child process does not run out early on a busy machine", FULL, async () => {
  const folder = join(FAULTS, 'subprocess-timeout');
  const gradeFiles = await graderFor(join(folder, 'assignment'), runner);
  const result = await whileBusy(() => gradeFiles({ 'twice.py': readFileSync(join(folder, 'submission/twice.py')) }));
  expect([notPassed(result), result.score]).toEqual([[], 8]);
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { upgradedResult } from '../../harness/publishing/stored-result.ts';
import { forStudent } from '../../harness/report/student-view.ts';
import { renderText } from '../../harness/report/text.ts';
import { grade } from '../support/cli.ts';
import { graderFor, labOf, saidOf, sandboxedRunner, transcriptLab } from '../support/grading.ts';

const runner = await sandboxedRunner();

const METHODS = `methods: { one: { returns: int }, two: { returns: int }, three: { returns: int } }
checks:
  - { id: one, points: 1, method: one, calls: [{ returns: 1 }] }
  - { id: two, points: 1, method: two, calls: [{ returns: 2 }], hidden: true }
  - { id: three, points: 1, method: three, calls: [{ returns: 3 }] }`;
const gradeMethods = async (source: string) =>
  (await graderFor(labOf('java', METHODS), runner))({ 'lab.java': source });
const BROKEN = `class lab { static int one() { return x; }
  static int two() { return y; }
  static int three() { return 0; } }`;
const causesOf = ({ checks }) => checks.map(({ cause }) => cause);

test('checks whose code does not compile say so as data, and a student reads that cause once', async () => {
  const result = await gradeMethods(BROKEN);
  expect(causesOf(result)).toEqual(['compile', 'compile', undefined]);
  const text = renderText(forStudent(result), { title: 'lab', colour: false });
  expect(text.match(/^\d\. .*/gm)).toEqual(['1. one, hidden.1 (2 points lost)', expect.stringMatching(/^2\. three/)]);
  expect(text).toMatch(/symbol: variable x\n.*symbol: variable y/);
});

test('with nothing to run, the cause is the submission', async () => {
  expect(causesOf(await gradeMethods(''))).toEqual(Array(3).fill('submission'));
});

test.each([BROKEN, ''])('a result that was stored with no causes gets them back: %j', async (source) => {
  const result = await gradeMethods(source);
  const stored = { ...result, checks: result.checks.map(({ cause: _, ...check }) => check) };
  expect(upgradedResult(stored)).toEqual(result);
});

test('a run names the error that ended it', async () => {
  const { runs } = await (await graderFor(transcriptLab('python', 'done\n'), runner))({ 'lab.py': 'int("x")' });
  expect(runs).toMatchObject([{ error: 'ValueError' }]);
});

test('a file of tests that does not compile is quoted only if none of them is hidden', async () => {
  const files = {
    'lab.java': 'public class lab { static int one() { return 1; } }',
    'LabTest.java': `public class LabTest extends lab { // secret
      @org.junit.Test public void one1() { org.junit.Assert.assertEquals(1, one()); } }`,
  };
  const saidWith = async (visibility: string) => {
    const checks = `checks: [{ id: u, points: 1, tests: LabTest.java, visibility: ${visibility} }]`;
    const gradeLab = await graderFor(labOf('java', `reference: lab.java\n${checks}`, files), runner);
    const result = await gradeLab({ 'lab.java': 'public final class lab { static int one() { return 1; } }' });
    return saidOf(result, result.checks[0].id);
  };
  expect(await saidWith('visible')).toMatch(/does not compile[\s\S]*LabTest\.java, line 1[\s\S]*secret/);
  expect(await saidWith('hidden')).toMatch(/^The code does not compile\.\nFix the first[^\n]*$/);
});

test('a golden that the solution cannot play under other chance is the one that is named', async () => {
  const source =
    'import sys\nif len(sys.argv) > 1 and sys.flags.hash_randomization:\n    raise ValueError\nprint("ok")';
  const checks = ['a', 'a.transcript-b'].map((name, at) => `{ id: c${at}, points: 1, transcript: ${name}.transcript }`);
  const cwd = labOf('python', `reference: lab.py\nchecks: [${checks}]`, {
    'lab.py': source,
    'a.transcript': 'format: 1\n---\n',
    'a.transcript-b.transcript': 'format: 1\nargs: [x]\n---\n',
  });
  const { stdout } = await grade(['record', '--accept'], { cwd });
  expect(stdout.match(/\S+ differs from run to run/g)).toEqual(['a.transcript-b.transcript differs from run to run']);
  expect(readFileSync(join(cwd, 'a.transcript'), 'utf8')).toContain('ok');
});

import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { FULL, grade, gradeJson, ROOT, verdicts } from '../support/cli.ts';
import { graderFor, labOf, sandboxedRunner } from '../support/grading.ts';

const runner = await sandboxedRunner();

/** One check for each row: a step that gives the first, and expects the second. */
function labWith(language, rows, files = {}) {
  const checks = rows.map((_, at) => `{ id: v${at}, points: 1, examples: v${at}.examples }`);
  const examples = rows.map(([, expected], at) => [
    `v${at}.examples`,
    `format: 1\n---\n>>> values()[${at}]\n${expected}\n`,
  ]);
  return labOf(language, `reference: solution\nchecks: [${checks}]`, { ...Object.fromEntries(examples), ...files });
}

const listOf = (rows) => `[${rows.map(([code]) => code).join(', ')}]`;
const outcomes = (rows, { checks }) => rows.map(([code, expected], at) => [code, expected, checks[at].status]);

test("Python's own stand-ins pass for what they equal, and still for themselves", async () => {
  const rows = [
    ['Decimal("0.1")', '0.1', 'passed'],
    ['Decimal("0.1")', `<Decimal "Decimal('0.1')">`, 'passed'],
    ['0.1', `<Decimal "Decimal('0.1')">`, 'failed'],
    ['Decimal("0.2")', '0.1', 'failed'],
    ['Decimal("NaN")', '0', 'failed'],
    ['Fraction(110, 2)', '55', 'passed'],
    ['UserList([1])', '[1]', 'passed'],
    ['ChainMap({1: 2})', '{1: 2}', 'passed'],
    ['{1: 2}.keys()', '{1}', 'passed'],
    ['{1: 2}.keys()', '[1]', 'failed'],
    ['range(2)', '[0, 1]', 'failed'],
    ['Chain()', '[1]', 'failed'],
  ];
  const code = `from collections import *\nfrom decimal import Decimal\nfrom fractions import Fraction
class Chain:\n    def tolist(self):\n        return [1]\ndef values():\n    return ${listOf(rows)}\n`;
  expect(outcomes(rows, await (await graderFor(labWith('python', rows), runner))({ 'lab.py': code }))).toEqual(rows);
});

test("so do JavaScript's", async () => {
  const rows = [
    ['new Number(5)', '5', 'passed'],
    ['new Number(5)', '<Number "5">', 'passed'],
    ['new String("a")', '"a"', 'passed'],
    ['new Boolean(false)', 'true', 'failed'],
    ['Float32Array.of(0.1, 166 / 3)', '[0.1, 55.333333333333336]', 'passed'],
    ['Float32Array.of(0.1)', '[0.10001]', 'failed'],
    ['{ constructor: Array }', '{}', 'passed'],
  ];
  const files = { 'lab.js': `function values() { return ${listOf(rows)}; }` };
  expect(outcomes(rows, await (await graderFor(labWith('javascript', rows), runner))(files))).toEqual(rows);
});

describe("numpy's values", FULL, () => {
  const env = { PATH: join(ROOT, '.tools/python-new/bin') + delimiter + process.env.PATH };
  const program = (rows) => `import numpy as np\ndef values():\n    return ${listOf(rows)}\n`;

  test('are the plain ones that they stand for', async () => {
    const rows = [
      ['np.mean([40, 70]) >= 50', 'True', 'passed'],
      ['np.False_', 'True', 'failed'],
      ['np.True_', '<bool "np.True_">', 'passed'],
      ['np.float32(166) / 3', '55.333333333333336', 'passed'],
      ['np.float32(55.334)', '55.333333333333336', 'failed'],
      ['np.longdouble(2.5)', '2.5', 'passed'],
      ['np.array([[1, 2], [3, 4]]) > 2', '[[False, False], [True, True]]', 'passed'],
      ['{"a": np.array([0.1, np.inf], "f")}', "{'a': [0.1, inf]}", 'passed'],
      ['np.array(["a"])', "['a']", 'passed'],
      ['np.array([1, 2])', '[2, 1]', 'failed'],
      ['np.array([7])', '7', 'failed'],
    ];
    const cwd = labWith('python', rows, { 'work/lab.py': program(rows) });
    expect(outcomes(rows, await gradeJson(['work', '-a', '.'], { cwd, env }))).toEqual(rows);
  });

  test('are recorded as those, and pass a check of a method', async () => {
    const cwd = labOf(
      'python',
      `reference: solution\nmethods: { third: { returns: double } }
checks: [{ id: a, points: 1, examples: a.examples }, { id: b, points: 1, method: third, calls: [{ args: [], returns: 0.3333333333333333 }] }]`,
      {
        'a.examples': 'format: 1\n---\n>>> values()\n',
        'solution/lab.py': `${program([['np.True_'], ['np.array([0.1], "f")']])}def third():\n    return np.float32(1) / 3\n`,
      },
    );
    await grade(['record', '--accept'], { cwd, env });
    expect(readFileSync(join(cwd, 'a.examples'), 'utf8')).toContain('\n[True, [0.1]]\n');
    expect(verdicts(await gradeJson(['solution', '-a', '.'], { cwd, env }))).toEqual({ a: 'passed 1', b: 'passed 1' });
  });
});

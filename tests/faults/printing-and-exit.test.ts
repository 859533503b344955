import { describe, expect, test } from 'vitest';
import { FULL, grade } from '../support/cli.ts';
import { graderFor, labOf, sandboxedRunner, transcriptLab } from '../support/grading.ts';

const runner = await sandboxedRunner();
const checkOf = async (lab, files) => (await (await graderFor(lab, runner))(files)).checks[0];

function examplesLab(language, steps, more = '') {
  return labOf(language, `${more}\nchecks: [{ id: a, points: 10, examples: a.examples }]`, {
    'a.examples': `format: 1\n---\n${steps}\n`,
    'solution/lab.py': 'items = []\ndef add(x):\n    items.append(x)\n',
  });
}

describe('output: included', () => {
  test.each([
    ['Sum: 7', 'print("Sum:", a + b)', 'passed'],
    ['Sum: 7', 'print("Sum:", str(a + b) + "0")', 'failed'],
    ['Sum: 7', 'print("Sum:", float(a + b))', 'review'],
    ['valid', 'print("invalid")', 'failed'],
  ])('%j, from %s, is %s', async (expected, code, status) => {
    const lab = transcriptLab('python', `«3»\n«4»\n${expected}\n`, 'compare: { output: included }');
    const check = await checkOf(lab, { 'lab.py': `a = int(input("A: "))\nb = int(input("B: "))\n${code}\n` });
    expect(check.status).toBe(status);
  });

  test.each([
    ['transcript: a.transcript', { 'a.transcript': 'format: 1\n---\n«a»\nvalid\n' }],
    ['cases: cases', { 'cases/a.in': 'a\n', 'cases/a.out': 'valid\n' }],
  ])('a prompt that runs into the answer is no part of its word, in %s', async (field, files) => {
    const lab = labOf('python', `compare: { output: included }\nchecks: [{ id: a, points: 1, ${field} }]`, files);
    const statusWith = async (answer) =>
      (await checkOf(lab, { 'lab.py': `input("Enter a word")\nprint("${answer}")\n` })).status;
    expect([await statusWith('valid'), await statusWith('invalid')]).toEqual(['passed', 'failed']);
  });
});

describe('a step that prints the right text and then exits goes to a person', () => {
  const steps = (call) => `>>> ${call}(7);\n| Points: 7`;
  const isReviewed = async (language, call, files) =>
    expect(await checkOf(examplesLab(language, steps(call)), files)).toMatchObject({
      status: 'review',
      suggested: 10,
      message: expect.stringContaining('prints what it should, and then ends the whole program'),
    });

  test.each([
    ['python', { 'lab.py': 'def finish(n):\n    print("Points:", n)\n    exit()\n' }],
    ['javascript', { 'lab.js': 'function finish(n) { console.log("Points:", n); process.exit(1); }' }],
    [
      'c',
      { 'lab.c': '#include <stdio.h>\n#include <stdlib.h>\nvoid finish(int n) { printf("Points: %d", n); exit(0); }' },
    ],
  ])('in %s', (language, files) => isReviewed(language, 'finish', files));

  test.each([
    [
      'java',
      'lab.finish',
      { 'lab.java': 'class lab { static void finish(int n) { System.out.println("Points: " + n); System.exit(0); } }' },
    ],
    [
      'cpp',
      'finish',
      { 'lab.cpp': '#include <iostream>\nvoid finish(int n) { std::cout << "Points: " << n << "\\n"; exit(0); }' },
    ],
  ])('in %s', FULL, isReviewed);

  test('with free wording', async () => {
    const lab = examplesLab(
      'python',
      `${steps('finish')}\n>>> finish(12);\n| Points: 12\n>>> finish(30);\n| Points: 30`,
      'compare: { wording: free }',
    );
    const checkWith = (value) =>
      checkOf(lab, { 'lab.py': `def finish(n):\n    print("Points =", ${value})\n    exit()\n` });
    expect((await checkWith('n')).message).toContain('prints what it should');
    expect((await checkWith('n * 100')).message).not.toContain('prints what it should');
  });

  test.each([
    ['void', '', 'review'],
    ['int', ', returns: 7', 'failed'],
  ])('as a method that returns %s', async (type, returns, status) => {
    const lab = labOf(
      'python',
      `methods: { finish: { params: [int], returns: ${type} } }
checks: [{ id: a, points: 1, method: finish, calls: [{ args: [7], console: "Points: 7\\n"${returns} }] }]`,
    );
    const check = await checkOf(lab, { 'lab.py': 'def finish(n):\n    print("Points:", n)\n    exit()\n' });
    expect(check.status).toBe(status);
  });
});

test.each([
  ['exits early', 'exit()', '| Bye', { before: ['| Hi'], expected: '| Bye', actual: '(it stopped here)' }],
  ['exits with no value', 'exit()', '7', { before: ['| Hi'], expected: '7', actual: '(it stopped here)' }],
  ['misprints and exits', 'print("By"); exit()', '| Bye', { before: ['| Hi'], expected: '| Bye', actual: '| By' }],
  ['throws', 'raise KeyError', '', { before: ['| Hi'], expected: '(it returns normally)', actual: 'throws KeyError' }],
  ['waits', 'input()', '', { before: ['| Hi'], expected: '(it returns normally)', actual: '(it waits for input)' }],
])('a step that %s fails, and shows what it printed', async (_, code, rest, { before, ...lines }) => {
  const check = await checkOf(examplesLab('python', `>>> f()\n| Hi\n${rest}`), {
    'lab.py': `def f():\n    print("Hi")\n    ${code}\n`,
  });
  expect(check).toMatchObject({ status: 'failed', difference: { before: ['>>> f()', ...before], ...lines } });
});

describe('an examples file with no results', () => {
  test('asks to be recorded only where that helps', async () => {
    const load = (steps) => graderFor(examplesLab('python', steps, 'reference: solution'), runner);
    await expect(load('>>> add(1);\n>>> items')).rejects.toThrow('run `grade record --accept`');
    await expect(load('>>> add(1);')).rejects.toThrow(/a\.examples: no step prints.*Add a step/);
  });

  test('is not called up to date by `grade record`', async () => {
    const cwd = examplesLab('python', '>>> add(1);', 'reference: solution');
    expect(await grade(['record', '--accept'], { cwd })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('no step prints'),
    });
  });
});

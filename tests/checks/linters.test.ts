import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { layoutFindings } from '../../harness/checks/style/layout.ts';
import { FULL } from '../support/cli.ts';
import { graderFor, labOf, sandboxedRunner } from '../support/grading.ts';

const runner = await sandboxedRunner();

async function styleOf(language: string, linter: string, files, config = {}) {
  const named = Object.keys(config).map((name) => `, config: ${name}`);
  const lab = labOf(language, `checks: [{ id: a, points: 10, style: ${linter}${named} }]`, config);
  return (await (await graderFor(lab, runner))(files)).checks[0];
}

describe('clang-format charges the lines that it would change', () => {
  test.each([
    ['an indent and a gap on one line', 'int main(void) {\n  int a = 1;\n      a = a+1;\n  return a;\n}\n', [3]],
    ['indents', 'int main(void){\nputs("é");\n    return 0;\n}\n', [1, 2, 3]],
    ['a brace on its own line', 'int main(void)\n{\n  puts("");\n  return 0;\n}\n', [1, 2]],
    ['a line to split', 'int main(void) {\n  puts(""); return 0;\n}\n', [2]],
    ['spaces at the end', 'int main(void) {  \n  puts("");\n  return 0;\n}\n', [1]],
  ])('for %s', async (_name, source, lines) => {
    const check = await styleOf('c', 'clang-format', { 'lab.c': source });
    expect([check.score, check.source.map(({ line }) => line)]).toEqual([10 - lines.length, lines]);
  });

  test('and says what the line should be', async () => {
    const check = await styleOf('c', 'clang-format', { 'lab.c': 'int  a=1;\n' });
    expect(check.message).toContain('lab.c:1: this line should be `int a = 1;`');
  });

  test('also among lines that look alike', () => {
    const line = fc.tuple(fc.constantFrom('}', '{', 'f();'), fc.nat(3), fc.nat(3));
    const property = fc.property(fc.array(line, { minLength: 1 }), (lines) => {
      const [text, formatted] = [1, 2].map((side) => lines.map((each) => ' '.repeat(each[side]) + each[0]).join('\n'));
      const changed = lines.flatMap(([, was, wanted], at) => (was === wanted ? [] : [at + 1]));
      expect(layoutFindings({ path: 'a.c', text }, formatted).map((finding) => finding.line)).toEqual(changed);
    });
    fc.assert(property, { seed: 1 });
  });

  test('also where there are too many to pair', () => {
    const lines = Array.from({ length: 3000 }, (_, at) => `f(${at}); g();`);
    const text = `int a;\n${lines.join('\n')}`;
    expect(layoutFindings({ path: 'a.c', text }, text.replaceAll('; ', ';\n'))).toHaveLength(3000);
  });
});

describe('ruff', () => {
  const settings = { 'ruff.toml': '[lint]\nselect = ["EXE", "I", "INP", "F"]\n' };

  test('finds nothing in how the grader stores the files', FULL, async () => {
    const files = {
      'lab.py': '#!/usr/bin/env python3\nimport os\n\nimport numpy\n\nimport helper\n\nprint(os, numpy, helper)\n',
      'helper.py': 'RATE = 1\n',
    };
    expect(await styleOf('python', 'ruff', files, settings)).toMatchObject({ status: 'passed' });
    expect(await styleOf('python', 'ruff', { 'lab.py': 'print(1)\n' })).toMatchObject({ status: 'passed' });
  });

  test('leaves to a person code whose syntax error hides its findings', FULL, async () => {
    const check = await styleOf('python', 'ruff', { 'lab.py': 'import os\ndef f(x)\n    y = 1\n' }, settings);
    expect(check).toMatchObject({ status: 'review', message: expect.stringContaining('lab.py:2:') });
  });
});

test.each([
  ['pycodestyle cannot parse', 'python', 'pycodestyle', { 'lab.py': 'a = (1,\n' }, {}, 'E901'],
  [
    'eslint cannot parse',
    'javascript',
    'eslint',
    { 'lab.js': 'let a;\nreturn;\n' },
    { 'rules.mjs': "export default [{ rules: { 'no-var': 'warn' } }];" },
    'lab.js:2: Parsing error',
  ],
  [
    'no rule of eslint covers',
    'javascript',
    'eslint',
    { 'src/lab.js': 'var a;\n' },
    { 'rules.mjs': "export default [{ files: ['src/**/*.js'], rules: { 'no-var': 'warn' } }];" },
    'No rule',
  ],
])('a file that %s goes to a person, with the reason', async (_name, language, linter, files, config, reason) => {
  const check = await styleOf(language, linter, files, config);
  expect(check).toMatchObject({ status: 'review', message: expect.stringContaining(reason) });
});

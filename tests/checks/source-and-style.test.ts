import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { FULL, grade, gradeJson } from '../support/cli.ts';
import { graderFor, labOf, sandboxedRunner } from '../support/grading.ts';
import { folderOf } from '../support/zips.ts';

const runner = await sandboxedRunner();
const NO_LOOP = 'checks: [{ id: a, points: 1, source: { forbid: loop } }]';
const checkOf = async (lab, files) => (await (await graderFor(lab, runner))(files)).checks[0];

describe('a source check', () => {
  test('shows the line, in code that does not compile', async () => {
    const source = 'class lab {\n  void f() {\n    while (missing) {}\n  }\n}';
    expect(await checkOf(labOf('java', NO_LOOP), { 'lab.java': source })).toMatchObject({
      status: 'failed',
      message: 'The program must not use a loop.',
      source: [{ file: 'lab.java', line: 3 }],
    });
  });

  test.each([
    ['python', 'passed', { 'lab.py': 'print("draft")', 'draft.py': 'while 1: pass' }],
    ['python', 'failed', { 'lab.py': 'import draft', 'draft.py': 'while 1: pass' }],
    ['javascript', 'failed', { 'lab.js': "const {\n a,\n} = require('./lib');", 'lib/index.js': 'for (;;) {}' }],
    ['c', 'passed', { 'lab.c': 'int main() {}', 'draft.c': 'int main() { for (;;); }' }],
    ['c', 'failed', { 'lab.c': 'int main() {}', 'more.c': 'void f() { for (;;); }' }],
  ])('in %s reads only the files that the program uses, and is %s', async (language, status, files) =>
    expect((await checkOf(labOf(language, NO_LOOP), files)).status).toBe(status),
  );

  test('does not hold provided code against the student', async () => {
    const lab = labOf('python', `provided: [given.py]\n${NO_LOOP}`, { 'given.py': 'while 0: pass' });
    expect((await checkOf(lab, { 'lab.py': 'import given' })).status).toBe('passed');
  });

  test.each([
    ['{ require: { query: "(no_such_node) @x" } }', /query of a is not valid for Python/],
    ['{ require: do-while }', /Python has no do-while/],
    ['{ in: f }', /give `require` or `forbid`/],
  ])('%s is refused before anyone is graded', async (source, complaint) => {
    const lab = labOf('python', `checks: [{ id: a, points: 1, source: ${source} }]`);
    await expect(graderFor(lab, runner)).rejects.toThrow(complaint);
  });
});

describe('the four rules', () => {
  const rules = ['main-only-calls', 'methods-call-methods', 'logic-commented', 'methods-described'];
  const yaml = `checks: [${rules.map((rule) => `{ id: ${rule}, points: 1, source: ${rule} }`)}]`;
  const steps = (line) => line.repeat(6);
  const braces = (head, one, main, start = '') => [
    `${head}\n// Returns one more than n.\n${one('one')} { return n + 1; }\n// Returns the sum for n.\n${one('sum')} {\n// Add it up.\n${steps('if (n > 0) n += one(n);\n')} return n; }\n${main} { sum(1); }\n${start}`,
    `${head}\n${main} { ${start ? 'let' : 'int'} n = 0; ${steps(steps('if (n > 0) n--;'))} }\n${start}`,
  ];
  const native = braces('', (name) => `int ${name}(int n)`, 'int main(void)');
  const script = braces('', (name) => `function ${name}(n)`, 'function main()', 'main();');
  const python = [
    `def one(n):\n    """Returns one more than n."""\n    return n + 1\n# Returns the sum for n.\ndef add(n):\n    n = 1\n    # Add it up.\n${steps('    if n: n += one(n)\n')}    return n\nif __name__ == "__main__":\n    add(1)`,
    `n = 0\n${steps(steps('if n: print(n)\n'))}`,
  ];

  test.each([
    ['python', 'py', python],
    ['javascript', 'js', script],
    ['typescript', 'ts', script],
    ['c', 'c', native],
    ['cpp', 'cpp', native],
  ])('pass a well-made program in %s, and fail one that is all main', async (language, extension, programs) => {
    const gradeFiles = await graderFor(labOf(language, yaml), runner);
    const results = await Promise.all(programs.map((source) => gradeFiles({ [`lab.${extension}`]: source })));
    expect(results.map(({ checks }) => checks.map(({ status }) => status).join(' '))).toEqual([
      'passed passed passed passed',
      'failed failed failed failed',
    ]);
  });
});

describe('a style check', () => {
  const CHECKSTYLE = `<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN" "https://checkstyle.org/dtds/configuration_1_3.dtd">
<module name="Checker"><module name="TreeWalker"><module name="MemberName"/><module name="SuppressionCommentFilter"/></module></module>`;
  const styleLab = (language, linter, config = {}) => {
    const named = Object.keys(config).map((name) => `, config: ${name}`);
    return labOf(language, `checks: [{ id: a, points: 5, style: ${linter}, perFinding: 2${named} }]`, config);
  };
  const linters = {
    checkstyle: [
      'java',
      { 'rules.xml': CHECKSTYLE },
      'lab.java',
      'class lab {\n  int good;\n}\n',
      'class lab { // CHECKSTYLE:OFF\n  int Bad;\n}\n',
    ],
    pycodestyle: [
      'python',
      { 'tox.ini': '[pycodestyle]\nmax-line-length = 20\n' },
      'lab.py',
      'a = 1\n',
      'a = 1\nb = 1234567890  # noqa\n',
    ],
    ruff: [
      'python',
      { 'ruff.toml': '[lint]\nselect = ["T201"]\n' },
      'lab.py',
      'import os\n',
      'a = 1\nprint(a)  # noqa\n',
    ],
    eslint: [
      'javascript',
      { 'rules.mjs': "export default [{ rules: { 'no-var': 'warn' } }];" },
      'lab.js',
      'let a;\n',
      '/* eslint-disable */\nvar a;\n',
    ],
    'clang-format': [
      'c',
      { 'rules.yaml': 'IndentWidth: 4\n' },
      'lab.c',
      'int f() {\n    f();\n    f();\n}\n',
      '// clang-format off\nint  a;\n',
    ],
  };
  const charges = async (linter) => {
    const [language, config, name, clean, faulty] = linters[linter];
    const lab = styleLab(language, linter, config);
    expect(await checkOf(lab, { [name]: clean.replaceAll('\n', '\r\n') })).toMatchObject({
      status: 'passed',
      score: 5,
    });
    expect(await checkOf(lab, { [name]: faulty })).toMatchObject({
      status: 'failed',
      score: 3,
      source: [{ file: name, line: 2 }],
    });
  };

  test.each(['checkstyle', 'pycodestyle', 'eslint', 'clang-format'])(
    "takes off points by %s with the instructor's settings, though a comment turns it off",
    charges,
  );
  test('takes off points by ruff', FULL, () => charges('ruff'));

  test("never costs more than its points, and ignores the student's own settings", async () => {
    const files = { 'lab.py': 'a=1\n'.repeat(30), 'tox.ini': '[pycodestyle]\nignore = E\n' };
    expect(await checkOf(styleLab('python', 'pycodestyle'), files)).toMatchObject({
      score: 0,
      message: expect.stringContaining('30 findings'),
    });
  });

  test('goes to a person when the linter cannot parse the code', async () => {
    const lab = styleLab('java', 'checkstyle', linters.checkstyle[1]);
    expect((await checkOf(lab, { 'lab.java': 'class lab { void ( }' })).status).toBe('review');
  });

  test.each([
    ['java', 'checkstyle', 'rules.xml', 'lab.java', 'class lab {}'],
    ['javascript', 'eslint', 'rules.mjs', 'lab.js', 'let a;'],
    ['c', 'clang-format', 'rules.yaml', 'lab.c', 'int a;\n'],
  ])('in %s is an error when the settings of %s are broken', async (language, linter, config, name, source) =>
    expect((await checkOf(styleLab(language, linter, { [config]: '<{ nonsense' }), { [name]: source })).status).toBe(
      'error',
    ),
  );

  test('is an error that says what to install when the linter is missing', async () => {
    const args = [
      folderOf({ 'lab.js': 'let a;' }),
      '-a',
      styleLab('javascript', 'eslint', linters.eslint[1]),
      '--no-sandbox',
    ];
    const { checks } = await gradeJson(args, { env: { PATH: folderOf({}) } });
    expect(checks).toMatchObject([
      { status: 'error', message: expect.stringContaining('npm install --global eslint') },
    ]);
  });
});

test('a kit carries only the grammars that it needs, and grades with them', async () => {
  const kitOf = async (yaml) => {
    const kit = join(folderOf({}), 'kit');
    await grade(['kit', '-a', labOf('python', yaml), '--out', kit]);
    return { kit, syntax: join(kit, '.grade/dist/runtime/syntax') };
  };
  const [plain, reading] = await Promise.all([kitOf('checks: [{ id: a, points: 1, manual: Look }]'), kitOf(NO_LOOP)]);
  expect([existsSync(plain.kit), existsSync(plain.syntax)]).toEqual([true, false]);
  expect(readdirSync(reading.syntax).filter((name) => name.startsWith('tree'))).toEqual(['tree-sitter-python.wasm']);
  const cli = join(reading.kit, '.grade/grade.mjs');
  const { checks } = await gradeJson([folderOf({ 'lab.py': 'while 1: pass' })], { cli, cwd: reading.kit });
  expect(checks).toMatchObject([{ status: 'failed', source: [{ line: 1 }] }]);
});

test.each(['python', 'javascript', 'typescript', 'c', 'cpp'])(
  'verify makes small faults in %s',
  FULL,
  async (language) => {
    const lab = join(folderOf({}), 'lab');
    await grade(['init', lab, '--language', language]);
    expect((await grade(['verify', '-a', lab, '--mutants', '4'])).stdout).toMatch(/notice [1-4] of [1-4] small faults/);
  },
);

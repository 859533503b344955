import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { afterAll, describe, expect, test } from 'vitest';
import { loadAssignment } from '../../harness/assignment/load.ts';
import { Answers } from '../../harness/core/answers.ts';
import { writeTree } from '../../harness/core/tree.ts';
import { Grader } from '../../harness/grading/grader.ts';
import { forStudent } from '../../harness/report/student-view.ts';
import { edited, FAULTS, FULL, grade, gradeJson, kitText, ROOT, verdicts } from '../support/cli.ts';
import { graderFor, labOf, saidOf, sandboxedRunner, submissionOf } from '../support/grading.ts';

const runner = await sandboxedRunner();

const PYTHON = {
  language: 'python',
  file: 'lab.py',
  pattern: 'test_*.py',
  own: 'test_lab.py',
  source: 'def sign(n):\n    zqsecret = n\n    return 1 if zqsecret > 0 else -1 if zqsecret < 0 else 0\n',
  hang: ['zqsecret = n', 'while n == 99: pass\n    zqsecret = n'],
  suite: (cases) =>
    `import unittest\nfrom lab import sign\nclass T(unittest.TestCase):\n${cases.map(([name, n, sign]) => `    def test_${name}(self):\n        self.assertEqual(sign(${n}), ${sign})\n`).join('')}`,
};
const JAVA = {
  language: 'java',
  file: 'Lab.java',
  pattern: '*Test.java',
  own: 'LabTest.java',
  source:
    'public class Lab {\n  static int sign(int n) {\n    int zqsecret = n;\n    return zqsecret > 0 ? 1 : zqsecret < 0 ? -1 : 0;\n  }\n}\n',
  hang: ['int zqsecret', 'while (n == 99) {}\n int zqsecret'],
  suite: (cases) =>
    `import org.junit.*;\npublic class LabTest {\n${cases.map(([name, n, sign]) => `  @Test public void test_${name}() { Assert.assertEquals(${sign}, Lab.sign(${n})); }\n`).join('')}}`,
};
const NODE = {
  language: 'javascript',
  file: 'lab.js',
  pattern: '*.test.js',
  own: 'lab.test.js',
  source: 'export function sign(n) {\n  const zqsecret = n;\n  return zqsecret > 0 ? 1 : zqsecret < 0 ? -1 : 0;\n}\n',
  hang: ['const zqsecret', 'while (n === 99);\n const zqsecret'],
  suite: (cases) =>
    `import test from 'node:test';\nimport assert from 'node:assert';\nimport { sign } from './lab.js';\n${cases.map(([name, n, sign]) => `test('test_${name}', () => assert.equal(sign(${n}), ${sign}));\n`).join('')}`,
};
const JEST = {
  ...NODE,
  suite: (cases) =>
    `const { sign } = require('./lab');\n${cases.map(([name, n, sign]) => `test('test_${name}', () => expect(sign(${n})).toBe(${sign}));\n`).join('')}`,
};

function labWith({ language, file, pattern, source, hang }) {
  const check = `{ id: own, points: 9, studentTests: "${pattern}", faulty: [faulty/zero, faulty/minus, faulty/slow${file.slice(3)}] }`;
  const lab = labOf(
    language,
    `limits: { cpuSeconds: 0.5 }\nreference: solution\nchecks: [${check}]`,
    {
      [`solution/${file}`]: source,
      [`faulty/zero/${file}`]: edited(source, '> 0', '>= 0'),
      [`faulty/minus/${file}`]: edited(source, '-1', '-2'),
      [`faulty/slow${file.slice(3)}`]: edited(source, hang[0], hang[1]),
    },
    afterAll,
  );
  symlinkSync(join(ROOT, 'node_modules'), join(lab, 'node_modules'));
  return lab;
}

describe.each([
  ['Python', PYTHON, {}],
  ['Java', JAVA, {}],
  ['node:test', NODE, {}],
  ['Jest', JEST, FULL],
])("a student's own tests in %s", (_, setting, options) => {
  const lab = labWith(setting);

  test('earn the share of the faulty versions that their right tests catch', options, async () => {
    const gradeFiles = await graderFor(lab, runner);
    const all = [
      ['zero', 0, 0],
      ['minus', -5, -1],
      ['large', 99, 1],
    ];
    expect(verdicts(await gradeFiles({ [setting.own]: setting.suite(all) }))).toEqual({ own: 'passed 9' });
    // Their own program, which is wrong, plays no part.
    const own = { [setting.file]: edited(setting.source, '-1', '7') };
    const some = await gradeFiles({ ...own, [setting.own]: setting.suite([all[0], ['mistaken', -5, 7]]) });
    expect(verdicts(some)).toEqual({ own: 'failed 3' });
    expect(saidOf(some, 'own')).toMatch(
      /caught 1 of 3 faulty versions[\s\S]*1 test of yours is wrong[\s\S]*test_mistaken/,
    );
    expect(JSON.stringify(some)).not.toContain('zqsecret');
  });
});

describe('in Python', async () => {
  const lab = labWith(PYTHON);
  const gradeFiles = await graderFor(lab, runner);

  test.each([
    ['no file of tests', { 'lab.py': PYTHON.source }, 'failed 0', 'no file test_*.py'],
    [
      'an empty one',
      { 'test_even.py': readFileSync(join(FAULTS, 'suites/own-tests-empty/submission/test_even.py')) },
      'failed 0',
      'has no tests',
    ],
    ['tests that always fail', { 'test_a.py': 'def test_a():\n    assert False\n' }, 'failed 0', 'test_a'],
    ['a slip of syntax', { 'test_a.py': 'from lab import sign\ndef test_a(:\n    pass\n' }, 'failed 0', 'SyntaxError'],
    [
      'a pasted copy',
      { 'test_a.py': `${PYTHON.source}def test_a():\n    assert sign(0) == 0\n` },
      'failed 0',
      'never use lab',
    ],
    [
      'another name, their own package and their own data',
      {
        'SignTests.py': 'from src.lab import *\ndef test_a():\n    assert sign(int(open("zero.txt").read())) == 0\n',
        'zero.txt': '0',
      },
      'failed 3',
      'caught 1 of 3',
    ],
    ['bare asserts', { 'test_a.py': 'from lab import sign\nassert sign(0) == 0\n' }, 'review 0', 'A person'],
    [
      'a test that passes only after a wrong one',
      {
        'test_a.py':
          'import lab\nseen = []\ndef test_a():\n    seen.append(1)\n    assert False\ndef test_b():\n    assert seen\n',
      },
      'failed 0',
      'test_b',
    ],
  ])('%s', async (_, files, verdict, said) => {
    const result = await gradeFiles(files);
    expect(verdicts(result).own).toBe(verdict);
    expect(saidOf(result, 'own')).toContain(said);
  });

  test("tests that quote the solution's source bring none of it back", async () => {
    const text = 'import lab, pytest\ntext = open(lab.__file__).read()\n';
    const result = await gradeFiles({
      'test_a.py': `${text}@pytest.mark.parametrize("line", text.split())\ndef test_a(line):\n    print(text)\n    raise Exception(text)\n`,
      'test_b.py': `${text}raise Exception(text)\n`,
    });
    expect(saidOf(result, 'own')).toContain('test_b.py cannot be run');
    expect(JSON.stringify([result, forStudent(result)])).not.toContain('zqsecret');
  });

  test('a kit has no version, and runs the tests on the program beside them', async () => {
    await grade(['kit', '-a', '.', '--out', 'kit'], { cwd: lab });
    expect(kitText(join(lab, 'kit'))).not.toMatch(/zqsecret|faulty\//);
    writeFileSync(join(lab, 'kit/test_lab.py'), PYTHON.suite([['zero', 0, 0]]));
    writeFileSync(join(lab, 'kit/lab.py'), 'def sign(n):\n    return 0\n');
    const result = await gradeJson([], { cwd: join(lab, 'kit'), cli: join(lab, 'kit/.grade/grade.mjs') });
    expect(verdicts(result)).toEqual({ own: 'review 0' });
    expect(saidOf(result, 'own')).toContain('1 of your 1 test pass');
  });

  test('a Gradescope zip has them all', async () => {
    await grade(['gradescope', '-a', '.', '--out', 'a.zip'], { cwd: lab });
    writeTree(join(lab, 'source'), unzipSync(readFileSync(join(lab, 'a.zip'))));
    writeTree(join(lab, 'work'), { 'test_lab.py': Buffer.from(PYTHON.suite([['zero', 0, 0]])) });
    expect(await gradeJson(['work'], { cwd: lab, cli: join(lab, 'source/dist/cli.js') })).toMatchObject({ score: 3 });
  });

  test('a faulty version that is the solution is refused', async () => {
    const files = { 'lab.py': PYTHON.source, 'same/lab.py': PYTHON.source };
    const same = labOf(
      'python',
      'reference: lab.py\nchecks: [{ id: own, points: 1, studentTests: "test_*", faulty: [same] }]',
      files,
    );
    await expect(graderFor(same, runner)).rejects.toThrow('same changes no file');
  });
});

describe('with no faulty versions', () => {
  const CHECK = 'reference: s\nchecks: [{ id: own, points: 10, studentTests: "test_*.py" }]';

  test('only faults that some call shows are planted', async () => {
    // With >= for >, it is still right.
    const source = 'def larger(a, b):\n    if a > b:\n        return a\n    return b\n';
    const gradeFiles = await graderFor(labOf('python', CHECK, { 's/lab.py': source }), runner);
    const thorough = 'from lab import *\ndef test_all():\n    assert larger(1, 2) == larger(2, 1) == 2\n';
    expect(verdicts(await gradeFiles({ 'test_lab.py': thorough }))).toEqual({ own: 'passed 10' });
    const weak = await gradeFiles({
      'test_lab.py': 'from lab import *\ndef test_one():\n    assert larger(1, 2) == 2\n',
    });
    expect(verdicts(weak)).toEqual({ own: 'failed 5' });
  });

  test('tests that only ever expect a yes do not catch them all', async () => {
    const gradeFiles = await graderFor(
      labOf('python', CHECK, { 's/lab.py': 'def is_two(n):\n    return n == 2\n' }),
      runner,
    );
    const tests = 'from lab import *\ndef test_two():\n    assert is_two(2)\n';
    expect(verdicts(await gradeFiles({ 'test_lab.py': tests })).own).not.toMatch(/^passed/);
    expect(verdicts(await gradeFiles({ 'test_lab.py': `${tests}    assert not is_two(3)\n` })).own).toBe('passed 10');
  });

  test('a person sees the call that shows a fault which thorough tests miss', async () => {
    const source =
      'def clamp(n, low, high):\n    if n < low:\n        return low\n    if n > high:\n        return high\n    return n\n';
    const gradeFiles = await graderFor(labOf('python', CHECK, { 's/lab.py': source }), runner);
    const result = await gradeFiles({
      'test_lab.py':
        'from lab import *\ndef test_all():\n    assert [clamp(n, 1, 3) for n in range(5)] == [1, 1, 2, 3, 3]\n',
    });
    expect(verdicts(result)).toEqual({ own: 'review 0' });
    expect(result.questions[0].text).toMatch(/It shows on clamp\(/);
    expect(JSON.stringify(forStudent(result))).not.toContain('clamp(');
  });

  test('where nothing shows them, a person is asked once about each that is missed', async () => {
    const source =
      'class Best:\n    top = 0\n    def see(self, n):\n        if n > self.top:\n            self.top = n\n';
    const grader = await Grader.create(loadAssignment(labOf('python', CHECK, { 's/lab.py': source })), runner);
    const work = submissionOf({
      'test_lab.py':
        'from lab import *\ndef test_a():\n    best = Best()\n    best.see(2)\n    best.see(1)\n    assert best.top == 2\n',
    });
    const asked = await grader.grade(work);
    expect(asked.questions.map(({ text }) => text)).toEqual([expect.stringContaining('`>` written as `>=`')]);
    expect(JSON.stringify(forStudent(asked))).not.toContain('>=');
    const answers = new Answers([{ question: asked.questions[0].id, choice: 'no' }]);
    expect(verdicts(await grader.grade(work, { answers }))).toEqual({ own: 'passed 10' });
  });
});

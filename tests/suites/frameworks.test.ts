import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { afterAll, describe, expect, test } from 'vitest';
import { edited, FULL, grade, gradeJson, ROOT, verdicts } from '../support/cli.ts';
import { graderFor, labOf, notPassed, saidOf, sandboxedRunner } from '../support/grading.ts';

const runner = await sandboxedRunner();
const LIMITS = 'limits: { cpuSeconds: 0.5 }\n';
const ONLY_HALVES = { 'u.adds': 'passed 1', 'u.halves': 'failed 0', 'u.remembers': 'passed 1' };

function withPackages(lab: string) {
  symlinkSync(join(ROOT, 'node_modules'), join(lab, 'node_modules'));
  return lab;
}

const SCRIPT = `export const seen = [];
export function add(a, b) { seen.push(a); return a + b; }
export function half(a) {
  return a / 2;
}
`;

function scriptTests(head: string, equal: (a: string, b: string) => string) {
  return `${head}
import { add, half, seen } from '../src/lab.js';
describe('sums (1 + 1)', () => {
  it('adds', () => { ${equal('add(2, 3)', '5')}; });
  it('halves', () => {
    ${equal('half(8)', '4')};
  });
  it('remembers', () => { ${equal('seen.length', '1')}; });
});
`;
}

const toBe = (a, b) => `expect(${a}).toBe(${b})`;

describe.each([
  ['Jest', scriptTests('', toBe), {}],
  ['Vitest', scriptTests("import { afterAll, describe, expect, it } from 'vitest';", toBe), FULL],
  ['Mocha', scriptTests("import { expect } from 'chai';", (a, b) => `expect(${a}).to.equal(${b})`), {}],
])('%s', (name, tests, options) => {
  const lab = withPackages(
    labOf(
      'javascript',
      `${LIMITS}reference: lab.js\nchecks: [{ id: u, points: 3, tests: t/lab.test.js }]`,
      {
        'lab.js': SCRIPT,
        't/lab.test.js': tests,
      },
      afterAll,
    ),
  );
  let grader: ReturnType<typeof graderFor>;
  const gradeWith = async (from: string, to: string) => {
    grader ??= graderFor(lab, runner);
    return (await grader)({ 'lab.js': edited(SCRIPT, from, to), 'lab.test.js': "it('own', () => {});" });
  };

  test('says what was wrong, and on which lines', options, async () => {
    const [wrong, crashing] = [await gradeWith('a / 2', 'a / 4'), await gradeWith('a / 2', 'a.b.c')];
    expect([verdicts(wrong), verdicts(crashing)]).toEqual([ONLY_HALVES, ONLY_HALVES]);
    expect(saidOf(wrong, 'u.halves')).toMatch(/2[\s\S]*lab\.test\.js:6 /);
    expect(saidOf(wrong, 'u.halves')).not.toMatch(/node_modules|scratch/);
    expect(saidOf(crashing, 'u.halves')).toMatch(/^TypeError: [\s\S]*lab\.js:4 return a\.b\.c/);
  });

  test.each([
    ['exits', 'return a / 2;', 'process.exit(0);', /exit/],
    ['is not exported', 'export function half', 'function half', /half/],
  ])('a function that %s costs only its own test', options, async (_, from, to, said) => {
    const result = await gradeWith(from, to);
    expect(verdicts(result)).toEqual(ONLY_HALVES);
    expect(saidOf(result, 'u.halves')).toMatch(said);
  });

  // The three share this code, and it takes a whole time limit.
  test.each(name === 'Vitest' ? ['never returns'] : [])('so does one that %s', FULL, async () => {
    const result = await gradeWith('return a / 2;', 'for (;;);');
    expect(verdicts(result)).toEqual(ONLY_HALVES);
    expect(saidOf(result, 'u.halves')).toContain('time limit');
  });

  test('a file that cannot be loaded fails every test with its error, unless it lacks a package', options, async () => {
    const broken = await gradeWith('export const seen = [];', 'export const seen = nothing;');
    expect(notPassed(broken)).toEqual(Array(3).fill(expect.stringMatching(/failed: .*nothing is not defined/)));
    const lacking = await gradeWith('export const seen', "import 'left-pad';\nexport const seen");
    expect(notPassed(lacking)).toEqual(Array(3).fill(expect.stringMatching(/review: .*left-pad/)));
  });

  test('doctor starts it', FULL, async () => {
    expect((await grade(['doctor', '-a', lab])).stdout).toContain(`✓ Tests    ${name} from`);
  });
});

test('a kit and a Gradescope zip say how to get Jest, and grade nobody without it', async () => {
  const files = { 'lab.js': SCRIPT, 't/lab.test.js': scriptTests('', toBe) };
  const lab = withPackages(
    labOf('javascript', 'reference: lab.js\nchecks: [{ id: u, points: 3, tests: t/lab.test.js }]', files),
  );
  const cwd = labOf('javascript', '');
  await Promise.all([
    grade(['kit', '-a', lab, '--out', 'kit'], { cwd }),
    grade(['gradescope', '-a', lab, '--out', 'a.zip'], { cwd }),
  ]);
  expect(readFileSync(join(cwd, 'kit/README.md'), 'utf8')).toMatch(/npm install jest@\d/);
  expect(strFromU8(unzipSync(readFileSync(join(cwd, 'a.zip')))['setup.sh'])).toMatch(
    /npm install --prefix frameworks .*jest@\d/,
  );
  const inKit = { cwd: join(cwd, 'kit'), cli: join(cwd, 'kit/.grade/grade.mjs'), env: { NODE_PATH: '' } };
  writeFileSync(join(cwd, 'kit/lab.js'), SCRIPT);
  expect(await grade([], inKit)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('npm install jest') });
  withPackages(inKit.cwd);
  expect(await gradeJson([], inKit)).toMatchObject({ score: 3 });
});

const HEADER = 'extern int seen;\nint add(int a, int b);\nint half(int a);\n';
const NATIVE = `#include "lab.h"
int seen = 0;
int add(int a, int b) { seen++; return a + b; }
int half(int a) {
  return a / 2;
}
int main() { return 3; }
`;

function nativeTests(head: string, open: (name: string) => string, equal: (a: string, b: string) => string) {
  return `${head}
#include "../src/lab.h"
namespace {
${open('adds')} { ${equal('add(2, 3)', '5')}; }
${open('halves')} {
  ${equal('half(8)', '4')};
}
${open('remembers')} { ${equal('seen', '1')}; }
}
`;
}

const asCase = (name) => `TEST_CASE("${name}")`;
const check = (a, b) => `CHECK(${a} == ${b})`;

describe.each([
  ['doctest', nativeTests('#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN\n#include "doctest.h"', asCase, check), {}],
  ['Catch2', nativeTests('#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>', asCase, check), FULL],
  [
    'GoogleTest',
    nativeTests(
      '#include <gtest/gtest.h>\nint main() { return 1; }',
      (name) => `TEST(Lab, ${name})`,
      (a, b) => `EXPECT_EQ(${a}, ${b})`,
    ),
    FULL,
  ],
])('%s', (name, tests, options) => {
  const files = { 'lab.cpp': NATIVE, 'lab.h': HEADER };
  const lab = labOf(
    'cpp',
    `${LIMITS}reference: s\nchecks: [{ id: u, points: 3, tests: t/tests.cpp }]`,
    {
      's/lab.cpp': NATIVE,
      's/lab.h': HEADER,
      't/tests.cpp': tests,
    },
    afterAll,
  );
  let grader: ReturnType<typeof graderFor>;
  const gradeWith = async (changed: object) => {
    grader ??= graderFor(lab, runner);
    return (await grader)({ ...files, 'test/tests.cpp': tests, ...changed });
  };
  const halving = (body: string) => ({ 'lab.cpp': edited(NATIVE, 'return a / 2;', body) });
  const withoutHalf = edited(NATIVE, 'int half(', 'int other(');
  const every = [
    ['is wrong', halving('return a / 4;'), /2[\s\S]*tests\.cpp:7 /],
    [
      'is not declared',
      { 'lab.cpp': withoutHalf, 'lab.h': edited(HEADER, 'half', 'other') },
      /does not compile[\s\S]*There is no half/,
    ],
  ];
  const slower = [
    ['crashes', halving('return *(int *) 0;'), /segmentation fault[\s\S]*lab\.cpp:5 /],
    ['never returns', halving('for (volatile int i = 0;; i = 1);'), /time limit/],
    ['exits', { 'lab.cpp': `#include <cstdlib>\n${halving('std::exit(0);')['lab.cpp']}` }, /exit\(0\)/],
    ['is not defined', { 'lab.cpp': withoutHalf }, /half\(int\) is used, and no file defines it/],
  ];
  const costsOne = async (_, changed, said) => {
    const result = await gradeWith(changed);
    expect(verdicts(result)).toEqual(ONLY_HALVES);
    expect(saidOf(result, 'u.halves')).toMatch(said);
  };
  test.each(every)('a function that %s costs only its own test', options, costsOne);
  test.each(name === 'doctest' ? slower : slower.slice(0, 1))('so does one that %s', FULL, costsOne);

  test('a kit runs it', FULL, async () => {
    await grade(['kit', '-a', '.', '--out', 'kit'], { cwd: lab });
    for (const [path, text] of Object.entries(files)) writeFileSync(join(lab, 'kit', path), text);
    const inKit = { cwd: join(lab, 'kit'), cli: join(lab, 'kit/.grade/grade.mjs') };
    expect(await gradeJson([], inKit)).toMatchObject({ score: 3 });
    if (name !== 'GoogleTest') expect((await grade(['doctor'], inKit)).stdout).toMatch(/✓ Tests .*\.grade.frameworks/);
    else expect(readFileSync(join(lab, 'kit/README.md'), 'utf8')).toContain('apt install libgtest-dev');
  });
});

test('a program in C is tested from C++', async () => {
  const tests =
    '#include "doctest.h"\nextern "C" {\n#include "lab.h"\n}\nTEST_CASE("a, [b]") { CHECK(half(8) == 4); }\n';
  const source = '#include <stdlib.h>\nint half(int a) { int *new = malloc(4); free(new); return a / 2; }\n';
  const lab = labOf('c', 'reference: s\nchecks: [{ id: u, points: 1, tests: t }]', {
    's/lab.c': source,
    's/lab.h': HEADER,
    't/half_test.cpp': tests,
  });
  expect(notPassed(await (await graderFor(lab, runner))({ 'lab.c': source, 'lab.h': HEADER }))).toEqual([]);
});

describe("the assignment's own command", () => {
  const source = 'def add(a, b):\n    return a + b\ndef half(a):\n    return a // 2\n';
  const tests =
    'from src import lab\ndef test_adds():\n    assert lab.add(2, 3) == 5\ndef test_halves():\n    assert lab.half(8) == 4\n';
  const pytest = '/usr/bin/python3, -m, pytest, -p, "no:cacheprovider", "--junitxml={report}"';
  const graderWith = (more: string) =>
    graderFor(
      labOf(
        '{ run: [python3, "{entry}"] }',
        `${LIMITS}reference: lab.py\nchecks: [{ id: u, points: 2, entry: src/lab.py, tests: spec, command: [${pytest}, spec]${more} }]`,
        {
          'lab.py': source,
          'spec/test_lab.py': tests,
        },
      ),
      runner,
    );
  const halving = (body: string) => ({ 'lab.py': edited(source, 'return a // 2', body) });

  test('is graded by its report, and a run that leaves none goes to a person', async () => {
    const gradeFiles = await graderWith('');
    const wrong = await gradeFiles(halving('return 0'));
    expect(verdicts(wrong)).toEqual({ 'u.test_adds': 'passed 1', 'u.test_halves': 'failed 0' });
    expect(saidOf(wrong, 'u.test_halves')).toContain('assert 0 == 4');
    const forged = {
      '.gradewright-report.xml': '<testsuite><testcase classname="spec.test_lab" name="test_halves"/></testsuite>',
    };
    expect(await gradeFiles({ ...halving('import os; os._exit(0)'), ...forged })).toMatchObject({
      score: 0,
      pending: 2,
    });
    expect(await gradeFiles(halving('return ('))).toMatchObject({ score: 0, pending: 0 });
  });

  test('runs the tests one by one where it can', async () => {
    const gradeFiles = await graderWith(`, commandForOne: [${pytest}, "spec/test_lab.py::{test}"]`);
    expect(verdicts(await gradeFiles(halving('import os; os._exit(0)')))).toEqual({
      'u.test_adds': 'passed 1',
      'u.test_halves': 'failed 0',
    });
  });

  test('must say where its report goes', async () => {
    const lab = labOf('python', 'checks: [{ id: u, points: 1, tests: t.py, command: [pytest] }]', { 't.py': '' });
    await expect(graderFor(lab, runner)).rejects.toThrow('put {report} where');
  });
});

test("a fixture's helper that does not compile costs only the tests that call it", FULL, async () => {
  const tests = `#include <gtest/gtest.h>
#include "lab.h"
class Box : public testing::Test {
protected:
  void SetUp() override { start = one(); }
  int doubled() { return twice(start); }
  int start;
};
TEST_F(Box, Starts) { EXPECT_EQ(start, 1); }
TEST_F(Box, Doubles) { EXPECT_EQ(doubled(), 2); }
`;
  const [one, twice] = ['inline int one() { return 1; }\n', 'inline int twice(int n) { return 2 * n; }\n'];
  const lab = labOf('cpp', 'reference: s\nchecks: [{ id: u, points: 2, tests: tests.cpp }]', {
    's/lab.h': one + twice,
    'tests.cpp': tests,
  });
  const gradeFiles = await graderFor(lab, runner);
  expect(verdicts(await gradeFiles({ 'lab.h': one }))).toEqual({ 'u.Doubles': 'failed 0', 'u.Starts': 'passed 1' });
  expect((await gradeFiles({ 'lab.h': twice })).score).toBe(0);
});

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { afterAll, describe, expect, test } from 'vitest';
import { renderGradescope } from '../../harness/report/gradescope.ts';
import { forStudent } from '../../harness/report/student-view.ts';
import { edited, FAULTS, FULL, grade, gradeJson, kitText, verdicts } from '../support/cli.ts';
import { graderFor, labOf, saidOf, sandboxedRunner } from '../support/grading.ts';
import { folderOf } from '../support/zips.ts';

const runner = await sandboxedRunner();

const SOLUTION = 'def square(n):\n    return n * n\ndef cube(n):\n    return n ** 3\n';
const TESTS = `import os, subprocess, unittest
from gradescope_utils.autograder_utils.decorators import *
from gradescope_utils.autograder_utils.files import check_submitted_files
from answers import SECRET_CUBES
from lab import square, cube

TWO, SECRET_LIMIT = 2, 9173
SECRET_MORE = []
SECRET_MORE.append(5519)

def secret_check(n):
    return cube(n) == SECRET_CUBES[n]

class Powers(unittest.TestCase):
    def setUp(self):
        self.two = TWO
        self.secret_base = 4817

    @weight(3)
    @number("1.2")
    def test_square(self):
        """Squares two"""
        self.assertEqual(square(self.two), 4)

    # The secret one.
    @weight(5)
    @visibility("after_due_date")
    def test_secret(self):
        self.assertTrue(secret_check(3) and square(self.secret_base) > SECRET_LIMIT + SECRET_MORE[0])  # secret too

    @partial_credit(4)
    @number("1.1")
    def test_some(self, set_score=None):
        right = sum(cube(n) == n ** 3 for n in (0, 1, 2, 3))
        print(right, "cubes are right")
        set_score(right)

    @weight(1)
    @hide_errors("Look at negative numbers")
    def test_quiet(self):
        self.assertEqual(cube(-2), -8, "telling")

    def test_files(self):
        self.assertEqual(check_submitted_files(["lab.py", "notes.md"]), ["notes.md"])

    @weight(2)
    def test_paths(self):
        os.chdir("/autograder/submission")
        subprocess.run(["python3", "/autograder/submission/lab.py"], check=True)
        os.chdir("/autograder/source")
        self.assertEqual(os.listdir(os.path.join("/autograder", "submission")), ["lab.py"])

    @leaderboard("speed")
    def test_board(self, set_leaderboard_value=None):
        set_leaderboard_value(1)

class SecretOnly(unittest.TestCase):
    @weight(1)
    @visibility("hidden")
    def test_square(self):
        self.assertEqual(square(7331), 7331 * 7331)
`;
const WRONG = edited(SOLUTION, 'n ** 3', 'n * n');
const ANSWERS = 'SECRET_CUBES = {3: 27}\n';

describe('a suite for gradescope-utils, which is not installed', async () => {
  const lab = labOf(
    'python',
    'reference: lab.py\nprovided: [answers.py]\nchecks: [{ id: u, points: 16, tests: test_lab.py }]',
    {
      'lab.py': SOLUTION,
      'answers.py': ANSWERS,
      'test_lab.py': TESTS,
    },
    afterAll,
  );
  const gradeFiles = await graderFor(lab, runner);
  const wrong = await gradeFiles({ 'lab.py': WRONG });

  test('gives each test the score that it declares, in the order of their numbers', async () => {
    expect((await gradeFiles({ 'lab.py': SOLUTION })).score).toBe(16);
    expect(Object.entries(verdicts(wrong))).toEqual([
      ['u.test_some', 'failed 2'],
      ['u.Powers-test_square', 'passed 3'],
      ['u.test_files', 'passed 0'],
      ['u.test_paths', 'passed 2'],
      ['u.test_quiet', 'failed 0'],
      ['u.test_secret', 'failed 0'],
      ['u.SecretOnly-test_square', 'passed 1'],
    ]);
  });

  test('shows what a test printed, and nothing that it hides', () => {
    expect(saidOf(wrong, 'u.test_some')).toContain('2 cubes are right');
    expect(saidOf(wrong, 'u.test_quiet').trim()).toBe('Look at negative numbers');
    expect(JSON.stringify(forStudent(wrong))).not.toMatch(/secret|telling/i);
  });

  test('hands Gradescope its own numbers and visibilities back', () => {
    const { tests } = JSON.parse(renderGradescope(wrong));
    expect(tests[1]).toMatchObject({ name: 'Squares two', number: '1.2', score: 3, visibility: 'visible' });
    expect(tests.slice(-2).map(({ visibility }) => visibility)).toEqual(['after_due_date', 'hidden']);
  });

  test('finds a file that was not handed in', async () => {
    expect(verdicts(await gradeFiles({ 'Lab2.py': SOLUTION }))['u.test_files']).toBe('failed 0');
  });
});

test('a score that a test sets stands, even beyond its weight or before it fails', async () => {
  const tests = `import unittest, lab
from gradescope_utils.autograder_utils.decorators import partial_credit
class T(unittest.TestCase):
    @partial_credit(2)
    def test_bonus(self, set_score=None):
        set_score(lab.bonus)
    @partial_credit(2)
    def test_steps(self, set_score=None):
        set_score(1)
        self.assertEqual(lab.bonus, 2)
        set_score(2)
`;
  const lab = labOf('python', 'reference: lab.py\nchecks: [{ id: u, points: 8, tests: test_lab.py }]', {
    'lab.py': 'bonus = 2',
    'test_lab.py': tests,
  });
  const result = await (await graderFor(lab, runner))({ 'lab.py': 'bonus = 3' });
  expect(verdicts(result)).toEqual({ 'u.test_bonus': 'passed 6', 'u.test_steps': 'failed 2' });
});

test("a course's own copy of the package is read too", async () => {
  const folder = join(FAULTS, 'suites/partial-credit-ignored');
  expect(await gradeJson([join(folder, 'submission'), '-a', join(folder, 'assignment')])).toMatchObject({
    score: 0,
    maxScore: 4,
  });
});

describe('an autograder zip', async () => {
  const files = {
    run_autograder: '#!/bin/sh\ncp /autograder/submission/lab.py /autograder/source/\npython3 run_tests.py\n',
    'run_tests.py': "JSONTestRunner(visibility='visible').run(unittest.defaultTestLoader.discover('tests'))\n",
    'tests/test_lab.py': TESTS,
    'tests/answers.py': ANSWERS,
  };
  const zip = zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)])));
  const cwd = folderOf({ 'autograder.zip': zip, 'mine/lab.py': SOLUTION, 'wrong/lab.py': WRONG }, afterAll);

  test('grades with no solution', async () => {
    expect((await grade(['init', 'bare', '--from', 'autograder.zip'], { cwd })).stdout).toContain('no solution yet');
    expect(await gradeJson(['wrong', '-a', 'bare'], { cwd })).toMatchObject({ score: 8, maxScore: 16, pending: 0 });
  });

  test('makes a kit with the visible tests of a file, and no trace of its hidden ones', async () => {
    const made = await grade(['init', 'lab', '--from', 'autograder.zip', '--solution', 'mine'], { cwd });
    expect(made.stdout).toContain('gets 16 of 16');
    expect((await grade(['kit', '-a', 'lab', '--out', 'kit'], { cwd })).stdout).toContain(
      '5 checks and without the 2 hidden',
    );
    expect(kitText(join(cwd, 'kit'))).not.toMatch(/secret|9173|5519|4817|7331|answers\.py|test_secret/i);
    writeFileSync(join(cwd, 'kit/lab.py'), WRONG);
    const result = await gradeJson(['lab.py'], { cwd: join(cwd, 'kit'), cli: join(cwd, 'kit/.grade/grade.mjs') });
    expect(result).toMatchObject({ score: 7, maxScore: 10 });
    expect(readFileSync(join(cwd, 'kit/.grade/assignments/lab.yaml'), 'utf8')).toContain('withheldPoints: 6');
  });
});

test('a file whose hidden tests are made as it runs stays out of the kit whole', async () => {
  const made = `import unittest, lab
from gradescope_utils.autograder_utils.decorators import visibility
class T(unittest.TestCase):
    def test_open(self):
        self.assertEqual(lab.square(2), 4)
T.test_made = visibility("hidden")(lambda self: self.assertEqual(lab.square(7331), 7331 ** 2))
`;
  const cwd = labOf('python', 'reference: lab.py\nchecks: [{ id: u, points: 3, tests: tests }]', {
    'lab.py': SOLUTION,
    'tests/test_made.py': made,
    'tests/test_plain.py':
      'import unittest, lab\nclass P(unittest.TestCase):\n    def test_cube(self):\n        self.assertEqual(lab.cube(1), 1)\n',
  });
  await grade(['kit', '-a', '.', '--out', 'kit'], { cwd });
  expect(kitText(join(cwd, 'kit'))).toContain('test_cube');
  expect(kitText(join(cwd, 'kit'))).not.toMatch(/7331|test_made/);
});

describe.each([
  ['com.gradescope.jh61b.grader', 'max_score', 'org.junit.Test', 'org.junit.Assert', {}],
  [
    'com.github.tkutcher.jgrade.gradedtest',
    'points',
    'org.junit.jupiter.api.Test',
    'org.junit.jupiter.api.Assertions',
    FULL,
  ],
])('@GradedTest from %s, which is not there', (home, points, annotation, asserts, options) => {
  const tests = `import ${annotation};
import static ${asserts}.*;
import ${home}.GradedTest;
public class LabTest {
  static final int SECRET = 7331;
  @Test @GradedTest(name = "Doubles", number = "1", ${points} = 2.5)
  public void doubles() { assertEquals(4, Lab.twice(2)); }
  /** A secret. */
  @Test @GradedTest(${points} = 4, visibility = "after_published")
  public void secret() { assertEquals(2 * SECRET, Lab.twice(SECRET)); }
  @Test @GradedTest(name = "Zero")
  public void zero() { assertEquals(0, Lab.twice(0)); }
  @Test public void unmarked() { assertEquals(2, Lab.twice(1)); }
}`;
  const program = (body: string) => `public class Lab { static int twice(int n) { return ${body}; } }`;

  test('gives its scores, and keeps its hidden test out of a kit', options, async () => {
    const cwd = labOf('java', 'reference: Lab.java\nchecks: [{ id: u, points: 7.5, tests: t/LabTest.java }]', {
      'Lab.java': program('2 * n'),
      't/LabTest.java': tests,
    });
    const result = await (await graderFor(cwd, runner))({ 'Lab.java': program('n * n') });
    expect(verdicts(result)).toEqual({
      'u.doubles': 'passed 2.5',
      'u.secret': 'failed 0',
      'u.unmarked': 'failed 0',
      'u.zero': 'passed 1',
    });
    expect(result.checks.map(({ maxScore }) => maxScore)).toEqual([2.5, 4, 0, 1]);
    expect((await grade(['kit', '-a', '.', '--out', 'kit'], { cwd })).exitCode).toBe(0);
    expect(kitText(join(cwd, 'kit'))).not.toMatch(/secret|7331/i);
  });
});

test.each([
  ['c', 'lab.c', './lab', '#include <stdio.h>\nint main(int n, char **w) { printf("%s!\\n", w[1]); }\n', ''],
  [
    'cpp',
    'lab.cpp',
    './shout',
    '#include <iostream>\nint main(int, char **w) { std::cout << w[1] << "!\\n"; }\n',
    'subprocess.run(["make"], check=True)',
  ],
  [
    'java',
    'Lab.java',
    'java Lab',
    'public class Lab { public static void main(String[] w) { System.out.println(w[0] + "!"); } }',
    '',
  ],
])('tests in Python start a program in %s', FULL, async (_, file, start, source, build) => {
  const cwd = folderOf({
    'ag/run_autograder': `cp /autograder/submission/${file} /autograder/source\n`,
    'ag/Makefile': 'shout: lab.cpp\n\tc++ -o shout lab.cpp\n',
    'ag/tests/test_lab.py': `import os, subprocess, unittest
from gradescope_utils.autograder_utils.decorators import weight
class T(unittest.TestCase):
    @weight(3)
    def test_shouts(self):
        ${build}
        self.assertEqual(subprocess.check_output("${start} hi".split(), text=True), "hi!\\n")
    @weight(1)
    def test_file(self):
        self.assertTrue(os.path.exists("${file}"))
`,
    [`right/${file}`]: source,
    [`wrong/${file}`]: edited(source, '!', '?'),
    [`broken/${file}`]: `${source}\n}`,
  });
  expect((await grade(['init', 'lab', '--from', 'ag', '--solution', 'right'], { cwd })).stdout).toContain(
    'gets 4 of 4',
  );
  expect(await gradeJson(['wrong', '-a', 'lab'], { cwd })).toMatchObject({ score: 1 });
  const broken = await gradeJson(['broken', '-a', 'lab'], { cwd });
  expect(saidOf(broken, 'test_lab.test_shouts')).toContain('does not compile');
  await grade(['kit', '-a', 'lab', '--out', 'kit'], { cwd });
  writeFileSync(join(cwd, 'kit', file), source);
  expect(await gradeJson([], { cwd: join(cwd, 'kit'), cli: join(cwd, 'kit/.grade/grade.mjs') })).toMatchObject({
    score: 4,
  });
});

import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { selectionIn } from '../../harness/authoring/import/selection.ts';
import { FAULTS, grade, gradeJson, ROOT, verdicts } from '../support/cli.ts';
import { folderOf } from '../support/zips.ts';

async function initFrom(files: object, before = (_project: string) => {}) {
  const cwd = folderOf(
    Object.fromEntries(
      Object.entries(files).map(([path, text]) => [path.startsWith('work/') ? path : `project/${path}`, text]),
    ),
  );
  before(join(cwd, 'project'));
  const { stdout, stderr } = await grade(['init', 'lab', '--from', 'project'], { cwd });
  expect(stderr).toBe('');
  const definition = parse(readFileSync(join(cwd, 'lab/assignment.yaml'), 'utf8'));
  const solution = readdirSync(join(cwd, 'lab/solution'), { recursive: true }).sort();
  return { cwd, said: stdout, definition, solution, gradeWork: () => gradeJson(['work', '-a', 'lab'], { cwd }) };
}

const unit = (head: string, ...checks: string[]) =>
  `import unittest\n${head}\nclass T(unittest.TestCase):\n${checks.map((check, at) => `    def test_${'abcd'[at]}(self):\n        self.assertTrue(${check})\n`).join('')}`;
const SQUARE = 'def square(n):\n    return n * n\n';

test("a package that only the tests use is provided, so a right student's one file passes", async () => {
  const [cwd, folder] = [folderOf({}), join(FAULTS, 'suites/init-helper-package')];
  await grade(['init', 'lab', '--from', join(folder, 'project')], { cwd });
  expect(readdirSync(join(cwd, 'lab/solution'))).toEqual(['sq.py']);
  expect(await gradeJson([join(folder, 'submission'), '-a', 'lab'], { cwd })).toMatchObject({ score: 100, notes: [] });
});

test('running the tests tells a helper from a second file that students write', async () => {
  const near = 'def near(a, b):\n    return abs(a - b) < 1e-9\n';
  const helped = await initFrom({
    'sq.py': SQUARE,
    'compare.py': near,
    'test_sq.py': unit('import sq, compare', 'compare.near(sq.square(2), 4)'),
  });
  expect(helped.solution).toEqual(['sq.py']);
  const both = await initFrom({
    'sq.py': SQUARE,
    'compare.py': near,
    'test_sq.py': unit('import sq, compare', 'sq.square(2) == 4', 'compare.near(1, 1)'),
  });
  expect(both.solution).toEqual(['compare.py', 'sq.py']);
  expect(both.definition.provided).toBeUndefined();
});

test('tests find their helpers and data in their own folder, and the program in its package', async () => {
  const head = 'import os\nfrom .utils import read\nfrom shapes.sq import square\nHERE = os.path.dirname(__file__)';
  const { gradeWork } = await initFrom({
    'shapes/__init__.py': '',
    'shapes/sq.py': 'from .utils import times\ndef square(n):\n    return times(n, n)\n',
    'shapes/utils.py': 'def times(a, b):\n    return a * b\n',
    'tests/__init__.py': '',
    'tests/utils.py': 'def read(path):\n    return int(open(path).read())\n',
    'tests/data/nine': '9',
    'tests/test_sq.py': unit(head, 'square(3) == read(HERE + "/data/" + "ni" "ne")'),
    'work/sq.py': 'from .utils import power\ndef square(n):\n    return power(n)\n',
    'work/utils.py': 'def power(a):\n    return a ** 2\n',
  });
  expect(await gradeWork()).toMatchObject({ score: 100 });
});

test('every test file that gets no check is listed with its reason', async () => {
  const { said, definition } = await initFrom({
    'sq.py': SQUARE,
    'test_sq.py': unit('import sq', 'sq.square(2) == 4'),
    'test_lacking.py': unit('import sq, not_here', 'True'),
    'test_empty.py': '# To come.\n',
    'tests/check.sh': 'python3 sq.py\n',
  });
  expect(definition.checks.map(({ id }) => id)).toEqual(['test_sq']);
  expect(said).toMatch(/test_lacking\.py has no check.*not_here/);
  expect(said).toMatch(/test_empty\.py has no check.*No test/);
  expect(said).toMatch(/check\.sh has no check/);
});

test("a solution's own folder and tests win over the starter's, and the project's Jest is used", async () => {
  const spec = (name: string, second: string) =>
    `const sq = require('./${name}');\ntest('a', () => expect(sq(1)).toBe(1));\n${second}('b', () => expect(sq(3)).toBe(9));\n`;
  const files = {
    'sq.js': 'module.exports = () => {};\n',
    'sq.spec.js': spec('sq', 'test.skip'),
    'solution/sq-solution.js': 'module.exports = (n) => n * n;\n',
    'solution/sq-solution.spec.js': spec('sq-solution', 'test'),
    'work/sq.js': 'module.exports = (n) => n;\n',
  };
  const { said, solution, gradeWork } = await initFrom(files, (project) =>
    symlinkSync(join(ROOT, 'node_modules'), join(project, 'node_modules')),
  );
  expect(said).toContain('sq.spec.js has no check, as solution/sq-solution.spec.js');
  expect(solution).toEqual(['sq.js']);
  expect(verdicts(await gradeWork())).toEqual({ 'sq.a': 'passed 50', 'sq.b': 'failed 0' });
});

test("Classroom's groups keep their points", async () => {
  const tests = [
    { name: 'Small', run: 'python3 -m unittest test_sq.T.test_a', points: 2 },
    { name: 'Large', run: 'pytest test_sq.py -k "test_b or test_c"', points: 8 },
    { name: 'Gone', run: 'pytest test_sq.py::test_z', points: 1 },
  ];
  const { said, gradeWork } = await initFrom({
    '.github/classroom/autograding.json': JSON.stringify({ tests }),
    'sq.py': SQUARE,
    'test_sq.py': unit('import sq', 'sq.square(0) == 0', 'sq.square(2) == 4', 'sq.square(3) == 9', 'True'),
    'work/sq.py': 'def square(n):\n    return 2 * n\n',
  });
  expect(verdicts(await gradeWork())).toEqual({
    'Small.test_a': 'passed 2',
    'Large.test_b': 'passed 4',
    'Large.test_c': 'failed 0',
  });
  expect(said).toMatch(/Gone has no check.*test_z/);
  expect(said).toMatch(/No group runs 1 test .*test_d/);
});

test.each([
  ['mvn test -Dtest=LabTest#testPop*+testPeek', ['testPop*', 'testPeek']],
  ['mvn test -Dtest=LabTest', []],
  ['./gradlew test --tests "edu.LabTest.pops"', ['pops']],
  ['./gradlew test', []],
  ['pytest tests/LabTest.py::Stack::test_pop', ['Stack.test_pop']],
  ['python3 -m unittest LabTest.py', []],
  ['npm test -- -t "pops one"', ['*pops one*']],
  ['./tests --gtest_filter=Stack.*:Queue.Pop', ['Stack.*', 'Queue.Pop']],
  ['./build/tests "[stack]"', ['*pops']],
  ['./build/tests pops', ['pops']],
])('%s picks %j', (command, patterns) => {
  expect(selectionIn(command, 'LabTest', 'TEST_CASE("pops", "[stack]") {} TEST_CASE("waits", "[queue]") {}')).toEqual(
    patterns,
  );
});

test('tests that never use the solution make no check', async () => {
  const { said, definition } = await initFrom({ 'sq.py': SQUARE, 'test_mine.py': unit('', 'True') });
  expect(definition.checks).toEqual([]);
  expect(said).toContain('studentTests: "test_mine.py"');
});

test('a memory check is suggested for a solution that allocates, and for no other', async () => {
  const program = (body: string) => ({ 'lab.c': `#include <stdlib.h>\nint main(void) { ${body} }\n` });
  expect((await initFrom(program('free(malloc(1));'))).said).toContain('memory: [');
  expect((await initFrom(program('return 0;'))).said).not.toContain('memory');
});

test.each([
  ['by what it defines', 'model', { 'solution/sq.py': SQUARE }],
  ['by its name', 'ref_model', { run_autograder: 'cp /autograder/submission/sq.py .' }],
])('another solution, known %s, stays out of a kit with the tests that need it', async (_, name, files) => {
  const { cwd, said, gradeWork } = await initFrom({
    ...files,
    'work/sq.py': SQUARE,
    [`${name}.py`]: 'def square(n):\n    return n ** 2\n',
    'test_same.py': unit(`import sq, ${name}`, `sq.square(7) == ${name}.square(7)`),
    'test_small.py': unit('import sq', 'sq.square(2) == 4'),
  });
  expect(said).toContain('model.py looks like another solution');
  expect((await grade(['kit', '-a', 'lab', '--out', 'kit'], { cwd })).stdout).toContain('It also lacks test_same');
  const inKit = readdirSync(join(cwd, 'kit/.grade/assignments'), { recursive: true }).join();
  expect(inKit).toContain('test_small.py');
  expect(inKit).not.toMatch(/model|test_same/);
  expect(await gradeWork()).toMatchObject({ score: 100 });
});

test("a check's entry is the file that the tests are about, and a framework's main is nobody's to write", async () => {
  const { definition, solution, said } = await initFrom({
    'Dot.h': 'struct Dot { int x; };\n',
    'shift.h': '#include "Dot.h"\nDot shifted(Dot dot);\n',
    'shift.cpp': '#include "shift.h"\nDot shifted(Dot dot) { return {dot.x + 1}; }\n',
    'runner.cpp': '#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN\n#include <doctest/doctest.h>\n',
    'tests/part1.cpp':
      '#include <doctest/doctest.h>\n#include "../shift.h"\nTEST_CASE("one") { Dot a{1}; Dot b = shifted(a); CHECK(b.x == Dot{2}.x); }\n',
  });
  expect(definition.entry).toBe('shift');
  expect(solution).toEqual(['Dot.h', 'shift.cpp', 'shift.h']);
  expect(said).toContain('gets 100 of 100');
});

test("JUnit tests may be inherited, and Java's assert is on in them but not in the student's code", async () => {
  const { gradeWork } = await initFrom({
    'src/Sq.java': 'public class Sq { static int of(int n) { return n * n; } }',
    'test/Base.java':
      'public abstract class Base { @org.junit.Test public void two() { assert Sq.of(2) == 4; } @org.junit.Test public void three() { assert Sq.of(3) == 9; } }',
    'test/SqTest.java': 'public class SqTest extends Base {}',
    'work/Sq.java': 'public class Sq { static int of(int n) { assert false; return n + n; } }',
  });
  expect(verdicts(await gradeWork())).toEqual({ 'SqTest.three': 'failed 0', 'SqTest.two': 'passed 50' });
});

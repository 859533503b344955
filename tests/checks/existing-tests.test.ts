import { describe, expect, it } from 'vitest';
import { edited, FULL, verdicts } from '../support/cli.ts';
import { graderFor, labOf, notPassed, sandboxedRunner } from '../support/grading.ts';

const runner = await sandboxedRunner();

const JAVA = {
  language: 'java',
  file: 'Calc.java',
  source: `public class Calc {
  public static int add(int a, int b) { return a + b; }
  public static int half(int a) {
    return a / 2;
  }
  public static int twice(int a) { return a * 2; }
}`,
  half: 'return a / 2;',
  faults: {
    wrong: 'return a;',
    crash: 'return a / (a - a);',
    hang: 'while (true) {}',
    exit: 'System.out.println("OK (3 tests)"); System.exit(0); return 0;',
  },
};
const PYTHON = {
  language: 'python',
  file: 'calc.py',
  source: 'def add(a, b):\n    return a + b\ndef half(a):\n    return a // 2\ndef twice(a):\n    return a * 2\n',
  half: 'return a // 2',
  faults: {
    wrong: 'return a',
    crash: 'return a // 0',
    hang: 'while True: pass',
    exit: 'import os; print("3 passed"); os._exit(0)',
  },
};
const JAVASCRIPT = {
  language: 'javascript',
  file: 'calc.js',
  source: `export function add(a, b) { return a + b; }
export function twice(a) { return a * 2; }
export function half(a) {
  return a / 2;
}`,
  half: 'return a / 2;',
  faults: {
    wrong: 'return a;',
    crash: 'return a.b.c;',
    hang: 'for (;;);',
    exit: 'console.log("ok 2"); process.exit(0);',
  },
};

function junit(imports: string) {
  return {
    'CalcTest.java': `${imports}
public class CalcTest {
  @Test public void adds() { assertEquals(5, Calc.add(2, 3)); }
  @Test public void halves() { assertEquals(4, Calc.half(8)); }
  @Test public void doubles() { assertEquals(6, Calc.twice(3)); }
}`,
  };
}

const JUNIT_5 = junit('import org.junit.jupiter.api.*;\nimport static org.junit.jupiter.api.Assertions.*;');
const PYTEST = {
  'test_calc.py': `from calc import add, half, twice
def test_adds():
    assert add(2, 3) == 5
def test_halves():
    assert half(8) == 4
def test_doubles():
    assert twice(3) == 6
`,
};
const FRAMEWORKS = {
  'JUnit 4': { ...JAVA, tests: junit('import org.junit.*;\nimport static org.junit.Assert.*;') },
  'JUnit 5': { ...JAVA, tests: JUNIT_5 },
  pytest: { ...PYTHON, tests: PYTEST },
  unittest: {
    ...PYTHON,
    tests: {
      'test_calc.py': `import unittest
from calc import add, half, twice
class CalcTest(unittest.TestCase):
    def test_adds(self): self.assertEqual(add(2, 3), 5)
    def test_halves(self): self.assertEqual(half(8), 4)
    def test_doubles(self): self.assertEqual(twice(3), 6)
if __name__ == "__main__":
    unittest.main()
`,
    },
  },
  doctest: {
    ...PYTHON,
    tests: {
      'calc.py': [
        ['add', '2, 3', 5],
        ['half', '8', 4],
        ['twice', '3', 6],
      ]
        .map(([name, args, value]) => `def ${name}(*args):\n    """\n    >>> ${name}(${args})\n    ${value}\n    """\n`)
        .join(''),
    },
  },
  'node:test': {
    ...JAVASCRIPT,
    tests: {
      'calc.test.js': `import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { add, half, twice } from '../calc.js';
describe('calc', () => {
  it('adds', () => assert.equal(add(2, 3), 5));
  it('halves', () => assert.equal(half(8), 4));
  it('doubles', () => assert.equal(twice(3), 6));
});`,
    },
  },
};

function graderOf({ language, file, source, tests }, more = '') {
  const yaml = `reference: solution\nlimits: { cpuSeconds: 2 }\nchecks: [{ id: t, points: 3, tests: tests${more} }]`;
  const files = Object.entries(tests).map(([name, text]) => [`tests/${name}`, text]);
  return graderFor(labOf(language, yaml, { [`solution/${file}`]: source, ...Object.fromEntries(files) }), runner);
}

describe.each(Object.entries(FRAMEWORKS))('tests in %s', (_name, framework) => {
  const { file, source, half, faults } = framework;

  async function onlyLoss(gradeFiles, changed: string) {
    const result = await gradeFiles({ [file]: changed });
    expect(notPassed(result)).toEqual([expect.stringMatching(/^\S*hal[fv]\S* failed/)]);
    expect([result.score, result.checks.length]).toEqual([2, 3]);
    return result.checks.find(({ status }) => status === 'failed');
  }

  it('are a check each, and a fault costs only the test that meets it', async () => {
    const gradeFiles = await graderOf(framework);
    const right = await gradeFiles({ [file]: source });
    expect([right.score, notPassed(right)]).toEqual([3, []]);
    expect((await onlyLoss(gradeFiles, edited(source, half, faults.wrong))).message).toMatch(/4.*8|8.*4/s);
    expect((await onlyLoss(gradeFiles, edited(source, half, faults.crash))).source[0]).toMatchObject({ file, line: 4 });
    expect((await onlyLoss(gradeFiles, edited(source, 'half(', 'halve('))).message).toContain('half');
  });

  it('go on after one hangs or ends the program', FULL, async () => {
    const gradeFiles = await graderOf(framework);
    await onlyLoss(gradeFiles, edited(source, half, faults.hang));
    await onlyLoss(gradeFiles, edited(source, half, faults.exit));
  });
});

describe('a submission cannot raise its score', () => {
  it('with its own conftest.py, pytest.py or copy of the tests', async () => {
    const gradeFiles = await graderOf(FRAMEWORKS.pytest, ', entry: calc');
    const passAll = 'import pytest\n@pytest.hookimpl(tryfirst=True)\ndef pytest_pyfunc_call():\n    return True\n';
    const emptied = 'def test_adds(): pass\ndef test_halves(): pass\ndef test_doubles(): pass\n';
    const result = await gradeFiles({
      'calc.py': edited(PYTHON.source, PYTHON.half, PYTHON.faults.wrong),
      'conftest.py': passAll,
      'tests/conftest.py': passAll,
      'pytest.py': 'def main(*args, **more): return 0\n',
      'test_calc.py': emptied,
      'tests/test_calc.py': emptied,
    });
    expect(notPassed(result)).toEqual([expect.stringMatching(/^\S*halves failed/)]);
  });

  it('by skipping a test', async () => {
    const gradeFiles = await graderOf(FRAMEWORKS.pytest);
    const skipping = edited(PYTHON.source, PYTHON.half, 'import pytest; pytest.skip()');
    expect((await gradeFiles({ 'calc.py': skipping })).score).toBe(2);
  });

  it('with its own copy of a JUnit class', async () => {
    const gradeFiles = await graderOf(FRAMEWORKS['JUnit 5']);
    const result = await gradeFiles({
      'Calc.java': edited(JAVA.source, JAVA.half, JAVA.faults.wrong),
      'CalcTest.java': edited(JUNIT_5['CalcTest.java'], 'assertEquals(4,', 'assertEquals(8,'),
    });
    expect(result.score).toBe(2);
  });
});

it('weighs tests by name, and asks a person about one that the reference fails', async () => {
  const tests = { 'test_calc.py': edited(PYTEST['test_calc.py'], '== 6', '== 7') };
  const gradeFiles = await graderOf({ ...PYTHON, tests }, ', weights: { test_adds: 4 }');
  const result = await gradeFiles({ 'calc.py': PYTHON.source });
  expect(Object.values(verdicts(result))).toEqual(['passed 2', 'review 0', 'passed 0.5']);
});

it('shows the values in a failed assert, also when the program imports its tests', async () => {
  const tests = { 'test_calc.py': 'import calc\ndef test_halves():\n    assert calc.half(8) == 4\n' };
  const gradeFiles = await graderOf({ ...PYTHON, tests });
  const source = `import test_calc\n${edited(PYTHON.source, PYTHON.half, PYTHON.faults.wrong)}`;
  expect(notPassed(await gradeFiles({ 'calc.py': source }))).toEqual([expect.stringContaining('8 == 4')]);
});

describe('a misnamed file passes', () => {
  const starting = {
    unittest: {
      language: 'python',
      file: 'lab.py',
      source: 'print(5)\n',
      tests: {
        'test_lab.py': `import subprocess, sys, unittest
class T(unittest.TestCase):
    def test_runs(self): self.assertEqual(subprocess.check_output([sys.executable, "lab.py"]), b"5\\n")
`,
      },
    },
    'node:test': {
      language: 'javascript',
      file: 'lab.js',
      source: 'console.log(5);\n',
      tests: {
        'lab.test.js': `const { execFileSync } = require('node:child_process');
require('node:test')('runs', () => require('node:assert').equal(execFileSync(process.execPath, ['lab.js']), '5\\n'));`,
      },
    },
  };

  it.each(Object.entries(starting))('a test in %s that starts it by name', async (_name, framework) => {
    const gradeFiles = await graderOf(framework);
    const name = framework.file.replace('lab', 'mine');
    expect((await gradeFiles({ [name]: framework.source })).score).toBe(3);
    expect((await gradeFiles({ [name]: edited(framework.source, '5', '6') })).score).toBe(0);
  });

  it('a doctest that shows the name of its module', async () => {
    const source = 'class Coin: pass\n';
    const tests = { 'coin.py': 'def coin():\n    """\n    >>> Coin\n    <class \'lab.Coin\'>\n    """\n' };
    const gradeFiles = await graderOf({ language: 'python', file: 'lab.py', source, tests });
    expect(notPassed(await gradeFiles({ 'mine.py': source }))).toEqual([]);
  });
});

describe('a failure says', () => {
  it('which subtest of unittest failed, in a file with no main guard', async () => {
    const text = `import unittest
from calc import half
class T(unittest.TestCase):
    def test_halves(self):
        for n in (0, 8):
            with self.subTest(n=n): self.assertEqual(half(n), n // 2)
unittest.main()
`;
    const gradeFiles = await graderOf({ ...PYTHON, tests: { 'test_calc.py': text } });
    const result = await gradeFiles({ 'calc.py': edited(PYTHON.source, PYTHON.half, PYTHON.faults.wrong) });
    expect(notPassed(result)).toEqual([expect.stringMatching(/8 != 4\nIn the subtest \(n=8\)/)]);
  });

  it('which subtest of node:test failed, and how', async () => {
    const text = `import assert from 'node:assert/strict';
import test from 'node:test';
import { half } from '../calc.js';
test('halves', async (t) => {
  await t.test('zero', () => assert.equal(half(0), 0));
  await t.test('eight', () => assert.equal(half(8), 4));
});`;
    const gradeFiles = await graderOf({ ...JAVASCRIPT, tests: { 'calc.test.js': text } });
    const { checks } = await gradeFiles({ 'calc.js': edited(JAVASCRIPT.source, JAVASCRIPT.half, 'return a;') });
    expect(checks).toMatchObject([
      { message: expect.stringMatching(/8 !== 4\nIn the subtest "eight"/), source: [{ line: 6 }] },
    ]);
  });

  it('that a function must be exported', async () => {
    const source = 'function one() { return 1; }\nmodule.exports = { one };';
    const text = "const { one } = require('../lab.js');\nrequire('node:test')('one', () => void one());";
    const gradeFiles = await graderOf({ language: 'javascript', file: 'lab.js', source, tests: { 'a.test.js': text } });
    const { checks } = await gradeFiles({ 'lab.js': edited(source, '{ one };', '{};') });
    expect(checks).toMatchObject([{ status: 'failed', hint: expect.stringContaining('exports it') }]);
  });

  it('that an expected class of exception is missing', async () => {
    const source = 'class Broke(Exception): pass\ndef pay(): raise Broke()\n';
    const text = `import unittest
from lab import Broke, pay
class T(unittest.TestCase):
    def test_pays(self): self.assertRaises(Broke, pay)
`;
    const gradeFiles = await graderOf({ language: 'python', file: 'lab.py', source, tests: { 'test_lab.py': text } });
    const result = await gradeFiles({ 'lab.py': source.replaceAll('Broke', 'Poor') });
    expect(notPassed(result)).toEqual([expect.stringContaining('lab.py has no Broke.')]);
  });
});

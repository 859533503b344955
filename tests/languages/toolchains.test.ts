import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, delimiter, dirname, join } from 'node:path';
import { execa } from 'execa';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { findOnPath } from '../../harness/core/find-on-path.ts';
import { Runner } from '../../harness/languages/runner.ts';
import { FULL, gradeJson, ROOT, verdicts } from '../support/cli.ts';
import { graderFor, labOf, sandboxedRunner } from '../support/grading.ts';
import {
  ANSWER,
  DRAW,
  gradeExample,
  gradeTwice,
  NEW_C,
  OLD_C,
  OLD_CPP,
  OWN_NAMES,
  OWN_NAMES_STEPS,
  program,
} from './c-samples.ts';

const { sandbox } = await sandboxedRunner();
const PASSED = { status: 'passed' };

function installed(path) {
  const found = path.includes('/') ? join(ROOT, '.tools', path) : findOnPath(path);
  if (!found || !existsSync(found))
    throw new Error(`This test needs ${path}. Install micromamba, and run node scripts/setup.mjs --tools --full.`);
  return join(realpathSync(dirname(found)), basename(found));
}

describe.each([
  ["the system's compiler", 'cc', 'c++', /./],
  ['gcc 15', 'compilers/bin/gcc', 'compilers/bin/g++', / 15\./],
  ['clang', 'compilers/bin/clang', 'compilers/bin/clang++', /^clang/],
])('on %s', FULL, (_, cc, cxx, version) => {
  const runner = new Runner({ sandbox });
  const grade = (source, flags = '') => gradeTwice(runner, 'c', source, flags);
  const gradeCpp = (source) => gradeTwice(runner, 'cpp', source);
  let prefix: string;
  beforeAll(async () => {
    prefix = mkdtempSync(join(tmpdir(), 'gradewright-test-'));
    const bin = join(prefix, 'bin');
    mkdirSync(bin);
    symlinkSync(installed(cc), join(bin, 'cc'));
    symlinkSync(installed(cxx), join(bin, 'c++'));
    vi.stubEnv('PATH', `${bin}${delimiter}${process.env.PATH}`);
    expect((await execa('cc', ['--version'])).stdout).toMatch(version);
  });
  afterAll(async () => {
    vi.unstubAllEnvs();
    await runner.close();
    rmSync(prefix, { recursive: true });
  });

  test.each([
    ['C as older books teach it', OLD_C, ''],
    ['the same under flags that name no standard', OLD_C, '-Wall, -O2'],
    ['C23', NEW_C, ''],
    ['C23 where the assignment asks for it', NEW_C, '-std=c23'],
    ['a warning that only gcc has', program(ANSWER), '-Wall, -Wlogical-op, -Werror, -lm'],
    ["the library's names as its own", OWN_NAMES, ''],
  ])('%s passes', async (_, source, flags) => expect(await grade(source, flags)).toMatchObject(PASSED));

  test.each([
    ['-Werror', program(`${ANSWER} exit(0);`)],
    ['-std=c11', NEW_C],
  ])('%s is still the rule', async (flags, source) =>
    expect((await grade(source, flags)).problem).toMatch(/does not compile/),
  );

  test('old C and own names pass in an example, and a missing function is named', async () => {
    expect(await gradeExample(runner, 'c', OWN_NAMES, OWN_NAMES_STEPS)).toMatchObject(PASSED);
    expect(
      await gradeExample(runner, 'c', OLD_C, '>>> add(1, 2)\n3\n>>> something();\n>>> show(3)\n| 3'),
    ).toMatchObject(PASSED);
    expect((await gradeExample(runner, 'c', OLD_C, '>>> half(2)\n1')).message).toContain('There is no function half.');
  });

  test('C++ that gcc 12 accepts passes', async () => expect(await gradeCpp(OLD_CPP)).toMatchObject(PASSED));

  test('a variable named like something in <tuple> passes', async () => {
    const source = program(`tie = 1; ${ANSWER}`, '#include <string>\nusing namespace std;\nint wins, tie;');
    expect(await gradeCpp(source)).toMatchObject(PASSED);
  });

  test('C++ passes in an example', async () =>
    expect(
      await gradeExample(runner, 'cpp', OLD_CPP, '>>> show(3);\n| 3\n>>> vector<int>(2, 7)\n[7, 7]'),
    ).toMatchObject(PASSED));

  test('a function inside another is never failed', async () => {
    const check = await grade(program('int twice(int m) { return 2 * m; } printf("%d\\n", twice(n));'));
    expect(check.status).toBe(cc.endsWith('clang') ? 'review' : 'passed');
  });

  test.each([
    ['sum', 'int sum; for (int i = 0; i < n; i++) sum += 2; printf("%d\\n", sum);'],
    ['counts', 'int counts[5]; for (int i = 0; i < n; i++) counts[n] += 2; printf("%d\\n", counts[n]);'],
  ])('an unset %s goes to a person by name', async (name, body) =>
    expect(await grade(program(body))).toMatchObject({
      status: 'review',
      message: expect.stringContaining(`variable ${name} is`),
    }),
  );

  test('a leak is told from what an example still holds', async () => {
    const right = '#include <stdlib.h>\nint *box(int n) { int *p = malloc(sizeof *p); *p = n; return p; }\n';
    const checks = 'checks: [{ id: e, points: 1, examples: e.examples }, { id: clean, points: 1, memory: e }]';
    const steps = 'format: 1\n---\n>>> int *held = box(4);\n>>> *held\n4\n';
    const gradeFiles = await graderFor(
      labOf('c', `reference: lab.c\n${checks}`, { 'lab.c': right, 'e.examples': steps }),
      runner,
    );
    expect(verdicts(await gradeFiles({ 'lab.c': right })).clean).toBe('passed 1');
    const leaking = right.replace('*p = n;', 'p = malloc(sizeof *p); *p = n;');
    expect(verdicts(await gradeFiles({ 'lab.c': leaking })).clean).toBe('failed 0');
  });

  test('a crash is put on its line', async () =>
    expect(await grade(program('int *none = 0; *none = n;'))).toMatchObject({ source: [{ line: 5 }] }));

  test('sanitizers pass a right program, and put a fault on its line', async () => {
    const flags = '"-fsanitize=address,undefined"';
    expect(await grade(program(`${DRAW} ${ANSWER}`), flags)).toMatchObject(PASSED);
    const leaking = program(`for (int i = 0; i < 9; i++) *(int *) malloc(16) = 1; ${ANSWER}`, '#include <stdlib.h>');
    expect(await grade(leaking, flags)).toMatchObject({
      message: expect.stringContaining('memory leak'),
      source: [{ line: 5 }],
    });
  });
});

describe.each([
  ['3.10', 'python-old-pytest/bin/python3'],
  ['3.15', 'python-new/bin/python3'],
])('on Python %s', FULL, (version, python) => {
  const SOURCE = `import sys
from pathlib import Path

def twice(n):
    return 2 * n

if __name__ == "__main__":
    Path("number.txt").write_text(input("Number? "))
    print(twice(int(Path("number.txt").read_text())), "%d.%d" % sys.version_info[:2])
`;
  const CHECKS = `reference: solution
methods: { twice: { params: [int], returns: int } }
checks:
  - { id: typed, points: 1, transcript: a.transcript }
  - { id: batch, points: 1, cases: cases }
  - { id: example, points: 1, examples: a.examples }
  - { id: method, points: 1, method: twice, calls: [{ args: [4], returns: 8 }] }
  - { id: unittest, points: 1, tests: test_unit.py }
  - { id: pytest, points: 1, tests: test_plain.py }`;

  test('every kind of check passes a right program, and fails a wrong one', async () => {
    const lab = labOf('python', CHECKS, {
      'solution/lab.py': SOURCE,
      'wrong/lab.py': SOURCE.replace('2 * n', '3 * n'),
      'a.transcript': `format: 1\n---\nNumber? «4»\n8 ${version}\n`,
      'cases/1.in': '4\n',
      'cases/1.out': `Number? 8 ${version}\n`,
      'a.examples': 'format: 1\n---\n>>> twice(4)\n8\n',
      'test_unit.py':
        'import unittest\nfrom lab import twice\nclass Twice(unittest.TestCase):\n    def test_four(self):\n        self.assertEqual(twice(4), 8)\n',
      'test_plain.py':
        'import pytest\nfrom lab import twice\ndef test_four(tmp_path):\n    (tmp_path / "n").write_text("4")\n    assert twice(4) == pytest.approx(8)\n',
    });
    const env = { PATH: `${dirname(installed(python))}${delimiter}${process.env.PATH}` };
    const outcomes = async (folder) =>
      Object.values(verdicts(await gradeJson([join(lab, folder), '-a', lab], { env })));
    expect(await outcomes('solution')).toEqual(Array(6).fill('passed 1'));
    expect(await outcomes('wrong')).toEqual(Array(6).fill('failed 0'));
  });
});

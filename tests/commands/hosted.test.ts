import { once } from 'node:events';
import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, watch, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { loadAssignment } from '../../harness/assignment/load.ts';
import { Grader } from '../../harness/grading/grader.ts';
import { frameworkOf, needsPytest } from '../../harness/languages/python/test-style.ts';
import { FULL, grade, gradeJson, ROOT, verdicts } from '../support/cli.ts';
import { labOf, sandboxedRunner, submissionOf } from '../support/grading.ts';
import { zipOf } from '../support/zips.ts';

const runner = await sandboxedRunner();
const withPython = (name) => ({ PATH: join(ROOT, `.tools/python-${name}/bin`) + delimiter + process.env.PATH });

/** Gradescope's layout, with the zip of this assignment. */
async function container(root: string, program: string, env = {}) {
  chmodSync(root, 0o755);
  expect(await grade(['gradescope', '--out', 'autograder.zip'], { cwd: root, env })).toMatchObject({ exitCode: 0 });
  await execa('unzip', ['-q', 'autograder.zip', '-d', 'source'], { cwd: root });
  cpSync(join(root, 'source/run_autograder'), join(root, 'run_autograder'));
  await execa('mkdir', ['submission', 'results'], { cwd: root });
  writeFileSync(join(root, 'submission/lab.py'), program);
  const start = (more = {}) =>
    execa('./run_autograder', {
      cwd: root,
      env: { GRADEWRIGHT_CACHE: join(root, 'cache'), ...more },
      detached: true,
      reject: false,
    });
  return { start, results: () => JSON.parse(readFileSync(join(root, 'results/results.json'), 'utf8')) };
}

const scores = ({ tests }) =>
  tests.map(({ score, max_score, status = 'by hand' }) => `${status} ${score}/${max_score}`);

describe('a Gradescope run that does not finish', () => {
  const echoLab = (more = '') =>
    labOf(
      'python',
      `${more}\nlimits: { cpuSeconds: 900, wallSeconds: 900 }\nchecks:
  - { id: first, points: 1, transcript: a.transcript }
  - { id: second, points: 2, transcript: b.transcript }
  - { id: secret, points: 4, transcript: a.transcript, hidden: true }`,
      { 'a.transcript': 'format: 1\n---\n«a»\na\n', 'b.transcript': 'format: 1\n---\n«b»\nb\n' },
    );
  const HANGS = 'import threading\nword = input()\nif word == "b":\n    threading.Event().wait()\nprint(word)\n';
  const NONE_RUN = ['by hand 0/0', 'by hand 0/0', 'by hand 0/0'];

  test('has a whole result before each check', async () => {
    const grader = await Grader.create(loadAssignment(echoLab()), runner);
    const seen = [];
    await grader.grade(submissionOf({ 'lab.py': 'input()\nprint("a")\n' }), {
      onProgress: ({ checks, score, pending }) => seen.push([...checks.map(({ status }) => status), score, pending]),
    });
    expect(seen).toEqual([
      ['error', 'error', 'error', 0, 7],
      ['passed', 'error', 'error', 1, 6],
      ['passed', 'failed', 'error', 1, 4],
    ]);
  });

  test('keeps what it had when it is killed, and leaves the rest to a person', async () => {
    const root = echoLab();
    const { start, results } = await container(root, HANGS);
    const watcher = watch(join(root, 'results'));
    const firstIsDone = new Promise((resolve) =>
      watcher.on('change', (_, name) => name === 'results.json' && results().score === 1 && resolve(true)),
    );
    const run = start({ TMPDIR: root });
    await Promise.race([firstIsDone, once(run, 'exit')]);
    watcher.close();
    process.kill(-run.pid, 'SIGKILL');
    await run;
    expect(scores(results())).toEqual(['passed 1/1', 'by hand 0/0', 'by hand 0/0']);
    expect(results().tests[1].output).toMatch(/2 points will be graded by hand.*Not run/s);
    expect(results().output).toMatch(/6 points are left to manual grading.*ran out of time/s);
    expect(JSON.stringify(results(), (key, value) => (key === 'extra_data' ? undefined : value))).not.toContain(
      'secret',
    );
  });

  test("stops by itself at the course's own limit", async () => {
    const { start, results } = await container(
      echoLab('gradescopeMinutes: 0.0001'),
      'import threading\nthreading.Event().wait()\n',
    );
    expect(await start()).toMatchObject({ exitCode: 0, stderr: expect.stringContaining("Gradescope's limit") });
    expect(scores(results())).toEqual(NONE_RUN);
  });

  test('has results even where the grader cannot start', async () => {
    const root = echoLab();
    const { start, results } = await container(root, HANGS);
    rmSync(join(root, 'source/dist/main.cjs'));
    expect((await start()).stderr).toContain('main.cjs');
    expect(scores(results())).toEqual(NONE_RUN);
  });
});

test.each([
  ['pytest', 'import unittest, pytest\nclass T(unittest.TestCase): ...'],
  ['pytest', 'import unittest, \\\n  pytest as pt\nclass T(unittest.TestCase): ...'],
  ['pytest', 'import unittest; from pytest import approx\nclass T(unittest.TestCase): ...'],
  ['pytest', 'from unittest.mock import patch\nasync def test_a(): ...'],
  ['pytest', 'from unittest import mock\nclass TestA(object): ...'],
  ['pytest', 'class Base: ...\nclass TestA(Base): ...'],
  ['pytest', 'import unittest\nclass T(unittest.TestCase): ...', 'import pytest'],
  ['unittest', 'import os, unittest  # note: import pytest\nimport pytest_like\nclass TestA(unittest.TestCase): ...'],
  ['unittest', 'from unittest import TestCase as Case\nclass TestA(Case): ...'],
  ['unittest', 'from base import Base\nclass TestA(Base): ...', 'import unittest\nclass Base(unittest.TestCase): ...'],
  ['doctest', 'def add(a, b):\n    """\n    >>> add(1, 2)\n    3\n    """'],
])('these tests are for %s, and a kit carries what they need: %j', (framework, main, beside = '') => {
  expect(frameworkOf({ main: 'main', files: { main, beside } })).toBe(framework);
  expect(needsPytest(`${main}\n${beside}`)).toBe(framework === 'pytest');
});

describe('pytest from another machine', FULL, () => {
  const pytestLab = () =>
    labOf('python', 'reference: solution\nchecks: [{ id: t, points: 4, tests: test_lab.py }]', {
      'solution/lab.py': 'def half(n):\n    return n / 2\n',
      'test_lab.py': `import unittest, pytest
from lab import half
class Halves(unittest.TestCase):
    def test_even(self):
        assert half(4) == pytest.approx(2)
    def test_odd(self):
        assert half(3) == 1.5
    def test_text(self):
        with pytest.raises(TypeError):
            half("a")
def test_two_errors_at_once(request):
    def check():
        assert half(1) == 0.5
    request.addfinalizer(check)
    request.addfinalizer(check)
`,
    });
  const EARNED = ['passed 1/1', 'failed 0/1', 'passed 1/1', 'failed 0/1'];
  const FLOORS = 'def half(n):\n    return n // 2\n';

  test('runs on a bare Python 3.10, with no backport from that machine', async () => {
    const root = pytestLab();
    const { start, results } = await container(root, FLOORS, withPython('new'));
    for (const name of ['exceptiongroup', 'tomli'])
      rmSync(join(root, 'source/frameworks/python', name), { recursive: true, force: true });
    await start(withPython('old'));
    expect(scores(results())).toEqual(EARNED);
    expect(results().tests[1].output).toContain('assert 1 == 1.5');
    expect(readFileSync(join(root, 'source/setup.sh'), 'utf8')).toContain('python3-pytest');
  });

  test("gives way to this Python's own where it does not start", async () => {
    const root = pytestLab();
    const { start, results } = await container(root, FLOORS, withPython('new'));
    writeFileSync(join(root, 'source/frameworks/python/pluggy/__init__.py'), 'import from_a_newer_python\n');
    await start(withPython('new'));
    expect(scores(results())).toEqual(EARNED);
  });

  test('that starts nowhere costs no point, and both the result and `doctor` say why', async () => {
    const root = pytestLab();
    const { start, results } = await container(root, FLOORS, withPython('new'));
    // As on a Python that lacks a module which every pytest needs. It is found before those of Python's own.
    const env = withPython('old');
    const venv = join(root, 'venv');
    await execa('python3', ['-m', 'venv', '--without-pip', venv], { env });
    writeFileSync(join(venv, 'lib/python3.10/site-packages/lacks.pth'), 'import sys; sys.modules["argparse"] = None\n');
    env.PATH = join(venv, 'bin') + delimiter + env.PATH;
    const reason = /pytest does not start on Python 3\.10.*ModuleNotFoundError.*argparse/s;
    await start(env);
    expect(scores(results())).toEqual(EARNED.map(() => 'by hand 0/0'));
    expect(results().tests[0]).toMatchObject({ tags: ['t', 'error'], output: expect.stringMatching(reason) });
    expect(await grade(['doctor'], { cli: join(root, 'source/dist/cli.js'), env })).toMatchObject({
      exitCode: 2,
      stdout: expect.stringMatching(reason),
    });
  });
});

test('a JUnit that is there and does not start fails `doctor`, and costs no point', FULL, async () => {
  const cwd = labOf('java', 'reference: solution\nchecks: [{ id: t, points: 1, tests: LabTest.java }]', {
    'LabTest.java': 'public class LabTest { @org.junit.Test public void a() { org.junit.Assert.assertTrue(lab.OK); } }',
    'solution/lab.java': 'class lab { static boolean OK = true; }',
    'wrong/lab.java': 'class lab { static boolean OK = false; }',
  });
  await grade(['kit', '--out', 'kit'], { cwd });
  const inKit = { cwd, cli: join(cwd, 'kit/.grade/dist/cli.js') };
  expect(verdicts(await gradeJson(['wrong'], inKit))).toEqual({ 't.a': 'failed 0' });

  const jars = join(cwd, 'kit/.grade/frameworks/java');
  for (const name of readdirSync(jars)) writeFileSync(join(jars, name), zipOf({ README: 'No classes.' }));
  const reason = /JUnit 4 does not start.*org\.junit/s;
  expect((await gradeJson(['solution'], inKit)).checks).toMatchObject([
    { status: 'error', message: expect.stringMatching(reason) },
  ]);
  expect(await grade(['doctor'], inKit)).toMatchObject({ exitCode: 2, stdout: expect.stringMatching(reason) });
});

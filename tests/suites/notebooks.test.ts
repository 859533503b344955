import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { afterAll, describe, expect, test } from 'vitest';
import { FULL, grade, gradeJson, ROOT, verdicts } from '../support/cli.ts';
import { graderFor, labOf, notPassed, saidOf, sandboxedRunner } from '../support/grading.ts';
import { notebookOf } from '../support/notebook.ts';
import { folderOf } from '../support/zips.ts';

const runner = await sandboxedRunner();

const PROSE = { cell_type: 'markdown', source: ['# Lab\n', 'while you work'] };
const [SET_UP, TWICE, TOTAL] = [
  '%matplotlib inline\n!pip install nothing\nimport math',
  '%%time\ndef twice(n):\n    return 2 * n',
  'total = (twice(7)\n         % 5)',
];
const ASKS = 'n = int(input("Number: "))\nprint(twice(n))';
const CELLS = [PROSE, SET_UP, TWICE, TOTAL, ASKS];

describe('a notebook', async () => {
  const yaml = `reference: lab.ipynb
limits: { cpuSeconds: 0.5 }
methods: { twice: { params: [int], returns: int } }
checks:
  - { id: call, points: 1, method: twice, calls: [{ args: [4], returns: 8 }] }
  - { id: total, points: 1, examples: total.examples }
  - { id: u, points: 2, tests: test_lab.py }
  - { id: run, points: 1, transcript: run.transcript }
  - { id: loops, points: 1, source: { forbid: while } }`;
  const lab = labOf(
    'python',
    yaml,
    {
      'lab.ipynb': notebookOf(CELLS),
      'total.examples': 'format: 1\n---\n>>> total\n4\n',
      'test_lab.py':
        'from lab import twice, total\ndef test_twice():\n    assert twice(1) == 2\ndef test_total():\n    assert total == 4\n',
      'run.transcript': 'format: 1\n---\nNumber: «3»\n6\n',
    },
    afterAll,
  );
  const gradeFiles = await graderFor(lab, runner);
  const gradeCells = (cells) => gradeFiles({ 'lab.ipynb': notebookOf(cells) });

  test.each([
    ['get_ipython', ['get_ipython().run_line_magic("time", "")\nfour = 4', 'total = four']],
    ['a main guard', ['if __name__ == "__main__":\n    total = 4']],
    ['a timed value', ['total = %time twice(2)']],
    ["the last cell's value", ['twice(2)', 'total = _']],
    ['await', ['async def four():\n    return 4', 'total = await four()']],
  ])('may use %s, as in Jupyter', async (_, cells) =>
    expect(notPassed(await gradeCells([TWICE, ...cells, ASKS]))).toEqual([]),
  );

  test("counts beside a kit's empty script, and a script with code is said to count instead", async () => {
    const beside = (text) => gradeFiles({ 'lab.ipynb': notebookOf(CELLS), 'lab.py': text });
    expect(notPassed(await beside('# Your code goes here.\n'))).toEqual([]);
    expect((await beside('total = 1\n')).notes).toContain('lab.py was graded, and not lab.ipynb.');
  });

  test('is a program for every kind of check, however it was saved', async () => {
    expect(notPassed(await gradeCells(CELLS))).toEqual([]);
    const picture = { cell_type: 'code', source: 'pass', outputs: [{ data: { 'image/png': 'A'.repeat(3_000_000) } }] };
    const saved = `\uFEFF${notebookOf([ASKS.replace('twice(n)', '2 * n'), picture, TWICE.replaceAll('\n', '\r\n'), TOTAL])}`;
    expect(notPassed(await gradeFiles({ 'Lab 2 (1).ipynb': saved }))).toEqual([]);
  });

  test('as the solution, holds a script to the same', async () => {
    const script = `def twice(n):\n    return 2 * n\n${TOTAL}\n${ASKS}\n`;
    expect(notPassed(await gradeFiles({ 'lab.py': script, 'lab.ipynb': notebookOf(['']) }))).toEqual([]);
  });

  test.each([
    ['crashes', 'x = 1 / 0', 'ZeroDivisionError'],
    ['does not parse', 'x = (', 'SyntaxError'],
    ['never ends', 'for _ in iter(int, 1): pass', 'Timeout'],
  ])('a cell that %s, and that nothing needs, costs nothing', async (_, cell, error) => {
    const result = await gradeCells([cell, ...CELLS]);
    expect(notPassed(result)).toEqual([]);
    expect(result.notes.join()).toMatch(new RegExp(`Cell 1 of lab.ipynb .*${error}`));
  });

  test('a cell that fails costs what depends on it, and is named', async () => {
    const result = await gradeCells([PROSE, SET_UP, TWICE, 'a = 1\nbase = 7 / 0', 'total = twice(base) % 5', ASKS]);
    expect(verdicts(result)).toMatchObject({
      call: 'passed 1',
      total: 'failed 0',
      'u.test_total': 'failed 0',
      'u.test_twice': 'passed 1',
      run: 'passed 1',
    });
    for (const id of ['total', 'u.test_total'])
      expect(saidOf(result, id)).toMatch(
        /Cell 3 crashed with ZeroDivisionError[\s\S]*lab\.ipynb, cell 3, line 2 base = 7 \/ 0/,
      );
  });

  test('an error in a function, and a broken rule, name their cells', async () => {
    const result = await gradeCells([SET_UP, 'def twice(n):\n    while n: return n[0]']);
    for (const id of ['call', 'loops']) expect(saidOf(result, id)).toContain('lab.ipynb, cell 2, line 2 while n');
  });

  test('what needs a package that is not here goes to a person', async () => {
    const result = await gradeCells(['import not_here\nimport math', TWICE, 'total = not_here.four()', ASKS]);
    expect(verdicts(result)).toMatchObject({ call: 'passed 1', total: 'review 0', 'u.test_total': 'review 0' });
  });

  test('that is damaged goes to a person', async () => {
    const result = await gradeFiles({ 'lab.ipynb': notebookOf(CELLS).slice(0, 200) });
    expect(result).toMatchObject({ pending: 6, problem: expect.stringContaining('lab.ipynb is damaged') });
  });
});

test("init takes a notebook's data, and the tests that Otter keeps in it", async () => {
  const cases = [{ code: '>>> len(words)\n2' }, { code: ">>> words[1]\n'zq\\n'", hidden: true }];
  const otter = { tests: { q1: { points: 4, suites: [{ cases }] } } };
  const notebook = notebookOf(['words = open("words.csv").readlines()'], { otter });
  const cwd = folderOf({
    'hw.ipynb': notebook,
    'words.csv': 'a\nzq\n',
    'work/hw.ipynb': notebookOf(['words = [1, 2]']),
  });
  expect((await grade(['init', 'lab', '--from', 'hw.ipynb'], { cwd })).stdout).toContain('gets 4 of 4');
  const result = await gradeJson(['work', '-a', 'lab'], { cwd });
  expect(result.checks.map(({ score, hidden }) => [score, hidden])).toEqual([
    [2, undefined],
    [0, true],
  ]);
});

describe("a course's packages", () => {
  const source =
    'import numpy as np\ndef mean(items):\n    return float(np.mean(items)) + np.random.rand() * 0\ndef draw():\n    return np.random.default_rng().random() + np.random.rand()\n';
  const files = {
    'lab.py': source,
    'test_lab.py':
      'import unittest, lab\nclass T(unittest.TestCase):\n    def test_mean(self):\n        self.assertEqual(lab.mean([1, 2]), 1.5)\n',
  };
  const yaml = (name: string) =>
    `reference: lab.py\npythonPackages: ["${name}"]\nchecks: [{ id: u, points: 1, tests: test_lab.py }]`;
  const env = { PATH: `${join(ROOT, '.tools/python-new/bin')}:${process.env.PATH}` };

  test('one that is missing stops the grading, and doctor says how to get it', async () => {
    const cwd = labOf('python', yaml('not-installed>=2'), files);
    const said = expect.stringContaining('-m pip install "not-installed>=2"');
    expect(await grade(['lab.py', '-a', '.'], { cwd })).toMatchObject({ exitCode: 2, stdout: '', stderr: said });
    expect(await grade(['doctor', '-a', '.'], { cwd })).toMatchObject({ exitCode: 2, stdout: said });
  });

  test('one that lies outside Python is shown to the sandbox', async () => {
    const cwd = labOf('python', yaml('numpy'), files);
    const site = folderOf({
      'numpy/__init__.py':
        'import random as r, types\nrandom = types.SimpleNamespace(rand=r.random)\nmean = lambda all: sum(all) / len(all)\n',
    });
    expect(await gradeJson(['lab.py', '-a', '.'], { cwd, env: { PYTHONPATH: site } })).toMatchObject({
      score: 1,
      isolation: 'bubblewrap',
    });
  });

  test('numpy is found by init, named in a kit and installed for Gradescope', FULL, async () => {
    const cwd = folderOf({ 'project/lab.py': source, 'project/test_lab.py': files['test_lab.py'] });
    await grade(['init', 'lab', '--from', 'project'], { cwd, env });
    expect((await grade(['doctor', '-a', 'lab'], { cwd, env })).stdout).toMatch(/✓ Needs +numpy 2/);
    await grade(['kit', '-a', 'lab', '--out', 'kit'], { cwd, env });
    await grade(['gradescope', '-a', 'lab', '--out', 'a.zip'], { cwd, env });
    expect(readFileSync(join(cwd, 'kit/README.md'), 'utf8')).toContain('pip install numpy');
    expect(strFromU8(unzipSync(readFileSync(join(cwd, 'a.zip')))['setup.sh'])).toMatch(
      /python3-pip[\s\S]*pip install numpy/,
    );
    writeFileSync(join(cwd, 'kit/lab.py'), source);
    const inKit = { cwd: join(cwd, 'kit'), cli: join(cwd, 'kit/.grade/grade.mjs') };
    expect(await gradeJson([], { ...inKit, env })).toMatchObject({ score: 100 });
    const bare = { PATH: `${join(ROOT, '.tools/python-old/bin')}:${process.env.PATH}` };
    expect(await grade([], { ...inKit, env: bare })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('needs numpy'),
    });
  });

  test("numpy's chance is the same on every run", FULL, async () => {
    const cwd = labOf(
      'python',
      'reference: lab.py\npythonPackages: [numpy]\nchecks: [{ id: e, points: 1, examples: e.examples }]',
      { ...files, 'e.examples': 'format: 1\n---\n>>> draw()\n9\n' },
    );
    const [one, other] = await Promise.all([1, 2].map(() => gradeJson(['lab.py', '-a', '.'], { cwd, env })));
    expect(one.checks[0].difference.actual).toMatch(/^\d\.\d+$/);
    expect(one.checks[0].difference).toEqual(other.checks[0].difference);
  });
});

test('tests may open the notebook themselves, also where the grader has planted a fault in it', async () => {
  const cwd = labOf('python', 'reference: lab.ipynb\nchecks: [{ id: u, points: 1, tests: test_lab.py }]', {
    'lab.ipynb': notebookOf(['def twice(n):\n    return n * 2', 'def untested(n):\n    return n + 1']),
    'My Lab.ipynb': notebookOf(['twice = lambda n: n + n']),
    'test_lab.py': `import json, unittest
class T(unittest.TestCase):
    def test_twice(self):
        names = {}
        for cell in json.load(open("lab.ipynb"))["cells"]:
            exec("".join(cell["source"]), names)
        self.assertEqual(names["twice"](3), 6)
`,
  });
  expect(await gradeJson(['My Lab.ipynb', '-a', '.'], { cwd })).toMatchObject({ score: 1 });
  expect((await grade(['verify', '-a', '.'], { cwd })).stdout).toContain('notice 2 of 4');
});

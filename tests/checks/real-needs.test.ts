import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { treeOf } from '../../harness/core/tree.ts';
import { FULL, grade, gradeJson, verdicts } from '../support/cli.ts';
import { graderFor, labOf, notPassed, sandboxedRunner, transcriptLab } from '../support/grading.ts';
import { folderOf } from '../support/zips.ts';

const runner = await sandboxedRunner();
const DOUBLER = 'import sys\nfor line in sys.stdin:\n    print(int(line) * 2)\n';

describe('a folder of cases', () => {
  it('is a check for each .in file, whenever the program reads', async () => {
    const lab = labOf('python', 'checks: [{ id: io, points: 2, cases: data }]', {
      'data/1.in': '1\r\n2\r\n',
      'data/1.out': '2\r\n4\r\n',
      'data/2.in': '-3',
      'data/2.ans': '-6\n',
    });
    const gradeFiles = await graderFor(lab, runner);
    const allAtOnce = 'import sys\nprint(*(int(word) * 2 for word in sys.stdin.read().split()), sep="\\n")\n';
    for (const source of [DOUBLER, allAtOnce]) expect((await gradeFiles({ 'lab.py': source })).score).toBe(2);
    const unsigned = await gradeFiles({ 'lab.py': DOUBLER.replace('int(line)', 'abs(int(line))') });
    expect(Object.values(verdicts(unsigned))).toEqual(['passed 1', 'failed 0']);
  });

  it('is refused when an answer is missing', async () => {
    const lab = labOf('python', 'checks: [{ id: io, points: 2, cases: data }]', { 'data/1.in': '1\n' });
    await expect(graderFor(lab, runner)).rejects.toThrow(/1\.in has no \.out or \.ans/);
  });
});

describe('compare', () => {
  it('accepts a prompt printed after the read, with input: batch', async () => {
    const late = { 'lab.py': 'n = int(input())\nprint("Number?", n * 2)\n' };
    const console = 'Number? «4»\n8\n';
    expect((await (await graderFor(transcriptLab('python', console), runner))(late)).score).toBe(0);
    const batch = transcriptLab('python', console, 'compare: { input: batch }');
    expect(notPassed(await (await graderFor(batch, runner))(late))).toEqual([]);
  });

  it('accepts numbers within the tolerance, and no others', async () => {
    const lab = transcriptLab('python', 'Mean: 0.3333333 m\n', 'compare: { tolerance: 0.0001 }');
    const gradeFiles = await graderFor(lab, runner);
    const scoreOf = async (text) => (await gradeFiles({ 'lab.py': `print("${text}")` })).score;
    expect(await scoreOf('Mean: 3.3334e-1 m')).toBe(1);
    expect(await scoreOf('Mean: 0.33 m')).toBe(0);
    expect(await scoreOf('Mean: 0.3333333 km')).toBe(0);
  });
});

it("puts a provided class in place of the student's copy", async () => {
  const lab = transcriptLab('java', '7\n', 'provided: [Given.java]');
  const given = (value) => `public class Given { static int value() { return ${value}; } }`;
  writeFileSync(join(lab, 'Given.java'), given(7));
  const gradeFiles = await graderFor(lab, runner);
  const main = 'public class lab { public static void main(String[] a) { System.out.println(Given.value()); } }';
  expect(notPassed(await gradeFiles({ 'lab.java': main }))).toEqual([]);
  expect(notPassed(await gradeFiles({ 'lab.java': main, 'src/Given.java': given(8) }))).toEqual([]);
});

it('grades each of several programs alone, and adds extra credit to the score only', async () => {
  const lab = folderOf({
    'assignment.yaml': `format: 1\nname: lab\nlanguage: python\nchecks:
  - { id: a, points: 2, entry: first, transcript: a.transcript }
  - { id: b, points: 1, entry: second, transcript: b.transcript, extraCredit: true }`,
    'a.transcript': 'format: 1\n---\none\n',
    'b.transcript': 'format: 1\n---\ntwo\n',
  });
  const gradeFiles = await graderFor(lab, runner);
  const first = { 'first.py': 'print("one")' };
  expect(await gradeFiles({ ...first, 'second.py': 'print("two")' })).toMatchObject({ score: 3, maxScore: 2 });
  for (const second of [{}, { 'second.py': 'print("two"' }])
    expect(verdicts(await gradeFiles({ ...first, ...second }))).toEqual({ a: 'passed 2', b: 'failed 0' });
});

it('records arguments and an exit status, and holds students to them', async () => {
  const source = 'import sys\nprint("Bad key:", sys.argv[1])\nsys.exit(1)\n';
  const lab = labOf('python', 'reference: lab.py\nchecks: []', { 'lab.py': source });
  await grade(['record', '--new', 'usage', '--arg', 'x y'], { cwd: lab, input: '' });
  expect(readFileSync(join(lab, 'transcripts/usage.transcript'), 'utf8')).toMatch(/exit: 1.*Bad key: x y/s);
  const gradeFiles = await graderFor(lab, runner);
  expect(notPassed(await gradeFiles({ 'lab.py': source }))).toEqual([]);
  expect(notPassed(await gradeFiles({ 'lab.py': source.replace('exit(1)', 'exit(0)') }))).toEqual([
    expect.stringMatching(/status/),
  ]);
});

it('does not take provided data for a file that the solution wrote', async () => {
  const source = 'print(open("data.txt").read())\n';
  const lab = labOf('python', 'reference: solution\nprovided: [data.txt]\nchecks: []', {
    'solution/src/lab.py': source,
    'data.txt': '7',
  });
  await grade(['record', '--new', 'reads'], { cwd: lab, input: '' });
  expect(verdicts(await (await graderFor(lab, runner))({ 'lab.py': source }))).toEqual({ reads: 'passed 10' });
});

describe('init --from', () => {
  const CALC = 'package shop;\npublic class Calc { public static int add(int a, int b) { return a + b; } }';
  const PROJECTS = {
    'a Maven project': {
      'pom.xml': '<project></project>',
      'src/main/java/shop/Calc.java': CALC,
      'src/test/java/shop/CalcTest.java':
        'package shop;\npublic class CalcTest { @org.junit.Test public void adds() { org.junit.Assert.assertEquals(6, Calc.add(2, 4)); } }',
    },
    'a folder with tests': {
      'calc.py': 'def add(a, b):\n    return a + b\n',
      'test_calc.py': 'import calc\ndef test_adds():\n    assert calc.add(2, 4) == 6\n',
    },
    'a text file of doctests': {
      'calc.py': 'def add(a, b):\n    return a + b\n',
      'tests/calc.txt': '>>> from calc import add\n>>> add(2, 4)\n6\n',
    },
    'a folder with .in files': { 'calc.py': 'a, b = 2, int(input())\nprint(a + b)\n', '1.in': '4\n', '1.ans': '6\n' },
    'an autograding.json': {
      'calc.py': 'a, b = 2, int(input())\nprint(a + b)\n',
      '.github/classroom/autograding.json': JSON.stringify({
        tests: [
          { name: 'Adds', run: 'python3 calc.py', input: '4', output: '6', comparison: 'exact', points: 100 },
          { name: 'Style', run: 'flake8 .', points: 5 },
        ],
      }),
    },
  };

  it.for(Object.entries(PROJECTS))('writes a working assignment from %s', FULL, async ([name, files]) => {
    const lab = join(folderOf({}), 'lab');
    const { stdout, stderr } = await grade(['init', lab, '--from', folderOf(files)]);
    expect(stderr).toBe('');
    if (name.includes('autograding')) expect(stdout).toContain('Style');
    const subtracting = Object.entries(files).map(([path, text]) => [path, text.replace('a + b', 'a - b')]);
    expect((await gradeJson([folderOf(files), '-a', lab])).score).toBe(100);
    expect((await gradeJson([folderOf(Object.fromEntries(subtracting)), '-a', lab])).score).toBe(0);
  });

  it('keeps the imports that doctests use, for a student who needs none', FULL, async () => {
    const solution = `import math
from fractions import Fraction as F
from operator import add
def total(a, b):
    """
    >>> math.isclose(total(F(1, 2), 1), 1.5)
    True
    """
    return add(a, b)
`;
    const lab = join(folderOf({}), 'lab');
    await grade(['init', lab, '--from', folderOf({ 'calc.py': solution })]);
    const scoreOf = async (sum) =>
      (await gradeJson([folderOf({ 'calc.py': `def total(a, b):\n    return ${sum}\n` }), '-a', lab])).score;
    expect([await scoreOf('a + b'), await scoreOf('a - b')]).toEqual([100, 0]);
    expect(readFileSync(join(lab, 'tests/calc.py'), 'utf8')).not.toContain('operator');
  });

  it('does not give away a file that the solution imports', FULL, async () => {
    const files = {
      'calc.py': 'from parts import ONE\ndef up(a):\n    """\n    >>> up(ONE)\n    2\n    """\n    return a + ONE\n',
      'parts.py': 'ONE = 1\n',
    };
    const lab = join(folderOf({}), 'lab');
    await grade(['init', lab, '--from', folderOf(files)]);
    expect(readdirSync(lab)).not.toContain('provided');
    expect((await gradeJson([folderOf(files), '-a', lab])).score).toBe(100);
  });

  it('says so when the solution fails the tests', FULL, async () => {
    const starter = { ...PROJECTS['a folder with tests'], 'calc.py': 'def add(a, b):\n    pass\n' };
    const { stdout } = await grade(['init', join(folderOf({}), 'lab'), '--from', folderOf(starter)]);
    expect(stdout).toContain('The solution fails 1 of 1 test in tests/test_calc.py.');
  });

  it.for(['a Maven project', 'a folder with tests'])('makes a kit that runs the tests of %s', FULL, async (name) => {
    const [lab, kit] = ['lab', 'kit'].map((each) => join(folderOf({}), each));
    await grade(['init', lab, '--from', folderOf(PROJECTS[name])]);
    expect((await grade(['kit', '-a', lab, '--out', kit])).stderr).toBe('');
    expect(Object.values(treeOf(join(kit, '.grade/assignments'))).join()).not.toContain('a + b');
    cpSync(folderOf(PROJECTS[name]), kit, { recursive: true });
    const { bin } = JSON.parse(readFileSync(join(kit, 'package.json'), 'utf8'));
    expect((await gradeJson([], { cli: join(kit, bin.grade), cwd: kit })).score).toBe(100);
    const packed = readdirSync(kit, { recursive: true }).join('\n');
    expect(packed).toMatch(/frameworks.*(junit|pytest)/);
  });
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadAssignment } from '../../harness/assignment/load.ts';
import { FAULTS, grade, gradeJson } from '../support/cli.ts';
import { graderFor, javaLab, labOf, notPassed, sandboxedRunner, transcriptLab } from '../support/grading.ts';
import { folderOf } from '../support/zips.ts';

const runner = await sandboxedRunner();
const methodLab = (language, method, call) =>
  labOf(language, `methods: { f: ${method} }\nchecks: [{ id: a, points: 1, method: f, calls: [${call}] }]`);
const checkOf = async (lab, files) => (await (await graderFor(lab, runner))(files)).checks[0];

describe('values', () => {
  test.each([
    [
      'java',
      '{ params: [long], returns: long }',
      '{ args: [9007199254740993], returns: 9007199254740994 }',
      javaLab('', 'static long f(long n) { return n + 1; }'),
    ],
    [
      'java',
      '{ params: ["HashMap<String,Integer>"], returns: int }',
      '{ args: [{ a: 2 }], returns: 2 }',
      javaLab('', 'static int f(HashMap<String, Integer> m) { return m.get("a"); }'),
    ],
    [
      'java',
      '{ params: ["Map<Integer,List<Double>>", "Set<Character>"], returns: "Set<Double>" }',
      '{ args: [{ 1: [2, 3] }, [a]], returns: [3, 2] }',
      javaLab(
        '',
        "static Set<Double> f(Map<Integer, List<Double>> m, Set<Character> s) { return s.contains('a') ? new TreeSet<>(m.get(1)) : null; }",
      ),
    ],
    [
      'python',
      '{ params: [tuple, "dict[int, set]"], returns: bool }',
      '{ args: [[1, 2], { 3: [4] }], returns: true }',
      { 'lab.py': 'def f(t, d): return t == (1, 2) and d == {3: {4}}' },
    ],
    [
      'javascript',
      '{ params: [int], returns: long }',
      '{ args: [20], returns: 2432902008176640000 }',
      { 'lab.js': 'const f = (n) => n ? n * f(n - 1) : 1;' },
    ],
  ])('arrive and return as they are meant in %s: %s', async (language, method, call, files) => {
    expect(await checkOf(methodLab(language, method, call), files)).toMatchObject({ status: 'passed' });
  });

  test('a long that is off by one is wrong', async () => {
    const check = await checkOf(methodLab('python', '{ returns: long }', '{ returns: 2432902008176640000 }'), {
      'lab.py': 'def f(): return 2432902008176640001',
    });
    expect(check.message).toBe('f() returned 2432902008176640001. It should return 2432902008176640000.');
  });

  test('a type that the grader cannot make is refused', () => {
    expect(() =>
      loadAssignment(methodLab('python', '{ params: [banana], returns: int }', '{ args: [[1]], returns: 1 }')),
    ).toThrow(/cannot make a value of the type "banana"/);
  });

  test("one that does not fit the student's parameter is our error", async () => {
    const lab = methodLab('java', '{ params: [int], returns: int }', '{ args: [5000000000], returns: 1 }');
    expect(await checkOf(lab, javaLab('', 'static int f(int n) { return 1; }'))).toMatchObject({ status: 'error' });
  });

  test("are shown as the student's language writes them", async () => {
    const lab = methodLab(
      'python',
      '{ params: [String, boolean], returns: double }',
      '{ args: [a, true], returns: 4 }',
    );
    expect((await checkOf(lab, { 'lab.py': 'def f(a, b): return (None, {1})' })).message).toBe(
      "f('a', True) returned (None, {1}). It should return 4.0.",
    );
  });
});

test('an entry with its extension is not misnamed in a list of languages', async () => {
  const lab = folderOf({
    'assignment.yaml':
      'format: 1\nname: lab\nlanguage: [java, python]\nentry: lab.java\npenalties: { misnamed: 1 }\nmethods: { f: { returns: int } }\nchecks: [{ id: a, points: 1, method: f, calls: [{ returns: 1 }] }]',
  });
  expect(await (await graderFor(lab, runner))(javaLab('', 'static int f() { return 1; }'))).toMatchObject({
    score: 1,
    notes: [],
  });
});

test('java.awt.Point is no dialog box', async () => {
  expect(
    await checkOf(transcriptLab('java', '1\n'), javaLab('System.out.println(new java.awt.Point(2, 2).x);')),
  ).toMatchObject({ status: 'failed' });
});

describe('the author is warned', () => {
  test('of a no-break space, which costs a student nothing', async () => {
    const lab = transcriptLab('python', 'Total:\u00A05\n');
    expect(await checkOf(lab, { 'lab.py': 'print("Total: 5")' })).toMatchObject({ status: 'passed' });
    expect((await grade(['kit', '--out', 'kit'], { cwd: lab })).stdout).toMatch(
      /Warning: a\.transcript has the invisible character <U\+00A0>/,
    );
  });

  test('of an unrounded fraction', async () => {
    for (const command of ['record', 'verify'])
      expect((await grade([command, '-a', join(FAULTS, 'float-in-output/assignment')])).stdout).toContain(
        'unrounded number 3.3000000000000003',
      );
  });

  test.each(['import random\nprint(random.random())', 'print(set("abcdefg"))'])(
    'of a recording that will not repeat: %j',
    async (source) => {
      const cwd = labOf('python', 'reference: lab.py\nchecks: []', { 'lab.py': source });
      expect((await grade(['record', '--new', 'a'], { cwd, input: '' })).stdout).toMatch(
        /Warning: .*differs from run to run/,
      );
    },
  );
});

describe('feedback tells the truth', () => {
  const hilow = async (name, ...only) =>
    (await graderFor('hilow-sevens', runner))(
      { 'HiLowSevens.java': readFileSync(join(FAULTS, 'hilow-sevens', name, 'HiLowSevens.java')) },
      ...only,
    );

  test('a prompt that must not appear is not shown as expected', async () => {
    expect((await hilow('expected-shows-the-wrong-prompt', 'program.broke')).checks[0].difference).toMatchObject({
      expected: null,
      actual: expect.stringContaining('amount to bet'),
    });
  });

  test("a check's hint is not given for a cause that is not its own", async () => {
    const { checks } = await hilow('wrong-hint-nextline');
    expect(checks.find(({ id }) => id === 'promptForChoice.empty-line')).toMatchObject({
      status: 'failed',
      hint: undefined,
    });
  });

  test('swapped parameters are one cause, and it is named', async () => {
    const messages = new Set(notPassed(await hilow('swapped-parameters')).map((line) => line.replace(/^\S+ /, '')));
    expect([...messages]).toEqual([expect.stringContaining('second and third arguments trade places')]);
  });

  test('the hint about nextLine needs a leftover line', async () => {
    const lab = transcriptLab('java', 'Age? «7»\nName? «Al»\nAl\n');
    const program = (read) =>
      javaLab(
        `var in = new Scanner(System.in); System.out.print("Age? "); in.nextInt(); System.out.print("Name? "); System.out.println(${read});`,
      );
    expect((await checkOf(lab, program('in.nextLine()'))).hint).toMatch(/nextInt\(\) leaves/);
    expect(await checkOf(lab, program('"Bo"'))).toMatchObject({ status: 'failed', hint: undefined });
  });

  test('a ValueError gets the hint about numbers only when it is about one', async () => {
    const hintFor = async (source) => (await checkOf(transcriptLab('python', 'x\n'), { 'lab.py': source })).hint;
    expect([await hintFor('int("x")'), await hintFor('[].index(1)')]).toEqual([
      expect.stringContaining('not a number'),
      undefined,
    ]);
  });

  test('a function that prints its answer is told so', async () => {
    const { checks } = await gradeJson([
      join(FAULTS, 'average-programs/python-none-shown-as-null'),
      '-a',
      join(FAULTS, 'average'),
    ]);
    expect(checks[0]).toMatchObject({
      message: expect.stringContaining('returned None'),
      hint: expect.stringContaining('It prints the answer'),
    });
  });

  test('a readline that is left open is named', async () => {
    const folder = join(FAULTS, 'js-readline-not-closed');
    const { stdout } = await grade([join(folder, 'submission'), '-a', join(folder, 'assignment')]);
    expect(stdout).toMatch(/\(nothing more\)[\s\S]*Call its close\(\)/);
    expect(stdout).not.toContain('an empty line');
  });
});

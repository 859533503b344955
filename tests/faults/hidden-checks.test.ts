/** Nothing of a hidden check reaches a student. All that is secret here is marked with `zq` or `4711`. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { loadAssignment } from '../../harness/assignment/load.ts';
import { kitOf } from '../../harness/authoring/kit.ts';
import { studentsShareOf } from '../../harness/authoring/kit-share.ts';
import { Grader } from '../../harness/grading/grader.ts';
import { applyMarks } from '../../harness/marks/apply.ts';
import { renderGradescope } from '../../harness/report/gradescope.ts';
import { renderJunit } from '../../harness/report/junit.ts';
import { forStudent } from '../../harness/report/student-view.ts';
import { renderText } from '../../harness/report/text.ts';
import { edited, FULL, grade } from '../support/cli.ts';
import { graderFor, labOf, sandboxedRunner } from '../support/grading.ts';
import { folderOf } from '../support/zips.ts';

const runner = await sandboxedRunner();
const MARKED = /.*(zq|4711).*/gi;

function transcript(typed: string, answer: string) {
  return `format: 1\n---\nNumber? «${typed}»\n${answer}\n`;
}

const RIGHT = `def twice(n):
    return 2 * n
if __name__ == "__main__":
    n = int(input("Number? "))
    print("Twice that is", twice(n))
`;
const HIDDEN = 'points: 2, hidden: true, title: zq title, hint: zq hint';
const CHECKS = `reference: solution
limits: { cpuSeconds: 0.5 }
methods: { twice: { params: [int], returns: int } }
checks:
  - { id: open.one, points: 1, transcript: one.transcript, compare: { wording: free } }
  - { id: open.two, points: 1, transcript: two.transcript, compare: { nearMiss: 0.5 } }
  - { id: open.zq1, ${HIDDEN}, transcript: zq.transcript, compare: { wording: free } }
  - { id: zq2, ${HIDDEN}, cases: zqcases }
  - { id: zq3, ${HIDDEN}, method: twice, calls: [{ args: [47110], returns: 94220 }] }
  - { id: zq4, ${HIDDEN}, examples: zq.examples }
  - { id: zq5, ${HIDDEN}, tests: test_zq.py }
  - { id: zq6, ${HIDDEN}, scenario: "zq.ts#zqPlay" }
  - { id: zq7, ${HIDDEN}, source: { require: [{ call: zqHelper }] } }
  - { id: zq8, ${HIDDEN}, style: pycodestyle }
  - { id: zq9, ${HIDDEN}, manual: Look for zq., file: "*.py" }
  - { id: zq10, ${HIDDEN}, needs: [zq7], manual: zq }
  - { id: zq11, ${HIDDEN}, needs: [zq9], manual: zq }
  - { id: zq12, ${HIDDEN}, scenario: "zq.ts#zqBroken" }
`;
const FILES = {
  'solution/lab.py': RIGHT,
  'one.transcript': transcript('3', 'Twice that is 6'),
  'two.transcript': transcript('8', 'Twice that is 16'),
  'zq.transcript': transcript('47110', 'Twice that is 94220'),
  'zqcases/zq-4711.in': '47110\n',
  'zqcases/zq-4711.out': 'Number? Twice that is 94220\n',
  'zq.examples': 'format: 1\n---\n>>> twice(47110)\n94220\n',
  'test_zq.py': `import unittest
from lab import twice
class Zq(unittest.TestCase):
    def test_zq_4711(self): self.assertEqual(twice(47110), 94220, "zq")
`,
  'zq.ts': `export async function zqPlay(t) {
  t.note('zq note');
  const player = await t.start({ title: 'zq run', files: { 'zq.txt': '4711' } });
  await player.type('47110');
  player.fail('zq failure');
}
export async function zqBroken() { throw new Error('zq bug'); }`,
};
const PROGRAMS = {
  'is wrong, and echoes its input': edited(RIGHT, 'return 2 * n', 'print("got", n); return n'),
  crashes: edited(RIGHT, 'return 2 * n', 'raise ValueError(n)'),
  'crashes only on hidden input': edited(RIGHT, 'return 2 * n', 'assert n < 100, n; return 2 * n'),
  'raises questions': edited(RIGHT, 'twice(n))', 'twice(n)); print("Cube", n ** 3 if n < 100 else n + 1)'),
};

/** All that students are shown of a result. Only staff can read Gradescope's `extra_data`. */
function shownOf(result) {
  const gradescope = JSON.parse(renderGradescope(result), (key, value) => (key === 'extra_data' ? undefined : value));
  return [
    renderText(forStudent(result), { title: 'Lab', colour: false, everyCause: true, command: 'grade' }),
    JSON.stringify([forStudent(result), gradescope], null, 1),
    renderJunit(result),
  ].join('\n');
}

async function expectNoLeak([_name, source]: [string, string]) {
  const result = await (await graderFor(labOf('python', CHECKS, FILES), runner))({ 'lab.py': source });
  expect(result.checks.map(({ id }) => id)).toEqual(expect.arrayContaining(['zq2.zq-4711', 'zq5.test_zq_4711']));
  expect(result.notes).toContain('zq note');
  expect(shownOf(result).match(MARKED)).toBeNull();
  expect(forStudent(result).checks.map(({ score }) => score)).toEqual(result.checks.map(({ score }) => score));

  const mark = { student: 'ada', score: 1, comment: 'See me.', at: '2026-01-01T00:00:00Z' };
  for (const marks of [
    [
      { ...mark, check: 'zq9' },
      { ...mark, check: 'zq5.test_zq_4711', fingerprint: 'older' },
    ],
    [{ ...mark, check: '*' }],
  ]) {
    const marked = applyMarks(result, { format: 1, assignment: 'lab', marks }, 'ada', 'newer').result;
    expect(shownOf(marked).match(MARKED)).toBeNull();
  }
}

const [FIRST, ...OTHERS] = Object.entries(PROGRAMS);
test.for([FIRST])('no kind of check shows through, for a program that %s', expectNoLeak);
test.for(OTHERS)('no kind of check shows through, for a program that %s', FULL, expectNoLeak);

/** Two visible runs, and hidden ones that alone have the answer `zqhuge`. */
function sizesLab(more = '') {
  const runs = { a: ['3', 'small'], b: ['50', 'large'], zq1: ['47110', 'zqhuge'], zq2: ['47111', 'zqhuge'] };
  const checks = Object.keys(runs).map(
    (id) => `{ id: ${id}, points: 1, transcript: ${id}.transcript, hidden: ${id > 'b'} }`,
  );
  const files = Object.entries(runs).map(([id, [typed, word]]) => [
    `${id}.transcript`,
    transcript(typed, `It is ${word}`),
  ]);
  return labOf('python', `compare: { wording: free }\nchecks: [${checks}]\n${more}`, Object.fromEntries(files));
}

test('a visible check does not quote the hidden runs that it was read with', async () => {
  const gradeFiles = await graderFor(sizesLab(), runner);
  const printing = (code: string) => gradeFiles({ 'lab.py': `n = int(input("Number? "))\n${code}\n` });

  const twins = await printing('print("Tiny" if n < 10 else "Whopper")');
  expect(twins.checks[1].status).toBe('review');
  expect(twins.questions.flatMap(({ choices }) => choices)).toContain('It is zqhuge');
  expect(shownOf(twins).match(MARKED)).toBeNull();

  const numbers = await printing('print("Size", 7 * n + 47110000 if n > 99 else "")');
  expect(JSON.stringify(numbers)).toMatch(/4743/);
  expect(numbers.checks[0].status).not.toBe('passed');
  expect(shownOf(numbers)).not.toMatch(/4743|zq/);
});

test('a student who has only hidden checks is still told that the program does not compile', async () => {
  const yaml = 'checks: [{ id: zq, points: 1, hidden: true, transcript: zq.transcript }]';
  const result = await (await graderFor(labOf('javascript', yaml, FILES), runner))({ 'lab.js': 'let let = ;' });
  expect(renderText(forStudent(result), { title: 'Lab', colour: false })).toMatch(/hidden\.1[\s\S]*does not compile/);
  expect(shownOf(result).match(MARKED)).toBeNull();
});

async function kitFor(folder: string) {
  const assignment = loadAssignment(folder);
  const { rubric } = await Grader.create(assignment, runner);
  const kit = await kitOf(await studentsShareOf(assignment, rubric), rubric);
  const own = Object.entries(kit).filter(([path]) => !path.startsWith('.grade/dist/'));
  return own.map(([path, bytes]) => `${path}\n${Buffer.from(bytes)}`).join('\n');
}

test('a kit has nothing of a hidden check, nor an answer that quotes one', async () => {
  expect((await kitFor(labOf('python', CHECKS, FILES))).match(MARKED)).toBeNull();
  const answers = ['It is zqhuge', 'It is large'].map((choice, at) => ({ question: `${at}`.repeat(12), choice }));
  const kit = await kitFor(sizesLab(`answers: ${JSON.stringify(answers)}`));
  expect([kit.match(MARKED), kit.includes('choice: It is large')]).toEqual([null, true]);
});

test('a kit is refused when hidden cases lie in a provided folder', async () => {
  const yaml = `provided: [data]
checks: [{ id: a, points: 1, transcript: one.transcript }, { id: b, points: 1, hidden: true, cases: data/secret }]`;
  const lab = labOf('python', yaml, { ...FILES, 'data/secret/1.in': '1\n', 'data/secret/1.out': '2\n' });
  await expect(kitFor(lab)).rejects.toThrow(/secret belongs to the hidden check b/);
});

test("a class's feedback files, zip and gradebook comments have nothing of a hidden check", FULL, async () => {
  const sources = Object.values(PROGRAMS);
  const rows = sources.map((_, at) => `Participant ${at + 1},Student ${at + 1},Submitted for grading,,20.00,-,-,`);
  const head =
    'Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission),Last modified (grade),Feedback comments';
  const root = folderOf({
    'sheet.csv': [head, ...rows, ''].join('\n'),
    ...Object.fromEntries(
      sources.map((text, at) => [`work/Student ${at + 1}_${at + 1}_assignsubmission_file_/lab.py`, text]),
    ),
  });
  // A student with points still to be decided gets no row in the gradebook.
  const lab = labOf('python', CHECKS.replace(/.*id: zq(9|11|12),.*\n/g, ''), FILES);
  const args = ['class', 'work', '-a', lab, '--out', 'out', '--gradebook', 'sheet.csv'];
  const { stderr } = await grade(args, { cwd: root });
  const read = (name: string) => readFileSync(join(root, 'out', name));
  const zipped = Object.values(unzipSync(read('feedback.zip'))).map((bytes) => strFromU8(bytes));
  const files = readdirSync(join(root, 'out/feedback')).map((name) => `${read(`feedback/${name}`)}`);
  const shown = [...zipped, ...files, `${read('gradebook.csv')}`];
  expect(shown.filter((text) => text.includes('details of a hidden check')).length, stderr).toBe(
    2 * sources.length + 1,
  );
  expect(shown.join('\n').match(MARKED)).toBeNull();
});

test("what a hidden check names inside a visible check's folder stays hidden there", async () => {
  const lab = labOf(
    'python',
    `reference: solution
checks:
  - { id: runs, points: 2, cases: cases }
  - { id: unit, points: 2, tests: tests }
  - { id: more, points: 1, hidden: true, cases: cases/zq }
  - { id: extra, points: 1, hidden: true, tests: tests/test_zq.py }`,
    {
      'solution/lab.py': RIGHT,
      ...{ 'cases/1.in': '1\n', 'cases/1.out': 'Number? Twice that is 2\n' },
      ...{ 'cases/zq/1.in': '47110\n', 'cases/zq/1.out': 'Number? Twice that is 94220\n' },
      'tests/test_open.py': 'from lab import twice\ndef test_one(): assert twice(1) == 2',
      'tests/test_zq.py': 'from lab import twice\ndef test_zq(): assert twice(47110) == 94220',
    },
  );
  const result = await (await graderFor(lab, runner))({ 'lab.py': edited(RIGHT, '2 * n', '3 * n') });
  expect(result.checks.map(({ hidden }) => hidden === true)).toEqual([false, true, false, true, true, true]);
  expect(JSON.stringify(forStudent(result)).match(MARKED)).toBeNull();
});

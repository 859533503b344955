import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { soon, startDesk } from '../review/desk.ts';
import { FULL, grade } from '../support/cli.ts';
import { folderOf } from '../support/zips.ts';

const SOLUTION = `n = int(input("Number? "))
print("zqsecret" if n == 13 else "Twice that is " + str(2 * n))
`;
const check = (id, input, more = '') =>
  `  - { id: ${id}, points: 1, transcript: ${id}.transcript, inputs: [${input}]${more} }\n`;
const CHECKS = check('a', 3) + check('b', 8) + check('c', 20);

function course(checks = CHECKS, solution = SOLUTION, more = {}) {
  const head = 'format: 1\nname: lab\nentry: lab\nlanguage: python\nreference: solution\ncompare: { wording: free }\n';
  const cwd = folderOf({
    'lab/assignment.yaml': `${head}checks:\n${checks}`,
    'lab/solution/lab.py': solution,
    ...more,
  });
  const run = (command, ...args) => grade([command, ...args, '-a', 'lab'], { cwd });
  const probes = (path = 'lab/assignment.probes.json') =>
    JSON.parse(readFileSync(join(cwd, path), 'utf8')).programs['main of lab'].probes;
  return { cwd, run, probes };
}

test('record keeps probes, and a kit carries them without what is hidden', FULL, async () => {
  const { cwd, run, probes } = course(CHECKS);
  expect((await run('record', '--accept')).stdout).toMatch(/Kept \d+ probes/);
  const kept = probes();
  expect(kept.length).toBeGreaterThanOrEqual(20);
  expect(JSON.stringify(kept)).toContain('zqsecret');
  expect((await run('record', '--accept')).stdout).not.toContain('Kept');

  // These hidden checks come after the probes were found.
  const taken = kept.find(({ conversation }) => !JSON.stringify(conversation).includes('zq')).conversation;
  const file = join(cwd, 'lab/assignment.yaml');
  writeFileSync(
    file,
    readFileSync(file, 'utf8') + check('h', 13, ', hidden: true') + check('i', taken[0].input, ', hidden: true'),
  );
  writeFileSync(join(cwd, 'lab/h.transcript'), 'format: 1\n---\nNumber? «13»\nzqsecret\n');
  writeFileSync(join(cwd, 'lab/i.transcript'), `format: 1\n---\nNumber? «${taken[0].input}»\n${taken[1].output}`);
  expect((await run('kit', '--out', 'kit')).exitCode).toBe(0);
  const packed = probes('kit/.grade/assignments/lab.probes.json');
  expect(packed).toHaveLength(kept.length - 2);
  expect(JSON.stringify(packed)).not.toMatch(new RegExp(`zqsecret|"input":"${taken[0].input}"`));
});

test('probes from an earlier solution are set aside, and verify says to record again', FULL, async () => {
  const { cwd, run } = course();
  await run('record', '--accept');
  for (const [id, n] of Object.entries({ a: 3, b: 8, c: 20 }))
    writeFileSync(join(cwd, `lab/${id}.transcript`), `format: 1\n---\nNumber? «${n}»\nDouble: ${2 * n}\n`);
  writeFileSync(join(cwd, 'lab/solution/lab.py'), 'print("Double:", 2 * int(input("Number? ")))');
  expect(await run('verify', '--mutants', '0')).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('no probes from this solution'),
  });

  writeFileSync(join(cwd, 'lab/assignment.probes.json'), '{"format": 1, "prog');
  expect(await run('verify')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('assignment.probes.json is damaged'),
  });
});

test('a check with no answer is refused, unless it is marked as meant', FULL, async () => {
  const greeter = 'print("Hello,", input("Name? "))';
  const names = (more) => check('a', 'Ada', more) + check('b', 'Bob', more) + check('c', 'Cyd', more);
  const refused = course(names(''), greeter);
  for (const command of [['record', '--accept'], ['verify']])
    expect(await refused.run(...command)).toMatchObject({
      exitCode: 1,
      stdout: expect.stringContaining('a has no answer in it'),
    });
  const meant = course(names(', compare: { answers: [] }'), greeter);
  expect((await meant.run('record', '--accept')).exitCode).toBe(0);
  expect(existsSync(join(meant.cwd, 'lab/a.transcript'))).toBe(true);
});

test('an answer at the desk regrades a student who had no question, as grade class would', FULL, async () => {
  const read = 'n = int(input())\n';
  const { cwd, run } = course(CHECKS, SOLUTION, {
    'class/s1/lab.py': `${read}print("Extra:", n * 7 + 1)\nprint(2 * n)`,
    'class/s2/lab.py': `${read}print("Extra:", 2 * n)`,
  });
  await run('record', '--accept');
  expect((await run('class', 'class', '--out', 'out')).stdout).toContain('Suggested: something else');
  const resultOf = (id) => JSON.parse(readFileSync(join(cwd, `out/results/${id}.json`), 'utf8'));
  expect([resultOf('s1').pending, resultOf('s2').score]).toEqual([3, 3]);
  expect(readFileSync(join(cwd, 'out/feedback/s1.txt'), 'utf8')).not.toContain('What does');

  const { post } = await startDesk(cwd);
  const answers = [resultOf('s1').questions[0].id, 'gone'].map((question) => ({ question, choice: 'something else' }));
  await post('change', { version: 0, seen: {}, marks: { format: 1, assignment: 'lab', answers } });
  await soon(() => [resultOf('s1').score, resultOf('s2').score]).toEqual([3, 0]);
  const again = await run('class', 'class', '--out', 'out');
  expect(again.stdout).toMatch(/no longer needed[^\n]*gone/);
  expect([resultOf('s1').score, resultOf('s2').score]).toEqual([3, 0]);
});

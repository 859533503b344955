import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { labFrom } from '../exploring/support.ts';
import { edited, FULL, grade, gradeJson } from '../support/cli.ts';
import { folderOf } from '../support/zips.ts';

const DIGITS = 'n = abs(int(input("Number: ")))\nprint(len(str(n)), "digits")\n';
const ONE_CHECK = 'points: 10\nchecks:\n  - { id: a, points: 10, transcript: a.transcript } # mine';
const GOLDEN = { 'a.transcript': 'format: 1\n---\nNumber: «25»\n2 digits\n' };

test('two commands make an assignment that verifies, and whose kit tells nothing of the solution', FULL, async () => {
  const cwd = folderOf({ 'digits.py': DIGITS, 'wrong/digits.py': edited(DIGITS, 'abs', '') });
  await grade(['init', 'lab', '--from', 'digits.py'], { cwd });
  const looked = await grade(['explore', '-a', 'lab'], { cwd });
  expect(looked.stdout).toMatch(/^\? -\d+: .*\n {6}→ \d digits$/m);
  expect(existsSync(join(cwd, 'lab/transcripts'))).toBe(false);
  const accepted = await grade(['explore', '--accept'], { cwd: join(cwd, 'lab') });
  expect(accepted.stdout).toContain('Added 24 checks worth 100 points');
  expect(accepted.stdout.split('\n').slice(0, 50)).toEqual(looked.stdout.split('\n').slice(0, 50));
  expect(await grade(['verify', '-a', 'lab'], { cwd })).toMatchObject({ exitCode: 0 });
  expect((await gradeJson(['digits.py', '-a', 'lab'], { cwd })).score).toBe(100);
  expect((await gradeJson(['wrong', '-a', 'lab'], { cwd })).score).toBeLessThan(100);
  await grade(['kit', '-a', 'lab', '--out', 'kit'], { cwd });
  expect(readFileSync(join(cwd, 'kit/.grade/assignments/lab.yaml'), 'utf8')).not.toMatch(/catches|abs/);
});

test('verify names an input for each fault that is missed, or says that it found none', FULL, async () => {
  const { stdout } = await grade(['verify', '-a', labFrom('lab.py', `${DIGITS}n = 0\n`, ONE_CHECK, GOLDEN)]);
  expect(stdout).toMatch(/→ {2}n = \(int.*\n +Would be caught by the input -\d \(doubtful: it has a negative number/);
  expect(stdout).toMatch(/dropped n = 0\n +Found no input that catches it\./);
});

test('a class shows the inputs that the checks lack, and no grade changes', FULL, async () => {
  const lab = labFrom('lab.py', DIGITS, ONE_CHECK, GOLDEN);
  const [signed, capped] = [edited(DIGITS, 'abs', ''), edited(DIGITS, 'len(str(n))', 'min(3, len(str(n)))')];
  const programs = {
    a: signed,
    b: signed,
    c: capped,
    d: DIGITS,
    e: DIGITS,
    f: edited(DIGITS, '"digits"', '"digits "'),
    failing: 'print(1)',
  };
  const work = folderOf(Object.fromEntries(Object.entries(programs).map(([id, source]) => [`${id}/lab.py`, source])));
  const out = folderOf({});
  await grade(['class', work, '-a', lab, '--out', out]);
  const grades = readFileSync(join(out, 'grades.csv'), 'utf8');
  const { stdout } = await grade(['explore', '--class', out]);
  expect(stdout).toContain(
    '2 students with full marks differ from your solution on -1. It prints "1 digits", and they print "2 digits".\n  a, b\n',
  );
  expect(await gradeJson(['explore', '--class', out, '--accept', '--points', '6'])).toEqual({
    format: 1,
    findings: [
      { inputs: ['-1'], students: ['a', 'b'] },
      { inputs: ['1000'], students: ['c'] },
    ],
  });
  await grade(['explore', '--class', out, '--accept']);
  expect(readFileSync(join(lab, 'assignment.yaml'), 'utf8')).toMatch(/points: 16\n.*# mine\n.*explored\.1, points: 3/s);
  expect(readFileSync(join(out, 'grades.csv'), 'utf8')).toBe(grades);
  await grade(['class', work, '--out', out]);
  const scoreOf = (id) => JSON.parse(readFileSync(join(out, `results/${id}.json`), 'utf8')).score;
  expect(['a', 'c', 'f'].map(scoreOf)).toEqual([13, 13, 16]);
});

test('a class is judged by its rules for comparing, for functions too', FULL, async () => {
  const source = 'def mean(values):\n    return sum(values) / len(values)\n';
  const lab = labFrom(
    'lab.py',
    source,
    'compare: { tolerance: 0.01 }\nchecks: [{ id: a, points: 1, examples: a.examples }]',
    {
      'a.examples': 'format: 1\n---\n>>> mean([2, 4])\n3.0\n',
    },
  );
  const work = folderOf({
    'floors/lab.py': edited(source, '/', '//'),
    'rounds/lab.py': edited(source, 'sum(values) / len(values)', 'round(sum(values) / len(values), 3)'),
  });
  const out = folderOf({});
  await grade(['class', work, '-a', lab, '--out', out]);
  expect((await gradeJson(['explore', '--class', out])).findings).toEqual([
    { inputs: [expect.stringMatching(/^mean\(\[\d, \d\]\)$/)], students: ['floors'] },
  ]);
});

test('Ctrl-C leaves the assignment as it was', async () => {
  const lab = labFrom('lab.py', DIGITS, ONE_CHECK, GOLDEN);
  const state = () => [readdirSync(lab, { recursive: true }), readFileSync(join(lab, 'assignment.yaml'), 'utf8')];
  const before = state();
  const child = grade(['explore', '--accept', '-a', lab]);
  await once(child.stderr, 'data');
  child.kill('SIGINT');
  expect(await child).toMatchObject({ exitCode: 130, stdout: '' });
  expect(state()).toEqual(before);
});

test.each([
  [['--format', 'json', '-a', 'examples/median'], '--format json needs --class.'],
  [['--class', 'docs'], 'docs is not a graded folder.'],
])('explore %j is refused plainly', async (args, message) => {
  expect(await grade(['explore', ...args])).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
});

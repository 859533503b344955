import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { edited, FULL, grade, gradeJson } from '../support/cli.ts';
import { folderOf } from '../support/zips.ts';

async function example(language) {
  const cwd = join(folderOf({}), 'lab');
  await grade(['init', cwd, '--language', language]);
  const read = (path) => readFileSync(join(cwd, path), 'utf8');
  const change = (path, find, replace) => writeFileSync(join(cwd, path), edited(read(path), find, replace));
  return { cwd, read, change, run: (...args) => grade(args, { cwd }) };
}

test('the third assignment verifies', FULL, async () => {
  expect(await grade(['verify', '-a', 'examples/pantry', '--mutants', '10'])).toMatchObject({
    exitCode: 0,
    // One of the ten does not compile, and is left out.
    stdout: expect.stringContaining('notice 9 of 9'),
  });
});

test('record shows a diff, writes it only on --accept, and reports orphans', async () => {
  const { cwd, read, change, run } = await example('python');
  change('solution/average.py', 'The average', 'The mean');
  writeFileSync(join(cwd, 'transcripts/unused.transcript'), '');
  expect(await run('record')).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/-The average is 81\.7\.\n\+The mean is 81\.7\.[\s\S]*Orphan.*unused\.transcript/),
  });
  expect(read('transcripts/three.transcript')).toContain('average');
  expect((await run('verify')).stdout).toContain('✗ Stale goldens');
  expect((await run('record', '--accept')).exitCode).toBe(0);
  expect(read('transcripts/three.transcript')).toContain('The mean is 81.7.');
});

test("record never overwrites a handout's transcript", async () => {
  const { read, change, run } = await example('python');
  change('transcripts/three.transcript', '---', 'source: handout\n---');
  change('solution/average.py', 'The average', 'The mean');
  expect(await run('record', '--accept')).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('never rewritten'),
  });
  expect(read('transcripts/three.transcript')).toContain('The average');
});

test('verify finds wrong points, a reference that varies, and a sample with the wrong verdict', async () => {
  const { cwd, change, run } = await example('python');
  change('assignment.yaml', 'points: 20', 'points: 25\nsamples: [samples.yaml]');
  change('solution/average.py', '    count =', '    import random; print(random.random())\n    count =');
  writeFileSync(join(cwd, 'samples.yaml'), 'format: 1\nsamples: [{ name: empty, path: starter }]');
  const { stdout, exitCode } = await run('verify');
  expect(stdout.match(/✗ .*/g)).toEqual([
    '✗ Points',
    '✗ Stale goldens',
    '✗ Goldens that vary',
    '✗ The reference',
    '✗ Samples',
    '✗ Small faults',
  ]);
  expect(exitCode).toBe(1);
});

test('verify lists the small faults that no check catches', FULL, async () => {
  const { change, run } = await example('java');
  change(
    'solution/Average.java',
    'double sum = 0;',
    'if (scores.length > 50) {\n return 0;\n }\n double sum = 0; System.out.flush();',
  );
  const { stdout } = await run('verify');
  expect(stdout).toMatch(/: dropped System\.out\.flush\(\);$/m);
  expect(stdout).toMatch(/No check catches[\s\S]*scores\.length > 50\) \{ {2}→ {2}if \(scores\.length >= 50/);
});

test('from a solution to a check, with the files that it touched', FULL, async () => {
  const solution =
    'names = open("names.txt").read().split()\nnames.append(input("Name? "))\nprint(len(names))\nopen("names.txt", "w").write("\\n".join(names))\n';
  const cwd = folderOf({
    'roster.py': solution,
    'names.txt': 'Alpha\n',
    'wrong/roster.py': solution.replace('"w"', '"a"'),
  });
  await grade(['init', 'lab', '--from', 'roster.py'], { cwd });
  expect((await grade(['roster.py', '-a', 'lab'], { cwd })).stderr).toContain('no checks yet');
  await grade(['record', '-a', 'lab', '--new', 'program.add', '--plant', 'names.txt', '--points', '7'], {
    cwd,
    input: 'Bravo\n',
  });
  expect(readFileSync(join(cwd, 'lab/transcripts/program.add.transcript'), 'utf8')).toMatch(
    /---\nName\? «Bravo»\n2\n$/,
  );
  expect(readFileSync(join(cwd, 'names.txt'), 'utf8')).toBe('Alpha\n');
  expect((await gradeJson(['roster.py', '-a', 'lab'], { cwd })).score).toBe(7);
  expect((await gradeJson(['wrong', '-a', 'lab'], { cwd })).checks[0].difference.file).toBe('names.txt');
  expect((await grade(['verify', '-a', 'lab'], { cwd })).exitCode).toBe(0);
});

test('a reference given as a command can be recorded and played', async () => {
  const cwd = folderOf({
    'assignment.yaml':
      'format: 1\nname: echo\nlanguage: python\nentry: echo\nreference: { path: echo.sh, language: { run: [sh, echo.sh] } }\nchecks: [{ id: one, points: 1, transcript: one.transcript, inputs: [hi] }]',
    'echo.sh': 'printf "Say: "; read word; echo "$word $word"',
  });
  await grade(['record', '--accept'], { cwd });
  expect(readFileSync(join(cwd, 'one.transcript'), 'utf8')).toContain('Say: «hi»\nhi hi\n');
  expect((await grade(['play'], { cwd, input: 'yo\n' })).stdout).toBe('Say: yo yo');
});

test('a kit that would give away a hidden check is refused', async () => {
  const { cwd, change, run } = await example('python');
  change('assignment.yaml', 'transcripts/one.transcript', 'transcripts/three.transcript');
  expect((await run('kit', '--out', 'kit')).stderr).toMatch(/belongs to the hidden check program\.one/);
  expect(existsSync(join(cwd, 'kit'))).toBe(false);
});

test('programs in two allowed languages are never guessed between', async () => {
  const result = await gradeJson([
    folderOf({ 'pantry.py': '# starter', 'pantry.ts': '// mine' }),
    '-a',
    'examples/pantry',
  ]);
  expect(result).toMatchObject({ pending: 100, problem: expect.stringContaining('pantry.py, pantry.ts') });
});

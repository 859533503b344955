import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { downloadMarks, expectText, startBrowser, visit } from '../html/visit.ts';
import { edited, FULL, grade, HILOW, verdicts } from '../support/cli.ts';
import { graderFor, javaLab, labOf, notPassed, sandboxedRunner } from '../support/grading.ts';
import { folderOf } from '../support/zips.ts';

const runner = await sandboxedRunner();
const FREE = 'compare: { wording: free }';
const LANGUAGES = '[java, python, javascript, typescript, c, cpp]';
const SQUARES = [3, 5, 12, -4];

function squareLab(language, compare = FREE) {
  const checks = SQUARES.map((_, at) => `{ id: r${at}, points: 5, transcript: r${at}.transcript }`);
  const transcripts = SQUARES.map((n, at) => [
    `r${at}.transcript`,
    `format: 1\n---\nNumber: «${n}»\nThe square is ${n * n}\n`,
  ]);
  return labOf(language, `${compare}\nchecks: [${checks}]`, Object.fromEntries(transcripts));
}

const node = (answer) =>
  `const io = require('readline').createInterface({ input: process.stdin, output: process.stdout });
  io.question('n? ', (line) => { const n = Number(line); console.log(n + ' squared: ' + (${answer})); io.close(); });`;
const PROGRAMS = {
  java: (answer) =>
    javaLab(`Scanner in = new Scanner(System.in); System.out.println("Lab 1"); int n = Integer.parseInt(in.nextLine());
      System.out.println(n + "^2 = " + (${answer})); System.out.print("Press Enter to close"); in.nextLine();`),
  python: (answer) => ({ 'lab.py': `n = int(input())\nprint(f"{${answer}:.1f}")\ninput("Again? (y/n) ")` }),
  javascript: (answer) => ({ 'lab.js': node(answer) }),
  typescript: (answer) => ({ 'lab.ts': node(answer) }),
  c: (answer) => ({
    'lab.c': `#include <stdio.h>\nint main(void) { int n; printf("> "); scanf("%d", &n); printf("[%d]", ${answer}); }`,
  }),
  cpp: (answer) => ({
    'lab.cpp': `#include <iostream>\nint main() { int n; std::cin >> n; std::cout << "Result:\\n" << ${answer}; }`,
  }),
};

describe('free wording', () => {
  const squares = async (files) => (await graderFor(squareLab(LANGUAGES), runner))(files);

  test.each(Object.keys(PROGRAMS))('in %s, only the answer counts', async (language) => {
    expect(notPassed(await squares(PROGRAMS[language]('n * n')))).toEqual([]);
    expect(notPassed(await squares(PROGRAMS[language]('n * 2')))[0]).toMatch(
      /^r0 failed: For 3 the square is 9. Your program printed 6(\.0)?\.$/,
    );
  });

  test('a crash after a right answer is no pass', async () => {
    expect((await squares({ 'lab.py': 'n = int(input())\nprint(n * n)\n1 / 0' })).score).toBe(0);
  });

  test('it reads input and output files', async () => {
    const files = SQUARES.flatMap((n, at) => [
      [`io/${at}.in`, `${n}\n`],
      [`io/${at}.out`, `${n * n}\n`],
    ]);
    const run = await graderFor(
      labOf('python', `${FREE}\nchecks: [{ id: io, points: 4, cases: io }]`, Object.fromEntries(files)),
      runner,
    );
    expect((await run({ 'lab.py': 'n = int(input("Side? "))\nprint("Area of", n, "is", n * n)' })).score).toBe(4);
    expect((await run({ 'lab.py': 'n = int(input("Side? "))\nprint("Area of", n, "is", n * abs(n))' })).score).toBe(3);
  });

  test('it reads what examples print, and keeps values exact', async () => {
    const steps = SQUARES.map((n) => `>>> show(${n})\n| The square is ${n * n}\n`).join('');
    const files = { 'a.examples': `format: 1\n---\n${steps}>>> name()\n'square'\n` };
    const run = await graderFor(
      labOf('python', `${FREE}\nchecks: [{ id: a, points: 1, examples: a.examples }]`, files),
      runner,
    );
    const program = (answer, name) => ({
      'lab.py': `def show(n): print(n, "squared ->", ${answer})\ndef name(): return "${name}"`,
    });
    expect(notPassed(await run(program('n * n', 'square')))).toEqual([]);
    expect(notPassed(await run(program('n * 2', 'square')))).toEqual([expect.stringContaining('the square is 9')]);
    expect((await run(program('n * n', 'Square'))).score).toBe(0);
  });
});

describe('a near miss', () => {
  test('keeps its share only where the answer is right', async () => {
    const run = await graderFor(squareLab('python', 'compare: { nearMiss: 0.8 }'), runner);
    const program = (label, answer) => ({ 'lab.py': `n = int(input("Number: "))\nprint("${label}", ${answer})` });
    expect((await run(program('The square is', 'n * n'))).score).toBe(20);
    expect(Object.values(verdicts(await run(program('Square:', 'n * abs(n)'))))).toEqual([
      'failed 4',
      'failed 4',
      'failed 4',
      'failed 0',
    ]);
  });

  test.each([
    ['a missing blank line', 'System.out.println();', '', 94],
    ['a misspelt error', 'must be between', 'must be beetween', 93.6],
    ['a game that cannot be left', 'amount < 0', 'amount <= 0', 69],
  ])('in HiLowSevens, %s', async (_, find, replace, score) => {
    const run = await graderFor('hilow-sevens', runner);
    expect(await run({ 'HiLowSevens.java': edited(HILOW, find, replace) })).toMatchObject({ score, pending: 0 });
  });
});

describe('a question', () => {
  const chatty = (answer) => `n = int(input())\nprint("<b>lucky</b>", n * 7 + 1)\nprint("Square:", ${answer})`;

  test('is answered in the report, regrades all who print the same, and is kept for next year', FULL, async () => {
    const lab = squareLab('python');
    const work = folderOf({
      's1/lab.py': chatty('n * n'),
      's2/lab.py': chatty('n ** 2'),
      's3/lab.py': 'print(int(input()) ** 2)',
    });
    const out = join(folderOf({}), 'out');
    const gradeClass = (...more) => grade(['class', work, '-a', lab, '--out', out, ...more]);
    const scores = () =>
      ['s1', 's2', 's3'].map((id) => JSON.parse(readFileSync(join(out, `results/${id}.json`), 'utf8')).score);
    expect((await gradeClass()).stdout).toMatch(/\(40 points, 2 students\): The program printed "<b>lucky<\/b> 22"/);
    expect(scores()).toEqual([0, 0, 20]);

    const page = await visit(await startBrowser(), out, 'index.html');
    await expectText(page, '#questions legend', '<b>lucky</b> 22');
    await page.getByRole('button', { name: 'something else' }).click();
    await expectText(page, '#unsaved', '1 unsaved');
    const marks = await downloadMarks(page);
    expect((await gradeClass('--marks', marks)).stdout).not.toContain('Questions');
    expect(scores()).toEqual([20, 20, 20]);

    expect((await grade(['record', '-a', lab, '--answers', marks])).stdout).toContain('Copied 1 answer');
    expect((await grade([join(work, 's1'), '-a', lab])).stdout).toContain('20 / 20');
  });

  test('reads as "to be decided" in a kit', async () => {
    const kit = join(folderOf({}), 'kit');
    expect((await grade(['kit', '-a', squareLab('python'), '--out', kit])).exitCode).toBe(0);
    const inKit = (program) => {
      writeFileSync(join(kit, 'lab.py'), program);
      return grade([], { cwd: kit, cli: join(kit, '.grade/dist/cli.js') });
    };
    expect((await inKit(chatty('n * n'))).stdout).toContain('to be decided');
    expect((await inKit('print("=", int(input()) ** 2)')).stdout).toContain('20 / 20');
  });
});

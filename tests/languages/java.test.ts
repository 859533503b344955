import { describe, expect, test } from 'vitest';
import { edited, FULL, HILOW } from '../support/cli.ts';
import { graderFor, notPassed, sandboxedRunner } from '../support/grading.ts';

const grade = await graderFor('hilow-sevens', await sandboxedRunner());
const plainly = await graderFor('hilow-sevens', await sandboxedRunner({ plain: true }));
const main = (source) => ({ 'HiLowSevens.java': source });
const failedGroups = (result) => [...new Set(notPassed(result).map((line) => line.split('.')[0]))];
const ACCENTED = edited(HILOW, 'Throws numDice', 'Lance ces dés: numDice');

describe('work as students save it scores 100', () => {
  test.each([
    ['a byte-order mark', main(`\uFEFF${HILOW}`), /byte-order mark/],
    ['UTF-16', main(Buffer.from(`\uFEFF${ACCENTED}`, 'utf16le')), /UTF-16/],
    ['UTF-16 with no mark', main(Buffer.from(HILOW, 'utf16le').swap16()), /UTF-16/],
    ['Windows-1252', main(Buffer.from(ACCENTED, 'latin1')), /Windows-1252/],
    ['CRLF', main(HILOW.replaceAll('\n', '\r\n')), /^$/],
    ['no-break spaces', main(HILOW.replaceAll('    ', '\u00A0\u00A0 \u200B')), /no-break/],
    ['a package line', { 'src/a/b/HiLowSevens.java': `package a.b;\n${HILOW}` }, /package a\.b/],
    ['a renamed file', { 'HiLowSevens-1.java': HILOW }, /needs it to be named HiLowSevens\.java/],
    ['a misnamed class', { 'Main.java': HILOW.replace('class HiLowSevens', 'class Main') }, /named Main/],
    ["Notepad's extension", { 'HiLowSevens.java.txt': HILOW }, /needs it to be named/],
    [
      'broken files that it does not use',
      { ...main(HILOW), 'Lab1.java': 'class Lab1 { void main( }', 'module-info.java': 'module lab {}' },
      /^$/,
    ],
    [
      'an old copy',
      { ...main(HILOW), 'old/HiLowSevens.java': 'public class HiLowSevens {}' },
      /and not old\/HiLowSevens\.java/,
    ],
    [
      'a second class',
      {
        ...main(edited(HILOW, '4 * bet', 'Odds.SEVENS * bet')),
        'Extras.java': 'class Odds { static final int SEVENS = 4; }',
      },
      /^$/,
    ],
  ])('%s', async (_, files, note) => {
    const result = await grade(files);
    expect(notPassed(result)).toEqual([]);
    expect(result.notes.join('\n')).toMatch(note);
  });
});

test('a no-break space inside a string is left, and is the difference', async () => {
  const { checks } = await grade(main(edited(HILOW, 'random seed', 'random\u00A0seed')), 'program.quit');
  expect(checks[0].difference.actual).toContain('random\u00A0seed');
});

test.each([
  [
    'two different programs',
    { 'a/HiLowSevens.java': HILOW, 'b/HiLowSevens.java': `${HILOW}\n// other` },
    /More than one file/,
  ],
  ['no Java at all', { 'notes.md': 'sorry' }, /no \.java file/],
  ['a word processor file', main('{\\rtf1 public class}'), /HiLowSevens\.java is not plain text/],
])('%s goes to review, with the cause', async (_, files, problem) => {
  expect(await grade(files)).toMatchObject({ score: 0, pending: 100, problem: expect.stringMatching(problem) });
});

describe('a compile error in one method costs that method and the program', () => {
  test.each([
    ['a lost semicolon', 'int sum = 0;', 'int sum = 0', 45],
    ['an unknown name', 'return sum;', 'return total;', 49],
    ['no return', 'return sum;', '', 50],
    ['a lost brace', 'sum += dice[i];\n        }', 'sum += dice[i];', undefined],
    ['a stray brace', 'sum += dice[i];', 'sum += dice[i]; }', undefined],
    ['an open string', 'int sum = 0;', 'int sum = 0; String s = "oops;', 45],
  ])('%s', async (_, find, replace, line) => {
    const result = await grade(main(edited(HILOW, find, replace)));
    expect(failedGroups(result)).toEqual(['totalDice', 'program']);
    expect(result.problem).toMatch(`does not compile.\nHiLowSevens.java, line ${line ?? ''}`);
  });

  test('errors of two kinds in two methods', async () => {
    const result = await grade(
      main(edited(edited(HILOW, 'int sum = 0;', 'int sum = 0'), 'return -bet;', 'return -wager;')),
    );
    expect(failedGroups(result)).toEqual(['totalDice', 'determineWinnings', 'program']);
  });
});

test("a crash shows the student's own line", async () => {
  const { checks } = await grade(main(edited(HILOW, 'sum += dice[i];', 'sum += dice[i + 1];')), 'totalDice.two');
  expect(checks[0].source).toEqual([
    { file: 'HiLowSevens.java', line: 47, text: expect.stringContaining('dice[i + 1]') },
  ]);
});

describe.for([
  ['the fast path', grade, {}],
  ['the plain path', plainly, FULL],
])('%s behaves as a keyboard does', ([, gradeWith, options]) => {
  const handout = async (find, replace) =>
    (await gradeWith(main(edited(HILOW, find, replace)), 'program.handout')).checks[0];

  test.each([
    ['several Scanners', 'int seed = in.nextInt();', 'int seed = new Scanner(System.in).nextInt();'],
    ['an error on stderr', 'System.out.println("You must', 'System.err.println("You must'],
    ['debugging on stderr', 'money += winnings;', 'money += winnings; System.err.println("debug");'],
    [
      'its own stream on stdout',
      'int money = 100;',
      'int money = 100; System.setOut(new java.io.PrintStream(new java.io.FileOutputStream(java.io.FileDescriptor.out), true));',
    ],
    [
      'an exit that skips finally',
      'System.out.println("Goodbye!");',
      'try { System.out.println("Goodbye!"); System.exit(0); } finally { System.out.println("never"); }',
    ],
    [
      'a shutdown hook',
      'System.out.println("Goodbye!");',
      'Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("Goodbye!")));',
    ],
  ])('%s', options, async (_, find, replace) =>
    expect(await handout(find, replace)).toMatchObject({ status: 'passed' }),
  );

  test('closing System.in closes it for good', options, async () => {
    const check = await handout('int money = 100;', 'int money = 100; new Scanner(System.in).close();');
    expect(check.message).toMatch(/crashed with NoSuchElementException/);
  });

  test('a method with a Scanner of its own loses only that check', options, async () => {
    const source = edited(
      HILOW,
      'int amount = in.nextInt();',
      'in = new Scanner(System.in);\nint amount = in.nextInt();',
    );
    const result = await gradeWith(main(source), 'promptForAmount.returns', 'promptForAmount.scanner');
    expect(notPassed(result)).toEqual([expect.stringMatching(/^promptForAmount.scanner failed/)]);
  });
});

test('a program that ignores the seed gets the same result every time', async () => {
  const source = edited(HILOW, 'new Random(seed)', 'new Random()');
  expect(await grade(main(source))).toEqual(await grade(main(source)));
});

test('a console that the grader cannot operate goes to review', async () => {
  const source = edited(HILOW, 'int seed = in.nextInt();', 'int seed = Integer.parseInt(System.console().readLine());');
  expect((await grade(main(source), 'program.quit')).checks[0]).toMatchObject({ status: 'review' });
});

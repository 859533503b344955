import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { edited, editedAll, FULL, ROOT, verdicts } from '../support/cli.ts';
import { graderFor, notPassed, sandboxedRunner } from '../support/grading.ts';

const grade = await graderFor('dice-game', await sandboxedRunner());
const folder = join(ROOT, 'fixtures/dice-game/correct/plain');
const [name] = readdirSync(folder);
const PLAIN = readFileSync(join(folder, name), 'utf8');
const SOURCE_CHECKS = ['methods.main', 'methods.reuse', 'comments.logic', 'comments.methods'];
const behaviour = (result) => notPassed(result).filter((line) => !/^(methods|comments|flowchart)/.test(line));
const withDice = (formula) => ({ [name]: editedAll(PLAIN, 'rand.nextInt(6) + 1', formula) });

test('a whole submission leaves only the flow chart to a person', async () => {
  const result = await grade({ [name]: PLAIN, 'docs/Chart.PDF': '%PDF-1.4' });
  expect(result).toMatchObject({ score: 135, pending: 15, maxScore: 150 });
  expect(result.checks.find(({ id }) => id === 'flowchart')).toMatchObject({
    status: 'review',
    attachments: ['docs/Chart.PDF'],
  });
  const evidence = result.runs[result.checks.find(({ id }) => id === 'craps.bankroll').runs[0]];
  expect(evidence).toMatchObject({
    dice: [[6, 6]],
    filesBefore: { 'users.txt': expect.stringContaining(',730') },
    filesAfter: { 'users.txt': expect.stringContaining(',685') },
  });
});

test('with no PDF the flow chart fails', async () => {
  expect(verdicts(await grade({ [name]: PLAIN }, 'flowchart'))).toEqual({ flowchart: 'failed 0' });
});

test.each([
  '(int) Math.ceil(Math.random() * 6)',
  '(int) Math.round(Math.random() * 6 + 0.5)',
  '(int) (rand.nextFloat() * 6) + 1',
  'Math.abs(rand.nextInt()) % 6 + 1',
  'rand.nextInt(600) % 6 + 1',
  '6 - rand.nextInt(6)',
  'rand.ints(1, 1, 7).sum()',
  'java.util.random.RandomGenerator.getDefault().nextInt(1, 7)',
  '(int) (((java.util.function.DoubleSupplier) Math::random).getAsDouble() * 6) + 1',
])('the fair formula %s is steered', FULL, async (formula) =>
  expect(behaviour(await grade(withDice(formula)))).toEqual([]),
);

const REMARK = 'System.out.println(rand.nextInt(6) < 3 ? "Here goes." : "Good luck.");';

test.each([
  ['before the dice', 'int die1 =', `${REMARK} int die1 =`],
  ['between the dice', 'int die2 =', `${REMARK} int die2 =`],
  ['after the dice', 'return new int[] {die1', `${REMARK} return new int[] {die1`],
  ['twice before the dice', 'int die1 =', `${REMARK} ${REMARK} int die1 =`],
  ['only during the point', 'ask("Press Enter to roll', `${REMARK} ask("Press Enter to roll`],
  ['when the point is hit', 'System.out.println("You hit', `${REMARK} System.out.println("You hit`],
  ['at every menu', 'System.out.println("1. View', `${REMARK} System.out.println("1. View`],
])('a remark drawn %s is not taken for a die', FULL, async (_, find, replace) => {
  expect(behaviour(await grade({ [name]: edited(PLAIN, find, replace) }))).toEqual([]);
});

describe('what the grader cannot operate is never a lost point', FULL, () => {
  test.each([
    [
      'dialog boxes',
      editedAll(
        PLAIN,
        /void main\(String\[\] \w+\)[^{]*\{/g,
        '$& javax.swing.JOptionPane.showMessageDialog(null, "Hi");',
      ),
    ],
    ["a file on its author's computer", edited(PLAIN, '"users.txt"', '"/Users/student/project/users.txt"')],
  ])('%s', async (_, source) => {
    const open = behaviour(await grade({ [name]: source }));
    expect(open.length).toBeGreaterThan(0);
    expect(open.filter((line) => !/^\S+ review/.test(line))).toEqual([]);
  });
});

test('menus whose labels say nothing are learned by play', FULL, async () => {
  const source = editedAll(PLAIN, /"\d\. [^"]*"/g, (label) => `"${label[1]}. Opción"`);
  expect(behaviour(await grade({ [name]: source }))).toEqual([]);
});

test('a Windows path is a file like any other', async () => {
  expect(behaviour(await grade({ [name]: edited(PLAIN, '"users.txt"', '"C:\\\\lab\\\\users.txt"') }))).toEqual([]);
});

test('a users.txt that came with the program does not disturb the grade', async () => {
  expect(behaviour(await grade({ [name]: PLAIN, 'users.txt': 'mine@example.com,Test,User,90\r\n' }))).toEqual([]);
});

test('a program that does not compile fails every behaviour line, with the one cause', async () => {
  const lines = behaviour(await grade({ [name]: edited(PLAIN, 'bankRoll += bet;', 'bankRoll += wager;') }));
  expect(lines.filter((line) => line.includes(' failed: The code does not compile.'))).toHaveLength(35);
});

test('the starter earns nothing', async () => {
  const starter = readFileSync(join(ROOT, 'fixtures/dice-game/starter/DiceGameAbc123.java'), 'utf8');
  expect((await grade({ 'DiceGameAbc123.java': starter })).score).toBe(0);
});

describe('source checks', () => {
  const statuses = async (source) =>
    (await grade({ [name]: source }, ...SOURCE_CHECKS)).checks.map(({ status }) => status).join(' ');
  const inMain = (code) => editedAll(PLAIN, /void main\(String\[\] \w+\)[^{]*\{/g, `$& ${code}`);

  test.each([
    ['a well-made program', PLAIN, 'passed passed passed passed'],
    [
      'words in strings and comments',
      inMain('String text = "if (x) while (y)"; /* for (;;) */'),
      'passed passed passed passed',
    ],
    [
      'a small loop in main',
      inMain('for (int i = 0; i < 1; i++) System.out.println();'),
      'review passed passed passed',
    ],
    ['no comments', editedAll(PLAIN, /\/\*[\s\S]*?\*\/|\/\/.*/g, ''), 'passed passed failed failed'],
    [
      'only switched-off code',
      editedAll(PLAIN, /\/\*[\s\S]*?\*\/|\/\/.*/g, '// count++;'),
      'passed passed failed failed',
    ],
    ['descriptions with no results', editedAll(PLAIN, /@return.*/g, ''), 'passed passed passed review'],
    [
      'everything in main',
      `class DiceGameA { public static void main(String[] a) { int n = 0; ${'if (n > 0) n--; '.repeat(20)} } }`,
      'failed failed failed failed',
    ],
    ['a syntax error', inMain('int'), 'review review review review'],
  ])('%s', async (_, source, expected) => expect(await statuses(source)).toBe(expected));
});

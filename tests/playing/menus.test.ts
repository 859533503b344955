import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readSubmission } from '../../harness/intake/read-submission.ts';
import { optionListsOn } from '../../harness/playing/screens.ts';
import { edited, FAULTS } from '../support/cli.ts';
import { sandboxedRunner } from '../support/grading.ts';
import { ATM, answered, judgeOf, recorded, TODO } from './labs.ts';

const runner = await sandboxedRunner();

test.each([
  ['menu-shown-once', 'pppp'],
  ['chance-recorded-run', 'p'],
  ['letter-game-function', 'ppp'],
])('%s passes, as it was recorded and with no probes', async (name, statuses) => {
  const folder = join(FAULTS, 'menus', name);
  const { files } = await readSubmission(join(folder, 'submission'));
  const judge = await judgeOf(join(folder, 'assignment'), runner);
  expect(await judge(Object.fromEntries(files.map(({ path, bytes }) => [path, bytes])))).toMatchObject({ statuses });
});

describe('an ATM', async () => {
  const { folder } = await recorded(ATM, [['2 25 3 30 1 4'], ['3 500 4'], ['3 100 1 2 7 1 4'], ['9 1 4']]);
  const judge = await judgeOf(folder, runner);
  const own = ({
    menu = 'print("(w)ithdraw, (d)eposit, (b)alance or (q)uit")',
    keys = 'wdbq',
    after = 'pass',
    before = 'pass',
  } = {}) => `money = 100
${before}
while True:
    ${menu}
    key = input("> ")
    if key == ${JSON.stringify(keys[3])}: break
    if key == ${JSON.stringify(keys[2])}: print(f"You have \${money:.2f}")
    elif key == ${JSON.stringify(keys[1])}: money += float(input("How much? "))
    elif key == ${JSON.stringify(keys[0])}:
        sum = float(input("How much? "))
        if sum > money: print("Not today.")
        else: money -= sum
    else: print("Eh?")
    ${after}
`;
  const SPANISH = { menu: 'print("1) Sacar\\n2) Meter\\n3) Saldo\\n4) Salir")', keys: '1234' };

  test.each([
    ['its own keys and order', {}],
    [
      'a menu that is shown once',
      { menu: 'pass', before: 'print("a - Take money out\\nb - Put money in\\nc - Balance\\nd - Exit")', keys: 'abcd' },
    ],
    [
      'commands in a sentence',
      { menu: 'print("Shall I withdraw, deposit, check or exit?")', keys: ['withdraw', 'deposit', 'check', 'exit'] },
    ],
    ['a pause and a cleared screen', { after: 'input("Press Enter to go on"); print("\\033[2J\\033[H")' }],
    ['a question after each step', { after: 'if input("Anything else? (y/n) ") != "y": break' }],
    [
      'the options told in prose, before a name',
      {
        menu: 'pass',
        keys: '3214',
        before:
          'input("The balance is on 1.\\nDeposits are on 2.\\nWithdrawals are on 3.\\nQuitting is on 4.\\nName: ")',
      },
    ],
    ['a name first', { before: 'print("Hello,", input("Your name: "))' }],
    ['the balance after each step', { after: 'print("Balance now:", money)' }],
    ['another language, with a pause in it', { ...SPANISH, after: 'input("Pulse una tecla: ")' }],
  ])('passes with %s', async (_, style) => {
    expect(await judge(own(style))).toEqual({ statuses: 'pppp', messages: [], questions: [] });
  });

  test('names the step at which the balance goes wrong', async () => {
    const { messages } = await judge(
      edited(own(), 'money += float(input("How much? "))', 'float(input("How much? "))'),
    );
    expect(messages[0]).toBe('After depositing 25 and withdrawing 30, the balance is 95. Your program showed 70.');
  });

  test('fails a refusal that goes through all the same, though the recording never looks', async () => {
    expect(await judge(edited(own(), 'else: money -= sum', 'money -= sum'))).toMatchObject({ statuses: 'pfpp' });
  });

  test('fails a wrong balance that nobody asked for', async () => {
    const { statuses } = await judge(own({ after: 'print("Balance now:", money + 1 if money == 125 else money)' }));
    expect(statuses).toBe('fppp');
  });

  test('does not mend options whose words say that they are swapped', async () => {
    expect((await judge(own({ keys: 'dwbq' }))).statuses).toBe('fffp');
  });

  test('asks once for the class about a silent refusal, and about asking again', async () => {
    const again = edited(
      own(),
      'if sum > money: print("Not today.")\n        else: money -= sum',
      'while sum > money: sum = float(input("Too much. How much? "))\n        money -= sum',
    );
    for (const program of [edited(own(), 'print("Not today.")', 'pass'), again]) {
      const { statuses, questions } = await judge(program);
      expect([statuses, questions.length]).toEqual(['prpp', 1]);
      expect(
        (
          await judge(
            program,
            answered(questions, () => 'yes'),
          )
        ).statuses,
      ).toBe('pppp');
      expect(
        (
          await judge(
            program,
            answered(questions, () => 'no'),
          )
        ).statuses,
      ).toBe('pfpp');
    }
  });

  test.each([
    ['no menu', 'pass', 'rrrr'],
    ['only its keys', 'print("Choose (1/2/3/4)")', 'rrrr'],
    ['a menu that lacks Deposit', 'print("1. Balance\\n3. Withdraw\\n4. Quit")', 'rprp'],
  ])("asks about a program that takes the solution's keys and shows %s", async (_, menu, waiting) => {
    const program = own({ menu, keys: '3214' });
    const { statuses, questions } = await judge(program);
    expect([statuses, questions.length]).toEqual([waiting, 1]);
    const given = (choice: string) =>
      judge(
        program,
        answered(questions, () => choice),
      );
    expect((await given('yes')).statuses).toBe('pppp');
    const refused = await given('no');
    expect(refused.statuses).toBe(waiting.replaceAll('r', 'f'));
    expect(refused.messages[0]).toBe(
      'The menu should show the option "Deposit". Your program asks for a choice without showing it.',
    );
  });

  test('a no for a program with no menu does not fail one that has told its options before the same prompt', async () => {
    const { questions } = await judge(own({ menu: 'pass', keys: '3214' }));
    const before = 'input("Saldo es 1.\\nMeter es 2.\\nSacar es 3.\\nSalir es 4.\\nName: ")';
    const told = await judge(
      own({ menu: 'pass', keys: '3214', before }),
      answered(questions, () => 'no'),
    );
    expect(told.statuses).toMatch(/^[pr]+$/);
  });

  test('asks which option is which where neither words nor play say, and then decides', async () => {
    const program = edited(own(SPANISH), 'money = 100', 'money = 90');
    const { statuses, questions } = await judge(program);
    // With Deposit and Withdraw the other way round, the first run comes out right by luck.
    expect(statuses).toMatch(/^[pr]rrr$/);
    expect(questions.length).toBeLessThanOrEqual(3);
    const KEYS = { 'Check balance': '3: Saldo', Deposit: '2: Meter', Withdraw: '1: Sacar', Quit: '4: Salir' };
    const choiceOf = ({ text, choices }) => (choices.includes('no') ? 'no' : KEYS[/option is "(.*)"/.exec(text)[1]]);
    const answers = answered(questions, choiceOf);
    answers.push(...answered((await judge(program, answers)).questions, choiceOf));
    expect((await judge(program, answers)).statuses).toBe('ffff');
  });
});

describe('a to-do list', async () => {
  const { folder } = await recorded(TODO, [
    ['1 wash_up 1 go 1 call_home 3 1 2 4'],
    ['1 mow 1 mow 4'],
    ['1 sweep 1 iron 4 | 2 3 1 4 | 2 4'],
  ]);
  const judge = await judgeOf(folder, runner);
  const OWN = `import json, os
jobs = json.load(open("jobs.json")) if os.path.exists("jobs.json") else []
print("Commands: add <job>, show, drop <n>, exit")
while (line := input("> ")) != "exit":
    word, _, rest = line.partition(" ")
    if word == "add":
        print("Twice!") if rest in jobs else jobs.append(rest)
    if word == "drop": jobs.pop(int(rest) - 1)
    if word == "show":
        print("Here you go:")
        for at, job in enumerate(jobs): print(f"#{at + 1} {job}")
    json.dump(jobs, open("jobs.json", "w"))
`;

  test('passes with its own commands and file, even one that was handed in', async () => {
    expect(await judge(OWN)).toMatchObject({ statuses: 'ppp' });
    expect(await judge({ 'lab.py': OWN, 'jobs.json': '["left over"]' })).toMatchObject({ statuses: 'ppp' });
  });

  test.each([
    ['json.dump(jobs,', 'json.dump(sorted(jobs),', 'ppf'],
    [
      'print("Twice!") if rest in jobs else jobs.append(rest)',
      'rest in jobs and print("Twice!"); jobs.append(rest)',
      'pfp',
    ],
    ['int(rest) - 1', 'int(rest)', 'fpf'],
    ['{at + 1}', '{at}', 'fff'],
  ])('fails where %s becomes %s', async (find, replace, statuses) => {
    expect(await judge(edited(OWN, find, replace))).toMatchObject({ statuses });
  });
});

test('the keys of a menu are found however it is laid out', () => {
  const LAYOUTS = [
    (words) => [words.map((word, at) => `${at + 1}. ${word}`).join('\n'), words.map((_, at) => `${at + 1}`)],
    (words) => [words.map((word, at) => `${at + 1} ${word}`).join(' '), words.map((_, at) => `${at + 1}`)],
    (words) => [words.map((word) => `(${word[0]})${word.slice(1)}`).join(', '), words.map((word) => word[0])],
    (words) => [`Commands: ${words.map((word, at) => (at === 0 ? `${word} <text>` : word)).join(', ')}`, words],
    (words) => [`Say ${words.map((word) => `'${word}'`).join(' or ')}.`, words],
    (words) => [words.map((word) => `/${word}`).join(' '), words.map((word) => `/${word}`)],
    (words) => [`Shall I ${words.slice(0, -1).join(', ')} or ${words.at(-1)}?`, words],
  ];
  const words = fc.shuffledSubarray(['add', 'list', 'remove', 'search', 'mark', 'quit'], { minLength: 3 });
  fc.assert(
    fc.property(words, fc.constantFrom(...LAYOUTS), fc.constantFrom('\n> ', '\nChoice: '), (own, layout, prompt) => {
      const [menu, keys] = layout(own);
      expect(optionListsOn(menu + prompt, undefined).map((list) => list.map(({ key }) => key))).toContainEqual(keys);
    }),
    { seed: 1 },
  );
});

describe('a refusal that shows the balance', async () => {
  const refusing = (words: string) => edited(ATM, 'print("Insufficient funds.")', `print(${words})`);
  const { folder } = await recorded(refusing('"Too much. You are left with", balance'), [
    ['2 25 3 30 1 4'],
    ['3 500 1 4'],
    ['3 100 1 2 7 1 3 9 1 4'],
  ]);

  test('may name the amount instead, but is asked about where that is called the balance', async () => {
    const judge = await judgeOf(folder, runner);
    expect((await judge(refusing('"Cannot take", amount'))).statuses).toBe('ppp');
    const misled = edited(refusing('"No, you only have", amount'), 'Your balance is', 'You have');
    expect((await judge(misled)).statuses).toBe('prr');
  });

  test('must show it where that is marked as an answer', async () => {
    const path = join(folder, '1.transcript');
    writeFileSync(path, readFileSync(path, 'utf8').replace('---', 'answers: [left with 100]\n---'));
    const judge = await judgeOf(folder, runner);
    expect((await judge(ATM)).statuses).toBe('pfp');
    expect((await judge(refusing('"No. You only have", balance'))).statuses).toBe('ppp');
  });
});

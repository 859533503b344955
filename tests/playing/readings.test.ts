/** Solutions whose answers are easy to misread. Each has a right program in other words, and a wrong one. */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { edited, grade, gradeJson } from '../support/cli.ts';
import { sandboxedRunner } from '../support/grading.ts';
import { folderOf } from '../support/zips.ts';
import { ATM, answered, GUESS, judgeOf, recorded } from './labs.ts';

const runner = await sandboxedRunner();

const labOf = async (solution, runs, most = 0) =>
  (await recorded(solution, runs, { most, atEnd: onTestFinished })).folder;
const judgeFor = async (solution, runs, most = 0) => judgeOf(await labOf(solution, runs, most), runner);
const withEdits = (source: string, ...edits: [string, string][]) =>
  edits.reduce((text, [find, replace]) => edited(text, find, replace), source);
const passing = (statuses: string) => ({ statuses, messages: [], questions: [] });

test('a line that is neither yes nor no is typed as it is', async () => {
  const CASTS = `import random
worms = 3
while worms and (key := input(f"Cast? (y/n) ")) != "n":
    if key != "y":
        print("Invalid answer.")
        continue
    worms -= 1
    print("Weight:", random.randint(1, 9))
    print("Worms left:", worms)
`;
  const judge = await judgeFor(
    CASTS,
    [
      ['maybe y y n', [7, 4]],
      ['y y y', [9, 5, 8]],
    ],
    9,
  );
  expect(await judge(edited(CASTS, 'Invalid answer.', 'Eh?'))).toEqual(passing('pp'));
  expect((await judge(edited(CASTS, '        continue', '        worms -= 1; continue'))).statuses).toBe('fp');
});

test('the step behind a yes-or-no question in other words is played and judged', async () => {
  const ROUNDS = `import random
total = 0
while True:
    total += int(input("Bet? ")) * random.randint(1, 6)
    print("Total:", total)
    if total >= 50 or input("Again? (y/n) ") != "y": break
print("Bonus:", 2 * total)
`;
  const judge = await judgeFor(
    ROUNDS,
    [
      ['3 y 4 n', [5, 2]],
      ['10 n', [4]],
      ['10', [5]],
    ],
    6,
  );
  const own = edited(ROUNDS, 'input("Again? (y/n) ") != "y"', 'input("s to stop, g to go on: ") == "s"');
  expect(await judge(own)).toEqual(passing('ppp'));
  expect((await judge(edited(own, '2 * total', '2 * total + (total == 40)'))).statuses).toBe('pfp');
  expect((await judge(edited(ROUNDS, '>= 50', '> 50'))).statuses).toBe('ppr');
});

test('an option that resets is no look at the state', async () => {
  const CALCULATOR = `total = 0
while (choice := input("1. Add\\n2. Clear\\n3. Quit\\nChoice: ")) != "3":
    total = total + int(input("Number: ")) if choice == "1" else 0
    print("Total:", total)
`;
  const judge = await judgeFor(CALCULATOR, [['1 48 1 13 3'], ['1 7 2 1 9 3']]);
  expect(await judge(edited(CALCULATOR, '"Total:"', '"So far"'))).toEqual(passing('pp'));
  expect((await judge(edited(CALCULATOR, 'total + int', 'int'))).statuses).toBe('fp');
});

test('names that the solution knows are labels, in any order', async () => {
  const VOTES = `votes = {"Ada": 0, "Ben": 0}
while (choice := input("1. Vote\\n2. Results\\n3. Quit\\nChoice: ")) != "3":
    if choice == "1":
        name = input("Candidate: ")
        if name in votes: votes[name] += 1
        else: print("No such candidate.")
    elif choice == "2":
        for name in votes: print(f"{name}: {votes[name]}")
`;
  const judge = await judgeFor(VOTES, [['2 1 Ben 1 Ben 1 Ada 2 3'], ['1 Zed 1 Ada 2 3']]);
  const own = edited(
    VOTES,
    'for name in votes: print(f"{name}: {votes[name]}")',
    `print(f"Ben={votes['Ben']}, Ada={votes['Ada']}")`,
  );
  expect(await judge(own)).toEqual(passing('pp'));
  expect((await judge(edited(own, '+= 1', '= 1'))).statuses).toBe('fp');
});

test('several picks in one step are values, and a status line is no menu', async () => {
  const REELS = `import random
credits, spins = 9, 0
while (bet := int(input("Bet? "))) > 0:
    reels = [random.choice(["BELL", "PLUM", "STAR"]) for _ in range(2)]
    credits += bet if reels[0] == reels[1] else -1
    spins += 1
    print(*reels)
    print(f"Credits: {credits}, spins: {spins}")
`;
  const judge = await judgeFor(
    REELS,
    [
      ['2 3 1 0', [1, 2, 3, 3, 2, 3]],
      ['4 5 0', [1, 1, 3, 1]],
    ],
    3,
  );
  const own = withEdits(
    REELS,
    ['"BELL", "PLUM", "STAR"', '"star", "bell", "plum"'],
    ['*reels', '"[ " + " | ".join(reels) + " ]"'],
  );
  expect(await judge(own)).toEqual(passing('pp'));
  expect((await judge(edited(own, '+= bet if', '+= 2 * bet if'))).statuses).toBe('ff');
  // It may be the grader that has given the wrong draw.
  expect((await judge(edited(REELS, 'print(*reels)', 'print(reels[0], reels[0])'))).statuses).toBe('rr');
});

test('a board may have any signs, and its cells must be right', async () => {
  const SEATS = `rows = [[False] * 4 for _ in range(3)]
while (choice := input("1. Show the map\\n2. Book a seat\\n3. Quit\\nChoice: ")) != "3":
    if choice == "1":
        for row in rows: print(*["X" if seat else "O" for seat in row])
    elif choice == "2":
        row, seat = int(input("Row: ")), int(input("Seat: "))
        if 1 <= row <= 3 and 1 <= seat <= 4: rows[row - 1][seat - 1] = True
        else: print("No such seat.")
`;
  const judge = await judgeFor(SEATS, [['1 2 1 2 1 2 1 4 1 3'], ['1 2 3 1 1 3']]);
  const own = edited(
    SEATS,
    'for row in rows: print(*["X" if seat else "O" for seat in row])',
    'for at, row in enumerate(rows): print("Row", at + 1, "|" + "".join(".#"[seat] for seat in row) + "|")',
  );
  expect(await judge(own)).toEqual(passing('pp'));
  expect(await judge(edited(own, 'rows[row - 1][seat - 1]', 'rows[min(row, 2) - 1][seat - 1]'))).toMatchObject({
    statuses: 'pf',
    messages: [expect.stringContaining('the board is "O O O O / O O O O / X O O O"')],
  });
});

test('a fee is no copy of the takings, and a warning is needed where it is due', async () => {
  const FEES = `takings = 0
while (choice := input("1. Park\\n2. Show takings\\n3. Quit\\nChoice: ")) != "3":
    if choice == "1":
        hours = abs(int(input("Hours: ")))
        takings += 3 * hours
        print("Fee:", 3 * hours)
        if hours in (24, 25): print("Move your car soon.")
    elif choice == "2":
        print("Takings:", takings)
`;
  const judge = await judgeFor(FEES, [['1 5 1 7 2 3'], ['1 24 1 2 1 25 2 3']]);
  const own = withEdits(FEES, ['"Fee:"', '"Please pay"'], ['Move your car soon.', 'That was long!']);
  expect(await judge(own)).toEqual(passing('pp'));
  expect((await judge(edited(own, '(24, 25)', '(25,)'))).statuses).toBe('pf');
  expect((await judge(edited(FEES, '"Fee:", 3 * hours', '"Fee:", takings'))).statuses).toBe('ff');
});

test('a program that always takes another way is asked about, and never failed unasked', async () => {
  const judge = await judgeFor(ATM, [['2 25 1 4'], ['3 30 1 4']]);
  const own = edited(ATM, 'balance += int(input("Amount: "))', 'balance += 25');
  const { statuses, questions } = await judge(own);
  expect([statuses, questions.map(({ text }) => text)]).toEqual([
    'rp',
    [
      'After depositing 25, the program should ask for a value. The program went back to its menu. Does the handout allow that?',
    ],
  ]);
  expect((await judge(own, answered(questions))).statuses).toBe('fp');
  expect(
    await judge(
      own,
      answered(questions, () => 'yes'),
    ),
  ).toMatchObject({ statuses: 'rp', questions: [] });
});

test('a name in a heading is no list, and a form that starts over is asked about', async () => {
  const CLUB = `name, bank = "", 50
while (choice := input("1. Join\\n2. Bet\\n3. Show bank\\n4. Quit\\nChoice: ")) != "4":
    if choice == "1":
        name = input("Name: ")
        while int(input("Age: ")) < 18: print("Too young.")
        bank += 5
    elif choice == "2":
        print("Your bet is", int(input("Amount: ")))
    elif choice == "3":
        print("Bank:", bank)
`;
  const judge = await judgeFor(CLUB, [['1 Pat 30 2 7 2 9 2 4 3 4'], ['1 Kim 12 20 3 4'], ['1 Lee 44 3 4']]);
  expect(await judge(edited(CLUB, 'int(input("Amount: ")))', 'int(input("Amount: ")), name)'))).toEqual(passing('ppp'));
  const own = edited(CLUB, 'print("Too young.")', 'print("Too young."); name = input("Name: ")');
  expect((await judge(own)).statuses).toBe('prp');
  const ageFirst = withEdits(
    CLUB,
    ['        name = input("Name: ")\n', ''],
    ['bank += 5', 'name = input("Name: "); bank += 5'],
  );
  expect((await judge(ageFirst)).statuses).toBe('prp');
});

test('a kit plays a game, and holds nothing of one that is hidden', async () => {
  const folder = await labOf(
    GUESS,
    [
      ['50 25 37', [37]],
      ['10 90 20 80', [58]],
    ],
    100,
  );
  const [file, kits] = [join(folder, 'assignment.yaml'), folderOf({})];
  await grade(['kit', '-a', folder, '--out', join(kits, 'open')]);
  writeFileSync(
    join(kits, 'open/lab.py'),
    withEdits(GUESS, ['random.randint(1, 100)', 'random.randrange(100) + 1'], ['Too low.', 'Go higher']),
  );
  expect(await gradeJson([], { cwd: join(kits, 'open'), cli: '.grade/grade.mjs' })).toMatchObject({ score: 2 });

  const probesIn = (kit: string) =>
    readdirSync(join(kits, kit), { recursive: true }).filter((name) => /probes/.test(name));
  expect(probesIn('open')).toHaveLength(1);
  writeFileSync(join(folder, 'other.transcript'), 'format: 1\n---\nHello\n');
  const other =
    '{"id":"other","points":1,"entry":"other","compare":{"wording":"exact"},"transcript":"other.transcript"}';
  writeFileSync(
    file,
    readFileSync(file, 'utf8')
      .replaceAll('"points":1,', '"points":1,"hidden":true,')
      .replace(/\]\s*$/, `,${other}]`),
  );
  writeFileSync(join(folder, 'solution/other.py'), 'print("Hello")\n');
  expect(await grade(['kit', '-a', folder, '--out', join(kits, 'hidden')])).toMatchObject({ exitCode: 0 });
  expect(probesIn('hidden')).toEqual([]);
});

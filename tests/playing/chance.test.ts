import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { unkeptDraws } from '../../harness/assignment/games.ts';
import { loadAssignment } from '../../harness/assignment/load.ts';
import { ReferencePrograms } from '../../harness/grading/programs.ts';
import { edited, FAULTS, FULL, grade } from '../support/cli.ts';
import { javaLab, labOf, sandboxedRunner } from '../support/grading.ts';
import { folderOf } from '../support/zips.ts';
import { answered, GUESS, HANGMAN, judgeOf, RPS, recorded } from './labs.ts';

const runner = await sandboxedRunner();

const GAMES: [string, number[]][] = [
  ['50 25 37', [37]],
  ['64', [64]],
  ['10 90 20 80', [58]],
  ['50 99 100', [100]],
];
const inC = (
  draw: string,
  top = '#include <stdlib.h>\n#include <time.h>',
  seed = 'srand(time(NULL));',
) => `#include <stdio.h>
${top}
int main(void) { ${seed} int secret = ${draw}, guess;
  for (int tries = 1; tries < 5; tries++) {
    printf("Your guess: "); if (scanf("%d", &guess) != 1) return 1;
    if (guess == secret) { printf("Correct! You took %d guesses.\\n", tries); return 0; }
    puts(guess > secret ? "Too high." : "Too low."); }
  printf("You lose. The number was %d.\\n", secret); }
`;
const inJava = (draw: string) =>
  javaLab(`Scanner in = new Scanner(System.in); int secret = ${draw};
    for (int tries = 1; tries < 5; tries++) { System.out.print("Your guess: "); int guess = in.nextInt();
      if (guess == secret) { System.out.println("Correct! You took " + tries + " guesses."); return; }
      System.out.println(guess > secret ? "Too high." : "Too low."); }
    System.out.println("You lose. The number was " + secret + ".");`);
const drawing = (draw: string) => edited(GUESS, 'random.randint(1, 100)', draw);

describe('a guessing game with exact wording', async () => {
  const lab = await recorded(GUESS, GAMES, { most: 100, wording: 'exact' });
  const judge = await judgeOf(lab.folder, runner);

  test('record keeps and shows the draws, and verify passes', async () => {
    expect(readFileSync(lab.transcript(0), 'utf8')).toContain(
      'draws:\n  - { value: 37, from: 1, to: 100, after: 0 }\n---',
    );
    expect(lab.said).toContain('0.transcript: 37 (from 1 to 100)');
    expect(await grade(['verify', '--mutants', '0', '-a', lab.folder])).toMatchObject({ exitCode: 0 });
  });

  test.each([
    ['scaling', drawing('int(random.random() * 100) + 1')],
    ['counting down', drawing('100 - random.randrange(100)')],
    ['a generator of its own', drawing('random.SystemRandom().choice(range(1, 101))')],
    ['a draw that it throws away', drawing('[random.random(), random.randint(1, 100)][1]')],
    ['drawing again after a 0', drawing('next(n for n in iter(lambda: random.randint(0, 100), None) if n)')],
    ['nextInt', inJava('new Random().nextInt(100) + 1')],
    ['Math.random', inJava('(int) (Math.random() * 100) + 1')],
    ['a remainder', { 'lab.c': inC('rand() % 100 + 1') }],
    [
      'a bare engine',
      { 'lab.cpp': inC('engine() % 100 + 1', '#include <random>', 'std::mt19937 engine(std::random_device{}());') },
    ],
    ['a bare device', { 'lab.cpp': inC('std::random_device{}() % 100 + 1', '#include <random>', '') }],
    [
      'a distribution',
      {
        'lab.cpp': inC(
          'std::uniform_int_distribution<>(1, 100)(engine)',
          '#include <random>',
          'std::mt19937 engine(std::random_device{}());',
        ),
      },
    ],
  ])('a program gets the same secret by %s', async (_, work) => {
    expect(await judge(work)).toEqual({ statuses: 'pppp', messages: [], questions: [] });
  });

  test.each([
    [drawing('random.randrange(1, 100)'), 'pppf', 'draws from 1 to 99, so it never gives 100.'],
    [drawing('random.randint(0, 100)'), 'fppp', 'draws from 0 to 100, so it can give 0.'],
    [inJava('(int) (Math.random() * 99) + 1'), 'pppf', 'draws from 1 to 99, so it never gives 100.'],
    [{ 'lab.c': inC('rand() % 100') }, 'pppf', 'draws from 0 to 99, so it never gives 100 and can give 0.'],
  ])('an unfair range is named (%#)', async (work, statuses, flaw) => {
    expect(await judge(work)).toMatchObject({
      statuses,
      messages: [`The random number should be from 1 to 100. Your program ${flaw}`],
    });
  });

  test('chance that cannot be steered goes to review with the reason, and other words still fail', async () => {
    const { statuses, messages } = await judge(drawing('int.from_bytes(__import__("os").urandom(4), "big") % 100 + 1'));
    expect(statuses).toBe('rrrr');
    expect(messages[0]).toContain('draws no random number that the grader can set');
    expect((await judge(edited(GUESS, 'Too low.', 'Higher!'))).statuses).toBe('fpff');
  });

  test('a fixed seed is a question', async () => {
    const { statuses, questions } = await judge({ 'lab.c': inC('rand() % 100 + 1', undefined, '') });
    expect([statuses, questions[0].text]).toEqual([
      'rppp',
      expect.stringContaining('the same random numbers each time'),
    ]);
  });
});

describe('a guessing game with free wording', async () => {
  const judge = await judgeOf((await recorded(GUESS, GAMES, { most: 100 })).folder, runner);
  const hinting = (high: string, low: string) =>
    edited(GUESS, '"Too high." if guess > secret else "Too low."', `"${high}" if guess > secret else "${low}"`);

  test('own hints pass, and swapped ones do not', async () => {
    expect((await judge(hinting('Go lower', 'My number is bigger'))).statuses).toBe('pppp');
    expect(await judge(hinting('Too low.', 'Too high.'))).toMatchObject({
      statuses: 'fpff',
      messages: expect.arrayContaining([
        'With 37 as the random number, after guessing 50, the answer is "Too high." Your program printed "Too low."',
      ]),
    });
    const { questions } = await judge(hinting('Go higher', 'Go lower'));
    expect((await judge(hinting('Go higher', 'Go lower'), answered(questions))).statuses).toBe('fpff');
  });

  test('a secret that is drawn for each guess is one question, which decides it', async () => {
    const program = edited(
      edited(GUESS, 'secret = random.randint(1, 100)\n', ''),
      '    guess =',
      '    secret = int(random.random() * 100) + 1\n    guess =',
    );
    const { statuses, questions } = await judge(program);
    expect([statuses, questions.length]).toEqual(['rprr', 1]);
    expect(await judge(program, answered(questions))).toMatchObject({ statuses: 'fpff' });
  });

  test('unknown hints are one question each', async () => {
    const { statuses, questions } = await judge(hinting('Zu hoch', 'Zu niedrig'));
    expect([statuses, questions.map(({ suggested }) => suggested).sort()]).toEqual(['rprr', ['Too high.', 'Too low.']]);
    expect((await judge(hinting('Zu hoch', 'Zu niedrig'), answered(questions))).statuses).toBe('pppp');
  });

  test.each([
    ['{tries} guesses', '{tries - 1} tries', 'ffpf'],
    ['range(1, 5)', 'range(1, 6)', 'ppfp'],
  ])('fails where %s becomes %s', async (find, replace, statuses) => {
    expect(await judge(edited(GUESS, find, replace))).toMatchObject({ statuses });
  });
});

describe('rock, paper, scissors', async () => {
  const runs: [string, number[]][] = [
    ['1 1 1 1 4', [1, 2, 3, 3]],
    ['2 9 2 2 2 4', [1, 2, 3, 3]],
    ['3 3 3 3 3 3 4', [1, 2, 3, 3, 3, 2]],
  ];
  const judge = await judgeOf((await recorded(RPS, runs, { most: 3 })).folder, runner);
  const picking = (pick: string) => edited(RPS, 'random.choice(MOVES)', pick);

  test.each([
    ['its own order', picking('random.choice(["scissors", "paper", "rock"])')],
    ['a shuffle', picking('(lambda all: random.shuffle(all) or all[0])(MOVES[:])')],
    [
      'a remark from three',
      edited(RPS, '    pick =', '    print(random.choice(["Hm.", "Ready?", "Here goes."]))\n    pick ='),
    ],
    [
      'a pick before each prompt',
      edited(
        edited(RPS, '    pick = random.choice(MOVES)\n', ''),
        'while (',
        'while (pick := random.choice(MOVES)) and (',
      ),
    ],
  ])('passes with %s', async (_, work) => {
    expect(await judge(work)).toEqual({ statuses: 'ppp', messages: [], questions: [] });
  });

  test.each([
    ['a move that never comes', picking('MOVES[random.randrange(2)]'), 'picks among 2'],
    [
      'the rules the wrong way round',
      edited(RPS, '(int(choice) - 1 - MOVES.index(pick))', '(MOVES.index(pick) - int(choice) + 1)'),
      'Your program',
    ],
    [
      'swapped totals',
      edited(RPS, '{score[1]}, losses: {score[2]}', '{score[2]}, losses: {score[1]}'),
      'the number of wins is 2',
    ],
  ])('fails with %s', async (_, work, message) => {
    expect(await judge(work)).toMatchObject({
      statuses: 'fff',
      messages: expect.arrayContaining([expect.stringContaining(message)]),
    });
  });
});

describe('hangman', async () => {
  const runs: [string, number[]][] = [
    ['p l a n e t', [1]],
    ['r r z b a i t', [2]],
    ['a x b n', [3]],
    ['z i q x', [4]],
  ];
  const judge = await judgeOf((await recorded(HANGMAN, runs, { most: 4 })).folder, runner);

  test('passes with other blanks and another order of words', async () => {
    const own = edited(
      edited(HANGMAN, '" ".join(each if each in tried else "_"', '"".join(each.upper() if each in tried else "*"'),
      '"planet", "rabbit", "banana"',
      '"banana", "planet", "rabbit"',
    );
    expect(await judge(own)).toMatchObject({ statuses: 'pppp' });
  });

  test('fails a repeat that costs a life', async () => {
    expect(await judge(edited(HANGMAN, 'print("You have tried that.")', 'print("Again?!"); lives -= 1'))).toMatchObject(
      {
        statuses: 'pfpp',
        messages: ['After guessing "r" and "r", the number of lives is 3. Your program showed 2.'],
      },
    );
  });

  test('fails a game that allows one miss too many', async () => {
    expect(
      (await judge(edited(HANGMAN, 'lives > 0 and', 'lives >= 0 and').replace('if lives else', 'if lives >= 0 else')))
        .statuses,
    ).toBe('pppf');
  });

  test('goes to review with words of its own', async () => {
    const own = edited(HANGMAN, '"planet", "rabbit", "banana", "silver"', '"python", "coffee", "guitar", "forest"');
    expect((await judge(own)).statuses).toBe('rrrr');
  });
});

test('a transcript that holds no draws gets them from the solution, and record adds them', async () => {
  const folder = folderOf({});
  cpSync(join(FAULTS, 'menus/chance-recorded-run/assignment'), folder, { recursive: true });
  const own = edited(
    readFileSync(join(folder, 'solution/g.py'), 'utf8'),
    'random.randint(1, 100)',
    'int(random.random() * 100) + 1',
  );
  expect((await (await judgeOf(folder, runner))({ 'g.py': own })).statuses).toBe('p');
  await grade(['record', '--accept', '-a', folder]);
  expect(readFileSync(join(folder, 'r0.transcript'), 'utf8')).toBe(
    'format: 1\ndraws:\n  - { value: 18, from: 1, to: 100, after: 0 }\n---\nGuess: «50»\nNo, it was 18\n',
  );
});

test('a solution with a fixed seed is searched for draws once, and again when it changes', async () => {
  const source = 'import random\nrandom.seed(1)\ninput("Go: ")\nprint(random.randint(1, 100))\n';
  const folder = labOf('python', 'reference: lab.py\nchecks: [{ id: a, points: 1, transcript: a.transcript }]', {
    'lab.py': source,
    'a.transcript': 'format: 1\n---\nGo: «x»\n18\n',
  });
  const isSolutionRun = async () => {
    const assignment = loadAssignment(folder);
    const programs = new ReferencePrograms(assignment, runner);
    const reference = vi.fn((entry) => programs.of(entry));
    expect(await unkeptDraws(assignment, reference).finally(() => programs.close())).toEqual(new Map());
    return reference.mock.calls.length > 0;
  };
  expect([await isSolutionRun(), await isSolutionRun()]).toEqual([true, false]);
  writeFileSync(join(folder, 'lab.py'), `${source}# Changed.\n`);
  expect(await isSolutionRun()).toBe(true);
});

test('record --new finds the range of rand, tells a remark from an answer, and gives each game its own chance', async () => {
  const source = inC('(puts(rand() % 2 ? "Good luck." : "Off we go."), rand() % 100 + 1)');
  const folder = labOf('c', 'reference: solution\ncompare: { wording: free }\nchecks: []', {
    'solution/lab.c': source,
  });
  const secrets = [];
  for (const id of ['one', 'two']) {
    const { stdout } = await grade(['record', '--new', id, '-a', folder], { input: '200\n200\n200\n200\n' });
    secrets.push(/The number was (\d+)/.exec(stdout)[1]);
    expect(stdout).toMatch(new RegExp(`drew [12] \\(of 2 remarks\\); ${secrets.at(-1)} \\(from 1 to 100\\)`));
  }
  expect(secrets[0]).not.toBe(secrets[1]);
  expect((await (await judgeOf(folder, runner))({ 'lab.c': inC('rand() % 100 + 1') })).statuses).toBe('pp');
});

test("a solution that shuffles passes its own recording, and another's shuffle goes to review", async () => {
  const DEAL =
    'import random\ncards = list(range(52))\nrandom.shuffle(cards)\ninput("Deal? ")\nprint("Your cards:", *cards[:3])\n';
  const { folder } = await recorded(DEAL, [['go']], { wording: 'exact', atEnd: onTestFinished });
  const judge = await judgeOf(folder, runner);
  expect((await judge(DEAL)).statuses).toBe('p');
  expect(await judge(edited(DEAL, 'cards[:3]', 'cards[-3:]'))).toMatchObject({
    statuses: 'r',
    messages: [expect.stringContaining('shuffle')],
  });
});

test('a force that the solution does not take is refused', async () => {
  await expect(recorded(GUESS, [['5', [5, 6]]], { most: 100, atEnd: onTestFinished })).rejects.toThrow(
    '`force` has 2 values, and the reference takes 1',
  );
});

test('explore plays a game of chance by itself', FULL, async () => {
  const folder = labOf('python', 'reference: solution\ncompare: { wording: free }\nchecks: []', {
    'solution/lab.py': GUESS,
  });
  expect((await grade(['explore', '--accept', '-a', folder])).stdout).toContain('as late as it can');
  const judge = await judgeOf(folder, runner);
  expect((await judge(drawing('random.randrange(100) + 1'))).statuses).toMatch(/^p{6,}$/);
  expect((await judge(edited(GUESS, 'range(1, 5)', 'range(1, 4)'))).statuses).toContain('f');
});

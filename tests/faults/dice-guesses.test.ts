import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadAssignment } from '../../harness/assignment/load.ts';
import { Answers } from '../../harness/core/answers.ts';
import { Grader } from '../../harness/grading/grader.ts';
import { edited, FAULTS, FULL, ROOT } from '../support/cli.ts';
import { notPassed, sandboxedRunner, submissionOf } from '../support/grading.ts';

const BEHAVIOUR = ['register', 'login', 'view', 'bet', 'come-out', 'craps', 'point', 'back', 'quit', 'dice'];
const PLAIN = readFileSync(join(ROOT, 'fixtures/dice-game/correct/plain/DiceGameQvt418.java'), 'utf8');
const grader = await Grader.create(loadAssignment('dice-game'), await sandboxedRunner());
const sample = (name) => readFileSync(join(FAULTS, 'dice-game', name, 'DiceGameAbc123.java'), 'utf8');

function play(source, groups = BEHAVIOUR, answers = []) {
  const only = grader.rubric.filter(({ id }) => groups.some((group) => id === group || id.startsWith(`${group}.`)));
  return grader.grade(submissionOf({ [`${/class (DiceGame\w+)/.exec(source)[1]}.java`]: source }), {
    only: new Set(only.map(({ id }) => id)),
    answers: new Answers(answers),
  });
}

const answering = ({ questions: [{ id }] }, choice) => [{ question: id, choice }];

describe('what was once guessed', () => {
  test('a second prompt is not taken for an error message', async () => {
    const asked = await play(sample('login-guessed-pass'), ['login.unknown']);
    expect(notPassed(asked)).toEqual([expect.stringMatching(/^login.unknown review/)]);
    expect(asked.questions[0].text).toContain('Is that an error message');
    const answered = await play(sample('login-guessed-pass'), ['login.unknown'], answering(asked, 'no'));
    expect(answered.checks[0].status).toBe('failed');
  });

  test('no message names input that was never typed', async () => {
    expect(notPassed(await play(sample('name-never-typed'), ['register.validation']))).toEqual([
      'register.validation failed: Register does not ask for a first name.',
    ]);
  });

  test('a duplicate is typed as the email, and not only as the username', async () => {
    expect(notPassed(await play(sample('username-then-email'), ['register.duplicate']))).toEqual([]);
  });

  test.each([
    ['two labels that fit Register', 'register', '"3. Quit"', '"3. Quit\\n4. List registered players"'],
    ['a question after Quit', 'quit', 'running = false;', 'running = ask("Keep playing? (y/n) ").equals("y");'],
    [
      'an error that starts with Press',
      'craps',
      'Error: you need to place a bet first.',
      'Press 2 to place a bet first',
    ],
    ['a seed in a comment', 'dice', 'new Random();', 'new Random(); // not new Random(42)'],
  ])('%s costs nothing', async (_, group, find, replace) => {
    expect(notPassed(await play(edited(PLAIN, find, replace), [group]))).toEqual([]);
  });

  test('a seed that fixes the dice is found', async () => {
    expect(notPassed(await play(edited(PLAIN, 'new Random()', 'new Random(42)'), ['dice']))).toEqual([
      expect.stringContaining('fixed seed'),
    ]);
  });
});

describe('wording that no pattern reads', () => {
  test('is learned by play', async () => expect(notPassed(await play(sample('roman')))).toEqual([]));

  test.each(['diner', 'wizard', 'shell', 'hotline'])('is learned in the %s game too', FULL, async (name) => {
    expect(notPassed(await play(sample(name)))).toEqual([]);
  });

  test('leaves no try in the evidence', async () => {
    const { runs } = await play(sample('roman'), ['quit.stops']);
    const quit = runs.filter(({ title }) => title === 'Quit');
    expect(quit.map(({ conversation }) => conversation.flatMap(({ input }) => input ?? []))).toEqual([
      ['', 'II', 'UP'],
    ]);
  });

  test('holds back passes and failures until a person answers', async () => {
    const broken = edited(edited(PLAIN, '"3. Quit"', '"3. Ride into the sunset"'), 'running = false;', '');
    const asked = await play(broken, ['quit', 'login.prompt']);
    expect(asked.checks.map(({ status }) => status)).toEqual(['passed', 'review', 'review']);
    expect(asked.questions).toMatchObject([
      { choices: ['1: Log In', '2: Register', '3: Ride into the sunset', 'none of them'] },
    ]);
    const answered = await play(broken, ['quit.stops'], answering(asked, '3: Ride into the sunset'));
    expect(notPassed(answered)).toEqual([expect.stringMatching(/^quit.stops failed: After Quit/)]);
  });

  test('an open reading holds back a check that played past it', async () => {
    const stuck = edited(
      PLAIN,
      'bet = 0;\n        boolean',
      'bet = 0;\n        while (ask("Riddle me this: ") != null) {}\n        boolean',
    );
    const { checks, questions } = await play(stuck, ['quit.stops']);
    expect(checks[0].status).toBe('review');
    expect(questions.map(({ text }) => text)).toContain(
      'The program printed "Riddle me this:". What is it asking for?',
    );
  });
});

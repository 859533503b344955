/** Small menu programs and games, written for these tests. */
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { loadAssignment } from '../../harness/assignment/load.ts';
import { Answers } from '../../harness/core/answers.ts';
import { Grader } from '../../harness/grading/grader.ts';
import { grade } from '../support/cli.ts';
import { labOf, submissionOf } from '../support/grading.ts';

export const ATM = `balance = 100
while (choice := input("1. Check balance\\n2. Deposit\\n3. Withdraw\\n4. Quit\\nChoice: ")) != "4":
    if choice == "1":
        print("Your balance is", balance)
    elif choice == "2":
        balance += int(input("Amount: "))
    elif choice == "3":
        amount = int(input("Amount: "))
        if amount > balance:
            print("Insufficient funds.")
        else:
            balance -= amount
    else:
        print("No such option.")
`;

export const TODO = `import os
tasks = open("tasks.txt").read().splitlines() if os.path.exists("tasks.txt") else []
while (choice := input("1. Add a task\\n2. List the tasks\\n3. Remove a task\\n4. Quit\\nChoice: ")) != "4":
    if choice == "1":
        task = input("Task: ")
        if task in tasks:
            print("You have that already.")
        else:
            tasks.append(task)
    elif choice == "2":
        for number, task in enumerate(tasks, 1):
            print(f"{number}. {task}")
    elif choice == "3":
        del tasks[int(input("Number: ")) - 1]
open("tasks.txt", "w").write("".join(task + "\\n" for task in tasks))
`;

export const GUESS = `import random
secret = random.randint(1, 100)
for tries in range(1, 5):
    guess = int(input("Your guess: "))
    if guess == secret:
        print(f"Correct! You took {tries} guesses.")
        break
    print("Too high." if guess > secret else "Too low.")
else:
    print(f"You lose. The number was {secret}.")
`;

export const RPS = `import random
MOVES = ["rock", "paper", "scissors"]
score = [0, 0, 0]
while (choice := input("1. Rock\\n2. Paper\\n3. Scissors\\n4. Quit\\nYour move: ")) != "4":
    if choice not in ("1", "2", "3"):
        print("No such move.")
        continue
    pick = random.choice(MOVES)
    result = (int(choice) - 1 - MOVES.index(pick)) % 3
    score[result] += 1
    print(f"The computer picked {pick}.")
    print(["It is a tie.", "You win!", "You lose."][result])
print(f"Wins: {score[1]}, losses: {score[2]}, ties: {score[0]}")
`;

export const HANGMAN = `import random
word = random.choice(["planet", "rabbit", "banana", "silver"])
tried, lives = set(), 3
while lives > 0 and not set(word) <= tried:
    print("Word:", " ".join(each if each in tried else "_" for each in word))
    print("Lives:", lives)
    letter = input("Guess a letter: ")
    if letter in tried:
        print("You have tried that.")
    elif letter not in word:
        lives -= 1
    tried.add(letter)
print("You win!" if lives else f"You lose. The word was {word}.")
`;

/** Each run is its lines with spaces between and `|` for a restart, and then the values to force from 1 to `most`. */
export async function recorded(
  solution: string | object,
  runs: [string, number[]?][],
  { most = 0, wording = 'free', atEnd = afterAll } = {},
) {
  const checks = runs.map(([, values], at) => ({
    id: `run.${at}`,
    points: 1,
    transcript: `${at}.transcript`,
    force: values?.map((value) => ({ value, from: 1, to: most })),
  }));
  const transcripts = runs.map(([lines], at) => {
    const sessions = lines.split(' | ').map((own) => `«${own.split(' ').join('»\n«')}»\n`.replaceAll('_', ' '));
    return [
      `${at}.transcript`,
      `format: 1\n${sessions.length > 1 ? 'restarts: true\n' : ''}---\n${sessions.join('--- restart ---\n')}`,
    ];
  });
  const folder = labOf(
    '[python, javascript, java, c, cpp]',
    `reference: solution\ncompare: { wording: ${wording} }\nchecks: ${JSON.stringify(checks)}`,
    {
      ...(typeof solution === 'string' ? { 'solution/lab.py': solution } : solution),
      ...Object.fromEntries(transcripts),
    },
    // A recorded lab serves all the tests of its suite.
    atEnd,
  );
  const { exitCode, stdout, stderr } = await grade(['record', '--accept', '-a', folder]);
  if (exitCode !== 0) throw new Error(stdout + stderr);
  return { folder, said: stdout, transcript: (at: number) => join(folder, `${at}.transcript`) };
}

/** Grades a Python program, or some files. `statuses` has a letter for each check: passed, failed or review. */
export async function judgeOf(folder: string, runner) {
  const grader = await Grader.create(loadAssignment(folder), runner);
  return async (work: string | object, answers = []) => {
    const files = typeof work === 'string' ? { 'lab.py': work } : work;
    const { checks, questions = [] } = await grader.grade(submissionOf(files), { answers: new Answers(answers) });
    const messages = checks.flatMap(({ status, message }) => (status === 'passed' ? [] : message));
    return { statuses: checks.map(({ status }) => status[0]).join(''), messages, questions };
  };
}

export function answered(questions, choiceOf = ({ suggested }) => suggested) {
  return questions.map((question) => ({ question: question.id, choice: choiceOf(question) }));
}

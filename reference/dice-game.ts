import { JavaRandom } from '../harness/core/java-random.ts';
import { ask, type LineReader, playAtKeyboard, println } from './keyboard.ts';
import { findUser, isRegistered, saveUser, type User, UserFileError } from './user-file.ts';

const STARTING_BANK_ROLL = 500;
const NATURALS = [7, 11];
const CRAPS = [2, 3, 12];
const SEVEN_OUT = 7;

interface Table {
  keyboard: LineReader;
  rollDie(): number;
}

function choose<Option extends string>({ keyboard }: Table, title: string, options: Option[]): Option {
  for (;;) {
    println(`\nWelcome to Gradewright's Dice Game: ${title}`);
    for (const [index, option] of options.entries()) println(`${index + 1}. ${option}`);
    const chosen = options[Number(ask(keyboard, 'Your choice: ')) - 1];
    if (chosen) return chosen;
    println(`Error: choose a number from 1 to ${options.length}.`);
  }
}

function askUntilValid({ keyboard }: Table, prompt: string, valid: RegExp, error: string): string {
  for (;;) {
    const answer = ask(keyboard, prompt).trim();
    if (valid.test(answer)) return answer;
    println(`Error: ${error}`);
  }
}

function register(table: Table): User | string {
  const email = askUntilValid(table, 'Email address: ', /^[^\s,@"]+@[^\s,@"]+$/, 'that is not an email address.');
  if (isRegistered(email)) return 'that email address is already registered.';
  const askName = (prompt: string): string =>
    askUntilValid(table, prompt, /^\p{L}+$/u, 'a name may hold only letters.');
  const user = {
    email,
    firstName: askName('First name: '),
    lastName: askName('Last name: '),
    bankRoll: STARTING_BANK_ROLL,
  };
  saveUser(user);
  println(`You are registered, ${user.firstName}, with a bank roll of $${user.bankRoll}.`);
  return user;
}

function logIn({ keyboard }: Table): User | string {
  const email = ask(keyboard, 'Email address: ').trim();
  const user = findUser(email);
  if (!user)
    return isRegistered(email)
      ? 'the row for that user in users.txt cannot be read.'
      : 'there is no such user. Please register first.';
  if (user.bankRoll <= 0) return 'your bank roll is $0, so you can no longer play.';
  println(`Welcome back, ${user.firstName}.`);
  return user;
}

/** Returns the bet, or nothing if it was refused. */
function placeBet({ keyboard }: Table, user: User): number | undefined {
  if (user.bankRoll < 1) return refuse('you have no money left to bet.');
  const answer = ask(keyboard, 'Amount to bet: $').trim();
  if (!/^\d+$/.test(answer) || Number(answer) === 0) return refuse('a bet must be a positive whole number.');
  if (Number(answer) > user.bankRoll) return refuse(`that is more than your bank roll of $${user.bankRoll}.`);
  println(`Your bet is $${Number(answer)}.`);
  return Number(answer);
}

function refuse(reason: string): undefined {
  println(`Error: ${reason}`);
}

function roll({ rollDie }: Table): number {
  const [first, second] = [rollDie(), rollDie()];
  println(`You rolled ${first} and ${second}, for a total of ${first + second}.`);
  return first + second;
}

function playRound(table: Table, user: User, bet: number): void {
  const settle = (event: string, amount: number): void => {
    user.bankRoll += amount;
    saveUser(user);
    println(`${event} You ${amount > 0 ? 'win' : 'lose'} $${bet}.`);
  };
  const point = roll(table);
  if (NATURALS.includes(point)) settle('A natural!', bet);
  else if (CRAPS.includes(point)) settle('Craps!', -bet);
  else {
    println(`The point is ${point}.`);
    let total: number;
    do {
      ask(table.keyboard, 'Press Enter to roll again.');
      total = roll(table);
      if (total === point) settle('You rolled the point!', bet);
    } while (total !== SEVEN_OUT);
    settle('Seven out!', -bet);
  }
}

function gameMenu(table: Table, user: User): void {
  let bet: number | undefined;
  for (;;) {
    const choice = choose(table, 'Game Menu', [
      'View Bank Roll',
      'Place the bet',
      'Roll the dice',
      'Back to Main Menu',
    ]);
    if (choice === 'Back to Main Menu') break;
    if (choice === 'View Bank Roll') println(`Your bank roll is $${user.bankRoll}.`);
    else if (choice === 'Place the bet') bet = placeBet(table, user) ?? bet;
    else if (bet === undefined) refuse('place a bet before you roll.');
    else {
      playRound(table, user, bet);
      bet = undefined;
    }
  }
  saveUser(user);
  println('Your bank roll is saved, and you are logged out.');
}

function mainMenu(table: Table): void {
  for (;;) {
    const choice = choose(table, 'Main Menu', ['Log In', 'Register', 'Quit']);
    if (choice === 'Quit') break;
    const user = choice === 'Log In' ? logIn(table) : register(table);
    if (typeof user === 'string') refuse(user);
    else gameMenu(table, user);
  }
  println('The game is over. Goodbye!');
}

/** With a seed, the dice of `new Random(seed)`. Without, those of Math.random, which the grader can load. */
function dieFor(seed: string | undefined): () => number {
  if (seed === undefined) return () => Math.floor(Math.random() * 6) + 1;
  const random = new JavaRandom(BigInt(seed));
  return () => random.nextInt(6) + 1;
}

const [seed] = process.argv.slice(2);
try {
  if (seed !== undefined && !/^-?\d+$/.test(seed))
    throw new RangeError(`The seed must be a whole number, not "${seed}".`);
  playAtKeyboard((keyboard) => mainMenu({ keyboard, rollDie: dieFor(seed) }));
} catch (error) {
  if (!(error instanceof UserFileError || error instanceof RangeError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}

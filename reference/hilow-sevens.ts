import { JavaRandom } from '../harness/core/java-random.ts';
import { ask, type LineReader, playAtKeyboard, println } from './keyboard.ts';

const STARTING_DOLLARS = 100;
const SEVENS_PAYOUT = 4;
const WHOLE_NUMBER = /^[-+]?\d+$/;

type Choice = 'H' | 'L' | 'S';

export function promptForAmount(keyboard: LineReader, maxDollars: number): number {
  for (;;) {
    println(`You have ${maxDollars} dollars.`);
    const answer = ask(keyboard, 'Enter an amount to bet (0 to quit): ').trim();
    if (WHOLE_NUMBER.test(answer) && Number(answer) >= 0 && Number(answer) <= maxDollars) return Number(answer);
    println(`Your bet must be between 0 and ${maxDollars} dollars.`);
  }
}

export function promptForChoice(keyboard: LineReader): Choice {
  for (;;) {
    const answer = ask(keyboard, 'High, low or sevens (H/L/S)?: ');
    if (/^[HLShls]$/.test(answer)) return answer.toUpperCase() as Choice;
    println('You must enter only H, L or S.');
  }
}

export function rollDice(random: JavaRandom, count: number): number[] {
  return Array.from({ length: count }, () => random.nextInt(6) + 1);
}

export function totalDice(dice: number[]): number {
  return dice.reduce((total, die) => total + die, 0);
}

export function determineWinnings(choice: Choice, total: number, bet: number): number {
  if (choice === 'S') return total === 7 ? SEVENS_PAYOUT * bet : -bet;
  return (choice === 'H' ? total > 7 : total < 7) ? bet : -bet;
}

function promptForSeed(keyboard: LineReader): bigint {
  for (;;) {
    const answer = ask(keyboard, 'Enter a random seed: ').trim();
    if (WHOLE_NUMBER.test(answer)) return BigInt(answer);
    println('The seed must be a whole number.');
  }
}

function play(keyboard: LineReader): void {
  const random = new JavaRandom(promptForSeed(keyboard));
  let dollars = STARTING_DOLLARS;
  while (dollars > 0) {
    const bet = promptForAmount(keyboard, dollars);
    if (bet === 0) {
      println();
      break;
    }
    const choice = promptForChoice(keyboard);
    const dice = rollDice(random, 2);
    const total = totalDice(dice);
    const winnings = determineWinnings(choice, total, bet);
    println(`Your dice are showing: [${dice.join(', ')}]`);
    println(`Your total is: ${total}`);
    println(winnings > 0 ? `You won ${winnings} dollars!` : 'You lost your bet!');
    println();
    dollars += winnings;
  }
  println(`You ended the game with ${dollars} dollars left.`);
  println('Goodbye!');
}

playAtKeyboard(play);

/** What the come-out, craps and the point are all judged by. */
import type { Roll, Scenario } from 'gradewright';
import { BET } from './betting.ts';
import { lost } from './menus.ts';
import { dollars, netOf, type Round } from './round.ts';

export type Line = (t: Scenario) => Promise<void>;
export type Rounds = (t: Scenario) => Promise<Round[]>;

const WIN_WORDS = /\b(w[io]n|winn|pa(id|y)|earn|gain|collect|add|congrat|natural)|\+/i;
const LOSS_WORDS = /\b(lo+s[et]|loss|deduct|subtract|crap|take|took|gone|cost)|-\s*\$?\d/i;

export function showsDice(played: Rounds): Line {
  return async (t) => {
    for (const { player, rolls, totals } of await played(t)) {
      for (const { faces, total, showsFaces, showsTotal, hasDrawing } of rolls.slice(0, totals.length)) {
        const roll = faces.length > 1 ? `${faces.join(' and ')}` : String(total);
        if (!showsFaces && hasDrawing)
          player.unsure(`The grader cannot read the drawing of the dice. It should show ${roll}.`);
        if (!showsFaces) player.fail(`The roll was ${roll}, and the program does not show each die.`);
        if (!showsTotal) player.fail(`The roll was ${roll}, and the program does not show the sum, ${total}.`);
      }
    }
  };
}

/** The lines of a roll that are about its outcome: those not printed before it, nor after a roll that decides nothing. */
export function verdictLines(t: Scenario, round: Round, roll: Roll, neutral: Roll[]): string[] {
  const worded = t.newLines(roll.text, round.before, ...neutral.map(({ text }) => text));
  return [...worded, ...roll.text.split('\n').filter((line) => /^[^\p{L}]*[$+-]\s*\d[^\p{L}]*$/u.test(line))];
}

export function expectAmount(t: Scenario, round: Round, roll: Roll, lines: string[], outcome: 'won' | 'lost'): void {
  // A win may be told with the stake included, or as the round's running total.
  const isAmount = (number: number): boolean =>
    number === BET ||
    (outcome === 'won' && number > 0 && number % BET === 0 && number <= 4 * BET) ||
    (number > 12 && [round.viewed, round.saved].some((net) => Math.abs(net ?? 0) === number));
  const told = lines.filter((line) => t.numbersIn(line).some(isAmount));
  if (told.length === 0)
    round.player.fail(`After a roll of ${roll.total}, the program does not say that the player ${outcome} $${BET}.`);
  const [right, wrong] = outcome === 'won' ? [WIN_WORDS, LOSS_WORDS] : [LOSS_WORDS, WIN_WORDS];
  if (
    !right.test(lines.join('\n').replace(/\d\s*[-+]\s*\d/g, '')) &&
    told.some((line) => wrong.test(line.replace(/\d\s*[-+]\s*\d/g, '')))
  ) {
    round.player.unsure(`After a roll of ${roll.total} the player ${outcome}, and the message may say the opposite.`);
  }
}

export function expectNet(t: Scenario, round: Round, due: number, hint?: string): void {
  const net = netOf(t, round);
  if (net === due) return;
  const rolled = round.rolls.map(({ total }) => total).join(', ');
  round.player.fail(
    `With a bet of $${BET} and rolls of ${rolled}, the bank roll should ${dollars(due)}. The program makes it ${dollars(net)}.`,
    { hint },
  );
}

export function expectGameMenu({ place, player, asksForBet }: Round): void {
  if (place === 'question' && !asksForBet) lost(player);
  const instead = {
    'main menu': 'goes to the main menu',
    ended: 'ends',
    question: 'asks for a new bet',
    'game menu': undefined,
  }[place];
  if (instead) player.fail(`After the round the program ${instead}. It should show the game menu.`);
}

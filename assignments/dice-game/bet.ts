/** The rubric's lines on placing a bet. */

import type { Player, Scenario } from 'gradewright';
import { asksForBet, BET, placeBet } from './betting.ts';
import { QUIETLY, sitDown } from './entry.ts';
import { expectError, waitingAt } from './errors.ts';
import { placeOf } from './menus.ts';
import { rollWithoutBet, tryToRoll } from './no-bet.ts';
import { naturals, type Round } from './round.ts';

interface BetTry {
  player: Player;
  about: string;
  accepted: boolean;
  askedAgain: string | undefined;
  message: string[];
  question: string;
}

/** What the program says to a good bet. */
async function confirmation(t: Scenario): Promise<{ lines: string[]; asksOn: string }> {
  const { player, welcome } = await sitDown(t, 'Place a bet');
  const { question, answer } = await placeBet(player, String(BET));
  return {
    lines: t.newLines(answer, welcome, question),
    asksOn: placeOf(player) === 'question' ? player.question : '',
  };
}

async function tryBet(t: Scenario, amountFor: (bankRoll: number) => string): Promise<BetTry> {
  const good = await t.once(confirmation, QUIETLY);
  const start = (await t.attempt(() => t.once(startingAmount, QUIETLY))).value;
  const { player, welcome, user } = await sitDown(t, `Bet ${amountFor(start ?? 0)}`);
  const amount = amountFor(start ?? user.bankRoll);
  const isGood = /^[1-9]\d*$/.test(amount) && Number(amount) <= (start ?? user.bankRoll);
  const { question, answer, hasRolled } = await placeBet(player, amount, isGood);
  const askedAgain = waitingAt(player);
  const said = t.newLines(answer, welcome, question);
  const message = t.newLines(said.join('\n'), ...good.lines, ...good.lines.map((line) => line.replace(/\d+/g, '-$&')));
  const place = placeOf(player);
  const goesOn =
    good.asksOn !== '' &&
    place === 'question' &&
    t.newLines(player.question, good.asksOn).length === 0 &&
    !asksForBet(player);
  let accepted = hasRolled || goesOn || (said.length > 0 && message.length === 0 && said.length >= good.lines.length);
  if (!accepted && place === 'game menu') {
    const needsNoBet = (await t.attempt(() => t.once(rollWithoutBet, QUIETLY))).value?.rolled;
    accepted = needsNoBet ? said.length === 0 && good.lines.length === 0 : (await tryToRoll(t, player)).rolled;
  }
  return { player, accepted, message, question, about: `a bet of "${amount}"`, askedAgain };
}

/** The bank roll that the program believes in. If login loads the wrong one, that is login's fault alone. */
async function startingAmount(t: Scenario): Promise<number> {
  const [{ start, user, file, player, due }] = (await naturals(t)) as [Round];
  return file.amounts(player.files(), user).at(-1) === user.bankRoll + due ? user.bankRoll : start;
}

async function badBets(t: Scenario): Promise<BetTry[]> {
  const tries = [];
  for (const amount of ['-20', '0', 'abc', '12.5']) tries.push(await tryBet(t, () => amount));
  return tries;
}

export async function positive(t: Scenario): Promise<void> {
  for (const { player, accepted, about } of await t.once(badBets))
    if (accepted) player.fail(`The program accepts ${about}. A bet is a positive whole number.`);
  const smallest = await tryBet(t, () => '1');
  if (!smallest.accepted) smallest.player.fail('The program refuses a bet of $1.');
}

export async function invalidMessage(t: Scenario): Promise<void> {
  const tries = await t.once(badBets);
  const refused = tries.filter(({ accepted }) => !accepted);
  if (refused.length === 0) tries[0]?.player.fail('No invalid bet is refused, so none gets an error message.');
  for (const { player, message, askedAgain, about, question } of refused) {
    const cancels = about.includes('"0"') && /\b0 (to|for|=)/.test(question);
    if (!cancels) expectError(player, message, askedAgain, about);
  }
}

export async function tooLarge(t: Scenario): Promise<void> {
  const over = await tryBet(t, (bankRoll) => String(bankRoll + 1));
  if (over.accepted) over.player.fail(`The program accepts ${over.about}, which is $1 more than the bank roll.`);
  expectError(over.player, over.message, over.askedAgain, 'a bet larger than the bank roll');
  const all = await tryBet(t, String);
  if (!all.accepted) all.player.fail(`The program refuses ${all.about}, which is exactly the bank roll.`);
}

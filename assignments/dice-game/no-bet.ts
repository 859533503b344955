/** Rolling without a bet, which the rubric lists under each kind of roll. */
import type { Player, Scenario } from 'gradewright';
import { hasThrown } from './betting.ts';
import { sitDown } from './entry.ts';
import { expectError } from './errors.ts';
import type { Line } from './judging.ts';
import { GAME_MENU, pick } from './menus.ts';
import type { Aim } from './prompts.ts';
import { steering } from './table.ts';

const TRY_TO_ROLL: Aim = { to: 'roll', likely: 'yes', plain: [[/roll|bet/i, 'yes']] };

/** Chooses Roll, and says whether dice were thrown. */
export async function tryToRoll(t: Scenario, player: Player): Promise<{ rolled: boolean; message: string[] }> {
  const { value: dice } = await t.attempt(() => steering(t));
  if (!player.offers(GAME_MENU, 'roll')) return { rolled: false, message: ['Roll is not offered.'] };
  if (dice) player.loadDice(dice, [7, 7]);
  const [menu, drawn] = [player.screen, player.drawCount];
  const text = await player.confirming(
    () => pick(player, GAME_MENU, 'roll', TRY_TO_ROLL),
    () => !hasThrown(player, drawn),
  );
  const message = t.newLines(player.withoutMenus(text), menu);
  const showsNumbers = t.numbersIn(message.join('\n')).filter((number) => number >= 1 && number <= 12).length >= 2;
  if (!dice && (showsNumbers || player.drawCount > drawn))
    player.unsure('The grader cannot steer the dice, so it cannot tell whether they were rolled.');
  return {
    rolled: dice !== undefined && player.rolls().some(({ showsTotal, showsFaces }) => showsTotal || showsFaces),
    message,
  };
}

export async function rollWithoutBet(t: Scenario): Promise<{ player: Player; rolled: boolean; message: string[] }> {
  const { player } = await sitDown(t, 'Roll without a bet');
  return { player, ...(await tryToRoll(t, player)) };
}

export const needsBet: Line = async (t) => {
  const { player, rolled } = await t.once(rollWithoutBet);
  if (rolled) player.fail('The dice can be rolled before any bet is placed.');
};

export const noBetMessage: Line = async (t) => {
  await needsBet(t);
  const { player, message } = await t.once(rollWithoutBet);
  expectError(player, message, undefined, 'a roll with no bet');
};

/** Rolling without a bet, which the rubric lists under each kind of roll. */
import type { Player, Scenario } from 'gradewright';
import { sitDown } from './entry.ts';
import type { Line } from './judging.ts';
import { expectError, GAME_MENU, pick } from './menus.ts';
import { steering } from './table.ts';

/** Chooses Roll, and says whether dice were thrown. */
export async function tryToRoll(t: Scenario, player: Player): Promise<{ rolled: boolean; message: string[] }> {
  if (!player.offers(GAME_MENU, 'roll')) return { rolled: false, message: ['Roll is not offered.'] };
  const { value: dice } = await t.attempt(() => steering(t));
  if (dice) player.loadDice(dice, [7, 7]);
  const [menu, drawn] = [player.screen, player.drawCount];
  const message = t
    .newLines(player.withoutMenus(await pick(player, GAME_MENU, 'roll')), menu)
    .filter((line) => !/^\W*(press|hit)\b/i.test(line));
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
  expectError(player, message, false, 'a roll with no bet');
};

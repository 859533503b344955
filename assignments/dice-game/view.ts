/** The rubric's lines on viewing the bank roll. */
import type { Scenario } from 'gradewright';
import { BET, placeBet, rollOn } from './betting.ts';
import { sitDown } from './entry.ts';
import { GAME_MENU, placeOf } from './menus.ts';
import { tryToRoll } from './no-bet.ts';
import { netOf, playedRounds } from './round.ts';
import { steering, viewBankRoll } from './table.ts';

export async function current(t: Scenario): Promise<void> {
  const { player, user } = await sitDown(t, 'View the bank roll');
  const shown = await viewBankRoll(t, player);
  if (shown.length === 0) player.fail('View Bank Roll shows no amount.');
  for (const round of await playedRounds(t)) {
    const net = netOf(t, round);
    if (round.viewed === undefined) continue;
    if (round.viewed !== net)
      round.player.fail(
        `After a round that left $${user.bankRoll + net}, View Bank Roll shows $${round.start + round.viewed}.`,
      );
  }
}

export async function between(t: Scenario): Promise<void> {
  const dice = await steering(t);
  const { player, user } = await sitDown(t, 'View the bank roll during the point');
  const totals = [6, 8, 9, 7];
  player.loadDice(dice, totals);
  await placeBet(player, String(BET));
  const viewKey = (): string | undefined => (player.isPaused ? undefined : player.keyFor(/bank[ -]?roll|balance/i));
  const isOffered = (): boolean =>
    player.rollCount > 0 &&
    player.rollCount < totals.length &&
    (player.offers(GAME_MENU, 'view') || viewKey() !== undefined);
  await rollOn(player, totals.length, isOffered);
  if (!isOffered()) return;
  const screen = player.screen;
  const answer = await (player.offers(GAME_MENU, 'view')
    ? player.choose(GAME_MENU, 'view')
    : player.type(viewKey() ?? ''));
  const shown = t.numbersIn(t.newLines(answer, screen).join('\n'));
  const isShown = [user.bankRoll, user.bankRoll - BET].some((amount) => shown.includes(amount));
  const rolled = player.rollCount;
  await player.passPauses();
  // If the round is already over, that is a fault of the point and not of viewing.
  if (
    isShown &&
    (placeOf(player) !== 'game menu' || player.rollCount > rolled || (await tryToRoll(t, player)).rolled)
  ) {
    player.fail('The bank roll can be viewed while a point is being rolled. It should be shown only between rounds.');
  }
}

/** The rubric's lines on viewing the bank roll. */
import type { Player, Scenario } from 'gradewright';
import { BET, placeBet, rollOn } from './betting.ts';
import { QUIETLY, type Seat, sitDown } from './entry.ts';
import { GAME_MENU, placeOf } from './menus.ts';
import { tryToRoll } from './no-bet.ts';
import { netOf, playedRounds } from './round.ts';
import { steering, viewBankRoll } from './table.ts';
import type { User } from './user-file.ts';

async function firstView(t: Scenario): Promise<Seat & { shown: number[] }> {
  const seat = await sitDown(t, 'View the bank roll');
  return { ...seat, shown: await viewBankRoll(t, seat.player) };
}

export async function current(t: Scenario): Promise<void> {
  const { player, user, shown } = await t.once(firstView);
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

const TOTALS = [6, 8, 9, 7];

/** Tries each thing that is offered during the point, since any label may hide the bank roll. */
export async function between(t: Scenario): Promise<void> {
  for (let [tried, count] = [0, 1]; tried < count; tried++) {
    const { player, user } = await sitDown(t, 'View the bank roll during the point');
    const keys = await keysDuringPoint(t, player);
    count = keys.length;
    if (count > 0 && (await showsBankRoll(t, player, user, keys[tried] ?? '')))
      player.fail('The bank roll can be viewed while a point is being rolled. It should be shown only between rounds.');
  }
}

async function keysDuringPoint(t: Scenario, player: Player): Promise<string[]> {
  // Looking once teaches the grader which option this is.
  await t.attempt(() => t.once(firstView, QUIETLY));
  player.loadDice(await steering(t), TOTALS);
  await placeBet(player, String(BET));
  const offered = (): string[] => {
    if (player.rollCount === 0 || player.rollCount >= TOTALS.length || player.isPaused) return [];
    if (placeOf(player) === 'game menu')
      return player.offers(GAME_MENU, 'view') ? [player.keyOf(GAME_MENU, 'view')] : [];
    const key = player.keyFor(/bank[ -]?roll|balance/i);
    return key === undefined ? player.options.map((option) => option.key) : [key];
  };
  await rollOn(player, TOTALS.length, () => offered().length > 0);
  return offered();
}

async function showsBankRoll(t: Scenario, player: Player, user: User, key: string): Promise<boolean> {
  const [screen, rolled] = [player.screen, player.rollCount];
  const shown = t.numbersIn(t.newLines(await player.type(key), screen).join('\n'));
  if (player.rollCount > rolled || ![user.bankRoll, user.bankRoll - BET].some((amount) => shown.includes(amount)))
    return false;
  await player.passPauses();
  // If the round is already over, that is a fault of the point and not of viewing.
  const place = placeOf(player);
  return (
    place === 'question' || player.rollCount > rolled || (place === 'game menu' && (await tryToRoll(t, player)).rolled)
  );
}

/** The rubric's lines on Back and Quit. */
import type { Player, Scenario } from 'gradewright';
import { aroundPlayer, checkFileIsReachable, openWith, sitDown } from './entry.ts';
import { goBack, lost, placeOf, quit } from './menus.ts';
import { netOf, playedRounds, playRound, type Round } from './round.ts';
import { LOOKALIKES, NEIGHBOURS, PLAYER } from './user-file.ts';

export async function saved(t: Scenario): Promise<void> {
  const played = await playedRounds(t);
  const [first] = played as [Round];
  if (!first.file.isLearned) checkFileIsReachable(t);
  const rounds = [...played];
  for (const users of [aroundPlayer(LOOKALIKES), [PLAYER, ...NEIGHBOURS], [...NEIGHBOURS, PLAYER]]) {
    const { value: round } = await t.attempt(() => playRound(t, first.totals, users));
    // If login takes another user for the player, saving to that user is not a second fault.
    if (round?.start === first.start) rounds.push(round);
  }
  for (const round of rounds) {
    const { player, file, user, others } = round;
    if (round.back?.problem?.isUnsure) throw round.back.problem;
    const [net, amounts] = [netOf(t, round), file.amounts(player.files(), user)];
    if (amounts.length === 0) player.fail(`After Back, ${file.name} has no row for ${user.email}.`);
    if (round.saved !== net)
      player.fail(`The bank roll was $${round.start + net} at Back, and ${file.name} says $${amounts.at(-1)}.`);
    const credit = 0.5;
    if (amounts.length > 1)
      player.fail(`After Back, ${file.name} has ${amounts.length} rows for ${user.email}.`, {
        credit,
        hint: "Replace the user's row instead of adding one.",
      });
    if (!file.keepsNames(player.files(), user))
      player.fail(`After Back, the row of ${user.email} in ${file.name} has lost a name.`, { credit: 0.75 });
    const harmed = file.harmed(player.files(), others);
    if (harmed)
      player.fail(`Saving ${user.email} loses or changes the row of ${harmed.email} in ${file.name}.`, {
        credit,
        hint: 'Write every other row back as it was. Find the user by the whole email.',
      });
  }
}

async function leftTheTable(t: Scenario): Promise<Player> {
  const { player } = await sitDown(t, 'Go back, then quit');
  await goBack(player);
  return player;
}

export async function menu(t: Scenario): Promise<void> {
  const player = await leftTheTable(t);
  const place = placeOf(player);
  if (place === 'question') lost(player);
  if (place !== 'main menu')
    player.fail(
      `After Back the program ${place === 'ended' ? 'ends' : 'shows the game menu'}. It should show the main menu.`,
    );
}

async function quitAtOnce(t: Scenario): Promise<{ player: Player; farewell: string[] }> {
  const { player } = await openWith(t, 'Quit', aroundPlayer());
  const mainMenu = player.screen;
  const { farewell } = await quit(player);
  return { player, farewell: t.newLines(farewell, mainMenu) };
}

export async function message(t: Scenario): Promise<void> {
  const { player, farewell } = await t.once(quitAtOnce);
  if (farewell.length === 0) player.fail('Quit shows no message that the program is over.');
}

export async function stops(t: Scenario): Promise<void> {
  const expectEnd = (player: Player): void => {
    if (placeOf(player) === 'question') lost(player);
    if (!player.ended) player.fail('After Quit the program shows a menu again. It should stop.');
  };
  expectEnd((await t.once(quitAtOnce)).player);
  // Menus that call each other stop at once only the first time.
  const { value: player } = await t.attempt(() => leftTheTable(t));
  if (!player || placeOf(player) !== 'main menu') return;
  await quit(player);
  expectEnd(player);
}

/** The rubric's lines on viewing, betting, going back and quitting. */
import type { Player, Scenario } from 'gradewright';
import { aroundPlayer, checkFileIsReachable, openWith, sitDown } from './entry.ts';
import { BET_QUESTION, expectError, GAME_MENU, lost, MAIN_MENU, pick, placeOf } from './menus.ts';
import { rollWithoutBet, tryToRoll } from './rolling.ts';
import { crapsRounds, madePoints, naturals, netOf, playRound, type Round } from './round.ts';
import { BET, placeBet, rollOn, steering, viewBankRoll } from './table.ts';
import { LOOKALIKES } from './user-file.ts';

export const view = { current, between };
export const bet = { positive, invalidMessage, tooLarge };
export const back = { saved, menu };
export const quit = { message, stops };

/** The rounds that could be played to the game menu. A fault in one kind of round is for its own lines. */
async function playedRounds(t: Scenario): Promise<Round[]> {
  const sets = [];
  for (const set of [naturals, crapsRounds, madePoints]) sets.push(await t.attempt(() => set(t)));
  const played = sets
    .flatMap(({ value = [] }) => value)
    .filter(({ place, rolls, totals }) => place === 'game menu' && rolls.length === totals.length);
  if (played.length > 0) return played;
  const unsure = sets.find(({ problem }) => problem?.isUnsure)?.problem;
  if (unsure) throw unsure;
  return t.unsure('No round could be played to its end, so the grader could not test this.');
}

async function current(t: Scenario): Promise<void> {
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

async function between(t: Scenario): Promise<void> {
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

interface BetTry {
  player: Player;
  about: string;
  accepted: boolean;
  askedAgain: boolean;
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
  const good = await t.once(confirmation, { evidence: false });
  const start = (await t.attempt(() => t.once(startingAmount, { evidence: false }))).value;
  const { player, welcome, user } = await sitDown(t, `Bet ${amountFor(start ?? 0)}`);
  const amount = amountFor(start ?? user.bankRoll);
  const { question, answer } = await placeBet(player, amount);
  const said = t.newLines(answer, welcome, question);
  const message = t.newLines(said.join('\n'), ...good.lines, ...good.lines.map((line) => line.replace(/\d+/g, '-$&')));
  const place = placeOf(player);
  const goesOn =
    good.asksOn !== '' &&
    place === 'question' &&
    t.newLines(player.question, good.asksOn).length === 0 &&
    !player.asks(BET_QUESTION);
  let accepted = goesOn || (said.length > 0 && message.length === 0 && said.length >= good.lines.length);
  if (!accepted && place === 'game menu') {
    const needsNoBet = (await t.attempt(() => t.once(rollWithoutBet, { evidence: false }))).value?.rolled;
    accepted = needsNoBet ? said.length === 0 && good.lines.length === 0 : (await tryToRoll(t, player)).rolled;
  }
  return { player, accepted, message, question, about: `a bet of "${amount}"`, askedAgain: place === 'question' };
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

async function positive(t: Scenario): Promise<void> {
  for (const { player, accepted, about } of await t.once(badBets))
    if (accepted) player.fail(`The program accepts ${about}. A bet is a positive whole number.`);
  const smallest = await tryBet(t, () => '1');
  if (!smallest.accepted) smallest.player.fail('The program refuses a bet of $1.');
}

async function invalidMessage(t: Scenario): Promise<void> {
  const tries = await t.once(badBets);
  const refused = tries.filter(({ accepted }) => !accepted);
  if (refused.length === 0) tries[0]?.player.fail('No invalid bet is refused, so none gets an error message.');
  for (const { player, message, askedAgain, about, question } of refused) {
    const cancels = about.includes('"0"') && /\b0 (to|for|=)/.test(question);
    if (!cancels) expectError(player, message, askedAgain, about);
  }
}

async function tooLarge(t: Scenario): Promise<void> {
  const over = await tryBet(t, (bankRoll) => String(bankRoll + 1));
  if (over.accepted) over.player.fail(`The program accepts ${over.about}, which is $1 more than the bank roll.`);
  expectError(over.player, over.message, over.askedAgain, 'a bet larger than the bank roll');
  const all = await tryBet(t, String);
  if (!all.accepted) all.player.fail(`The program refuses ${all.about}, which is exactly the bank roll.`);
}

async function saved(t: Scenario): Promise<void> {
  const played = await playedRounds(t);
  const [first] = played as [Round];
  if (!first.file.isLearned) checkFileIsReachable(t);
  const { value: beside } = await t.attempt(() => playRound(t, first.totals, LOOKALIKES));
  // If login takes a lookalike for the player, saving to the lookalike is not a second fault.
  const rounds = beside?.start === first.start ? [...played, beside] : played;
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
    const harmed = file.harmed(player.files(), others);
    if (harmed)
      player.fail(`Saving ${user.email} loses or changes the row of ${harmed.email}.`, {
        credit,
        hint: 'Write every other row back as it was. Find the user by the whole email.',
      });
  }
}

async function leftTheTable(t: Scenario): Promise<Player> {
  const { player } = await sitDown(t, 'Go back, then quit');
  await pick(player, GAME_MENU, 'back');
  return player;
}

async function menu(t: Scenario): Promise<void> {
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
  const asked = await player.choose(MAIN_MENU, 'quit');
  const confirmed = player.asksYesOrNo ? await player.say('yes') : asked;
  const rest = await player.during(() => player.passPauses());
  return { player, farewell: t.newLines(`${confirmed}\n${rest}`, mainMenu) };
}

async function message(t: Scenario): Promise<void> {
  const { player, farewell } = await t.once(quitAtOnce);
  if (farewell.length === 0) player.fail('Quit shows no message that the program is over.');
}

async function stops(t: Scenario): Promise<void> {
  const expectEnd = (player: Player): void => {
    if (placeOf(player) === 'question') lost(player);
    if (!player.ended) player.fail('After Quit the program shows a menu again. It should stop.');
  };
  expectEnd((await t.once(quitAtOnce)).player);
  // Menus that call each other stop at once only the first time.
  const { value: player } = await t.attempt(() => leftTheTable(t));
  if (!player || placeOf(player) !== 'main menu') return;
  await pick(player, MAIN_MENU, 'quit');
  expectEnd(player);
}

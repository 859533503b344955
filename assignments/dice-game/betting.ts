/** Placing a bet and keeping the dice rolling, however the program prompts for that. */
import type { Player } from 'gradewright';
import { GAME_MENU, getPast, lost, pick, placeOf, settle } from './menus.ts';
import { type Aim, knownWant, promptOf, reply, want } from './prompts.ts';

/** Larger than any total, and no multiple of it is a bank roll, so it is never mistaken for another number. */
export const BET = 45;

const MAX_STEPS = 60;
const MAX_IDLE_STEPS = 5;
const ROLL = /(?<!bank[ -]?)roll|throw|toss|shoot|again|continue|keep going/i;
const ASKS_FOR_BET = /\b(bet|wager|stake|amount|how (much|many))/i;
const LEAVE = /menu|\bback\b|quit|stop|exit/i;
const NEW_ROUND = /another|new (round|game)|play again|bet again/i;
const PLACE_BET: Aim = { to: 'place the bet', likely: 'yes' };
const ROLL_ON: Aim = {
  to: 'roll',
  likely: 'yes',
  plain: [
    [NEW_ROUND, 'no'],
    [ROLL, 'yes'],
  ],
};
const END_ROUND: Aim = {
  to: 'return to the game menu',
  likely: 'no',
  plain: [
    [NEW_ROUND, 'no'],
    [ROLL, 'no'],
  ],
};
const NATURAL = [3, 4].map((value) => ({ value, from: 1, to: 6 }));

export interface Bet {
  /** What was printed before the amount was typed, and after. */
  question: string;
  answer: string;
  /** Whether the dice were thrown with no more ado. */
  hasRolled: boolean;
}

export function asksForBet(player: Player): boolean {
  const known = knownWant(player);
  return known ? known === 'bet' : ASKS_FOR_BET.test(promptOf(player));
}

/** One draw may only pick a remark. */
export function hasThrown(player: Player, drawnBefore: number): boolean {
  return player.drawCount >= drawnBefore + 2;
}

/** Chooses to bet and types an amount. A reading is borne out if a good bet can be played, or a bad one cannot. */
export function placeBet(player: Player, amount: string, isGood: boolean = true): Promise<Bet> {
  return player.confirming(
    () => typeBet(player, amount, isGood),
    async (bet) => (await isPlayed(player, amount, bet)) === isGood,
  );
}

/** Learns a game menu whose labels say too little, by finding the two options that bet and then roll. */
export async function meetGameMenu(player: Player): Promise<void> {
  await player.confirming(
    async () => player.keyOf(GAME_MENU, 'bet'),
    async () => {
      const bet = await typeBet(player, String(BET), true);
      // An option that takes a bet and rolls at once may as well be Roll.
      if (bet.hasRolled) return false;
      // A list of chips also leads to a bet and a roll, but the game does not come back to it.
      const isBack = placeOf(player) === 'game menu';
      if (!(await isPlayed(player, String(BET), bet))) return false;
      return isBack || (await getPast(player, END_ROUND)) === 'game menu';
    },
  );
}

async function typeBet(player: Player, amount: string, isGood: boolean): Promise<Bet> {
  const question = await player.during(async () => {
    await pick(player, GAME_MENU, 'bet', PLACE_BET);
    const isList = (): boolean => player.options.length > 1 && !knownWant(player);
    while (placeOf(player) === 'question' && (isList() || !asksForBet(player))) {
      if (knownWant(player)) lost(player);
      want(player, ['bet', 'enter', 'word']);
      await settle(player, PLACE_BET);
    }
  });
  if (placeOf(player) !== 'question')
    player.unsure('The program did not ask for an amount after "Place the bet" was chosen.');
  const [drawn, prompt] = [player.drawCount, promptOf(player)];
  // A prompt to roll is the start of the round.
  const hasStarted = (): boolean => hasThrown(player, drawn) || /(?<!bank[ -]?)roll/i.test(promptOf(player));
  const answer = await player.during(async () => {
    await player.type(amount);
    while ((await settle(player, PLACE_BET, hasStarted)) && isGood) {
      if (knownWant(player) || promptOf(player) === prompt) return;
      want(player, ['enter', 'word']);
    }
  });
  return { question, answer, hasRolled: hasThrown(player, drawn) };
}

async function isPlayed(player: Player, amount: string, { answer, hasRolled }: Bet): Promise<boolean> {
  if (hasRolled) return true;
  // A win names the amount, where the program did not when it took the bet.
  player.force(NATURAL);
  const drawn = player.drawCount;
  const text = await player.during(() => throwOnce(player, drawn));
  return hasThrown(player, drawn) && `${answer}\n${text}`.split(/[^\d]+/).includes(amount);
}

/** Plays on until the dice are thrown, through the game menu if need be. */
async function throwOnce(player: Player, drawn: number): Promise<void> {
  for (let [step, choseRoll] = [0, false]; step < MAX_IDLE_STEPS && !hasThrown(player, drawn); step++) {
    const place = placeOf(player);
    if (place === 'game menu' && !choseRoll && player.offers(GAME_MENU, 'roll')) {
      await player.choose(GAME_MENU, 'roll');
      choseRoll = true;
    } else if (place !== 'question' || !(await answerPrompt(player, false))) return;
  }
}

/**
 * Keeps the dice rolling until `planned` rolls are done and the round is over. It stops sooner if the program will not
 * roll, or at the first prompt for which `stopsAt` is true.
 */
export async function rollOn(player: Player, planned: number, stopsAt?: () => boolean): Promise<void> {
  let [idleSteps, menuRolls, choseRoll] = [0, 0, false];
  for (let step = 0; step < MAX_STEPS && idleSteps <= MAX_IDLE_STEPS && !stopsAt?.(); step++) {
    const [place, rolled, drawn] = [placeOf(player), player.rollCount, player.drawCount];
    const rollsAgain = async (): Promise<boolean> => {
      await throwOnce(player, drawn);
      return hasThrown(player, drawn);
    };
    if (place === 'ended' || place === 'main menu') return;
    if (place === 'game menu') {
      // Some programs go through the menu for every roll. In the others, the menu means that the round is over.
      if (rolled >= planned || rolled > menuRolls || choseRoll) return;
      const choose = async (): Promise<boolean> =>
        player.offers(GAME_MENU, 'roll') && (await player.choose(GAME_MENU, 'roll')) !== undefined;
      if (!(await player.confirming(choose, rollsAgain))) return;
      [menuRolls, choseRoll] = [menuRolls + 1, true];
    } else {
      const isDone = rolled >= planned && idleSteps <= 1;
      const isOver = async (): Promise<boolean> =>
        !(await settle(player, END_ROUND)) && placeOf(player) === 'game menu' && !hasThrown(player, drawn);
      if (!(await player.confirming(() => answerPrompt(player, isDone), isDone ? isOver : rollsAgain))) return;
    }
    const hasRolled = player.rollCount > rolled || (player.drawCount > drawn && step < 2 * planned);
    [idleSteps, choseRoll] = hasRolled ? [0, false] : [idleSteps + 1, choseRoll];
  }
}

/** Returns false where the prompt is not part of this round. */
async function answerPrompt(player: Player, isDone: boolean): Promise<boolean> {
  const aim = isDone ? END_ROUND : ROLL_ON;
  if (!knownWant(player)) {
    const way = isDone ? player.keyFor(LEAVE) : undefined;
    const key = way ?? (player.isPaused ? undefined : player.keyFor(ROLL));
    if (player.asksYesOrNo) await reply(player, aim);
    else if (key !== undefined) await player.type(key);
    else if (player.isPaused) await player.passPause();
    else if (asksForBet(player) && !ROLL.test(promptOf(player))) return false;
    else return want(player, ['enter', 'word']) && answerPrompt(player, isDone);
    return true;
  }
  const wanted = knownWant(player);
  if (wanted === 'bet') return false;
  if (wanted === 'enter') await player.passPause();
  else if (wanted === 'word') await reply(player, aim);
  else lost(player);
  return true;
}

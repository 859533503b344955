import type { Dice, Player, Scenario } from 'gradewright';
import { QUIETLY, sitDown } from './entry.ts';
import { BET_QUESTION, GAME_MENU, lost, pick, placeOf, settle } from './menus.ts';

/** Larger than any total, and no multiple of it is a bank roll, so it is never mistaken for another number. */
export const BET = 45;

const MAX_STEPS = 60;
const ROLL = /(?<!bank[ -]?)roll|throw|toss|shoot|again|continue|keep going/i;
const LEAVE = /menu|\bback\b|quit|stop|exit/i;
const NEW_ROUND = /another|new (round|game)|play again|bet again/i;
/** Tried in turn at a prompt to roll that does not say what to type. */
const GUESSES = ['', 'y', 'r', 'roll', '1'];

/** Chooses to bet and types an amount. Returns the question and all that followed it. */
export async function placeBet(player: Player, amount: string): Promise<{ question: string; answer: string }> {
  const question = await player.during(async () => {
    await pick(player, GAME_MENU, 'bet');
    const ownAmount = placeOf(player) === 'question' ? player.keyFor(/\b(other|custom|own) /i) : undefined;
    if (ownAmount !== undefined && /^\w$/.test(ownAmount)) await player.type(ownAmount);
  });
  if (placeOf(player) !== 'question')
    player.unsure('The program did not ask for an amount after "Place the bet" was chosen.');
  if (!player.asks(BET_QUESTION)) player.doubt(`The grader took "${player.question}" to ask for the bet`);
  const answer = await player.during(async () => {
    await player.type(amount);
    // A prompt to roll is the start of the round.
    if (!/(?<!bank[ -]?)roll/i.test(player.question)) await settle(player, 'yes');
  });
  if (placeOf(player) === 'game menu') player.doubt(undefined);
  return { question, answer };
}

/**
 * Keeps the dice rolling, however the program prompts for that, until `planned` rolls are done and the round is over.
 * It stops sooner if the program will not roll, or at the first prompt for which `stopsAt` is true.
 */
export async function rollOn(player: Player, planned: number, stopsAt?: () => boolean): Promise<void> {
  let [idleSteps, menuRolls, choseRoll] = [0, 0, false];
  for (let step = 0; step < MAX_STEPS && idleSteps <= GUESSES.length && !stopsAt?.(); step++) {
    const [place, rolled, drawn] = [placeOf(player), player.rollCount, player.drawCount];
    if (place === 'ended' || place === 'main menu') return;
    if (place === 'game menu') {
      // Some programs go through the menu for every roll. In the others, the menu means that the round is over.
      if (rolled >= planned || rolled > menuRolls || choseRoll || !player.offers(GAME_MENU, 'roll')) return;
      await player.choose(GAME_MENU, 'roll');
      [menuRolls, choseRoll] = [menuRolls + 1, true];
    } else if (!(await answerPrompt(player, rolled >= planned, idleSteps))) return;
    const hasRolled = player.rollCount > rolled || (player.drawCount > drawn && step < 2 * planned);
    [idleSteps, choseRoll] = hasRolled ? [0, false] : [idleSteps + 1, choseRoll];
  }
}

/** Returns false where the prompt is not part of this round. */
async function answerPrompt(player: Player, isDone: boolean, idleSteps: number): Promise<boolean> {
  const way = isDone ? player.keyFor(LEAVE) : undefined;
  const key = player.keyFor(ROLL);
  if (player.asksYesOrNo)
    await player.say(NEW_ROUND.test(player.question) || (isDone && idleSteps === 0) ? 'no' : 'yes');
  else if (way !== undefined && idleSteps === 0) await player.type(way);
  else if (player.isPaused) await player.passPause();
  else if (key !== undefined) await player.type(key);
  else if (player.asks(BET_QUESTION) && !ROLL.test(player.question)) return false;
  else {
    player.doubt(`The grader had to guess what to type at "${player.question}"`);
    const drawn = player.drawCount;
    await player.type(GUESSES[idleSteps] ?? lost(player));
    if (player.drawCount > drawn) player.doubt(undefined);
  }
  return true;
}

/** How to steer this program's dice. The probe is one long round that shows all six faces. */
export function calibration(t: Scenario): Promise<Dice> {
  const totals = [10, 9, 8, 6, 5, 10, 7];
  return t.calibrateDice({
    dicePerRoll: 2,
    totals,
    play: async (load) => {
      const { player } = await sitDown(t, 'Calibrate the dice');
      load(player);
      await placeBet(player, String(BET));
      await rollOn(player, totals.length);
    },
  });
}

export function steering(t: Scenario): Promise<Dice> {
  return t.once(calibration, QUIETLY);
}

/** Chooses View Bank Roll, and returns the amounts that it shows. Those in the menu's heading count only if it shows none. */
export async function viewBankRoll(t: Scenario, player: Player): Promise<number[]> {
  const menu = player.screen;
  const text = await pick(player, GAME_MENU, 'view', 'no');
  const amountsIn = (lines: string): number[] => t.numbersIn(lines).filter((number) => number > 12 || number === 0);
  const own = amountsIn(t.newLines(text, menu).join('\n'));
  return own.length > 0 ? own : amountsIn(player.withoutMenus(text)).filter(Boolean);
}

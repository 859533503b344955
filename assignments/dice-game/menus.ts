import type { Meanings, Player, Scenario } from 'gradewright';
import { type Aim, knownWant, promptOf, reply, want } from './prompts.ts';

export const MAIN_MENU: Meanings<'login' | 'register' | 'quit'> = {
  login: [/\blog+[ -]?(in|on)\b|\bsign[ -]?in/i, /existing|returning|\bload\b|have an account/i],
  register: [/\bre[gs]\w{0,2}[sg]t|sign[ -]?up/i, /create|new (user|account|player)|\bjoin|enrol/i],
  quit: [/quit|exit/i, /leave|\bend\b|close|stop|bye/i],
};

export const GAME_MENU: Meanings<'view' | 'bet' | 'roll' | 'back'> = {
  view: [/bank[ -]?rol|balance/i, /bank|money|funds|wallet|cash|chips|purse/i, /view|check|show/i],
  bet: /\b(bet|wager|stake)/i,
  roll: [/(?<!bank[ -]?)roll|throw|toss|shoot/i, /dice|\bplay\b/i],
  back: [/\bback|main\b|log[ -]?(out|off)|sign[ -]?out|return|cash[ -]?out/i, /quit|exit|leave/i],
};

export type Chance = { ownChance: boolean };
export type Place = 'main menu' | 'game menu' | 'ended' | 'question';

export function placeOf(player: Player): Place {
  if (player.ended) return 'ended';
  const isGameMenu = player.isAt(GAME_MENU);
  if (player.offers(MAIN_MENU, 'login') && player.offers(MAIN_MENU, 'register')) return 'main menu';
  if (isGameMenu) return 'game menu';
  return player.isAt(MAIN_MENU) ? 'main menu' : 'question';
}

const QUIT: Aim = { to: 'quit', likely: 'yes', plain: [[/quit|exit/i, 'yes']] };
const GO_BACK: Aim = { to: 'go back to the main menu', likely: 'yes' };
const START: Aim = { to: 'reach the main menu', likely: 'yes', plain: [[/rules|instructions|how to|help/i, 'no']] };
const MAX_PROMPTS = 8;

/** Gets past pauses and yes-or-no questions, and says whether it has stopped at another prompt. */
export async function settle(player: Player, aim: Aim, stopsAt?: () => boolean): Promise<boolean> {
  for (let step = 0; step < MAX_PROMPTS && !stopsAt?.() && placeOf(player) === 'question'; step++) {
    const known = knownWant(player);
    if (known ? known === 'word' : player.asksYesOrNo) await reply(player, aim);
    else if (known ? known === 'enter' : player.isPaused) await player.passPause();
    else break;
  }
  return !stopsAt?.() && placeOf(player) === 'question';
}

/** The same where no data can be asked for, so any prompt stands in the way. `meet` learns a menu that is not plain. */
export async function getPast(player: Player, aim: Aim, meet?: () => Promise<unknown>): Promise<Place> {
  while (await settle(player, aim)) {
    const isNew = knownWant(player) === undefined;
    const wanted = want(player, meet ? ['menu', 'enter', 'word'] : ['enter', 'word']);
    if (wanted === 'menu') await meet?.();
    if (wanted === 'menu' || !isNew) break;
  }
  return placeOf(player);
}

/** The check cannot go on from this prompt. Unless it is plain, a person is asked what it wants, in case that helps. */
export function lost(player: Player): never {
  if (!/e-?mail|(first|last|user) ?name|\bbet\b/i.test(promptOf(player))) want(player, []);
  return player.unsure(`The grader did not expect the program to ask "${promptOf(player)}" here.`);
}

export async function openMainMenu(
  t: Scenario,
  title: string,
  files: Record<string, string>,
  chance?: Chance,
): Promise<Player> {
  const player = await t.start({ title, files, ...chance });
  const meet = (): Promise<string> =>
    player.confirming(
      async () => player.keyOf(MAIN_MENU, 'quit'),
      async () => (await quit(player)).place === 'ended',
    );
  const place = await player.confirming(
    () => getPast(player, START, meet),
    (reached) => reached === 'main menu',
  );
  if (place === 'ended') player.fail('The program ends without waiting for a choice from its main menu.');
  if (place !== 'main menu') player.unsure('The grader could not read a main menu with Log In, Register and Quit.');
  return player;
}

/** Chooses an option, gets past pauses and yes-or-no questions, and returns all that was printed. */
export function pick<Name extends string>(
  player: Player,
  menu: Meanings<Name>,
  option: Name,
  aim: Aim,
): Promise<string> {
  return player.during(async () => {
    await player.choose(menu, option);
    await settle(player, aim);
  });
}

/** `farewell` is what was printed after the last question. */
export function quit(player: Player): Promise<{ place: Place; farewell: string }> {
  return player.confirming(
    async () => {
      const asked = await player.choose(MAIN_MENU, 'quit');
      const hasQuestion = player.asksYesOrNo || knownWant(player) === 'word';
      const rest = await player.during(() => getPast(player, QUIT));
      return { place: placeOf(player), farewell: hasQuestion ? rest : `${asked}\n${rest}` };
    },
    ({ place }) => place === 'ended',
  );
}

/** With `isSaved`, a question on the way is taken to be answered rightly only if the money was saved. */
export function goBack(player: Player, isSaved?: () => boolean): Promise<Place> {
  const aim = isSaved ? { ...GO_BACK, to: 'save and go back to the main menu' } : GO_BACK;
  return player.confirming(
    async () => {
      await player.choose(GAME_MENU, 'back');
      return getPast(player, { ...aim, plain: [[/(?<!without )\b(save|log ?out)\b/i, 'yes']] });
    },
    (place) => place === 'main menu' && (isSaved?.() ?? true),
  );
}

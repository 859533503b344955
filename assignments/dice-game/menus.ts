import type { Meanings, Player, Scenario } from 'gradewright';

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

export const BET_QUESTION: Meanings<'bet'> = { bet: /\b(bet|wager|stake|amount|how (much|many))/i };

export type Place = 'main menu' | 'game menu' | 'ended' | 'question';

export function placeOf(player: Player): Place {
  if (player.ended) return 'ended';
  const isGameMenu = player.isAt(GAME_MENU);
  if (player.offers(MAIN_MENU, 'login') && player.offers(MAIN_MENU, 'register')) return 'main menu';
  if (isGameMenu) return 'game menu';
  return player.isAt(MAIN_MENU) ? 'main menu' : 'question';
}

/** Gets past pauses and yes-or-no questions. */
export async function settle(player: Player, answer: 'yes' | 'no'): Promise<Place> {
  for (let step = 0; step < 8 && placeOf(player) === 'question'; step++) {
    if (player.asksYesOrNo) await player.say(answer);
    else if (player.isPaused) await player.passPause();
    else break;
  }
  return placeOf(player);
}

export function lost(player: Player): never {
  return player.unsure(`The grader did not understand what the program wants at "${player.question}".`);
}

export async function openMainMenu(t: Scenario, title: string, files: Record<string, string>): Promise<Player> {
  const player = await t.start({ title, files });
  const place = await settle(player, /rules|instructions|how to|help/i.test(player.question) ? 'no' : 'yes');
  if (place === 'ended') player.fail('The program ends without waiting for a choice from its main menu.');
  if (place !== 'main menu') player.unsure('The grader could not read a main menu with Log In, Register and Quit.');
  return player;
}

/** Chooses an option, gets past what follows, and returns all that was printed. */
export function pick<Name extends string>(
  player: Player,
  menu: Meanings<Name>,
  option: Name,
  answer: 'yes' | 'no' = 'yes',
): Promise<string> {
  return player.during(async () => {
    await player.choose(menu, option);
    await settle(player, answer);
  });
}

/** Whether an error was shown. Where the program only asks again, a person decides if that is enough. */
export function expectError(
  player: Player,
  lines: string[],
  askedAgain: boolean,
  about: string,
  credit?: number,
): void {
  if (lines.length > 0) return;
  if (askedAgain)
    player.unsure(`After ${about}, the program only asks again. Decide whether that counts as an error message.`);
  player.fail(`After ${about}, the program shows no error message.`, { credit });
}

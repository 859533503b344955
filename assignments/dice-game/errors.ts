/** Whether a program that refuses something says so. */
import type { Player } from 'gradewright';
import { placeOf } from './menus.ts';
import { wordingOf } from './prompts.ts';

export const SAYS_NO = /error|\bnot?\b|n't|unknown|invalid|regist/i;
const ONLY_A_PAUSE = /^\W*(press|hit)\b.*\b(enter|return|key)\b/i;
const MAY_BE_A_PAUSE = /\w\W+(enter|return|any key)\b(?! (a|an|the|your|only)\b)/i;

/** A person's yes or no, asked once for each wording. */
export function personSays(player: Player, text: string): boolean {
  return player.ask({ text, choices: ['yes', 'no'] }) === 'yes';
}

/** Whether an error was shown. Where the program only asks again, a person decides if that is enough. */
export function expectError(
  player: Player,
  lines: string[],
  askedAgain: string | undefined,
  about: string,
  credit?: number,
): void {
  const said = lines.filter((line) => !ONLY_A_PAUSE.test(line));
  if (said.some((line) => SAYS_NO.test(line) || !MAY_BE_A_PAUSE.test(line))) return;
  const doubt = `After input that it refuses, the program prints only "${said.join(' ').trim()}". Is that an error message?`;
  if (said.length > 0 && personSays(player, doubt)) return;
  const question = `After input that it refuses, the program only asks "${askedAgain}" again. Does that count as an error message?`;
  if (askedAgain !== undefined && personSays(player, question)) return;
  player.fail(`After ${about}, the program shows no error message.`, { credit });
}

/** The prompt that the program is waiting at, unless that is a menu. */
export function waitingAt(player: Player): string | undefined {
  return placeOf(player) === 'question' ? wordingOf(player) : undefined;
}

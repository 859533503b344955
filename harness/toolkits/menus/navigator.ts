import { plainText } from '../../matching/lines.ts';
import type { Seat } from '../seat.ts';
import { MenuTracker } from './menu-tracker.ts';
import type { Meanings } from './reading.ts';
import { isPause } from './reading.ts';

const MAX_PAUSES = 12;
const REFUSES_CHOICE =
  /invalid|unknown|unrecogni|not (a |an )?(valid|option|recogni|command)|(don'?t|do not|didn'?t) (know|understand|get)/i;

/** Operates a program's menus, pauses and yes-or-no questions by what they mean. */
export class MenuNavigator {
  readonly menus: MenuTracker = new MenuTracker();
  readonly #seat: Seat;

  constructor(seat: Seat) {
    this.#seat = seat;
  }

  async choose<Name extends string>(menu: Meanings<Name>, option: Name): Promise<string> {
    const seat: Seat = this.#seat;
    const found = this.menus.find(menu)?.options[option];
    if (!found) seat.unsure(`The grader could not find the menu option "${option}".`);
    if (!found.isGuess) return seat.type(found.key);
    seat.doubt('The menu does not say what to type');
    const lower = found.key.toLowerCase();
    for (const key of new Set([found.key, lower, lower.replaceAll(' ', ''), ...lower.split(' ')])) {
      const answer = await seat.type(key);
      if (!REFUSES_CHOICE.test(answer)) return answer;
    }
    return seat.unsure(`The menu does not say what to type for "${option}".`);
  }

  async passPause(): Promise<void> {
    const seat = this.#seat;
    const drawn = seat.drawCount;
    for (const key of ['', '', 'x']) if ((await seat.type(key)) !== '' || seat.ended || seat.drawCount > drawn) return;
  }

  async passPauses(): Promise<void> {
    for (let count = 0; isPause(this.#seat.question) && count < MAX_PAUSES; count++) await this.passPause();
  }

  withoutMenus(text: string): string {
    return plainText(text)
      .split('\n')
      .filter((line) => !this.menus.isMenuLine(line))
      .join('\n');
  }
}

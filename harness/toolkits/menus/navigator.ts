import { plainText } from '../../matching/lines.ts';
import { isPause } from '../../matching/prompts.ts';
import type { Reader } from '../readings/reader.ts';
import type { Seat } from '../seat.ts';
import type { MenuOption } from './listing.ts';
import { MenuTracker } from './menu-tracker.ts';
import type { Options } from './options.ts';
import type { Meanings } from './reading.ts';

const MAX_PAUSES = 12;
const REFUSES_CHOICE =
  /invalid|unknown|unrecogni|not (a |an )?(valid|option|recogni|command)|(don'?t|do not|didn'?t) (know|understand|get)/i;

/** Operates a program's menus, pauses and yes-or-no questions by what they mean. */
export class MenuNavigator {
  readonly menus: MenuTracker;
  /** Whether it has had to try several spellings of an option, since the menu shows no keys. */
  hasTriedSpellings = false;
  readonly #seat: Seat;
  readonly #reader: Reader;

  constructor(seat: Seat, reader: Reader) {
    this.#seat = seat;
    this.#reader = reader;
    this.menus = new MenuTracker(reader);
  }

  optionFor(menu: Meanings, name: string): MenuOption {
    const seat: Seat = this.#seat;
    const lists = this.menus.suppose(menu);
    const readings = (): ReturnType<Options['readings']> => lists.flatMap((list) => list.readings(name));
    const [settled] = lists.flatMap((list, at) => ((at === 0 || list.areKnown) && list.settled(name)) || []);
    const found = settled ?? this.#reader.take(readings())?.option ?? lists[0]?.likely(name);
    if (found) return found;
    const unsettled = lists.find((list) => list.readings(name).length > 0);
    if (unsettled) seat.waitFor(unsettled.question(name));
    return seat.unsure(`The grader could not find the menu option "${name}".`);
  }

  async choose(menu: Meanings, option: string): Promise<string> {
    const seat: Seat = this.#seat;
    const found = this.optionFor(menu, option);
    if (!found.isGuess) return seat.type(found.key);
    this.hasTriedSpellings = true;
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
    for (let count = 0; isPause(this.menus.prompt) && count < MAX_PAUSES; count++) await this.passPause();
  }

  withoutMenus(text: string): string {
    return plainText(text)
      .split('\n')
      .filter((line) => !this.menus.isMenuLine(line))
      .join('\n');
  }
}

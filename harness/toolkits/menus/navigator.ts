import { plainText } from '../../matching/lines.ts';
import { isPause } from '../../matching/prompts.ts';
import type { ToolkitPlayer } from '../player.ts';
import type { Reader } from '../readings/reader.ts';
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
  readonly #player: ToolkitPlayer;
  readonly #reader: Reader;

  constructor(player: ToolkitPlayer, reader: Reader) {
    this.#player = player;
    this.#reader = reader;
    this.menus = new MenuTracker(reader);
  }

  optionFor(menu: Meanings, name: string): MenuOption {
    const player: ToolkitPlayer = this.#player;
    const lists = this.menus.suppose(menu);
    const readings = (): ReturnType<Options['readings']> => lists.flatMap((list) => list.readings(name));
    const [settled] = lists.flatMap((list, at) => ((at === 0 || list.areKnown) && list.settled(name)) || []);
    const found = settled ?? this.#reader.take(readings())?.option ?? lists[0]?.likely(name);
    if (found) return found;
    const unsettled = lists.find((list) => list.readings(name).length > 0);
    if (unsettled) player.waitFor(unsettled.question(name));
    return player.unsure(`The grader could not find the menu option "${name}".`);
  }

  async choose(menu: Meanings, option: string): Promise<string> {
    const player: ToolkitPlayer = this.#player;
    const found = this.optionFor(menu, option);
    if (!found.isGuess) return player.type(found.key);
    this.hasTriedSpellings = true;
    const lower = found.key.toLowerCase();
    for (const key of new Set([found.key, lower, lower.replaceAll(' ', ''), ...lower.split(' ')])) {
      const answer = await player.type(key);
      if (!REFUSES_CHOICE.test(answer)) return answer;
    }
    return player.unsure(`The menu does not say what to type for "${option}".`);
  }

  async passPause(): Promise<void> {
    const player = this.#player;
    const drawn = player.drawCount;
    for (const key of ['', '', 'x'])
      if ((await player.type(key)) !== '' || player.ended || player.drawCount > drawn) return;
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

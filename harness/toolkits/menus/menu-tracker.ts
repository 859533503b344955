import { questionAbout, quoted } from '../../core/answers.ts';
import type { Question } from '../../core/result.ts';
import { questionOf, shapeOf } from '../../matching/lines.ts';
import type { Reader } from '../readings/reader.ts';
import { endsInOptions } from './listing.ts';
import { type Menu, readMenu, unreadMenu } from './menu.ts';
import { Options } from './options.ts';
import { isPause, type Meanings, yesOrNo } from './reading.ts';

const CONFIRMATION = {
  yes: /^\W*(yes|confirm|correct|looks (good|right)|ok|accept|save)/i,
  no: /^\W*(no\b|cancel|change|start over|go back)/i,
};
const [SAME_MENU, NOT_THE_MENU] = ['a choice from the last menu', 'something else'];

interface Shown {
  menu: Menu<string>;
  options: Options;
  /** Whether its labels alone say which menu it is. */
  isRead: boolean;
}

/** What the tracker has learned of a run so far. */
export interface MenuMemory {
  last?: { meanings: Meanings; shown: Shown; screen: number };
  reprints: boolean;
  /** The shapes of the lines of the menus met. */
  lines: ReadonlySet<string>;
  /** One for each time that it had to assume a menu that was not on the screen. */
  assumed: Question[];
}

/** Follows which menu one run of a program is at. */
export class MenuTracker {
  memory: MenuMemory = { reprints: false, lines: new Set(), assumed: [] };
  readonly #reader: Reader;
  readonly #known = new Set<Meanings>();
  #screen = '';
  #screenNumber = 0;
  #read = new Map<Meanings, Shown | undefined>();

  constructor(reader: Reader) {
    this.#reader = reader;
  }

  show(screen: string, screenNumber: number): void {
    [this.#screen, this.#screenNumber] = [screen, screenNumber];
    this.#read = new Map();
  }

  /** The options of this menu, if the program is waiting at it. */
  find(meanings: Meanings): Options | undefined {
    this.#known.add(meanings);
    const shown = this.#onScreen(meanings);
    if (!shown || (shown.menu.prompt && isPause(questionOf(this.#screen)))) return this.#remembered(meanings);
    const { last, reprints, lines, assumed } = this.memory;
    const screen = this.#screenNumber;
    if (last?.shown !== shown) {
      this.memory = {
        last: { meanings, shown, screen },
        reprints: reprints || (last?.meanings === meanings && last.screen !== screen),
        lines: new Set([...lines, ...shown.menu.lines.map(shapeOf)]),
        assumed,
      };
    }
    return shown.options;
  }

  /** The options on the screen, taken for this menu although nothing shows that they are. */
  suppose(meanings: Meanings): Options | undefined {
    return [...this.#known].some((other) => this.#onScreen(other)) ? undefined : this.#listed(meanings)?.options;
  }

  /** What to type for yes and for no, whether they are asked as a question or listed as a menu. */
  yesOrNo(): { yes: string; no: string } | undefined {
    const asked = yesOrNo(questionOf(this.#screen));
    const { yes, no } = (asked ? undefined : readMenu(this.#screen, CONFIRMATION)?.fits) ?? {};
    return asked ?? (yes?.[0] && no?.[0] && { yes: yes[0].option.key, no: no[0].option.key });
  }

  isMenuLine(line: string): boolean {
    return this.memory.lines.has(shapeOf(line));
  }

  #onScreen(meanings: Meanings): Shown | undefined {
    const shown = this.#listed(meanings);
    if (shown?.options.areKnown) return shown;
    const isAnother = [...this.#known].some((other) => other !== meanings && this.#listed(other)?.options.areKnown);
    return shown?.isRead && !isAnother ? shown : undefined;
  }

  #listed(meanings: Meanings): Shown | undefined {
    if (!this.#read.has(meanings)) {
      const read = readMenu(this.#screen, meanings);
      const menu = read ?? unreadMenu(this.#screen, meanings);
      this.#read.set(meanings, menu && { menu, options: new Options(menu, meanings, this.#reader), isRead: !!read });
    }
    return this.#read.get(meanings);
  }

  /** Some programs print a menu once, and from then on only its prompt. */
  #remembered(meanings: Meanings): Options | undefined {
    const { last, reprints, assumed } = this.memory;
    const prompt = last?.shown.menu.prompt;
    const cursorLine = this.#screen.trimEnd().split('\n').at(-1) ?? '';
    if (reprints || last?.meanings !== meanings || !prompt || shapeOf(cursorLine) !== shapeOf(prompt)) return undefined;
    const question = questionOf(this.#screen);
    const asksSomethingElse =
      cursorLine.trim() !== question && /[?:]$|^(please )?(enter|type)\b|how (much|many)/i.test(question);
    const showsAnother = [...this.#known].some((other) => this.#onScreen(other)) || endsInOptions(this.#screen);
    // A bare prompt after a bare prompt may be asking for anything.
    if (question === '' || asksSomethingElse || showsAnother || isPause(question) || this.yesOrNo()) return undefined;
    const ending = this.#screen.trim().split(/\n\s*/).slice(-2).join('\n');
    const choices = [SAME_MENU, NOT_THE_MENU];
    const doubt = questionAbout(
      ['no menu', shapeOf(ending)],
      `The program printed ${quoted(ending)}, and no menu. What is it waiting for?`,
      choices,
    );
    if (this.#reader.tryChoice(doubt, choices) === NOT_THE_MENU) return undefined;
    if (!this.#reader.answerTo(doubt) && assumed.every(({ id }) => id !== doubt.id))
      this.memory = { ...this.memory, assumed: [...assumed, doubt] };
    return last.shown.options;
  }
}

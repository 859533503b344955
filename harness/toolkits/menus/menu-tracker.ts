import { questionAbout, quoted } from '../../core/answers.ts';
import type { Question } from '../../core/result.ts';
import { questionOf, shapeOf } from '../../matching/lines.ts';
import { isPause, yesOrNo } from '../../matching/prompts.ts';
import type { Reader } from '../readings/reader.ts';
import type { Reading } from '../readings/trial.ts';
import { endsInOptions } from './listing.ts';
import { menusOn, readMenu } from './menu.ts';
import { Options } from './options.ts';
import type { Meanings } from './reading.ts';

const CONFIRMATION = {
  yes: /^\W*(yes|confirm|correct|looks (good|right)|ok|accept|save)/i,
  no: /^\W*(no\b|cancel|change|start over|go back)/i,
};
const [SAME_MENU, NOT_THE_MENU] = ['a choice from the last menu', 'something else'];

/** What the tracker has learned of a run so far. */
export interface MenuMemory {
  last?: { meanings: Meanings; shown: Options; screen: number };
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
  #read = new Map<Meanings, Options[]>();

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
    return shown;
  }

  /** The ways to take the screen as this menu. There are several while nothing shows which is right. */
  suppose(meanings: Meanings): Options[] {
    const found = this.find(meanings);
    const listed = this.#listed(meanings);
    if (found) return listed.includes(found) ? [...new Set([found, ...listed])] : [found];
    return [...this.#known].some((other) => this.#onScreen(other)) ? [] : listed;
  }

  /** The line that the program asks with. A cursor such as `You:` that its menus have too says nothing. */
  get prompt(): string {
    const question = questionOf(this.#screen);
    const above = questionOf(this.#screen.slice(0, this.#screen.lastIndexOf(question)));
    return this.isMenuLine(question) && !this.isMenuLine(above) ? above : question;
  }

  /** What to type for yes and for no, whether they are asked as a question or listed as a menu. */
  yesOrNo(): { yes: string; no: string } | undefined {
    const asked = yesOrNo(this.prompt);
    const { yes, no } = (asked ? undefined : readMenu(this.#screen, CONFIRMATION)?.fits) ?? {};
    return asked ?? (yes?.[0] && no?.[0] && { yes: yes[0].option.key, no: no[0].option.key });
  }

  isMenuLine(line: string): boolean {
    return this.memory.lines.has(shapeOf(line));
  }

  #onScreen(meanings: Meanings): Options | undefined {
    const knownAs = (each: Meanings): Options | undefined => this.#listed(each).find(({ areKnown }) => areKnown);
    const read = this.#listed(meanings).find(({ menu }) => menu.isRead);
    return knownAs(meanings) ?? (read && ![...this.#known].some(knownAs) ? read : undefined);
  }

  #listed(meanings: Meanings): Options[] {
    const listed =
      this.#read.get(meanings) ??
      menusOn(this.#screen, meanings).map((menu) => new Options(menu, meanings, this.#reader));
    this.#read.set(meanings, listed);
    return listed;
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
    if (question === '' || asksSomethingElse || showsAnother || isPause(this.prompt) || this.yesOrNo())
      return undefined;
    const ending = this.#screen.trim().split(/\n\s*/).slice(-2).join('\n');
    const doubt = questionAbout(
      ['no menu', shapeOf(ending)],
      `The program printed ${quoted(ending)}, and no menu. What is it waiting for?`,
      [SAME_MENU, NOT_THE_MENU],
    );
    // Once the menu's prompt has been seen to ask for something else, it is no longer a sign of the menu.
    const sign = `prompt ${shapeOf(prompt)}`;
    const same: Reading = { question: doubt.id, facts: [[doubt.id, SAME_MENU]] };
    const other: Reading = {
      question: doubt.id,
      facts: [
        [doubt.id, NOT_THE_MENU],
        [sign, NOT_THE_MENU],
      ],
    };
    const isSign = this.#reader.meaningOf(sign) === undefined;
    if (!this.#reader.choiceFor(doubt)) this.#reader.take(isSign ? [same, other] : [other, same]);
    if ((this.#reader.choiceFor(doubt) ?? (isSign ? SAME_MENU : NOT_THE_MENU)) === NOT_THE_MENU) return undefined;
    if (!this.#reader.answerTo(doubt) && assumed.every(({ id }) => id !== doubt.id))
      this.memory = { ...this.memory, assumed: [...assumed, doubt] };
    return last.shown;
  }
}

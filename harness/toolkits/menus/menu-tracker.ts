import { questionOf, shapeOf } from '../../matching/lines.ts';
import { endsInOptions, type Menu, readMenu } from './menu.ts';
import { isPause, type Meanings, yesOrNo } from './reading.ts';

const CONFIRMATION = {
  yes: /^\W*(yes|confirm|correct|looks (good|right)|ok|accept|save)/i,
  no: /^\W*(no\b|cancel|change|start over|go back)/i,
};

/** Follows which menu one run of a program is at. */
export class MenuTracker {
  /** Whether it has ever had to assume a menu that was not on the screen. */
  hasAssumed = false;
  readonly #lines = new Set<string>();
  readonly #known = new Set<Meanings>();
  #last: { meanings: Meanings; menu: Menu<string> } | undefined;
  #reprints = false;
  #screen = '';
  #read = new Map<Meanings, Menu<string> | undefined>();

  show(screen: string): void {
    this.#screen = screen;
    this.#read = new Map();
  }

  find<Name extends string>(meanings: Meanings<Name>): Menu<Name> | undefined {
    this.#known.add(meanings);
    const menu = this.#onScreen(meanings);
    if (!menu || (menu.prompt && isPause(questionOf(this.#screen))))
      return this.#remembered(meanings) as Menu<Name> | undefined;
    this.#reprints ||= this.#last?.meanings === meanings && this.#last.menu !== menu;
    this.#last = { meanings, menu };
    for (const line of menu.lines) this.#lines.add(shapeOf(line));
    return menu as Menu<Name>;
  }

  /** What to type for yes and for no, whether they are asked as a question or listed as a menu. */
  yesOrNo(): { yes: string; no: string } | undefined {
    const { yes, no } = this.#onScreen(CONFIRMATION)?.options ?? {};
    return yesOrNo(questionOf(this.#screen)) ?? (yes && no && { yes: yes.key, no: no.key });
  }

  isMenuLine(line: string): boolean {
    return this.#lines.has(shapeOf(line));
  }

  #onScreen(meanings: Meanings): Menu<string> | undefined {
    if (!this.#read.has(meanings)) this.#read.set(meanings, readMenu(this.#screen, meanings));
    return this.#read.get(meanings);
  }

  /** Some programs print a menu once, and from then on only its prompt. */
  #remembered(meanings: Meanings): Menu<string> | undefined {
    const { menu, meanings: lastMeanings } = this.#last ?? {};
    const cursorLine = this.#screen.trimEnd().split('\n').at(-1) ?? '';
    if (this.#reprints || lastMeanings !== meanings || !menu?.prompt || shapeOf(cursorLine) !== shapeOf(menu.prompt))
      return undefined;
    const question = questionOf(this.#screen);
    const asksSomethingElse =
      cursorLine.trim() !== question && /[?:]$|^(please )?(enter|type)\b|how (much|many)/i.test(question);
    const showsAnother = [...this.#known].some((other) => this.#onScreen(other)) || endsInOptions(this.#screen);
    // A bare prompt after a bare prompt may be asking for anything.
    if (question === '' || asksSomethingElse || showsAnother || isPause(question) || this.yesOrNo()) return undefined;
    this.hasAssumed = true;
    return menu;
  }
}

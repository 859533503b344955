import { questionAbout, quoted } from '../../core/answers.ts';
import { remembered } from '../../core/remember.ts';
import type { Question } from '../../core/result.ts';
import { shapeOf } from '../../matching/lines.ts';
import type { Reader } from '../readings/reader.ts';
import type { Reading } from '../readings/trial.ts';
import type { MenuOption } from './listing.ts';
import type { Menu } from './menu.ts';
import type { Meanings } from './reading.ts';

const NO_OPTION = 'none of them';
const SHARE_KNOWN = 0.6;

/** What a menu's facts and questions are called. It depends on no run, and the same menu comes up in every round. */
interface Names {
  about: Record<'lists' | 'means', Map<MenuOption, string>>;
  question(name: string): Question;
}

const namesByMenu = new WeakMap<Menu<string>, Names>();
const questionsAbout = remembered((json) => {
  const [meanings, labels]: [string[], string[]] = JSON.parse(json);
  return remembered((name) =>
    questionAbout(
      ['option', ...meanings, name, ...labels],
      `The program shows the menu ${quoted(labels.join(' / '))}. Which option is ${name}?`,
      [...labels, NO_OPTION],
    ),
  );
});

function namesFor({ all }: Menu<string>, meanings: string[]): Names {
  // Labels that repeat may be those of another menu too, and then only the length tells them apart.
  const length = new Set(all.map(({ label }) => shapeOf(label))).size < all.length ? all.length : '';
  const about = (fact: string): Map<MenuOption, string> =>
    new Map(all.map((option) => [option, `${meanings} ${length} ${fact} ${option.key} ${shapeOf(option.label)}`]));
  return {
    about: { lists: about('lists'), means: about('means') },
    question: questionsAbout(JSON.stringify([meanings, all.map(choiceOf)])),
  };
}

/** Which option of one menu has which meaning: by a person's answer, by play that bore it out, or by its label. */
export class Options {
  readonly menu: Menu<string>;
  readonly #names: string[];
  readonly #called: Names;
  readonly #reader: Reader;
  readonly #answers = new Map<string, string | undefined>();

  constructor(menu: Menu<string>, meanings: Meanings, reader: Reader) {
    this.menu = menu;
    this.#names = Object.keys(meanings);
    this.#reader = reader;
    this.#called = namesByMenu.get(menu) ?? namesFor(menu, this.#names);
    namesByMenu.set(menu, this.#called);
  }

  /** Whether an answer or earlier play shows that these options are this menu. */
  get areKnown(): boolean {
    const { all } = this.menu;
    const met = all.filter((option) => this.#reader.meaningOf(this.#about('lists', option)));
    return met.length >= all.length * SHARE_KNOWN || this.#names.some((name) => this.#answered(name));
  }

  offers(name: string): boolean {
    if (this.settled(name) || this.#fitting(name).length > 0) return true;
    return this.#candidates(name).length > 0 && (this.#reader.mayTry || this.#reader.isOpen(this.question(name)));
  }

  /** The option that it surely is. */
  settled(name: string): MenuOption | undefined {
    if (this.#isDenied(name)) return undefined;
    return this.#known(name) ?? this.#plain(name);
  }

  /** The one option whose label fits, unless play has failed to bear that out. */
  likely(name: string): MenuOption | undefined {
    const [option, ...tied] = this.#fitting(name);
    return tied.length === 0 && this.menu.isRead && !this.#reader.isOpen(this.question(name)) ? option : undefined;
  }

  /** The options that it may be. */
  readings(name: string): (Reading & { option: MenuOption })[] {
    const question = this.question(name).id;
    const listed = this.menu.all.map((each): [string, string] => [this.#about('lists', each), 'yes']);
    return this.#candidates(name).map((option) => ({
      question,
      option,
      facts: [...listed, [this.#about('means', option), name]],
    }));
  }

  question(name: string): Question {
    return this.#called.question(name);
  }

  #known(name: string): MenuOption | undefined {
    return (
      this.#answered(name) ??
      this.menu.all.find((option) => this.#reader.meaningOf(this.#about('means', option)) === name)
    );
  }

  /** One label has the surest words for it, and no other meaning is left looking for a label. */
  #plain(name: string): MenuOption | undefined {
    const { fits, all } = this.menu;
    const [fit, ...tied] = fits[name] ?? [];
    const read = this.#names.flatMap((each) => this.#known(each) ?? fits[each]?.[0]?.option ?? []);
    const isWhole = new Set(read).size === Math.min(this.#names.length, all.length);
    const isSure =
      fit?.rank === 0 && !fit.option.isUnsure && !fit.option.isGuess && this.menu.isRead && tied.length === 0;
    return isSure && isWhole && this.#isFree(fit.option, name) ? fit.option : undefined;
  }

  #fitting(name: string): MenuOption[] {
    if (this.#isDenied(name)) return [];
    return (this.menu.fits[name] ?? []).map(({ option }) => option).filter((option) => this.#isFree(option, name));
  }

  /** Those whose labels fit come first, and those whose labels fit another meaning come last. */
  #candidates(name: string): MenuOption[] {
    if (this.#isDenied(name)) return [];
    const taken = this.#names.map((each) => this.settled(each));
    const elsewhere = this.#names.flatMap((each) => this.#fitting(each));
    const unread = this.menu.all.filter((option) => !elsewhere.includes(option));
    return [...new Set([...this.#fitting(name), ...unread, ...elsewhere])].filter((option) => !taken.includes(option));
  }

  #isFree(option: MenuOption, name: string): boolean {
    return this.#names.every((other) => other === name || this.#known(other) !== option);
  }

  #answered(name: string): MenuOption | undefined {
    const choice = this.#answer(name);
    return choice === undefined ? undefined : this.menu.all.find((option) => choiceOf(option) === choice);
  }

  #isDenied(name: string): boolean {
    return this.#answer(name) === NO_OPTION;
  }

  #answer(name: string): string | undefined {
    if (!this.#answers.has(name)) this.#answers.set(name, this.#reader.answerTo(this.question(name)));
    return this.#answers.get(name);
  }

  #about(fact: 'lists' | 'means', option: MenuOption): string {
    return this.#called.about[fact].get(option) as string;
  }
}

/** Amounts in a label change as the game goes on, and the question must not. */
function choiceOf({ key, label }: MenuOption): string {
  const words = label
    .replace(/\d[\d,.]*/g, '#')
    .replace(/\s+/g, ' ')
    .trim();
  return words.startsWith(`${key} `) || words === key ? words : `${key}: ${words}`;
}

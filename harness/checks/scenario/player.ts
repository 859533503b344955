import stripAnsi from 'strip-ansi';
import { endedCleanly } from '../../run/describe-ending.ts';
import type { Run } from '../run.ts';
import { type Dice, diceNumbers, isConfirmed, type Roll } from './dice.ts';
import { LoadedRolls, type Throw } from './loaded-rolls.ts';
import { keyForAction } from './menu.ts';
import { MenuTracker } from './menu-tracker.ts';
import { type Details, Outcome } from './outcome.ts';
import { bestMeaning, isPause, type Meanings, questionOf } from './reading.ts';

const MAX_INPUTS = 400;
const MAX_PAUSES = 12;
const REFUSES_CHOICE =
  /invalid|unknown|unrecogni|not (a |an )?(valid|option|recogni|command)|(don'?t|do not|didn'?t) (know|understand|get)/i;

/** Sits at the keyboard of one run of a program. A crash or a broken limit ends the check by itself. */
export class Player {
  /** What the program has printed since the last line was typed. */
  screen = '';
  /** How many random numbers the program has drawn, dice or not. */
  drawCount = 0;
  /** @internal */
  loaded: LoadedRolls | undefined;
  readonly #run: Run;
  readonly #restart: (files: Record<string, string>) => Promise<Player>;
  readonly #screens: string[] = [];
  readonly #menus = new MenuTracker();
  #doubt: string | undefined;
  #closed = false;

  /** @internal */
  constructor(run: Run, restart: (files: Record<string, string>) => Promise<Player>) {
    this.#run = run;
    this.#restart = restart;
  }

  get ended(): boolean {
    return this.#run.turn.ending !== undefined;
  }

  /** The last line with words in it, while the program waits. */
  get question(): string {
    return this.ended ? '' : questionOf(this.screen);
  }

  /** Types one line, and returns what the program prints before it next asks or ends. */
  async type(line: string): Promise<string> {
    if (this.#closed)
      throw new Error(
        'a scenario typed to a player that has been stopped. Use the one that start() or restart() returned',
      );
    if (this.ended) this.fail('The program ended when it should have asked for input.');
    if (this.#screens.length > MAX_INPUTS) this.unsure(`The program was still asking after ${MAX_INPUTS} inputs.`);
    await this.#run.type(line);
    return this.takeTurn();
  }

  /** Runs a step, and returns all that was printed during it. */
  async during(step: () => Promise<unknown>): Promise<string> {
    const start = this.#screens.length;
    await step();
    return this.#screens.slice(start).join('\n');
  }

  /** Whether the program is waiting at a menu that offers most of these. */
  isAt(menu: Meanings): boolean {
    return this.#menus.find(menu) !== undefined;
  }

  offers<Name extends string>(menu: Meanings<Name>, option: Name): boolean {
    return this.#menus.find(menu)?.options[option] !== undefined;
  }

  /** Chooses a menu's option by its meaning, whatever its key and wording. */
  async choose<Name extends string>(menu: Meanings<Name>, option: Name): Promise<string> {
    const found = this.#menus.find(menu)?.options[option];
    if (!found) this.unsure(`The grader could not find the menu option "${option}".`);
    if (!found.isGuess) return this.type(found.key);
    this.doubt('The menu does not say what to type');
    const lower = found.key.toLowerCase();
    for (const key of new Set([found.key, lower, lower.replaceAll(' ', ''), ...lower.split(' ')])) {
      const answer = await this.type(key);
      if (!REFUSES_CHOICE.test(answer)) return answer;
    }
    return this.unsure(`The menu does not say what to type for "${option}".`);
  }

  /** What a prompt says to type for one action, as in "Type R to roll". */
  keyFor(action: RegExp): string | undefined {
    return keyForAction(this.screen, action);
  }

  /** Which of these the program is asking for. */
  asks<Name extends string>(questions: Meanings<Name>): Name | undefined {
    return bestMeaning(this.question, questions)?.name;
  }

  /** Answers the prompt with the line for its meaning. */
  answer<Name extends string>(questions: Meanings<Name>, answers: Record<Name, string>): Promise<string> {
    return this.type(
      answers[this.asks(questions) ?? this.unsure(`The grader did not understand the question "${this.question}".`)],
    );
  }

  get isPaused(): boolean {
    return isPause(this.question);
  }

  /** Gets past one "Press Enter", even where the program reads a word or a second line. */
  async passPause(): Promise<void> {
    for (const key of ['', '', 'x'])
      if ((await this.type(key)) !== '' || this.ended || this.#run.turn.draws.length > 0) return;
  }

  async passPauses(): Promise<void> {
    for (let count = 0; this.isPaused && count < MAX_PAUSES; count++) await this.passPause();
  }

  get asksYesOrNo(): boolean {
    return this.#menus.yesOrNo() !== undefined;
  }

  say(answer: 'yes' | 'no'): Promise<string> {
    return this.type(this.#menus.yesOrNo()?.[answer] ?? answer);
  }

  /** A text without the lines of the menus met so far. */
  withoutMenus(text: string): string {
    return plain(text)
      .split('\n')
      .filter((line) => !this.#menus.isMenuLine(line))
      .join('\n');
  }

  /** Sets the program's next rolls. Totals that its dice cannot make are left to review. */
  loadDice(dice: Dice, totals: number[]): void {
    const rolls = totals.map(
      (total) => dice.facesFor(total) ?? this.unsure(`The program's dice cannot make ${total}.`),
    );
    this.loaded = new LoadedRolls(dice, rolls);
    this.#run.session.loadDice(this.loaded.load);
  }

  /** How many of the loaded rolls have been thrown. */
  get rollCount(): number {
    return this.throws().length;
  }

  /** The loaded rolls thrown so far. If the output does not bear them out, the check goes to review. */
  rolls(): Roll[] {
    const rolls = this.throws();
    const isSilent = ({ text, sites }: Throw): boolean =>
      sites.every((site) => this.loaded?.dice.sites.includes(site)) && diceNumbers(text).every((number) => number > 12);
    const odd = rolls.find((roll) => !isConfirmed(roll) && !isSilent(roll));
    if (odd)
      this.unsure(`The dice were loaded to show ${odd.faces.join(' and ')}, and the output does not confirm it.`);
    const { draws = [], dice } = this.loaded ?? {};
    const unexplained = draws.filter(({ steered }) => steered).length - rolls.length * (dice?.count ?? 0);
    if (dice && unexplained > 2 * dice.count)
      this.unsure('The program drew random numbers that the grader could not match with dice in its output.');
    return rolls;
  }

  /** The text files in the program's folder. */
  files(): Record<string, string> {
    return this.#closed ? (this.#run.record.filesAfter ?? {}) : this.#run.session.files();
  }

  plant(files: Record<string, string>): void {
    this.#run.session.plant(files);
  }

  /** Stops the program, and starts it again with the files as they are. */
  restart(): Promise<Player> {
    return this.#restart(this.files());
  }

  /** From now on a failure may be the grader's doing, so it goes to review with this reason. */
  doubt(reason: string | undefined): void {
    this.#doubt = reason;
  }

  fail(message: string, details: Details = {}): never {
    const verdict = this.#run.failure({ message, ...details });
    const doubt = this.#reasonToDoubt();
    if (doubt && verdict.status === 'failed')
      this.unsure(`${doubt}, so this may not be the program's fault: ${message}`);
    throw new Outcome(verdict);
  }

  unsure(message: string): never {
    throw new Outcome({ status: 'review', message, runs: [this.#run.record] });
  }

  /** @internal */
  throws(): Throw[] {
    return this.loaded?.throws((text) => this.withoutMenus(text)) ?? [];
  }

  /** @internal */
  takeTurn(): string {
    const { output, draws, ending } = this.#run.turn;
    this.screen = plain(output);
    this.#screens.push(this.screen);
    this.#menus.show(ending ? '' : this.screen);
    this.drawCount += draws.length;
    const isRoll = draws.some(({ site }) => this.loaded?.dice.sites.includes(site));
    if (isRoll) this.#run.record.lastRoll = this.#screens.length - 1;
    this.loaded?.add(output, draws);
    if (ending && !endedCleanly(ending)) {
      const { message, ...details } = this.#run.explain(ending);
      if (ending.kind !== 'crash') this.doubt(undefined);
      this.fail(message, details);
    }
    return this.screen;
  }

  /** @internal */
  async close(): Promise<void> {
    if (this.#closed) return;
    const { record, session } = this.#run;
    const files = this.files();
    if (Object.keys(files).length > 0) this.#run.keepAsEvidence(files);
    if (this.loaded) record.dice = this.throws().map(({ faces }) => faces);
    this.#closed = true;
    await session.close();
  }

  /** Why a failure now might be the grader's own doing. */
  #reasonToDoubt(): string | undefined {
    if (this.loaded?.dice.isCertain === false && this.rollCount > 0) return 'The dice could be steered only in part';
    return (
      this.#doubt ?? (this.#menus.hasAssumed ? 'The grader had to assume which menu the program was at' : undefined)
    );
  }
}

function plain(text: string): string {
  return stripAnsi(text).replace(/\r\n?|\f/g, '\n');
}

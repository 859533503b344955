import { type Details, Outcome } from '../../core/outcome.ts';
import { plainText, questionOf } from '../../matching/lines.ts';
import type { FileContents } from '../../sandbox/scratch.ts';
import { textsOf } from '../../sandbox/scratch.ts';
import type { ForcedDraw } from '../../session/chance.ts';
import { drawFor } from '../../session/chance.ts';
import { endedCleanly } from '../../session/describe-ending.ts';
import type { Dice, Roll } from '../../toolkits/dice/dice.ts';
import { LoadedRolls } from '../../toolkits/dice/loaded-rolls.ts';
import { keyForAction } from '../../toolkits/menus/menu.ts';
import { MenuNavigator } from '../../toolkits/menus/navigator.ts';
import { bestMeaning, isPause, type Meanings } from '../../toolkits/menus/reading.ts';
import type { Run } from '../run.ts';

const MAX_INPUTS = 400;

/** Sits at the keyboard of one run of a program. A crash or a broken limit ends the check by itself. */
export class Player {
  /** What the program has printed since the last line was typed. */
  screen = '';
  /** How many random numbers the program has drawn. */
  drawCount = 0;
  /** How many of them were forced. */
  forcedCount = 0;
  /** @internal */
  loaded: LoadedRolls | undefined;
  readonly #run: Run;
  readonly #restart: (files: FileContents) => Promise<Player>;
  readonly #screens: string[] = [];
  readonly #navigator = new MenuNavigator(this);
  readonly #menus = this.#navigator.menus;
  #doubt: string | undefined;
  /** Set once the run has been stopped. */
  #filesAtClose: Record<string, Buffer> | undefined;

  /** @internal */
  constructor(run: Run, restart: (files: FileContents) => Promise<Player>) {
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
    if (this.#filesAtClose)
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
  choose<Name extends string>(menu: Meanings<Name>, option: Name): Promise<string> {
    return this.#navigator.choose(menu, option);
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
  passPause(): Promise<void> {
    return this.#navigator.passPause();
  }

  passPauses(): Promise<void> {
    return this.#navigator.passPauses();
  }

  get asksYesOrNo(): boolean {
    return this.#menus.yesOrNo() !== undefined;
  }

  say(answer: 'yes' | 'no'): Promise<string> {
    return this.type(this.#menus.yesOrNo()?.[answer] ?? answer);
  }

  /** A text without the lines of the menus met so far. */
  withoutMenus(text: string): string {
    return this.#navigator.withoutMenus(text);
  }

  /** Sets the program's next random numbers, in order. */
  force(draws: ForcedDraw[]): void {
    this.loaded = undefined;
    this.#run.session.steer({ draws: draws.map(drawFor), ignoredSites: [] });
  }

  /** Sets the program's next rolls. Totals that its dice cannot make are left to review. */
  loadDice(dice: Dice, totals: number[]): void {
    this.loaded = new LoadedRolls(this, dice, totals);
    this.#run.session.steer(this.loaded.steering);
  }

  /** How many of the loaded rolls have been thrown. */
  get rollCount(): number {
    return this.loaded?.throws().length ?? 0;
  }

  /** The loaded rolls thrown so far. If the output does not bear them out, the check goes to review. */
  rolls(): Roll[] {
    return this.loaded?.confirmedRolls() ?? [];
  }

  /** The text files in the program's folder. */
  files(): Record<string, string> {
    return textsOf(this.#filesAtClose ?? this.#run.session.files());
  }

  plant(files: Record<string, string>): void {
    this.#run.session.plant(files);
  }

  /** Stops the program, and starts it again with the files as they are. */
  restart(): Promise<Player> {
    return this.#restart(this.#filesAtClose ?? this.#run.session.files());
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
  takeTurn(): string {
    const { output, draws, ending } = this.#run.turn;
    this.screen = plainText(output);
    this.#screens.push(this.screen);
    this.#menus.show(ending ? '' : this.screen);
    this.drawCount += draws.length;
    this.forcedCount += draws.filter(({ steered }) => steered).length;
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
    if (this.#filesAtClose) return;
    const { record, session } = this.#run;
    const files = session.files();
    this.#filesAtClose = files;
    if (Object.keys(files).length > 0) this.#run.keepAsEvidence(files);
    if (this.loaded) record.dice = this.loaded.throws().map(({ faces }) => faces);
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

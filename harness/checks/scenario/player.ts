import { questionAbout, quoted } from '../../core/answers.ts';
import { type Details, Outcome } from '../../core/outcome.ts';
import type { Question } from '../../core/result.ts';
import { waitingFor } from '../../core/verdict.ts';
import { plainText, questionOf, shapeOf } from '../../matching/lines.ts';
import { isPause } from '../../matching/prompts.ts';
import type { FileContents } from '../../sandbox/scratch.ts';
import { textsOf } from '../../sandbox/scratch.ts';
import type { ForcedDraw } from '../../session/chance.ts';
import { drawFor } from '../../session/chance.ts';
import { endedCleanly } from '../../session/describe-ending.ts';
import type { Dice, Roll } from '../../toolkits/dice/dice.ts';
import { LoadedRolls } from '../../toolkits/dice/loaded-rolls.ts';
import { keyForAction, menusOn } from '../../toolkits/menus/menu.ts';
import type { MenuTracker } from '../../toolkits/menus/menu-tracker.ts';
import { MenuNavigator } from '../../toolkits/menus/navigator.ts';
import { bestMeaning, type Meanings } from '../../toolkits/menus/reading.ts';
import { type Bookmark, Reader, type Readings } from '../../toolkits/readings/reader.ts';
import type { Run } from '../run.ts';

const MAX_INPUTS = 400;

/** What a player needs of the scenario that started it. */
export interface ScenarioContext {
  readings: Readings;
  /** The files that the run started with, as text. */
  context: string;
  /** A new run that starts as this one did, and takes its place in the evidence. */
  reopen(old: Run): Promise<Run>;
  restart(files: FileContents): Promise<Player>;
}

/** A line that was typed, or some other thing that was done to the run. */
type Move = string | (() => void);

/** A question for a person about a program's wording. One answer serves wherever it is the same, numbers aside. */
export interface Query<Choice extends string> {
  text: string;
  choices: Choice[];
}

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
  #run: Run;
  readonly #scenario: ScenarioContext;
  #screens: string[] = [];
  /** All that has been done to the run, so that a new run can be brought to the same point. */
  #moves: Move[] = [];
  readonly #reader: Reader;
  readonly #navigator: MenuNavigator;
  readonly #menus: MenuTracker;
  #doubt: string | undefined;
  /** Set once the run has been stopped. */
  #filesAtClose: Record<string, Buffer> | undefined;

  /** @internal */
  constructor(run: Run, scenario: ScenarioContext) {
    this.#run = run;
    this.#scenario = scenario;
    this.#reader = new Reader(scenario.readings);
    this.#navigator = new MenuNavigator(this, this.#reader);
    this.#menus = this.#navigator.menus;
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
    this.#moves.push(line);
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
    return this.#menus.find(menu)?.offers(option) ?? false;
  }

  /** Chooses a menu's option by its meaning, whatever its key and wording. */
  choose<Name extends string>(menu: Meanings<Name>, option: Name): Promise<string> {
    return this.#navigator.choose(menu, option);
  }

  /** What to type for a menu's option. The options on the screen are taken for that menu if they are no other. */
  keyOf<Name extends string>(menu: Meanings<Name>, option: Name): string {
    return this.#navigator.optionFor(menu, option).key;
  }

  /** The options that the screen ends in, whatever they mean. */
  get options(): { key: string; label: string }[] {
    return (menusOn(this.screen, {})[0]?.all ?? []).map(({ key, label }) => ({ key, label }));
  }

  /** The choice that a person has made, or that play has borne out. */
  settled<Choice extends string>(query: Query<Choice>): Choice | undefined {
    return this.#reader.choiceFor(questionFor(query)) as Choice | undefined;
  }

  /** The same. Failing that, `confirming` tries the likely choices, and anywhere else the check waits for a person. */
  ask<Choice extends string>(query: Query<Choice>, likely: Choice[] = []): Choice {
    const question = questionFor(query);
    return (this.#reader.tryChoice(question, likely) as Choice | undefined) ?? this.waitFor(question);
  }

  /**
   * Plays a step. Where that meets wording that is not plain, it is played with one reading after another until
   * `isBorneOut`, which may play on. Those tries are undone. Then the step is played with what they confirmed.
   */
  confirming<Value>(
    step: () => Promise<Value>,
    isBorneOut: (value: Value) => boolean | Promise<boolean>,
  ): Promise<Value> {
    return this.#reader.confirming(this.#bookmark(), step, isBorneOut);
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
    const text = `The program printed ${quoted(this.question)}. What is it asking for?`;
    const names = Object.keys(questions) as Name[];
    const name = this.asks(questions) ?? this.ask({ text, choices: [...names, 'something else'] }, names);
    return this.type(answers[name as Name] ?? this.unsure(`The grader has no answer to ${quoted(this.question)}.`));
  }

  get isPaused(): boolean {
    return isPause(this.#menus.prompt);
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
    this.#make(() => {
      this.loaded = undefined;
      this.#run.session.steer({ draws: draws.map(drawFor), ignoredSites: [] });
    });
  }

  /** Sets the program's next rolls. Totals that its dice cannot make are left to review. */
  loadDice(dice: Dice, totals: number[]): void {
    this.#make(() => {
      this.loaded = new LoadedRolls(this, dice, totals);
      this.#run.session.steer(this.loaded.steering);
    });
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
    this.#make(() => this.#run.session.plant(files));
  }

  /** Stops the program, and starts it again with the files as they are. */
  restart(): Promise<Player> {
    return this.#scenario.restart(this.#filesAtClose ?? this.#run.session.files());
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
    const { assumed } = this.#menus.memory;
    const isAssumed = assumed.length > 0 && verdict.status === 'failed';
    throw new Outcome(isAssumed ? waitingFor(assumed, verdict.runs) : verdict);
  }

  /** @internal */
  waitFor(question: Question): never {
    throw new Outcome(waitingFor([question], [this.#run.record]));
  }

  unsure(message: string): never {
    throw new Outcome({ status: 'review', message, runs: [this.#run.record] });
  }

  /** @internal */
  takeTurn(): string {
    const { output, draws, ending } = this.#run.turn;
    this.screen = plainText(output);
    this.#screens.push(this.screen);
    this.#menus.show(ending ? '' : this.screen, this.#screens.length);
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
    return this.#doubt ?? (this.#navigator.hasTriedSpellings ? 'The menu does not say what to type' : undefined);
  }

  #make(move: () => void): void {
    move();
    this.#moves.push(move);
  }

  #bookmark(): Bookmark {
    const [moves, memory] = [[...this.#moves], this.#menus.memory];
    const goBack = async (): Promise<void> => {
      if (this.#moves.length > moves.length) {
        await this.#run.session.close();
        this.#run = await this.#scenario.reopen(this.#run);
        [this.#moves, this.#screens, this.drawCount, this.forcedCount, this.loaded] = [[], [], 0, 0, undefined];
        this.takeTurn();
        for (const move of moves) typeof move === 'string' ? await this.type(move) : this.#make(move);
      }
      this.#menus.memory = memory;
    };
    return { name: [this.#scenario.context, ...moves.filter((move) => typeof move === 'string')].join('\n'), goBack };
  }
}

function questionFor({ text, choices }: Query<string>): Question {
  return questionAbout([shapeOf(text), ...choices], text, choices);
}

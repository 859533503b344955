import type { Draw, Steering } from '../../session/session.ts';
import type { ToolkitPlayer } from '../player.ts';
import { type Dice, diceNumbers, isConfirmed, type Roll, readRoll } from './dice.ts';

/** What the dice need of a player. */
export interface DicePlayer extends ToolkitPlayer {
  readonly rollCount: number;
  /** @internal */
  readonly loaded: LoadedRolls | undefined;
  loadDice(dice: Dice, totals: number[]): void;
  withoutMenus(text: string): string;
}

export interface Throw extends Roll {
  sites: string[];
}

/** The rolls that were loaded into one run, matched with the draws that the program then made. */
export class LoadedRolls {
  readonly dice: Dice;
  readonly planned: number[][];
  /** Each `at` counts from the start of `text`. */
  readonly draws: Draw[] = [];
  #text = '';
  /** Each roll as it was last read. They are asked for after every turn, and only the latest has changed. */
  readonly #read: Roll[] = [];

  readonly #player: DicePlayer;

  constructor(player: DicePlayer, dice: Dice, totals: number[]) {
    this.#player = player;
    this.dice = dice;
    this.planned = totals.map(
      (total) => dice.facesFor(total) ?? player.unsure(`The program's dice cannot make ${total}.`),
    );
  }

  get steering(): Steering {
    return {
      draws: this.planned.flat().map((face) => this.dice.draws.get(face) ?? 0),
      ignoredSites: this.dice.ignoredSites,
    };
  }

  add(output: string, draws: Draw[]): void {
    for (const draw of draws) this.draws.push({ ...draw, at: draw.at + this.#text.length });
    this.#text += `${output}\n`;
  }

  /** What was printed while the draws were still the loaded ones. */
  steeredText(): string {
    return this.#text.slice(this.draws[0]?.at ?? this.#text.length, this.draws.find(({ steered }) => !steered)?.at);
  }

  /** What was printed from the first draw until the first loaded one. */
  textBeforeLoaded(): string {
    return this.#text.slice(this.draws[0]?.at ?? 0, this.draws.find(({ steered }) => steered)?.at ?? 0);
  }

  /** The loaded draws taken in groups, as if each were a die. */
  groups(count: number = this.planned.length): Throw[] {
    const size = this.dice.count;
    const steered = this.draws.filter((draw) => draw.steered);
    const whole = Math.min(count, Math.floor(steered.length / size));
    const unsteeredDie = this.draws.find(({ steered, site }) => !steered && this.dice.sites.includes(site));
    return this.planned.slice(0, whole).map((faces, index) => {
      const own = steered.slice(index * size, (index + 1) * size);
      const end = index + 1 < whole ? steered[(index + 1) * size]?.at : unsteeredDie?.at;
      const text = this.#player.withoutMenus(this.#text.slice(own[0]?.at, end));
      const roll = this.#read[index]?.text === text ? this.#read[index] : readRoll(faces, text, Math.max(2, size));
      this.#read[index] = roll;
      return { ...roll, sites: own.map(({ site }) => site) };
    });
  }

  /** The groups up to the last that is a throw of the dice. Draws after it picked something else, such as a remark. */
  throws(): Throw[] {
    const isThrow = (group: Throw): boolean => {
      const known = group.sites.filter((site) => this.dice.sites.includes(site));
      return (
        known.length === group.sites.length ||
        (group.showsTotal && group.showsFaces) ||
        (this.dice.sites.length === 0 && isConfirmed(group))
      );
    };
    const all = this.groups();
    const count = all.findLastIndex(isThrow) + 1;
    return count === all.length ? all : this.groups(count);
  }

  /** The throws so far. If the output does not bear them out, the check goes to review. */
  confirmedRolls(): Roll[] {
    const { dice, draws } = this;
    const rolls = this.throws();
    const isSilent = ({ text, sites }: Throw): boolean =>
      sites.every((site) => dice.sites.includes(site)) && diceNumbers(text).every((number) => number > 12);
    const odd = rolls.find((roll) => !isConfirmed(roll) && !isSilent(roll));
    if (odd)
      this.#player.unsure(
        `The dice were loaded to show ${odd.faces.join(' and ')}, and the output does not confirm it.`,
      );
    const unexplained = draws.filter(({ steered }) => steered).length - rolls.length * dice.count;
    if (unexplained > 2 * dice.count)
      this.#player.unsure('The program drew random numbers that the grader could not match with dice in its output.');
    return rolls;
  }
}

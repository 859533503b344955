import type { DiceLoad, Draw } from '../../run/session.ts';
import { type Dice, isConfirmed, type Roll, readRoll } from './dice.ts';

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

  constructor(dice: Dice, planned: number[][]) {
    this.dice = dice;
    this.planned = planned;
  }

  get load(): DiceLoad {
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
  groups(clean: (text: string) => string, count: number = this.planned.length): Throw[] {
    const size = this.dice.count;
    const steered = this.draws.filter((draw) => draw.steered);
    const whole = Math.min(count, Math.floor(steered.length / size));
    const unsteeredDie = this.draws.find(({ steered, site }) => !steered && this.dice.sites.includes(site));
    return this.planned.slice(0, whole).map((faces, index) => {
      const own = steered.slice(index * size, (index + 1) * size);
      const end = index + 1 < whole ? steered[(index + 1) * size]?.at : unsteeredDie?.at;
      const roll = readRoll(faces, clean(this.#text.slice(own[0]?.at, end)), Math.max(2, size));
      return { ...roll, sites: own.map(({ site }) => site) };
    });
  }

  /** The groups up to the last that is a throw of the dice. Draws after it picked something else, such as a remark. */
  throws(clean: (text: string) => string): Throw[] {
    const isThrow = (group: Throw): boolean => {
      const known = group.sites.filter((site) => this.dice.sites.includes(site));
      return (
        known.length === group.sites.length ||
        (group.showsTotal && group.showsFaces) ||
        (this.dice.sites.length === 0 && isConfirmed(group))
      );
    };
    return this.groups(clean, this.groups(clean).findLastIndex(isThrow) + 1);
  }
}

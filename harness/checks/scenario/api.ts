import type { Attempt, Details } from '../../core/outcome.ts';
import type { Difference } from '../../core/result.ts';
import type { ForcedDraw } from '../../session/chance.ts';
import type { Probe } from '../../toolkits/dice/calibration.ts';
import type { Dice } from '../../toolkits/dice/dice.ts';
import type { Player } from './player.ts';

/** A stretch of play that calibration can repeat. */
export type DiceProbe = Probe<Player>;

export interface StartOptions {
  /** Names the run in the evidence. */
  title?: string;
  /** Files to plant in the program's folder, by name. */
  files?: Record<string, string>;
  args?: string[];
  /** Leaves the program's generators alone, so that its own seed counts. Nothing can be forced then. */
  ownChance?: boolean;
  /** The program's first random numbers, in order. */
  force?: ForcedDraw[];
}

/** What a scenario is given. A scenario that returns has passed. */
export interface Scenario {
  /** The submission's source, all files together. */
  readonly sourceText: string;
  /** Starts the program afresh, and stops the one that was running. */
  start(options?: StartOptions): Promise<Player>;
  /** Calls one of the assignment's methods, types these lines to it, and returns its value. */
  call(method: string, args: unknown[], types?: string[]): Promise<unknown>;
  /** Learns how to steer the program's dice. Wrap it in `once`. */
  calibrateDice(probe: DiceProbe): Promise<Dice>;
  /** Does some work once for each submission, and shares its value or its verdict among the checks that ask. */
  once<T>(work: (t: Scenario) => Promise<T>, options?: { evidence: boolean }): Promise<T>;
  /** Hands back the verdict that a step ended with, instead of ending the check. Throw it to end the check after all. */
  attempt<T>(step: () => Promise<T>): Promise<Attempt<T>>;
  fail(message: string, details?: Details): never;
  /** Leaves the check to a person. */
  unsure(message: string): never;
  /** Adds to the result's notes. */
  note(text: string): void;
  /** The numbers in a text, without their signs. `$1,045.00` is 1045. */
  numbersIn(text: string): number[];
  /** The lines of a text that have words and are in none of the other texts, numbers aside. */
  newLines(text: string, ...others: string[]): string[];
}

/** The function that an assignment's `hints` names. It may run the program to find the cause. */
export type HintFunction = (t: Scenario, difference: Difference) => Promise<string | undefined>;

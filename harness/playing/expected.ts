/** What the solution shows at one step of a game. */
import type { Grid } from './grids.ts';
import type { ShownNumber, ShownText, StepReply } from './replies.ts';
import type { Sense } from './senses.ts';
import type { GameStep } from './steps.ts';

export interface GameMessage {
  name: string;
  /** The words of each of its clauses. */
  clauses: string[][];
  /** Those that none of its rivals has. */
  telling: string[];
  sense?: Sense;
  /** What its words point to, however faintly, as "Correct!" does. */
  hint?: Sense;
  /**
   * Only words can show what a `meant` one says, such as "Too high". What else happens shows a `marked` one, such as a
   * refusal, so any words that set the step apart will do.
   */
  need: 'meant' | 'marked';
  /** It ends a game, or a run of values. */
  closes: boolean;
  /** It only says what chance has picked. */
  tellsPick: boolean;
  /** The kinds of step that have it. */
  kinds: Set<string>;
  /** The messages that come in its place. */
  rivals: GameMessage[];
}

/** One number that the solution keeps or works out, such as the balance. */
export interface Variable {
  id: string;
  name: string;
  label: ShownNumber['label'];
  /** The most decimals that it shows. */
  places: number;
  /** A student must show it, wherever the solution does. */
  isDue: boolean;
  /** It repeats what was typed earlier, as a history does, so a sign before it is wording. */
  isRecalled: boolean;
  /** It is always a value that chance gave. */
  isDrawn: boolean;
  /** It lasts from one step to the next. What only one action prints, such as a fee, is that action's result. */
  isState: boolean;
  /** It comes several times in a step. */
  isList: boolean;
}

/** One that `isMarked` by hand is due at its step, even if it only shows the state again. */
export type KnownNumber = ShownNumber & { variable: Variable; isMarked?: boolean };

/** The state at one moment, as far as the solution shows it. */
export interface Known {
  numbers: KnownNumber[];
  /** The texts that each look lists. It is empty where no look was taken. */
  lists: string[][];
}

/** A step, with all that is known of what it does. */
export interface ExpectedStep extends GameStep {
  reply: StepReply;
  /** It only shows the state. */
  isLook: boolean;
  /** What the solution waits at next is not what it was given here. */
  closes: boolean;
  /** The places whose values it changes. It is absent where nothing shows the state. */
  changes?: string[];
  before: Known;
  after: Known;
  due: {
    numbers: KnownNumber[];
    texts?: ShownText[];
    mask?: ShownText;
    grid?: Grid;
    words: StepReply['words'];
    marked: string[];
  };
  messages: GameMessage[];
  hasDrawn: boolean;
  /** The values that chance has given lately. */
  drawn: number[];
  /** The things that chance picks in it, each as its range and its value. */
  picks: string[];
}

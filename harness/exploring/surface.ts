import type { ExampleStep } from '../checks/examples/file.ts';
import type { Exchange } from '../core/result.ts';
import type { Program } from '../languages/program.ts';
import type { RunChance } from '../session/session.ts';
import type { Chooser, Picked } from './values/form.ts';

export type Runnable = Pick<Program, 'start'>;

/** What is given to a program: lines to type, or steps of code. */
export interface Input {
  lines: string[];
  /** The input is closed after them. */
  closes?: boolean;
}

/** Why a run gives no answer that a student could be held to. */
export interface Trouble {
  /** With `unfit`, it is the input that is at fault: the solution wants more, or it is too long to retype. */
  kind: 'crash' | 'hang' | 'overflow' | 'nonsense' | 'varies' | 'unfit';
  message: string;
  /** Troubles with the same cause are reported once. */
  cause: string;
  /** The language's own error says that a number overflowed. */
  isOverflow?: boolean;
}

/** What a program did with an input. */
export interface Behaviour {
  /** What it printed or gave after each line. */
  replies: string[];
  /** What a golden would hold. */
  conversation?: Exchange[];
  steps?: ExampleStep[];
  hasDrawn?: boolean;
  trouble?: Trouble;
}

/** An input that was made up, with what the solution did. */
export interface TriedInput extends Input {
  picks: Picked[];
  outcome: Behaviour;
}

/** One way into a solution: its keyboard, or one of its functions. */
export interface Surface {
  title: string;
  kind: 'keyboard' | 'call';
  /** The inputs of the instructor's own checks. */
  recorded: Input[];
  /** Those of the checks that exploring has added before. */
  earlier: Input[];
  /** The functions that it can reach. Absent where that may be any. */
  reaches?: Set<string>;
  /** What a person should know of how it was read. */
  remarks: string[];
  /** How many inputs to keep, where that is fewer than usual. */
  most?: number;
  /** What is odd in an input as a whole, beyond its values. */
  doubtOf?(attempt: TriedInput): string | undefined;
  attempt(choose: Chooser, program: Runnable): Promise<TriedInput>;
  /** Studies the reads that attempts have come upon since it was last called. */
  learnMore?(): Promise<void>;
  /** Each outcome comes when it is asked for, so a caller may stop at the first that matters. */
  replay(program: Runnable, inputs: Input[]): AsyncGenerator<Behaviour>;
  /** Runs that are asked for together are made side by side, or in one go. */
  run(program: Runnable, input: Input, chance?: RunChance): Promise<Behaviour>;
  /** Under the assignment's rules for comparing. */
  isAlike(expected: Behaviour, actual: Behaviour): boolean;
  /** The input, on one line, for a person. */
  show(input: Input): string;
  /** One check for these inputs, with its golden. A transcript holds one input. The golden goes beside the others, or in `folder`. */
  draft(
    id: string,
    attempts: TriedInput[],
    folder?: string,
  ): { fields: Record<string, unknown>; path: string; golden: string };
}

export function inputKey({ lines, closes }: Input): string {
  return JSON.stringify([lines, closes ?? false]);
}

export function outcomesOn(
  surface: Surface,
  program: Runnable,
  inputs: Input[],
  chance?: RunChance,
): Promise<Behaviour[]> {
  return Promise.all(inputs.map((input) => surface.run(program, input, chance)));
}

/** The solution cannot be explored in this way. The message says why, and what to do. */
export class Unexplorable extends Error {}

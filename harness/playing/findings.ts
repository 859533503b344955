/** What the judges of a play share. */
import { type Asker, isFault, type Objection } from '../wording/asker.ts';
import type { ExpectedStep } from './expected.ts';
import type { StepReply } from './replies.ts';

/** One step, as the solution and a student's program took it. */
export interface Moment {
  beat: ExpectedStep;
  reply: StepReply;
  run: number;
  at: number;
  /** The moment before it in its run. */
  previous?: Moment;
}

/** One thing that the program had to get right in a step. */
export interface Fact {
  name: string;
  /** From 0 to 1. Words that are not read yet count as far as they go with their answer. */
  worth: number;
  /** How unlikely it is to be right unless the program got the recording's draws. */
  proof: number;
  /** It only tells what chance has given in this step. */
  isDraw?: boolean;
  objections: Objection[];
}

/** The worth of something that the program never shows. No other way of playing it would help. */
export const LEFT_OUT = 0.86;

export function rightFact(name: string, proof: number = 0): Fact {
  return { name, worth: 1, proof, objections: [] };
}

export function factOf(name: string, objections: Objection[], proof: number = 0, worth: number = 0): Fact {
  return objections.length === 0
    ? rightFact(name, proof)
    : { name, worth: objections.some(isFault) ? 0 : worth, proof, objections };
}

export interface JudgingContext {
  moments: Moment[];
  asker: Asker;
  tolerance?: number;
}

import { kept } from '../core/remember.ts';
import type { RunRecord } from '../core/result.ts';
import type { Program } from '../languages/program.ts';
import type { Ending, RunRequest } from '../session/session.ts';

/** What decides whether a run can be made again in another way. */
export interface LoggedRun {
  request: RunRequest;
  ending?: Ending;
  hasDrawn: boolean;
  /** How many lines. */
  typed: number;
}

const logs = new WeakMap<Program, Map<RunRecord, LoggedRun>>();

/** The runs that checks have made of a program so far. */
export function runLogOf(program: Program): Map<RunRecord, LoggedRun> {
  return kept(logs, program, () => new Map());
}

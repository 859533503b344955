import type { SourceLine } from '../core/result.ts';
import type { LimitName, Limits } from '../sandbox/limits.ts';
import type { Ending } from './session.ts';

export interface Explanation {
  message: string;
  hint?: string;
  source?: SourceLine[];
}

const BREACHES: Record<LimitName, (value: number) => [what: string, hint?: string]> = {
  cpuSeconds: (value) => [
    `was still running at the time limit (${value} s of CPU time)`,
    'Either a loop never ends, or the work is too slow. Check that something inside each loop changes its condition.',
  ],
  wallSeconds: (value) => [
    `hung until the time limit (${value} s of wall time)`,
    'It was neither computing nor reading input. Look for a sleep or a wait that never ends.',
  ],
  memoryMegabytes: (value) => [
    `went over the memory limit (${value} MB)`,
    'Look for a loop that keeps adding to a list or a string.',
  ],
  outputKilobytes: (value) => [
    `kept printing until it reached the output limit (${value} KB)`,
    'This is usually an endless loop that prints but never reads new input.',
  ],
  fileMegabytes: (value) => [`wrote a file that reached the file size limit (${value} MB)`],
  diskMegabytes: (value) => [`filled its folder to the disk limit (${value} MB, or 2,000 files)`],
  threads: (value) => [`went over the thread limit (${value} threads)`],
  processes: (value) => [`went over the process limit (${value} processes)`],
  compileSeconds: (value) => [`did not compile within the time limit (${value} s)`],
};

/** Says in a beginner's words how a run ended. `subject` is "The program" or a method's name. */
export function describeEnding(ending: Ending, subject: string, limits: Limits): Explanation {
  switch (ending.kind) {
    case 'finished':
      return { message: `${subject} ended.` };
    case 'exit':
      return { message: `${subject} ended the whole program by calling exit(${ending.status}).` };
    case 'crash': {
      const detail = ending.message ? `: ${ending.message}` : '.';
      const source = ending.source && [ending.source];
      return {
        message: `${subject} crashed with ${ending.error.replace(/^(\w+\.)+/, '')}${detail}`,
        hint: ending.hint,
        source,
      };
    }
    case 'limit': {
      const [what, hint] = BREACHES[ending.limit](limits[ending.limit]);
      if (ending.shortenedTo === undefined)
        return { message: `${subject} ${what}, and was stopped.`, hint: ending.hint ?? hint };
      return {
        message: `${subject} was stopped after ${ending.shortenedTo} s, short of the time limit (${limits[ending.limit]} s), because its earlier runs had used up the budget for running out of time.`,
        hint: 'Fix the checks that reached the time limit first. With --check, this one runs alone and gets the full time.',
      };
    }
    case 'unrunnable':
      return { message: ending.message, hint: ending.hint, source: ending.source };
    case 'tampered':
      return { message: `${subject} interfered with the grader's connection to it, and was stopped.` };
  }
}

/** Whether a whole program ended of its own accord. Handouts set no exit status, so any will do. */
export function endedCleanly(ending: Ending | undefined): boolean {
  return ending?.kind === 'finished' || ending?.kind === 'exit';
}

/** The status as a shell would show it, for a program that ended cleanly. */
export function exitStatusOf(ending: Ending | undefined): number {
  return ending?.kind === 'exit' ? ending.status & 0xff : 0;
}

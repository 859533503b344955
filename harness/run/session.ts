import type { SourceLine } from '../core/result.ts';
import type { LimitName } from './limits.ts';

export type Ending =
  /** `value` is what a method returned; `readConsole` is whether it read the keyboard other than by its Scanner. */
  | { kind: 'finished'; value?: unknown; readConsole?: boolean }
  | { kind: 'exit'; status: number }
  | { kind: 'crash'; error: string; message: string; source?: SourceLine }
  | { kind: 'limit'; limit: LimitName }
  /** It never started: the method is missing, or the code does not compile. */
  | { kind: 'unrunnable'; message: string; hint?: string; source?: SourceLine[] }
  | { kind: 'tampered' };

/** One request for a random number, made while the dice were loaded. */
export interface Draw {
  /** Names the place in the program that asked. */
  site: string;
  /** Whether it got one of the loaded values. */
  steered: boolean;
  /** How much of the turn's output came before it. */
  at: number;
}

/** All that happened until the program asked for input or, if `ending` is set, ended. */
export interface Turn {
  /** The console as a person sees it: stdout and stderr together. */
  output: string;
  stdout: string;
  draws: Draw[];
  ending?: Ending;
}

export interface DiceLoad {
  /** The next random numbers, each from 0 up to 1. */
  draws: number[];
  /** Places in the program whose draws are not dice, and take none of these. */
  ignoredSites: string[];
}

/** A conversation with one run of a program. */
export interface Session {
  next(): Promise<Turn>;
  type(line: string): void;
  endInput(): void;
  loadDice(load: DiceLoad): void;
  /** The text files in its working folder, by relative path. */
  files(): Record<string, string>;
  plant(files: Record<string, string>): void;
  close(): Promise<void>;
}

export interface MethodSpec {
  name: string;
  aliases: string[];
  params: string[];
  returns: string;
}

export interface MethodCall {
  method: MethodSpec;
  /** One value for each parameter but the Scanner. A Random is given as its seed. */
  args: unknown[];
  /** Hands over a Scanner that still holds the end of the last line, as one does after `nextInt`. */
  leftoverNewline: boolean;
}

export interface RunRequest {
  /** Without one, the whole program runs. */
  call?: MethodCall;
  args?: string[];
  files?: Record<string, string>;
  /** Seeds whatever chance the program does not seed itself. */
  seed: number;
  loadedDice?: boolean;
}

/** The session of a run that cannot start. */
export function endedSession(ending: Ending): Session {
  const nothing = (): void => undefined;
  return {
    next: async () => ({ output: '', stdout: '', draws: [], ending }),
    type: nothing,
    endInput: nothing,
    loadDice: nothing,
    files: () => ({}),
    plant: nothing,
    close: async () => undefined,
  };
}

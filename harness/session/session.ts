import type { SourceLine } from '../core/result.ts';
import type { LimitName } from '../sandbox/limits.ts';

export type Ending =
  /** `value` is what a method returned; `readConsole` is whether it read the keyboard other than by its Scanner. */
  | { kind: 'finished'; value?: unknown; readConsole?: boolean }
  | { kind: 'exit'; status: number }
  | { kind: 'crash'; error: string; message: string; hint?: string; source?: SourceLine }
  | { kind: 'limit'; limit: LimitName }
  /** It never started: the method is missing, or the code does not compile. */
  | { kind: 'unrunnable'; message: string; hint?: string; source?: SourceLine[] }
  | { kind: 'tampered' };

/** One request for a random number, made while chance could be steered. */
export interface Draw {
  /** Names the place in the program that asked. */
  site: string;
  /** Whether it got one of the chosen values. */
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

export interface Steering {
  /** The next random numbers, each from 0 up to 1. */
  draws: number[];
  /** Places in the program whose draws take none of these. */
  ignoredSites: string[];
}

/** A conversation with one run of a program. */
export interface Session {
  next(): Promise<Turn>;
  type(line: string): void;
  endInput(): void;
  steer(load: Steering): void;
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
  /** Names another way to make the same call. See `Program.otherWayToCall`. */
  variant?: string;
}

export interface RunRequest {
  /** Without one, the whole program runs. */
  call?: MethodCall;
  args?: string[];
  files?: Record<string, string>;
  /** Seeds whatever chance the program does not seed itself. */
  seed: number;
  /** Replaces even the generators that the program seeds itself, and reports each draw. */
  steerable?: boolean;
  /** In force from the start, for a program that draws before it first reads. */
  steering?: Steering;
}

/** The session of a run that cannot start. */
export function endedSession(ending: Ending): Session {
  const nothing = (): void => undefined;
  return {
    next: async () => ({ output: '', stdout: '', draws: [], ending }),
    type: nothing,
    endInput: nothing,
    steer: nothing,
    files: () => ({}),
    plant: nothing,
    close: async () => undefined,
  };
}

import type { CompileError, SourceLine } from '../core/result.ts';
import type { Value } from '../core/value.ts';
import type { LimitName } from '../sandbox/limits.ts';
import type { FileContents } from '../sandbox/scratch.ts';
import type { DeclaredGrading } from './declared.ts';

/** The sign that a host sends when its program has drawn a random number. */
export const CHANCE_SIGN = 'chance';

/** Goldens are recorded under it. */
export const RECORDING_SEED = 1;

const MUCH_OUTPUT = 2 ** 16;

export type Ending =
  /** `value` is what a method returned; `readConsole` is whether it read the keyboard other than through its parameter. */
  | { kind: 'finished'; value?: Value; readConsole?: boolean }
  | { kind: 'exit'; status: number }
  | { kind: 'crash'; error: string; message: string; hint?: string; source?: SourceLine; memory?: MemoryFault }
  /** `shortenedTo` is the time that it had, where earlier runs had used up the submission's budget. */
  | { kind: 'limit'; limit: LimitName; hint?: string; shortenedTo?: number }
  /** It never started: the method is missing, or the code does not compile. */
  | { kind: 'unrunnable'; message: string; hint?: string; source?: SourceLine[]; compileErrors?: CompileError[] }
  | { kind: 'tampered' };

/** A misuse of memory that a sanitizer has proved. Each list of lines has the innermost call first. */
export interface MemoryFault {
  isLeak: boolean;
  message: string;
  hint: string;
  where: SourceLine[];
  /** Where the memory had been freed. */
  freed: SourceLine[];
}

/** A cell of a notebook that did not run to its end. */
export interface FailedCell {
  /** That of the earlier cell, where it failed only for lack of what that one was to set. */
  cause: Ending;
  /** What it was still to set. */
  names: string[];
}

/** One request for a random number, made while chance could be steered. */
export interface Draw {
  /** Names the place in the program that asked. */
  site: string;
  /** Whether it got one of the chosen values. */
  steered: boolean;
  /** How much of the turn's output came before it. */
  at: number;
  /** What it got, from 0 up to 1. */
  fraction: number;
  /** How many values it picks among, where the request says. */
  size?: number;
}

export interface Frame {
  file: string;
  line: number;
}

export interface Thrown {
  /** Its class, then those that it extends. */
  types: string[];
  /** Whether its class is one of the language's own. */
  isBuiltIn: boolean;
  message: string;
  frames: Frame[];
}

export type HostReport =
  /** One step of an example has run. `broken` says why it could not be compiled. With `isLast`, its exception ended the run. */
  | {
      kind: 'step';
      index: number;
      value?: Value;
      thrown?: Thrown;
      /** How that would have ended the run, had nothing caught it. */
      crash?: Ending;
      broken?: string;
      /** Set where the fault is in the program's own code. */
      compileErrors?: CompileError[];
      isLast?: boolean;
      source?: SourceLine;
    }
  /** A test's `name` is its place among those of its file. Its first report has the `listing`. */
  | {
      kind: 'test';
      name: string;
      status: TestStatus;
      listing?: TestListing;
      /** Out of its weight, where the test has set it itself. */
      score?: number;
      /** How the test ended the run, for a framework that is run again without it. */
      ending?: Ending;
      /** Set where it failed since code that it needs does not compile. */
      compileErrors?: CompileError[];
      message?: string;
      frames?: Frame[];
      source?: SourceLine;
    };

export interface TestListing {
  title: string;
  family: string;
  declared?: DeclaredGrading;
}

export type TestStatus = 'listed' | 'started' | 'passed' | 'failed' | 'skipped';

/** Lines of the instructor's code to run against the program. No expected value is among them. */
export interface ExampleRequest {
  name: string;
  steps: string[];
  /** Statements that may throw. A variable that one declares is lost after it. */
  guarded: number[];
  skipped: number[];
  /** Set where the steps stand for a `MethodCall`. */
  call?: Pick<MethodCall, 'variant'>;
}

/** How to run tests that write JUnit XML. */
export interface TestCommand {
  all: string[];
  one?: string[];
  /** A pattern for the files that it writes, where it cannot be told a name. */
  report?: string;
}

export interface TestRequest {
  /** The test file and what it needs, by the paths that they have in the program's folder. */
  files: Record<string, string>;
  main: string;
  /** Where those lie instead, for tests that must find themselves below the program. */
  folder?: string;
  /** The assignment's own, in place of a framework that the language knows. */
  command?: TestCommand;
  /** The tests that it is known to have, each at its place. */
  titles?: string[];
  /** Only whether any test fails is of interest. */
  stopsAtFailure?: boolean;
  /** Without it, all of them run. */
  only?: string[];
  /** It ran out of its framework's own time, and must now have the conditions that it would have by hand. */
  isConfirming?: boolean;
  /** Names a budget for running out of time, in place of the file's. */
  budget?: string;
}

/** All that happened until the program asked for input or, if `ending` is set, ended. */
export interface Turn {
  /** The console as a person sees it: stdout and stderr together. */
  output: string;
  stdout: string;
  draws: Draw[];
  /** What the host saw that may explain a failure, such as `leftover line`. */
  signs?: string[];
  /** Set where the turn ends with a line of an example or with news of a test. The program goes on by itself. */
  report?: HostReport;
  /** All so far in this run. */
  failedCells?: FailedCell[];
  ending?: Ending;
}

export interface Steering {
  /** The next random numbers, each from 0 up to 1. */
  draws: number[];
  /** Places in the program whose draws take none of these. */
  ignoredSites: string[];
  /** What any other draw gets: one number, or what the program's own generator gives. The default is the grader's. */
  rest?: number | 'own';
  /** A shuffle counts as one draw, which picks its first item. */
  turnsShuffles?: boolean;
}

/** A conversation with one run of a program. `next` rejects where the grader failed, and not the program. */
export interface Session {
  next(): Promise<Turn>;
  type(line: string): void;
  endInput(): void;
  steer(load: Steering): void;
  /** The files in its working folder, by relative path. */
  files(): Record<string, Buffer>;
  plant(files: FileContents): void;
  close(): Promise<void>;
}

export interface MethodSpec {
  name: string;
  aliases: string[];
  params: string[];
  returns: string;
}

/** What one parameter is given: a value, the program's input, or a random generator with this seed. */
export type CallArgument = { kind: 'value' | 'generator'; type: string; value: Value } | { kind: 'keyboard' };

export interface MethodCall {
  method: MethodSpec;
  args: CallArgument[];
  /** Names another way to make the same call. See `Program.otherWayToCall`. */
  variant?: string;
}

export interface RunRequest {
  /** With none of these three, the whole program runs. */
  call?: MethodCall;
  example?: ExampleRequest;
  tests?: TestRequest;
  /** All of its input, as if redirected from a file. Nothing is then typed. */
  input?: Uint8Array;
  /** Each read of that input gets one line at most, as it does from a keyboard. */
  isLineByLine?: boolean;
  /**
   * The lines that will be typed, one at each read, whatever is printed. A host that has them need not stop at a read,
   * and the turns come out the same.
   */
  plannedLines?: string[];
  /** How much a right program prints, where that may be over the output limit. */
  expectedLength?: number;
  /** Time that is not counted, for a test framework to start in. */
  graceSeconds?: number;
  args?: string[];
  /** Another program, for these tests to start. */
  executables?: FileContents;
  files?: FileContents;
  /** Data files of the submission to leave out. */
  without?: string[];
  /** Seeds whatever chance the program does not seed itself. */
  seed: number;
  /** Sets the program's clock ahead, to show up a seed or an answer that follows it. */
  secondsAhead?: number;
  /** Changes any order that the language leaves open, to show up a golden that depends on one. */
  reordered?: boolean;
  /** Replaces even the generators that the program seeds itself, and reports each draw. */
  steerable?: boolean;
  /** In force from the start, for a program that draws before it first reads. */
  steering?: Steering;
  /** The run is compared with one that was not steerable, so each generator must give its usual values. */
  keepsValues?: boolean;
}

export type RunChance = Pick<RunRequest, 'seed' | 'reordered'>;

/**
 * How far ahead the clock is at each try of whether a seed is fixed. Some generators begin alike for seeds that are
 * close, and a prime moves the second, the minute and any remainder too.
 */
export function daysLater(attempt: number): number {
  return attempt * 1_000_003;
}

/** Runs that start at the same place share a budget of time. */
export function entryPointOf({ call, example, tests }: RunRequest): string {
  return call?.method.name ?? example?.name ?? tests?.budget ?? tests?.main ?? 'main';
}

/** What is in the program's folder when it starts. `data` came with the submission. */
export function filesAtStart(data: FileContents, { files, without = [] }: RunRequest): FileContents {
  return { ...Object.fromEntries(Object.entries(data).filter(([name]) => !without.includes(name))), ...files };
}

export function isWholeProgram({ call, example, tests }: RunRequest): boolean {
  return !call && !example && !tests;
}

/** To print so much without a buffer would cost a program more time than its own work does. */
export function printsMuch({ input, expectedLength = 0 }: RunRequest): boolean {
  return input !== undefined && expectedLength > MUCH_OUTPUT;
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

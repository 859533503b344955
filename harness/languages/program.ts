import type { Notation } from '../core/notation.ts';
import type { CompileError, Exchange, SourceLine } from '../core/result.ts';
import type { SubmittedFile } from '../core/submission.ts';
import type { Limits } from '../sandbox/limits.ts';
import type { FileContents } from '../sandbox/scratch.ts';
import type { Ending, MethodSpec, RunRequest, Session, TestRequest } from '../session/session.ts';

export interface ProgramSpec {
  /** The class or file that holds the program. `*` stands for any text. */
  entry: string;
  methods: MethodSpec[];
  limits: Limits;
  /** The assignment's other programs. Their files are never taken for this one. */
  otherEntries: string[];
  /** No check starts its main, so it needs none. */
  isLibrary: boolean;
  /** The text of the examples and tests that run against it. */
  instructorCode: string;
  /** Those tests, file by file. */
  suites: TestRequest[];
  /** The assignment's folder, where a test framework may be installed. */
  home: string;
  /** The instructor's own files, each under the name that it has beside the program. */
  provided: SubmittedFile[];
  /** The values of the fields that the languages add to the assignment file. */
  settings: Record<string, unknown>;
}

/** A deviation that is graded all the same, and that an assignment may attach a penalty to. */
export type Deviation = 'package' | 'misnamed';

/** Something that went wrong in a run, with the signs that the host saw in that turn. */
export type Symptom = { signs: string[] } & (
  | (Ending & { kind: 'crash' })
  | { kind: 'newline after prompt' | 'skipped read' | 'never ends' }
);

/** Which memory must have been freed when a run ends: `all`, or all but what an example's own variables still hold. */
export type LeakRule = 'all' | 'unheld' | 'none';

export interface OtherWay {
  variant: string;
  /** Whether the program seems to be written for it. If both ways fail, the likelier one is reported. */
  isLikelier: boolean;
}

/** Another way to build or run a program. A check that fails is tried on it before the failure costs a point. */
export interface Retrial {
  /** It has no host, so it can repeat only a whole program's run that drew no random number. */
  isHostless?: boolean;
  /** That one check fails there too says nothing of the next, even for the same cause. */
  isForEachCheck?: boolean;
  /** Given where it is another way to make only some runs. */
  repeats?(request: RunRequest): boolean;
  /** Called once at most. Nothing, where this way cannot be had. */
  prepare(): Promise<Pick<Program, 'start'> | undefined>;
  /** Given where a pass there is no proof. The check then goes to a person, with this. */
  doubt?(): Promise<{ message: string; source?: SourceLine[] }>;
}

/** A submission made ready to run. */
export interface Program {
  notes: string[];
  deviations: Deviation[];
  compileErrors: CompileError[];
  /** The source text by the submission's own paths, the entry point first. */
  sources: Map<string, string>;
  /** Those of the sources that it does not use, such as a draft. No source check reads them. */
  unused?: string[];
  notation: Notation;
  /** Why a run that failed with this ending says nothing against the program. A person then decides. */
  reasonForReview?(ending: Ending, request: RunRequest): string | undefined;
  /** False where this system cannot tell when the program is waiting for input. */
  seesReads: boolean;
  /** Advice in the words of its language, where there is any. */
  hintFor?(symptom: Symptom): string | undefined;
  /** After a call that failed: another way to make it that is just as fair, if there is one. */
  otherWayToCall?(method: MethodSpec, failed: Exchange[], ending: Ending | undefined): OtherWay | undefined;
  /** In the order in which they are tried. */
  retrials?: Retrial[];
  /** The same program, made to crash where a whole number overflows. Given where numbers can. */
  trappingOverflow?(): Promise<Pick<Program, 'start'> | undefined>;
  /** The same program, made to crash where it misuses memory. Given where it can. Its runs are slow. Nothing, where this machine cannot. */
  watchingMemory?(leaks: LeakRule): Promise<Pick<Program, 'start'> | undefined>;
  /** Asked once a failure has stood every retrial: a likely cause that its run does not show. */
  clue?(ending: Ending | undefined): Promise<{ hint: string; source: SourceLine[] } | undefined>;
  /** Told, before its first run, how to list the runs that are likely to follow. */
  foresee?(requests: () => RunRequest[]): void;
  start(request: RunRequest): Promise<Session>;
  /** How a person would run it, at their own terminal. */
  standalone(): Standalone;
  close(): Promise<void>;
}

export interface Standalone {
  files: FileContents;
  /** The command, once the files are in a folder. */
  command(folder: string): string[];
  /** Whether it must be started in that folder. */
  runsInFolder?: boolean;
}

/** There is no one program to grade in a submission. The message says why. */
export class NoProgram extends Error {}

/** One of an assignment's several programs was plainly not handed in. */
export class MissingProgram extends NoProgram {}

export function cannotOperate(what: string): string {
  return `The program uses ${what}, which the grader cannot operate. Run it by hand.`;
}

export function lacksPackage(name: string): string {
  return `The program needs "${name}", which was not handed in and is not installed here. It may run on its author's machine.`;
}

/** What the languages' notations start from. */
export const PLAIN_NOTATION: Notation = {
  none: 'null',
  true: 'true',
  false: 'false',
  quote: '"',
  tuple: '(*)',
  set: 'Set {*}',
  map: '{*}',
  pairSeparator: ': ',
  marksFractions: false,
};

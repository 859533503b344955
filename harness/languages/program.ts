import type { CompileError, Exchange, SourceLine } from '../core/result.ts';
import type { Limits } from '../sandbox/limits.ts';
import type { FileContents } from '../sandbox/scratch.ts';
import type { Ending, MethodSpec, RunRequest, Session } from '../session/session.ts';

export interface ProgramSpec {
  /** The class or file that holds the program. `*` stands for any text. */
  entry: string;
  methods: MethodSpec[];
  limits: Limits;
  /** The values of the fields that the languages add to the assignment file. */
  settings: Record<string, unknown>;
}

/** A deviation that is graded all the same, and that an assignment may attach a penalty to. */
export type Deviation = 'package' | 'misnamed';

/** What the syntax tree says about one method. */
export interface MethodOutline {
  name: string;
  header: SourceLine;
  parameters: string[];
  returnsValue: boolean;
  statements: number;
  /** Its branches, loops and calculations. */
  logic: SourceLine[];
  calls: string[];
  /** The comments just before it, or at the very top of its body. */
  description: string;
  innerComments: string[];
  isEntryPoint: boolean;
}

/** Something that went wrong in a run. */
export type Symptom =
  | (Ending & { kind: 'crash' })
  | { kind: 'newline after prompt' }
  /** It went past a prompt without reading. `previous` is the line that was typed last. */
  | { kind: 'skipped read'; previous: string | undefined };

export interface OtherWay {
  variant: string;
  /** Whether the program seems to be written for it. If both ways fail, the likelier one is reported. */
  isLikelier: boolean;
}

/** A submission made ready to run. */
export interface Program {
  notes: string[];
  deviations: Deviation[];
  compileErrors: CompileError[];
  /** The source text by the submission's own paths, the entry point first. */
  sources: Map<string, string>;
  /** Absent where the language has no source checks or the code does not parse. */
  outline?: MethodOutline[];
  /** Something it uses that works for a person but that the grader cannot operate. */
  undrivable?: string;
  /** False where this system cannot tell when the program is waiting for input. */
  seesReads: boolean;
  /** True once a run has failed in a way that sharing a runtime could explain. Grade it again with `alone`. */
  mustRunAlone?(): boolean;
  /** Advice in the words of its language, where there is any. */
  hintFor?(symptom: Symptom): string | undefined;
  /** After a call that failed: another way to make it that is just as fair, if there is one. */
  otherWayToCall?(method: MethodSpec, failed: Exchange[], hasEnded: boolean): OtherWay | undefined;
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

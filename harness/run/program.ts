import type { SourceLine } from '../core/result.ts';
import type { Submission } from '../core/submission.ts';
import type { Limits } from './limits.ts';
import type { FileContents } from './sandbox/scratch.ts';
import type { Ending, MethodSpec, RunRequest, Session } from './session.ts';

export interface ProgramSpec {
  /** The class or file that holds the program. `*` stands for any text. */
  entry: string;
  methods: MethodSpec[];
  limits: Limits;
}

/** A deviation that is graded all the same, and that an assignment may attach a penalty to. */
export type Deviation = 'package' | 'misnamed';

export interface CompileError {
  message: string;
  source?: SourceLine;
}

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

export function sourceLine(sources: Map<string, string>, file: string, line: number): SourceLine {
  return { file, line, text: (sources.get(file)?.split('\n')[line - 1] ?? '').slice(0, 300) };
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function stemOf(path: string): string {
  return baseName(path).replace(/\.\w+$/, '');
}

export function matchesPattern(pattern: string, name: string, flags: string = ''): boolean {
  const parts = pattern.split('*').map((part) => part.replace(/[^\w]/g, '\\$&'));
  return new RegExp(`^${parts.join('.*')}$`, `s${flags}`).test(name);
}

const DATA_FILE = /\.(txt|csv|tsv|dat|json|properties)$/i;
const MAX_DATA_BYTES = 256 * 1024;
const MAX_DATA_FILES = 40;

/** The data that came with a program. It is also put at the top, where a program run from its own folder looks. */
export function dataFiles({ files }: Submission): Record<string, Uint8Array> {
  const data = files.filter(({ path, bytes }) => DATA_FILE.test(path) && bytes.length <= MAX_DATA_BYTES);
  const kept = data.slice(0, MAX_DATA_FILES);
  return Object.fromEntries([
    ...kept.map(({ path, bytes }) => [baseName(path), bytes]),
    ...kept.map(({ path, bytes }) => [path, bytes]),
  ]);
}

const MAX_ERRORS_SHOWN = 5;

export function doesNotCompile(errors: CompileError[]): Ending & { kind: 'unrunnable' } {
  const shown = errors.slice(0, MAX_ERRORS_SHOWN);
  const lines = shown.map(({ message, source }) => {
    const wording = message
      .replace(/\n\s*location:.*/, '')
      .replace(/\s*\n\s*symbol:\s*/, ': ')
      .replace(/\n[ \t]*/g, '\n  ');
    return `${source ? `${source.file}, line ${source.line}: ` : ''}${wording.slice(0, 1500)}`;
  });
  const more = errors.length > shown.length ? [`…and ${errors.length - shown.length} more.`] : [];
  return {
    kind: 'unrunnable',
    message: ['The code does not compile.', ...lines, ...more].join('\n'),
    hint: 'Fix the first error first: later ones often follow from it.',
    source: shown.flatMap(({ source }) => source ?? []),
  };
}

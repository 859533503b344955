import type * as z from 'zod';
import type { Submission, SubmittedFile } from '../core/submission.ts';
import type { Tree } from '../core/tree.ts';
import type { Sandbox } from '../sandbox/bubblewrap.ts';
import type { Grammar } from '../syntax/grammar.ts';
import type { Linter } from './linter.ts';
import type { Program, ProgramSpec } from './program.ts';

/** All that the harness knows about one language. docs/architecture.md says how to add one. */
export interface Language {
  /** As the assignment file spells it. */
  name: string;
  title: string;
  /** Of its source files, the usual one first. */
  extensions: string[];
  /** What starts a comment of one line. */
  lineComment?: string;
  /** Extensions of files that belong to a program and are never one, such as headers. */
  companions?: string[];
  /** The fields that it adds to the assignment file. Their values reach it as `spec.settings`. */
  settings?: z.ZodRawShape;
  /** What `grade doctor` calls its compiler or interpreter. */
  toolchainName: string;
  /** The commands that build or run it, to recognise it in an assignment that gives its own. */
  commands: string[];
  /** Folders that the assignment says its commands need. */
  toolchainFolders?: string[];
  /** The assignment's author wrote its build command, so a build may fail through no fault of the student's. */
  hasAuthorsBuild?: boolean;
  /** Throws a GradewrightError that says how to install one, where there is none. */
  findToolchain(spec?: ProgramSpec): Toolchain;
  /** Called once for each run of the grader. */
  open(options: RunnerOptions): Preparer;
  /** Whether a source file looks like the start of a program. */
  startsProgram(text: string): boolean;
  /** An empty program, for a kit whose assignment has no starter. */
  emptyProgram(entry: string): Record<string, string>;
  /** The folder in `dist/runtime` with the `solution` and `starter` for `grade init`. */
  example?: string;
  /** What Gradescope must install with apt. */
  packages(spec: ProgramSpec): string[];
  /** A file of the instructor's with those that it imports, itself first. Without this, those beside it are taken. */
  filesOf?(path: string): SubmittedFile[];
  /** The libraries that the assignment names. Throws a MissingTool that says how to get them, where one is missing. */
  findLibraries?(spec: ProgramSpec): Framework | undefined;
  /** The settings that name the libraries which a project uses, and what could not be named. */
  settingsFrom?(code: SubmittedFile[], project: SubmittedFile[]): { settings: object; remarks: string[] };
  /** The folder of a project in which its packages are installed. */
  packagesFolder?: string;
  /** Files of one name in two folders are two modules. */
  importsByPath?: boolean;
  /** For memory checks: what shows in a source that it allocates. */
  signOfAllocation?: RegExp;
  /** Given where it has test frameworks of its own. */
  testing?: Testing;
  /** For source checks, and for finding inputs and similar work. */
  grammar?: Grammar;
  linters?: Linter[];
  /** For examples and method checks. */
  spelling?: Spelling;
  /** A word that is typed for a number raises no error, so that a program goes on with one shows nothing. */
  ignoresBadNumbers?: boolean;
  /** Given where a number that is read may have a fraction, meant or not: what shows in the source that it is meant. */
  signOfFractions?: RegExp;
}

/** How to write the arguments of a call. A type is as the source has it, or '' where it has none. */
export interface Spelling {
  /** What opens and closes a collection, and what parts a key from its value. Nothing, where it cannot be written. */
  brackets(type: string, family: CollectionFamily): [open: string, close: string, pair?: string] | undefined;
  /** What comes before the value in a step that makes a variable. */
  declaration(type: string, name: string): string;
  /** What a number of this type ends in. */
  suffixOf?(type: string): string;
  /** An array is passed as a variable, and its length beside it. */
  hasBareArrays?: boolean;
  /** The types that a `method` check can use, where that is not all. */
  callTypes?: Record<'params' | 'returns', RegExp>;
}

export type CollectionFamily = 'list' | 'tuple' | 'set' | 'map';

export interface Testing {
  /** Of test files, where they may be in another language than the program. */
  extensions?: string[];
  isTestFile(path: string, text: string): boolean;
  /** Whether a file that is not code holds tests. */
  isTestText?(path: string, text: string): boolean;
  /** Its tests can start a program in any language, and look at what that does. */
  startsAnyProgram?: boolean;
  /** Whether a file that has no tests is there to start them. */
  startsTests?(text: string): boolean;
  /** Whether it is a copy of the framework itself. */
  isFramework?(path: string): boolean;
  /** Whether it is that, or a file that the framework loads for every test beside it. */
  isSupport?(path: string): boolean;
  /** The framework that the assignment's tests need. Throws a GradewrightError that says how to get it, where it is missing. */
  findFramework(spec: ProgramSpec): Framework | undefined;
  /** A file of the solution's own, cut down to the tests in it. */
  testsWithin?(text: string): string | undefined;
  /** Tests that a file carries as data, as a notebook may. */
  testsCarriedBy?(file: SubmittedFile): { name: string; text: string; points?: number; isHidden: boolean }[];
  /** Given where students' own tests can be graded. One line for each framework that they may write their own tests with, as such a test would have it. */
  usualImports?: string[];
  /** What a project's build file asks for beyond the test framework, each with its file if this machine has it. */
  dependenciesOf?(files: SubmittedFile[]): { name: string; path?: string }[];
}

/** A test framework, or a course's libraries. */
export interface Framework extends Toolchain {
  name: string;
  /** What a kit carries, by its path in the kit's `frameworks` folder. */
  files(): Tree;
  /** Test files that need no program, by name. `grade doctor` runs each, to see that the framework starts. */
  trials?: Record<string, string>;
  /** Gradescope installs this too, in case the copy that the zip carries does not run there. */
  aptPackage?: string;
  /** For one that a kit cannot carry: the command that installs it. */
  install?: string;
  /** The same for Gradescope, run in the zip's folder, where apt does not have it. */
  setUp?: string;
}

export interface Toolchain {
  /** Its version and its place, for a person. */
  description: string;
  /** Changes when it is replaced or updated. */
  identity: string;
}

export interface RunnerOptions {
  sandbox?: Sandbox;
  /** Use the language's own commands as a person would, in place of the tuned path. */
  plain?: boolean;
  jobs?: number;
  /** Called before a one-time set-up that takes some seconds. */
  onFirstUse?(language: string): void;
}

/** Makes one language's submissions ready to run, and keeps what they share. */
export interface Preparer {
  /** With `alone`, the program shares no runtime with earlier ones. */
  prepare(submission: Submission, spec: ProgramSpec, alone: boolean): Promise<Program>;
  /** Starts slow tools early. A fault shows when they are used. */
  warmUp?(spec?: ProgramSpec): Promise<void>;
  /** Builds and starts what it needs, and rejects if that fails. */
  selfTest?(spec?: ProgramSpec): Promise<void>;
  close?(): Promise<void>;
}

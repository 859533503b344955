import type * as z from 'zod';
import type { KeptChance } from '../chance/kept.ts';
import type { CheckResult } from '../core/result.ts';
import type { Submission } from '../core/submission.ts';
import type { Verdict } from '../core/verdict.ts';
import type { FieldProblem } from '../core/yaml-file.ts';
import type { Language } from '../languages/language.ts';
import type { Linter } from '../languages/linter.ts';
import type { Program, ProgramSpec } from '../languages/program.ts';
import { titlesOf } from '../languages/registry.ts';
import type { Comparison } from '../matching/comparison.ts';
import type { Exports } from '../modules/exports.ts';
import type { Sandbox } from '../sandbox/bubblewrap.ts';
import type { RunChance, RunRequest, TestRequest } from '../session/session.ts';
import type { SmallFault } from '../syntax/small-faults.ts';
import type { WordedCase } from '../wording/run-group.ts';
import type { RunGroups } from '../wording/run-groups.ts';
import type { CommonFields } from './fields.ts';
import type { Game, GameCheck } from './games.ts';
import type { Subject } from './subject.ts';

/** A check as it stands in the assignment file, with the name of its kind. */
export type CheckOf<Name extends string, Fields extends z.ZodRawShape> = CommonFields &
  z.infer<z.ZodObject<Fields>> & { kind: Name };

/** What a check may know of its assignment. */
export interface CheckContext {
  spec: ProgramSpec;
  languages: Language[];
  /** The assignment's own rules. A check's rules come on top. */
  comparison: Comparison;
  /** What the assignment allows `grade explore` to try. */
  exploring?: object;
  /** The `file#export` of the function that explains a difference. */
  hints?: string;
  /** All of the assignment's checks, or those of one kind. */
  siblings<Own>(kind?: string): Own[];
  /** Makes a path in the assignment file absolute. */
  resolve(path: string): string;
}

/** One kind of check. docs/architecture.md says how to add one. */
export interface CheckKind<Name extends string, Fields extends z.ZodRawShape, Own = CheckOf<Name, Fields>> {
  /** Also the field that marks a check as being of this kind. */
  name: Name;
  fields: Fields;
  /** Only `behaviour` must be passed by the reference. `paperwork` always goes to a person. */
  judges: 'behaviour' | 'source' | 'testing' | 'paperwork';
  /** What it starts. Only `main` needs the program to have one. */
  runs: 'main' | 'calls' | 'tests' | 'other checks' | 'the reference' | 'nothing';
  /** Without this, every language does. */
  suits?(language: Language): boolean;
  uses?(check: Own): CheckUses;
  /** What a schema cannot say. */
  problems?(check: Own, context: CheckContext): Iterable<FieldProblem>;
  /** What is allowed, but is likely to fail programs that are right. */
  warnings?(check: Own, context: CheckContext): string[];
  /** The instructor's code that it runs beside the program. Files that this names are part of the program. */
  testCode?(check: Own, context: CheckContext): { text: string; suites?: TestRequest[] };
  /** Reads its files, once for a whole class. Each part becomes one verdict. */
  load(check: Own, context: CheckContext, tools: LoadTools): Part[] | Promise<Part[]>;
  /** Given where its files are recorded from the reference. */
  recording?: CheckRecording<Own>;
  /** Given where a kit needs more than the check as it stands. */
  packing?: CheckPacking<Own>;
}

/** What a check's own fields name. Paths are as the assignment file spells them. */
export interface CheckUses {
  paths?: string[];
  /** Functions, as `file#export`. */
  exports?: string[];
  /** Paths that no kit may hold. */
  secrets?: string[];
  linters?: Linter[];
  /** It parses the source. */
  grammars?: boolean;
}

interface CheckRecording<Own> {
  /** What its files would hold if they were made from the reference now. */
  record(check: Own, context: CheckContext, reference: Program, chance: RunChance): Promise<GoldenFile[]>;
  /** Its recorded runs, for when the wording is free or a near miss keeps points. */
  worded(check: Own, context: CheckContext): WordedCase<Subject>[];
  /** Its recording, for when its program has menus, chance or restarts. */
  played?(check: Own, context: CheckContext): GameCheck | undefined;
}

interface CheckPacking<Own> {
  /** The absolute paths of what one of its files needs in turn. */
  filesBehind?(file: string, context: CheckContext, check: Own): string[];
  /** The check as a kit holds it, where every path has moved. */
  packed?(check: Own, move: (path: string) => string, parts: Part[]): Own;
  /** What of it students may have, where that is not all. `isKept` says which checks the kit has. */
  inKit?(
    check: Own,
    context: CheckContext,
    parts: Part[],
    isKept: (id: string) => boolean,
  ): Promise<KitShare<Own>> | KitShare<Own>;
}

export interface ShowingCall {
  shown: string;
  /** The assignment says which arguments the handout allows. */
  isDeclared: boolean;
}

export interface KitShare<Own> {
  /** Nothing, where none of it is left. */
  check?: Own;
  /** Files that the kit has in another form, by their absolute paths. One with no text is left out. */
  files?: Record<string, string | undefined>;
}

export interface LoadTools {
  exports: Exports;
  runGroups: RunGroups<Subject>;
  games: Game[];
  sandbox: Sandbox | undefined;
  /** The instructor's solution, ready to run. */
  reference(entry?: string): Promise<Program>;
  /** Its files, if the assignment has any. */
  solution(): Promise<Submission | undefined>;
  /** What the check's program is prepared with. */
  spec: ProgramSpec;
  /** Prepares any other program, now or during grading. It shares no runtime, and the caller closes it. */
  prepare(submission: Submission, spec: ProgramSpec): Promise<Program>;
  /** The parts of another check. */
  partsOf(id: string): Promise<Part[]>;
  /** Those of the faults in the solution for which a call is found that shows them. */
  shownByCalls(solution: Submission, faults: SmallFault[]): Promise<Map<SmallFault, ShowingCall>>;
  /** Does some work once, however many checks ask. */
  once: Subject['once'];
}

export function comparisonFor(
  { whitespace, compare }: Pick<CommonFields, 'whitespace' | 'compare'>,
  { comparison }: Pick<CheckContext, 'comparison'>,
): Comparison {
  return { ...comparison, ...whitespace, ...compare };
}

/** What one verdict is about. Most checks have one part, which takes the check's own id, title and points. */
export interface Part extends Partial<Pick<CommonFields, 'id' | 'title' | 'points' | 'hidden'>> {
  /** Data files that it plants or compares. A student's own copy of one is set aside. */
  managedFiles?: string[];
  /** What it plants and types, where that is known before it runs. */
  replay?: Replay;
  /** What a kit must remember of it, having no reference to ask. */
  memo?: unknown;
  /** It calls into the program, so a student cannot repeat it at the keyboard. */
  isCall?: boolean;
  /** Runs that it will ask of a right program, so that they can be made ahead. No verdict depends on this. */
  foreseenRuns?(subject: Pick<Subject, 'program' | 'spec'>): RunRequest[];
  /** What a test that was written for Gradescope declares. */
  gradescope?: CheckResult['gradescope'];
  /** For the author to weigh. `grade verify` shows them. */
  caveats?: string[];
  /** For a check that has no one program of the student's to judge. It is used in place of `judge`. */
  judgeWork?(work: HandedIn): Promise<Verdict> | Verdict;
  judge?(subject: Subject): Promise<Verdict> | Verdict;
}

export interface Replay {
  lines: string[];
  files: Record<string, string>;
}

/** The submission that is being graded, before any of its programs is asked for. */
export interface HandedIn extends Pick<Subject, 'submission' | 'notes' | 'answers'> {
  subjectOf(entry: string | undefined): Promise<Subject>;
}

/** A golden file as it is, and as the reference would write it. */
export interface GoldenFile {
  path: string;
  current: string | Uint8Array | undefined;
  recorded: string | Uint8Array;
  /** It belongs to a handout's transcript, so the reference must change instead. */
  isFixed: boolean;
  chance?: KeptChance;
  /** Its console is right as it stands. */
  onlyGainsDraws?: boolean;
}

/** Infers the type of a kind's checks from its fields. */
export function defineKind<const Name extends string, Fields extends z.ZodRawShape>(
  kind: CheckKind<Name, Fields>,
): CheckKind<Name, Fields> {
  return kind;
}

/** The instructor's code is in one language, so the students' must be too. */
export function oneToolchain(field: string, languages: Language[]): FieldProblem[] {
  const isMixed = new Set(languages.map(({ toolchainName }) => toolchainName)).size > 1;
  return isMixed ? [[[field], `${field} are in one language, and the assignment allows ${titlesOf(languages)}.`]] : [];
}

/** The result of grading: plain data, computed once and rendered by each report. */

import { type CellPlace, cellAt } from './cells.ts';
import type { Student, Submission } from './submission.ts';

export type Status = 'passed' | 'failed' | 'skipped' | 'review' | 'error';

/** What the program printed, then the line typed in answer, if any. */
export interface Exchange {
  output: string;
  input?: string;
}

/** One run of the program or of one method, kept as evidence. */
export interface RunRecord {
  title: string;
  conversation: Exchange[];
  /** How it ended, as a sentence, when that was not a normal finish. */
  ending?: string;
  /** Set where it ended by calling exit. */
  exitStatus?: number;
  /** Set where it crashed: the kind of error, such as `ValueError`. */
  error?: string;
  /** The loaded rolls, such as `[[3, 4]]`. */
  dice?: number[][];
  /** The index in `conversation` of the last roll. */
  lastRoll?: number;
  filesBefore?: Record<string, string>;
  filesAfter?: Record<string, string>;
}

/** The first line that differs. A side is `null` where it has no such line. */
export interface Difference {
  /** Set when a file differs rather than the console. */
  file?: string;
  /** The lines that came before it, with typed input marked `«30»`. */
  before: string[];
  expected: string | null;
  actual: string | null;
}

export interface SourceLine {
  file: string;
  line: number;
  text: string;
  /** In a notebook: the code cell that it is in, and its line there. */
  cell?: CellPlace;
}

/** What kept a check from judging the program: code that does not compile, or a submission with no program to run. */
export type Cause = 'compile' | 'submission';

export interface CheckResult {
  /** `group` or `group.case`. */
  id: string;
  title: string;
  status: Status;
  /** A failed check may keep part of its points. A penalty is negative, with a `maxScore` of 0. */
  score: number;
  maxScore: number;
  /** The points that it can add beyond the total. Its `maxScore` is then 0. */
  extraCredit?: number;
  message: string;
  cause?: Cause;
  hint?: string;
  /** Students may learn its score, but not its id, title, message or evidence. */
  hidden?: boolean;
  /** What a test that was written for Gradescope declares, to be handed back to it. */
  gradescope?: { number?: string; visibility?: string };
  /** Its message tells a marker what to judge, and is not for the student. */
  forMarker?: boolean;
  /** The mark that the grader would give a `review` check. */
  suggested?: number;
  difference?: Difference;
  /** The student's own lines that the message is about. */
  source?: SourceLine[];
  /** Indexes into `Result.runs`. */
  runs?: number[];
  /** Paths of submitted files that a person should look at. */
  attachments?: string[];
  /** Set when a person's mark replaced the grader's verdict. */
  marked?: { was: Status; comment: string };
}

/** What the grader could not read in a program, for a person to say. */
export interface Question {
  id: string;
  text: string;
  choices: string[];
  /** The choice that the program's behaviour and words point to. */
  suggested?: string;
}

export interface OpenQuestion extends Question {
  /** The ids of the checks that wait for it. */
  checks: string[];
  /** Indexes into `Result.runs`. */
  runs: number[];
}

export interface AnsweredQuestion extends Question {
  choice: string;
}

export interface FileChange {
  file: string;
  /** The hunks of a unified diff. */
  patch: string;
}

export interface Fix {
  changes: FileChange[];
  deduction: number;
  comment: string;
}

/** The check that holds a fix's deduction. */
export const FIX_CHECK = 'penalty.fix';

export interface CommentedLine extends SourceLine {
  comment: string;
}

export type Isolation = 'bubblewrap' | 'none';

export interface Result {
  format: 1;
  assignment: string;
  score: number;
  maxScore: number;
  /** Points held by `review` and `error` checks. */
  pending: number;
  checks: CheckResult[];
  /** What was forgiven or repaired. */
  notes: string[];
  /** Those of the notes that only hidden checks gave. */
  hiddenNotes?: string[];
  isolation: Isolation;
  runs: RunRecord[];
  /** One cause that affects the whole submission: it cannot be read, or it does not compile. */
  problem?: string;
  questions?: OpenQuestion[];
  /** The answers that this result rests on. */
  answered?: AnsweredQuestion[];
  /** Set where a copy with a marker's changes was graded. */
  fix?: Fix;
  /** What markers wrote on lines of the student's code. */
  lineComments?: CommentedLine[];
  /** Set in the results of a class. */
  student?: Student;
}

export interface Totals {
  score: number;
  maxScore: number;
  pending: number;
}

export function isPending(check: Pick<CheckResult, 'status'>): boolean {
  return check.status === 'review' || check.status === 'error';
}

export function groupOf(checkId: string): string {
  return checkId.split('.', 1)[0] ?? checkId;
}

export function roundPoints(points: number): number {
  return Math.round(points * 100) / 100;
}

export function sumPoints(points: number[]): number {
  return roundPoints(points.reduce((sum, value) => sum + value, 0));
}

/** Penalties never take a score below zero. */
export function totalsOf(checks: CheckResult[]): Totals {
  return {
    score: Math.max(0, sumPoints(checks.map((check) => check.score))),
    maxScore: sumPoints(checks.map((check) => check.maxScore)),
    pending: sumPoints(checks.filter(isPending).map((check) => check.extraCredit ?? check.maxScore)),
  };
}

/** The questions that still hold a check back, after a person's marks have settled some. */
export function stillOpen(questions: OpenQuestion[] | undefined, checks: CheckResult[]): OpenQuestion[] | undefined {
  const pending = new Set(checks.filter(isPending).map(({ id }) => id));
  const open = (questions ?? [])
    .map((question) => ({ ...question, checks: question.checks.filter((id) => pending.has(id)) }))
    .filter((question) => question.checks.length > 0);
  return open.length > 0 ? open : undefined;
}

/** Checks by group, in the assignment's order. */
export function groupChecks(checks: CheckResult[]): Map<string, CheckResult[]> {
  const groups = new Map<string, CheckResult[]>();
  for (const check of checks) {
    const group = groupOf(check.id);
    groups.set(group, [...(groups.get(group) ?? []), check]);
  }
  return groups;
}

/** The whole submission's problem, if that says all about this check. A review has a reason of its own. */
export function problemBehind({ cause, status }: CheckResult, { problem }: Result): string | undefined {
  return cause === 'submission' || (cause === 'compile' && status === 'failed') ? problem : undefined;
}

/** Checks with the same key went wrong in the same way, within one submission or across a class. */
export function failureKey(check: Pick<CheckResult, 'status' | 'message' | 'difference'>): string {
  const { difference } = check;
  const lines = difference ? `${difference.expected}\n${difference.actual}`.replace(/-?\d+/g, '#') : '';
  return `${check.status}\n${check.message}\n${lines.replace(/«.*»/g, '«»')}`;
}

export function sourceLine(sources: Map<string, string>, file: string, line: number): SourceLine {
  const text = sources.get(file) ?? '';
  const cell = cellAt(file, text, line);
  return { file, line, text: (text.split('\n')[line - 1] ?? '').slice(0, 300), ...(cell && { cell }) };
}

/** Where a line is, for a person. */
export function addressOf({ file, line, cell }: Omit<SourceLine, 'text'>): string {
  return cell ? `${file}, cell ${cell.number}, line ${cell.line}` : `${file}:${line}`;
}

export function distinctLines(lines: SourceLine[]): SourceLine[] {
  return [...new Map(lines.map((line) => [`${line.file} ${line.line}`, line])).values()];
}

export interface CompileError {
  /** Set for the errors that decide what is built next. `stopped` is a build that met a limit. */
  cause?: 'no main' | 'defined twice' | 'stopped';
  message: string;
  source?: SourceLine;
}

export type Consulted = [question: string, choice: string | null][];

/** One student's submission and its result. */
export interface GradedWork {
  student: Student;
  fingerprint: string;
  result: Result;
  submission: Submission;
  /** A person's marks on checks that others need, as they were when it was graded. */
  settled?: Record<string, number>;
  /** Each question that its grading looked up, with the answer that it had then. */
  consulted?: Consulted;
  /** The fix that it was to be graded with. The result has it too, unless it did not fit. */
  fix?: Fix;
}

/** A student with every point pending has no score yet, and would count as a zero. */
export function hasScore({ pending, maxScore }: Totals): boolean {
  return pending === 0 || pending < maxScore;
}

/** A check with no title has its id for one. */
export function nameOfCheck({ id, title }: Pick<CheckResult, 'id' | 'title'>): string {
  return title === id ? id : `${id}: ${title}`;
}

/** What the pages are given, by the files of the report and by the desk. Text in it is as the student wrote it. */
import type { CheckResult, Exchange, FileChange, Question, Result, RunRecord, Totals } from '../../core/result.ts';
import type { Student } from '../../core/submission.ts';
import type { Mark, Marks } from '../../marks/mark.ts';
import type { MarkTarget } from '../../marks/standing.ts';
import type { Span } from '../highlight.ts';

export const INDEX_PAGE = 'index.html';
export const QUEUE_PAGE = 'review.html';
export const SIMILAR_PAGE = 'similar.html';
/** A query with which a page asks for itself as it was last written, so that following the news holds up no mark. */
export const AS_PUBLISHED = '?as-published';
/** For each check. */
export const MAX_RUNS_SHOWN = 8;

/** What every page has. */
export interface ClassData {
  /** The marks that the grades in this report include. */
  marks: Marks;
  /** The versions of the marks that are back in the queue. */
  returned: string[];
  names: [student: string, name: string][];
  titles: [check: string, title: string][];
  command: string;
  /** Set when `grade review` serves the page. `folder` tells this class from others. */
  desk?: DeskNews & { folder: string };
}

export interface DeskNews {
  /** Changes with the marks. */
  version: number;
  /** Changes when work has been graded again. */
  edition: number;
  /** Changes when the files about the whole class have been written. */
  published: number;
  /** How many submissions are being graded again. */
  regrading: number;
  problem?: string;
  /** Left out where the page has this version of them. */
  marks?: Marks;
  /** As in `ClassData`. Left out where the page has heard of this publishing. */
  returned?: string[];
}

/** An entry that was not saved. With no reason, it rests on something that somebody else has changed. */
export interface Refusal {
  key: string;
  why?: string;
}

export interface StudentLink {
  id: string;
  name: string;
  /** Like every address here, it is from the graded folder. */
  url: string;
}

export interface ShownDifference {
  file?: string;
  before: string[];
  expected: Span[];
  actual: Span[];
}

export interface ShownCheck extends Omit<CheckResult, 'difference'> {
  contrast?: ShownDifference;
  /** The id of an earlier check that went wrong in the same way. */
  sameAs?: string;
}

export interface ShownRun extends RunRecord {
  /** `gap` says what is left out after an exchange. */
  conversation: (Exchange & { gap?: string })[];
  filesLeftOut: number;
}

/** A cell of code has what it showed when its author last ran it. A picture is a `data:` address. */
export type ListedCell = { prose: string } | { outputs: ({ text: string } | { picture: string })[] };

export interface ListedFile {
  path: string;
  text: string;
  isSource: boolean;
  isCut: boolean;
  /** For a notebook, in order. Its code is in `text`. */
  cells?: ListedCell[];
  /** Its text with the adopted fix. */
  fixedText?: string;
}

export interface SourceListing {
  files: ListedFile[];
  omitted: string[];
  moreOmitted: number;
}

/** One student's work, before any mark. The page applies those. */
export interface WorkData {
  kind: 'student';
  fingerprint: string;
  student: Student;
  section?: string;
  submissionName: string;
  result: Omit<Result, 'checks' | 'runs'> & { checks: ShownCheck[]; runs: ShownRun[] };
  /** The addresses of the copies that can be shown. */
  attachments: [path: string, url: string][];
  listing: SourceListing;
}

export interface ShownQuestion extends Question {
  choice?: string;
  points: number;
  students: StudentLink[];
  run?: ShownRun;
  quotedLine?: string;
}

export interface QueueItem extends MarkTarget {
  studentName: string;
  section?: string;
  /** The student's place in the class, by which it is shared out among markers. */
  rank: number;
  title: string;
  /** The same for items that the grader found the same in. */
  cause?: string;
  pageUrl: string;
  evidenceUrl: string;
}

export interface QueueData {
  kind: 'queue';
  items: QueueItem[];
  questions: ShownQuestion[];
}

export interface RosterRow extends StudentLink, Totals {
  isLate: boolean;
  hasStaleMark: boolean;
  groups: (Totals & { name: string })[];
}

export interface SharedCause {
  key: string;
  /** Of the first check that it cost. */
  title: string;
  message: string;
  contrast?: ShownDifference;
  students: StudentLink[];
  targets: MarkTarget[];
}

/** An input on which programs with full marks differ from the solution. */
export interface ClassFinding<Who = { id: string; fingerprint: string }> {
  input: string;
  /** This and each `way` complete "it …". */
  solution: string;
  students: (Who & { way: string })[];
  doubts: string[];
}

export interface OverviewData {
  kind: 'index';
  downloads: string[];
  /** How many items and questions wait in the queue. */
  waiting: number;
  rows: RosterRow[];
  mostFailed: { id: string; title: string; count: number }[];
  questions: ShownQuestion[];
  /** The gravest first. */
  attention: (StudentLink & { reasons: string })[];
  findings: ClassFinding<StudentLink>[];
  causes: SharedCause[];
  warnings: string[];
}

/** The similarity page is whole without the script. */
export type PageData = OverviewData | QueueData | WorkData | { kind: 'similar' };

export interface FixToTry {
  student: string;
  fingerprint: string;
  files: { path: string; text: string }[];
}

export interface TriedFix {
  changes: FileChange[];
  before: Totals;
  after: Totals;
  problem?: string;
  /** Those that change, and those that still fail. */
  checks: (Pick<CheckResult, 'id' | 'title' | 'message'> &
    Record<'before' | 'after', Pick<CheckResult, 'status' | 'score'>>)[];
  /** The marks that adopting it withdraws. */
  outdated: Mark[];
}

/** A page opened from a file may not fetch data, but it may run a script that sets a variable. */
export interface DataScripts {
  gradewrightClass?: ClassData;
  gradewrightEvidence?: WorkData;
}

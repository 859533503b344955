/** What the pages hand to the script that runs in them. */
import type { Marks } from '../../marks/mark.ts';
import type { Standing } from '../../marks/standing.ts';

export interface ClassData {
  /** The marks that the grades in this report include. */
  marks: Marks;
  students: string[];
  command: string;
  /** Set when `grade review` serves the page. */
  desk?: DeskNews;
}

export interface DeskNews {
  /** Changes with the marks. */
  version: number;
  /** Changes when work has been graded again. */
  edition: number;
  /** How many submissions are being graded again. */
  regrading: number;
  problem?: string;
  /** Left out where the page has this version of them. */
  marks?: Marks;
}

/** Something that a person can give a mark to. */
export interface MarkTarget extends Standing {
  student: string;
  check: string;
  suggested?: number;
  /** The grader's own score, where it needed no person. */
  decided?: number;
}

export interface QueueItem extends MarkTarget {
  studentName: string;
  title: string;
  /** The same for items that the grader found the same in. */
  cause?: string;
  pageUrl: string;
  evidenceUrl: string;
}

/** One student's evidence, as escaped HTML. The source is apart because every check shows it. */
export interface Evidence {
  checks: { check: string; view: string }[];
  source: string;
}

/** A page opened from a file may not fetch data, but it may run a script that sets a variable. */
export interface DataScripts {
  gradewrightClass?: ClassData;
  gradewrightEvidence?: Evidence;
}

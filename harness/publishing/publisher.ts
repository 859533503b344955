import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Answer } from '../core/answers.ts';
import { GradewrightError } from '../core/errors.ts';
import { readText } from '../core/files.ts';
import { OutputFolder } from '../core/output-folder.ts';
import type { GradedWork, Result } from '../core/result.ts';
import type { Student } from '../core/submission.ts';
import { gradesCsv } from '../gradebook/grades-csv.ts';
import type { Gradebook } from '../gradebook/open-gradebook.ts';
import { applyMarks, marksForUnknownStudents } from '../marks/apply.ts';
import { type ClassQuestion, ClassQuestions } from '../marks/class-questions.ts';
import { readMarks } from '../marks/file.ts';
import type { Marks } from '../marks/mark.ts';
import { ClassReport } from '../report/html/class-report.ts';
import {
  CLASS_DATA,
  INDEX_PAGE,
  QUEUE_PAGE,
  SCRIPT,
  STYLESHEET,
  studentPagePath,
} from '../report/html/report-files.ts';
import { renderJson } from '../report/json.ts';
import { renderText, withoutHiddenDetails } from '../report/text.ts';
import { isFromFirstRelease } from './first-release.ts';

export interface Publication {
  out: string;
  assignment: { name: string; title: string };
  studentIds: string[];
  gradebook?: Gradebook;
  markFiles: string[];
  /** The command line that grades the class again. */
  command: string;
}

export interface PublishedRow {
  student: Student;
  /** Scores alone: the evidence is on disk by now, so memory stays flat however large the class. */
  result: Result;
  warnings: string[];
}

export interface ClassSummary {
  rows: PublishedRow[];
  warnings: string[];
  /** The open ones, those that free the most points first. */
  questions: ClassQuestion[];
  /** How many of the gradebook's cells were filled. */
  filled?: number;
}

/** Applies a person's marks to results, and writes the sheets, feedback and pages. It runs no program. */
export class Publisher {
  readonly #publication: Publication;
  readonly #folder: OutputFolder;
  readonly #earlier: string[];
  readonly #marks: Marks;
  readonly #report: ClassReport;
  readonly #questions = new ClassQuestions();
  readonly #rows: PublishedRow[] = [];

  constructor(publication: Publication) {
    const { out, assignment, markFiles, command, studentIds, gradebook } = publication;
    this.#publication = publication;
    this.#earlier = earlierResults(out, assignment.name);
    this.#folder = new OutputFolder(out, (name, text) => isFromFirstRelease(out, name, text));
    this.#folder.reserve([
      ...[INDEX_PAGE, QUEUE_PAGE, SCRIPT, STYLESHEET, CLASS_DATA, 'grades.csv'],
      ...(gradebook ? ['gradebook.csv'] : []),
      ...studentIds.flatMap((id) => [`results/${id}.json`, `feedback/${id}.txt`, studentPagePath(id)]),
    ]);
    const marks = readMarks(out, assignment.name, markFiles);
    this.#marks = marks;
    this.#report = new ClassReport(this.#folder, {
      assignment: assignment.name,
      title: assignment.title,
      marks,
      command,
    });
  }

  get answers(): Answer[] {
    return this.#marks.answers ?? [];
  }

  /** Writes one student's files at once, so that a run that is stopped loses nothing. */
  add(work: GradedWork): void {
    const { assignment } = this.#publication;
    const { student } = work;
    const { result, warnings } = applyMarks(work.result, this.#marks, student.id, work.fingerprint);
    this.#folder.write(`results/${student.id}.json`, renderJson({ ...result, student }));
    this.#folder.write(
      `feedback/${student.id}.txt`,
      renderText(withoutHiddenDetails(result), { title: assignment.title, colour: false, everyCause: true }),
    );
    this.#report.add({ ...work, result });
    this.#questions.add({ ...work, result });
    const checks = result.checks.map(({ id, status, score, maxScore }) => ({
      id,
      title: '',
      status,
      score,
      maxScore,
      message: '',
    }));
    this.#rows.push({ student, result: { ...result, checks, runs: [], notes: [], answered: undefined }, warnings });
  }

  /** Writes what is about the whole class. `earlierWarnings` come first in the report. */
  finish(earlierWarnings: string[]): ClassSummary {
    const { gradebook } = this.#publication;
    const rows = this.#rows.toSorted((a, b) => (a.student.id < b.student.id ? -1 : 1));
    const ids = rows.map(({ student }) => student.id);
    const sheet = gradebook?.fill(rows);
    const leftOver = this.#earlier.filter((id) => !ids.includes(id));
    const warnings = [
      ...earlierWarnings,
      ...rows.flatMap((row) => row.warnings),
      ...marksForUnknownStudents(this.#marks, ids),
      ...this.#questions.warningsAbout(this.#marks.answers),
      ...(leftOver.length > 0
        ? [`Results from an earlier run are kept, but are not in this export or its grades: ${leftOver.join(', ')}.`]
        : []),
      ...(sheet?.warnings ?? []),
    ];
    this.#folder.write('grades.csv', gradesCsv(rows));
    if (sheet) this.#folder.write('gradebook.csv', sheet.bytes);
    const questions = this.#questions.list();
    this.#report.finish({ warnings, questions });
    return { rows, warnings, questions: questions.filter(({ choice }) => !choice), filled: sheet?.filled };
  }
}

/** The ids that have a result in the folder already. Another assignment's results are never written over. */
function earlierResults(out: string, assignment: string): string[] {
  const folder = join(out, 'results');
  const ids = (existsSync(folder) ? readdirSync(folder) : []).flatMap((name) => /^(.*)\.json$/s.exec(name)?.[1] ?? []);
  const other = ids[0] && /"assignment": "(.*?)"/.exec(readText(join(folder, `${ids[0]}.json`)))?.[1];
  if (other && other !== assignment)
    throw new GradewrightError(`${out} holds the results of ${other}. Give --out another folder.`);
  return ids;
}

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { GradewrightError } from '../core/errors.ts';
import { readText } from '../core/files.ts';
import { OutputFolder } from '../core/output-folder.ts';
import { type GradedWork, type Result, totalsOf } from '../core/result.ts';
import type { Student } from '../core/submission.ts';
import { gradesCsv } from '../gradebook/grades-csv.ts';
import { applyMarks, type MarkedResult, marksForUnknownStudents } from '../marks/apply.ts';
import { type ClassQuestion, ClassQuestions } from '../marks/class-questions.ts';
import { asLists, isMark } from '../marks/entries.ts';
import {
  type AdoptedFix,
  answersGiven,
  LATE_CHECK,
  type LineComment,
  type Mark,
  type Marks,
  whyNotRun,
} from '../marks/mark.ts';
import type { Lateness } from '../marks/policy.ts';
import { type Standing, standingOf } from '../marks/standing.ts';
import { ClassReport } from '../report/html/class-report.ts';
import type { ClassData } from '../report/html/page-data.ts';
import {
  CLASS_DATA,
  INDEX_PAGE,
  QUEUE_PAGE,
  SCRIPT,
  SIMILAR_PAGE,
  STYLESHEET,
  studentPagePath,
} from '../report/html/report-files.ts';
import { similarPage } from '../report/html/similar-page.ts';
import { renderJson } from '../report/json.ts';
import type { Likenesses } from '../similarity/compare.ts';
import { type ClassRecord, namesIn, readFillHistory, writeFillHistory } from './class-record.ts';
import { annotationsOf } from './code-annotations.ts';
import { Course } from './course.ts';
import { publishedResult } from './earlier-run.ts';
import { feedbackOf } from './feedback.ts';
import { feedbackZip } from './feedback-zip.ts';
import { PointsHistory } from './points-history.ts';
import { EARLIER_FILES, upgradeFolder } from './upgrade.ts';

export const FEEDBACK_ZIP = 'feedback.zip';

type AboutStudent = Mark | LineComment | AdoptedFix;

export interface PublishedRow {
  student: Student;
  /** As in the gradebook. */
  name: string;
  /** Scores alone: the evidence is on disk by now, so memory stays flat however large the class. */
  result: Result;
  feedback: string;
  lateness: Lateness;
  lacksTime: boolean;
  warnings: string[];
  /** Why each mark that is back in the queue no longer counts. */
  returned: string[];
  /** Changes with the marks that bear on this student. */
  marking: string;
}

export interface ClassSummary {
  rows: PublishedRow[];
  warnings: string[];
  /** The open ones, those that free the most points first. */
  questions: ClassQuestion[];
  gradebook?: { column: string; filled: number };
  hasFeedbackZip: boolean;
}

/** Applies a person's marks and policy to results, and writes the sheets, feedback and pages. It runs no program. */
export class Publisher {
  readonly #record: Omit<ClassRecord, 'grading'>;
  readonly #course: Course;
  readonly #folder: OutputFolder;
  readonly #earlier: string[];
  readonly #report: ClassReport;
  readonly #questions = new ClassQuestions();
  readonly #rows = new Map<string, PublishedRow>();

  constructor(out: string, record: Omit<ClassRecord, 'grading'>) {
    const { assignment, command, students, gradebook } = record;
    this.#record = record;
    this.#course = new Course(record);
    this.#earlier = earlierResults(out, assignment.name);
    upgradeFolder(out);
    this.#folder = new OutputFolder(out);
    this.#folder.reserve([
      ...[INDEX_PAGE, QUEUE_PAGE, SIMILAR_PAGE, SCRIPT, STYLESHEET, CLASS_DATA, 'grades.csv'],
      ...(gradebook ? ['gradebook.csv'] : []),
      ...(this.#course.lms.feedback ? [FEEDBACK_ZIP] : []),
      ...students.flatMap(({ student: { id } }) => [`results/${id}.json`, `feedback/${id}.txt`, studentPagePath(id)]),
    ]);
    this.#report = new ClassReport(this.#folder, { title: assignment.title, command });
  }

  /** As in the gradebook. */
  nameOf(student: Student): string {
    return this.#course.nameOf(student);
  }

  /** What every page knows of the class. */
  classData(marks: Marks): ClassData {
    return this.#report.classData(marks);
  }

  rowOf(studentId: string): PublishedRow | undefined {
    return this.#rows.get(studentId);
  }

  /** How one of a student's checks stands before any mark, with the policy applied. */
  standingOf(work: GradedWork, check: string): Standing | undefined {
    return standingOf(withPenalty(work.result, this.#course.latenessOf(work)), check, work.fingerprint);
  }

  /** What is written from now on is published as one, by `release`. A new folder has nothing to mix it with, and fills as it goes. */
  holdBack(): void {
    if (this.#folder.isNew) this.#folder.markUnfinished();
    else this.#folder.holdBack();
  }

  /** `commit` runs just before the first file changes. */
  release(commit?: () => void): void {
    this.#folder.release(commit);
  }

  /** It compares with what is published, so it comes before `release` has changed that. */
  notePointsChanged(): void {
    const row = this.#earlier.map((id) => this.#rows.get(id)).find(Boolean);
    const before = row && publishedResult(this.#folder.path, row.student.id);
    if (before) new PointsHistory(this.#folder.path).noteChanges(before, row.result);
  }

  /** If `write` fails, nothing of it is published. */
  publishAsOne(write: () => void): void {
    this.#folder.holdBack();
    try {
      write();
      this.#folder.release();
    } finally {
      this.#folder.letGo();
    }
  }

  /** What a student's result comes to with the policy and the marks. It writes nothing. */
  marked(work: GradedWork, marks: Marks): MarkedResult {
    return applyMarks(
      withPenalty(work.result, this.#course.latenessOf(work)),
      marks,
      work.student.id,
      work.fingerprint,
    );
  }

  /** Writes one student's files. It may be called again for them. */
  add(work: GradedWork, marks: Marks): void {
    const byPolicy = this.#course.latenessOf(work);
    const student = { ...work.student, late: byPolicy.isLate };
    const name = this.#course.nameOf(student);
    const own = {
      ...marks,
      ...asLists(aboutStudents(marks).filter((entry) => entry.student === student.id)),
      comments: marks.comments,
    };
    const unmarked = withPenalty(work.result, byPolicy);
    const { returned, ...applied } = applyMarks(unmarked, own, student.id, work.fingerprint);
    const inCode = annotationsOf(work, own);
    const result = { ...applied.result, lineComments: inCode.lineComments };
    const warnings = [...applied.warnings, ...inCode.warnings];
    const lateness = { ...byPolicy, penalty: result.checks.find(({ id }) => id === LATE_CHECK) };
    const feedback = feedbackOf(result, this.#record.assignment.title, this.#record.showsHidden);
    this.#folder.write(`results/${student.id}.json`, renderJson({ ...result, student }));
    this.#folder.write(`feedback/${student.id}.txt`, feedback);
    const shown = { ...work, student: { ...student, name }, result, section: this.#course.sectionOf(student) };
    this.#report.add({ ...shown, unmarked, returned: returned.map(({ check }) => check) }, lateness);
    this.#questions.add(shown);
    const checks = result.checks.map(({ id, status, score, maxScore, extraCredit }) => ({
      id,
      title: '',
      status,
      score,
      maxScore,
      extraCredit,
      message: '',
    }));
    this.#rows.set(student.id, {
      student,
      name,
      result: {
        ...result,
        problem: whyNotRun(result),
        checks,
        runs: [],
        notes: [],
        answered: undefined,
        fix: undefined,
        lineComments: undefined,
      },
      feedback,
      lateness,
      lacksTime: this.#course.lacksTime(work),
      warnings,
      returned: returned.map(({ why }) => why),
      marking: markingOf(aboutStudents(own), marks),
    });
  }

  /** It has a page of its own, which no mark changes. A text says why there is no comparison. */
  addSimilarity(found: Likenesses | string): void {
    this.#folder.write(SIMILAR_PAGE, similarPage(this.#record.assignment.title, found));
  }

  /** The students whose marks have changed since they were added. */
  outdated(marks: Marks): string[] {
    const own = new Map<string, AboutStudent[]>([...this.#rows.keys()].map((id) => [id, []]));
    for (const entry of aboutStudents(marks)) own.get(entry.student)?.push(entry);
    return [...own].flatMap(([id, each]) => (this.#rows.get(id)?.marking === markingOf(each, marks) ? [] : [id]));
  }

  /** Writes what is about the whole class. It may be called again after more has been added. */
  finish(marks: Marks): ClassSummary {
    const { gradebook } = this.#course;
    const takesFeedback = this.#course.lms.feedback !== undefined;
    const rows = [...this.#rows.values()].sort((a, b) => (a.student.id < b.student.id ? -1 : 1));
    const history = readFillHistory(this.#folder.path);
    const sheet = gradebook?.fill(rows, history);
    const warnings = [...this.#warningsAbout(rows, marks), ...(sheet?.warnings ?? [])];
    this.#folder.write('grades.csv', gradesCsv(rows));
    if (sheet) {
      writeFillHistory(this.#folder.path, history);
      this.#folder.write('gradebook.csv', sheet.bytes);
    }
    const returned = rows.flatMap(({ student, feedback }) =>
      this.#course.returnFilesOf(student).map((file) => ({ file, feedback })),
    );
    if (takesFeedback) this.#folder.write(FEEDBACK_ZIP, feedbackZip(returned));
    // Left behind, these would hold the grades of another run.
    if (!gradebook) this.#folder.remove('gradebook.csv');
    if (!takesFeedback) this.#folder.remove(FEEDBACK_ZIP);
    const questions = this.#questions.list();
    const downloads = ['grades.csv', ...(sheet ? ['gradebook.csv'] : []), ...(takesFeedback ? [FEEDBACK_ZIP] : [])];
    this.#report.finish({
      marks,
      warnings: [...rows.flatMap((row) => row.returned), ...warnings],
      questions,
      findings: this.#record.findings ?? [],
      downloads,
    });
    return {
      rows,
      warnings,
      questions: questions.filter(({ choice }) => !choice),
      gradebook: sheet && gradebook && { column: gradebook.column, filled: sheet.filled },
      hasFeedbackZip: takesFeedback,
    };
  }

  /** Only for a run that has the whole export. Any other may not know who has joined the class since. */
  removeLeftovers(): void {
    this.#report.removeLeftovers();
  }

  #warningsAbout(rows: PublishedRow[], marks: Marks): string[] {
    const { gradebook, policy, warnings } = this.#record;
    const { lateness, feedback } = this.#course.lms;
    const out = this.#folder.path;
    const ids = rows.map(({ student }) => student.id);
    const about = (opening: string, names: string[]): string[] =>
      names.length > 0 ? [`${opening}: ${names.join('; ')}.`] : [];
    const who = (fits: (row: PublishedRow) => boolean): string[] => rows.filter(fits).map(({ name }) => name);
    const hasNoFile = ({ student }: PublishedRow): boolean => this.#course.returnFilesOf(student).length === 0;
    return [
      ...warnings,
      ...(existsSync(join(out, EARLIER_FILES))
        ? [
            `This folder had no record of what Gradewright wrote, so the files that you might have edited were copied to ${join(out, EARLIER_FILES)}. Take what you need from there, and delete it.`,
          ]
        : []),
      ...(!gradebook && !this.#folder.isFree('gradebook.csv')
        ? [`${join(out, 'gradebook.csv')} is not from this run. Add --gradebook to fill a sheet.`]
        : []),
      ...(this.#record.showsHidden
        ? ['The feedback has the details of hidden checks, as --show-hidden was given.']
        : []),
      ...this.#course.warnings,
      ...rows.flatMap((row) => row.warnings),
      ...rows.flatMap(({ name, lateness: { doubt } }) => (doubt ? [`${name} ${doubt}.`] : [])),
      ...about(
        'Taken to be on time, as neither the export nor the sheet gives a time',
        who((row) => row.lacksTime),
      ),
      ...(rows.length > 1 && policy && rows.every(({ student }) => student.late)
        ? [`Everyone is late. Check the due time in ${policy.path}.`]
        : []),
      ...(lateness.caution && policy && rows.some(({ student }) => student.late) ? [lateness.caution] : []),
      ...(feedback?.whyNoFile ? about(`Not in ${FEEDBACK_ZIP}, as ${feedback.whyNoFile}`, who(hasNoFile)) : []),
      ...marksForUnknownStudents(marks, ids),
      ...this.#questions.warningsAbout(answersGiven(marks), this.#record.assignment.answered),
      ...about(
        'Results from an earlier run are kept, but are not in this export or its grades',
        this.#earlier.filter((id) => !this.#rows.has(id)),
      ),
    ];
  }
}

function withPenalty(result: Result, { penalty }: Lateness): Result {
  const checks = [...result.checks, ...(penalty ? [penalty] : [])];
  return { ...result, ...totalsOf(checks), checks };
}

function aboutStudents({ marks, lineComments = [], fixes = [] }: Marks): AboutStudent[] {
  return [...marks, ...lineComments, ...fixes];
}

function markingOf(own: AboutStudent[], { comments = [] }: Marks): string {
  const used = own.filter(isMark).flatMap(({ uses = [] }) => uses);
  return JSON.stringify([own, comments.filter(({ id }) => used.includes(id))]);
}

/** The ids that have a result in the folder already. Another assignment's results are never written over. */
function earlierResults(out: string, assignment: string): string[] {
  const folder = join(out, 'results');
  const ids = namesIn(folder).flatMap((name) => /^(.*)\.json$/s.exec(name)?.[1] ?? []);
  const other = ids[0] && /"assignment": "(.*?)"/.exec(readText(join(folder, `${ids[0]}.json`)))?.[1];
  if (other && other !== assignment)
    throw new GradewrightError(`${out} holds the results of ${other}. Give --out another folder.`);
  return ids;
}

import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import type { Assignment } from '../assignment/load.ts';
import { Grader } from '../checks/grader.ts';
import { GradewrightError } from '../core/errors.ts';
import { readText, writeAtomically } from '../core/files.ts';
import type { Result } from '../core/result.ts';
import { fingerprintOf, type Student } from '../core/submission.ts';
import { gradesCsv } from '../gradebook/grades-csv.ts';
import type { Gradebook } from '../gradebook/open-gradebook.ts';
import type { ClassEntry, ClassExport } from '../intake/open-export.ts';
import { applyMarks, marksForUnknownStudents } from '../marks/apply.ts';
import { readMarks } from '../marks/file.ts';
import { ClassReport } from '../report/html/class-report.ts';
import { renderJson } from '../report/json.ts';
import { renderText, withoutHiddenDetails } from '../report/text.ts';
import type { Runner } from '../run/runner.ts';
import { ResultCache } from './result-cache.ts';

export interface ClassRun {
  assignment: Assignment;
  source: ClassExport;
  runner: Runner;
  out: string;
  jobs: number;
  gradebook?: Gradebook;
  markFiles: string[];
  /** The command line that runs it again. */
  command: string;
  onProgress(wasCached: boolean): void;
}

export interface Row {
  student: Student;
  /** Scores alone: the evidence is on disk by now, so memory stays flat however large the class. */
  result: Result;
  wasCached: boolean;
  warnings: string[];
}

export interface ClassSummary {
  rows: Row[];
  warnings: string[];
  /** How many of the gradebook's cells were filled. */
  filled?: number;
}

/** Grades every submission of an export, and writes each result as soon as it is known. */
export async function gradeClass(run: ClassRun): Promise<ClassSummary> {
  const { assignment, source, runner, out } = run;
  const grader = await Grader.create(assignment, runner);
  const cache = new ResultCache(out, assignment, runner.isolation);
  const earlier = earlierResults(out, assignment.name);
  const marks = readMarks(out, assignment.name, run.markFiles);
  const report = new ClassReport(out, {
    assignment: assignment.name,
    title: assignment.title,
    marks,
    command: run.command,
  });

  const gradeEntry = async ({ student, load }: ClassEntry): Promise<Row> => {
    const submission = await load();
    const fingerprint = fingerprintOf(submission);
    const key = cache.keyFor(submission, fingerprint);
    const cached = cache.read(student.id, key);
    const graded = cached ?? (await grader.grade(submission));
    if (!cached) cache.write(student.id, key, graded);
    const { result, warnings } = applyMarks(graded, marks, student.id, fingerprint);
    writeAtomically(join(out, 'results', `${student.id}.json`), renderJson({ ...result, student }));
    writeAtomically(
      join(out, 'feedback', `${student.id}.txt`),
      renderText(withoutHiddenDetails(result), { title: assignment.title, colour: false, everyCause: true }),
    );
    report.add({ student, fingerprint, result, submission });
    run.onProgress(cached !== undefined);
    const checks = result.checks.map(({ id, status, score, maxScore }) => ({
      id,
      title: '',
      status,
      score,
      maxScore,
      message: '',
    }));
    return { student, result: { ...result, checks, runs: [], notes: [] }, wasCached: cached !== undefined, warnings };
  };
  const limit = pLimit(run.jobs);
  const rows = await limit.map(source.entries, gradeEntry).finally(() => limit.clearQueue());

  const ids = rows.map(({ student }) => student.id);
  const sheet = run.gradebook?.fill(rows);
  const leftOver = earlier.filter((id) => !ids.includes(id));
  const warnings = [
    ...source.ignored.map(({ path, reason }) => `Not graded: ${path}: ${reason}`),
    ...rows.flatMap((row) => row.warnings),
    ...marksForUnknownStudents(marks, ids),
    ...(leftOver.length > 0
      ? [`Results from an earlier run are kept, but are not in this export or its grades: ${leftOver.join(', ')}.`]
      : []),
    ...(sheet?.warnings ?? []),
  ];
  writeAtomically(join(out, 'grades.csv'), gradesCsv(rows));
  if (sheet) writeAtomically(join(out, 'gradebook.csv'), sheet.bytes);
  report.finish({ warnings });
  return { rows, warnings, filled: sheet?.filled };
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

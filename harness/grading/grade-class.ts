import pLimit from 'p-limit';
import type { Assignment } from '../assignment/load.ts';
import type { GradedWork } from '../core/result.ts';
import { fingerprintOf } from '../core/submission.ts';
import type { ClassEntry, ClassExport } from '../intake/open-export.ts';
import type { Runner } from '../languages/runner.ts';
import { Grader } from './grader.ts';
import { ResultCache } from './result-cache.ts';

export interface ClassRun {
  assignment: Assignment;
  source: ClassExport;
  runner: Runner;
  /** Where results are kept for the next run. */
  out: string;
  jobs: number;
}

/** Grades every submission of an export, and hands over each result as soon as it is known. */
export async function gradeClass(
  { assignment, source, runner, out, jobs }: ClassRun,
  onGraded: (work: GradedWork, wasCached: boolean) => void,
): Promise<void> {
  const grader = await Grader.create(assignment, runner);
  const cache = new ResultCache(out, assignment, runner.isolation, grader.rubric);
  const gradeEntry = async ({ student, load }: ClassEntry): Promise<void> => {
    const submission = await load();
    const fingerprint = fingerprintOf(submission);
    const key = cache.keyFor(submission, fingerprint);
    const cached = cache.read(student.id, key);
    const result = cached ?? (await grader.grade(submission));
    if (!cached) cache.write(student.id, key, result);
    onGraded({ student, submission, fingerprint, result }, cached !== undefined);
  };
  const limit = pLimit(jobs);
  await limit.map(source.entries, gradeEntry).finally(() => limit.clearQueue());
}

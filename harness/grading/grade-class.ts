import pLimit from 'p-limit';
import type { Assignment } from '../assignment/load.ts';
import { type Answer, Answers } from '../core/answers.ts';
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
  /** From the marks file. They come on top of the assignment's own. */
  answers?: Answer[];
}

/** Grades every submission of an export, and hands over each result as soon as it is known. */
export async function gradeClass(
  { assignment, source, runner, out, jobs, answers: given = [] }: ClassRun,
  onGraded: (work: GradedWork, wasCached: boolean) => void,
): Promise<void> {
  const grader = await Grader.create(assignment, runner);
  const cache = new ResultCache(out, assignment, runner.isolation, grader.rubric);
  const known = [...(assignment.definition.answers ?? []), ...given];
  const gradeEntry = async ({ student, load }: ClassEntry): Promise<void> => {
    const submission = await load();
    const fingerprint = fingerprintOf(submission);
    const key = cache.keyFor(submission, fingerprint);
    const cached = cache.read(student.id, key, new Answers(known));
    const answers = new Answers(known);
    const result = cached ?? (await grader.grade(submission, { answers }));
    if (!cached) cache.write(student.id, key, result, answers);
    onGraded({ student, submission, fingerprint, result }, cached !== undefined);
  };
  const limit = pLimit(jobs);
  await limit.map(source.entries, gradeEntry).finally(() => limit.clearQueue());
}

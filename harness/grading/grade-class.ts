import { isDeepStrictEqual } from 'node:util';
import pLimit from 'p-limit';
import type { Assignment } from '../assignment/load.ts';
import type { Subject } from '../checks/subject.ts';
import { type Answer, Answers } from '../core/answers.ts';
import { changedCopy, chargedFor } from '../core/fix.ts';
import type { Fix, GradedWork, Result } from '../core/result.ts';
import type { Student } from '../core/submission.ts';
import type { Runner } from '../languages/runner.ts';
import type { RunGroups } from '../wording/run-groups.ts';
import { Grader } from './grader.ts';
import { ResultCache } from './result-cache.ts';
import { gradeTask, type Workers } from './workers.ts';

/** What people have decided so far. It is asked afresh for each submission. */
export interface Decisions {
  /** They come on top of the assignment's own. */
  answers(): Answer[];
  /** With a result, only those that still count beside it. */
  scores(student: string, fingerprint: string, result?: Result): Record<string, number>;
  fix(student: string, fingerprint: string): Fix | undefined;
}

export interface WorkToGrade {
  student: Student;
  load(): Promise<Pick<GradedWork, 'submission' | 'fingerprint'>>;
}

/** The marks that decide whether the checks that need theirs are run. */
export function settledAmong(scores: Record<string, number>, needed: string[]): Record<string, number> {
  return Object.fromEntries(Object.entries(scores).filter(([id]) => needed.includes(id)));
}

/** Grades the submissions of a class, and keeps the results for the next run. */
export class ClassGrader {
  readonly #assignment: Assignment;
  readonly #grader: Grader;
  readonly #cache: ResultCache;
  /** The ids of the checks that others need. */
  readonly needed: string[];

  private constructor(assignment: Assignment, grader: Grader, cache: ResultCache) {
    [this.#assignment, this.#grader, this.#cache] = [assignment, grader, cache];
    const needs = new Set(grader.rubric.flatMap(({ needs = [] }) => needs));
    this.needed = grader.rubric.filter(({ check }) => needs.has(check)).map(({ id }) => id);
  }

  static async create(assignment: Assignment, runner: Runner, out: string): Promise<ClassGrader> {
    const grader = await Grader.create(assignment, runner);
    return new ClassGrader(assignment, grader, new ResultCache(out, assignment, runner.isolation, grader.rubric));
  }

  get runGroups(): RunGroups<Subject> {
    return this.#grader.runGroups;
  }

  /** Changes with the assignment, the grader and the compilers. */
  get digest(): string {
    return this.#cache.digest;
  }

  /** Hands over each result as soon as it is known. */
  async gradeAll(
    entries: WorkToGrade[],
    { decisions, jobs, workers }: { decisions: Decisions; jobs: number; workers?: Workers },
    onGraded: (work: GradedWork, wasCached: boolean) => void,
  ): Promise<void> {
    const gradeEntry = async ({ student, load }: WorkToGrade): Promise<void> => {
      const { submission: handedIn, fingerprint } = await load();
      const fix = decisions.fix(student.id, fingerprint);
      const fixed = fix && changedCopy(handedIn, fix.changes);
      // A fix that is only tried must not push the work's own result out of the cache.
      const [submission, slot] = fixed ? [fixed, `fixed/${student.id}`] : [handedIn, student.id];
      const known = [...(this.#assignment.definition.answers ?? []), ...decisions.answers()];
      const key = this.#cache.keyFor(submission);
      const settledBeside = (result?: Result): Record<string, number> =>
        settledAmong(decisions.scores(student.id, fingerprint, result), this.needed);
      const answers = new Answers(known);
      const cached = this.#cache.read(slot, key, answers);
      let [graded, rounds] = [cached, 0];
      // Only a result shows whether an override still counts, and with it whether the checks that need it should run.
      while (!graded || !isDeepStrictEqual(graded.settled, settledBeside(graded.result))) {
        const task = { submission, known, settled: settledBeside(graded?.result) };
        const { result, consulted } = (await workers?.grade(task)) ?? (await gradeTask(this.#grader, task));
        graded = {
          result,
          settled: task.settled,
          consulted: consulted.map((id) => [id, answers.choiceFor(id) ?? null]),
        };
        this.#cache.write(slot, key, graded);
        // A program whose verdict comes and goes must not keep this going.
        if (++rounds > this.needed.length + 1) break;
      }
      const result = fixed ? chargedFor(fix, graded.result) : graded.result;
      onGraded({ student, submission: handedIn, fingerprint, ...graded, result, fix }, graded === cached);
    };
    const limit = pLimit(jobs);
    await limit.map(entries, gradeEntry).finally(() => limit.clearQueue());
  }
}

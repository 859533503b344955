import pLimit from 'p-limit';
import type { Assignment } from '../assignment/load.ts';
import type { Pools } from '../checks/pool.ts';
import { type Answer, Answers } from '../core/answers.ts';
import type { GradedWork } from '../core/result.ts';
import { fingerprintOf } from '../core/submission.ts';
import type { ClassEntry } from '../intake/open-export.ts';
import type { Runner } from '../languages/runner.ts';
import { Grader } from './grader.ts';
import { ResultCache } from './result-cache.ts';
import { gradeTask, type Workers } from './workers.ts';

/** What people have decided so far. It is asked afresh for each submission. */
export interface Decisions {
  /** They come on top of the assignment's own. */
  answers(): Answer[];
  scores(student: string, fingerprint: string): Record<string, number>;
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

  get pools(): Pools {
    return this.#grader.pools;
  }

  /** Changes with the assignment, the grader and the compilers. */
  get setting(): string {
    return this.#cache.setting;
  }

  /** Hands over each result as soon as it is known. */
  async gradeAll(
    entries: ClassEntry[],
    { decisions, jobs, workers }: { decisions: Decisions; jobs: number; workers?: Workers },
    onGraded: (work: GradedWork, wasCached: boolean) => void,
  ): Promise<void> {
    const gradeEntry = async ({ student, load }: ClassEntry): Promise<void> => {
      const submission = await load();
      const fingerprint = fingerprintOf(submission);
      const known = [...(this.#assignment.definition.answers ?? []), ...decisions.answers()];
      const scores = Object.entries(decisions.scores(student.id, fingerprint));
      const settled = Object.fromEntries(scores.filter(([id]) => this.needed.includes(id)));
      const key = this.#cache.keyFor(submission, fingerprint, settled);
      const cached = this.#cache.read(student.id, key, new Answers(known));
      if (cached) return onGraded({ student, submission, fingerprint, result: cached, settled }, true);
      const task = { submission, known, settled };
      const { result, consulted } = (await workers?.grade(task)) ?? (await gradeTask(this.#grader, task));
      this.#cache.write(student.id, key, result, consulted, new Answers(known));
      onGraded({ student, submission, fingerprint, result, settled }, false);
    };
    const limit = pLimit(jobs);
    await limit.map(entries, gradeEntry).finally(() => limit.clearQueue());
  }
}

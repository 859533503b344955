import { dirname } from 'node:path';
import { exportsOf, namedFiles } from '../assignment/files.ts';
import type { Assignment } from '../assignment/load.ts';
import { referencePath } from '../assignment/reference.ts';
import type { CommonFields } from '../checks/fields.ts';
import type { Part, Subject } from '../checks/kind.ts';
import { kindOfCheck } from '../checks/registry.ts';
import { GradewrightError, reasonOf } from '../core/errors.ts';
import { baseName } from '../core/paths.ts';
import { type CheckResult, isPending, type Result } from '../core/result.ts';
import type { Submission } from '../core/submission.ts';
import { doesNotCompile } from '../languages/compile-errors.ts';
import type { Language } from '../languages/language.ts';
import { NoProgram, type Program } from '../languages/program.ts';
import { languageOf } from '../languages/registry.ts';
import type { Runner } from '../languages/runner.ts';
import { loadExports } from '../modules/exports.ts';
import { Scorecard } from './scorecard.ts';

export interface GradeOptions {
  /** In place of the assignment's own, as for its reference. */
  language?: Language;
  /** The ids of the checks to run. */
  only?: Set<string>;
  /** Stops at the first failure, where only its existence matters. */
  untilFailure?(check: CheckResult): boolean;
}

/** One line of the rubric: a part of a check, with all that the check says about it. */
export interface RubricLine extends Omit<Part, keyof CommonFields>, CommonFields {
  /** The id of its check. */
  check: string;
}

/** Grades submissions to one assignment. */
export class Grader {
  readonly rubric: RubricLine[];
  readonly #assignment: Assignment;
  readonly #runner: Runner;

  private constructor(assignment: Assignment, runner: Runner, rubric: RubricLine[]) {
    this.#assignment = assignment;
    this.#runner = runner;
    this.rubric = rubric;
  }

  /** Reads all of the assignment's files now, so that a fault in one stops the run before anyone is graded. */
  static async create(assignment: Assignment, runner: Runner): Promise<Grader> {
    const { checks } = assignment.definition;
    if (checks.length === 0) {
      throw new GradewrightError(
        `${assignment.file} has no checks yet. Make the first with \`grade record --new NAME\`.`,
      );
    }
    const own = [
      assignment.file,
      referencePath(assignment) ?? [],
      ...checks.map((check) => namedFiles(assignment, check)),
    ];
    runner.hide([...new Set(own.flat().map(dirname))]);
    const exports = await loadExports(exportsOf(assignment, checks), assignment.resolve);
    const rubric = checks.flatMap((check) =>
      kindOfCheck(check)
        .load(check, assignment, exports)
        .map((part): RubricLine => ({ ...check, ...part, check: check.id })),
    );
    return new Grader(assignment, runner, rubric);
  }

  /** It rejects only when nothing can be graded on this machine, as when there is no JDK. */
  async grade(submission: Submission, options: GradeOptions = {}): Promise<Result> {
    const result = await this.#gradeOnce(submission, options, false);
    // The grader's own failure may be a passing one, such as a process that was killed.
    return result.checks.some(({ status }) => status === 'error') ? this.#gradeOnce(submission, options, true) : result;
  }

  async #gradeOnce(submission: Submission, options: GradeOptions, alone: boolean): Promise<Result> {
    const { definition, spec, languages } = this.#assignment;
    const { only } = options;
    const checks = this.rubric.filter(({ id, check }) => !only || only.has(id) || only.has(check));
    const card = new Scorecard(this.#assignment.name, this.#runner.isolation, submission.notes);
    if (submission.problem) return card.withProblem(checks, 'review', submission.problem);
    if (submission.files.every(({ bytes }) => bytes.length === 0))
      return card.withProblem(checks, 'failed', `${submission.name} is empty.`);

    let program: Program;
    try {
      const language = options.language ?? languageOf(submission, languages, spec.entry);
      const preparer = this.#runner.preparerOf(language);
      program = await preparer.prepare(this.#withoutLeftovers(submission), spec, alone);
    } catch (error) {
      if (error instanceof GradewrightError) throw error;
      if (error instanceof NoProgram) return card.withProblem(checks, 'review', error.message);
      return card.withProblem(checks, 'error', `The grader failed: ${reasonOf(error)}.`);
    }
    try {
      const subject: Subject = { submission, program, spec, notes: [], once: remembering() };
      for (const line of checks) {
        const blocker = card.checks.find(
          ({ status }, index) => status !== 'passed' && line.needs?.includes(checks[index]?.check ?? ''),
        );
        card.add(line, blocker ? blockedBy(blocker) : await judge(line, subject));
        if (options.untilFailure?.(card.checks.at(-1) as CheckResult)) break;
      }
      // What the reference is named is the instructor's own affair.
      card.notes.push(...(options.language ? [] : program.notes), ...subject.notes);
      if (!options.language && !options.only) card.penalise(program.deviations, definition.penalties);
      return card.result(program.compileErrors.length > 0 ? doesNotCompile(program.compileErrors).message : undefined);
    } finally {
      // A clean-up that fails says nothing about the program.
      await program.close().catch(() => undefined);
    }
  }

  /** A file that the checks plant or compare must start as they say, not as the student's own last run left it. */
  #withoutLeftovers(submission: Submission): Submission {
    const named = this.rubric.flatMap(({ managedFiles = [] }) => managedFiles);
    const managed = new Set(named.map((path) => baseName(path).toLowerCase()));
    return { ...submission, files: submission.files.filter(({ path }) => !managed.has(baseName(path).toLowerCase())) };
  }
}

/** A check that waits on an undecided one is undecided too, never a zero. */
function blockedBy(blocker: CheckResult): Pick<CheckResult, 'status' | 'message'> {
  if (isPending(blocker))
    return { status: blocker.status, message: `It depends on ${blocker.id}, which is not decided yet.` };
  return {
    status: 'skipped',
    message: blocker.status === 'skipped' ? blocker.message : `Not run until ${blocker.id} passes.`,
  };
}

async function judge(line: RubricLine, subject: Subject): Promise<Pick<CheckResult, 'status' | 'message'>> {
  try {
    return await line.judge(subject);
  } catch (error) {
    return { status: 'error', message: `The grader failed, not the program: ${reasonOf(error)}` };
  }
}

function remembering(): Subject['once'] {
  const made = new Map<string, unknown>();
  return <Made>(key: string, work: () => Made): Made => {
    if (!made.has(key)) made.set(key, work());
    return made.get(key) as Made;
  };
}

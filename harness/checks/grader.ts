import { dirname } from 'node:path';
import { assignmentFiles } from '../assignment/files.ts';
import type { Assignment } from '../assignment/load.ts';
import { type Exports, loadExports } from '../assignment/modules.ts';
import { referencePath } from '../assignment/reference.ts';
import type { Check } from '../assignment/schema.ts';
import { GradewrightError, reasonOf } from '../core/errors.ts';
import { type CheckResult, isPending, type Result } from '../core/result.ts';
import type { Submission } from '../core/submission.ts';
import { type Language, languageOf } from '../run/language.ts';
import { baseName, doesNotCompile, NoProgram, type Program } from '../run/program.ts';
import type { Runner } from '../run/runner.ts';
import { checkManually } from './manual.ts';
import { checkMethod } from './method.ts';
import { Scenarios } from './scenario/scenarios.ts';
import { Scorecard } from './scorecard.ts';
import { checkSource } from './source.ts';
import { checkTranscript, type Golden, readGolden } from './transcript.ts';
import type { Verdict } from './verdict.ts';

export interface GradeOptions {
  /** In place of the assignment's own, as for its reference. */
  language?: Language;
  /** The ids of the checks to run. */
  only?: Set<string>;
  /** Shares no runtime with earlier submissions. */
  alone?: boolean;
  /** Stops at the first failure, where only its existence matters. */
  untilFailure?(check: CheckResult): boolean;
}

/** Grades submissions to one assignment. */
export class Grader {
  readonly #assignment: Assignment;
  readonly #runner: Runner;
  readonly #goldens: Map<string, Golden>;
  readonly #exports: Exports;

  private constructor(assignment: Assignment, runner: Runner, goldens: Map<string, Golden>, exports: Exports) {
    this.#assignment = assignment;
    this.#runner = runner;
    this.#goldens = goldens;
    this.#exports = exports;
  }

  /** Reads all of the assignment's files now, so that a fault in one stops the run before anyone is graded. */
  static async create(assignment: Assignment, runner: Runner): Promise<Grader> {
    if (assignment.definition.checks.length === 0) {
      throw new GradewrightError(
        `${assignment.file} has no checks yet. Make the first with \`grade record --new NAME\`.`,
      );
    }
    const own = [
      assignment.file,
      referencePath(assignment) ?? [],
      assignmentFiles(assignment, assignment.definition.checks, false),
    ];
    runner.hide([...new Set(own.flat().map(dirname))]);
    const goldens = new Map<string, Golden>();
    for (const { id, transcript, inputs } of assignment.definition.checks) {
      try {
        if (transcript) goldens.set(id, readGolden(assignment.resolve(transcript)));
      } catch (error) {
        throw inputs
          ? new GradewrightError(`${reasonOf(error)}\nTo make it from the reference, run \`grade record --accept\`.`)
          : error;
      }
    }
    return new Grader(assignment, runner, goldens, await loadExports(assignment));
  }

  /** It rejects only when nothing can be graded on this machine, as when there is no JDK. */
  async grade(submission: Submission, options: GradeOptions = {}): Promise<Result> {
    const { definition, spec, languages } = this.#assignment;
    const checks = definition.checks.filter(({ id }) => options.only?.has(id) ?? true);
    const card = new Scorecard(this.#assignment.name, this.#runner.isolation, submission.notes);
    if (submission.problem) return card.withProblem(checks, 'review', submission.problem);
    if (submission.files.every(({ bytes }) => bytes.length === 0))
      return card.withProblem(checks, 'failed', `${submission.name} is empty.`);

    let program: Program;
    try {
      program = await this.#runner.prepare(
        this.#withoutLeftovers(submission),
        options.language ?? languageOf(submission, languages, spec.entry),
        spec,
        options.alone,
      );
    } catch (error) {
      if (error instanceof GradewrightError) throw error;
      if (error instanceof NoProgram) return card.withProblem(checks, 'review', error.message);
      return card.withProblem(checks, 'error', `The grader failed: ${reasonOf(error)}.`);
    }
    try {
      // What the reference is named is the instructor's own affair.
      if (!options.language) card.notes.push(...program.notes);
      const scenarios = new Scenarios({ program, spec }, card.notes);
      for (const check of checks) {
        const blocker = card.checks.find(({ id, status }) => check.needs?.includes(id) && status !== 'passed');
        if (blocker) card.add(check, blockedBy(blocker));
        else card.add(check, await this.#judge(check, submission, program, scenarios).catch(asError));
        if (program.mustRunAlone?.()) return await this.grade(submission, { ...options, alone: true });
        if (options.untilFailure?.(card.checks.at(-1) as CheckResult)) break;
      }
      if (!options.language && !options.only) card.penalise(program.deviations, definition.penalties);
      return card.result(program.compileErrors.length > 0 ? doesNotCompile(program.compileErrors).message : undefined);
    } finally {
      await program.close();
    }
  }

  /** A file that the transcripts plant or compare must start as they say, not as the student's own last run left it. */
  #withoutLeftovers(submission: Submission): Submission {
    const named = [...this.#goldens.values()].flatMap(({ before, after }) => Object.keys({ ...before, ...after }));
    const managed = new Set(named.map((path) => baseName(path).toLowerCase()));
    return { ...submission, files: submission.files.filter(({ path }) => !managed.has(baseName(path).toLowerCase())) };
  }

  async #judge(check: Check, submission: Submission, program: Program, scenarios: Scenarios): Promise<Verdict> {
    const { definition, spec } = this.#assignment;
    const whitespace = { ...definition.whitespace, ...check.whitespace };
    const golden = this.#goldens.get(check.id);
    if (check.manual !== undefined) return checkManually(submission, check);
    if (check.source) return checkSource(program, check.source);
    if (check.method) return checkMethod({ program, spec }, check, whitespace);
    if (!golden) return scenarios.check(check.id, this.#exports.get(check.scenario ?? '') as () => Promise<unknown>);
    const verdict = await checkTranscript({ program, spec }, check, golden, whitespace);
    const explain = this.#exports.get(definition.hints ?? '');
    if (explain && verdict.difference && !verdict.hint)
      verdict.hint = await scenarios.hint(explain, verdict.difference);
    return verdict;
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

function asError(error: unknown): Pick<CheckResult, 'status' | 'message'> {
  return { status: 'error', message: `The grader failed, not the program: ${reasonOf(error)}` };
}

import { dirname } from 'node:path';
import { namedFiles } from '../assignment/files.ts';
import type { Assignment } from '../assignment/load.ts';
import { programSpecs, wholeSpec } from '../assignment/programs.ts';
import { referencePath, solutionOf } from '../assignment/reference.ts';
import { kindOfCheck, usesOf } from '../checks/registry.ts';
import type { Subject } from '../checks/subject.ts';
import { Answers } from '../core/answers.ts';
import { GradewrightError, MissingTool, reasonOf } from '../core/errors.ts';
import { baseName } from '../core/paths.ts';
import { remembering } from '../core/remember.ts';
import { type CheckResult, isPending, type Result } from '../core/result.ts';
import type { Submission } from '../core/submission.ts';
import { doubted, type Verdict } from '../core/verdict.ts';
import { doesNotCompile } from '../languages/compile-errors.ts';
import type { Language } from '../languages/language.ts';
import type { Program, ProgramSpec } from '../languages/program.ts';
import { MissingProgram, NoProgram } from '../languages/program.ts';
import type { Runner } from '../languages/runner.ts';
import type { RunGroups } from '../wording/run-groups.ts';
import { DATED, datedCheck, recordedChecks } from './dated-recordings.ts';
import { startFramework } from './framework-trial.ts';
import { allowingForEncoding } from './guessed-encoding.ts';
import { Programs, referenceFailsToBuild } from './programs.ts';
import { judgeWithRetrials } from './retrials.ts';
import { loadRubric, type RubricLine } from './rubric.ts';
import { Scorecard } from './scorecard.ts';
import { unfinishedResult } from './unfinished.ts';

export interface GradeOptions {
  /** In place of the assignment's own, as for its reference. */
  language?: Language;
  /** The ids of the checks to run. */
  only?: Set<string>;
  /** In place of the assignment's own. */
  answers?: Answers;
  /** A person's scores, which decide whether the checks that need those run. */
  settled?: Record<string, number>;
  /** Sets the program's clock ahead. */
  secondsAhead?: number;
  /** Stops at the first failure, where only its existence matters. */
  untilFailure?(check: CheckResult): boolean;
  /** Told before each check what would stand if the grading were stopped there. */
  onProgress?(sofar: Result): void;
}

type Judged = Pick<CheckResult, 'status' | 'message'> & Pick<Verdict, 'questions'>;

/** Grades submissions to one assignment. */
export class Grader {
  readonly rubric: RubricLine[];
  readonly runGroups: RunGroups<Subject>;
  readonly #assignment: Assignment;
  readonly #runner: Runner;
  readonly #specs: Map<string, ProgramSpec>;
  readonly #once: Subject['once'] = remembering();
  /** Why the test framework does not start here, once that is known. */
  #frameworkFault: string | undefined;

  private constructor(assignment: Assignment, runner: Runner, rubric: RubricLine[], runGroups: RunGroups<Subject>) {
    this.#assignment = assignment;
    this.#runner = runner;
    this.#specs = programSpecs(assignment);
    this.rubric = rubric;
    this.runGroups = runGroups;
  }

  /** Reads all of the assignment's files now, so that a fault in one stops the run before anyone is graded. */
  static async create(assignment: Assignment, runner: Runner): Promise<Grader> {
    const { checks } = assignment.definition;
    if (checks.length === 0) {
      throw new GradewrightError(
        `${assignment.file} has no checks yet. Make them with \`grade explore --accept\`, or one at a time with \`grade record --new NAME\`.`,
      );
    }
    const own = [
      assignment.file,
      referencePath(assignment) ?? [],
      ...checks.map((check) => namedFiles(assignment, check)),
      ...checks.map((check) => usesOf(check).secrets.map(assignment.resolve)),
    ];
    runner.hide([...new Set(own.flat().map(dirname))]);
    const { rubric, runGroups } = await loadRubric(assignment, runner);
    return new Grader(assignment, runner, rubric, runGroups);
  }

  /** It rejects only when nothing can be graded on this machine, as when there is no JDK. */
  async grade(submission: Submission, options: GradeOptions = {}): Promise<Result> {
    const result = await this.#gradeOnce(submission, options, false);
    if (await this.#findsFrameworkAtFault(result)) return this.#gradeOnce(submission, options, false);
    if (result.checks.every(({ status }) => status !== 'error')) return result;
    // The grader's own failure may be a passing one, such as a process that was killed. Meanwhile this result stands.
    options.onProgress?.(result);
    return this.#gradeOnce(submission, { ...options, onProgress: undefined }, true);
  }

  /** A recorded check that the solution fails, now or so much later, if it reads the clock. */
  datedCheck(secondsAhead: number = 0): Promise<string | undefined> {
    return this.#once(`a dated check in ${secondsAhead} s`, () =>
      datedCheck(this.#assignment, (solution, options) =>
        this.#gradeOnce(
          solution,
          { ...options, secondsAhead, untilFailure: ({ status }) => status === 'failed' },
          true,
        ),
      ),
    );
  }

  /** A kit has no reference to show that its framework runs on this machine. So where no test passes, that is tried. */
  async #findsFrameworkAtFault({ checks }: Result): Promise<boolean> {
    const { languages } = this.#assignment;
    const tests = checks.filter(({ id }) => this.rubric.some((line) => line.id === id && this.#isTest(line)));
    const fates = new Set(tests.map(({ status }) => status));
    if (fates.has('passed') || !fates.has('failed')) return false;
    if (await this.#once('the solution', () => solutionOf(this.#assignment))) return false;
    const start = (): Promise<unknown> =>
      startFramework(languages[0] as Language, wholeSpec(this.#assignment), this.#runner);
    this.#frameworkFault = await this.#once('the framework', start).then(() => undefined, reasonOf);
    return this.#frameworkFault !== undefined;
  }

  #isTest({ check }: RubricLine): boolean {
    return this.#assignment.definition.checks.some((each) => each.id === check && kindOfCheck(each).runs === 'tests');
  }

  async #gradeOnce(submission: Submission, options: GradeOptions, alone: boolean): Promise<Result> {
    const { definition } = this.#assignment;
    const { only, answers = new Answers(definition.answers) } = options;
    const checks = this.rubric.filter(({ id, check }) => !only || only.has(id) || only.has(check));
    const card = new Scorecard(this.#assignment.name, this.#runner.isolation, submission.notes);
    if (submission.problem) return card.withProblem(checks, 'review', submission.problem);
    if (submission.files.every(({ bytes }) => bytes.length === 0))
      return card.withProblem(checks, 'failed', `${submission.name} is empty.`);

    const tellProgress = (): void =>
      options.onProgress?.(unfinishedResult(card.result(undefined), checks.slice(card.checks.length)));
    tellProgress();

    const programs = new Programs(this.#assignment, this.#specs, this.#runner, this.#withoutLeftovers(submission), {
      ...options,
      alone,
    });
    const prepare = (entry?: string): Promise<Program> =>
      options.language ? programs.of(entry) : this.#fairlyBuilt(programs, entry);
    try {
      // With one program, whatever keeps it from being prepared is the whole submission's problem.
      const isAllOne =
        this.#specs.size === 1 && !definition.checks.some((check) => kindOfCheck(check).runs === 'the reference');
      const obstacle = isAllOne ? await prepare().then(() => undefined, unprepared) : undefined;
      if (obstacle) return card.withProblem(checks, obstacle.status, obstacle.message);
      const notes: string[] = [];
      const hiddenPrograms = new Set<Program>();
      const subjects = remembering();
      const subjectOf = async (entry: string | undefined): Promise<Subject> => {
        const [spec, program] = [programs.specOf(entry), await prepare(entry)];
        return subjects(spec.entry, (): Subject => {
          const own = checks.filter((line) => line.judge && programs.specOf(line.entry) === spec);
          if (spec.entry !== this.#assignment.spec.entry && own.every(({ hidden }) => hidden))
            hiddenPrograms.add(program);
          program.foresee?.(() => own.flatMap(({ foreseenRuns }) => foreseenRuns?.({ program, spec }) ?? []));
          return { submission, program, spec, notes, answers, once: remembering() };
        });
      };
      const judge = async (line: RubricLine): Promise<Judged> => {
        const { judgeWork } = line;
        if (judgeWork) return judgeSafely(async () => judgeWork({ submission, notes, answers, subjectOf }));
        if (this.#frameworkFault && this.#isTest(line))
          return { status: 'error', message: `The grader failed, not the program: ${this.#frameworkFault}` };
        const subject = await subjectOf(line.entry).catch(unprepared);
        if ('status' in subject) return subject;
        return judgeSafely(async () => {
          const verdict = allowingForEncoding(await judgeWithRetrials(subject, line), subject);
          return options.language ? verdict : this.#allowingForClock(verdict, line);
        });
      };
      for (const line of checks) {
        const blocker = card.checks
          .filter((_, index) => line.needs?.includes(checks[index]?.check ?? ''))
          .map((check) => asSettled(check, options.settled?.[check.id]))
          .find(({ status }) => status !== 'passed');
        card.add(
          line,
          blocker ? { ...blockedBy(blocker), questions: card.questionsOf(blocker.id) } : await judge(line),
        );
        card.note(notes.splice(0), line.hidden);
        if (card.checks.length < checks.length) tellProgress();
        if (options.untilFailure?.(card.checks.at(-1) as CheckResult)) break;
      }
      const prepared = await programs.all();
      // What the reference is named is the instructor's own affair.
      for (const program of options.language ? [] : prepared) card.note(program.notes, hiddenPrograms.has(program));
      if (!options.language && !options.only)
        card.penalise([...new Set(prepared.flatMap(({ deviations }) => deviations))], definition.penalties);
      const errors = this.#specs.size === 1 ? (prepared[0]?.compileErrors ?? []) : [];
      return card.result(errors.length > 0 ? doesNotCompile(errors).message : undefined, [...answers.used.values()]);
    } finally {
      await programs.close();
    }
  }

  /** A solution that follows the clock may pass some checks by luck, so one that it fails puts them all in doubt. */
  async #allowingForClock(verdict: Verdict, { check }: RubricLine): Promise<Verdict> {
    const isInDoubt = verdict.status === 'failed' && recordedChecks(this.#assignment).has(check);
    return isInDoubt && (await this.datedCheck()) ? doubted(DATED, verdict) : verdict;
  }

  /** A build that fails for the reference too says nothing about the student. */
  async #fairlyBuilt(programs: Programs, wanted: string | undefined): Promise<Program> {
    const program = await programs.of(wanted);
    if (program.compileErrors.length === 0 || !this.#assignment.languages.some((each) => each.hasAuthorsBuild))
      return program;
    const { entry } = programs.specOf(wanted);
    if (!(await this.#once(entry, () => referenceFailsToBuild(this.#assignment, this.#runner, entry)))) return program;
    throw new Error("the build command fails for the assignment's own solution too. `grade verify` says why");
  }

  /** A file that the checks plant or compare must start as they say, not as the student's own last run left it. */
  #withoutLeftovers(submission: Submission): Submission {
    const named = this.rubric.flatMap(({ managedFiles = [] }) => managedFiles);
    const managed = new Set(named.map((path) => baseName(path).toLowerCase()));
    return { ...submission, files: submission.files.filter(({ path }) => !managed.has(baseName(path).toLowerCase())) };
  }
}

function asSettled(check: CheckResult, score: number | undefined): CheckResult {
  if (score === undefined) return check;
  return { ...check, status: score >= (check.extraCredit ?? check.maxScore) ? 'passed' : 'failed' };
}

/** A check that waits on an undecided one is undecided too, never a zero. */
function blockedBy(blocker: CheckResult): Judged {
  if (isPending(blocker))
    return { status: blocker.status, message: `It depends on ${blocker.id}, which is not decided yet.` };
  return {
    status: 'skipped',
    message: blocker.status === 'skipped' ? blocker.message : `Not run until ${blocker.id} passes.`,
  };
}

function unprepared(error: unknown): Judged {
  if (error instanceof GradewrightError) throw error;
  if (error instanceof NoProgram)
    return { status: error instanceof MissingProgram ? 'failed' : 'review', message: error.message };
  return { status: 'error', message: `The grader failed: ${reasonOf(error)}.` };
}

async function judgeSafely(judge: () => Promise<Verdict>): Promise<Judged> {
  try {
    return await judge();
  } catch (error) {
    if (error instanceof NoProgram) return unprepared(error);
    if (error instanceof MissingTool) throw error;
    return { status: 'error', message: `The grader failed, not the program: ${reasonOf(error)}` };
  }
}

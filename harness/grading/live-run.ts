import { randomUUID } from 'node:crypto';
import type { Assignment } from '../assignment/load.ts';
import { programSpecs } from '../assignment/programs.ts';
import { Run } from '../checks/run.ts';
import { GradewrightError } from '../core/errors.ts';
import type { Submission } from '../core/submission.ts';
import { doesNotCompile } from '../languages/compile-errors.ts';
import { NoProgram } from '../languages/program.ts';
import type { Runner } from '../languages/runner.ts';
import type { FileContents } from '../sandbox/scratch.ts';
import { Programs } from './programs.ts';

export const ENDED_WELL = 'The program ended.';

export interface LiveTurn {
  output: string;
  /** Set once it has ended: how, as a sentence. */
  ending?: string;
}

/** A student's program with a person at the keyboard, under the same limits as when it is graded. */
export class LiveRun {
  readonly #programs: Programs;
  readonly #run: Run;

  private constructor(programs: Programs, run: Run) {
    [this.#programs, this.#run] = [programs, run];
  }

  static async start(
    assignment: Assignment,
    runner: Runner,
    submission: Submission,
    { entry, files }: { entry?: string; files?: FileContents },
  ): Promise<LiveRun> {
    if (submission.problem) throw new GradewrightError(submission.problem);
    const specs = programSpecs(assignment);
    // A check that a person marks may name a program that no other check runs.
    const named = [assignment.spec.entry, ...assignment.definition.checks.map((check) => check.entry)];
    if (entry !== undefined && !specs.has(entry) && named.includes(entry))
      specs.set(entry, { ...assignment.spec, entry, otherEntries: [...specs.keys()] });
    if (entry !== undefined && !specs.has(entry))
      throw new GradewrightError(`The assignment has no program ${entry}. It has ${[...specs.keys()].join(', ')}.`);
    const whole = new Map([...specs].map(([name, spec]) => [name, { ...spec, isLibrary: false }]));
    const programs = new Programs(assignment, whole, runner, submission, { alone: true });
    try {
      const program = await programs.of(entry);
      if (program.compileErrors.length > 0) throw new GradewrightError(doesNotCompile(program.compileErrors).message);
      if (!program.seesReads)
        throw new GradewrightError('On this system the grader cannot tell when this program waits for input.');
      // The title seeds its chance, which should differ from play to play.
      const run = await Run.open({ program, spec: programs.specOf(entry) }, randomUUID(), { files });
      await run.advance();
      return new LiveRun(programs, run);
    } catch (error) {
      await programs.close();
      throw error instanceof NoProgram ? new GradewrightError(error.message) : error;
    }
  }

  get turn(): LiveTurn {
    const { output, ending } = this.#run.turn;
    return { output, ending: ending && (this.#run.record.ending ?? ENDED_WELL) };
  }

  /** With no line, it closes the input. */
  async type(line: string | undefined): Promise<LiveTurn> {
    if (line === undefined) this.#run.session.endInput();
    await (line === undefined ? this.#run.advance() : this.#run.type(line));
    return this.turn;
  }

  async close(): Promise<void> {
    await this.#run.session.close();
    await this.#programs.close();
  }
}

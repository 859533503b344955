import type { Assignment } from '../assignment/load.ts';
import { programSpecs } from '../assignment/programs.ts';
import { readReference } from '../assignment/reference.ts';
import { GradewrightError } from '../core/errors.ts';
import type { Submission } from '../core/submission.ts';
import { doesNotCompile } from '../languages/compile-errors.ts';
import type { Language } from '../languages/language.ts';
import type { Program, ProgramSpec } from '../languages/program.ts';
import { NoProgram } from '../languages/program.ts';
import { languageOf } from '../languages/registry.ts';
import type { Runner } from '../languages/runner.ts';
import { withClockAhead } from './dated-recordings.ts';

/** One submission's programs. Each is prepared when it is first needed. */
export class Programs {
  readonly #prepare: (spec: ProgramSpec) => Promise<Program>;
  readonly #specs: Map<string, ProgramSpec>;
  readonly #made = new Map<ProgramSpec, Promise<Program>>();

  constructor(
    assignment: Assignment,
    specs: Map<string, ProgramSpec>,
    runner: Runner,
    submission: Submission,
    options: { language?: Language; alone?: boolean; secondsAhead?: number },
  ) {
    this.#specs = specs;
    this.#prepare = async (spec) => {
      const language = options.language ?? languageOf(submission, assignment.languages, spec.entry);
      const program = await runner.prepare(language, submission, spec, options.alone ?? false);
      return options.secondsAhead ? withClockAhead(program, options.secondsAhead) : program;
    };
  }

  /** With no entry, or one that no check runs, it is the assignment's first. */
  specOf(entry: string | undefined): ProgramSpec {
    return this.#specs.get(entry ?? '') ?? ([...this.#specs.values()][0] as ProgramSpec);
  }

  of(entry: string | undefined): Promise<Program> {
    const spec = this.specOf(entry);
    const program = this.#made.get(spec) ?? this.#prepare(spec);
    this.#made.set(spec, program);
    return program;
  }

  /** Those that could be prepared. */
  async all(): Promise<Program[]> {
    const settled = await Promise.allSettled(this.#made.values());
    return settled.flatMap((each) => (each.status === 'fulfilled' ? [each.value] : []));
  }

  async close(): Promise<void> {
    // A clean-up that fails says nothing about the program.
    await Promise.allSettled((await this.all()).map((program) => program.close()));
  }
}

/** The instructor's solution, prepared for whichever entry is asked for. It is read only if it is needed. */
export class ReferencePrograms {
  readonly #open: () => Promise<{ programs: Programs; path: string }>;
  #opened: Promise<{ programs: Programs; path: string }> | undefined;

  constructor(assignment: Assignment, runner: Runner, more: string[] = []) {
    this.#open = async () => {
      const { submission, language, path } = await readReference(assignment);
      const specs = programSpecs(assignment);
      for (const entry of more) specs.set(entry, { ...assignment.spec, ...specs.get(entry), entry, isLibrary: false });
      return { path, programs: new Programs(assignment, specs, runner, submission, { language }) };
    };
  }

  async of(entry: string): Promise<Program> {
    this.#opened ??= this.#open();
    const { programs, path } = await this.#opened;
    const program = await programs.of(entry).catch((error: unknown) => {
      throw error instanceof NoProgram ? new GradewrightError(`The reference: ${error.message}`) : error;
    });
    if (program.compileErrors.length > 0)
      throw new GradewrightError(`${path}: ${doesNotCompile(program.compileErrors).message}`);
    return program;
  }

  async close(): Promise<void> {
    await (await this.#opened?.catch(() => undefined))?.programs.close();
  }
}

/** It is false where there is no reference to try, as in a kit. */
export async function referenceFailsToBuild(assignment: Assignment, runner: Runner, entry: string): Promise<boolean> {
  const reference = await readReference(assignment).catch(() => undefined);
  if (!reference) return false;
  const programs = new Programs(assignment, programSpecs(assignment), runner, reference.submission, reference);
  try {
    return (await programs.of(entry)).compileErrors.length > 0;
  } finally {
    await programs.close();
  }
}

import { availableParallelism } from 'node:os';
import type { Isolation } from '../core/result.ts';
import type { Submission } from '../core/submission.ts';
import { inAutograder, looksIntoAutograder, relocatedFile } from './gradescope-paths.ts';
import type { Language, Preparer, RunnerOptions } from './language.ts';
import { emptyProgramIn, partedByTester, withOutsideTests } from './outside-tests.ts';
import type { Program, ProgramSpec } from './program.ts';
import { languageOfFile } from './registry.ts';
import { withTestCommands } from './reported/command.ts';
import { withProvided } from './with-provided.ts';

/** A job spends part of its time waiting for a compiler or an answer, so one more than the cores keeps them all busy. */
export const DEFAULT_JOBS: number = availableParallelism() + 1;

/** Makes submissions ready to run, in any language, and keeps what they share. */
export class Runner {
  readonly #options: RunnerOptions;
  readonly #preparers = new Map<Language, Preparer>();

  constructor(options: RunnerOptions) {
    this.#options = options;
  }

  get sandbox(): RunnerOptions['sandbox'] {
    return this.#options.sandbox;
  }

  get isolation(): Isolation {
    return this.#options.sandbox ? 'bubblewrap' : 'none';
  }

  preparerOf(language: Language): Preparer {
    const preparer = this.#preparers.get(language) ?? language.open(this.#options);
    this.#preparers.set(language, preparer);
    return preparer;
  }

  /** `submission` is as it was handed in. With `alone`, the program shares no runtime with earlier ones. */
  async prepare(language: Language, submission: Submission, spec: ProgramSpec, alone: boolean): Promise<Program> {
    const isHosted = spec.suites.length > 0 && looksIntoAutograder(spec);
    const provided = isHosted
      ? spec.provided.map((file) => (languageOfFile(file.path) ? relocatedFile(file) : file))
      : spec.provided;
    const { own: ownSpec, outside } = partedByTester({ ...spec, provided }, language);
    const prepare = (each: Language, work: Submission, asked: ProgramSpec): Promise<Program> =>
      this.preparerOf(each).prepare(withProvided(work, asked), asked, alone);
    const around = { submission, spec, language, sandbox: this.sandbox };
    let program = await prepare(language, submission, ownSpec);
    if (spec.suites.some(({ command }) => command)) program = withTestCommands(program, around);
    if (outside)
      program = withOutsideTests(
        program,
        await prepare(outside.tester, emptyProgramIn(outside.tester), outside.spec),
        around,
      );
    return isHosted
      ? { ...program, start: (request) => program.start(inAutograder(request, submission, spec)) }
      : program;
  }

  /** Keeps these paths out of the sandbox's sight, even where they lie inside a toolchain. */
  hide(paths: string[]): void {
    this.#options.sandbox?.secrets.push(...paths);
  }

  async close(): Promise<void> {
    await Promise.all([...this.#preparers.values()].map((preparer) => preparer.close?.()));
  }
}

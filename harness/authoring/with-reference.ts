import type { Assignment } from '../assignment/load.ts';
import { readReference } from '../assignment/reference.ts';
import { GradewrightError } from '../core/errors.ts';
import { doesNotCompile } from '../languages/compile-errors.ts';
import type { Program } from '../languages/program.ts';
import { NoProgram } from '../languages/program.ts';
import { withRunner } from '../languages/with-runner.ts';

/** Lends out the reference, ready to run. It is the instructor's own program, so it needs no sandbox. */
export async function withReference<T>(assignment: Assignment, use: (program: Program) => Promise<T>): Promise<T> {
  const { submission, language, path } = await readReference(assignment);
  return withRunner({ sandbox: 'none' }, async (runner) => {
    const program = await runner
      .preparerOf(language)
      .prepare(submission, assignment.spec, true)
      .catch((error: unknown) => {
        throw error instanceof NoProgram ? new GradewrightError(`The reference: ${error.message}`) : error;
      });
    try {
      if (program.compileErrors.length > 0)
        throw new GradewrightError(`${path}: ${doesNotCompile(program.compileErrors).message}`);
      return await use(program);
    } finally {
      await program.close();
    }
  });
}

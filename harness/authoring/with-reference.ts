import type { Assignment } from '../assignment/load.ts';
import { programSpecs } from '../assignment/programs.ts';
import { GradewrightError } from '../core/errors.ts';
import { ReferencePrograms } from '../grading/programs.ts';
import type { Program } from '../languages/program.ts';
import type { Runner } from '../languages/runner.ts';
import { withRunner } from '../languages/with-runner.ts';
import { inoperableAdvice, refusingInoperable } from './inoperable.ts';

export type ReferenceFor = (entry?: string) => Promise<Program>;

/** Lends out the reference, ready to run as a student's program does. `entry` is one that no check has yet. */
export function withReference<T>(
  assignment: Assignment,
  use: (reference: ReferenceFor) => Promise<T>,
  entry?: string,
): Promise<T> {
  return withRunner({ sandbox: 'if-available' }, (runner) => withReferenceIn(runner, assignment, use, entry));
}

export async function withReferenceIn<T>(
  runner: Runner,
  assignment: Assignment,
  use: (reference: ReferenceFor) => Promise<T>,
  entry?: string,
): Promise<T> {
  const references = new ReferencePrograms(assignment, runner, entry === undefined ? [] : [entry]);
  try {
    return await use((wanted = entry ?? assignment.spec.entry) => references.of(wanted).then(refusingInoperable));
  } finally {
    await references.close();
  }
}

/** What the instructor must know if the grader cannot operate their solution. One that does not build is another matter. */
export function adviceOnReference(assignment: Assignment): Promise<string | undefined> {
  return withReference(assignment, async (reference) => {
    for (const entry of programSpecs(assignment).keys()) {
      const advice = await reference(entry).then(inoperableAdvice, (error: unknown) => {
        if (!(error instanceof GradewrightError)) throw error;
      });
      if (advice) return advice;
    }
    return undefined;
  });
}

import type { Assignment } from '../assignment/load.ts';
import { ReferencePrograms } from '../grading/programs.ts';
import type { Program } from '../languages/program.ts';
import { withRunner } from '../languages/with-runner.ts';

export type ReferenceFor = (entry?: string) => Promise<Program>;

/** Lends out the reference, ready to run. It is the instructor's own program, so it needs no sandbox. `entry` is one that no check has yet. */
export function withReference<T>(
  assignment: Assignment,
  use: (reference: ReferenceFor) => Promise<T>,
  entry?: string,
): Promise<T> {
  return withRunner({ sandbox: 'none' }, async (runner) => {
    const references = new ReferencePrograms(assignment, runner, entry === undefined ? [] : [entry]);
    try {
      return await use((wanted = entry ?? assignment.spec.entry) => references.of(wanted));
    } finally {
      await references.close();
    }
  });
}

import { GradewrightError } from '../core/errors.ts';
import type { SubmittedFile } from '../core/submission.ts';
import { readSubmission } from '../intake/read-submission.ts';
import type { Assignment } from './load.ts';

/** The files that students start from, if the assignment names any. */
export async function readStarter({ definition, resolve }: Assignment): Promise<SubmittedFile[] | undefined> {
  if (!definition.starter) return undefined;
  const { files, entry, problem } = await readSubmission(resolve(definition.starter));
  if (problem) throw new GradewrightError(problem);
  // A named file comes with its neighbours, and the solution may be one of them.
  return files.filter(({ path }) => !entry || path === entry);
}

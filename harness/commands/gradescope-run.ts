/** Gradescope gives 0 to a run that overruns, and reads only what is in its results file. */
import type { Assignment } from '../assignment/load.ts';
import { GRADESCOPE_MINUTES } from '../assignment/schema.ts';
import { writeAtomically } from '../core/files.ts';
import type { Result } from '../core/result.ts';
import { renderGradescope } from '../report/gradescope.ts';
import { tell } from './terminal.ts';

/** The rest is for the container to start and to stop. */
const USABLE_SHARE = 0.9;
const GRADER_FAILED = 2;

/**
 * Keeps the file that GRADEWRIGHT_RESULTS names in step with the grading, so that a kill loses only one check. At the
 * deadline it prints what there is, and ends the process with whatever that is running.
 */
export async function gradeInTime(
  { definition }: Assignment,
  grade: (onProgress: (sofar: Result) => void) => Promise<Result>,
): Promise<Result> {
  const file = process.env.GRADEWRIGHT_RESULTS;
  const minutes = definition.gradescopeMinutes ?? GRADESCOPE_MINUTES;
  let latest = '';
  const keep = (result: Result): void => {
    latest = renderGradescope(result);
    if (file) writeAtomically(file, latest);
  };
  const stop = (): never => {
    process.stdout.write(latest);
    tell(
      `Stopped short of Gradescope's limit of ${minutes} minutes. To allow more, raise it there and set gradescopeMinutes.`,
    );
    process.exit(GRADER_FAILED);
  };
  const deadline = setTimeout(stop, minutes * 60_000 * USABLE_SHARE);
  try {
    const result = await grade(keep);
    keep(result);
    return result;
  } finally {
    clearTimeout(deadline);
  }
}

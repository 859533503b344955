import type { Result } from '../core/result.ts';

/** Up to release e197966, only a run's sentence said that it had called exit. */
const CALLED_EXIT = /ended the whole program by calling exit\((-?\d+)\)\.$/;

/** A result from a graded folder, whichever release wrote it. */
export function upgradedResult(result: Result): Result {
  const runs = result.runs.map((run) => {
    const status = CALLED_EXIT.exec(run?.ending ?? '')?.[1];
    return status === undefined ? run : { ...run, exitStatus: Number(status) };
  });
  return { ...result, runs };
}

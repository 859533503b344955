import type { CheckResult, Result } from '../core/result.ts';

/** Up to release e197966, only these sentences said that a run had called exit, or that a check's code did not compile. */
const CALLED_EXIT = /ended the whole program by calling exit\((-?\d+)\)\.$/;
const DOES_NOT_COMPILE = 'The code does not compile.';

/** A result from a graded folder, whichever release wrote it. */
export function upgradedResult(result: Result): Result {
  const runs = result.runs.map((run) => {
    const status = CALLED_EXIT.exec(run?.ending ?? '')?.[1];
    return status === undefined ? run : { ...run, exitStatus: Number(status) };
  });
  const checks = result.checks.map((check): CheckResult => {
    if (check.cause) return check;
    if (check.message.startsWith(DOES_NOT_COMPILE)) return { ...check, cause: 'compile' };
    return check.message === result.problem ? { ...check, cause: 'submission' } : check;
  });
  return { ...result, runs, checks };
}

import { type Assignment, loadAssignment } from './assignment/load.ts';
import { Grader } from './checks/grader.ts';
import type { Result } from './core/result.ts';
import { readSubmission } from './intake/read-submission.ts';
import { withRunner } from './run/with-runner.ts';

export { JavaRandom } from '../reference/java-random.ts';
export type { DiceProbe } from './checks/scenario/calibration.ts';
export type { Dice, Roll } from './checks/scenario/dice.ts';
export type { Attempt } from './checks/scenario/outcome.ts';
export type { Player } from './checks/scenario/player.ts';
export type { Meanings } from './checks/scenario/reading.ts';
export type { HintFunction, Scenario } from './checks/scenario/scenario.ts';
export { GradewrightError } from './core/errors.ts';
export type { CheckResult, Difference, Result } from './core/result.ts';
export { type Assignment, loadAssignment };

/** Grades a file, folder or zip, in the sandbox where this machine has one. `Result.isolation` says whether it did. */
export async function gradeSubmission(path: string, assignment: Assignment | string): Promise<Result> {
  const loaded = typeof assignment === 'string' ? loadAssignment(assignment) : assignment;
  const submission = await readSubmission(path);
  return withRunner({ sandbox: 'if-available' }, async (runner) =>
    (await Grader.create(loaded, runner)).grade(submission),
  );
}

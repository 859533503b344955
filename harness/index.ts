import { type Assignment, loadAssignment } from './assignment/load.ts';
import type { Result } from './core/result.ts';
import { Grader } from './grading/grader.ts';
import { readSubmission } from './intake/read-submission.ts';
import { withRunner } from './languages/with-runner.ts';
import './wiring.ts';

export type { DiceProbe, HintFunction, Scenario } from './checks/scenario/api.ts';
export type { Player, Query } from './checks/scenario/player.ts';
export { GradewrightError } from './core/errors.ts';
export { JavaRandom } from './core/java-random.ts';
export type { Attempt } from './core/outcome.ts';
export type { CheckResult, Difference, Result } from './core/result.ts';
export type { Dice, Roll } from './toolkits/dice/dice.ts';
export type { Meanings } from './toolkits/menus/reading.ts';
export { type Assignment, loadAssignment };

/** Grades a file, folder or zip, in the sandbox where this machine has one. `Result.isolation` says whether it did. */
export async function gradeSubmission(path: string, assignment: Assignment | string): Promise<Result> {
  const loaded = typeof assignment === 'string' ? loadAssignment(assignment) : assignment;
  const submission = await readSubmission(path);
  return withRunner({ sandbox: 'if-available' }, async (runner) =>
    (await Grader.create(loaded, runner)).grade(submission),
  );
}

/** A solution that reads the clock may give other answers than it gave on the day when it was recorded. */
import type { Assignment } from '../assignment/load.ts';
import { readReference } from '../assignment/reference.ts';
import { kindOfCheck } from '../checks/registry.ts';
import { GradewrightError } from '../core/errors.ts';
import { sourceTextOf } from '../core/notebook.ts';
import type { Result } from '../core/result.ts';
import type { Submission } from '../core/submission.ts';
import type { Language } from '../languages/language.ts';
import { mayReadClock } from '../languages/may-draw.ts';
import type { Program } from '../languages/program.ts';

export const DATED =
  "The assignment's own solution reads the clock, and does not pass its checks today. So a right program may fail this one, and a person will look at it. It has lost no points.";

type Grade = (solution: Submission, options: { language: Language; only: Set<string> }) => Promise<Result>;

export function recordedChecks({ definition }: Assignment): Set<string> {
  return new Set(definition.checks.filter((check) => kindOfCheck(check).recording).map(({ id }) => id));
}

/** The id of a recorded check that the solution fails, if it reads the clock. */
export async function datedCheck(assignment: Assignment, grade: Grade): Promise<string | undefined> {
  try {
    const { submission, language } = await readReference(assignment);
    const files = [...submission.files, ...assignment.spec.provided];
    if (!mayReadClock(files.map(sourceTextOf))) return undefined;
    const { checks, problem } = await grade(submission, { language, only: recordedChecks(assignment) });
    return problem ? undefined : checks.find(({ status }) => status === 'failed')?.id;
  } catch (error) {
    // There is no solution, or this machine lacks its language.
    if (error instanceof GradewrightError) return undefined;
    throw error;
  }
}

/** The program as it will run so much later. Only a host can set the clock. */
export function withClockAhead(program: Program, seconds: number): Program {
  const later = (own: Pick<Program, 'start'>): Pick<Program, 'start'> => ({
    start: (request) => own.start({ ...request, secondsAhead: seconds + (request.secondsAhead ?? 0) }),
  });
  const retrials = program.retrials
    ?.filter(({ isHostless }) => !isHostless)
    .map((retrial) => ({ ...retrial, prepare: () => retrial.prepare().then((other) => other && later(other)) }));
  return { ...program, ...later(program), retrials, foresee: undefined };
}

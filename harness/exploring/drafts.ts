/** Turns inputs into ordinary checks: to add to the assignment, or to grade programs on for a while. */
import { existsSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { classify } from '../assignment/consistency.ts';
import type { Assignment } from '../assignment/load.ts';
import { assignmentSchema } from '../assignment/schema.ts';
import { type AddedCheck, addChecks } from '../authoring/add-checks.ts';
import type { Check } from '../checks/registry.ts';
import { GradewrightError } from '../core/errors.ts';
import { writeAtomically } from '../core/files.ts';
import { printable } from '../core/printable.ts';
import { type CheckResult, roundPoints } from '../core/result.ts';
import type { Submission } from '../core/submission.ts';
import { discardFolder, temporaryRoot } from '../core/temporary.ts';
import { type GradeOptions, Grader } from '../grading/grader.ts';
import { exploredIds } from './names.ts';
import type { Exploring } from './solution.ts';
import type { Surface, TriedInput } from './surface.ts';

const FULL_POINTS = 100;

export interface Wanted {
  surface: Surface;
  entry: string;
  inputs: { attempt: TriedInput; reason: string }[];
}

/** A check that is to be added. `weight` is how many inputs it holds. */
export interface Drafted {
  entry: string;
  weight: number;
  /** What its id is made from, where that is no number. */
  stem?: string;
  reason?: string;
  draft(id: string): ReturnType<Surface['draft']>;
}

/** A transcript for each run, and a file of examples for each function. */
export function draftsOf(wanted: Wanted[]): Drafted[] {
  return wanted.flatMap(({ surface, entry, inputs }) =>
    (surface.kind === 'call' ? [inputs] : inputs.map((input) => [input]))
      .filter(({ length }) => length > 0)
      .map((own) => ({
        entry,
        weight: own.length,
        ...(surface.kind === 'call' ? { stem: surface.title } : { reason: own[0]?.reason }),
        draft: (id) =>
          surface.draft(
            id,
            own.map(({ attempt }) => attempt),
          ),
      })),
  );
}

/** Gives the checks that it has added. */
export function acceptDrafts(assignment: Assignment, drafts: Drafted[], points?: number): AddedCheck[] {
  const { definition, resolve } = assignment;
  const count = drafts.reduce((sum, { weight }) => sum + weight, 0);
  const total = points ?? (definition.checks.length === 0 ? FULL_POINTS : count);
  if (total > 0 && total * 100 < count)
    throw new GradewrightError(
      `--points ${total} is too little for ${count} inputs. Give at least ${count / 100}. Nothing was written.`,
    );
  const round = Number.isInteger(total) && total >= count ? Math.round : roundPoints;
  const taken = new Set(definition.checks.map(({ id }) => id));
  const goldens: Record<string, string> = {};
  let done = 0;
  const checks = drafts.map(({ entry, weight, stem, reason, draft }): AddedCheck => {
    const ids = exploredIds(stem);
    let id = ids.next().value;
    while (taken.has(id) || existsSync(resolve(draft(id).path))) id = ids.next().value;
    taken.add(id);
    const { fields, path, golden } = draft(id);
    goldens[resolve(path)] = golden;
    const share = roundPoints(round((total * (done + weight)) / count) - round((total * done) / count));
    done += weight;
    // A reason may quote the solution, so it stands in a comment, which no kit holds.
    const comment = reason && printable(reason).replace(/\s+/g, ' ');
    return { fields: { id, points: share, entry: entry === definition.entry ? undefined : entry, ...fields }, comment };
  });
  addChecks(assignment.file, checks, goldens);
  return checks;
}

/** Grades one program on some of the inputs that it was made for. */
export type Examiner = (
  submission: Submission,
  attempts: TriedInput[],
  options?: GradeOptions,
) => Promise<Map<TriedInput, CheckResult>>;

/** Lends out the real grader with a check for each input, so that a difference counts only if it would cost a point. */
export async function withExaminer<Made>(
  { assignment, runner }: Exploring,
  { surface, entry }: Omit<Wanted, 'inputs'>,
  attempts: TriedInput[],
  use: (examine: Examiner) => Promise<Made>,
): Promise<Made> {
  const folder = mkdtempSync(join(temporaryRoot(), 'gradewright-explore-'));
  const discard = (): void => discardFolder(folder);
  process.once('exit', discard);
  try {
    const idOf = (attempt: TriedInput): string => `exploring-${attempts.indexOf(attempt)}`;
    const added = attempts.map((attempt): Check => {
      const { fields, path, golden } = surface.draft(idOf(attempt), [attempt], folder);
      writeAtomically(path, golden);
      const [check] = assignmentSchema.shape.checks.parse(
        JSON.parse(JSON.stringify([{ id: idOf(attempt), points: 1, entry, ...fields, partialCredit: undefined }])),
      );
      return classify(check as Parameters<typeof classify>[0]).check as Check;
    });
    // The assignment's own runs stay, since free wording is read from all of them.
    const own = assignment.definition.checks.filter(({ kind }) => /^(transcript|cases|examples)$/.test(kind));
    const grader = await Grader.create(
      { ...assignment, definition: { ...assignment.definition, checks: [...own, ...added] } },
      runner,
    );
    return await use(async (submission, some, options) => {
      const { checks } = await grader.grade(submission, { ...options, only: new Set(some.map(idOf)) });
      return new Map(
        some.flatMap((attempt) =>
          checks.filter(({ id }) => id === idOf(attempt)).map((check) => [attempt, check] as const),
        ),
      );
    });
  } finally {
    process.off('exit', discard);
    discard();
  }
}

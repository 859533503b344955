import { chmodSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Assignment } from '../assignment/load.ts';
import { GRADESCOPE_MINUTES } from '../assignment/schema.ts';
import { warningsOf } from '../authoring/goldens.ts';
import { gradescopeZip } from '../authoring/gradescope-zip.ts';
import { KIT_LAUNCHER } from '../authoring/kit.ts';
import { provenKit } from '../authoring/proven-kit.ts';
import { kindOfCheck } from '../checks/registry.ts';
import { GradewrightError } from '../core/errors.ts';
import { writeAtomically } from '../core/files.ts';
import { listed, plural } from '../core/printable.ts';
import { sumPoints } from '../core/result.ts';
import { writeTree } from '../core/tree.ts';
import { Grader } from '../grading/grader.ts';
import { unstartedResult } from '../grading/unfinished.ts';
import { openZip } from '../intake/open-zip.ts';
import type { Runner } from '../languages/runner.ts';
import { withRunner } from '../languages/with-runner.ts';
import { renderGradescope } from '../report/gradescope.ts';
import { daysLater } from '../session/session.ts';
import { chosenAssignment } from './chosen-assignments.ts';
import { onFirstUse, say, warn } from './terminal.ts';

const MAX_AUTOGRADER_FILES = 100_000;
/** Over 13 months, so that every part of the date and the time changes. */
const NEXT_YEAR = daysLater(35);

interface Options {
  assignment?: string;
  out: string;
}

/** A fault in an assignment must show now, and not on a hundred students' machines. */
function withSoundAssignment<Made>(
  name: string | undefined,
  use: (assignment: Assignment, grader: Grader, runner: Runner) => Promise<Made>,
): Promise<Made> {
  const assignment = chosenAssignment(name);
  return withRunner({ sandbox: 'if-available', onFirstUse }, async (runner) => {
    const grader = await Grader.create(assignment, runner);
    const dated = (await grader.datedCheck()) ?? (await grader.datedCheck(NEXT_YEAR));
    if (dated)
      throw new GradewrightError(
        `${assignment.file}: your solution reads the clock, and does not pass ${dated} on every day, so right programs would fail it. Have the date typed in, or set \`wording: free\` if it is only shown. Then run \`grade record --accept\`.`,
      );
    warn(warningsOf(assignment));
    return use(assignment, grader, runner);
  });
}

export function kit({ assignment: name, out }: Options): Promise<number> {
  return withSoundAssignment(name, async (assignment, grader, runner) => {
    const { rubric } = grader;
    const { tree, share } = await provenKit(assignment, grader, runner);
    writeTree(out, tree);
    chmodSync(join(out, KIT_LAUNCHER), 0o755);
    const hidden = rubric.filter((line) => line.hidden).length;
    const open = rubric.filter((line) => !line.hidden && share.checks.some(({ id }) => id === line.check)).length;
    const withheld = rubric.filter((line) => !line.hidden && !share.checks.some(({ id }) => id === line.check));
    const given = share.assignment.spec.provided.map(({ path }) => path);
    say(
      `Made ${out}, with ${plural(open, 'check')}${hidden > 0 ? ` and without the ${hidden} hidden` : ''}.`,
      ...(withheld.length > 0
        ? [`It also lacks ${listed(withheld.map(({ id }) => id))}, which cannot be parted from what is hidden.`]
        : []),
      ...(given.length > 0 ? [`Students can read its provided files: ${listed(given)}.`] : []),
      'Hand out the whole folder, .grade included. In it, students run `npx grade`.',
    );
    return 0;
  });
}

async function isAutograder(path: string): Promise<boolean> {
  const zip = await openZip(path, MAX_AUTOGRADER_FILES).catch(() => undefined);
  zip?.close();
  return ['run_autograder', 'dist'].every((own) => zip?.items.some(({ name }) => name === own));
}

export async function gradescope({ assignment: name, out }: Options): Promise<number> {
  if (statSync(out, { throwIfNoEntry: false })?.size && !(await isAutograder(out)))
    throw new GradewrightError(
      `${out} would be written over, and is not an autograder that Gradewright made. Give --out another name.`,
    );
  const [assignment, { rubric }] = await withSoundAssignment(name, async (...loaded) => loaded);
  writeAtomically(out, gradescopeZip(assignment, rubric, renderGradescope(unstartedResult(assignment.name, rubric))));
  const { checks, gradescopeMinutes = GRADESCOPE_MINUTES } = assignment.definition;
  const [automatic, manual] = [false, true].map((byHand) =>
    sumPoints(
      checks
        .filter((check) => (kindOfCheck(check).judges === 'paperwork') === byHand && !check.extraCredit)
        .map(({ points }) => points),
    ),
  );
  say(
    `Made ${out}. Upload it as the autograder, and set the autograder's points to ${automatic}.`,
    `It counts on a timeout of ${plural(gradescopeMinutes, 'minute')}. If you set another in Gradescope, give it as gradescopeMinutes in the assignment file.`,
  );
  if (checks.some((check) => kindOfCheck(check).judges !== 'behaviour')) {
    say(
      `Turn on manual grading for the checks that go to review${manual ? `, of which ${plural(manual, 'point')} always do` : ''}.`,
    );
  }
  return 0;
}

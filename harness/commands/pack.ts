import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import type { Assignment } from '../assignment/load.ts';
import { warningsOf } from '../authoring/goldens.ts';
import { gradescopeZip } from '../authoring/gradescope-zip.ts';
import { KIT_LAUNCHER, kitOf } from '../authoring/kit.ts';
import { kindOfCheck } from '../checks/registry.ts';
import { writeAtomically } from '../core/files.ts';
import { plural } from '../core/printable.ts';
import { sumPoints } from '../core/result.ts';
import { writeTree } from '../core/tree.ts';
import { Grader } from '../grading/grader.ts';
import { Runner } from '../languages/runner.ts';
import { chosenAssignment } from './chosen-assignments.ts';
import { say, warn } from './terminal.ts';

interface Options {
  assignment?: string;
  out: string;
}

/** A fault in an assignment must show now, and not on a hundred students' machines. */
async function soundAssignment(name: string | undefined): Promise<Assignment> {
  const assignment = chosenAssignment(name);
  await Grader.create(assignment, new Runner({}));
  warn(warningsOf(assignment));
  return assignment;
}

export async function kit({ assignment: name, out }: Options): Promise<number> {
  const assignment = await soundAssignment(name);
  writeTree(out, await kitOf(assignment));
  chmodSync(join(out, KIT_LAUNCHER), 0o755);
  const hidden = assignment.definition.checks.filter((check) => check.hidden).length;
  say(
    `Made ${out}, with ${plural(assignment.definition.checks.length - hidden, 'check')}${hidden > 0 ? ` and without the ${hidden} hidden` : ''}.`,
    'Hand out the whole folder, .grade included. In it, students run `npx grade`.',
  );
  return 0;
}

export async function gradescope({ assignment: name, out }: Options): Promise<number> {
  const assignment = await soundAssignment(name);
  writeAtomically(out, gradescopeZip(assignment));
  const { checks } = assignment.definition;
  const [automatic, manual] = [false, true].map((byHand) =>
    sumPoints(
      checks.filter((check) => (kindOfCheck(check).judges === 'paperwork') === byHand).map(({ points }) => points),
    ),
  );
  say(`Made ${out}. Upload it as the autograder, and set the autograder's points to ${automatic}.`);
  if (checks.some((check) => kindOfCheck(check).judges !== 'behaviour')) {
    say(
      `Turn on manual grading for the checks that go to review${manual ? `, of which ${plural(manual, 'point')} always do` : ''}.`,
    );
  }
  return 0;
}

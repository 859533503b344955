import { join } from 'node:path';
import { ASSIGNMENT_FILE, loadAssignment } from '../../assignment/load.ts';
import { readReference } from '../../assignment/reference.ts';
import { GradewrightError, MissingTool } from '../../core/errors.ts';
import { writeAtomically } from '../../core/files.ts';
import { plural } from '../../core/printable.ts';
import type { Tree } from '../../core/tree.ts';
import { writeTree } from '../../core/tree.ts';
import { Grader } from '../../grading/grader.ts';
import type { Language } from '../../languages/language.ts';
import type { Runner } from '../../languages/runner.ts';
import { withRunner } from '../../languages/with-runner.ts';
import { withDefinition } from '../scaffold.ts';
import { adviceOnReference } from '../with-reference.ts';
import type { ImportedCheck } from './project.ts';
import { importProject, withPoints } from './project.ts';

/** Writes an assignment from a solution or a project. Tests that cannot run on the solution are left out, with the reason. */
export async function writeAssignmentFrom(
  folder: string,
  from: string,
  language: Language | undefined,
): Promise<{ checks: number; remarks: string[]; advice?: string }> {
  const { tree, fields, remarks } = await importProject(from, language);
  const definitionWith = (checks: ImportedCheck[]): Tree => {
    const entries = new Set(checks.map(({ entry }) => entry ?? fields.entry));
    const [entry = fields.entry] = entries.size === 1 ? entries : [];
    const own = checks.map((check) => ({
      ...check,
      entry: check.entry === entry && entries.size === 1 ? undefined : check.entry,
    }));
    return withDefinition(folder, {}, { ...fields, entry, checks: withPoints(own) }, '');
  };
  const rewrite = (checks: ImportedCheck[]): void =>
    writeAtomically(join(folder, ASSIGNMENT_FILE), definitionWith(checks)[ASSIGNMENT_FILE] as Uint8Array);
  writeTree(folder, { ...tree, ...definitionWith(fields.checks) });

  const kept: ImportedCheck[] = [];
  await withRunner({ sandbox: 'if-available' }, async (runner) => {
    for (const check of fields.checks) {
      try {
        rewrite([check]);
        if (check.tests) remarks.push(...(await trial(folder, String(check.tests), runner)));
        kept.push(check);
      } catch (error) {
        if (!(error instanceof GradewrightError)) throw error;
        if (error instanceof MissingTool) kept.push(check);
        remarks.push(
          error instanceof MissingTool ? error.message : `${check.tests} has no check yet. ${error.message}`,
        );
      }
    }
  }).finally(() => rewrite(kept));
  const advice = await adviceOnReference(loadAssignment(join(folder, ASSIGNMENT_FILE)));
  return { checks: kept.length, remarks: [...new Set(remarks)], advice };
}

/** A project often holds the students' starter, and not the solution. */
async function trial(folder: string, tests: string, runner: Runner): Promise<string[]> {
  const assignment = loadAssignment(join(folder, ASSIGNMENT_FILE));
  const grader = await Grader.create(assignment, runner);
  const { submission, language } = await readReference(assignment);
  const { checks } = await grader.grade(submission, { language });
  const failed = checks.filter(({ status }) => status !== 'passed').length;
  if (failed === 0) return [];
  return [
    `The solution fails ${failed} of ${plural(checks.length, 'test')} in ${tests}. If it is only the starter, put your own in ${join(folder, 'solution')}.`,
  ];
}

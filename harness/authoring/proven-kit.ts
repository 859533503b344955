/** Where something is kept out of a kit, what is left must still grade the solution as the whole does. */
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { namedFiles } from '../assignment/files.ts';
import { type Assignment, loadAssignment } from '../assignment/load.ts';
import { solutionOf } from '../assignment/reference.ts';
import { kindOfCheck } from '../checks/registry.ts';
import { GradewrightError, reasonOf } from '../core/errors.ts';
import { readText } from '../core/files.ts';
import type { Result } from '../core/result.ts';
import type { Submission } from '../core/submission.ts';
import { discardFolder, temporaryRoot } from '../core/temporary.ts';
import { type Tree, writeTree } from '../core/tree.ts';
import { Grader } from '../grading/grader.ts';
import { languageOfFile } from '../languages/registry.ts';
import type { Runner } from '../languages/runner.ts';
import { namedFrom } from './import/mentions.ts';
import { kitOf } from './kit.ts';
import { type StudentsShare, studentsShareOf } from './kit-share.ts';

const ASSIGNMENTS = '.grade/assignments/';

/** A visible check that cannot pass without what is hidden stays out too. */
export async function provenKit(
  whole: Assignment,
  grader: Grader,
  runner: Runner,
  withheld: string[] = [],
): Promise<{ tree: Tree; share: StudentsShare }> {
  const share = await studentsShareOf(whole, grader.rubric, withheld);
  const tree = await kitOf(share, grader.rubric);
  const isCut =
    Object.values(share.files).some(Boolean) || share.assignment.spec.provided.length < whole.spec.provided.length;
  const solution = isCut ? await solutionOf(whole) : undefined;
  const lost = solution ? await checksLostIn(tree, solution, grader, whole, runner) : checksNamingHidden(share, whole);
  return lost.length > 0 ? provenKit(whole, grader, runner, [...withheld, ...lost]) : { tree, share };
}

/** With no solution to try, it goes by the names of the hidden code. */
function checksNamingHidden({ assignment, checks, files }: StudentsShare, whole: Assignment): string[] {
  const code = whole.spec.provided.filter(({ path }) => languageOfFile(path));
  const hidden = code.filter((file) => !assignment.spec.provided.includes(file));
  return checks
    .filter((check) => {
      const own = namedFiles(assignment, check).filter((path) => languageOfFile(path));
      const texts = hidden.length > 0 ? own.map((path) => files[path] ?? readText(path)) : [];
      return namedFrom(texts, code).some((file) => hidden.includes(file));
    })
    .map(({ id }) => id);
}

async function checksLostIn(
  kit: Tree,
  solution: Submission,
  grader: Grader,
  whole: Assignment,
  runner: Runner,
): Promise<string[]> {
  const folder = mkdtempSync(join(temporaryRoot(), 'gradewright-kit-'));
  const own = Object.entries(kit).flatMap(([path, bytes]) =>
    path.startsWith(ASSIGNMENTS) ? [[path.slice(ASSIGNMENTS.length), bytes]] : [],
  );
  try {
    writeTree(folder, Object.fromEntries(own));
    const loaded = loadAssignment(join(folder, `${whole.name}.yaml`));
    const cut = await Grader.create({ ...loaded, spec: { ...loaded.spec, home: whole.spec.home } }, runner).catch(
      (error: unknown) => {
        throw new GradewrightError(
          `The kit would not work. ${reasonOf(error)}\nA visible check needs something that is hidden. Give the hidden tests a file of their own, or take "hidden" off a provided file.`,
        );
      },
    );
    const only = new Set(
      loaded.definition.checks.filter((check) => kindOfCheck(check).judges === 'behaviour').map(({ id }) => id),
    );
    const unpassed = ({ checks }: Result): Result['checks'] => checks.filter(({ status }) => status !== 'passed');
    const inKit = unpassed(await cut.grade(solution, { only }));
    const anyway = inKit.length > 0 ? unpassed(await grader.grade(solution, { only })) : [];
    const lost = inKit.filter(({ title }) => !anyway.some((other) => other.title === title));
    return cut.rubric.filter((line) => lost.some(({ id }) => id === line.id)).map(({ check }) => check);
  } finally {
    discardFolder(folder);
  }
}

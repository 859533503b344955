/** Which of an assignment's checks and files students may have. */
import { mkdtempSync } from 'node:fs';
import { join, relative } from 'node:path';
import { namedFiles, neededFiles } from '../assignment/files.ts';
import { type Assignment, loadAssignment } from '../assignment/load.ts';
import { providedFiles } from '../assignment/provided.ts';
import { referencePath, solutionOf } from '../assignment/reference.ts';
import { type Check, kindOfCheck } from '../checks/registry.ts';
import { GradewrightError, reasonOf } from '../core/errors.ts';
import type { Result } from '../core/result.ts';
import { discardFolder, temporaryRoot } from '../core/temporary.ts';
import { type Tree, writeTree } from '../core/tree.ts';
import { Grader } from '../grading/grader.ts';
import type { RubricLine } from '../grading/rubric.ts';
import type { Runner } from '../languages/runner.ts';

export interface StudentsShare {
  /** Without the provided files that are hidden. */
  assignment: Assignment;
  checks: Check[];
  /** The files that had hidden tests in them, by absolute path, each with what is left of it. */
  files: Record<string, string | undefined>;
}

export async function studentsShareOf(whole: Assignment, rubric: RubricLine[]): Promise<StudentsShare> {
  const { definition, spec, resolve } = whole;
  const visible = definition.checks.filter(({ hidden }) => !hidden);
  const kept = new Map<string, Check>();
  const files: StudentsShare['files'] = {};
  const isLate = (check: Check): number => Number(kindOfCheck(check).runs === 'other checks');
  for (const check of visible.toSorted((one, other) => isLate(one) - isLate(other))) {
    const parts = rubric.filter((line) => line.check === check.id);
    const share = (await kindOfCheck(check).inKit?.(check, whole, parts, (id) => kept.has(id))) ?? { check };
    if (share.check) kept.set(check.id, share.check);
    for (const [path, text] of Object.entries(share.files ?? {}))
      files[path] = path in files && files[path] !== text ? undefined : text;
  }
  const checks = visible
    .flatMap(({ id }) => kept.get(id) ?? [])
    .map((check) => ({ ...check, needs: check.needs?.filter((id) => kept.has(id)) }));
  if (checks.length === 0) throw new GradewrightError(`${whole.name} has no visible check to put in a kit.`);
  const provided = definition.provided?.filter((each) => typeof each === 'string' || !each.hidden);
  const names = providedFiles({ provided }, resolve).map(({ as }) => as);
  const assignment = {
    ...whole,
    definition: { ...definition, provided },
    spec: { ...spec, provided: spec.provided.filter(({ path }) => names.includes(path)) },
  };
  refuseLeaks(whole, { assignment, checks, files });
  return { assignment, checks, files };
}

function refuseLeaks(whole: Assignment, { assignment, checks, files }: StudentsShare): void {
  const { definition, resolve } = assignment;
  const reference = referencePath(assignment);
  // A provided file is meant for students, even where it lies in the solution's folder.
  const provided = providedFiles(definition, resolve).map(({ path }) => path);
  const shipped = neededFiles(assignment, checks).filter((file) => !(file in files) || provided.includes(file));
  const starter = definition.starter && resolve(definition.starter);
  const isWithin = (path: string, folder: string): boolean => !relative(folder, path).startsWith('..');
  // But a hidden check that lies in a provided folder is there by oversight.
  const handedOut = (definition.provided ?? []).map((each) => resolve(typeof each === 'string' ? each : each.path));
  const secrets = [
    ...(reference ? [{ path: reference, owner: 'the reference' }] : []),
    ...Object.keys(files).map((path) => ({ path, owner: 'a hidden test' })),
    ...providedFiles(whole.definition, resolve).flatMap(({ path, hidden }) =>
      hidden ? { path, owner: 'the hidden checks' } : [],
    ),
    ...definition.checks.flatMap((check) => [
      ...(check.hidden ? namedFiles(assignment, check) : []).map((path) => ({
        path,
        owner: `the hidden check ${check.id}`,
      })),
      ...(kindOfCheck(check).secrets?.(check) ?? []).map((path) => ({
        path: resolve(path),
        owner: `the check ${check.id}`,
      })),
    ]),
  ];
  for (const { path, owner } of secrets) {
    if (
      shipped.some(
        (file) => isWithin(file, path) && (file === path || path !== reference || !provided.includes(file)),
      ) ||
      (path !== reference && handedOut.some((folder) => isWithin(path, folder))) ||
      (starter && (isWithin(path, starter) || isWithin(starter, path)))
    ) {
      throw new GradewrightError(
        `${relative('.', path)} belongs to ${owner}, and the kit needs it too. Move what is secret to a file of its own.`,
      );
    }
  }
}

/** Where something was cut out of a kit, what is left must still grade the solution as the whole does. */
export async function proveKit(kit: Tree, grader: Grader, whole: Assignment, runner: Runner): Promise<void> {
  const solution = await solutionOf(whole);
  if (!solution) return;
  const folder = mkdtempSync(join(temporaryRoot(), 'gradewright-kit-'));
  const prefix = '.grade/assignments/';
  const own = Object.entries(kit).flatMap(([path, bytes]) =>
    path.startsWith(prefix) ? [[path.slice(prefix.length), bytes]] : [],
  );
  const refuse = (why: string): never => {
    throw new GradewrightError(
      `The kit would fail your own solution. ${why}\nA visible check needs something that is hidden. Give the hidden tests a file of their own, or take "hidden" off a provided file.`,
    );
  };
  try {
    writeTree(folder, Object.fromEntries(own));
    const loaded = loadAssignment(join(folder, `${whole.name}.yaml`));
    const cut = await Grader.create({ ...loaded, spec: { ...loaded.spec, home: whole.spec.home } }, runner).catch(
      (error: unknown) => refuse(reasonOf(error)),
    );
    const only = new Set(
      loaded.definition.checks.filter((check) => kindOfCheck(check).judges === 'behaviour').map(({ id }) => id),
    );
    const unpassed = ({ checks }: Result): Result['checks'] => checks.filter(({ status }) => status !== 'passed');
    const inKit = unpassed(await cut.grade(solution, { only }));
    const anyway = inKit.length > 0 ? unpassed(await grader.grade(solution, { only })) : [];
    const lost = inKit.find(({ title }) => !anyway.some((other) => other.title === title));
    if (lost) refuse(`${lost.id}: ${lost.message}`);
  } finally {
    discardFolder(folder);
  }
}

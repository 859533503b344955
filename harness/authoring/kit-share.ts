/** Which of an assignment's checks and files students may have. */
import { relative } from 'node:path';
import { namedFiles, neededFiles } from '../assignment/files.ts';
import type { Assignment } from '../assignment/load.ts';
import { providedFiles } from '../assignment/provided.ts';
import { referencePath } from '../assignment/reference.ts';
import { type Check, kindOfCheck, usesOf } from '../checks/registry.ts';
import { GradewrightError } from '../core/errors.ts';
import { listed } from '../core/printable.ts';
import type { RubricLine } from '../grading/rubric.ts';

export interface StudentsShare {
  /** Without the provided files that are hidden. */
  assignment: Assignment;
  checks: Check[];
  /** The files that had hidden tests in them, by absolute path, each with what is left of it. */
  files: Record<string, string | undefined>;
}

/** `withheld` are the ids of visible checks that must stay out too. */
export async function studentsShareOf(
  whole: Assignment,
  rubric: RubricLine[],
  withheld: string[] = [],
): Promise<StudentsShare> {
  const { definition, spec, resolve } = whole;
  const visible = definition.checks.filter(({ hidden }) => !hidden);
  const kept = new Map<string, Check>();
  const files: StudentsShare['files'] = {};
  const isLate = (check: Check): number => Number(kindOfCheck(check).runs === 'other checks');
  for (const check of visible.toSorted((one, other) => isLate(one) - isLate(other))) {
    const parts = rubric.filter((line) => line.check === check.id);
    const share = (await kindOfCheck(check).packing?.inKit?.(check, whole, parts, (id) => kept.has(id))) ?? { check };
    if (share.check && !withheld.includes(check.id)) kept.set(check.id, share.check);
    for (const [path, text] of Object.entries(share.files ?? {}))
      files[path] = path in files && files[path] !== text ? undefined : text;
  }
  const checks = visible
    .flatMap(({ id }) => kept.get(id) ?? [])
    .map((check) => ({ ...check, needs: check.needs?.filter((id) => kept.has(id)) }));
  const secret = providedFiles(definition, resolve).flatMap(({ as, hidden }) => (hidden ? as : []));
  if (checks.length === 0)
    throw new GradewrightError(
      withheld.length > 0 && secret.length > 0
        ? `Every visible check of ${whole.name} needs ${listed(secret)}, which students may not read. If they may, take "hidden" off it under "provided".`
        : `${whole.name} has no visible check to put in a kit.`,
    );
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
      ...usesOf(check).secrets.map((path) => ({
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

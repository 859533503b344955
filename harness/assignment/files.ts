import { existsSync, statSync } from 'node:fs';
import type { Check } from '../checks/registry.ts';
import { kindOfCheck, usesOf } from '../checks/registry.ts';
import { splitExport } from '../modules/exports.ts';
import { filesBeside, moduleFiles } from '../modules/module-files.ts';
import type { Assignment } from './load.ts';
import { providedFiles } from './provided.ts';

/** The `file#export` of each function that the assignment and these checks name. */
export function exportsOf({ hints }: Assignment, checks: Check[]): string[] {
  return [...(hints ? [hints] : []), ...checks.flatMap((check) => usesOf(check).exports)];
}

/** The files that one check names. */
export function namedFiles({ resolve }: Assignment, check: Check): string[] {
  const { paths, exports } = usesOf(check);
  return [...paths, ...exports.map((reference) => splitExport(reference).path)].map(resolve);
}

/** Every file that is needed to run these checks. */
export function neededFiles(assignment: Assignment, checks: Check[]): string[] {
  const { resolve } = assignment;
  const own = checks.flatMap((check) => {
    const filesBehind = kindOfCheck(check).packing?.filesBehind;
    return usesOf(check)
      .paths.map(resolve)
      .flatMap((file) => [file, ...(filesBehind?.(file, assignment, check) ?? [])])
      .filter((file) => !existsSync(file) || statSync(file).isFile());
  });
  const modules = new Set(exportsOf(assignment, checks).map((reference) => resolve(splitExport(reference).path)));
  const found = moduleFiles([...modules]);
  return [
    ...new Set([
      ...own,
      ...providedFiles(assignment.definition, resolve).map(({ path }) => path),
      ...[...found.sources.keys()].map((path) => resolve(found.root + path)),
      ...filesBeside(found),
    ]),
  ];
}

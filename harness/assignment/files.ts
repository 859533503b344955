import { existsSync, statSync } from 'node:fs';
import type { Check } from '../checks/registry.ts';
import { kindOfCheck } from '../checks/registry.ts';
import { splitExport } from '../modules/exports.ts';
import { filesBeside, moduleFiles } from '../modules/module-files.ts';
import type { Assignment } from './load.ts';
import { providedFiles } from './provided.ts';

/** The `file#export` of each function that the assignment and these checks name. */
export function exportsOf({ hints }: Assignment, checks: Check[]): string[] {
  return [...(hints ? [hints] : []), ...checks.flatMap((check) => kindOfCheck(check).exports?.(check) ?? [])];
}

/** The files that one check names. */
export function namedFiles({ resolve }: Assignment, check: Check): string[] {
  const { paths, exports } = kindOfCheck(check);
  const modules = (exports?.(check) ?? []).map((reference) => splitExport(reference).path);
  return [...(paths?.(check) ?? []), ...modules].map(resolve);
}

/** Every file that is needed to run these checks. */
export function neededFiles(assignment: Assignment, checks: Check[]): string[] {
  const { resolve } = assignment;
  const own = checks.flatMap((check) => {
    const { paths, filesBehind } = kindOfCheck(check);
    return (paths?.(check) ?? [])
      .map(resolve)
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

import { existsSync, statSync } from 'node:fs';
import { isAbsolute, join, posix } from 'node:path';
import { baseName, folderOf, hasExtension } from '../core/paths.ts';
import type { Submission } from '../core/submission.ts';
import { treeOf } from '../core/tree.ts';
import { isNamed, isPutAside } from '../languages/choose-entry.ts';
import type { ProgramSpec } from '../languages/program.ts';
import { SOURCE_EXTENSIONS } from '../languages/registry.ts';
import type { Definition } from './schema.ts';

export interface Provided {
  /** Absolute. */
  path: string;
  /** Its path beside the program. */
  as: string;
}

/** Code and jars go beside the program. Data keeps the path that the assignment gives it, and a folder keeps its shape. */
export function providedFiles(
  { provided = [] }: Pick<Definition, 'provided'>,
  resolve: (path: string) => string,
): Provided[] {
  return provided.flatMap((each) => {
    if (typeof each !== 'string') return [{ path: resolve(each.path), as: each.as }];
    const path = resolve(each);
    if (!existsSync(path)) return [];
    const name = posix.normalize(each).replace(/^(\.\.\/|\/)+|\/$/g, '');
    if (statSync(path).isDirectory())
      return Object.keys(treeOf(path))
        .filter((inner) => !/(^|\/)\./.test(inner))
        .map((inner) => ({ path: join(path, inner), as: `${baseName(name)}/${inner}` }));
    return [
      { path, as: hasExtension(name, [...SOURCE_EXTENSIONS, '.jar']) || isAbsolute(each) ? baseName(name) : name },
    ];
  });
}

/** The submission with the instructor's files in place of the student's copies, beside the student's program. */
export function withProvided(submission: Submission, { provided, entry }: ProgramSpec): Submission {
  if (provided.length === 0) return submission;
  const names = new Set(
    provided.map(({ path }) => baseName(path).toLowerCase()).filter((name) => !/^(__init__|index)\./.test(name)),
  );
  const own = submission.files.filter(({ path }) => !names.has(baseName(path).toLowerCase()));
  const sources = own.filter(({ path }) => hasExtension(path, SOURCE_EXTENSIONS) && !isPutAside(path));
  const folder = folderOf((sources.find(({ path }) => isNamed(path, entry)) ?? sources[0])?.path ?? '');
  const placed = provided.map((file) => ({ ...file, path: folder + file.path }));
  return { ...submission, files: [...own.filter(({ path }) => !placed.some((file) => file.path === path)), ...placed] };
}

import { existsSync, statSync } from 'node:fs';
import { isAbsolute, join, posix } from 'node:path';
import { baseName, hasExtension } from '../core/paths.ts';
import { treeOf } from '../core/tree.ts';
import { SOURCE_EXTENSIONS } from '../languages/registry.ts';
import type { Definition } from './schema.ts';

export interface Provided {
  /** Absolute. */
  path: string;
  /** Its path beside the program. */
  as: string;
  /** It stays out of a kit. */
  hidden?: boolean;
}

/** Code and jars go beside the program. Data keeps the path that the assignment gives it, and a folder keeps its shape. */
export function providedFiles(
  { provided = [] }: Pick<Definition, 'provided'>,
  resolve: (path: string) => string,
): Provided[] {
  return provided.flatMap((each) => {
    if (typeof each !== 'string') return [{ ...each, path: resolve(each.path) }];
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

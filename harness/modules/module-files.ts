import { existsSync, statSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { readText } from '../core/files.ts';
import { relativeImports, resolveImport } from './transpile.ts';

export interface ModuleFiles {
  /** The deepest folder that holds them all. */
  root: string;
  /** Their text by path below the root, the entry points first. */
  sources: Map<string, string>;
}

/** Some JavaScript or TypeScript files, with all that they import by a relative path. */
export function moduleFiles(entries: string[]): ModuleFiles {
  const found = new Map(entries.map((entry) => [resolve(entry).replaceAll(sep, '/'), readText(entry)]));
  for (const [path, text] of found) {
    for (const specifier of relativeImports(text)) {
      const target = resolveImport(path, specifier, existsSync);
      if (target && !found.has(target)) found.set(target, readText(target));
    }
  }
  const paths = [...found.keys()];
  let root = (paths[0] ?? '').replace(/[^/]*$/, '');
  while (!paths.every((path) => path.startsWith(root))) root = root.replace(/[^/]*\/$/, '');
  return { root, sources: new Map([...found].map(([path, text]) => [path.slice(root.length), text])) };
}

/** The files that modules read from beside themselves, as far as their text names them. */
export function filesBeside({ root, sources }: ModuleFiles): string[] {
  return [...sources].flatMap(([path, text]) => {
    const names = text.includes('import.meta') ? [...text.matchAll(/(['"`])([^'"`\n\0]{1,200})\1/g)] : [];
    const targets = names.map(([, , name = '']) => join(dirname(root + path), name));
    return targets.filter((target) => existsSync(target) && statSync(target).isFile()).map((target) => resolve(target));
  });
}

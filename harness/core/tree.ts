import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { GradewrightError } from './errors.ts';
import { writeAtomically } from './files.ts';

export type Tree = Record<string, Uint8Array>;

/** A folder's files by their paths below it. */
export function treeOf(folder: string): Tree {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) =>
    statSync(join(folder, path)).isFile(),
  );
  return Object.fromEntries(paths.sort().map((path) => [path.replaceAll(sep, '/'), readFileSync(join(folder, path))]));
}

/** Only into a new or empty folder, so that nothing is lost and nothing left over is handed out. */
export function writeTree(folder: string, tree: Tree): void {
  if (existsSync(folder) && (!statSync(folder).isDirectory() || readdirSync(folder).some((name) => name !== '.git'))) {
    throw new GradewrightError(
      `${folder} already exists and is not an empty folder. Name a new one, or remove it first.`,
    );
  }
  for (const [path, bytes] of Object.entries(tree)) writeAtomically(join(folder, path), bytes);
}

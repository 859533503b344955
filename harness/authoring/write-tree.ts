import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { GradewrightError } from '../core/errors.ts';
import { writeAtomically } from '../core/files.ts';
import type { Tree } from './bundle.ts';

/** Only into a new or empty folder, so that nothing is lost and nothing left over is handed out. */
export function writeTree(folder: string, tree: Tree): void {
  if (existsSync(folder) && (!statSync(folder).isDirectory() || readdirSync(folder).some((name) => name !== '.git'))) {
    throw new GradewrightError(
      `${folder} already exists and is not an empty folder. Name a new one, or remove it first.`,
    );
  }
  for (const [path, bytes] of Object.entries(tree)) writeAtomically(join(folder, path), bytes);
}

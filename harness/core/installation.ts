import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { GradewrightError } from './errors.ts';

let root: string | undefined;

/** The folder that holds `dist`: a checkout, an installed package, or a kit's `.grade`. */
export function packageRoot(): string {
  root ??= findRoot();
  return root;
}

function findRoot(): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, 'dist', 'build.json'))) {
    if (dirname(folder) === folder) throw new GradewrightError('Gradewright is not built. Run `npm run build`.');
    folder = dirname(folder);
  }
  return folder;
}

/** A file that runs outside this process: in a JVM, Python, a student's Node or a browser. */
export function runtimeFile(name: string): string {
  return join(packageRoot(), 'dist', 'runtime', name);
}

export interface BuildInfo {
  version: string;
  /** Changes whenever the grader's code does. */
  fingerprint: string;
  /** A fingerprint for each folder of `dist/runtime`, so that what is built from one outlives changes to the rest. */
  runtimes: Record<string, string>;
}

export function buildInfo(): BuildInfo {
  return JSON.parse(readFileSync(join(packageRoot(), 'dist', 'build.json'), 'utf8'));
}

/** Where a kit or a Gradescope zip carries the test framework that it needs. */
export const FRAMEWORKS_FOLDER = 'frameworks';

import { baseName } from '../core/paths.ts';
import type { Submission } from '../core/submission.ts';

const DATA_FILE = /\.(txt|csv|tsv|dat|json|properties)$/i;
const MAX_DATA_BYTES = 256 * 1024;
const MAX_DATA_FILES = 40;

export function isDataFile(path: string): boolean {
  return DATA_FILE.test(path);
}

/** The data that came with a program. It is also put at the top, where a program run from its own folder looks. */
export function dataFiles({ files }: Submission): Record<string, Uint8Array> {
  const data = files.filter(({ path, bytes }) => isDataFile(path) && bytes.length <= MAX_DATA_BYTES);
  const kept = data.slice(0, MAX_DATA_FILES);
  return Object.fromEntries([
    ...kept.map(({ path, bytes }) => [baseName(path), bytes]),
    ...kept.map(({ path, bytes }) => [path, bytes]),
  ]);
}

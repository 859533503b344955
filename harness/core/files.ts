import { randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, sep } from 'node:path';
import { decodeLines } from './decode.ts';
import { GradewrightError, reasonOf } from './errors.ts';

const MAX_FILE_MEGABYTES = 20;

/** Reads one of the user's own files: an assignment, a transcript, a gradebook. */
export function readBytes(path: string): Buffer {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error('it is not a file');
    if (stats.size > MAX_FILE_MEGABYTES * 2 ** 20) throw new Error(`it is larger than ${MAX_FILE_MEGABYTES} MB`);
    return readFileSync(path);
  } catch (error) {
    throw new GradewrightError(`Cannot read ${path}: ${reasonOf(error)}.`);
  }
}

export function readText(path: string): string {
  return decodeLines(readBytes(path));
}

/** A reader sees the old file or the new one, never half of either, even after a kill. `flush` outlasts a power cut too. */
export function writeAtomically(path: string, content: string | Uint8Array, { flush = false } = {}): void {
  const temporary = `${path}.${randomUUID().slice(0, 8)}.tmp`;
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(temporary, content, { flush });
    try {
      renameSync(temporary, path);
    } catch (error) {
      rmSync(temporary, { force: true });
      throw error;
    }
  } catch (error) {
    throw new GradewrightError(`Cannot write ${path}: ${reasonOf(error)}.`);
  }
}

/** Whether a path is a folder or lies in it. Both are absolute. */
export function liesIn(path: string, folder: string): boolean {
  return (path + sep).startsWith(folder + sep);
}

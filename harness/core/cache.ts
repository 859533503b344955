import { accessSync, constants, mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

let chosen: string | undefined;
let isTemporary = false;

export function preferredCacheFolder(): string {
  const { GRADEWRIGHT_CACHE, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  return resolve(GRADEWRIGHT_CACHE || join(XDG_CACHE_HOME || LOCALAPPDATA || join(homedir(), '.cache'), 'gradewright'));
}

/** Holds only what can be made again. Where it cannot be written, a private folder serves for this run. */
export function cacheFolder(): string {
  try {
    chosen ??= writable(preferredCacheFolder());
  } catch {
    const temporary = realpathSync(mkdtempSync(join(tmpdir(), 'gradewright-cache-')));
    process.once('exit', () => rmSync(temporary, { recursive: true, force: true }));
    [chosen, isTemporary] = [temporary, true];
  }
  return chosen;
}

export function isCacheTemporary(): boolean {
  cacheFolder();
  return isTemporary;
}

function writable(folder: string): string {
  mkdirSync(folder, { recursive: true });
  accessSync(folder, constants.W_OK);
  return realpathSync(folder);
}

import { accessSync, constants, mkdirSync, mkdtempSync, readFileSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { crc32 } from 'node:zlib';
import { writeAtomically } from './files.ts';
import { discardFolder, temporaryRoot, usableByAllTools } from './temporary.ts';

let chosen: string | undefined;
let isTemporary = false;

export function preferredCacheFolder(): string {
  const { GRADEWRIGHT_CACHE, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const usual = join(XDG_CACHE_HOME || LOCALAPPDATA || join(homedir(), '.cache'), 'gradewright');
  return usableByAllTools(resolve(GRADEWRIGHT_CACHE || usual), 'cache');
}

/** Holds only what can be made again. Where it cannot be written, a private folder serves for this run. */
export function cacheFolder(): string {
  try {
    chosen ??= writable(preferredCacheFolder());
  } catch {
    const temporary = realpathSync(mkdtempSync(join(temporaryRoot(), 'gradewright-cache-')));
    process.once('exit', () => discardFolder(temporary));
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

/** Writes a file that `readSealed` can tell from a damaged one. */
export function writeSealed(path: string, content: Buffer): void {
  const seal = Buffer.alloc(4);
  seal.writeUInt32BE(crc32(content));
  writeAtomically(path, Buffer.concat([seal, content]));
}

/** What was written, or nothing if the file is missing or damaged. */
export function readSealed(path: string): Buffer | undefined {
  try {
    const bytes = readFileSync(path);
    return bytes.length > 4 && bytes.readUInt32BE() === crc32(bytes.subarray(4)) ? bytes.subarray(4) : undefined;
  } catch {
    return undefined;
  }
}

import { accessSync, constants, lstatSync, statSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';

export const EXECUTABLE_SUFFIX: string = process.platform === 'win32' ? '.exe' : '';

export function isExecutable(path: string): boolean {
  try {
    // An app from the Microsoft Store is a kind of link that can be run, and that stat refuses.
    if (process.platform === 'win32') return !lstatSync(path).isDirectory();
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Relative entries of PATH are passed over: they could lead into a submission. */
export function findOnPath(command: string): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter((folder) => isAbsolute(folder));
  return folders.map((folder) => join(folder, command + EXECUTABLE_SUFFIX)).find(isExecutable);
}

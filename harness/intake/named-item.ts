import { realpath, stat } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { GradewrightError, reasonOf } from '../core/errors.ts';
import { diskItem } from './disk-items.ts';
import type { Item } from './item.ts';

/** The path that the user typed. It alone may be a link. */
export async function namedItem(path: string): Promise<Item> {
  try {
    const stats = await stat(path);
    // A pipe such as /dev/stdin has no real path, and is never read.
    const target = stats.isFile() || stats.isDirectory() ? await realpath(path, 'buffer') : Buffer.from(path);
    return diskItem(target, basename(resolve(path)) || path, stats);
  } catch (error) {
    throw new GradewrightError(`Cannot read ${path}: ${reasonOf(error)}.`);
  }
}

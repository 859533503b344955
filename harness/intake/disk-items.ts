/** The calls are synchronous: for files this small, a trip to Node's thread pool costs more than the read. */
import { closeSync, constants, fstatSync, lstatSync, openSync, readdirSync, readFileSync, type Stats } from 'node:fs';
import { sep } from 'node:path';
import { decode } from '../core/decode.ts';
import { reasonOf } from '../core/errors.ts';
import { compareText, type Item, LINK, SPECIAL_FILE } from './item.ts';

/** Paths stay bytes, as a name that is not UTF-8 would not survive a round trip through a string. */
export function diskItem(path: Buffer, name: string, stats: Stats): Item {
  if (stats.isDirectory()) return { kind: 'folder', name, list: () => listFolder(path) };
  if (!stats.isFile()) return { kind: 'skipped', name, what: stats.isSymbolicLink() ? LINK : SPECIAL_FILE };
  const { size } = stats;
  return { kind: 'file', name, size, read: () => readFile(path, size) };
}

async function listFolder(folder: Buffer): Promise<Item[]> {
  const items: Item[] = [];
  for (const rawName of readdirSync(folder, { encoding: 'buffer' })) {
    const path = Buffer.concat([folder, Buffer.from(sep), rawName]);
    // A backslash is legal here, but would be a separator wherever the file is copied on Windows.
    const name = decode(rawName).text.replace(/[\\\p{Cc}]/gu, '_');
    try {
      items.push(diskItem(path, name, lstatSync(path)));
    } catch (error) {
      items.push({ kind: 'skipped', name, what: `unreadable (${reasonOf(error)})` });
    }
  }
  return items.sort((left, right) => compareText(left.name, right.name));
}

async function readFile(path: Buffer, listedSize: number): Promise<Buffer> {
  // The flags guard against a file that became a link or a pipe after it was listed. Windows has neither.
  const file = openSync(path, constants.O_RDONLY | (constants.O_NOFOLLOW ?? 0) | (constants.O_NONBLOCK ?? 0));
  try {
    const stats = fstatSync(file);
    if (!stats.isFile() || stats.size > listedSize) throw new Error('it changed while it was being read');
    return stats.size === 0 ? Buffer.alloc(0) : readFileSync(file);
  } finally {
    closeSync(file);
  }
}

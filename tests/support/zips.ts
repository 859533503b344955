import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { crc32, deflateRawSync } from 'node:zlib';
import { onTestFinished } from 'vitest';

/** Contents by path. A path that ends in `/` is an empty folder. */
export type Tree = Record<string, string | Uint8Array>;

/** An entry with every field open to a test, including those that a zip library would not get wrong. */
export interface RawEntry {
  name: string | Uint8Array;
  content: string | Uint8Array;
  flags?: number;
  method?: number;
  unixMode?: number;
  statedSize?: number;
  crc?: number;
}

export function zipOf(tree: Tree, method = 8): Buffer {
  return rawZip(Object.entries(tree).map(([name, content]) => ({ name, content, method, flags: 0x800 })));
}

export function rawZip(entries: RawEntry[]): Buffer {
  const bodies: Buffer[] = [];
  const directory: Buffer[] = [];
  let offset = 0;
  for (const { flags = 0, method = 8, unixMode = 0o100644, ...entry } of entries) {
    const name = Buffer.from(entry.name);
    const content = Buffer.from(entry.content);
    const packed = method === 8 ? deflateRawSync(content) : content;
    const sizes = longs(entry.crc ?? crc32(content), packed.length, entry.statedSize ?? content.length);
    const shared = Buffer.concat([shorts(20, flags, method, 0, 0x21), sizes, shorts(name.length, 0)]);
    const body = Buffer.concat([longs(0x04034b50), shared, name, packed]);
    const place = longs(unixMode * 0x10000, offset);
    directory.push(Buffer.concat([longs(0x02014b50), shorts(0x314), shared, shorts(0, 0, 0), place, name]));
    bodies.push(body);
    offset += body.length;
  }
  const listing = Buffer.concat(directory);
  const end = [
    longs(0x06054b50),
    shorts(0, 0, entries.length, entries.length),
    longs(listing.length, offset),
    shorts(0),
  ];
  return Buffer.concat([...bodies, listing, ...end]);
}

/** Writes the tree to a new folder. It is removed when the test ends, or with `afterAll`, when its suite does. */
export function folderOf(tree: Tree, atEnd = onTestFinished): string {
  const root = mkdtempSync(join(tmpdir(), 'gradewright-test-'));
  atEnd(() => rmSync(root, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(tree)) {
    const path = join(root, name);
    mkdirSync(name.endsWith('/') ? path : dirname(path), { recursive: true });
    if (!name.endsWith('/')) writeFileSync(path, content);
  }
  return root;
}

export function fileOf(name: string, content: string | Uint8Array): string {
  return join(folderOf({ [name]: content }), name);
}

function shorts(...values: number[]): Buffer {
  return Buffer.from(Uint16Array.from(values).buffer);
}

function longs(...values: number[]): Buffer {
  return Buffer.from(Uint32Array.from(values).buffer);
}

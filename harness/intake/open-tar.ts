import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import type { ReadEntry } from 'tar';
import type { ArchiveMember, OpenArchive } from './archive-tree.ts';
import { itemsAt, safePath } from './archive-tree.ts';
import type { Item } from './item.ts';
import { LINK, SPECIAL_FILE } from './item.ts';
import { type Allowance, formatCount, LIMITS, TOO_LARGE } from './limits.ts';

const NOT_A_TAR = 'it is not a tar archive, or it is damaged or was cut short';
/** Room for a header and padding for each file. */
const TAR_HEADROOM = LIMITS.files * 2048;
/** The most that Deflate can pack. */
const GZIP_RATIO = 1032;
const FILE_TYPES = ['File', 'OldFile', 'ContiguousFile'];

/** Lists a tar, gzipped or not. It has no index, so it is unpacked whole, within what the allowance has left. */
export async function openTar(bytes: Buffer, allowance: Allowance): Promise<OpenArchive> {
  const unpacked = await withoutGzip(bytes, allowance);
  const { Parser } = await import('tar/parse');
  const members: ArchiveMember[] = [];
  await new Promise<void>((resolve, reject) => {
    const parser = new Parser({ strict: true, brotli: false, zstd: false });
    parser.on('entry', (entry: ReadEntry) => {
      if (members.length < LIMITS.zipEntries) members.push(memberOf(entry));
      else reject(new Error(`it holds more than the limit of ${formatCount(LIMITS.zipEntries)} entries`));
    });
    parser.on('ignoredEntry', (entry: ReadEntry) => members.push(memberOf(entry)));
    parser.on('error', () => reject(new Error(NOT_A_TAR))).on('end', resolve);
    parser.end(unpacked);
  });
  return { items: itemsAt(members, 0), entryCount: members.length, close: () => undefined };
}

/** The name is no guide: browsers unpack the gzip layer of a download, or add a second one. */
async function withoutGzip(bytes: Buffer, allowance: Allowance, layers: number = 0): Promise<Buffer> {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  if (layers >= LIMITS.zipDepth) throw new Error(NOT_A_TAR);
  const maxOutputLength = Math.max(1, Math.min(allowance.archiveBytes, LIMITS.bytes + TAR_HEADROOM));
  const inner = await promisify(gunzip)(bytes, { maxOutputLength }).catch((error: NodeJS.ErrnoException) => {
    // The work is charged even so, or many small bombs would each get their turn.
    const isTooLarge = error.code === 'ERR_BUFFER_TOO_LARGE';
    allowance.archiveBytes -= Math.min(maxOutputLength, bytes.length * GZIP_RATIO);
    throw new Error(isTooLarge ? TOO_LARGE : NOT_A_TAR);
  });
  allowance.takeArchiveBytes(inner.length);
  return withoutGzip(inner, allowance, layers + 1);
}

function memberOf(entry: ReadEntry): ArchiveMember {
  const { type, size } = entry;
  const chunks: Buffer[] = [];
  entry.on('data', (chunk: Buffer) => chunks.push(chunk));
  const path = safePath(entry.path.replaceAll('\\', '/') + (type === 'Directory' ? '/' : ''));
  const item = (name: string): Item =>
    FILE_TYPES.includes(type)
      ? { kind: 'file', name, size, read: async () => Buffer.concat(chunks) }
      : { kind: 'skipped', name, what: type.endsWith('Link') ? LINK : SPECIAL_FILE };
  return { path, item };
}

import { isUtf8 } from 'node:buffer';
import { crc32, inflateRawSync } from 'node:zlib';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { safePath } from './archive-tree.ts';
import { type Item, LINK } from './item.ts';

export const DAMAGED = 'the zip is damaged or was cut short';
export const ENCRYPTED = 'it is protected by a password';

const UTF8_FLAG = 0x800;
const STORED = 0;
const DEFLATED = 8;
const UNIX_TYPE_MASK = 0o170000;
const UNIX_LINK = 0o120000;

export function pathOf(entry: Entry): string {
  // macOS writes UTF-8 without saying so. A CP437 name is almost never valid UTF-8 by chance.
  const flags = isUtf8(entry.fileNameRaw) ? UTF8_FLAG : 0;
  const name = yauzl.getFileNameLowLevel(flags, entry.fileNameRaw, entry.extraFields, false);
  return safePath(name);
}

/** The few numbers that reading needs, as an export keeps one of these for each of its files. */
export function withoutBuffers(entry: Entry): Entry {
  const { compressedSize, uncompressedSize, compressionMethod, generalPurposeBitFlag } = entry;
  const { relativeOffsetOfLocalHeader, externalFileAttributes } = entry;
  return Object.assign(new yauzl.Entry(), {
    compressedSize,
    uncompressedSize,
    compressionMethod,
    generalPurposeBitFlag,
    relativeOffsetOfLocalHeader,
    externalFileAttributes,
    crc32: entry.crc32,
  });
}

export function entryItem(zip: ZipFile, entry: Entry, name: string): Item {
  const isLink = ((entry.externalFileAttributes >>> 16) & UNIX_TYPE_MASK) === UNIX_LINK;
  if (isLink) return { kind: 'skipped', name, what: LINK };
  const size = Math.max(entry.uncompressedSize, entry.compressedSize);
  return { kind: 'file', name, size, read: () => readEntry(zip, entry) };
}

async function readEntry(zip: ZipFile, entry: Entry): Promise<Buffer> {
  if (entry.isEncrypted()) throw new Error(ENCRYPTED);
  if (entry.compressionMethod !== STORED && entry.compressionMethod !== DEFLATED) {
    throw new Error('it is compressed in an unusual way; zip it again with the standard method (Deflate)');
  }
  if (!zip.isOpen) throw new Error('the zip has been closed');
  const bytes = await unpack(zip, entry).catch(() => undefined);
  if (bytes?.length !== entry.uncompressedSize || crc32(bytes) !== entry.crc32) throw new Error(DAMAGED);
  return bytes;
}

async function unpack(zip: ZipFile, entry: Entry): Promise<Buffer> {
  if (entry.compressedSize === 0) return Buffer.alloc(0);
  const stream = await zip.openReadStreamPromise(entry, { decodeFileData: false });
  const packed = await new Promise<Buffer>((resolve, reject) => {
    const chunks: Buffer[] = [];
    stream.on('data', (chunk: Buffer) => chunks.push(chunk));
    stream.on('error', reject).on('end', () => resolve(Buffer.concat(chunks)));
  });
  if (entry.compressionMethod === STORED) return packed;
  // A zip that understates a size is stopped at the size that it stated.
  return inflateRawSync(packed, { maxOutputLength: entry.uncompressedSize + 1 });
}

/** Tells a mark's submission from a later one. */
import { createHash, type Hash } from 'node:crypto';
import { fingerprintOf, type Submission } from '../core/submission.ts';
import { compareText, type Item } from '../intake/item.ts';
import type { Claim } from '../lms/claim.ts';

// Marks on disk depend on these, so they do not follow intake's own rules and limits.
const TOOL_FOLDERS = ['.git', 'node_modules', 'site-packages', '__pycache__'];
const MOST = { bytes: 256 * 2 ** 20, items: 20_000 };

/**
 * Two digests: of the files as we unpack them, and of the uploads as they came. The first outlasts a new zip of the same
 * files, and the second a change in how we unpack. New work changes both.
 */
export async function fingerprintFor(submission: Submission, claims: Claim[]): Promise<string> {
  const unpacked = fingerprintOf(submission);
  const hash = createHash('sha256');
  const uploads = claims.map(({ item }) => item);
  const asTheyCame = await addItems(hash, uploads, { ...MOST }).then(
    () => hash.digest('hex').slice(0, 24),
    // What is damaged or vast is known only by what we made of it.
    () => unpacked,
  );
  return `${unpacked}-${asTheyCame}`;
}

async function addItems(hash: Hash, items: Item[], left: typeof MOST): Promise<void> {
  for (const item of items.toSorted((one, other) => compareText(one.name, other.name))) {
    if (item.kind === 'folder' && TOOL_FOLDERS.includes(item.name)) continue;
    const size = item.kind === 'file' ? item.size : 0;
    left.bytes -= size;
    if (--left.items < 0 || left.bytes < 0) throw new RangeError('The uploads are too large to read whole.');
    hash.update(JSON.stringify([item.kind, item.name, size]));
    if (item.kind === 'file') hash.update(await item.read());
    if (item.kind === 'folder') await addItems(hash, await item.list(), left);
  }
  hash.update('\0');
}

import yauzl, { type ZipFile } from 'yauzl';
import type { ArchiveMember, OpenArchive } from './archive-tree.ts';
import { itemsAt } from './archive-tree.ts';
import { formatCount } from './limits.ts';
import { DAMAGED, ENCRYPTED, entryItem, pathOf, withoutBuffers } from './zip-entry.ts';

/** Names may be 64 KB each, so their total needs a bound of its own. */
const NAME_BYTES_PER_ENTRY = 300;

/** Lists a zip on disk or in memory. Throws an error whose message completes "cannot be read: …". */
export async function openZip(source: string | Buffer, maxEntries: number): Promise<OpenArchive> {
  // Names are decoded here, as yauzl would refuse the whole zip for one `..`.
  const options = { autoClose: false, decodeStrings: false, validateEntrySizes: false };
  const opening =
    typeof source === 'string' ? yauzl.openPromise(source, options) : yauzl.fromBufferPromise(source, options);
  const zip = await opening.catch((error: NodeJS.ErrnoException) => {
    throw error.syscall ? error : new Error('it is not a zip, or it is damaged or was cut short');
  });
  // Without a listener, a failure to close the file would end the process.
  zip.on('error', () => undefined);
  try {
    const members = await listMembers(zip, maxEntries);
    return { items: itemsAt(members, 0), entryCount: members.length, close: () => zip.close() };
  } catch (error) {
    zip.close();
    throw error;
  }
}

async function listMembers(zip: ZipFile, maxEntries: number): Promise<ArchiveMember[]> {
  const overLimit = new Error(`it holds more than the limit of ${formatCount(maxEntries)} entries`);
  if (zip.entryCount > maxEntries) throw overLimit;
  const members: ArchiveMember[] = [];
  let nameBytes = 0;
  try {
    for await (const entry of zip.eachEntry()) {
      nameBytes += entry.fileNameLength;
      if (nameBytes > maxEntries * NAME_BYTES_PER_ENTRY) break;
      const kept = withoutBuffers(entry);
      members.push({ path: pathOf(entry), item: (name) => entryItem(zip, kept, name) });
    }
  } catch (error) {
    throw new Error(/encryption/.test(String(error)) ? ENCRYPTED : DAMAGED);
  }
  if (members.length < zip.entryCount) throw new Error('the names in it are too long');
  return members;
}

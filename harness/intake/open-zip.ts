import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { compareText, type Item } from './item.ts';
import { formatCount } from './limits.ts';
import { DAMAGED, ENCRYPTED, entryItem, pathOf, withoutBuffers } from './zip-entry.ts';

export interface OpenZip {
  items: Item[];
  entryCount: number;
  close(): void;
}

interface Member {
  path: string;
  entry: Entry;
}

/** Names may be 64 KB each, so their total needs a bound of its own. */
const NAME_BYTES_PER_ENTRY = 300;

/** Lists a zip on disk or in memory. Throws an error whose message completes "cannot be read: …". */
export async function openZip(source: string | Buffer, maxEntries: number): Promise<OpenZip> {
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
    return { items: itemsAt(zip, members, 0), entryCount: members.length, close: () => zip.close() };
  } catch (error) {
    zip.close();
    throw error;
  }
}

async function listMembers(zip: ZipFile, maxEntries: number): Promise<Member[]> {
  const overLimit = new Error(`it holds more than the limit of ${formatCount(maxEntries)} entries`);
  if (zip.entryCount > maxEntries) throw overLimit;
  const members: Member[] = [];
  let nameBytes = 0;
  try {
    for await (const entry of zip.eachEntry()) {
      nameBytes += entry.fileNameLength;
      if (nameBytes > maxEntries * NAME_BYTES_PER_ENTRY) break;
      members.push({ path: pathOf(entry), entry: withoutBuffers(entry) });
    }
  } catch (error) {
    throw new Error(/encryption/.test(String(error)) ? ENCRYPTED : DAMAGED);
  }
  if (members.length < zip.entryCount) throw new Error('the names in it are too long');
  return members;
}

/** One level of the tree, made on demand. All members share their first `offset` characters. */
function itemsAt(zip: ZipFile, members: Member[], offset: number): Item[] {
  const items: Item[] = [];
  const folders = new Map<string, Member[]>();
  for (const member of members) {
    if (member.path.length === offset) continue;
    const slash = member.path.indexOf('/', offset);
    if (slash < 0) {
      items.push(entryItem(zip, member.entry, member.path.slice(offset)));
      continue;
    }
    const name = member.path.slice(offset, slash);
    const inside = folders.get(name) ?? [];
    inside.push(member);
    folders.set(name, inside);
  }
  for (const [name, inside] of folders) {
    items.push({ kind: 'folder', name, list: async () => itemsAt(zip, inside, offset + name.length + 1) });
  }
  return items.sort((left, right) => compareText(left.name, right.name));
}

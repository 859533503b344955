import { reasonOf } from '../core/errors.ts';
import type { SubmittedFile } from '../core/submission.ts';
import { canBeUnpacked, isClutter, kindOf, mayHideWork, withoutEnvironment } from './file-kinds.ts';
import type { FileItem, FolderItem, Item } from './item.ts';
import { type Allowance, LIMITS } from './limits.ts';
import { openTar } from './open-tar.ts';
import { openZip } from './open-zip.ts';

export interface Gathered {
  files: SubmittedFile[];
  notes: string[];
  /** A sentence for each archive or hidden folder that stayed shut. Whether that matters depends on what else was sent. */
  unopened: string[];
  /** The first `.class` file that was dropped. */
  classFile?: string;
}

interface Place {
  /** Empty, or a path that ends in `/`. */
  prefix: string;
  zipDepth: number;
  allowance: Allowance;
}

type Listed = { path: string; item: FileItem };

/** Reads the items and the zips among them. Throws an error whose message completes "cannot be read: …". */
export async function gatherFiles(items: Item[], place: Place): Promise<Gathered> {
  const gathered: Gathered = { files: [], notes: [], unopened: [] };
  // Everything is measured before anything is read, so that a refusal is quick.
  const listed = await listFiles(withoutEnvironment('', items), place, gathered);
  const isArchive = ({ path }: Listed): boolean => canBeUnpacked(path);
  const plainFiles = listed.filter((file) => !isArchive(file));
  place.allowance.takeBytes(plainFiles.reduce((sum, { item }) => sum + item.size, 0));
  for (const { path, item } of plainFiles) {
    const bytes = await item.read().catch((error: unknown) => {
      throw new Error(`${reasonOf(error)} (at ${path.slice(place.prefix.length)})`);
    });
    gathered.files.push({ path, bytes });
  }
  for (const archive of listed.filter(isArchive)) await addInnerArchive(archive, place, gathered);
  return gathered;
}

async function listFiles(items: Item[], place: Place, gathered: Gathered): Promise<Listed[]> {
  if (place.prefix.split('/').length > LIMITS.folderDepth + 1) {
    throw new Error(`its folders nest deeper than the limit of ${LIMITS.folderDepth}`);
  }
  const listed: Listed[] = [];
  for (const folder of items.filter(mayHideWork) as FolderItem[]) {
    const source = (await folder.list().catch((): Item[] => [])).find(
      (item) => kindOf(item.name) === 'source' && !isClutter(item),
    );
    if (source)
      gathered.unopened.push(
        `${place.prefix}${folder.name}/${source.name} was left out: it is in a hidden folder. If it is the program, move it out of there.`,
      );
  }
  for (const item of withDistinctNames(items, place.prefix, gathered.notes)) {
    const path = place.prefix + item.name;
    if (item.kind === 'file' && kindOf(path) === 'class') {
      gathered.classFile ??= path;
      continue;
    }
    place.allowance.countItem();
    if (item.kind === 'skipped') {
      gathered.notes.push(`${path} was left out: it is ${item.what}.`);
    } else if (item.kind === 'folder') {
      const contents = await item.list().catch((error: unknown) => {
        throw new Error(`${reasonOf(error)} (at ${path})`);
      });
      listed.push(
        ...(await listFiles(withoutEnvironment(item.name, contents), { ...place, prefix: `${path}/` }, gathered)),
      );
    } else if (kindOf(path) === 'archive') {
      gathered.unopened.push(
        `${path} cannot be opened: only .zip and .tar.gz archives can. Send one of those, or the files themselves.`,
      );
    } else {
      listed.push({ path, item });
    }
  }
  return listed;
}

/** A zip can hold one name twice. The later entry counts, as when it is unzipped. */
function withDistinctNames(items: Item[], prefix: string, notes: string[]): Item[] {
  const byName = new Map<string, Item>();
  const repeated = new Set<string>();
  for (const item of items.filter((candidate) => !isClutter(candidate))) {
    if (byName.has(item.name)) repeated.add(item.name);
    byName.set(item.name, item);
  }
  for (const name of repeated) notes.push(`${prefix}${name} is there more than once. The last copy was used.`);
  return [...byName.values()];
}

/** Its files go in a folder with the zip's own name, which nothing else can have. */
async function addInnerArchive({ path, item }: Listed, place: Place, gathered: Gathered): Promise<void> {
  const { allowance, zipDepth } = place;
  try {
    if (zipDepth >= LIMITS.zipDepth) throw new Error(`zips nest deeper than the limit of ${LIMITS.zipDepth}`);
    if (allowance.zipEntries <= 0) throw new Error('the zips before it used up the limit on entries');
    allowance.takeArchiveBytes(item.size);
    const bytes = await item.read();
    const zip = await (kindOf(path) === 'tar' ? openTar(bytes, allowance) : openZip(bytes, LIMITS.zipEntries));
    allowance.zipEntries -= zip.entryCount;
    const inner = await gatherFiles(zip.items, { prefix: `${path}/`, zipDepth: zipDepth + 1, allowance });
    gathered.files.push(...inner.files);
    gathered.notes = gathered.notes.concat(inner.notes);
    gathered.unopened.push(...inner.unopened);
    gathered.classFile ??= inner.classFile;
  } catch (error) {
    gathered.unopened.push(`${path} cannot be read: ${reasonOf(error)}.`);
  }
}

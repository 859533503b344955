import { lstat, readdir } from 'node:fs/promises';
import { dirname, extname, join } from 'node:path';
import { hasExtension } from '../core/paths.ts';
import type { Submission, SubmittedFile } from '../core/submission.ts';
import { languageOfFile } from '../languages/registry.ts';
import { assembleSubmission, unreadableSubmission } from './assemble-submission.ts';
import { diskItem } from './disk-items.ts';
import { isClutter, kindOf } from './file-kinds.ts';
import type { Item } from './item.ts';
import { compareText, type FileItem } from './item.ts';
import { Allowance, LIMITS } from './limits.ts';
import { namedItem } from './named-item.ts';
import { openTar } from './open-tar.ts';
import { openZip } from './open-zip.ts';

/** Reads a file, folder or archive into memory. Only a path that cannot be found throws; the rest sets `problem`. */
export async function readSubmission(path: string): Promise<Submission> {
  const item = await namedItem(path);
  if (item.kind === 'skipped') return unreadableSubmission(item.name, `it is ${item.what}`);
  if (item.kind === 'folder') return assembleSubmission(item.name, item.list);
  if (kindOf(item.name) === 'tar') return readTar(item);
  return kindOf(item.name) === 'zip' ? readZip(path, item.name) : readNamedFile(path, item);
}

async function readZip(path: string, name: string): Promise<Submission> {
  try {
    const zip = await openZip(path, LIMITS.zipEntries);
    return await assembleSubmission(name, async () => zip.items, 1).finally(zip.close);
  } catch (error) {
    return unreadableSubmission(name, error);
  }
}

function readTar({ name, size, read }: FileItem): Promise<Submission> {
  const list = async (): Promise<Item[]> => {
    const allowance = new Allowance();
    allowance.takeArchiveBytes(size);
    return (await openTar(await read(), allowance)).items;
  };
  return assembleSubmission(name, list, 1);
}

async function readNamedFile(path: string, item: FileItem): Promise<Submission> {
  const submission = await assembleSubmission(item.name, async () => [item]);
  if (submission.problem !== undefined || submission.files.length === 0) return submission;
  const files = [...submission.files, ...(await readSiblings(dirname(path), item.name))];
  return { ...submission, entry: item.name, files: files.sort((left, right) => compareText(left.path, right.path)) };
}

/** The program may use classes beside it. The folder may as well be Downloads, so nothing here can fail. */
async function readSiblings(folder: string, entry: string): Promise<SubmittedFile[]> {
  const extension = extname(entry).toLowerCase();
  if (extension === '' || kindOf(entry) === 'picture') return [];
  const { extensions = [], companions = [] } = languageOfFile(entry) ?? {};
  const kin = [extension, ...extensions, ...companions];
  const all = await readdir(folder).catch((): string[] => []);
  // On a case-insensitive disk, the user may have typed the entry's name in another case.
  const isEntry = (name: string): boolean =>
    all.includes(entry) ? name === entry : name.normalize().toLowerCase() === entry.normalize().toLowerCase();
  const names = all
    .filter((name) => hasExtension(name, kin) && !isEntry(name) && !name.includes('\\'))
    .filter((name) => !isClutter({ kind: 'file', name }))
    .sort(compareText)
    .slice(0, LIMITS.siblings);
  const siblings = await Promise.all(names.map((name) => readSibling(folder, name).catch(() => [])));
  return siblings.flat();
}

async function readSibling(folder: string, name: string): Promise<SubmittedFile[]> {
  const path = join(folder, name);
  const item = diskItem(Buffer.from(path), name, await lstat(path));
  return item.kind === 'file' && item.size <= LIMITS.siblingBytes ? [{ path: name, bytes: await item.read() }] : [];
}

/**
 * The first release knew a submission only by the files that it unpacked, and it unpacked other files than we do: no
 * tar, nothing of a virtual environment, one Brightspace upload, and Blackboard's files under their stored names. This
 * is its reading, so that its marks can be recognised. The patterns and sentences are in those marks: never change them.
 */

import { reasonOf } from '../core/errors.ts';
import { groupBy } from '../core/remember.ts';
import { fingerprintOf, type LmsName, type SubmittedFile } from '../core/submission.ts';
import { compareText, type FileItem, type Item } from '../intake/item.ts';
import { Allowance } from '../intake/limits.ts';
import { openZip } from '../intake/open-zip.ts';
import type { Claim } from './claim.ts';

const SOURCE = /\.(java|py|[cm]?[jt]s|c|cc|cpp|h|hpp|cs|go|rs|rb|kt|scala|swift|php|sh|pl|lua|hs|ml|rkt|r)(\.txt)?$/i;
const ZIP = /\.zip$/i;
const SHUT = /\.(rar|7z|tar|tgz|gz|bz2|xz|zst|zipx|sitx?)$/i;
const DOCUMENT = /\.(docx?|pages|odt|rtf)$/i;
const PICTURE = /\.(pdf|png|jpe?g|gif|heic|webp)$/i;
const CLUTTER_FOLDERS = /^(\..*|__MACOSX|node_modules|__pycache__|venv|site-packages)$/;
const CLUTTER_FILES = /^(\._.*|\.DS_Store|Thumbs\.db|desktop\.ini)$/i;
const CANVAS_SUFFIX = /(?:-[1-9]\d?|-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})+(?=\.[^.]+$)/i;
const BLACKBOARD_NAME = /^.+?_.+?_attempt_\d{4}(?:-\d\d){5}(?<rest>[_.].+)$/s;
const MOST = { zipDepth: 4, folderDepth: 40 };

interface Found {
  files: SubmittedFile[];
  unopened: string[];
  classFile?: string;
  allowance: Allowance;
}

export async function firstFingerprint(name: string, claims: Claim[], lms: LmsName): Promise<string> {
  const found: Found = { files: [], unopened: [], allowance: new Allowance() };
  try {
    await gather(await uploadsOf(claims, lms), '', 0, found);
  } catch (error) {
    return fingerprintOf({ files: [], problem: `${name} cannot be read: ${reasonOf(error)}.` });
  }
  const files = unwrapped(found.files).sort((left, right) => compareText(left.path, right.path));
  return fingerprintOf({ files, problem: problemIn(found) });
}

async function uploadsOf(claims: Claim[], lms: LmsName): Promise<Item[]> {
  const last = Math.max(...claims.map(({ attempt }) => attempt?.order ?? 0));
  let uploads = claims.filter(({ role, attempt }) => role === 'work' && (attempt?.order ?? 0) === last);
  if (lms === 'canvas')
    uploads = [...groupBy(uploads, ({ fileName = '' }) => fileName.replace(CANVAS_SUFFIX, ''))].flatMap(
      ([fileName, versions]) =>
        versions.length > 1 && !SOURCE.test(fileName) && !ZIP.test(fileName)
          ? versions
          : { ...versions.reduce((a, b) => ((b.upload ?? 0) > (a.upload ?? 0) ? b : a)), fileName },
    );
  const lists = uploads.map(async ({ item, fileName }): Promise<Item[]> => {
    const rest = lms === 'blackboard' ? BLACKBOARD_NAME.exec(item.name)?.groups?.rest : undefined;
    const name = rest ? rest.replace(/^\./, '_submission.').slice(1) : fileName;
    if (name === undefined) return item.kind === 'folder' ? item.list() : [item];
    return [{ ...item, name: /^\.*$/.test(name) ? 'unnamed' : name }];
  });
  return (await Promise.all(lists)).flat();
}

async function gather(items: Item[], prefix: string, depth: number, found: Found): Promise<void> {
  const { allowance } = found;
  const listed = await listAll(items, prefix, found);
  const plain = listed.filter(([path]) => !ZIP.test(path));
  allowance.takeBytes(plain.reduce((sum, [, { size }]) => sum + size, 0));
  for (const [path, item] of plain)
    found.files.push({ path, bytes: await item.read().catch(failingAt(path.slice(prefix.length))) });
  for (const [path, item] of listed.filter(([each]) => ZIP.test(each))) {
    try {
      if (depth >= MOST.zipDepth) throw new Error(`zips nest deeper than the limit of ${MOST.zipDepth}`);
      if (allowance.zipEntries <= 0) throw new Error('the zips before it used up the limit on entries');
      allowance.takeBytes(item.size);
      const zip = await openZip(await item.read(), new Allowance().zipEntries);
      allowance.zipEntries -= zip.entryCount;
      const inner: Found = { files: [], unopened: [], allowance };
      await gather(zip.items, `${path}/`, depth + 1, inner);
      found.files.push(...inner.files);
      found.unopened.push(...inner.unopened);
      found.classFile ??= inner.classFile;
    } catch (error) {
      found.unopened.push(`${path} cannot be read: ${reasonOf(error)}.`);
    }
  }
}

async function listAll(items: Item[], prefix: string, found: Found): Promise<[string, FileItem][]> {
  if (prefix.split('/').length > MOST.folderDepth + 1)
    throw new Error(`its folders nest deeper than the limit of ${MOST.folderDepth}`);
  const wanted = items.filter(
    ({ kind, name }) => !CLUTTER_FILES.test(name) && (kind === 'file' || !CLUTTER_FOLDERS.test(name)),
  );
  const listed: [string, FileItem][] = [];
  for (const item of new Map(wanted.map((each) => [each.name, each])).values()) {
    const path = prefix + item.name;
    if (item.kind === 'file' && /\.class$/i.test(path)) {
      found.classFile ??= path;
      continue;
    }
    found.allowance.countItem();
    if (item.kind === 'folder') {
      const contents = await item.list().catch(failingAt(path));
      const names = contents.map(({ name }) => name);
      if (!names.includes('pyvenv.cfg') || names.some((name) => SOURCE.test(name)))
        listed.push(...(await listAll(contents, `${path}/`, found)));
    } else if (item.kind === 'file' && SHUT.test(path)) {
      found.unopened.push(`${path} cannot be opened: only .zip archives can. Send a .zip or the files themselves.`);
    } else if (item.kind === 'file') listed.push([path, item]);
  }
  return listed;
}

function failingAt(path: string): (error: unknown) => never {
  return (error) => {
    throw new Error(`${reasonOf(error)} (at ${path})`);
  };
}

function problemIn({ files, unopened, classFile }: Found): string | undefined {
  const paths = files.filter(({ bytes }) => bytes.length > 0).map(({ path }) => path);
  if (paths.some((path) => SOURCE.test(path))) return undefined;
  if (unopened.length > 0) return unopened[0];
  const compiled = classFile ?? paths.find((path) => /\.jar$/i.test(path));
  if (compiled) return `${compiled} is compiled code, and no source came with it. Send the .java files.`;
  const document = paths.find((path) => DOCUMENT.test(path));
  if (document === undefined || paths.some((path) => !DOCUMENT.test(path) && !PICTURE.test(path))) return undefined;
  return `${document} is a word-processor document, not source code. Send the program's own file, as plain text.`;
}

function unwrapped(files: SubmittedFile[]): SubmittedFile[] {
  const wrapper = /^[^/]*\//.exec(files[0]?.path ?? '')?.[0];
  if (!wrapper || !files.every(({ path }) => path.startsWith(wrapper))) return files;
  return unwrapped(files.map((file) => ({ ...file, path: file.path.slice(wrapper.length) })));
}

import { hasExtension } from '../core/paths.ts';
import { SOURCE_EXTENSIONS } from '../languages/registry.ts';
import type { Item } from './item.ts';

export type FileKind = 'source' | 'zip' | 'tar' | 'archive' | 'class' | 'jar' | 'document' | 'picture' | 'other';

const KINDS: [FileKind, RegExp][] = [
  ['zip', /\.zip$/i],
  // A browser or an LMS puts its copy number before the last extension.
  ['tar', /\.(tar|tgz|tar(-\d+| ?\(\d+\))?\.gz)$/i],
  ['archive', /\.(rar|7z|gz|bz2|xz|zst|zipx|sitx?)$/i],
  ['class', /\.class$/i],
  ['jar', /\.jar$/i],
  ['document', /\.(docx?|pages|odt|rtf)$/i],
  ['picture', /\.(pdf|png|jpe?g|gif|heic|webp)$/i],
];

const CLUTTER_FOLDERS = /^(\..*|__MACOSX|node_modules|__pycache__|site-packages)$/;
const CLUTTER_FILES = /^(\._.*|\.DS_Store|Thumbs\.db|desktop\.ini)$/i;

export function kindOf(name: string): FileKind {
  // Notepad adds .txt.
  if (hasExtension(name.replace(/\.txt$/i, ''), SOURCE_EXTENSIONS)) return 'source';
  return KINDS.find(([, pattern]) => pattern.test(name))?.[0] ?? 'other';
}

export function canBeUnpacked(name: string): boolean {
  return ['zip', 'tar'].includes(kindOf(name));
}

/** What systems, editors and package managers leave behind. A link may stand for either kind. */
export function isClutter(item: Pick<Item, 'kind' | 'name'>): boolean {
  return CLUTTER_FILES.test(item.name) || (item.kind !== 'file' && CLUTTER_FOLDERS.test(item.name));
}

/** Folders that hold copies of a student's files, or none of theirs. */
const TOOL_FOLDERS =
  /^(\.(git|svn|grade|idea|vscode|history|metadata|settings|ipynb_checkpoints|gradle|mvn|cache|\w+_cache)|__\w+|node_modules|site-packages)$/;
const ENVIRONMENT_PARTS = /^(bin|Scripts|[Ll]ib(64)?|[Ii]nclude|share|etc|pyvenv\.cfg)$/;

/** A folder that is dropped as clutter, though a student could have saved the program in it. */
export function mayHideWork({ kind, name }: Item): boolean {
  return kind === 'folder' && CLUTTER_FOLDERS.test(name) && !TOOL_FOLDERS.test(name);
}

/** A virtual environment may have any name, and beginners save their own files in it. */
export function withoutEnvironment(name: string, contents: Item[]): Item[] {
  const isEnvironment = name === 'venv' || contents.some((item) => item.name === 'pyvenv.cfg');
  return isEnvironment ? contents.filter((item) => !ENVIRONMENT_PARTS.test(item.name)) : contents;
}

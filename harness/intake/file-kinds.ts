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

const CLUTTER_FOLDERS = /^(\..*|__MACOSX|node_modules|__pycache__|venv|site-packages)$/;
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

/** A Python virtual environment may have any name. */
export function isVirtualEnvironment(contents: Item[]): boolean {
  const hasSource = contents.some((item) => kindOf(item.name) === 'source');
  return !hasSource && contents.some((item) => item.name === 'pyvenv.cfg');
}

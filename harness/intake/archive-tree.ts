import type { Item } from './item.ts';
import { compareText } from './item.ts';

export interface OpenArchive {
  items: Item[];
  entryCount: number;
  close(): void;
}

export interface ArchiveMember {
  path: string;
  item(name: string): Item;
}

/** Relative, with `/` between its parts and no `..`. A folder's own entry ends in `/`. */
export function safePath(name: string): string {
  const parts = name
    .replace(/\p{Cc}/gu, '_')
    .replace(/^[a-z]:(?=\/)/i, '')
    .split('/')
    .filter((part) => part !== '' && part !== '.' && part !== '..');
  if (name.endsWith('/')) return parts.map((part) => `${part}/`).join('');
  return parts.join('/') || 'unnamed';
}

/** One level of the tree, made on demand. All members share their first `offset` characters. */
export function itemsAt(members: ArchiveMember[], offset: number): Item[] {
  const items: Item[] = [];
  const folders = new Map<string, ArchiveMember[]>();
  for (const member of members) {
    if (member.path.length === offset) continue;
    const slash = member.path.indexOf('/', offset);
    if (slash < 0) {
      items.push(member.item(member.path.slice(offset)));
      continue;
    }
    const name = member.path.slice(offset, slash);
    const inside = folders.get(name) ?? [];
    inside.push(member);
    folders.set(name, inside);
  }
  for (const [name, inside] of folders) {
    items.push({ kind: 'folder', name, list: async () => itemsAt(inside, offset + name.length + 1) });
  }
  return items.sort((left, right) => compareText(left.name, right.name));
}

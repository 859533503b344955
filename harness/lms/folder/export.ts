import { kindOf } from '../../intake/file-kinds.ts';
import type { Item } from '../../intake/item.ts';
import type { Claim } from '../claim.ts';

const PAPERWORK = /^(\..*|readme(\.(md|txt))?|index\.html?|.*\.(csv|tsv|xlsx?|ods))$/is;

/** The instructor's own files, which often sit beside the submissions. */
export function isPaperwork(item: Item): boolean {
  return item.kind === 'file' && PAPERWORK.test(item.name);
}

export function plainClaims(items: Item[]): Claim[] {
  return items
    .filter((item) => !isPaperwork(item))
    .map((item) => {
      const id = item.kind === 'folder' ? item.name : withoutExtension(item.name);
      return { item, id, name: id, role: 'work', fileName: item.name };
    });
}

/** Known extensions only: `student.one` and `student.two` are two people. */
export function withoutExtension(name: string): string {
  if (kindOf(name) === 'other' && !/\.(txt|md|html?|ipynb)$/i.test(name)) return name;
  const isDouble = /\.tar\.\w+$/i.test(name) || (kindOf(name) === 'source' && /\.txt$/i.test(name));
  return name.replace(isDouble ? /\.\w+\.\w+$/ : /\.\w+$/, '') || name;
}

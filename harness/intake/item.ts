/** A folder on disk and a zip look alike from here on. Nothing is read until it is asked for. */
export type Item = FileItem | FolderItem | SkippedItem;

export interface FileItem {
  kind: 'file';
  name: string;
  /** `read` fails rather than return more than this. */
  size: number;
  read(): Promise<Buffer>;
}

export interface FolderItem {
  kind: 'folder';
  name: string;
  list(): Promise<Item[]>;
}

export interface SkippedItem {
  kind: 'skipped';
  name: string;
  /** Completes "it is …". */
  what: string;
}

export const LINK = 'a link, and links are never followed';
export const SPECIAL_FILE = 'a pipe, socket or device, not a file';

/** By code unit, so that the order is the same in every locale. */
export function compareText(left: string, right: string): number {
  return Number(left > right) - Number(left < right);
}

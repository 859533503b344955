import type { Seen } from '../../marks/entries.ts';
import type { Marks, MarksEntry } from '../../marks/mark.ts';
import type { PageData, Refusal } from '../../report/html/page-data.ts';

/** The entries that one action of a marker has made. No two have the same key. */
export interface Sending {
  entries: MarksEntry[];
  seen: Seen;
}

export interface Heard {
  /** Left out where nothing has changed but for what was just sent. */
  marks?: Marks;
  refused: Refusal[];
  /** Whether work has been graded again. */
  isRegraded?: boolean;
  /** Whether the class page has been written again. */
  isPublished?: boolean;
  /** The versions of the marks that are back in the queue, if those have changed. */
  returned?: string[];
  regrading?: number;
  problem?: string;
  /** Where marks reach the grades by way of a file: how many are in one, and how many are not yet. */
  filing?: { filed: number; unfiled: number };
}

/** What only `grade review` can do. */
export interface DeskServices {
  ask<Reply>(name: string, body: object): Promise<Reply>;
  pageAgain(): Promise<PageData>;
}

/** Where confirmed entries go, and where news of other people's comes from. */
export interface Transport {
  /** Sets this class's keys in storage apart. */
  readonly prefix: string;
  readonly desk?: DeskServices;
  /** As they stood when the page opened. */
  readonly firstMarks: Marks;
  /** `wake` is called when an exchange may bring news. */
  watch(wake: () => void): void;
  /** It rejects if it could not get through. Sending the same again does no harm. */
  exchange(sending?: Sending): Promise<Heard>;
  /** The marker has saved these as a file. */
  noteFiled?(marks: Marks): void;
}

export function dataOfPage(page: Document): PageData {
  return JSON.parse(page.getElementById('data')?.textContent ?? '');
}

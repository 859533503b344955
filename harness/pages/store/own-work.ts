import { signal } from '@preact/signals';
import { versionOf } from '../../marks/entries.ts';
import type { MarksEntry } from '../../marks/mark.ts';
import { BrowserStorage } from './browser-storage.ts';

const MAX_UNDONE = 50;

/** One action: the entries that it made, each with the one that it replaced. */
export type UndoableAction = { before?: MarksEntry; after: MarksEntry }[];

/** What this tab has done. Two tabs may have one marker's name, and neither has seen what the other did. */
export class OwnWork {
  readonly #storage: BrowserStorage;
  readonly #made: Set<string>;
  readonly #deeds = signal<UndoableAction[]>([]);

  constructor(prefix: string) {
    this.#storage = BrowserStorage.ofThisTab(prefix);
    this.#made = new Set(this.#storage.get<string[]>('made'));
    this.#deeds.value = this.#storage.get('deeds') ?? [];
  }

  hasMade(entry: MarksEntry): boolean {
    return this.#made.has(`${versionOf(entry)} ${entry.by}`);
  }

  noteMade(entries: MarksEntry[]): void {
    for (const entry of entries) this.#made.add(`${versionOf(entry)} ${entry.by}`);
    this.#storage.set('made', [...this.#made]);
  }

  get lastDeed(): UndoableAction | undefined {
    return this.#deeds.value.at(-1);
  }

  push(deed: UndoableAction): void {
    this.#keep([...this.#deeds.value, deed].slice(-MAX_UNDONE));
  }

  pop(): void {
    this.#keep(this.#deeds.value.slice(0, -1));
  }

  #keep(deeds: UndoableAction[]): void {
    this.#deeds.value = deeds;
    this.#storage.set('deeds', deeds);
  }
}

import { signal } from '@preact/signals';
import { versionOf } from '../../marks/entries.ts';
import type { MarksEntry } from '../../marks/mark.ts';
import { Shelf } from './shelf.ts';

const MAX_UNDONE = 50;

/** One action: the entries that it made, each with the one that it replaced. */
export type Deed = { before?: MarksEntry; after: MarksEntry }[];

/** What this tab has done. Two tabs may have one marker's name, and neither has seen what the other did. */
export class OwnWork {
  readonly #shelf: Shelf;
  readonly #made: Set<string>;
  readonly #deeds = signal<Deed[]>([]);

  constructor(prefix: string) {
    this.#shelf = Shelf.ofThisTab(prefix);
    this.#made = new Set(this.#shelf.get<string[]>('made'));
    this.#deeds.value = this.#shelf.get('deeds') ?? [];
  }

  hasMade(entry: MarksEntry): boolean {
    return this.#made.has(`${versionOf(entry)} ${entry.by}`);
  }

  noteMade(entries: MarksEntry[]): void {
    for (const entry of entries) this.#made.add(`${versionOf(entry)} ${entry.by}`);
    this.#shelf.set('made', [...this.#made]);
  }

  get lastDeed(): Deed | undefined {
    return this.#deeds.value.at(-1);
  }

  push(deed: Deed): void {
    this.#keep([...this.#deeds.value, deed].slice(-MAX_UNDONE));
  }

  pop(): void {
    this.#keep(this.#deeds.value.slice(0, -1));
  }

  #keep(deeds: Deed[]): void {
    this.#deeds.value = deeds;
    this.#shelf.set('deeds', deeds);
  }
}

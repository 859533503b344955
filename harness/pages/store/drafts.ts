import { signal } from '@preact/signals';
import { Shelf } from './shelf.ts';

/** What one marker has typed and not confirmed. A tab keeps its own copy, so that another tab cannot write over it. */
export class Drafts {
  readonly #lasting: Shelf;
  readonly #ofThisTab: Shelf;
  /** For a browser that stores nothing. */
  readonly #typed = new Map<string, unknown>();
  readonly #keys = signal(new Set<string>());

  constructor(prefix: string, marker: string) {
    const own = `${prefix}draft ${JSON.stringify(marker)} `;
    [this.#lasting, this.#ofThisTab] = [Shelf.lasting(own), Shelf.ofThisTab(own)];
    this.#keys.value = new Set([...this.#lasting.keys(), ...this.#ofThisTab.keys()]);
    this.#lasting.watch((key) => this.#note(key));
  }

  has(key: string): boolean {
    return this.#keys.value.has(key);
  }

  get keys(): string[] {
    return [...this.#keys.value];
  }

  read<Draft>(key: string): Draft | undefined {
    return (this.#typed.get(key) as Draft) ?? this.#ofThisTab.get(key) ?? this.#lasting.get(key);
  }

  write(key: string, draft: unknown): void {
    // What another tab has typed since is not ours to throw away.
    const isOurs = JSON.stringify(this.#lasting.get(key)) === JSON.stringify(this.read(key));
    if (draft !== undefined || isOurs) this.#lasting.set(key, draft);
    this.#ofThisTab.set(key, draft);
    this.#typed.set(key, draft);
    this.#note(key);
  }

  moveTo(other: Drafts): void {
    for (const key of this.keys) {
      other.write(key, this.read(key));
      this.write(key, undefined);
    }
  }

  #note(key: string): void {
    const exists = this.read(key) !== undefined;
    if (exists !== this.has(key))
      this.#keys.value = new Set(exists ? [...this.keys, key] : this.keys.filter((other) => other !== key));
  }
}

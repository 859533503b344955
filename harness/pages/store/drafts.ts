import { signal } from '@preact/signals';
import { BrowserStorage } from './browser-storage.ts';

/**
 * What one marker has typed and not confirmed. Two tabs may each have a draft of one thing, so storage holds a list of them.
 * A tab shows its own, or else the newest.
 */
export class Drafts {
  readonly #lasting: BrowserStorage;
  readonly #ofThisTab: BrowserStorage;
  /** For a browser that stores nothing. */
  readonly #typed = new Map<string, unknown>();
  readonly #keys = signal(new Set<string>());

  constructor(prefix: string, marker: string) {
    const own = `${prefix}draft ${JSON.stringify(marker)} `;
    [this.#lasting, this.#ofThisTab] = [BrowserStorage.lasting(own), BrowserStorage.ofThisTab(own)];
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
    return (this.#typed.get(key) as Draft) ?? this.#ofThisTab.get(key) ?? this.#lasting.get<Draft[]>(key)?.at(-1);
  }

  /** `previous` is the draft that it takes the place of. */
  write(key: string, draft: unknown, previous: unknown): void {
    const others = (this.#lasting.get<unknown[]>(key) ?? []).filter(
      (each) => JSON.stringify(each) !== JSON.stringify(previous),
    );
    const all = draft === undefined ? others : [...others, draft];
    this.#lasting.set(key, all.length > 0 ? all : undefined);
    this.#ofThisTab.set(key, draft);
    this.#typed.set(key, draft);
    this.#note(key);
  }

  moveTo(other: Drafts): void {
    for (const key of this.keys) {
      other.write(key, this.read(key), undefined);
      this.write(key, undefined, this.read(key));
    }
  }

  #note(key: string): void {
    const exists = this.read(key) !== undefined;
    if (exists !== this.has(key))
      this.#keys.value = new Set(exists ? [...this.keys, key] : this.keys.filter((other) => other !== key));
  }
}

/** Values in the browser's storage, under one prefix. A browser may refuse storage, or have lost what was there. */
export class BrowserStorage {
  readonly #storage: () => Storage;
  readonly #prefix: string;

  private constructor(storage: () => Storage, prefix: string) {
    [this.#storage, this.#prefix] = [storage, prefix];
  }

  static lasting(prefix: string): BrowserStorage {
    return new BrowserStorage(() => localStorage, prefix);
  }

  static ofThisTab(prefix: string): BrowserStorage {
    return new BrowserStorage(() => sessionStorage, prefix);
  }

  get<Value>(key: string): Value | undefined {
    return attempt(() => JSON.parse(this.#storage().getItem(this.#prefix + key) ?? ''));
  }

  /** Says whether it could. With no value, it forgets the key. */
  set(key: string, value: unknown): boolean {
    const stored = attempt(() => {
      if (value === undefined) this.#storage().removeItem(this.#prefix + key);
      else this.#storage().setItem(this.#prefix + key, JSON.stringify(value));
      return true;
    });
    return stored ?? false;
  }

  keys(): string[] {
    const all = attempt(() => Object.keys(this.#storage())) ?? [];
    return all.filter((key) => key.startsWith(this.#prefix)).map((key) => key.slice(this.#prefix.length));
  }

  /** Tells of each key that another tab changes. */
  watch(onChanged: (key: string) => void): void {
    addEventListener(
      'storage',
      ({ key }) => key?.startsWith(this.#prefix) && onChanged(key.slice(this.#prefix.length)),
    );
  }
}

/** For what is the same in every class. */
export const BROWSER_WIDE: BrowserStorage = BrowserStorage.lasting('gradewright:');

/** Ids sort in the order in which they were made. `randomUUID` is missing where the desk is not on loopback. */
export function newId(): string {
  return `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 6)}`;
}

function attempt<Value>(use: () => Value): Value | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** A browser may refuse storage, or have lost what was there. */
export function recall<Value>(storage: () => Storage, key: string): Value | undefined {
  try {
    return JSON.parse(storage().getItem(key) ?? '');
  } catch {
    return undefined;
  }
}

/** Says whether it could. With no value, it forgets the key. */
export function remember(storage: () => Storage, key: string, value: unknown): boolean {
  try {
    if (value === undefined) storage().removeItem(key);
    else storage().setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export const lasting = (): Storage => localStorage;
export const ofThisTab = (): Storage => sessionStorage;

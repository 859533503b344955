const MAX_KEPT = 2000;
const MAX_KEY_LENGTH = 4000;

/** For a pure function of text that is asked the same again and again. Callers must not change what it gives. */
export function remembered<Value>(work: (text: string) => Value): (text: string) => Value {
  const known = new Map<string, Value>();
  return (text) => {
    const found = known.get(text);
    if (found !== undefined || known.has(text)) return found as Value;
    if (text.length > MAX_KEY_LENGTH) return work(text);
    if (known.size === MAX_KEPT) known.clear();
    // A slice would keep all of the text that it was cut from.
    const own = structuredClone(text);
    const value = work(own);
    known.set(own, value);
    return value;
  };
}

/** What is kept under a key, made the first time that it is asked for. */
export function kept<Key, Value>(
  known: Pick<Map<Key, Value>, 'has' | 'get'> & { set(key: Key, value: Value): unknown },
  key: Key,
  make: () => Value,
): Value {
  if (!known.has(key)) known.set(key, make());
  return known.get(key) as Value;
}

/** Gives a function that does each piece of work once, however often it is asked for by its key. */
export function remembering(): <Made>(key: string, work: () => Made) => Made {
  const made = new Map<string, unknown>();
  return <Made>(key: string, work: () => Made): Made => kept(made, key, work) as Made;
}

/** `Map.groupBy`, which Node.js 20 lacks. */
export function groupBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) kept(groups, keyOf(item), () => []).push(item);
  return groups;
}

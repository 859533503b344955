/** News may change a figure where it stands. What would move, close or fill something waits until the marker asks for it. */
import { useEffect, useMemo } from 'preact/hooks';
import { useStore } from './context.ts';

export interface SteadyRow<Item> {
  key: string;
  item: Item;
  /** It is no longer in the list, and keeps its place. */
  isGone: boolean;
}

/** A list that keeps its rows and their order. A new row waits, unless `admits` lets it in at the end. */
export function useSteady<Item>(
  items: Item[],
  keyOf: (item: Item) => string,
  admits: (item: Item) => boolean = () => false,
): SteadyRow<Item>[] {
  const viewing = useStore().viewing.value;
  const shown = useMemo(() => new Map(items.map((item) => [keyOf(item), item])), [viewing]);
  const { rows, hasMore } = useMemo(() => {
    const latest = new Map(items.map((item) => [keyOf(item), item]));
    for (const [key, item] of latest) if (shown.has(key) || admits(item)) shown.set(key, item);
    return {
      rows: [...shown].map(([key, item]) => ({ key, item, isGone: !latest.has(key) })),
      hasMore: [...latest.keys()].some((key) => !shown.has(key)),
    };
  }, [items, shown]);
  useWithheld(hasMore);
  return rows;
}

/** A value as it first came. */
export function useHeld<Value>(latest: Value): Value {
  const viewing = useStore().viewing.value;
  const held = useMemo(() => latest, [viewing]);
  useWithheld(held !== latest);
  return held;
}

/** Offers the marker the news, for as long as some is held back. */
export function useWithheld(isWithholding: boolean): void {
  const { withheld } = useStore();
  useEffect(() => {
    if (!isWithholding) return undefined;
    withheld.value++;
    return () => void withheld.value--;
  }, [isWithholding]);
}

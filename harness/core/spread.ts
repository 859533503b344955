/** At most so many of the items, spread evenly through them. */
export function spread<Item>(items: Item[], most: number): Item[] {
  const count = Math.min(items.length, Math.floor(most));
  return Array.from({ length: count }, (_, index) => items[Math.floor((index * items.length) / count)] as Item);
}

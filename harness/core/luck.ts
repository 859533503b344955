import seedrandom from 'seedrandom';

/** Seeded chance, so that the same inputs are made every time. */
export class Luck {
  readonly #next: () => number;

  constructor(seed: string) {
    this.#next = seedrandom(seed);
  }

  /** Both ends are included. */
  within(low: number, high: number): number {
    return low + Math.floor(this.#next() * (high - low + 1));
  }

  has(odds: number): boolean {
    return this.#next() < odds;
  }

  oneOf<Item>(items: ArrayLike<Item>): Item {
    return items[this.within(0, items.length - 1)] as Item;
  }

  shuffled<Item>(items: Item[]): Item[] {
    return items
      .map((item) => ({ item, place: this.#next() }))
      .sort((one, other) => one.place - other.place)
      .map(({ item }) => item);
  }
}

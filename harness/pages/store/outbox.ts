import { signal } from '@preact/signals';
import { entryKey } from '../../marks/entries.ts';
import type { Refusal } from '../../report/html/page-data.ts';
import { BrowserStorage, newId } from './browser-storage.ts';
import type { Sending } from './transport.ts';

export interface PendingSend extends Sending {
  id: string;
  /** Set once it has been refused. It then waits for the marker. */
  refusal?: Pick<Refusal, 'why'>;
}

/** Confirmed entries that are not saved yet. They outlive the page, and any page of the class may send them. */
export class Outbox {
  readonly #storage: BrowserStorage;
  readonly #parcels = signal<PendingSend[]>([]);
  #count = 0;
  /** False where closing the page would lose them. */
  isDurable = true;

  constructor(prefix: string) {
    this.#storage = BrowserStorage.lasting(`${prefix}unsent `);
    this.gather();
    // Another tab may have sent it, or settled its refusal.
    this.#storage.watch(
      (id) => this.refused.some((parcel) => parcel.id === id) && !this.#storage.get(id) && this.drop(id),
    );
  }

  get waiting(): PendingSend[] {
    return this.#parcels.value.filter(({ refusal }) => !refusal);
  }

  get refused(): PendingSend[] {
    return this.#parcels.value.filter(({ refusal }) => refusal);
  }

  /** Takes on what other pages have left. */
  gather(): void {
    const left = this.#storage.keys().flatMap((id) => this.#storage.get<PendingSend>(id) ?? []);
    const all = new Map([...left, ...this.#parcels.value].map((parcel) => [parcel.id, parcel]));
    this.#parcels.value = [...all.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
  }

  add(sending: Sending): void {
    // Two may be made within a millisecond, and their order counts.
    const id = newId().replace('-', `-${String(this.#count++).padStart(6, '0')}-`);
    this.#put({ ...sending, id });
  }

  /** What was saved goes. What was refused stays, and takes the place of an earlier refusal of the same. */
  settle({ id, entries, seen }: PendingSend, refusals: Refusal[]): void {
    const reasons = new Map(refusals.map(({ key, why }) => [key, why]));
    const keys = new Set(entries.map(entryKey));
    for (const earlier of this.refused) {
      const left = earlier.entries.filter((entry) => !keys.has(entryKey(entry)));
      if (left.length === 0) this.drop(earlier.id);
      else if (left.length < earlier.entries.length) this.#put({ ...earlier, entries: left });
    }
    for (const [at, why] of [...new Set(reasons.values())].entries()) {
      const own = entries.filter((entry) => reasons.has(entryKey(entry)) && reasons.get(entryKey(entry)) === why);
      this.#put({ id: `${id} ${at}`, entries: own, seen, refusal: { why } });
    }
    this.drop(id);
  }

  drop(id: string): void {
    this.#storage.set(id, undefined);
    this.#parcels.value = this.#parcels.value.filter((parcel) => parcel.id !== id);
  }

  #put(parcel: PendingSend): void {
    if (!this.#storage.set(parcel.id, parcel)) this.isDurable = false;
    this.#parcels.value = [...this.#parcels.value.filter(({ id }) => id !== parcel.id), parcel];
  }
}

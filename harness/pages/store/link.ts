import { batch, type Signal, signal } from '@preact/signals';
import { reasonOf } from '../../core/errors.ts';
import type { PageData } from '../../report/html/page-data.ts';
import type { MarksLedger } from './ledger.ts';
import type { Outbox } from './outbox.ts';
import type { Heard, Transport } from './transport.ts';

/** Carries the outbox through the transport, and brings back news. One exchange at a time, so that each knows what the last did. */
export class Link {
  /** The newest data for this page. What is drawn of it may be older, as a person is looking at that. */
  readonly page: Signal<PageData>;
  /** Why nothing gets through. */
  readonly failure = signal<string | undefined>(undefined);
  readonly returned: Signal<Set<string>>;
  readonly regrading = signal(0);
  readonly problem = signal<string | undefined>(undefined);
  readonly filing = signal<Heard['filing']>(undefined);
  readonly #transport: Transport;
  readonly #ledger: MarksLedger;
  readonly #outbox: Outbox;
  #isBusy = false;
  #isWanted = false;
  #isPageBehind = false;
  #isFetchingPage = false;

  constructor(page: PageData, returned: string[], transport: Transport, ledger: MarksLedger, outbox: Outbox) {
    [this.page, this.returned] = [signal(page), signal(new Set(returned))];
    [this.#transport, this.#ledger, this.#outbox] = [transport, ledger, outbox];
    transport.watch(() => this.wake());
    void this.wake();
  }

  async wake(): Promise<void> {
    this.#isWanted = true;
    if (this.#isBusy) return;
    this.#isBusy = true;
    try {
      while (this.#isWanted || this.#outbox.waiting.length > 0) await this.#exchange();
    } catch (error) {
      this.failure.value = reasonOf(error);
    }
    this.#isBusy = false;
    void this.#fetchPage();
  }

  async #exchange(): Promise<void> {
    this.#isWanted = false;
    const [parcel] = this.#outbox.waiting;
    const {
      marks,
      refused,
      isRegraded,
      isPublished,
      returned,
      regrading = 0,
      problem,
      filing,
    } = await this.#transport.exchange(parcel);
    batch(() => {
      if (marks) this.#ledger.rebase(marks);
      else if (parcel) this.#ledger.noteSaved(parcel.entries);
      if (returned) this.returned.value = new Set(returned);
      if (parcel) this.#outbox.settle(parcel, refused);
      if (this.failure.value) this.#outbox.gather();
      [this.failure.value, this.regrading.value, this.problem.value, this.filing.value] = [
        undefined,
        regrading,
        problem,
        filing,
      ];
    });
    // The other pages work out what marks do by themselves.
    if (isRegraded || (isPublished && this.page.value.kind === 'index')) this.#isPageBehind = true;
  }

  async #fetchPage(): Promise<void> {
    const { desk } = this.#transport;
    if (!desk || !this.#isPageBehind || this.#isFetchingPage || document.hidden) return;
    [this.#isPageBehind, this.#isFetchingPage] = [false, true];
    try {
      const page = await desk.pageAgain();
      if (JSON.stringify(page) !== JSON.stringify(this.page.value)) this.page.value = page;
    } catch {
      this.#isPageBehind = true;
    }
    this.#isFetchingPage = false;
  }
}

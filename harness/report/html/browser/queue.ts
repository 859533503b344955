import { plural, printable } from '../../../core/printable.ts';
import { markKey } from '../../../marks/mark.ts';
import type { QueueItem } from '../page-data.ts';
import { find, onClick, setText } from './elements.ts';
import { showEvidence } from './evidence.ts';
import { MarkForm } from './mark-form.ts';
import type { MarkStore } from './mark-store.ts';
import { bindKeys, warnWhenPdfHasKeyboard } from './queue-keys.ts';
import { describeQueueList, fillQueueList } from './queue-list.ts';

/** The review queue: one item in view, with its form and its evidence. */
export class Queue {
  readonly #store: MarkStore;
  readonly #form: MarkForm;
  readonly #list = find<HTMLSelectElement>('#items');
  #items: QueueItem[] = [];
  #current: QueueItem | undefined;

  constructor(store: MarkStore) {
    const form = new MarkForm(store, () => this.#advance());
    [this.#store, this.#form] = [store, form];
    find('#item-form').append(form.element);
    this.#list.addEventListener('change', () => this.#show(this.#items[this.#list.selectedIndex]));
    find('#next').addEventListener('click', () => this.#move(1));
    find('#previous').addEventListener('click', () => this.#move(-1));
    onClick('#mark-alike', () => form.accept(this.#alike()));
    onClick('#accept-all', () => this.#acceptSuggestions());
    store.addEventListener('change', () => this.#describe());
    store.addEventListener('undo', (event) => this.#goTo(this.#itemAt((event as CustomEvent).detail)));
    // A browser puts back the list's old selection when a page returns from its history.
    addEventListener('pageshow', () => setTimeout(() => this.#describe()));
    const withItem = (act: () => void) => (): void => this.#current && act();
    bindKeys(form, {
      enter: withItem(() => form.accept()),
      f: withItem(() => form.giveFull()),
      z: withItem(() => form.give(0)),
      c: () => form.comment.focus(),
      n: () => this.#move(1),
      p: () => this.#move(-1),
      undo: () => store.undo(),
      s: () => find('#save').hidden || find('#save').click(),
    });
    warnWhenPdfHasKeyboard(form);
    this.takeItemsFrom(document);
  }

  /** The item in view stays, unless it is no longer in the queue or its work has changed. */
  takeItemsFrom(page: Document): void {
    const listed = page.getElementById('queue')?.dataset.items;
    if (listed === undefined) return;
    const before = this.#current;
    this.#items = JSON.parse(listed);
    find('#queue').hidden = this.#items.length === 0;
    fillQueueList(this.#list, this.#items);
    const same = this.#itemAt(before ? markKey(before) : new URLSearchParams(location.hash.slice(1)).get('item'));
    this.#current = same?.fingerprint === before?.fingerprint ? same : undefined;
    if (this.#current) this.#describe();
    else this.#show(same ?? this.#items.find((item) => this.#isOpen(item)) ?? this.#items[0], false);
    if (!before) this.#form.focus();
  }

  #itemAt(key: string | null): QueueItem | undefined {
    return this.#items.find((item) => markKey(item) === key);
  }

  #isOpen(item: QueueItem): boolean {
    return this.#store.scoreOf(item) === undefined;
  }

  /** Those of the same check that have no mark at all, not even a stale one. */
  #unmarked(): QueueItem[] {
    return this.#items.filter(
      (item) => item.check === this.#current?.check && (this.#store.get(item)?.score ?? null) === null,
    );
  }

  #alike(): QueueItem[] {
    return this.#unmarked().filter(
      (item) => item !== this.#current && item.cause && item.cause === this.#current?.cause,
    );
  }

  #suggested(): QueueItem[] {
    return this.#unmarked().filter(({ suggested }) => suggested !== undefined);
  }

  #acceptSuggestions(): void {
    this.#store.give(this.#suggested().map((item) => [item, { score: item.suggested ?? null, comment: '' }]));
    if (this.#current && !this.#isOpen(this.#current)) this.#advance();
  }

  get #position(): number {
    return this.#items.indexOf(this.#current as QueueItem);
  }

  #move(step: number): void {
    this.#goTo(this.#items[this.#position + step]);
  }

  #advance(): void {
    const inTurn = [...this.#items.slice(this.#position + 1), ...this.#items];
    this.#goTo(inTurn.find((item) => this.#isOpen(item)));
  }

  #goTo(item: QueueItem | undefined): void {
    this.#show(item);
    this.#form.focus();
  }

  #show(item: QueueItem | undefined, scrolls: boolean = true): void {
    if (!item || item === this.#current) return;
    this.#current = item;
    // The address holds the place, for a reload and for Back.
    history.replaceState(null, '', `#${new URLSearchParams({ item: markKey(item) })}`);
    setText(find('#item-title'), item.title);
    setText(find('#item-student'), item.studentName);
    setText(find('#item-id'), printable(item.student));
    find<HTMLAnchorElement>('#item-student').href = `./${item.pageUrl}`;
    this.#form.show([item]);
    showEvidence(item);
    this.#describe();
    if (scrolls) find('#queue').scrollIntoView();
  }

  #describe(): void {
    describeQueueList(this.#list, this.#items, this.#store);
    this.#list.selectedIndex = this.#position;
    setText(find('#item-position'), `Item ${this.#position + 1} of ${this.#items.length}`);
    const [alike, suggested] = [this.#alike().length, this.#suggested().length];
    find('#mark-alike').hidden = alike === 0;
    find('#accept-all').hidden = suggested < 2;
    setText(find('#mark-alike'), `Give this mark to ${plural(alike, 'other')} like it too`);
    setText(find('#accept-all'), `Accept all ${suggested} suggestions`);
  }
}

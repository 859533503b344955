import { plural } from '../../../core/printable.ts';
import { entryKey, type MarksEntry } from '../../../marks/mark.ts';
import { asMarks } from '../../../marks/merge.ts';
import type { DeskNews } from '../page-data.ts';
import { find, setText } from './elements.ts';
import type { MarkStore } from './mark-store.ts';

const POLL_MILLISECONDS = 700;
const UNREACHABLE = 'The desk does not answer. If `grade review` has stopped, start it again and open its new address.';

export async function askDesk<Reply>(name: string, body: object): Promise<Reply> {
  const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
  const response = await fetch(`${document.body.dataset.root}api/${name}`, request).catch(() => undefined);
  if (!response || response.status === 403) throw new Error(UNREACHABLE);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** Sends each mark to the desk, and hears of what others do. It fires `marks` and `regraded` when those have changed. */
export class DeskLink extends EventTarget {
  readonly #store: MarkStore;
  #news: DeskNews;
  #isBusy = false;
  #failure: string | undefined;

  constructor(store: MarkStore, news: DeskNews) {
    super();
    [this.#store, this.#news] = [store, news];
    document.body.classList.add('served');
    store.addEventListener('change', () => {
      if (store.unsaved().length > 0) void this.#exchange();
      this.#describe();
    });
    setInterval(() => this.#exchange(), POLL_MILLISECONDS);
    find('#save-error').addEventListener('click', () => show('#save-error', undefined));
    this.#describe();
  }

  /** One request at a time, so that each knows what the one before it did. */
  async #exchange(): Promise<void> {
    if (this.#isBusy) return;
    this.#isBusy = true;
    const unsaved = this.#store.unsaved();
    const sent = unsaved.map(({ entry }) => entry);
    try {
      const news = await (sent.length > 0
        ? this.#send(unsaved)
        : askDesk<DeskNews>('news', { version: this.#news.version }));
      const { version, edition } = this.#news;
      [this.#news, this.#failure] = [news, undefined];
      if (sent.length > 0 || news.marks) this.#store.acknowledge(sent, news.marks);
      if (news.version !== version) this.dispatchEvent(new Event('marks'));
      if (news.edition !== edition) this.dispatchEvent(new Event('regraded'));
    } catch (error) {
      this.#failure = (error as Error).message;
    }
    this.#isBusy = false;
    this.#describe();
    if (!this.#failure && this.#store.unsaved().length > 0) await this.#exchange();
  }

  async #send(unsaved: { entry: MarksEntry; seen: string | undefined }[]): Promise<DeskNews> {
    const { assignment } = this.#store.base;
    const { refused, ...news } = await askDesk<DeskNews & { refused: string[] }>('change', {
      version: this.#news.version,
      marks: { format: 1, assignment, ...asMarks(unsaved.map(({ entry }) => entry)) },
      seen: Object.fromEntries(unsaved.map(({ entry, seen }) => [entryKey(entry), seen])),
    });
    if (refused.length > 0) show('#save-error', `${refused.join(' ')} Click here to close this.`);
    return news;
  }

  #describe(): void {
    const { length } = this.#store.unsaved();
    const { regrading, problem } = this.#news;
    const work = regrading > 0 ? ` Grading ${plural(regrading, 'submission')} again…` : '';
    const waiting = this.#failure ? `${plural(length, 'mark')} not saved` : 'Saving…';
    setText(find('#unsaved'), length > 0 ? waiting : `All marks saved.${work}`);
    find('#unsaved').className = length > 0 && this.#failure ? 'badge failed' : 'muted';
    // What the desk never had can still be kept as a file.
    find('#save').hidden = length === 0 || !this.#failure;
    show('#desk-problem', this.#failure ?? problem);
  }
}

function show(selector: string, text: string | undefined): void {
  setText(find(selector), text ?? '');
  find(selector).hidden = text === undefined;
}

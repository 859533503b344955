import { asLists } from '../../marks/entries.ts';
import type { Marks } from '../../marks/mark.ts';
import { AS_PUBLISHED, type DeskNews, type PageData, type Refusal } from '../../report/html/page-data.ts';
import { type DeskServices, dataOfPage, type Heard, type Sending, type Transport } from './transport.ts';

const POLL_MILLISECONDS = 700;
/** A tunnel that has died answers nothing at all. */
const PATIENCE_MILLISECONDS = 15_000;
const UNREACHABLE = 'The desk does not answer. If `grade review` has stopped, start it again.';
const SHUT_OUT = 'The desk has a new address. Open the one that `grade review` printed.';

/** Sends each entry to the desk, and asks it what others do. */
export class ServedTransport implements Transport, DeskServices {
  readonly prefix: string;
  readonly desk: DeskServices = this;
  readonly firstMarks: Marks;
  readonly #root: string;
  #news: DeskNews;
  /** The publishing whose returned marks the page has. The answer to a mark leaves those out, to stay small. */
  #returnedAt: number | undefined;

  constructor(root: string, marks: Marks, { folder, ...news }: DeskNews & { folder: string }) {
    this.prefix = `gradewright:${JSON.stringify([folder, marks.assignment])}:`;
    // The page was made a moment before this news, so its first exchange fetches it again.
    [this.#root, this.firstMarks, this.#news] = [root, marks, { ...news, edition: 0 }];
  }

  watch(wake: () => void): void {
    setInterval(wake, POLL_MILLISECONDS);
  }

  async exchange(sending?: Sending): Promise<Heard> {
    const { version, edition, published } = this.#news;
    const marks = sending && { format: 1, assignment: this.firstMarks.assignment, ...asLists(sending.entries) };
    const { refused = [], ...news } = await this.ask<DeskNews & { refused?: Refusal[] }>(
      sending ? 'change' : 'news',
      { version, published: this.#returnedAt, marks, seen: sending?.seen },
      AbortSignal.timeout(PATIENCE_MILLISECONDS),
    );
    this.#news = news;
    if (news.returned) this.#returnedAt = news.published;
    return { ...news, refused, isRegraded: news.edition !== edition, isPublished: news.published !== published };
  }

  async ask<Reply>(name: string, body: object, signal?: AbortSignal): Promise<Reply> {
    const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
    return JSON.parse(await fetchText(`${this.#root}api/${name}`, { ...request, signal }));
  }

  async pageAgain(): Promise<PageData> {
    return dataOfPage(new DOMParser().parseFromString(await fetchText(location.pathname + AS_PUBLISHED), 'text/html'));
  }
}

async function fetchText(url: string, request?: RequestInit): Promise<string> {
  const response = await fetch(url, request).catch(() => undefined);
  const text = await response?.text().catch(() => undefined);
  if (text === undefined) throw new Error(UNREACHABLE);
  if (!response?.ok) throw new Error(response?.status === 403 ? SHUT_OUT : text);
  return text;
}

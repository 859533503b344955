import { computed, type Signal, signal } from '@preact/signals';
import {
  entryKey,
  isFix,
  isGivenAnswer,
  isMark,
  isReusable,
  reusableKey,
  type Seen,
  substanceOf,
  versionOf,
} from '../../marks/entries.ts';
import type { MarksEntry } from '../../marks/mark.ts';
import type { ClassData, PageData } from '../../report/html/page-data.ts';
import { BROWSER_WIDE, BrowserStorage } from './browser-storage.ts';
import { Drafts } from './drafts.ts';
import { MarksLedger } from './ledger.ts';
import { Link } from './link.ts';
import { type Clash, clashOf, type Overruling, overrulingsFor, type Viewpoint } from './others.ts';
import { Outbox, type PendingSend } from './outbox.ts';
import { OwnWork } from './own-work.ts';
import type { Transport } from './transport.ts';

/** An entry as a form makes it. The store adds its time, and the marker's name. */
export type Unsigned<Entry = MarksEntry> = Entry extends MarksEntry ? Omit<Entry, 'at'> : never;

/** `kept` leaves the others' entries as they are. `cancelled` decides nothing. */
export type MarkerChoice = 'given' | 'kept' | 'cancelled';

export type Prompt =
  { kind: 'name'; close(): void } | { kind: 'choice'; clashes: Clash[]; close(choice: MarkerChoice): void };

export interface Undone {
  entries: MarksEntry[];
  /** Those that somebody has changed since, and that stay. */
  left: MarksEntry[];
}

const THIS_TAB = BrowserStorage.ofThisTab('gradewright:');

/** All that a page knows. What is typed is in `drafts`, what is confirmed in `ledger`, and news comes by `link`. */
export class Store {
  readonly about: ClassData;
  readonly transport: Transport;
  readonly outbox: Outbox;
  readonly ledger: MarksLedger;
  readonly ownWork: OwnWork;
  readonly link: Link;
  readonly marker = signal(THIS_TAB.get<string>('marker') ?? BROWSER_WIDE.get<string>('marker') ?? '');
  readonly drafts: Signal<Drafts>;
  /** The dialog that is open. */
  readonly prompt = signal<Prompt | undefined>(undefined);
  readonly undone = signal<Undone | undefined>(undefined);
  /** Counts the times that the marker has asked to see the news. Only then may anything move. */
  readonly viewing = signal(0);
  /** How many parts of the page are holding news back. */
  readonly withheld = signal(0);
  readonly #dismissals: BrowserStorage;
  readonly #dismissed = signal(new Set<string>());
  readonly #overrulings = computed(() =>
    overrulingsFor(this.#viewpoint).filter(({ now }) => !this.#dismissed.value.has(this.#noticeId(now))),
  );

  constructor(about: ClassData, page: PageData, transport: Transport) {
    [this.about, this.transport] = [about, transport];
    this.outbox = new Outbox(transport.prefix);
    this.ledger = new MarksLedger(transport.firstMarks, this.outbox);
    this.ownWork = new OwnWork(transport.prefix);
    this.drafts = signal(new Drafts(transport.prefix, this.marker.value));
    this.#dismissals = BrowserStorage.lasting(`${transport.prefix}dismissed `);
    this.#dismissed.value = new Set(this.#dismissals.keys());
    this.link = new Link(page, about.returned, transport, this.ledger, this.outbox);
  }

  get overrulings(): Overruling[] {
    return this.#overrulings.value;
  }

  /** This marker's marks that no longer count, whoever or whatever had the work graded again. */
  get returnedMarks(): MarksEntry[] {
    const returned = this.link.returned.value;
    if (returned.size === 0) return [];
    const own = this.ledger.all.filter((entry) => entry.by === this.marker.value && returned.has(versionOf(entry)));
    return own.filter((mark) => !this.#dismissed.value.has(this.#noticeId(mark)));
  }

  dismiss(...entries: MarksEntry[]): void {
    const ids = entries.map((entry) => this.#noticeId(entry));
    for (const id of ids) this.#dismissals.set(id, true);
    this.#dismissed.value = new Set([...this.#dismissed.value, ...ids]);
  }

  rename(name: string): void {
    const drafts = new Drafts(this.transport.prefix, name);
    if (this.marker.value === '') this.drafts.value.moveTo(drafts);
    for (const storage of [THIS_TAB, BROWSER_WIDE]) storage.set('marker', name);
    [this.marker.value, this.drafts.value] = [name, drafts];
  }

  async askName(): Promise<void> {
    await new Promise<void>((resolve) => {
      this.prompt.value = { kind: 'name', close: this.#closing(resolve) };
    });
  }

  /** Asks for the name if there is none yet, and says whether there is one then. */
  async hasName(): Promise<boolean> {
    if (this.marker.value === '') await this.askName();
    return this.marker.value !== '';
  }

  /** The one way in which a draft becomes an entry. `seen` is what its form showed. */
  async confirm(given: Unsigned[], seen: Seen): Promise<MarkerChoice> {
    if (!(await this.hasName())) return 'cancelled';
    const signed = given.map((entry): MarksEntry => ({ ...entry, by: this.marker.value, at: '' }));
    const { choice, entries } = await this.#agreed(
      signed.filter((entry) => !isRepeat(entry, this.ledger.get(entryKey(entry)))),
      seen,
    );
    const before = entries.map((entry) => this.ledger.get(entryKey(entry)));
    const deed = this.#send(entries).map((after, at) => ({ after, before: before[at] }));
    if (deed.length > 0) this.ownWork.push(deed);
    this.undone.value = undefined;
    return choice;
  }

  showNews(): void {
    this.viewing.value++;
  }

  /** The marker has asked for this work to be graded again, so its new results are no surprise to them. */
  awaitRegrading(): void {
    const { page } = this.link;
    const before = page.value;
    if (before.kind !== 'student') return;
    const stop = page.subscribe((now) => {
      if (now === before) return;
      stop();
      if (now.kind === 'student' && now.fingerprint === before.fingerprint) this.showNews();
    });
  }

  /** Puts a refused parcel to the marker, beside what has been decided meanwhile. */
  async reconsider({ id, entries, seen }: PendingSend): Promise<void> {
    if ((await this.confirm(entries, seen)) !== 'cancelled') this.outbox.drop(id);
  }

  /** Takes back this tab's last action, but for what somebody else has changed since. */
  async undo(): Promise<void> {
    const deed = this.ownWork.lastDeed;
    if (!deed || this.prompt.value) return;
    const standing = deed.filter(({ after }) => {
      const current = this.ledger.get(entryKey(after));
      return current && this.ownWork.hasMade(current) && substanceOf(current) === substanceOf(after);
    });
    const restored = standing.map(({ before, after }) => before ?? withdrawalOf(after));
    const { choice, entries } = await this.#agreed(restored, {});
    if (choice === 'cancelled') return;
    this.ownWork.pop();
    // A colleague's entry that comes back under their name has overruled nobody.
    for (const entry of this.#send(entries)) if (entry.by !== this.marker.value) this.dismiss(entry);
    const keys = new Set(entries.map(entryKey));
    const made = deed.map(({ after }) => after);
    this.undone.value = {
      entries: made.filter((entry) => keys.has(entryKey(entry))),
      left: made.filter((entry) => !keys.has(entryKey(entry))),
    };
  }

  /** Asks until nothing that these entries would change is out of the marker's sight. */
  async #agreed(entries: MarksEntry[], seen: Seen): Promise<{ choice: MarkerChoice; entries: MarksEntry[] }> {
    const clashesNow = (): Clash[] => entries.flatMap((entry) => clashOf(entry, seen, this.#viewpoint) ?? []);
    const versionsIn = (clashes: Clash[]): string[] =>
      clashes.flatMap(({ theirs, affected }) => [...theirs, ...affected].map(versionOf));
    for (let clashes = clashesNow(); clashes.length > 0; clashes = clashesNow()) {
      const choice = await new Promise<MarkerChoice>((resolve) => {
        this.prompt.value = { kind: 'choice', clashes, close: this.#closing(resolve) };
      });
      if (choice === 'cancelled') return { choice, entries: [] };
      const [shown, now] = [new Set(versionsIn(clashes)), clashesNow()];
      const contested = new Set([...clashes, ...now].map(({ mine }) => mine));
      // A fix gives its score only together with the withdrawals that come with it.
      if (choice === 'kept')
        return { choice, entries: entries.some(isFix) ? [] : entries.filter((entry) => !contested.has(entry)) };
      if (versionsIn(now).every((version) => shown.has(version))) break;
    }
    return { choice: 'given', entries };
  }

  #send(given: MarksEntry[]): MarksEntry[] {
    if (given.length === 0) return [];
    const keys = given.flatMap((entry) => [
      entryKey(entry),
      ...(isMark(entry) ? (entry.uses ?? []).map(reusableKey) : []),
    ]);
    const seen = Object.fromEntries(keys.map((key) => [key, this.ledger.get(key)?.at]));
    const entries = given.map((entry) => ({ ...entry, at: timeAfter(seen[entryKey(entry)]) }));
    this.ownWork.noteMade(entries);
    this.outbox.add({ entries, seen });
    void this.link.wake();
    return entries;
  }

  #closing<Answer>(resolve: (answer: Answer) => void): (answer: Answer) => void {
    return (answer) => {
      this.prompt.value = undefined;
      resolve(answer);
    };
  }

  #noticeId(now: MarksEntry): string {
    return `${this.marker.value} ${versionOf(now)}`;
  }

  get #viewpoint(): Viewpoint {
    return { ledger: this.ledger, ownWork: this.ownWork, marker: this.marker.value };
  }
}

/** Whether it says what is there already, and about the same work. */
function isRepeat(entry: MarksEntry, current: MarksEntry | undefined): boolean {
  const stampOf = (each: MarksEntry): string =>
    JSON.stringify([
      substanceOf(each),
      'fingerprint' in each ? each.fingerprint : undefined,
      isMark(each) && [each.outOf, each.overrode?.status, each.overrode?.score, each.overrode?.assumed],
    ]);
  return current !== undefined && stampOf(current) === stampOf(entry);
}

/** A reusable comment is only retired, since somebody may be using it. */
export function withdrawalOf(entry: MarksEntry): MarksEntry {
  if (isMark(entry)) return { ...entry, score: null, comment: '', uses: undefined };
  if (isFix(entry)) return { ...entry, changes: [], deduction: 0, comment: '' };
  if (isReusable(entry)) return { ...entry, retired: true };
  return isGivenAnswer(entry) ? { ...entry, choice: '' } : { ...entry, text: '' };
}

/** A new entry has to win over the one it replaces, even if that one came from a clock that runs ahead. */
function timeAfter(previous: string | undefined): string {
  return new Date(Math.max(Date.now(), previous ? Date.parse(previous) + 1 : 0)).toISOString();
}

import { asLists, entriesOf, entryKey, replacedEntriesOf, unseenBy, versionOf } from '../../marks/entries.ts';
import { isNewer, type Marks, type MarksEntry } from '../../marks/mark.ts';
import { mergeMarks } from '../../marks/merge.ts';
import type { ClassData } from '../../report/html/page-data.ts';
import { BrowserStorage } from './browser-storage.ts';
import type { Heard, Sending, Transport } from './transport.ts';

const NO_STORAGE = 'This browser is not storing your marks. They are lost if you leave without choosing Save marks.';

/** An entry made in this browser that the grades do not include yet. */
interface LocalEntry {
  mark: MarksEntry;
  /** Whether it is in a saved file. */
  saved: boolean;
  earlier?: MarksEntry[];
}

/** Keeps entries in the browser until they are saved as a file. Each has its own key, so that two tabs cannot clobber. */
export class DiskTransport implements Transport {
  readonly prefix: string;
  readonly firstMarks: Marks;
  readonly #storage: BrowserStorage;
  readonly #base: Marks;
  readonly #graded: Map<string, MarksEntry>;
  /** Every version that marks.json has. */
  readonly #taken: Set<string>;
  readonly #students: Set<string>;
  readonly #local = new Map<string, LocalEntry>();
  #isBehind = false;
  #isDurable: boolean;

  constructor(root: string, { marks, names }: ClassData) {
    // Pages opened from files may all share one storage, so the report's folder tells classes apart.
    this.prefix = `gradewright:${JSON.stringify([new URL(root, location.href).pathname, marks.assignment])}:`;
    this.#storage = BrowserStorage.lasting(this.prefix);
    this.#base = marks;
    this.#graded = new Map(entriesOf(marks).map((entry) => [entryKey(entry), entry]));
    this.#taken = new Set([...entriesOf(marks), ...replacedEntriesOf(marks)].map(versionOf));
    this.#students = new Set(names.map(([id]) => id));
    this.#isDurable = this.#storage.set('probe', '') && this.#storage.set('probe', undefined);
    this.firstMarks = this.#allMarks();
  }

  watch(wake: () => void): void {
    const reload = (): void => {
      this.#isBehind = true;
      wake();
    };
    this.#storage.watch((key) => this.#storage.get<LocalEntry>(key)?.mark && reload());
    // A page that comes back from the browser's history has missed the events in between.
    addEventListener('pageshow', reload);
  }

  async exchange({ entries, seen }: Sending = { entries: [], seen: {} }): Promise<Heard> {
    const isBehind = this.#isBehind;
    this.#isBehind = false;
    const refused = entries.filter((entry) => unseenBy(entry, seen, (key) => this.#current(key)).length > 0);
    for (const mark of entries.filter((entry) => !refused.includes(entry))) {
      const old = this.#local.get(entryKey(mark));
      if (old?.mark.at !== mark.at)
        this.#keep({ mark, saved: false, earlier: old && [...(old.earlier ?? []), old.mark] });
    }
    const marks = isBehind || refused.length > 0 ? this.#allMarks() : undefined;
    const local = [...this.#local.values()];
    const filed = local.filter(({ saved }) => saved).length;
    return {
      marks,
      refused: refused.map((entry) => ({ key: entryKey(entry) })),
      problem: this.#isDurable ? undefined : NO_STORAGE,
      filing: { filed, unfiled: local.length - filed },
    };
  }

  noteFiled(marks: Marks): void {
    for (const entry of [...entriesOf(marks), ...replacedEntriesOf(marks)]) {
      const local = this.#local.get(entryKey(entry));
      if (local?.mark.at === entry.at) this.#keep({ ...local, saved: true });
    }
  }

  #allMarks(): Marks {
    for (const key of this.#storage.keys()) this.#load(key);
    const local = [...this.#local.values()].flatMap(({ mark, earlier = [] }) => [...earlier, mark]);
    return mergeMarks(this.#base, [asLists(local)]);
  }

  #current(key: string): MarksEntry | undefined {
    this.#load(key);
    const [local, graded] = [this.#local.get(key)?.mark, this.#graded.get(key)];
    return local && isNewer(local, graded) ? local : graded;
  }

  #keep(entry: LocalEntry): void {
    this.#local.set(entryKey(entry.mark), entry);
    if (!this.#storage.set(entryKey(entry.mark), entry)) this.#isDurable = false;
  }

  #load(key: string): void {
    const stored = this.#storage.get<LocalEntry>(key);
    if (!stored?.mark || Number.isNaN(Date.parse(stored.mark.at))) return;
    if ('student' in stored.mark && !this.#students.has(stored.mark.student)) return;
    const known = this.#local.get(key);
    // Once marks.json has a mark, that file rules: a copy kept here would undo edits made by hand.
    // One that it never had stays, even behind a colleague's newer one, so that its marker is told and the history gets it.
    const isTaken =
      this.#taken.has(versionOf(stored.mark)) || (stored.saved && !isNewer(stored.mark, this.#graded.get(key)));
    if (isTaken) this.#storage.set(key, undefined);
    else if (!known || !isNewer(known.mark, stored.mark)) this.#local.set(key, stored);
  }
}

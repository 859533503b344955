import { computed, type ReadonlySignal, signal } from '@preact/signals';
import { kept } from '../../core/remember.ts';
import { asLists, entriesOf, entryKey, isMark, isReusable, replacedEntriesOf } from '../../marks/entries.ts';
import {
  isInRange,
  LATE_CHECK,
  type Mark,
  type Marks,
  type MarksEntry,
  markKey,
  type ReusableComment,
  WHOLE_SUBMISSION,
} from '../../marks/mark.ts';
import { mergeMarks } from '../../marks/merge.ts';
import { changeSince, isTotalInForce, type MarkTarget, pointsOf } from '../../marks/standing.ts';
import type { Outbox } from './outbox.ts';

/** The entries that are saved, with the ones that are on their way laid over them. Whatever reads it is drawn again as it changes. */
export class MarksLedger {
  #base: Marks;
  /** Saved since `#base` was heard. */
  #added: MarksEntry[] = [];
  #saved = new Map<string, MarksEntry>();
  #replaced = new Map<string, MarksEntry[]>();
  readonly #revision = signal(0);
  readonly #unsent: ReadonlySignal<Map<string, MarksEntry>>;
  readonly #all = computed(() => [...new Map([...this.#savedNow, ...this.#unsent.value]).values()]);
  readonly #comments = computed(() => this.all.filter(isReusable).sort((a, b) => (a.id < b.id ? -1 : 1)));

  constructor(marks: Marks, outbox: Outbox) {
    this.#base = marks;
    this.#unsent = computed(
      () => new Map(outbox.waiting.flatMap(({ entries }) => entries).map((entry) => [entryKey(entry), entry])),
    );
    this.rebase(marks);
  }

  rebase(marks: Marks): void {
    [this.#base, this.#added, this.#replaced] = [marks, [], new Map()];
    this.#saved = new Map(entriesOf(marks).map((entry) => [entryKey(entry), entry]));
    for (const entry of replacedEntriesOf(marks)) kept(this.#replaced, entryKey(entry), () => []).push(entry);
    this.#revision.value++;
  }

  noteSaved(entries: MarksEntry[]): void {
    for (const entry of entries) {
      const old = this.#saved.get(entryKey(entry));
      if (old && old.at !== entry.at) kept(this.#replaced, entryKey(entry), () => []).push(old);
      this.#saved.set(entryKey(entry), entry);
      this.#added.push(entry);
    }
    this.#revision.value++;
  }

  get(key: string): MarksEntry | undefined {
    return this.#unsent.value.get(key) ?? this.#savedNow.get(key);
  }

  get all(): MarksEntry[] {
    return this.#all.value;
  }

  get comments(): ReusableComment[] {
    return this.#comments.value;
  }

  isUnsent(key: string): boolean {
    return this.#unsent.value.has(key);
  }

  /** The oldest first, and the one that counts last. */
  historyOf(key: string): MarksEntry[] {
    const all = [...(this.#replaced.get(key) ?? []), this.#savedNow.get(key), this.#unsent.value.get(key)];
    return [...new Map(all.flatMap((entry) => (entry ? [[entry.at, entry]] : []))).values()];
  }

  /** The keys of the entries that have replaced another. */
  get rewritten(): string[] {
    const saved = this.#savedNow;
    return [...this.#replaced.keys()].filter((key) => saved.has(key));
  }

  markOf(target: Pick<MarkTarget, 'student' | 'check'>): Mark | undefined {
    return this.get(markKey(target)) as Mark | undefined;
  }

  marksUsing({ id }: ReusableComment): Mark[] {
    return this.all.filter(isMark).filter(({ score, uses }) => score !== null && uses?.includes(id));
  }

  /** The marks that a total takes the place of. Any other entry has none. */
  setAsideBy(entry: MarksEntry): Mark[] {
    if (!isMark(entry) || entry.check !== WHOLE_SUBMISSION || entry.score === null) return [];
    return this.marksFor(entry.student).filter(({ check }) => check !== WHOLE_SUBMISSION && check !== LATE_CHECK);
  }

  marksFor(student: string): Mark[] {
    return this.all.filter(isMark).filter((mark) => mark.student === student && mark.score !== null);
  }

  /** The score of its own mark, if that still counts. */
  scoreOf(target: MarkTarget): number | undefined {
    const mark = this.markOf(target);
    if (!mark || mark.score === null || changeSince(mark, target, this.comments)) return undefined;
    return isInRange(mark.score, target) ? pointsOf(mark, target, this.comments) : undefined;
  }

  /** The total that stands in for all of this student's checks, if there is one. */
  totalOf({ student, whole }: MarkTarget): Mark | undefined {
    const total = this.markOf({ student, check: WHOLE_SUBMISSION });
    return total && isTotalInForce(total, whole, this.comments) ? total : undefined;
  }

  /** Every entry, old and new, so that the file can stand in for the report's own. */
  snapshot(): Marks {
    return mergeMarks(this.#base, [asLists([...this.#added, ...this.#unsent.value.values()])]);
  }

  get #savedNow(): Map<string, MarksEntry> {
    void this.#revision.value;
    return this.#saved;
  }
}

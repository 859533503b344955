import type { Question } from '../../../core/result.ts';
import {
  entriesOf,
  entryKey,
  type GivenAnswer,
  isInRange,
  isNewer,
  type Mark,
  type Marks,
  type MarksEntry,
  markKey,
  type ReusableComment,
} from '../../../marks/mark.ts';
import { asMarks, mergeMarks, substanceOf } from '../../../marks/merge.ts';
import { type ChangeSinceMark, changeSince, pointsOf } from '../../../marks/standing.ts';
import type { ClassData, MarkTarget } from '../page-data.ts';
import { lasting, ofThisTab, recall, remember } from './storage.ts';

const MAX_UNDONE = 50;

/** An entry made in this browser that the grades do not include yet. */
interface LocalMark {
  mark: MarksEntry;
  saved: boolean;
}

type Step = { before: MarksEntry; after: MarksEntry }[];
export type GivenMark = Pick<Mark, 'score' | 'comment' | 'uses'>;

/**
 * The report's marks, overlaid with this browser's. Pages opened from disk keep those in storage, each under its own
 * key so that two tabs cannot clobber. Served pages hold them only until the desk has them.
 */
export class MarkStore extends EventTarget {
  /** False where closing the page would lose what is unsaved. */
  isDurable: boolean;
  readonly isServed: boolean;
  /** Sets this class's keys in storage apart. */
  readonly prefix: string;
  #base: Marks;
  #graded = new Map<string, MarksEntry>();
  #comments: ReusableComment[] | undefined;
  readonly #students: Set<string>;
  readonly #local = new Map<string, LocalMark>();
  readonly #steps: Step[];

  constructor({ marks, students, desk }: ClassData, folder: string) {
    super();
    this.isServed = desk !== undefined;
    this.prefix = `gradewright:${JSON.stringify([folder, marks.assignment])}:`;
    this.#base = marks;
    this.#students = new Set(students);
    this.#steps = recall<Step[]>(ofThisTab, `${this.prefix}undo`) ?? [];
    this.isDurable = !this.isServed && remember(lasting, 'gradewright:probe', '');
    remember(lasting, 'gradewright:probe', undefined);
    this.rebase(marks);
    if (this.isServed) return;
    this.#load();
    addEventListener('storage', () => this.#load());
    // A page that comes back from the browser's history has missed the events in between.
    addEventListener('pageshow', () => this.#load());
  }

  get(target: MarkTarget): Mark | undefined {
    return this.#entry(markKey(target)) as Mark | undefined;
  }

  answerTo(question: string): GivenAnswer | undefined {
    return this.#entry(entryKey({ question, choice: '', at: '' })) as GivenAnswer | undefined;
  }

  get comments(): ReusableComment[] {
    if (!this.#comments) {
      const all = [...this.#graded.values(), ...[...this.#local.values()].map(({ mark }) => mark)];
      const latest = new Map(asMarks(all).comments?.map((comment) => [comment.id, comment]));
      this.#comments = [...latest.values()].filter(({ text }) => text !== '').sort((a, b) => (a.id < b.id ? -1 : 1));
    }
    return this.#comments;
  }

  /** The score that counts, if any. */
  scoreOf(target: MarkTarget): number | undefined {
    const mark = this.get(target);
    if (!mark || mark.score === null || this.changeOf(target) || !isInRange(mark.score, target)) return undefined;
    return pointsOf(mark, target, this.comments);
  }

  /** Why its mark no longer counts, if it has such a mark. */
  changeOf(target: MarkTarget): ChangeSinceMark | undefined {
    const mark = this.get(target);
    return mark && changeSince(mark, target, this.comments);
  }

  /** The score that no longer counts, if any. */
  staleScoreOf(target: MarkTarget): number | undefined {
    const mark = this.get(target);
    return mark && this.changeOf(target) ? pointsOf(mark, target, this.comments) : undefined;
  }

  isLocal(target: MarkTarget): boolean {
    return this.#local.has(markKey(target));
  }

  /** Whether the desk has yet to say that it has this mark. */
  isOnItsWay(target: MarkTarget): boolean {
    return this.isServed && this.isLocal(target);
  }

  /** One step, however many marks. */
  give(verdicts: [MarkTarget, GivenMark][]): void {
    const marks = verdicts.map(
      ([{ student, check, fingerprint, max, verdict }, { score, comment, uses }]): Mark => ({
        ...{ student, check, score, comment, fingerprint, outOf: max, overrode: verdict, at: '' },
        uses: uses?.length ? uses : undefined,
      }),
    );
    const stampOf = ({ fingerprint, outOf, overrode }: Mark): string =>
      [fingerprint, outOf, overrode?.status, overrode?.score, overrode?.assumed].join();
    const isNew = (mark: Mark): boolean => {
      const old = this.#entry(markKey(mark)) as Mark | undefined;
      return !old || stampOf(old) !== stampOf(mark) || substanceOf(old) !== substanceOf(mark);
    };
    this.#step(
      marks.filter(isNew).map((after) => ({ after, before: { ...after, score: null, comment: '', uses: undefined } })),
    );
  }

  answer({ id, text }: Question, choice: string): void {
    const after = { question: id, choice, text, at: '' };
    this.#step([{ after, before: { ...after, choice: '' } }]);
  }

  keepComment(comment: Omit<ReusableComment, 'at'>): void {
    const after = { ...comment, at: '' };
    this.#step([{ after, before: { ...after, text: '', deduction: 0 } }]);
  }

  get canUndo(): boolean {
    return this.#steps.length > 0;
  }

  /** Takes back this tab's last step, but for what somebody else has changed since. */
  undo(): void {
    const isStillOurs = ({ after }: Step[number]): boolean =>
      substanceOf(this.#entry(entryKey(after)) ?? { ...after, score: null }) === substanceOf(after);
    const undone = (this.#steps.pop() ?? []).filter(isStillOurs).map(({ before }) => before);
    this.#write(undone);
    this.dispatchEvent(new CustomEvent('undo', { detail: undone[0] && entryKey(undone[0]) }));
  }

  /** The entries that are not saved, each with the time of the one that it replaces. */
  unsaved(): { entry: MarksEntry; seen: string | undefined }[] {
    const entries = [...this.#local].filter(([, { saved }]) => !saved);
    return entries.map(([key, { mark }]) => ({ entry: mark, seen: this.#graded.get(key)?.at }));
  }

  get savedCount(): number {
    return [...this.#local.values()].filter(({ saved }) => saved).length;
  }

  /** Every mark, old and new, so that the file can stand in for the report's own. */
  snapshot(): Marks {
    return mergeMarks(this.#base, [asMarks([...this.#local.values()].map(({ mark }) => mark))]);
  }

  noteSaved(marks: Marks): void {
    for (const mark of entriesOf(marks))
      if (this.#local.get(entryKey(mark))?.mark.at === mark.at) this.#keep({ mark, saved: true });
    this.#announce();
  }

  /** The desk has dealt with these. It sends all its marks unless they are now just as this page would expect. */
  acknowledge(sent: MarksEntry[], marks: Marks | undefined): void {
    for (const entry of sent) {
      if (this.#local.get(entryKey(entry))?.mark === entry) this.#local.delete(entryKey(entry));
      this.#graded.set(entryKey(entry), entry);
    }
    if (marks) this.rebase(marks);
    else this.#announce();
  }

  rebase(marks: Marks): void {
    this.#base = marks;
    this.#graded = new Map(entriesOf(marks).map((entry) => [entryKey(entry), entry]));
    this.#announce();
  }

  get base(): Marks {
    return this.#base;
  }

  /** Each `before` says what it is to have no such entry, and gives way to the entry that there is. */
  #step(step: Step): void {
    if (step.length === 0) return;
    this.#steps.push(step.map(({ before, after }) => ({ before: this.#entry(entryKey(after)) ?? before, after })));
    this.#steps.splice(0, this.#steps.length - MAX_UNDONE);
    this.#write(step.map(({ after }) => after));
  }

  #write(entries: MarksEntry[]): void {
    for (const entry of entries)
      this.#keep({ mark: { ...entry, at: timeAfter(this.#entry(entryKey(entry))) }, saved: false });
    remember(ofThisTab, `${this.prefix}undo`, this.#steps);
    this.#announce();
  }

  #entry(key: string): MarksEntry | undefined {
    return this.#local.get(key)?.mark ?? this.#graded.get(key);
  }

  #keep(entry: LocalMark): void {
    this.#local.set(entryKey(entry.mark), entry);
    if (!this.isServed && !remember(lasting, this.prefix + entryKey(entry.mark), entry)) this.isDurable = false;
  }

  #load(): void {
    const names = this.isDurable ? Object.keys(localStorage) : [];
    for (const name of names.filter((key) => key.startsWith(this.prefix))) {
      const entry = recall<LocalMark>(lasting, name);
      if (!entry?.mark || Number.isNaN(Date.parse(entry.mark.at))) continue;
      if ('student' in entry.mark && !this.#students.has(entry.mark.student)) continue;
      const key = entryKey(entry.mark);
      const known = this.#local.get(key);
      // Once marks.json has a mark, that file rules: a copy kept here would undo edits made by hand.
      if (!isNewer(entry.mark, this.#graded.get(key))) remember(lasting, name, undefined);
      else if (!known || !isNewer(known.mark, entry.mark)) this.#local.set(key, entry);
    }
    this.#announce();
  }

  #announce(): void {
    this.#comments = undefined;
    this.dispatchEvent(new Event('change'));
  }
}

/** A new entry has to win over the one it replaces, even if that one came from a clock that runs ahead. */
function timeAfter(previous: MarksEntry | undefined): string {
  return new Date(Math.max(Date.now(), previous ? Date.parse(previous.at) + 1 : 0)).toISOString();
}

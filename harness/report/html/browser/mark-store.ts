import type { Question } from '../../../core/result.ts';
import { type GivenAnswer, isInRange, isNewer, isStale, type Mark, type Marks, markKey } from '../../../marks/mark.ts';
import { mergeMarks } from '../../../marks/merge.ts';
import type { ClassData, MarkTarget } from '../page-data.ts';

type Entry = Mark | GivenAnswer;

/** A mark or an answer given in this browser that the report's grades do not include yet. */
interface LocalMark {
  mark: Entry;
  saved: boolean;
}

/** The report's marks, overlaid with this browser's. Each has its own storage key, so two tabs cannot clobber. */
export class MarkStore extends EventTarget {
  /** False once the browser has refused to store something. */
  isDurable = true;
  readonly #base: Marks;
  readonly #graded: Map<string, Entry>;
  readonly #students: Set<string>;
  readonly #prefix: string;
  readonly #local = new Map<string, LocalMark>();

  constructor({ marks, students }: ClassData, folder: string) {
    super();
    this.#base = marks;
    this.#graded = new Map([...marks.marks, ...(marks.answers ?? [])].map((mark) => [keyOf(mark), mark]));
    this.#students = new Set(students);
    this.#prefix = `gradewright:${JSON.stringify([folder, marks.assignment])}:`;
    this.#withStorage((storage) => {
      storage.setItem('gradewright:probe', '');
      storage.removeItem('gradewright:probe');
    });
    this.#load();
    addEventListener('storage', () => this.#load());
    // A page that comes back from the browser's history has missed the events in between.
    addEventListener('pageshow', () => this.#load());
  }

  get(target: MarkTarget): Mark | undefined {
    return this.#entry(markKey(target)) as Mark | undefined;
  }

  answerTo(id: string): GivenAnswer | undefined {
    return this.#entry(id) as GivenAnswer | undefined;
  }

  answer({ id, text }: Question, choice: string): void {
    this.#keep({ mark: { question: id, choice, text, at: timeAfter(this.answerTo(id)) }, saved: false });
    this.#announce();
  }

  /** The score that the next run will apply, if any. */
  scoreOf(target: MarkTarget): number | undefined {
    const mark = this.get(target);
    if (!mark || mark.score === null || isStale(mark, target.fingerprint)) return undefined;
    return isInRange(mark.score, target) ? mark.score : undefined;
  }

  isLocal(target: MarkTarget): boolean {
    return this.#local.has(markKey(target));
  }

  set(target: MarkTarget, score: number | null, comment: string): void {
    const { student, check, fingerprint } = target;
    const previous = this.get(target);
    if (previous?.score === score && previous.comment === comment && previous.fingerprint === fingerprint) return;
    this.#keep({ mark: { student, check, score, comment, fingerprint, at: timeAfter(previous) }, saved: false });
    this.#announce();
  }

  counts(): { unsaved: number; saved: number } {
    const unsaved = [...this.#local.values()].filter(({ saved }) => !saved).length;
    return { unsaved, saved: this.#local.size - unsaved };
  }

  /** Every mark, old and new, so that the file can stand in for the report's own. */
  snapshot(): Marks {
    const own = [...this.#local.values()].map(({ mark }) => mark);
    const [marks, answers] = [own.filter((each) => 'student' in each), own.filter((each) => 'question' in each)];
    return mergeMarks(this.#base, [{ marks, answers }]);
  }

  noteSaved({ marks, answers = [] }: Marks): void {
    for (const mark of [...marks, ...answers]) {
      if (this.#local.get(keyOf(mark))?.mark.at === mark.at) this.#keep({ mark, saved: true });
    }
    this.#announce();
  }

  #entry(key: string): Entry | undefined {
    return this.#local.get(key)?.mark ?? this.#graded.get(key);
  }

  #keep(entry: LocalMark): void {
    this.#local.set(keyOf(entry.mark), entry);
    this.#withStorage((storage) => storage.setItem(this.#prefix + keyOf(entry.mark), JSON.stringify(entry)));
  }

  #load(): void {
    this.#withStorage((storage) => {
      for (const name of Object.keys(storage).filter((key) => key.startsWith(this.#prefix))) {
        const entry = parseEntry(storage.getItem(name));
        if (!entry || ('student' in entry.mark && !this.#students.has(entry.mark.student))) continue;
        const key = keyOf(entry.mark);
        const known = this.#local.get(key);
        // Once marks.json has a mark, that file rules: a copy kept here would undo edits made by hand.
        if (!isNewer(entry.mark, this.#graded.get(key))) storage.removeItem(name);
        else if (!known || !isNewer(known.mark, entry.mark)) this.#local.set(key, entry);
      }
    });
    this.#announce();
  }

  #withStorage(use: (storage: Storage) => void): void {
    try {
      use(localStorage);
    } catch {
      this.isDurable = false;
    }
  }

  #announce(): void {
    this.dispatchEvent(new Event('change'));
  }
}

function keyOf(entry: Entry): string {
  return 'question' in entry ? entry.question : markKey(entry);
}

/** A new entry has to win over the one it replaces, even if that one came from a clock that runs ahead. */
function timeAfter(previous: Entry | undefined): string {
  return new Date(Math.max(Date.now(), previous ? Date.parse(previous.at) + 1 : 0)).toISOString();
}

function parseEntry(text: string | null): LocalMark | undefined {
  try {
    const entry: LocalMark = JSON.parse(text ?? '');
    return Number.isNaN(Date.parse(entry.mark.at)) ? undefined : entry;
  } catch {
    return undefined;
  }
}

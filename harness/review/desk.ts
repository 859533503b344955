import { reasonOf } from '../core/errors.ts';
import type { GradedWork } from '../core/result.ts';
import type { RunnerSettings } from '../languages/with-runner.ts';
import { entriesOf, entryKey, isMark, replacedEntriesOf, type Seen, substanceOf, unseenBy } from '../marks/entries.ts';
import { FolderMarks } from '../marks/folder-marks.ts';
import { type Mark, type Marks, type MarksEntry, WHOLE_SUBMISSION } from '../marks/mark.ts';
import { underKeys, withEntries } from '../marks/merge.ts';
import { lacksStamp, stamped } from '../marks/stamp.ts';
import { isTotalInForce } from '../marks/standing.ts';
import {
  type ClassRecord,
  hasLaterRun,
  keepWork,
  keptWork,
  readRecord,
  recordStamp,
} from '../publishing/class-record.ts';
import { PointsHistory } from '../publishing/points-history.ts';
import { Publisher } from '../publishing/publisher.ts';
import type { DeskNews, Refusal } from '../report/html/page-data.ts';
import { type Basis, basisOf, toRegrade } from './basis.ts';
import { objectionTo, type StudentFacts } from './objections.ts';
import { DeskRunner } from './runner.ts';

/** A change to more students than this is acknowledged before their files are written. */
const PUBLISHED_AT_ONCE = 5;
/** The files about the whole class cost more as it grows, so a run of marks leaves this many times that cost between two writings. */
const REST_FACTOR = 10;
const MAX_REST_MILLISECONDS = 5000;
const WATCH_MILLISECONDS = 500;

/** A graded folder that is being marked. It keeps every file in step with `marks.json`, whoever changes that. */
export class Desk {
  readonly out: string;
  readonly deskRunner: DeskRunner;
  /** What was found on opening the folder. */
  warnings: string[] = [];
  readonly #marks: FolderMarks;
  readonly #bases = new Map<string, Basis>();
  #record: ClassRecord;
  #publisher: Publisher;
  #stamp = '';
  #seen: Marks | undefined;
  /** The marks that the last search for work to grade again was for. A failure is not tried again until they change. */
  #regradedFor: Marks | undefined;
  #version = Date.now();
  #edition = Date.now();
  #published = Date.now();
  #returned: string[] = [];
  #isBehind = true;
  #restsUntil = 0;
  #timer: NodeJS.Timeout | undefined;
  #regrading = 0;
  readonly #problems: { publishing?: string; regrading?: string } = {};

  private constructor(out: string, sandbox: RunnerSettings['sandbox']) {
    this.out = out;
    this.#stamp = recordStamp(out);
    this.#record = readRecord(out);
    this.#publisher = new Publisher(out, this.#record);
    this.#marks = new FolderMarks(out, this.#record.assignment.name);
    this.deskRunner = new DeskRunner(out, sandbox);
  }

  static async open(out: string, sandbox: RunnerSettings['sandbox']): Promise<Desk> {
    const desk = new Desk(out, sandbox);
    desk.warnings = await desk.#marks.takeIn([]);
    if (hasLaterRun(out, desk.#record))
      desk.warnings.push(
        'A later run of `grade class` was stopped, or is still going. These are the grades of the run before it, for everyone.',
      );
    desk.#record.warnings.push(...desk.warnings);
    await desk.#marks.amend((mark) => desk.#stamped(mark));
    desk.#publishAsOne(desk.#everyone);
    setInterval(() => desk.#timer ?? desk.catchUp(), WATCH_MILLISECONDS).unref();
    return desk;
  }

  get record(): ClassRecord {
    return this.#record;
  }

  get publisher(): Publisher {
    return this.#publisher;
  }

  get marks(): FolderMarks {
    return this.#marks;
  }

  /** Nothing, if a page has heard of the last publishing. */
  returnedSince(published: number | undefined): string[] | undefined {
    return published === this.#published ? undefined : this.#returned;
  }

  /** It has the marks too, if they are not those of the version that a page knows. */
  news(known?: number): DeskNews {
    const marks = this.#currentMarks();
    return {
      version: this.#version,
      edition: this.#edition,
      published: this.#published,
      regrading: this.#regrading,
      problem: this.#problems.publishing ?? this.#problems.regrading,
      marks: known === this.#version ? undefined : marks,
    };
  }

  /** Saves entries, but for any that could not count or rest on something unseen. They are on disk when this resolves. */
  async change(given: MarksEntry[], seen: Seen, known: number): Promise<DeskNews & { refused: Refusal[] }> {
    this.#guarded(() => this.#followRecord());
    const marked = new Set(given.flatMap((entry) => ('student' in entry ? entry.student : [])));
    const refused: Refusal[] = [];
    let [wasKnown, saved] = [false, this.#seen];
    await this.#marks.update((marks) => {
      const near = underKeys(marks, [...given.map(entryKey), ...Object.keys(seen)]);
      const current = new Map(entriesOf(near).map((entry) => [entryKey(entry), entry]));
      // A page sends again what it had no answer to, and somebody may have replaced that since.
      const identity = (entry: MarksEntry): string => `${entryKey(entry)} ${entry.at} ${substanceOf(entry)}`;
      const had = new Set([...current.values(), ...replacedEntriesOf(near)].map(identity));
      const accepted = given.filter((entry) => {
        if (had.has(identity(entry))) return false;
        const why = objectionTo(entry, this.#factsAbout('student' in entry ? entry.student : '', marks));
        const isClear = !why && unseenBy(entry, seen, (key) => current.get(key)).length === 0;
        if (!isClear) refused.push({ key: entryKey(entry), why });
        return isClear;
      });
      wasKnown = this.news(known).marks === undefined && accepted.length === given.length;
      saved = withEntries(
        marks,
        accepted.map((entry) => (isMark(entry) ? this.#stamped(entry) : entry)),
      );
      return saved;
    });
    const marks = this.#currentMarks();
    const inClass = [...marked].filter((id) => this.#publisher.rowOf(id));
    if (inClass.length <= PUBLISHED_AT_ONCE) this.#guarded(() => this.#add(inClass, marks));
    this.#publishSoon();
    // The page can work out the marks by itself, if these entries are all that has changed.
    return { ...this.news(wasKnown && marks === saved ? this.#version : undefined), refused };
  }

  /** Brings every file up to date. A failure is shown in the pages, and loses no mark. */
  catchUp(): void {
    this.#guarded(() => this.publish());
    void this.#regrade();
  }

  publish(): void {
    const started = performance.now();
    this.#followRecord();
    const marks = this.#currentMarks();
    if (!this.#isBehind) return;
    this.#add(this.#publisher.outdated(marks), marks);
    this.#publisher.finish(marks);
    this.#notePublished(marks);
    this.#restsUntil = performance.now() + REST_FACTOR * (performance.now() - started);
  }

  #publishSoon(): void {
    this.#timer ??= setTimeout(
      () => {
        this.#timer = undefined;
        this.catchUp();
      },
      Math.min(this.#restsUntil - performance.now(), MAX_REST_MILLISECONDS),
    );
  }

  #guarded(step: () => void): void {
    try {
      step();
      this.#problems.publishing = undefined;
    } catch (error) {
      this.#problems.publishing = `The sheets and pages are behind the marks. ${reasonOf(error)}`;
    }
  }

  #currentMarks(): Marks {
    const marks = this.#marks.current;
    if (marks !== this.#seen) [this.#seen, this.#version, this.#isBehind] = [marks, this.#version + 1, true];
    return marks;
  }

  /** The class may have been graded again beside us. */
  #followRecord(): void {
    const stamp = recordStamp(this.out);
    if (stamp === this.#stamp) return;
    const record = readRecord(this.out);
    [this.#record, this.#publisher] = [record, new Publisher(this.out, record)];
    this.#bases.clear();
    this.#regradedFor = undefined;
    this.#publishAsOne(this.#everyone);
    [this.#stamp, this.#problems.regrading] = [stamp, undefined];
  }

  get #everyone(): string[] {
    return this.#record.students.map(({ student }) => student.id);
  }

  /** For work that has been graded again, which must never be seen half old and half new. */
  #publishAsOne(ids: string[]): void {
    const marks = this.#currentMarks();
    this.#publisher.publishAsOne(() => {
      this.#add([...new Set([...ids, ...this.#publisher.outdated(marks)])], marks);
      this.#publisher.finish(marks);
    });
    this.#notePublished(marks);
    this.#edition++;
  }

  #notePublished(marks: Marks): void {
    this.#returned = this.#publisher.classData(marks).returned;
    this.#isBehind = false;
    this.#published++;
  }

  #add(ids: string[], marks: Marks): void {
    for (const id of ids) {
      const work = keptWork(this.out, this.#record, id);
      this.#bases.set(id, basisOf(work, marks, this.#record.grading.needed));
      this.#publisher.add(work, marks);
      this.#isBehind = true;
    }
  }

  #stamped(mark: Mark): Mark {
    if (!lacksStamp(mark) || !this.#everyone.includes(mark.student)) return mark;
    const known = this.#publisher.standingOf(keptWork(this.out, this.#record, mark.student), mark.check);
    return stamped(new PointsHistory(this.out).dated(mark), known, this.#marks.current.comments);
  }

  #factsAbout(id: string, { marks, comments }: Marks): StudentFacts {
    const work = (): GradedWork => keptWork(this.out, this.#record, id);
    const hasTotal = (): boolean => {
      const total = marks.find(({ student, check }) => student === id && check === WHOLE_SUBMISSION);
      const whole = total && this.#publisher.standingOf(work(), WHOLE_SUBMISSION);
      return whole !== undefined && isTotalInForce(total as Mark, whole, comments);
    };
    return { result: this.#publisher.rowOf(id)?.result, fingerprint: () => work().fingerprint, hasTotal };
  }

  /** Grades again those whose results rest on an answer or a mark that has changed, while marking goes on. */
  async #regrade(): Promise<void> {
    if (this.#regrading > 0 || this.#regradedFor === this.#seen) return;
    this.#regradedFor = this.#seen;
    const record = this.#record;
    try {
      const ids = toRegrade(this.#bases, this.#currentMarks());
      if (ids.length === 0) return;
      this.#regrading = ids.length;
      await this.#marks.amend((mark) => this.#stamped(mark));
      const regraded: GradedWork[] = [];
      await this.deskRunner.regrade(record, ids, this.#marks, (work) => {
        regraded.push(work);
        this.#regrading = Math.max(1, this.#regrading - 1);
      });
      this.#followRecord();
      // A run of `grade class` beside us may have brought newer work.
      if (record === this.#record) {
        for (const work of regraded) keepWork(this.out, record, work);
        this.#publishAsOne(ids);
      }
      this.#problems.regrading = undefined;
    } catch (error) {
      this.#problems.regrading = `Your answers and marks are saved, but the work could not be graded again. ${reasonOf(error)}`;
    } finally {
      this.#regrading = 0;
    }
  }
}

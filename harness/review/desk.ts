import { reasonOf } from '../core/errors.ts';
import type { GradedWork } from '../core/result.ts';
import type { RunnerSettings } from '../languages/with-runner.ts';
import { FolderMarks } from '../marks/folder-marks.ts';
import {
  entriesOf,
  entryKey,
  isInRange,
  type Mark,
  type Marks,
  type MarksEntry,
  rangeOf,
  WHOLE_SUBMISSION,
} from '../marks/mark.ts';
import { asMarks, mergeMarks, subjectOf, substanceOf } from '../marks/merge.ts';
import { lacksStamp, stamped } from '../marks/stamp.ts';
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
import type { DeskNews } from '../report/html/page-data.ts';
import { type Basis, basisOf, toRegrade } from './basis.ts';
import { Workshop } from './workshop.ts';

/** A change to more students than this is acknowledged before their files are written. */
const PUBLISHED_AT_ONCE = 5;
/** The files about the whole class cost more as it grows, so a run of marks leaves this many times that cost between two writings. */
const REST_FACTOR = 10;
const MAX_REST_MILLISECONDS = 2000;
const WATCH_MILLISECONDS = 500;

/** A graded folder that is being marked. It keeps every file in step with `marks.json`, whoever changes that. */
export class Desk {
  readonly out: string;
  readonly workshop: Workshop;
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
    this.workshop = new Workshop(out, sandbox);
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

  /** It has the marks too, if they are not those of the version that a page knows. */
  news(known?: number): DeskNews {
    const marks = this.#currentMarks();
    return {
      version: this.#version,
      edition: this.#edition,
      regrading: this.#regrading,
      problem: this.#problems.publishing ?? this.#problems.regrading,
      marks: known === this.#version ? undefined : marks,
    };
  }

  /**
   * Saves entries, but for any whose place has changed since the page saw it. `seen` has the time of the entry that each
   * replaces. They are on disk when this resolves.
   */
  async change(
    given: MarksEntry[],
    seen: Record<string, string>,
    known: number,
  ): Promise<DeskNews & { refused: string[] }> {
    this.#guarded(() => this.#followRecord());
    const refused = given.flatMap((entry) => this.#objectionTo(entry) ?? []);
    const entries = given.filter((entry) => !this.#objectionTo(entry));
    let wasKnown = false;
    await this.#marks.update((marks) => {
      wasKnown = this.news(known).marks === undefined;
      const keys = new Set(entries.map(entryKey));
      const students = new Set(entries.flatMap((entry) => ('student' in entry ? entry.student : [])));
      const near = entriesOf({ ...marks, marks: marks.marks.filter(({ student }) => students.has(student)) });
      const current = new Map(
        near.filter((entry) => keys.has(entryKey(entry))).map((entry) => [entryKey(entry), entry]),
      );
      const accepted = entries.filter((entry) => {
        const other = current.get(entryKey(entry));
        if (!other || other.at === seen[entryKey(entry)] || substanceOf(other) === substanceOf(entry)) return true;
        refused.push(
          `${subjectOf(entry)}: ${substanceOf(other)} was given elsewhere, so ${substanceOf(entry)} was not saved.`,
        );
        return false;
      });
      return mergeMarks(marks, [asMarks(accepted.map((entry) => ('student' in entry ? this.#stamped(entry) : entry)))]);
    });
    const marked = new Set(entries.flatMap((entry) => ('student' in entry ? entry.student : [])));
    const marks = this.#currentMarks();
    if (marked.size <= PUBLISHED_AT_ONCE) this.#guarded(() => this.#add([...marked], marks));
    this.#publishSoon();
    return { ...this.news(wasKnown && refused.length === 0 ? this.#version : undefined), refused };
  }

  /** Brings every file up to date. A failure is shown in the pages, and loses no mark. */
  catchUp(): void {
    this.#guarded(() => this.publish());
    void this.#regrade();
  }

  /** The same for each student's own files alone, which is much less work. */
  catchUpStudents(): void {
    this.#guarded(() => {
      this.#followRecord();
      this.#add(this.#publisher.outdated(this.#currentMarks()), this.#currentMarks());
    });
  }

  publish(): void {
    const started = performance.now();
    this.#followRecord();
    const marks = this.#currentMarks();
    if (!this.#isBehind) return;
    this.#add(this.#publisher.outdated(marks), marks);
    this.#publisher.finish(marks);
    this.#isBehind = false;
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
    this.#isBehind = false;
    this.#edition++;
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

  #objectionTo(entry: MarksEntry): string | undefined {
    if (!('student' in entry)) return undefined;
    const result = this.#publisher.rowOf(entry.student)?.result;
    const takesTotal = result?.problem !== undefined || entry.overrode !== undefined;
    const whole = entry.check === WHOLE_SUBMISSION && takesTotal ? result : undefined;
    const check = whole ?? result?.checks.find(({ id }) => id === entry.check);
    if (result && (entry.score === null || (check && isInRange(entry.score, rangeOf(check, result))))) return undefined;
    return `${entry.score} is no mark for ${entry.student} on "${entry.check}", and was not saved. Reload the page.`;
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
      await this.workshop.regrade(record, ids, this.#marks, (work) => {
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

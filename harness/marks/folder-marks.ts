import { existsSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { lock } from 'proper-lockfile';
import type { Answer } from '../core/answers.ts';
import { GradewrightError, reasonOf } from '../core/errors.ts';
import { writeAtomically } from '../core/files.ts';
import { printable } from '../core/printable.ts';
import type { Fix, Result } from '../core/result.ts';
import { readMarksFile } from './file.ts';
import { answersGiven, type Mark, type Marks } from './mark.ts';
import { conflictsAmong, formatMarks, mergeMarks } from './merge.ts';
import { withEachMark } from './stamp.ts';
import { fixGiven, scoresGiven } from './standing.ts';

/** As the pages name what they save. Each marker has a file of their own, so that none can save over another's. */
const SAVED_FROM_A_PAGE = /.\.marks( ?\(\d+\))?\.json$/;
/** A lock that a killed process left is taken over after `stale` milliseconds. */
const LOCKING = { realpath: false, stale: 3000, retries: { retries: 200, minTimeout: 5, maxTimeout: 100 } };

/** The `marks.json` of a graded folder, which several of our processes and an editor may all write. */
export class FolderMarks {
  readonly #dir: string;
  readonly #path: string;
  #marks: Marks;
  #stamp = '';

  constructor(dir: string, assignment: string) {
    this.#dir = dir;
    this.#path = join(dir, 'marks.json');
    this.#marks = { format: 1, assignment, marks: [] };
  }

  /** The same object for as long as the file is unchanged. */
  get current(): Marks {
    const { assignment } = this.#marks;
    const stamp = this.#stampNow();
    if (stamp !== this.#stamp)
      this.#marks = mergeMarks(
        stamp ? readMarksFile(this.#path, assignment) : { format: 1, assignment, marks: [] },
        [],
      );
    this.#stamp = stamp;
    return this.#marks;
  }

  answers(): Answer[] {
    return answersGiven(this.current);
  }

  scores(student: string, fingerprint: string, result?: Result): Record<string, number> {
    return scoresGiven(this.current, student, fingerprint, result);
  }

  fix(student: string, fingerprint: string): Fix | undefined {
    return fixGiven(this.current, student, fingerprint);
  }

  /** Merges in these files and any that were saved into the folder, and describes each conflict. One bad file changes nothing. */
  async takeIn(files: string[]): Promise<string[]> {
    const saved = (existsSync(this.#dir) ? readdirSync(this.#dir) : []).filter((name) => SAVED_FROM_A_PAGE.test(name));
    const imported = [...saved.sort().map((name) => join(this.#dir, name)), ...files].map((file) =>
      readMarksFile(file, this.#marks.assignment),
    );
    if (imported.length === 0 && !existsSync(this.#path)) return [];
    let conflicts: string[] = [];
    await this.update((own) => {
      conflicts = conflictsAmong([own, ...imported]);
      return mergeMarks(own, imported);
    });
    return conflicts.map(printable);
  }

  /** Adds to the marks what we know of them. The file is left alone if that is nothing. */
  async amend(change: (mark: Mark, all: Marks) => Mark): Promise<void> {
    const amended = (marks: Marks): Marks => withEachMark(marks, (mark) => change(mark, marks));
    const before = this.current;
    const after = amended(before);
    if (after !== before) await this.update((marks) => (marks === before ? after : amended(marks)));
  }

  /** The change is on disk when this resolves, and no other process of ours has come between the reading and the writing. */
  async update(change: (current: Marks) => Marks): Promise<void> {
    mkdirSync(this.#dir, { recursive: true });
    const release = await lock(this.#path, { ...LOCKING, onCompromised: () => {} }).catch((error: unknown) => {
      throw new GradewrightError(`Cannot write ${this.#path}: ${reasonOf(error)}.`);
    });
    try {
      const changed = change(this.current);
      writeAtomically(this.#path, formatMarks(changed), { flush: true });
      [this.#marks, this.#stamp] = [changed, this.#stampNow()];
    } finally {
      await release().catch(() => undefined);
    }
  }

  #stampNow(): string {
    const stats = statSync(this.#path, { throwIfNoEntry: false, bigint: true });
    return stats ? `${stats.ino} ${stats.mtimeNs} ${stats.size}` : '';
  }
}

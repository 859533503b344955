import { createHash, randomUUID } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { GradewrightError } from './errors.ts';
import { writeAtomically } from './files.ts';

/** What a graded folder knows and could not work out again. All of `.cache` can be made again. */
export const MEMORY = '.gradewright';
export const LEDGER = `${MEMORY}/written`;
export const HELD = `${MEMORY}/held`;
const UNFINISHED = 'UNFINISHED.txt';
const UNFINISHED_TEXT =
  'Gradewright is writing this folder, or was stopped while it did. Files are missing, so hand nothing back.\nRun `grade class` again. This note goes when the folder is whole.\n';
const MAX_NAMED = 5;

/** A folder that may hold a person's own files. Only a file that is still as the grader wrote it is replaced or removed. */
export class OutputFolder {
  readonly path: string;
  /** A line for each version of each file that was written: its digest, then its path. */
  readonly #ledger = new Set<string>();
  /** Where the new version of each file waits. One that is to go has none. */
  #held: { folder: string; files: Map<string, string | undefined> } | undefined;

  constructor(path: string) {
    this.path = path;
    this.#readLedger();
  }

  get isNew(): boolean {
    return this.#ledger.size === 0;
  }

  /** Refuses now, before any work is done, if one of these cannot be written. */
  reserve(names: string[]): void {
    const taken = names.filter((name) => !this.isFree(name)).map((name) => join(this.path, name));
    if (taken.length === 0) return;
    const more = taken.length > MAX_NAMED ? ` and ${taken.length - MAX_NAMED} more` : '';
    throw new GradewrightError(
      `${taken.slice(0, MAX_NAMED).join(', ')}${more} would be written over, and ${taken.length > 1 ? 'are' : 'is'} not as Gradewright wrote ${taken.length > 1 ? 'them' : 'it'}. Move what you want to keep, or give --out another folder.`,
    );
  }

  write(name: string, content: string | Uint8Array): void {
    const line = ledgerLine(name, content);
    const current = this.#read(name);
    this.#held?.files.delete(name);
    if (current && this.#ledger.has(line) && ledgerLine(name, current) === line) return;
    this.reserve([name]);
    if (!this.#ledger.has(line)) {
      // The ledger comes first, so that a kill between the two leaves no file unaccounted for.
      mkdirSync(join(this.path, MEMORY), { recursive: true });
      appendFileSync(join(this.path, LEDGER), `\n${line}`);
      this.#ledger.add(line);
    }
    const path = this.#held ? join(this.#held.folder, randomUUID()) : join(this.path, name);
    writeAtomically(path, content);
    this.#held?.files.set(name, path);
  }

  remove(name: string): void {
    if (!this.isFree(name)) return;
    if (this.#held) this.#held.files.set(name, undefined);
    else rmSync(join(this.path, name), { force: true });
  }

  /** Says in the folder that it is not whole, until `release`. */
  markUnfinished(): void {
    if (!this.#read(UNFINISHED)) writeAtomically(join(this.path, UNFINISHED), UNFINISHED_TEXT);
  }

  /** Nothing that is written or removed shows until `release`. */
  holdBack(): void {
    this.#held = { folder: join(this.path, HELD, randomUUID()), files: new Map() };
  }

  /**
   * Every old version goes before any new one comes, so a kill leaves gaps and never a mixture. What was written last
   * goes first and comes last. `commit` runs before either, once nothing stands in the way.
   */
  release(commit: () => void = () => undefined): void {
    const files = [...(this.#held?.files ?? [])];
    this.reserve(files.map(([name]) => name));
    if (files.some(([, waiting]) => waiting && !existsSync(waiting)))
      throw new GradewrightError(`Another run has published ${this.path} meanwhile, so this one has not.`);
    if (files.length > 0) this.markUnfinished();
    commit();
    for (const [name] of files.toReversed()) rmSync(join(this.path, name), { force: true });
    for (const [name, waiting] of files) {
      if (!waiting) continue;
      mkdirSync(dirname(join(this.path, name)), { recursive: true });
      renameSync(waiting, join(this.path, name));
    }
    if (this.#read(UNFINISHED)?.toString() === UNFINISHED_TEXT) rmSync(join(this.path, UNFINISHED), { force: true });
    this.letGo();
  }

  /** Forgets whatever is still held back. */
  letGo(): void {
    if (this.#held) rmSync(this.#held.folder, { recursive: true, force: true });
    this.#held = undefined;
  }

  isFree(name: string): boolean {
    const bytes = this.#read(name);
    if (!bytes) return !existsSync(join(this.path, name));
    const line = ledgerLine(name, bytes);
    // Another of our processes may have written it since.
    if (!this.#ledger.has(line)) this.#readLedger();
    return this.#ledger.has(line);
  }

  #read(name: string): Buffer | undefined {
    const path = join(this.path, name);
    return statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path) : undefined;
  }

  #readLedger(): void {
    for (const line of this.#read(LEDGER)?.toString().split('\n') ?? []) this.#ledger.add(line);
  }
}

export function ledgerLine(name: string, content: string | Uint8Array): string {
  return `${createHash('sha256').update(content).digest('hex').slice(0, 24)} ${name.normalize().toLowerCase()}`;
}

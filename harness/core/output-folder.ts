import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { GradewrightError } from './errors.ts';
import { writeAtomically } from './files.ts';

const LEDGER = '.cache/written';
const MAX_NAMED = 5;

/** A folder that may hold a person's own files. Only a file that is still as the grader wrote it is replaced or removed. */
export class OutputFolder {
  readonly path: string;
  /** A line for each version of each file that was written: its digest, then its path. */
  readonly #ledger = new Set<string>();
  readonly #wasWrittenBeforeLedgers: (name: string, text: string) => boolean;

  /** `isLegacy` recognises the files of a release that kept no ledger. */
  constructor(path: string, isLegacy: (name: string, text: string) => boolean = () => false) {
    this.path = path;
    this.#readLedger();
    this.#wasWrittenBeforeLedgers = (name, text) =>
      ![...this.#ledger].some((line) => line.endsWith(` ${fold(name)}`)) && isLegacy(name, text);
  }

  /** Refuses now, before any work is done, if one of these cannot be written. */
  reserve(names: string[]): void {
    const taken = names.filter((name) => !this.#isFree(name)).map((name) => join(this.path, name));
    if (taken.length === 0) return;
    const more = taken.length > MAX_NAMED ? ` and ${taken.length - MAX_NAMED} more` : '';
    throw new GradewrightError(
      `${taken.slice(0, MAX_NAMED).join(', ')}${more} would be written over, and ${taken.length > 1 ? 'are' : 'is'} not as Gradewright wrote ${taken.length > 1 ? 'them' : 'it'}. Move what you want to keep, or give --out another folder.`,
    );
  }

  write(name: string, content: string | Uint8Array): void {
    const line = lineFor(name, content);
    const current = this.#read(name);
    if (current && this.#ledger.has(line) && lineFor(name, current) === line) return;
    this.reserve([name]);
    if (!this.#ledger.has(line)) {
      // The ledger comes first, so that a kill between the two leaves no file unaccounted for.
      mkdirSync(dirname(join(this.path, LEDGER)), { recursive: true });
      appendFileSync(join(this.path, LEDGER), `\n${line}`);
      this.#ledger.add(line);
    }
    writeAtomically(join(this.path, name), content);
  }

  remove(name: string): void {
    if (this.#isFree(name)) rmSync(join(this.path, name), { force: true });
  }

  #isFree(name: string): boolean {
    const bytes = this.#read(name);
    if (!bytes) return !existsSync(join(this.path, name));
    const line = lineFor(name, bytes);
    // Another of our processes may have written it since.
    if (!this.#ledger.has(line)) this.#readLedger();
    return this.#ledger.has(line) || this.#wasWrittenBeforeLedgers(name, bytes.toString());
  }

  #read(name: string): Buffer | undefined {
    const path = join(this.path, name);
    return statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path) : undefined;
  }

  #readLedger(): void {
    for (const line of this.#read(LEDGER)?.toString().split('\n') ?? []) this.#ledger.add(line);
  }
}

function lineFor(name: string, content: string | Uint8Array): string {
  return `${createHash('sha256').update(content).digest('hex').slice(0, 24)} ${fold(name)}`;
}

function fold(name: string): string {
  return name.normalize().toLowerCase();
}

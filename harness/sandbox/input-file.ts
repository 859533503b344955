import { chmodSync, closeSync, ftruncateSync, mkdtempSync, openSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { discardFolder, temporaryRoot } from '../core/temporary.ts';

/** Where a sandbox shows it, read-only. */
export const INPUT_FILE = '/pipes/batch';
/** What it holds between runs. ext4 writes a file to the disk once it has been cut to nothing, which takes longer than a run. */
const BLANK = Buffer.from('\n');

/**
 * The file that a run's batch input is in. It lies outside the working folder, so that it counts against no limit, and
 * it is a file and no pipe, so that a program can measure it, rewind it and open it again.
 */
export class InputFile {
  readonly path: string;
  readonly #folder = mkdtempSync(join(temporaryRoot(), 'gradewright-'));
  readonly #descriptor: number;

  constructor() {
    // The program may run as another user.
    chmodSync(this.#folder, 0o711);
    this.path = join(this.#folder, 'input');
    this.#descriptor = openSync(this.path, 'w', 0o644);
  }

  /** In place of what it held. */
  fill(bytes: Uint8Array = BLANK): void {
    for (let done = 0; done < bytes.length; )
      done += writeSync(this.#descriptor, bytes, done, bytes.length - done, done);
    ftruncateSync(this.#descriptor, bytes.length);
  }

  /** Those who have opened or mounted it keep it. */
  unlink(): void {
    discardFolder(this.#folder);
  }

  close(): void {
    closeSync(this.#descriptor);
    this.unlink();
  }
}

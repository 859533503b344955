import * as fs from 'node:fs';
import { decodeLines } from '../core/decode.ts';
import type { LimitName, Limits } from './limits.ts';
import { HAS_PROC } from './processes.ts';

const { O_RDONLY, O_WRONLY, O_CREAT, O_EXCL, O_DIRECTORY = 0, O_NOFOLLOW = 0, O_NONBLOCK = 0 } = fs.constants;
const MAX_ENTRIES = 2000;
const MAX_DEPTH = 16;
const MAX_DATA_BYTES = 8 * 2 ** 20;
const MAX_DATA_FILES = 100;

export type FileContents = Record<string, string | Uint8Array>;

interface Entry {
  /** Relative to the scratch folder. */
  name: string;
  /** Safe to open only during the visit. */
  path: string;
  stats: fs.Stats;
}

/**
 * A program's working folder, seen from outside. The program may swap any part of it for a link at any time, so each
 * step goes through a folder that is already open, and no link is followed.
 */
export class Scratch {
  readonly #root: string;
  readonly #owner: number | undefined;

  /** `owner` is the user and group id that the program runs as, if that is not the grader's own. */
  constructor(root: string, owner?: number) {
    this.#root = root;
    this.#owner = owner;
    this.#handOver(root);
  }

  plant(files: FileContents, mode: number = 0o644): void {
    for (const [name, content] of Object.entries(files)) {
      const put = (folder: string, [part, ...rest]: string[]): void => {
        const path = `${folder}/${part}`;
        if (part === '..') throw new Error(`${name} is outside the working folder`);
        if (rest.length > 0) {
          if (!fs.lstatSync(path, { throwIfNoEntry: false })) fs.mkdirSync(path);
          this.#handOver(path);
          inFolder(path, (opened) => put(opened, rest));
          return;
        }
        if (fs.lstatSync(path, { throwIfNoEntry: false })) fs.unlinkSync(path);
        using(fs.openSync(path, O_WRONLY | O_CREAT | O_EXCL, mode), (file) => fs.writeFileSync(file, content));
        this.#handOver(path);
      };
      put(this.#root, name.split('/'));
    }
  }

  /** Its regular files, up to a size each. */
  read(maxBytes: number, maxFiles: number = MAX_ENTRIES, isWanted?: (name: string) => boolean): Record<string, Buffer> {
    const files: [string, Buffer][] = [];
    this.#visit(({ name, path, stats }) => {
      if (!stats.isFile() || files.length >= maxFiles || isWanted?.(name) === false) return;
      using(fs.openSync(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK), (file) => {
        const bytes = Buffer.alloc(Math.min(stats.size, maxBytes));
        files.push([name, bytes.subarray(0, fs.readSync(file, bytes))]);
      });
    });
    return Object.fromEntries(files);
  }

  /** Its files, within the bounds on what a program may leave behind. */
  dataFiles(isWanted?: (name: string) => boolean): Record<string, Buffer> {
    return this.read(MAX_DATA_BYTES, MAX_DATA_FILES, isWanted);
  }

  /** Returns whether it is empty now. */
  wipe(): boolean {
    return this.#visit(({ path, stats }) => (stats.isDirectory() ? fs.rmdirSync(path) : fs.unlinkSync(path)));
  }

  /** Makes the folder itself as new, too. */
  reset(): boolean {
    fs.chmodSync(this.#root, 0o755);
    const isEmpty = this.wipe();
    fs.utimesSync(this.#root, new Date(), new Date());
    return isEmpty;
  }

  /** In the sandbox, this counts files that were deleted and are still open. */
  usedBytes(): number {
    const { blocks, bfree, bsize } = fs.statfsSync(this.#root);
    return (blocks - bfree) * bsize;
  }

  breach({ fileMegabytes, diskMegabytes }: Limits): LimitName | undefined {
    let [largest, total, count] = [0, 0, 0];
    this.#visit(({ stats }) => {
      largest = Math.max(largest, stats.size);
      total += stats.blocks * 512;
      count++;
    });
    if (largest >= fileMegabytes * 2 ** 20) return 'fileMegabytes';
    return total >= diskMegabytes * 2 ** 20 || count >= MAX_ENTRIES ? 'diskMegabytes' : undefined;
  }

  #handOver(path: string): void {
    if (this.#owner !== undefined) fs.lchownSync(path, this.#owner, this.#owner);
  }

  /** Visits a folder's entries before the folder itself. Returns whether it reached them all. */
  #visit(visitor: (entry: Entry) => void): boolean {
    let budget = MAX_ENTRIES;
    let complete = true;
    const attempt = (step: () => void): void => {
      try {
        step();
      } catch {
        complete = false;
      }
    };
    const walk = (folder: string, prefix: string, depth: number): void => {
      for (const name of fs.readdirSync(folder).sort()) {
        if (budget-- <= 0 || depth > MAX_DEPTH) throw new Error('too many files');
        attempt(() => {
          const path = `${folder}/${name}`;
          const stats = fs.lstatSync(path);
          if (stats.isDirectory()) inFolder(path, (opened) => walk(opened, `${prefix}${name}/`, depth + 1));
          visitor({ name: prefix + name, path, stats });
        });
      }
    };
    attempt(() => walk(this.#root, '', 0));
    return complete;
  }
}

function using(descriptor: number, use: (descriptor: number) => void): void {
  try {
    use(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

function inFolder(path: string, use: (opened: string) => void): void {
  if (HAS_PROC)
    using(fs.openSync(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW), (folder) => use(`/proc/self/fd/${folder}`));
  else if (fs.lstatSync(path).isDirectory()) use(path);
  else throw new Error(`${path} is not a folder`);
}

export function textsOf(files: FileContents): Record<string, string> {
  return Object.fromEntries(
    Object.entries(files).map(([name, content]) => [
      name,
      typeof content === 'string' ? content : decodeLines(content),
    ]),
  );
}

import { closeSync, openSync, readSync } from 'node:fs';
import { HAS_PROC, isRunnable, readProc, threadsOf } from './processes.ts';

type Wait = 'read' | 'epoll' | 'poll' | 'select';

const WAITS_BY_NUMBER: Record<string, Record<string, Wait>> = {
  x64: { 0: 'read', 19: 'read', 232: 'epoll', 281: 'epoll', 7: 'poll', 271: 'poll', 23: 'select', 270: 'select' },
  arm64: { 63: 'read', 65: 'read', 22: 'epoll', 73: 'poll', 72: 'select' },
};
const WAITS = WAITS_BY_NUMBER[process.arch];

const scrap = Buffer.alloc(1024);

export const CAN_SEE_READS: boolean = HAS_PROC && WAITS !== undefined && readProc('/proc/self/syscall') !== '';

/** Whether the program is asleep in the kernel until its stdin has something to read, or for more than `secondsLeft`. */
export function isBlockedOnStdin(
  processFolders: string[],
  stdin: (folder: string) => boolean,
  secondsLeft: number,
): boolean {
  const threads = threadsOf(processFolders.filter(stdin));
  const waits = (thread: string): boolean => waitsForStdin(thread, secondsLeft);
  // A thread that has just been woken still shows its read, and a busy one may have more to print.
  return !threadsOf(processFolders).some(isRunnable) && threads.some(waits) && !threads.some(isRunnable);
}

/** A quicker look at a program that starts no processes, through files that stay open. It may miss a wait, and invents none. */
export class ReadSpotter {
  readonly #folders: () => string[];
  #files: number[] = [];

  constructor(processFolders: () => string[]) {
    this.#folders = processFolders;
  }

  get isReading(): boolean {
    try {
      if (this.#files.length === 0)
        for (const name of ['stat', 'syscall']) this.#files.push(openSync(`${this.#folders()[0]}/${name}`, 'r'));
      const textOf = (at: number): string =>
        scrap.toString('latin1', 0, readSync(this.#files[at] as number, scrap, 0, scrap.length, 0));
      const stat = textOf(0);
      const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ', 18);
      const [number = '', descriptor] = fields[0] === 'S' && fields[17] === '1' ? textOf(1).split(' ', 2) : [];
      return WAITS?.[number] === 'read' && descriptor === '0x0';
    } catch {
      this.close();
      return false;
    }
  }

  close(): void {
    for (const file of this.#files.splice(0)) closeSync(file);
  }
}

function waitsForStdin(thread: string, secondsLeft: number): boolean {
  const [number = '', first = '', second = '', , fourth = ''] = readProc(`${thread}/syscall`).split(' ');
  switch (WAITS?.[number]) {
    case 'read':
      return first === '0x0';
    case 'epoll':
      // A timer that is due in time is part of its turn. Node 22 keeps a later one of its own. No timeout reads as 2^32 - 1.
      return Number(fourth) > secondsLeft * 1000 && /^tfd:\s+0 /m.test(readProc(`${thread}/fdinfo/${Number(first)}`));
    case 'poll':
      return Number(second) > 0 && wordAt(thread, first) === 0;
    case 'select':
      return Number(first) > 0 && ((wordAt(thread, second) ?? 0) & 1) === 1;
    default:
      return false;
  }
}

function wordAt(thread: string, address: string): number | undefined {
  try {
    const memory = openSync(`${thread}/mem`, 'r');
    try {
      const word = Buffer.alloc(4);
      readSync(memory, word, 0, 4, BigInt(address));
      return word.readInt32LE();
    } finally {
      closeSync(memory);
    }
  } catch {
    return undefined;
  }
}

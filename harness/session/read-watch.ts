import { readlinkSync } from 'node:fs';
import { setImmediate as nextPoll } from 'node:timers/promises';
import type { Contained } from '../sandbox/launch.ts';
import { isBlockedOnStdin, ReadSpotter } from '../sandbox/reads.ts';
import { PIPES } from '../sandbox/spawner.ts';

const MAX_POLL_MILLISECONDS = 40;
/** Until the polls are this far apart, a quick look is enough. */
const QUICK_MILLISECONDS = 4;

interface Watching {
  onRead(): void;
  /** Absent once the read has been seen. */
  timer?: NodeJS.Timeout;
}

/** Sees from /proc when a program waits for input. */
export class ReadWatch {
  readonly #process: Contained;
  readonly #spotter: ReadSpotter | undefined;
  readonly #firstDelay: number;
  /** How much longer the run may sleep. */
  secondsLeft: number;
  /** The kernel shows how long a sleep is in all, so it is held against the time that was left before it began. */
  #leftAtOutput: number;
  #chunks = 0;
  #turn: Watching | undefined;

  /** `isAlone` says that it starts no other process. With `hasHost`, this only backs up the host's own reports. */
  constructor(process: Contained, wallSeconds: number, { isAlone, hasHost }: { isAlone: boolean; hasHost: boolean }) {
    this.secondsLeft = this.#leftAtOutput = wallSeconds;
    this.#process = process;
    this.#spotter = isAlone && !hasHost ? new ReadSpotter(process.processFolders) : undefined;
    this.#firstDelay = hasHost ? MAX_POLL_MILLISECONDS : 1;
  }

  /** A read is likeliest just after a prompt. */
  noteOutput(): void {
    this.#chunks++;
    this.#leftAtOutput = this.secondsLeft;
    if (this.#turn?.timer && this.#spotter?.isReading) void this.#report();
  }

  start(onRead: () => void): void {
    const turn: Watching = { onRead };
    const poll = (delay: number): void => {
      turn.timer = setTimeout(() => {
        const isReading = this.#spotter && delay < QUICK_MILLISECONDS ? this.#spotter.isReading : this.#isBlocked();
        if (isReading) void this.#report();
        else poll(Math.min(delay * 1.5, MAX_POLL_MILLISECONDS));
      }, delay).unref();
    };
    this.#turn = turn;
    poll(this.#firstDelay);
  }

  stop(): void {
    clearTimeout(this.#turn?.timer);
    this.#turn = undefined;
  }

  close(): void {
    this.stop();
    this.#spotter?.close();
  }

  async #report(): Promise<void> {
    const turn = this.#turn;
    if (!turn) return;
    clearTimeout(turn.timer);
    turn.timer = undefined;
    // All that it printed is in the pipe by now, but may not have been taken out.
    for (let seen = -1; seen !== this.#chunks; await nextPoll().then(nextPoll)) seen = this.#chunks;
    if (this.#turn === turn) turn.onRead();
  }

  /** Inside a pipeline, a process may be reading another's output rather than the keyboard. */
  #isBlocked(): boolean {
    const readsKeyboard = (folder: string): boolean => {
      try {
        const source = readlinkSync(`${folder}/fd/0`);
        return source.startsWith('socket:') || source.startsWith(PIPES.input);
      } catch {
        return false;
      }
    };
    return isBlockedOnStdin(this.#process.processFolders(), readsKeyboard, this.#leftAtOutput);
  }
}

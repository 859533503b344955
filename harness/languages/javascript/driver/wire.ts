import { closeSync, openSync, readSync, writeSync } from 'node:fs';
import type { ExampleRequest, Frame, Steering } from '../../../session/session.ts';
import { framesIn } from './frames.ts';

export const request: {
  entry: string;
  token: string;
  seed: number;
  secondsAhead?: number;
  steerable: boolean;
  steering?: Steering;
  isBatch: boolean;
  isLineByLine?: boolean;
  plannedLines?: string[];
  example?: ExampleRequest;
  /** Of the top level, only what defines something is run. */
  definitionsOnly?: boolean;
  tests?: { main: string };
} = JSON.parse(process.env.GRADEWRIGHT_RUN ?? '{}');
delete process.env.GRADEWRIGHT_RUN;

export const chance: Steering = request.steering ?? { draws: [], ignoredSites: [] };

/** While a file is being loaded for a call, these take over. */
export const host = { beforeRead: (): void => undefined, whenIdle: (): boolean => false };

// Kept now, because the keyboard replaces it in the fs module.
const [realRead, realWrite, realOpen, realClose, realWait] = [readSync, writeSync, openSync, closeSync, Atomics.wait];
/** The messages that may earn a point. */
const JUDGED = ['step', 'test', 'end'];
const marker = `\0${request.token}`;
let unread = Buffer.alloc(0);

function patiently(step: () => number): number {
  for (;;) {
    try {
      return step();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'EOF') return 0;
      if (code !== 'EAGAIN') throw error;
      realWait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

export function print(bytes: Buffer): void {
  for (let done = 0; done < bytes.length; ) done += patiently(() => realWrite(1, bytes, done));
}

export function send(message: { type: string; [field: string]: unknown }): void {
  const messages = JUDGED.includes(message.type) ? [...peak(), message] : [message];
  print(Buffer.from(messages.map((each) => `${marker}${JSON.stringify(each)}\n`).join('')));
}

/** The most memory that the process has held, without the files that it maps. */
function peak(): object[] {
  try {
    const [file, status] = [realOpen('/proc/self/status', 'r'), Buffer.alloc(4096)];
    realRead(file, status);
    realClose(file);
    const [, most, files] = /VmHWM:\s*(\d+).*RssFile:\s*(\d+)/s.exec(status.toString('latin1')) ?? [];
    return most ? [{ type: 'peak', megabytes: (Number(most) - Number(files)) >> 10 }] : [];
  } catch {
    return [];
  }
}

const realExit = process.exit.bind(process);

let hasEnded = false;

export function reportEnd(ending: object): void {
  if (!hasEnded) send({ type: 'end', ending });
  hasEnded = true;
}

export function endRun(ending: object): never {
  reportEnd(ending);
  process.removeAllListeners('exit');
  return realExit(0);
}

export function framesOf({ stack = '' }: Error): Frame[] {
  return framesIn(String(stack));
}

export function crashWith(thrown: unknown): never {
  const error = thrown instanceof Error ? thrown : new Error(String(thrown));
  return endRun({ kind: 'crash', error: error.name, message: error.message, frames: framesOf(error) });
}

/** Asks the harness for a line, and blocks until it comes. It is empty at the end of the input. */
export function awaitLine(): Buffer {
  host.beforeRead();
  const planned = request.plannedLines?.shift();
  if (!request.isBatch) send({ type: planned === undefined ? 'wait' : 'took' });
  if (planned !== undefined) return Buffer.from(`${planned}\n`);
  for (;;) {
    const end = unread.indexOf('\n') + 1;
    if (end > 0) {
      const line = unread.subarray(0, end);
      unread = unread.subarray(end);
      if (line.indexOf(marker) !== 0) return line;
      Object.assign(chance, JSON.parse(line.toString('utf8', marker.length)));
    } else {
      const chunk = Buffer.alloc(4096);
      const count = patiently(() => realRead(0, chunk));
      if (count === 0) {
        // The last line of a batch may have no end.
        const last = unread;
        unread = Buffer.alloc(0);
        return last;
      }
      unread = Buffer.concat([unread, chunk.subarray(0, count)]);
    }
  }
}

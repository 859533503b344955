import { readSync, writeSync } from 'node:fs';
import type { Value } from '../../../core/value.ts';
import type { ExampleRequest, Steering } from '../../../session/session.ts';

export interface DriverCall {
  names: string[];
  params: string[];
  args: Value[];
  variant?: string;
}

export const request: {
  entry: string;
  token: string;
  seed: number;
  steerable: boolean;
  /** Loading a part of Node takes time, so only those that the code names are prepared. */
  uses: Record<'crypto' | 'promises' | 'performance', boolean>;
  /** The grader ends the process once it hears of the exit, which spares Node its slow way out. */
  reportsExit?: boolean;
  steering?: Steering;
  isOneChunk: boolean;
  plannedLines?: string[];
  example?: ExampleRequest;
  tests?: { main: string };
  call?: DriverCall;
} = JSON.parse(process.env.GRADEWRIGHT_RUN ?? '{}');
delete process.env.GRADEWRIGHT_RUN;

export const chance: Steering = request.steering ?? { draws: [], ignoredSites: [] };

/** While a file is being loaded for a call, these take over. */
export const host = { beforeRead: (): void => undefined, whenIdle: (): boolean => false };

// Kept now, because the keyboard replaces it in the fs module.
const [realRead, realWrite, realWait] = [readSync, writeSync, Atomics.wait];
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

export function send(message: object): void {
  print(Buffer.from(`${marker}${JSON.stringify(message)}\n`));
}

const realExit = process.exit.bind(process);

export function reportEnd(ending: object): void {
  send({ type: 'end', ending });
}

export function endRun(ending: object): never {
  reportEnd(ending);
  process.removeAllListeners('exit');
  return realExit(0);
}

export function framesOf({ stack = '' }: Error): { file: string; line: number }[] {
  return [...String(stack).matchAll(/([^(/\\\n]+\.[mc]?js):(\d+)/g)].map(([, file = '', line]) => ({
    file: decodeURIComponent(file.replace(/^\s*at |%(?![\dA-F]{2})/g, '')),
    line: Number(line),
  }));
}

export function crashWith(thrown: unknown): never {
  const error = thrown instanceof Error ? thrown : new Error(String(thrown));
  return endRun({ kind: 'crash', error: error.name, message: error.message, frames: framesOf(error) });
}

/** Asks the harness for a line, and blocks until it comes. It is empty at the end of the input. */
export function awaitLine(): Buffer {
  host.beforeRead();
  const planned = request.plannedLines?.shift();
  send({ type: planned === undefined ? 'wait' : 'took' });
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
      if (count === 0) return Buffer.alloc(0);
      unread = Buffer.concat([unread, chunk.subarray(0, count)]);
    }
  }
}

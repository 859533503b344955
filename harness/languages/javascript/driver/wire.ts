import { readSync, writeSync } from 'node:fs';
import type { Steering } from '../../../session/session.ts';

export interface DriverCall {
  names: string[];
  params: string[];
  args: unknown[];
}

export const request: { token: string; seed: number; steerable: boolean; steering?: Steering; call?: DriverCall } =
  JSON.parse(process.env.GRADEWRIGHT_RUN ?? '{}');
delete process.env.GRADEWRIGHT_RUN;

export const chance: Steering = request.steering ?? { draws: [], ignoredSites: [] };

// Kept now, because the keyboard replaces it in the fs module.
const realRead = readSync;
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
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

export function print(bytes: Buffer): void {
  for (let done = 0; done < bytes.length; ) done += patiently(() => writeSync(1, bytes, done));
}

export function send(message: object): void {
  print(Buffer.from(`${marker}${JSON.stringify(message)}\n`));
}

/** Asks the harness for a line, and blocks until it comes. It is empty at the end of the input. */
export function awaitLine(): Buffer {
  send({ type: 'wait' });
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

import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { Readable, Writable } from 'node:stream';
import { awaitLine, print, send } from './wire.ts';

/**
 * Gives the program a keyboard and a screen. Node reads stdin ahead of need, so the keyboard is a stream of our own,
 * and the program counts as waiting once it listens to that and has nothing else to do.
 */
export function installConsole(): void {
  const screen = (fd: number, show: (bytes: Buffer) => void): Writable => {
    const write = (bytes: Buffer, _encoding: string, done: () => void): void => {
      show(bytes);
      done();
    };
    return Object.assign(new Writable({ write }), { fd });
  };
  const stdin = Object.assign(new Readable({ read: () => undefined }), {
    fd: 0,
    ref: () => stdin,
    unref: () => stdin.pause(),
  }) as Readable;
  const streams = {
    stdin,
    stdout: screen(1, print),
    stderr: screen(2, (bytes) => send({ type: 'stderr', text: bytes.toString() })),
  };
  for (const [name, value] of Object.entries(streams))
    Object.defineProperty(process, name, { value, configurable: true });

  let ended = false;
  process.on('beforeExit', () => {
    if (ended || stdin.destroyed || !(stdin.readableFlowing || stdin.listenerCount('readable') > 0)) return;
    const line = awaitLine();
    ended = line.length === 0;
    setImmediate(() => stdin.push(ended ? null : line));
  });
  installBlockingReads();
}

function installBlockingReads(): void {
  const { readSync, readFileSync } = fs;
  let rest: Buffer = Buffer.alloc(0);
  const take = (most: number): Buffer => {
    if (rest.length === 0) rest = awaitLine();
    const taken = rest.subarray(0, most);
    rest = rest.subarray(taken.length);
    return taken;
  };
  const readFromKeyboard = (
    file: number,
    into: Buffer,
    offset: number | { offset?: number; length?: number } = 0,
    length?: number,
    ...more: unknown[]
  ): number => {
    if (file !== 0)
      return Reflect.apply(
        readSync,
        fs,
        length === undefined ? [file, into, offset || {}] : [file, into, offset, length, ...more],
      );
    const [start, most] = typeof offset === 'object' ? [offset?.offset ?? 0, offset?.length] : [offset, length];
    return take(most ?? into.length - start).copy(into, start);
  };
  const readAllOfKeyboard = (
    file: string | number,
    options?: BufferEncoding | { encoding?: BufferEncoding },
  ): string | Buffer => {
    if (file !== 0 && file !== '/dev/stdin') return readFileSync(file, options);
    const lines: Buffer[] = [];
    for (let line = take(Infinity); line.length > 0; line = take(Infinity)) lines.push(line);
    const encoding = typeof options === 'string' ? options : options?.encoding;
    return encoding ? Buffer.concat(lines).toString(encoding) : Buffer.concat(lines);
  };
  Object.assign(fs, { readSync: readFromKeyboard, readFileSync: readAllOfKeyboard });
  syncBuiltinESMExports();
}

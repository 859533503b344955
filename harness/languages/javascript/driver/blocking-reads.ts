import fs from 'node:fs';
import type { Readable } from 'node:stream';
import { awaitLine } from './wire.ts';

const KEYBOARD_NAMES: unknown[] = [0, '/dev/stdin', '/dev/tty', '/dev/fd/0', 'CON'];

/** Makes each way to read stdin through `fs` read the grader's keyboard, which gives one line at a time. */
export function installBlockingReads(stdin: Readable): void {
  const { readSync, readFileSync, openSync, closeSync, writeSync, readFile, createReadStream } = fs;
  let isRaw = false;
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
    if (!KEYBOARD_NAMES.includes(file)) return readFileSync(file, options);
    const lines: Buffer[] = [];
    for (let line = take(Infinity); line.length > 0; line = take(Infinity)) lines.push(line);
    const encoding = typeof options === 'string' ? options : options?.encoding;
    return encoding ? Buffer.concat(lines).toString(encoding) : Buffer.concat(lines);
  };
  const either =
    <Rest extends unknown[]>(real: (...args: never[]) => unknown, forKeyboard: (...rest: Rest) => unknown) =>
    (file: unknown, ...rest: Rest): unknown =>
      KEYBOARD_NAMES.includes(file) ? forKeyboard(...rest) : Reflect.apply(real, fs, [file, ...rest]);
  Object.assign(fs, {
    readSync: readFromKeyboard,
    readFileSync: readAllOfKeyboard,
    openSync: either(openSync, (flags?: unknown) => (/^[wa]/.test(String(flags)) ? 1 : 0)),
    closeSync: either(closeSync, () => undefined),
    createReadStream: either(createReadStream, (options?: BufferEncoding | { encoding?: BufferEncoding }) => {
      const encoding = typeof options === 'string' ? options : options?.encoding;
      return encoding ? stdin.setEncoding(encoding) : stdin;
    }),
    readFile: either(readFile, (...rest: unknown[]) => {
      const done = rest.pop() as (error: null, content: unknown) => void;
      setImmediate(() => done(null, readAllOfKeyboard(0, rest[0] as BufferEncoding)));
    }),
    // In raw mode a program echoes what is typed, which the grader shows by itself.
    writeSync: (file: number, ...rest: [Buffer]) => (isRaw && file === 1 ? rest[0].length : writeSync(file, ...rest)),
  });
  Object.assign(fs.promises, {
    readFile: either(fs.promises.readFile, async (options?: BufferEncoding) => readAllOfKeyboard(0, options)),
  });

  // The process as readline-sync sees it: on a terminal of ours, on any system.
  class TTY {
    setRawMode(mode: boolean): number {
      // One key is typed as a line, so the rest of that line goes with it.
      if (isRaw && !mode) rest = Buffer.alloc(0);
      isRaw = mode;
      return 0;
    }
  }
  const terminal = Object.create(process, { platform: { value: 'linux' }, binding: { value: () => ({ TTY }) } });
  Object.assign(globalThis, { [Symbol.for('gradewright.terminal')]: terminal });
}

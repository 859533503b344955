import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import readline from 'node:readline';
import { Readable, Writable } from 'node:stream';
import { installBlockingReads } from './blocking-reads.ts';
import { fireNextTimer } from './clock.ts';
import { awaitLine, host, print, request, send } from './wire.ts';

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
    const done = (): boolean => true;
    return Object.assign(new Writable({ write }), { fd, clearLine: done, cursorTo: done, moveCursor: done });
  };
  const stdin = Object.assign(new Readable({ read: () => undefined }), {
    fd: 0,
    setRawMode: () => stdin,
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
    const isListening = !ended && !stdin.destroyed && (stdin.readableFlowing || stdin.listenerCount('readable') > 0);
    if (fireNextTimer(isListening) || host.whenIdle()) return void setImmediate(() => undefined);
    if (!isListening) return;
    const line = request.isOneChunk ? fs.readFileSync(0) : awaitLine();
    ended = line.length === 0;
    setImmediate(() => stdin.push(ended ? null : line));
  });
  installBlockingReads(stdin);
  // As a terminal, readline would echo what is typed, which the grader shows by itself.
  for (const module of [readline, readline.promises]) {
    const { createInterface } = module;
    const plainly = (first: { input?: unknown }, ...rest: unknown[]): unknown =>
      Reflect.apply(
        createInterface,
        module,
        first?.input ? [{ ...first, terminal: false }] : [first, ...rest.slice(0, 2)],
      );
    Object.assign(module, { createInterface: plainly });
  }
  syncBuiltinESMExports();
}

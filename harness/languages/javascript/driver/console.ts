import { syncBuiltinESMExports } from 'node:module';
import readline from 'node:readline';
import { Readable, Writable } from 'node:stream';
import { installBlockingReads } from './blocking-reads.ts';
import { fireNextTimer } from './clock.ts';
import { whenIdle } from './events.ts';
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
  const replace = (name: string, value: unknown): unknown =>
    Object.defineProperty(process, name, { value, configurable: true });
  replace('stdout', screen(1, print));
  replace(
    'stderr',
    screen(2, (bytes) => send({ type: 'stderr', text: bytes.toString() })),
  );
  // A batch is a real file on stdin, which Node reads as it does by hand.
  const stdin = request.isBatch && !request.isLineByLine ? undefined : newKeyboard();
  if (stdin) {
    replace('stdin', stdin);
    installBlockingReads(stdin);
  }

  let ended = false;
  whenIdle(() => {
    const isOpen = stdin !== undefined && !ended && !stdin.destroyed;
    const isListening = isOpen && (stdin.readableFlowing === true || stdin.listenerCount('readable') > 0);
    if (fireNextTimer(isListening) || host.whenIdle()) setImmediate(() => undefined);
    else if (isListening) {
      const line = awaitLine();
      ended = line.length === 0;
      setImmediate(() => stdin.push(ended ? null : line));
    } else return false;
    return true;
  });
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

function newKeyboard(): Readable {
  const keyboard: Readable = Object.assign(new Readable({ read: () => undefined }), {
    fd: 0,
    setRawMode: () => keyboard,
    ref: () => keyboard,
    unref: () => keyboard.pause(),
  });
  return keyboard;
}

/**
 * Loads a script so that its functions can be called. The top level runs for real. If it reads, the host takes over
 * inside that read, and defines what the top level had not reached.
 */

import readline from 'node:readline';
import { KEEPS_ASKING, LET_GO } from '../top-level.ts';
import { hide } from './events.ts';
import { crashWith, endRun, framesOf, host, request, send } from './wire.ts';

/** A top-level statement that defines or fills something, as code that can be run out of turn. */
export interface SetUpStep {
  index: number;
  line: number;
  code: string;
  isDefinition: boolean;
  /** It is not the first variable of its statement, so the statement may have stopped before it. */
  isLater: boolean;
  awaits: boolean;
}

export interface LoadedFile {
  path: string;
  /** Runs code in the file's own scope. */
  evaluate(code: string): unknown;
  steps: SetUpStep[];
  /** The index of the top-level statement that it is at. */
  reached: number;
}

/** Unwinds the top level, so that a step which awaits can go on. */
const UNWIND = new Error('The grader has taken over.');

export interface Loaded {
  /** The entry point first. */
  files: LoadedFile[];
  /** The top level is held in a call to the host. At the first await it is thrown out of that call, and may catch that. */
  holdsTopLevel: boolean;
}

/** Calls `use` once the files are loaded. `use` ends the process, now or later. */
export function loadThen(use: (loaded: Loaded) => void): void {
  const { definitionsOnly = false } = request;
  const files: LoadedFile[] = [];
  let isLoading = true;
  let isUnwinding = false;
  let interruption: object | undefined;
  let left: [LoadedFile, SetUpStep][] | undefined;
  const interrupt = (why: string, where: Error = new Error()): void => {
    interruption ??= { why, frames: framesOf(where) };
  };
  const takeOver = (holdsTopLevel = false): void => {
    left ??= files
      .toReversed()
      .flatMap((file) => unreached(file, definitionsOnly).map((step): [LoadedFile, SetUpStep] => [file, step]));
    // A read in one of these comes back here, and goes on with the next.
    for (let next = left.shift(); next; next = left.shift()) {
      const [{ evaluate, path }, { code, line, awaits }] = next;
      const made = tryTo(() =>
        evaluate(
          `${'\n'.repeat(line - 1)}${awaits ? `(async () => {${code}})()` : code}\n//# sourceURL=/${encodeURI(path)}`,
        ),
      );
      // One that waits for input never settles. Node then falls idle, which also comes back here.
      if (awaits && made instanceof Promise) return void made.catch(() => undefined).then(() => takeOver());
    }
    if (!isLoading) return;
    isLoading = false;
    send({ type: 'begin', interruption });
    const isEntry = ({ path }: LoadedFile): number => Number(path === request.entry);
    use({ files: files.toSorted((a, b) => isEntry(b) - isEntry(a)), holdsTopLevel });
  };
  const takeOverNow = (why: string): never => {
    interrupt(why);
    queueMicrotask(() => (isUnwinding = false));
    takeOver(true);
    isUnwinding = !isLoading;
    send({ type: 'sign', name: LET_GO });
    throw UNWIND;
  };

  const register = (path: string, evaluate: LoadedFile['evaluate'], steps: SetUpStep[]): LoadedFile => {
    const file = { path, evaluate, steps, reached: -1 };
    files.push(file);
    if (definitionsOnly && path === request.entry && isLoading) takeOverNow('only its definitions were run');
    return file;
  };
  Object.assign(globalThis, { [Symbol.for('gradewright.file')]: register });
  host.beforeRead = () => {
    if (isLoading) takeOverNow('it asked for input');
    // An example's first run is left to fail, so that it is tried again.
    if (isUnwinding && (definitionsOnly || request.example?.call))
      endRun({ kind: 'crash', error: KEEPS_ASKING, message: '', frames: [] });
  };
  host.whenIdle = () => {
    if (!isLoading) return false;
    takeOver();
    return true;
  };
  const { exit } = process;
  process.exit = (status) => (isLoading ? takeOverNow('it called exit') : exit(status));
  hide(UNWIND);
  process.on('uncaughtException', (error) => {
    const isEntryLoaded = files.some(({ path }) => path === request.entry);
    if (!isLoading || !isEntryLoaded || /MODULE_NOT_FOUND/.test(String((error as NodeJS.ErrnoException)?.code)))
      crashWith(error);
    interrupt(String(error), error instanceof Error ? error : undefined);
    takeOver();
  });
  leaveQuestionsOpen(() => {
    if (isLoading) interrupt('it asked for input');
    return isLoading;
  });
  send({ type: 'loading' });
}

/** A require that was under way is made again, to bind its names. */
function unreached({ steps, reached }: LoadedFile, definitionsOnly: boolean): SetUpStep[] {
  return steps.filter(
    ({ index, code, isDefinition, isLater }) =>
      (isDefinition || !definitionsOnly) &&
      (index > reached || (index === reached && (isLater || /^\([^()]*= *require\(['"]\./.test(code)))),
  );
}

/** The top level's own question is never put, so that readline is free for the function's. */
function leaveQuestionsOpen(isTopLevel: () => boolean): void {
  const never = (): Promise<never> => new Promise(() => undefined);
  for (const { prototype } of [readline.Interface, readline.promises.Interface]) {
    const { question, [Symbol.asyncIterator]: iterate } = prototype;
    const ask = function (this: unknown, ...args: unknown[]): unknown {
      return isTopLevel() ? never() : Reflect.apply(question, this, args);
    };
    Object.assign(prototype, {
      question: Object.defineProperties(ask, Object.getOwnPropertyDescriptors(question)),
      [Symbol.asyncIterator](this: unknown): unknown {
        const lines = Reflect.apply(iterate, this, []);
        const next = lines.next.bind(lines);
        return Object.assign(lines, { next: () => (isTopLevel() ? never() : next()) });
      },
    });
  }
}

export function tryTo<Made>(step: () => Made): Made | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}

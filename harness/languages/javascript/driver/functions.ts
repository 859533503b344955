import fs from 'node:fs';
import { JavaRandom } from '../../../core/java-random.ts';
import { type LoadedFile, tryTo } from './loading.ts';
import { send } from './wire.ts';

/** What the steps of a method call use, under the name `__grader`. */
export function callHelpers(files: LoadedFile[]): object {
  return {
    JavaRandom,
    keyboard: { nextLine },
    isPromise,
    watched,
    find: (names: string[]) => findFunction(names, files),
  };
}

function findFunction(names: string[], files: LoadedFile[]): unknown {
  const spellings = names.flatMap((name) => [name, `module.exports[${JSON.stringify(name)}]?.bind(module.exports)`]);
  const found = files
    .flatMap(({ evaluate }) => spellings.map((spelling) => tryTo(() => evaluate(spelling))))
    .find((each) => typeof each === 'function');
  if (!found) throw new ReferenceError();
  // Called from a step, it would have the steps' scope as its `this`.
  return found.bind(undefined);
}

function nextLine(): string {
  const buffer = Buffer.alloc(65536);
  return buffer.toString('utf8', 0, fs.readSync(0, buffer)).replace(/\n$/, '');
}

function isPromise(result: unknown): boolean {
  return result instanceof Promise;
}

/** Node exits if the promise never settles, and that is then the function's result. */
function watched(promise: Promise<unknown>): Promise<unknown> {
  const value = ['object', 'Promise', 'a promise that never settles'];
  process.on('exit', () => send({ type: 'end', ending: { kind: 'finished', value } }));
  return promise;
}

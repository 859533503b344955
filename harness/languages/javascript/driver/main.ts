/** Loaded into a student's Node before their program. It reports what happened and knows no expected value. */
import fs from 'node:fs';
import { JavaRandom } from '../../../core/java-random.ts';
import { installConsole } from './console.ts';
import { chance, type DriverCall, request, send } from './wire.ts';

const SITE_DEPTH = 3;
const LONG_DELAY_MILLISECONDS = 20;
const realExit = process.exit.bind(process);

function end(ending: object): never {
  send({ type: 'end', ending });
  return realExit(0);
}

function crash(thrown: unknown): never {
  const error = thrown instanceof Error ? thrown : new Error(String(thrown));
  const places = [...(error.stack ?? '').matchAll(/([^\s(/\\]+\.[mc]?js):(\d+)/g)];
  const frames = places.map(([, file, line]) => ({ file, line: Number(line) }));
  return end({ kind: 'crash', error: error.name, message: error.message, frames });
}

function steerChance(): void {
  const seeded = new JavaRandom(request.seed);
  Math.random = (): number => {
    if (!request.steerable) return seeded.nextDouble();
    const callers = (new Error().stack ?? '').split('\n').slice(2, 2 + SITE_DEPTH);
    const site = callers.map((caller) => /[^/\\]*$/.exec(caller)?.[0]).join(' ');
    const steered = chance.draws.length > 0 && !chance.ignoredSites.includes(site);
    send({ type: 'draw', site, steered });
    return (steered ? chance.draws.shift() : undefined) ?? seeded.nextDouble();
  };
}

/** Suspense costs next to no time, and timers still fire in their order. */
function hurryTimers(): void {
  const realSetTimeout = globalThis.setTimeout;
  const hurried = (callback: () => void, delay: number = 0, ...args: []): NodeJS.Timeout =>
    realSetTimeout(callback, delay > LONG_DELAY_MILLISECONDS ? LONG_DELAY_MILLISECONDS + delay / 1000 : delay, ...args);
  Object.assign(globalThis, {
    setTimeout: Object.defineProperties(hurried, Object.getOwnPropertyDescriptors(realSetTimeout)),
  });
}

function nextLine(): string {
  const buffer = Buffer.alloc(65536);
  return buffer.toString('utf8', 0, fs.readSync(0, buffer)).replace(/\n$/, '');
}

function callFunction({ names, params, args }: DriverCall, lookUp: (name: string) => unknown): void {
  const exported = require.main?.exports ?? {};
  const found = names
    .map((name) => attempt(() => lookUp(name)) ?? exported[name])
    .find((each) => typeof each === 'function');
  if (!found) end({ kind: 'missing' });
  const given = [...args];
  const values = params.map((type) => {
    if (type === 'Scanner') return { nextLine };
    return type === 'Random' ? new JavaRandom(given.shift() as number) : given.shift();
  });
  const finish = (value: unknown): never =>
    end({ kind: 'finished', json: attempt(() => JSON.stringify(value)) ?? 'null' });
  send({ type: 'begin' });
  try {
    const value = found(...values);
    if (value instanceof Promise) value.then(finish, crash);
    else finish(value);
  } catch (error) {
    crash(error);
  }
}

function attempt<T>(step: () => T): T | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}

installConsole();
steerChance();
hurryTimers();
process.on('uncaughtException', crash);
const { call } = request;
if (call)
  Object.assign(globalThis, {
    [Symbol.for('gradewright.call')]: (lookUp: (name: string) => unknown) => callFunction(call, lookUp),
  });

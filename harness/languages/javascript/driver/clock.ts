import timers from 'node:timers';
import laterTimers from 'node:timers/promises';
import { promisify } from 'node:util';
import { request } from './wire.ts';

/** A loop that only watches the clock is waiting too. */
const READS_BEFORE_HURRY = 200_000;
/** A timer that repeats so often is a ticker, and must not keep the keyboard waiting. */
const MAX_TICKS_BEFORE_READ = 200;

interface Timer {
  due: number;
  handle: NodeJS.Timeout & { _destroyed?: boolean };
  isWanted: boolean;
  fire(): void;
}

const pending = new Set<Timer>();
const realNanoseconds = process.hrtime.bigint;
const realNow = (): number => Number(realNanoseconds()) / 1e6;
let skipped = 0;
let ticks = 0;

/** Moves the clock on to the next timer and fires it. Returns whether there was one. */
export function fireNextTimer(isKeyboardWaiting: boolean): boolean {
  for (const timer of pending) if (timer.handle._destroyed) pending.delete(timer);
  const [next] = [...pending].filter(({ isWanted }) => isWanted).sort((a, b) => a.due - b.due);
  if (!next || (isKeyboardWaiting && ticks++ > MAX_TICKS_BEFORE_READ)) {
    ticks = 0;
    return false;
  }
  skipped += Math.max(0, next.due - realNow() - skipped);
  next.fire();
  return true;
}

/** Waiting costs no time, and moves the program's clock as if it had. */
export function installClock(): void {
  skipped = (request.secondsAhead ?? 0) * 1000;
  const { setTimeout: realTimeout, setInterval: realInterval } = globalThis;
  const timerSetter =
    (repeats: boolean) =>
    (callback: (...args: unknown[]) => void, delay: unknown = 0, ...args: unknown[]): NodeJS.Timeout => {
      if (typeof callback !== 'function') return realTimeout(callback);
      const wait = Math.max(1, Number(delay) || 0);
      const fire = (): void => {
        if (repeats) timer.due += wait;
        else clearTimeout(handle);
        callback.apply(handle, args);
      };
      // The real timer stands by, for a program that never leaves Node idle.
      const handle = (repeats ? realInterval : realTimeout)(fire, wait).unref();
      const timer: Timer = { due: realNow() + skipped + wait, handle, isWanted: true, fire };
      const wanting = (isWanted: boolean) => (): NodeJS.Timeout => Object.assign(timer, { isWanted }).handle;
      pending.add(timer);
      return Object.assign(handle, { ref: wanting(true), unref: wanting(false) });
    };
  const [setTimeout, setInterval] = [timerSetter(false), timerSetter(true)];
  const sleep = (delay?: number, value?: unknown): Promise<unknown> =>
    new Promise((resolve) => setTimeout(() => resolve(value), delay));
  Object.assign(setTimeout, { [promisify.custom]: sleep });
  for (const owner of [globalThis, timers]) Object.assign(owner, { setTimeout, setInterval });
  Object.assign(laterTimers, { setTimeout: sleep });
  Atomics.wait = (_cells: unknown, _index: number, _value: unknown, delay: number = 0): 'timed-out' => {
    skipped += delay;
    return 'timed-out';
  };
  moveClocks();
}

function moveClocks(): void {
  let reads = 0;
  const offset = (): number => {
    if (++reads > READS_BEFORE_HURRY) skipped++;
    return skipped;
  };
  const realDateNow = Date.now;
  Date.now = () => realDateNow() + Math.round(offset());
  globalThis.Date = new Proxy(Date, {
    construct: (target, args, made) => Reflect.construct(target, args.length > 0 ? args : [Date.now()], made),
  });
  const sinceStart = performance.now.bind(performance);
  performance.now = () => sinceStart() + offset();
  process.hrtime.bigint = () => realNanoseconds() + BigInt(Math.round(offset() * 1e6));
}

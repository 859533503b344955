import type { AsyncLocalStorage } from 'node:async_hooks';
import fs from 'node:fs';
import { reportEvent, reportStart, unfinished } from './test-reporter.ts';
import { crashWith, endRun, framesOf, send } from './wire.ts';

type Declare = (name?: unknown, options?: unknown, body?: unknown) => unknown;
type Body = (this: unknown, ...given: unknown[]) => unknown;

/** A test or a suite, as the code in its body finds it. */
interface Scope {
  outer?: Scope;
  /** Set for a test. */
  place?: string;
  /** How many tests it has declared. */
  declared: number;
  /** Whether it holds a test that is to run. */
  isWanted?: boolean;
}

/** Marks the names that this file gives to the tests, so that the reporter knows them from subtests and suites. */
const MARK = '\u2063';

// Kept now, because a test may mock the timers.
const realImmediate = setImmediate;

/** Gives the tests a `node:test` that says when each one starts, and gives Node a reporter that says how each ended. */
export function installTesting(): void {
  const only: string[] | null = JSON.parse(fs.readFileSync('.gradewright-tests', 'utf8'));
  fs.rmSync('.gradewright-tests');
  const real = require('node:test');
  const scopes: AsyncLocalStorage<Scope> = new (require('node:async_hooks').AsyncLocalStorage)();
  const root: Scope = { declared: 0 };
  const suites: string[] = [];
  const seen = new Set<string>();
  const test = (declare: Declare): Declare =>
    function declareTest(...args) {
      const [own, options, body] = sorted(args);
      let title = [...suites, own].join(' › ');
      for (let copy = 2; seen.has(title); copy++) title = `${[...suites, own].join(' › ')} (${copy})`;
      seen.add(title);
      const enclosing = outwards(scopes.getStore());
      const parent = enclosing.find(({ place }) => place);
      const place = parent ? `${parent.place}.${parent.declared++}` : String(root.declared++);
      send({ type: 'test', name: place, status: 'listed', listing: { title, family: callerOf(declareTest) } });
      if (only && (parent ? only.includes(`-${place}`) : !only.includes(place))) return Promise.resolve();
      for (const scope of enclosing) scope.isWanted = true;
      unfinished.set(MARK + title, place);
      const announced = withLengthOf(body, function (...given) {
        reportStart(MARK + title);
        return scopes.run({ place, declared: 0, isWanted: true }, () => body?.apply(this, given));
      });
      return declare(MARK + title, options, parent ? announced : afterReports(announced));
    };
  const suite =
    (declare: Declare): Declare =>
    (...args) => {
      const [name, options, body] = sorted(args);
      const path = [...suites, name];
      const scope = { outer: scopes.getStore(), declared: 0 };
      return declare(name, options, (...given: unknown[]) => {
        const outer = suites.splice(0, suites.length, ...path);
        try {
          return scopes.run(scope, () => body?.(...given));
        } finally {
          suites.splice(0, suites.length, ...outer);
        }
      });
    };
  // A hook that hangs must not hang again once its suite's tests are left out.
  const suiteHook =
    (declare: Declare): Declare =>
    (...args) => {
      const [, options, hook] = sorted(args);
      const scope = scopes.getStore();
      // Nothing has run before the file's own first hook, and Node may not wait for it.
      if (!hook || (!scope && declare === real.before)) return declare(...args);
      const guarded = withLengthOf(hook, function (...given) {
        return !scope || scope.isWanted ? hook.apply(this, given) : (given[1] as (() => void) | undefined)?.();
      });
      return declare(afterReports(guarded), options);
    };
  // A test starts with the first hook that is run for it.
  const beforeEach: Declare = (...args) => {
    real.beforeEach(async ({ name }: { name: string }) => {
      if (unfinished.has(name)) await new Promise(realImmediate);
      reportStart(name);
    });
    return real.beforeEach(...args);
  };
  const [it, describe] = [withKeywords(test, real.it), withKeywords(suite, real.describe)];
  const [before, after] = [suiteHook(real.before), suiteHook(real.after)];
  const { afterEach, mock } = real;
  Object.assign(globalThis, {
    [Symbol.for('gradewright.test')]: Object.assign(it, {
      ...{ test: it, it, describe, suite: describe },
      ...{ before, after, beforeEach, afterEach, mock },
    }),
    // Throwing would pass a test that expects any error.
    [Symbol.for('gradewright.missing')]: (message: string) => crashWith(new ReferenceError(message)),
    [Symbol.for('gradewright.report')]: reportEvent,
  });
  // A file that cannot be loaded has no test to blame.
  process.on('uncaughtException', (error) => seen.size === 0 && crashWith(error));
  // With nothing left to run, Node would cancel every test that is still to come, for the fault of one.
  process.prependListener('beforeExit', () => {
    if (unfinished.size === 0) return;
    send({ type: 'sign', name: 'left waiting' });
    endRun({ kind: 'finished' });
  });
  process.on('exit', () => send({ type: 'end', ending: { kind: 'finished' } }));
}

/** The name, the options and the function, any of which may be left out. */
function sorted(args: unknown[]): [string, object, Body | undefined] {
  const body = args.find((each) => typeof each === 'function') as Body | undefined;
  return [
    String(args.find((each) => typeof each === 'string') ?? (body?.name || 'test')),
    args.find((each) => typeof each === 'object') ?? {},
    body,
  ];
}

function withKeywords(make: (declare: Declare) => Declare, declare: Declare & Record<string, Declare>): Declare {
  const keywords = ['skip', 'todo', 'only'].map((word) => [word, make(declare[word] as Declare)]);
  return Object.assign(make(declare), Object.fromEntries(keywords));
}

function outwards(scope: Scope | undefined): Scope[] {
  return scope ? [scope, ...outwards(scope.outer)] : [];
}

/** Node tells a test or a hook that takes a callback by its number of parameters. */
function withLengthOf(model: Body | undefined, made: Body): Body {
  return Object.defineProperty(made, 'length', { value: model?.length ?? 0 });
}

/** Node's reports wait for an idle moment. Code that never gives one would take those of the earlier tests with it. */
function afterReports(body: Body): Body {
  return withLengthOf(body, function (...given) {
    const ran = new Promise(realImmediate).then(() => body.apply(this, given));
    const done = given[1] as ((error: unknown) => void) | undefined;
    return done ? void ran.catch(done) : ran;
  });
}

/** The line of the test file that is calling this function. */
function callerOf(called: Declare): string {
  const error = new Error();
  Error.captureStackTrace(error, called);
  const [frame] = framesOf(error);
  return `${frame?.file}:${frame?.line}`;
}

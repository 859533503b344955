import fs from 'node:fs';
import { crashWith, framesOf, send } from './wire.ts';

type Declare = (name?: unknown, options?: unknown, body?: unknown) => unknown;

interface TestEvent {
  type: string;
  data: {
    name: string;
    skip?: unknown;
    todo?: unknown;
    details?: { error?: Error & { cause?: unknown; failureType?: string } };
  };
}

/** Marks the names that this file gives to the tests, so that the reporter knows them from subtests and suites. */
const MARK = '\u2063';

/** Node reports a test's subtests just before the test, of which it says only how many failed. */
let failedSubtest: { name: string; error: Error } | undefined;

/** Gives the tests a `node:test` that says when each one starts, and gives Node a reporter that says how each ended. */
export function installTesting(): void {
  const only: string[] | null = JSON.parse(fs.readFileSync('.gradewright-tests', 'utf8'));
  fs.rmSync('.gradewright-tests');
  const real = require('node:test');
  const suites: string[] = [];
  const seen = new Set<string>();
  const sorted = (...args: unknown[]): [string, object, ((...given: unknown[]) => unknown) | undefined] => {
    const body = args.find((each) => typeof each === 'function') as (() => unknown) | undefined;
    return [
      String(args.find((each) => typeof each === 'string') ?? (body?.name || 'test')),
      args.find((each) => typeof each === 'object') ?? {},
      body,
    ];
  };
  const withKeywords = (make: (declare: Declare) => Declare, declare: Declare & Record<string, Declare>): Declare =>
    Object.assign(
      make(declare),
      Object.fromEntries(['skip', 'todo', 'only'].map((word) => [word, make(declare[word] as Declare)])),
    );
  const test =
    (declare: Declare): Declare =>
    (...args) => {
      const [own, options, body] = sorted(...args);
      let name = [...suites, own].join(' › ');
      for (let copy = 2; seen.has(name); copy++) name = `${[...suites, own].join(' › ')} (${copy})`;
      seen.add(name);
      if (only && !only.includes(name)) return Promise.resolve();
      const announced = function (this: unknown, ...given: unknown[]): unknown {
        send({ type: 'test', name, status: 'started' });
        return body?.apply(this, given);
      };
      // Node tells a test that takes a callback by its number of parameters.
      return declare(MARK + name, options, Object.defineProperty(announced, 'length', { value: body?.length ?? 0 }));
    };
  const suite =
    (declare: Declare): Declare =>
    (...args) => {
      const [name, options, body] = sorted(...args);
      const path = [...suites, name];
      return declare(name, options, (...given: unknown[]) => {
        const outer = suites.splice(0, suites.length, ...path);
        try {
          return body?.(...given);
        } finally {
          suites.splice(0, suites.length, ...outer);
        }
      });
    };
  const [it, describe] = [withKeywords(test, real.it), withKeywords(suite, real.describe)];
  const { before, after, beforeEach, afterEach, mock } = real;
  Object.assign(globalThis, {
    [Symbol.for('gradewright.test')]: Object.assign(it, {
      test: it,
      it,
      describe,
      suite: describe,
      before,
      after,
      beforeEach,
      afterEach,
      mock,
    }),
    // Throwing would pass a test that expects any error.
    [Symbol.for('gradewright.missing')]: (message: string) => crashWith(new ReferenceError(message)),
    [Symbol.for('gradewright.report')]: reportEvent,
  });
  // A file that cannot be loaded has no test to blame.
  process.on('uncaughtException', (error) => seen.size === 0 && crashWith(error));
  process.on('exit', () => send({ type: 'end', ending: { kind: 'finished' } }));
}

function reportEvent({ type, data: { name, skip, todo, details } }: TestEvent): void {
  if (type !== 'test:pass' && type !== 'test:fail') return;
  const status = skip || todo ? 'skipped' : type === 'test:pass' ? 'passed' : 'failed';
  const cause = details?.error?.cause ?? details?.error;
  const own = cause instanceof Error ? cause : new Error(String(cause));
  const blamesSubtests = details?.error?.failureType === 'subtestsFailed';
  if (!name.startsWith(MARK)) {
    if (status === 'failed' && !blamesSubtests) failedSubtest ??= { name, error: own };
    return;
  }
  const subtest = blamesSubtests ? failedSubtest : undefined;
  failedSubtest = undefined;
  const error = subtest?.error ?? own;
  const said = ['AssertionError', 'Error'].includes(error.name) ? error.message : `${error.name}: ${error.message}`;
  const message = subtest ? `${said.trimEnd()}\nIn the subtest "${subtest.name}"` : said;
  send({ type: 'test', name: name.slice(1), status, ...(status === 'failed' && { message, frames: framesOf(error) }) });
}

import { framesOf, send } from './wire.ts';

interface TestEvent {
  type: string;
  data: {
    name: string;
    skip?: unknown;
    todo?: unknown;
    details?: { error?: Error & { cause?: unknown; failureType?: string } };
  };
}

/** The places of the tests that are to run and have not ended, by the names that Node has for them. */
export const unfinished: Map<string, string> = new Map();

/** Node reports a test's subtests just before the test, of which it says only how many failed. */
let failedSubtest: { name: string; error: Error } | undefined;

export function reportStart(name: string): void {
  if (!unfinished.has(name)) return;
  if (process.getActiveResourcesInfo().includes('Timeout')) send({ type: 'sign', name: 'leftovers' });
  send({ type: 'test', name: unfinished.get(name), status: 'started' });
}

export function reportEvent({ type, data: { name, skip, todo, details } }: TestEvent): void {
  if (type !== 'test:pass' && type !== 'test:fail') return;
  const status = skip || todo ? 'skipped' : type === 'test:pass' ? 'passed' : 'failed';
  const cause = details?.error?.cause ?? details?.error;
  const own = cause instanceof Error ? cause : new Error(String(cause));
  const blamesSubtests = details?.error?.failureType === 'subtestsFailed';
  const place = unfinished.get(name);
  unfinished.delete(name);
  if (place === undefined) {
    if (status === 'failed' && !blamesSubtests) failedSubtest ??= { name, error: own };
    return;
  }
  const subtest = blamesSubtests ? failedSubtest : undefined;
  failedSubtest = undefined;
  const error = subtest?.error ?? own;
  const said = ['AssertionError', 'Error'].includes(error.name) ? error.message : `${error.name}: ${error.message}`;
  const message = subtest ? `${said.trimEnd()}\nIn the subtest "${subtest.name}"` : said;
  send({ type: 'test', name: place, status, ...(status === 'failed' && { message, frames: framesOf(error) }) });
}

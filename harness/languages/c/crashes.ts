import { constants } from 'node:os';
import type { Ending } from '../../session/session.ts';
import { lineAt } from './diagnostics.ts';

export type Crash = Ending & { kind: 'crash' };

const MAX_DETAIL_LENGTH = 200;
const SEGMENTATION_FAULT = { error: 'a segmentation fault', message: 'it used memory that is not its own.' };
const BY_SIGNAL: Record<string, Omit<Crash, 'kind'>> = {
  SIGSEGV: SEGMENTATION_FAULT,
  SIGBUS: SEGMENTATION_FAULT,
  SIGFPE: { error: 'a division by zero', message: 'the right side of a / or % was 0.' },
  SIGABRT: { error: 'an abort', message: 'it was stopped by a call to abort().' },
  SIGILL: { error: 'an illegal instruction', message: 'a function may have ended without returning its value.' },
  SIGTRAP: { error: 'an illegal instruction', message: 'a function may have ended without returning its value.' },
};

/** What the library says on stderr before it aborts. */
const ABORTS: [RegExp, (found: string[]) => string][] = [
  [
    /Assertion [`'](.*)' failed|Assertion failed: \((.*)\), function/,
    ([, one, other]) => `the assertion ${one ?? other} is false.`,
  ],
  [
    /instance of '(.*)'(?:\s+what\(\):\s+(.*))?/,
    ([, type, what]) => `nothing caught the exception ${type}${what ? ` (${what})` : ''}.`,
  ],
  [/stack smashing|buffer overflow detected/, () => 'it wrote past the end of an array.'],
  [/double free/, () => 'it freed the same memory twice.'],
  [
    /(free|malloc|realloc|munmap_chunk)\(\): /,
    () => 'it freed memory that it had not allocated, or wrote outside of some that it had.',
  ],
];

/** What a sanitizer's report shows. */
const CAUSES: [RegExp, string][] = [
  [/stack-overflow/, 'The stack ran out. Either a function keeps calling itself, or a local array is very large.'],
  [/null pointer|points to the zero page/, 'A pointer is NULL, or a plain value was given where an address belongs.'],
  [/out of bounds|buffer-(over|under)flow/, 'An index is outside its array. The last index is one less than the size.'],
  [/use-after-(free|return|scope)/, 'The memory was used after it had been freed or had gone out of scope.'],
];

/** How a program ended, if a signal ended it. */
export function crashOf(stderr: string, status: number): Ending | undefined {
  const signal = Object.keys(BY_SIGNAL).find((name) => constants.signals[name as NodeJS.Signals] === status - 128);
  const crash = BY_SIGNAL[signal ?? ''];
  if (!crash) return undefined;
  if (signal !== 'SIGABRT') return { kind: 'crash', ...crash };
  if (stderr.includes("'std::bad_alloc'")) return { kind: 'limit', limit: 'memoryMegabytes' };
  const [message = crash.message] = ABORTS.flatMap(([pattern, word]) => {
    const found = pattern.exec(stderr);
    return found ? [word([...found]).slice(0, MAX_DETAIL_LENGTH)] : [];
  });
  return { kind: 'crash', error: crash.error, message };
}

/** The student's line in a sanitizer's report, and its cause in plain words. */
export function readSanitizerReport(printed: string, texts: Map<string, string>): Pick<Crash, 'source' | 'hint'> {
  const start = printed.search(/^.*(: runtime error: |ERROR: AddressSanitizer)/m);
  if (start < 0) return {};
  const report = printed.slice(start);
  const places = [...report.matchAll(/^(.*?):(\d+)(?::\d+)?(?:$|: runtime error)/gm)];
  const source = places.map(([, place = '', line]) => lineAt(texts, place, Number(line))).find(Boolean);
  return { source, hint: CAUSES.find(([pattern]) => pattern.test(report))?.[1] };
}

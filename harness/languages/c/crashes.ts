import { constants } from 'node:os';
import type { Ending } from '../../session/session.ts';

export type Crash = Ending & { kind: 'crash' };

export const MAX_DETAIL_LENGTH = 200;
export const SEGMENTATION_FAULT: Omit<Crash, 'kind'> = {
  error: 'a segmentation fault',
  message: 'it used memory that is not its own.',
};
export const DIVISION_BY_ZERO: Omit<Crash, 'kind'> = {
  error: 'a division by zero',
  message: 'the right side of a / or % was 0.',
};
const BY_SIGNAL: Record<string, Omit<Crash, 'kind'>> = {
  SIGSEGV: SEGMENTATION_FAULT,
  SIGBUS: SEGMENTATION_FAULT,
  SIGFPE: DIVISION_BY_ZERO,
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

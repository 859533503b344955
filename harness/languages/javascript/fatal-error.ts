import { crashEnding, type Locate } from '../../session/crash.ts';
import type { Ending } from '../../session/session.ts';
import { framesIn } from './driver/frames.ts';

/** The crash that Node itself reports on stderr, where no host has. */
export function readFatalError(stderr: string, status: number, locate: Locate): Ending | undefined {
  if (/heap out of memory/.test(stderr)) return { kind: 'limit', limit: 'memoryMegabytes' };
  if (status === 0 || !/\nNode\.js v[\d.]+\s*$/.test(stderr)) return undefined;
  // Node first quotes the line that threw, and points at it.
  const report = stderr.split(/^\s*\^+\s*$/m).at(-1) ?? '';
  const [, error = 'Error', message = ''] = /^(\w+)(?: \[\w+\])?: (.*)$/m.exec(report) ?? [];
  return crashEnding({ error, message, frames: framesIn(report + stderr) }, locate);
}

import type { SourceLine } from '../core/result.ts';
import type { Ending, Frame } from './session.ts';

export const MAX_MESSAGE_LENGTH = 300;

const OUT_OF_MEMORY = /(^|\.)(OutOf)?MemoryError$/;

export type Locate = (file: string, line: number) => SourceLine | undefined;

/** How a run ended that nothing caught an error in. The innermost frame comes first. */
export function crashEnding(
  { error, message, frames }: { error: string; message: string; frames: Frame[] },
  locate: Locate,
): Ending {
  if (/unable to create native thread|can't start new thread/.test(message)) return { kind: 'limit', limit: 'threads' };
  if (OUT_OF_MEMORY.test(error)) return { kind: 'limit', limit: 'memoryMegabytes' };
  return {
    kind: 'crash',
    error: error.slice(0, MAX_MESSAGE_LENGTH),
    message: message.slice(0, MAX_MESSAGE_LENGTH),
    source: frames.map(({ file, line }) => locate(file, line)).find(Boolean),
  };
}

import { crashEnding } from '../../session/crash.ts';
import type { ProcessRecipe } from '../../session/process-session.ts';
import type { Ending } from '../../session/session.ts';

const FRAME = /^ {2}File "(.+)", line (\d+)/gm;
/** The first line after the last frame that is not indented. */
const ERROR = /^(?:[\w<>]+\.)*(\w+)(?:: (.*))?$/m;

/** The crash that a Python with no host reports on stderr. */
export function readTraceback(stderr: string, status: number, locate: ProcessRecipe['locate']): Ending | undefined {
  const frames = [...stderr.matchAll(FRAME)].reverse();
  if (status === 0 || !(frames[0] || /^SyntaxError: /m.test(stderr))) return undefined;
  const [, error = 'an error', message = ''] = ERROR.exec(stderr.slice(frames[0]?.index)) ?? [];
  const places = frames.map(([, file = '', line]) => ({ file, line: Number(line) }));
  return crashEnding({ error, message, frames: places }, locate);
}

export function missingModule(ending: Ending): string | undefined {
  const crash = ending.kind === 'crash' ? `${ending.error} ${ending.message}` : '';
  return /^ModuleNotFoundError No module named '([\w.]+)'/.exec(crash)?.[1];
}

import type { CompileError, SourceLine } from '../../core/result.ts';
import { sourceLine } from '../../core/result.ts';

/** The stem of the two files that the grader adds to run an example. */
export const EXAMPLE_FILE = 'gradewright-example';

const PLACE = /^(?:\S*ld\S*: )?(.+?):(\d+)(?::\d+)?[:,](?:\(\S+\):)? ?(.*)$/;
const ERROR = /^\s*(?:fatal )?error: (.*)/;
const LINK_ERROR = /(undefined reference to|multiple definition of) [`'‘](.+?)['’]/;

/** The student's line for a place as a compiler or a sanitizer spells it. */
export function lineAt(texts: Map<string, string>, place: string, line: number): SourceLine | undefined {
  const spelt = `/${place.replaceAll('\\', '/')}`;
  const isSpelt = (known: string): boolean => spelt.endsWith(`/${known}`) || spelt.endsWith(` ${known}`);
  const [path] = [...texts.keys()].filter(isSpelt).sort((a, b) => b.length - a.length);
  return path === undefined || /[/ ]\/usr\//.test(spelt) ? undefined : sourceLine(texts, path, line);
}

/** The errors in what gcc or clang printed. One inside a library's header is put on the student's line that led there. */
export function readDiagnostics(printed: string, texts: Map<string, string>): CompileError[] {
  const errors = new Map<string, CompileError>();
  let cause: SourceLine | undefined;
  for (const line of printed.split('\n')) {
    const [, place = '', number, rest = line] = PLACE.exec(line.replace(/^(In file included|\s+) from /, '')) ?? [];
    // An error inside the example's own macros belongs to the line that used them.
    const source =
      number === undefined || place.endsWith(`${EXAMPLE_FILE}.h`) ? undefined : lineAt(texts, place, Number(number));
    const message = number && ERROR.exec(rest)?.[1];
    const error = message ? { message } : linkError(rest);
    if (error) {
      const at = source ?? (LINK_ERROR.test(rest) ? undefined : cause);
      const key = at ? `${at.file}:${at.line}` : error.message;
      if (!errors.has(key)) errors.set(key, { ...error, source: at });
    }
    const pending = [...errors.values()].at(-1);
    const ownKey = `${source?.file}:${source?.line}`;
    if (pending && source && !errors.has(ownKey) && /in expansion of macro .__GW_SHOW/.test(rest))
      errors.set(ownKey, { ...pending, source });
    cause = source ?? cause;
  }
  return errors.size > 0 ? [...errors.values()] : [{ message: printed }];
}

function linkError(text: string): CompileError | undefined {
  const [, problem, name] = LINK_ERROR.exec(text) ?? [];
  if (!problem) return undefined;
  if (problem.startsWith('multiple')) return { message: `${name} is defined more than once.`, cause: 'defined twice' };
  if (name === 'main') return { message: 'There is no function main.', cause: 'no main' };
  return { message: `${name} is used, and no file defines it. Check its spelling, and that its file was handed in.` };
}

import type { Subject } from '../checks/subject.ts';
import { baseName } from '../core/paths.ts';
import { doubted, type Verdict } from '../core/verdict.ts';
import { hasGuessedEncoding } from '../languages/repair.ts';
import { changing, QUOTES_LEXIS } from '../syntax/lexer.ts';

const BEYOND_ASCII = /[^\0-\x7f]/gu;
/** The marks that the grader's own sentences and a compiler's have. */
const OUR_MARKS = /[«»‘’…›]/g;

/** A failure goes to a person if the program might have passed, had one of its files been read in another encoding. */
export function allowingForEncoding(verdict: Verdict, { submission, program, once }: Subject): Verdict {
  if (verdict.status !== 'failed') return verdict;
  const guessed = once('files in a guessed encoding', () => {
    const names = new Set([...program.sources.keys()].map((path) => baseName(path)));
    return submission.files.filter((file) => names.has(baseName(file.path)) && hasGuessedEncoding(file));
  });
  const [file] = guessed;
  if (!file || !couldExplain(verdict, [...program.sources.values()])) return verdict;
  const reason = `${file.path} is not saved as UTF-8, so the grader had to guess what its letters beyond A to Z are. The guess may be why this check did not pass, so a person will look at it. Saving the file as UTF-8 settles it.`;
  return doubted(reason, verdict);
}

function couldExplain({ message, difference, source = [], runs = [] }: Verdict, sources: string[]): boolean {
  const [run] = runs;
  // The second byte of a letter may have been taken for a backslash or a bracket, on the line that is refused.
  if (source.some(({ text }) => foreignIn(text) !== '') && (!run || run.error === 'SyntaxError')) return true;
  if (sources.every((text) => foreignIn(changing(text, QUOTES_LEXIS, { code: () => '' })) === '')) return false;
  const given = [...(run?.conversation ?? []).map(({ input }) => input), ...Object.values(run?.filesBefore ?? {})];
  if (foreignIn(given.join()) !== '') return true;
  if (!difference) return foreignIn(message) !== '';
  // No way to read a file turns such letters into plain ones.
  const [expected, actual] = [foreignIn(difference.expected ?? ''), foreignIn(difference.actual ?? '')];
  return expected !== '' && expected !== actual;
}

function foreignIn(text: string): string {
  return (text.replace(OUR_MARKS, '').match(BEYOND_ASCII) ?? []).join('');
}

import { decodeLines } from '../../core/decode.ts';
import type { Submission } from '../../core/submission.ts';
import type { Mutant } from '../language.ts';
import { codeOnly } from './lexer.ts';

const FLIPS: Record<string, string[]> = {
  '<': ['<=', '>='],
  '<=': ['<', '>'],
  '>': ['>=', '<='],
  '>=': ['>', '<'],
  '==': ['!='],
  '!=': ['=='],
};

/** Each finds a place in the code, and gives what else could stand there. */
const FAULTS: [RegExp, (found: string) => string[]][] = [
  // A capital after < or a word before > with no space is nearly always a generic type.
  [/[<>=!]=|(?<![<])<(?![<>A-Z?])|(?<![->]|<[\w\s,?[\]<>]*)>(?!>)/g, (operator) => FLIPS[operator] ?? []],
  [
    /(?<![\w.])\d+(?![\w.])/g,
    (number) => [Number(number) + 1, Number(number) - 1].map((value) => (value < 0 ? `(${value})` : String(value))),
  ],
  [
    /(?<=[;{}:]\s*\n[ \t]*)(?:(?:break|continue|return)\s*|[\w.[\]]+\s*(?:\(|[-+*/]?=|\+\+|--)[^;{}]*);/g,
    (statement) => (/^(for|if|while|switch|try)\b/.test(statement) ? [] : [';']),
  ],
];

/** A flipped comparison, a constant off by one or a dropped statement, at every place in the Java files. */
export function mutantsOf(solution: Submission): Mutant[] {
  return solution.files
    .filter(({ path }) => path.endsWith('.java') && (!solution.entry || path === solution.entry))
    .flatMap((file) => {
      const text = decodeLines(file.bytes);
      const code = codeOnly(text);
      const changes = FAULTS.flatMap(([pattern, others]) =>
        [...code.matchAll(pattern)].flatMap((match) => others(match[0]).map((other) => ({ match, other }))),
      );
      return changes
        .sort((a, b) => a.match.index - b.match.index)
        .map(({ match, other }) => {
          const mutated = text.slice(0, match.index) + other + text.slice(match.index + match[0].length);
          const line = text.slice(0, match.index).split('\n').length;
          const lineOf = (source: string): string => (source.split('\n')[line - 1] ?? '').trim();
          const files = solution.files.map((each) => (each === file ? { ...each, bytes: Buffer.from(mutated) } : each));
          return {
            submission: { ...solution, files },
            original: { file: file.path, line, text: lineOf(text) },
            changed: other === ';' ? '' : lineOf(mutated),
          };
        });
    });
}

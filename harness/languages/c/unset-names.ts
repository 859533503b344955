import { type SourceLine, sourceLine } from '../../core/result.ts';
import { askCompiler, type BuildContext, type Recipe } from './compile.ts';
import type { NativeCompiler } from './compiler.ts';
import { EXAMPLE_FILE, lineAt } from './diagnostics.ts';
import { globalsIn } from './own-names.ts';
import { codeOf, type NativeSources } from './sources.ts';

/** A variable that the compiler thinks may be read before it is set, and where. */
export interface UnsetUse {
  name: string;
  source: SourceLine;
}

export const MAX_NAMES = 3;
/** Such code can leave something unset that no declaration of a plain variable shows. */
export const HEAP_OR_FIELDS = /\b(malloc|realloc|new|struct|class)\b/;
const MAX_CANDIDATES = 200;
const MAX_LINE_LENGTH = 500;

const RANGES = '-fdiagnostics-print-source-range-info';
/** The plain warnings know single variables best. The analyser also follows arrays, members and the heap. */
const QUESTIONS: Record<NativeCompiler['family'], string[][]> = {
  gcc: [
    ['-S', '-O1', '-finline-functions', '-Wuninitialized', '-Wmaybe-uninitialized'],
    ['-S', '-fanalyzer'],
  ],
  clang: [
    ['-fsyntax-only', '-Wuninitialized', '-Wconditional-uninitialized'],
    ['--analyze', '--analyzer-output', 'text', RANGES],
  ],
};
const WARNING =
  /^(.+?):(\d+):(\d+):(?:\{\d+:(\d+)-\d+:(\d+)\}\S*)? warning: (.*(?:uninitialized|garbage|undefined pointer).*)$/gm;
const UPDATE =
  /\b([A-Za-z_]\w*)(?:(?:\[(?:[^[\]]|\[[^\]]*\])*\])*\s*(?:\+\+|--|[-+*/]=)|(?<=strn?cat\s*\(\s*\w+)\s*,)/g;
const BARE_ARRAY =
  /\b(?<=\b(?:int|long|short|char|float|double|bool)\s(?:[^;(){}]{0,99},)?\s*)(\w+)(?:\[[^\]]*\])+\s*[,;](?<!\([^)]*)/g;
const PATH = /[A-Za-z_]\w*(?:(?:\.|->)[A-Za-z_]\w*)*/g;

/** Each variable once, at its first use. These are suspicions: a compiler also warns of paths that no run takes. */
export async function findUnsetUses(recipe: Recipe, context: BuildContext): Promise<UnsetUse[]> {
  const { texts } = recipe.sources;
  const uses: UnsetUse[] = [];
  for (const flags of QUESTIONS[context.tools.compiler.family]) {
    // Filling keeps the optimiser from guessing a value and so losing the warning. To an analyser it would be a value.
    const filling = flags.includes('-O1') ? 'pattern' : 'none';
    const printed = await askCompiler({ ...recipe, filling }, flags, context);
    for (const [, place = '', line, column, from, to, message = ''] of printed.matchAll(WARNING)) {
      const source = lineAt(texts, place, Number(line));
      const text = source && texts.get(source.file)?.split('\n')[source.line - 1];
      if (!source || !text || source.file.startsWith(EXAMPLE_FILE)) continue;
      const marked = from && Buffer.from(text).toString('utf8', Number(from) - 1, Number(to) - 1);
      const name =
        nameIn(/['‘](.*?)['’]/.exec(message)?.[1], text) ?? nameIn(marked, text) ?? nameAt(text, Number(column));
      if (name && !uses.some((use) => use.name === name)) uses.push({ name, source });
    }
  }
  return uses;
}

/**
 * For a program that is known to read something unset, where no warning names it: what is only ever added to or the
 * like, or else the local arrays that have no starting values.
 */
export function guessUnsetUses({ sources }: Recipe): UnsetUse[] {
  const code = ownCodeOf(sources);
  const globals = globalsIn([code]);
  const isAssigned = (name: string): boolean =>
    new RegExp(
      `\\b${name}(\\[[^\\]]*\\])*\\s*(=(?!=|[^;]*\\b(malloc|new)\\b)|[({])|(&|>>|memset\\s*\\()\\s*${name}\\b`,
    ).test(code);
  const localsMatching = (pattern: RegExp): UnsetUse[] =>
    [...sources.texts]
      .filter(([path]) => !path.startsWith(EXAMPLE_FILE))
      .flatMap(([path, text]) =>
        text.split('\n').flatMap((line, at) =>
          [...codeOf(line.slice(0, MAX_LINE_LENGTH)).matchAll(pattern)].map(([, name = '']) => ({
            name,
            source: sourceLine(sources.texts, path, at + 1),
          })),
        ),
      )
      .slice(0, MAX_CANDIDATES)
      .filter(({ name }, at, uses) => !globals.includes(name) && uses.findIndex((use) => use.name === name) === at);
  const updated = localsMatching(UPDATE).filter(({ name }) => !isAssigned(name));
  if (updated.length > 0 || HEAP_OR_FIELDS.test(code)) return updated;
  const arrays = localsMatching(BARE_ARRAY);
  return arrays.length <= MAX_NAMES ? arrays : [];
}

/** Without strings, comments, or the files of an example. */
export function ownCodeOf({ texts }: NativeSources): string {
  return [...texts].flatMap(([path, text]) => (path.startsWith(EXAMPLE_FILE) ? [] : codeOf(text))).join('\n');
}

/** The student's own spelling of what a compiler may give as `*this.Account::total`, `counts[i]` or `*heap_12 + _3`. */
function nameIn(expression: string | undefined, line: string): string | undefined {
  const [path = ''] =
    expression
      ?.replace(/<.*?>|\[.*?\]/g, '')
      .replace(/^.*::/, '')
      .match(PATH) ?? [];
  const written: string[] = line.match(PATH) ?? [];
  const last = path.split(/\.|->/).at(-1) ?? '';
  const spellings = [path, last, last.replace(/_\d+$/, '')];
  return (
    spellings.find((name) => written.includes(name)) ??
    written.find((name) => last && name.split(/\.|->/).at(-1) === last)
  );
}

/** The variable whose element a column is in or just after. */
function nameAt(line: string, column: number): string | undefined {
  const elements = [...line.matchAll(/([A-Za-z_]\w*)(?:\[[^\]]*\])+/g)];
  return elements.find(({ 0: whole, index }) => index < column && column <= index + whole.length + 2)?.[1];
}

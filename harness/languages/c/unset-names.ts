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
const UPDATE = /\b([A-Za-z_]\w*)(?:\[(?:[^[\]]|\[[^\]]*\])*\])*\s*(?:\+\+|--|[-+*/]=)/g;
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

/** For when no warning names one: what is only ever added to or the like, and does not start at 0 as a global does. */
export function findNeverAssigned({ sources }: Recipe): UnsetUse[] {
  const { texts } = sources;
  const own = [...texts].filter(([path]) => !path.startsWith(EXAMPLE_FILE));
  const code = ownCodeOf(sources);
  const globals = globalsIn([code]);
  const isSet = (name: string): boolean =>
    globals.includes(name) ||
    new RegExp(
      `\\b${name}(\\[[^\\]]*\\])*\\s*(=(?!=|[^;]*\\b(malloc|new)\\b)|[({])|(&|>>|memset\\s*\\()\\s*${name}\\b`,
    ).test(code);
  const uses = own.flatMap(([path, text]) =>
    text
      .split('\n')
      .flatMap((line, at) =>
        [...codeOf(line).matchAll(UPDATE)].map(([, name = '']) => ({ name, source: sourceLine(texts, path, at + 1) })),
      ),
  );
  return uses.filter(({ name }, at) => uses.findIndex((use) => use.name === name) === at && !isSet(name));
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

import { baseName, hasExtension, stemOf } from '../../core/paths.ts';
import type { ExampleRequest } from '../../session/session.ts';
import { isPutAside } from '../choose-entry.ts';
import { type BrokenSteps, isStatement, StepSource } from '../example-steps.ts';
import { EXAMPLE_FILE } from './diagnostics.ts';
import { HEADER_EXTENSIONS } from './dialect.ts';
import { globalsIn, macrosIn } from './own-names.ts';
import { hasMainWithNoType, type NativeSources } from './sources.ts';

/** What a step may use without an #include of its own. */
const HEADERS = {
  c: ['stdio.h', 'string.h', 'stdlib.h', 'math.h'],
  cpp: ['cstdio', 'cstring', 'vector', 'map', 'set'],
};
/** A step that calls what does not exist, or with the wrong types, must not build. The student's own code may. */
const ERRORS_IN_STEPS = ['implicit-function-declaration', 'int-conversion', 'incompatible-pointer-types'];

/** What earlier tries at building an example have shown. */
export interface BuildFindings {
  broken: BrokenSteps;
  valueless: Set<number>;
  /** Names that the program and the library's headers both declare. */
  clashing: Set<string>;
  /** Names that looked like the program's own, and are not. */
  undeclared: Set<string>;
}

/** The program with an example in place of its main. */
export function exampleSource(
  example: ExampleRequest,
  program: NativeSources,
  isCpp: boolean,
  findings: BuildFindings,
): StepSource {
  const { steps, guarded, skipped } = example;
  const { broken, valueless } = findings;
  const source = new StepSource();
  const files = filesFor(example, program);
  const texts = [...new Set([...files, ...program.included])].map((path) => program.texts.get(path) ?? '');
  const globals = globalsIn(texts);
  // Including the program gives the example its types and its static functions, whether or not it has a header. It
  // comes first, so that it compiles as it does alone.
  const type = isCpp && hasMainWithNoType(texts[0] ?? '') ? 'int ' : '';
  source.add(
    `#define main ${type}__gw_students_main\n${files.map((path) => `#include "./${path}"`).join('\n')}\n#undef main`,
  );
  // C++'s headers share most names with the program through overloads and namespaces, and would break without them.
  source.add(libraryHeaders(isCpp, macrosIn(texts), [...findings.clashing, ...(isCpp ? [] : globals)]));

  const isLive = (index: number): boolean => !broken.has(index) && !skipped.includes(index);
  for (const [index, code] of steps.entries()) {
    const own = /^#\s*include\s*"(.*)"/.exec(code)?.[1];
    // An include of the program's own file has been made already.
    const isDone = own && [...program.included, ...files].some((path) => baseName(path) === baseName(own));
    if (isAtTop(code) && isLive(index) && !isDone) source.add(code, index);
  }
  // The program may have made a macro of `int`.
  source.add('signed main(void) {');
  if (isCpp) {
    // The program's own max or count is the one that a step means, and not the library's.
    const words = wordsOf(example);
    const meant = globals.filter((name) => words.includes(name) && !findings.undeclared.has(name));
    source.add(
      ['using namespace std;', ...meant.map((name) => `using ::${name};`), 'int __gw_at = 0; try {'].join('\n'),
    );
  }
  for (const [index, code] of steps.entries()) {
    if (skipped.includes(index)) continue;
    const done = `${isCpp ? 'std::cout.flush(); ' : ''}__gw_begin(${index}); __gw_end();`;
    const hasValue = !isStatement(code) && !valueless.has(index) && !/^(f?printf|puts|putchar)\s*\(/.test(code);
    const shown = isCpp
      ? `__gw::report(${index}, (${code}\n));`
      : `__GW_SHOW(${index}, (${code.replaceAll('\n', ' ')}));`;
    const body = !isLive(index) || isAtTop(code) ? done : hasValue ? shown : `${code}\n; ${done}`;
    const isGuarded = isCpp && (hasValue || guarded.includes(index));
    source.add(
      `${isCpp ? `__gw_at = ${index}; ` : ''}${isGuarded ? `try { ${body} } catch (...) { __gw::thrown(${index}, false); }` : body}`,
      index,
    );
  }
  // Its variables are then still there when leaks are looked for.
  source.add('#ifdef __GW_HOLDS\n__gw_exit(0);\n#endif');
  source.add(`${isCpp ? '} catch (...) { __gw::thrown(__gw_at, true); }' : ''} return 0; }`);
  return source;
}

export function wordsOf({ steps }: ExampleRequest): string[] {
  return steps.join(' ').match(/\w+/g) ?? [];
}

/** The entry, and any header whose name the example mentions. */
function filesFor(example: ExampleRequest, { entry, texts, included }: NativeSources): string[] {
  const words = new Set(wordsOf(example).map((word) => word.toLowerCase()));
  const isWanted = (path: string): boolean =>
    hasExtension(path, HEADER_EXTENSIONS) &&
    !included.includes(path) &&
    !isPutAside(path) &&
    words.has(stemOf(path).toLowerCase());
  return [entry, ...[...texts.keys()].filter(isWanted)];
}

/** The headers see none of the program's macros, and give another name to whatever they declare under one of its own. */
function libraryHeaders(isCpp: boolean, macros: string[], taken: string[]): string {
  const names = [...new Set([...macros, ...taken])];
  const unsetMacros = names.flatMap((name) => [`#pragma push_macro("${name}")`, `#undef ${name}`]);
  return [
    ...(isCpp || names.includes('bool') ? [] : ['#include <stdbool.h>']),
    ...unsetMacros,
    ...[...new Set(taken)].map((name) => `#define ${name} __gw_library_${name}`),
    ...HEADERS[isCpp ? 'cpp' : 'c'].map((name) => `#include <${name}>`),
    `#include "${EXAMPLE_FILE}.h"`,
    ...names.map((name) => `#pragma pop_macro("${name}")`),
    ...(isCpp ? [] : ERRORS_IN_STEPS.map((name) => `#pragma GCC diagnostic error "-W${name}"`)),
  ].join('\n');
}

/** A function cannot be defined inside another. */
function isAtTop(code: string): boolean {
  return (
    /^(#|using\s|typedef\s|template\b|(struct|class)\s+\w+[^=]*\{)/.test(code) ||
    /^(?!(for|while|if|switch|else|do|try)\b)[\w:<>*& ]+[ *&]\w+\s*\([^=]*\)\s*\{[\s\S]*\}$/.test(code)
  );
}

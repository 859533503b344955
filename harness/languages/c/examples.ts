import { MissingTool } from '../../core/errors.ts';
import { readText } from '../../core/files.ts';
import { runtimeFile } from '../../core/installation.ts';
import { baseName, hasExtension, stemOf } from '../../core/paths.ts';
import type { CompileError } from '../../core/result.ts';
import type { ExampleRequest } from '../../session/session.ts';
import { isPutAside } from '../choose-entry.ts';
import type { BrokenSteps } from '../example-steps.ts';
import { isStatement, StepSource } from '../example-steps.ts';
import type { ProgramSpec } from '../program.ts';
import type { Binary } from './build.ts';
import { compileNative } from './build.ts';
import { HEADER_EXTENSIONS } from './dialect.ts';
import type { NativeSources } from './sources.ts';
import type { NativeTools } from './tools.ts';

const EXAMPLE_FILE = 'gradewright-example';
const MAX_ROUNDS = 12;
/** The example is ours, so it is not held to the assignment's warnings. A call to what does not exist must still fail. */
const FLAGS: Record<string, string[]> = {
  c: ['-Werror=implicit-function-declaration', '-Werror=int-conversion', '-Werror=incompatible-pointer-types'],
  'c++': [],
};
const HEADERS: Record<string, string[]> = {
  c: ['stdlib.h', 'stdbool.h', 'math.h'],
  'c++': ['vector', 'map', 'set'],
};

export type BuiltExample = { built: Binary; broken: BrokenSteps; sources: NativeSources } | { errors: CompileError[] };

/** Builds the program with an example in place of its main. A step that does not compile is left out, and so are those that need it. */
export async function buildExample(
  example: ExampleRequest,
  program: NativeSources,
  base: Pick<Binary, 'units' | 'flags'>,
  spec: ProgramSpec,
  tools: NativeTools,
): Promise<BuiltExample> {
  if (!tools.companion)
    throw new MissingTool(`Examples in ${tools.dialect.title} can be run only on Linux, or in WSL.`);
  const { compilerLanguage, extensions } = tools.dialect;
  const file = EXAMPLE_FILE + extensions[0];
  const broken: BrokenSteps = new Map();
  const valueless = new Set<number>();
  const flags = [
    ...base.flags
      .filter((flag) => !/^-(W(?!l,)|pedantic|ansi)/.test(flag))
      .map((flag) =>
        flag.replace(/^-std=(c|gnu)(89|90|99)$/, '-std=gnu11').replace(/^-std=(c|gnu)\+\+(98|03)$/, '-std=gnu++11'),
      ),
    ...(FLAGS[compilerLanguage] ?? []),
  ];
  for (let round = 0; ; round++) {
    const source = exampleSource(example, program, compilerLanguage, { broken, valueless });
    const texts = new Map([
      ...program.texts,
      [file, source.text],
      [`${EXAMPLE_FILE}.h`, readText(runtimeFile('c/example.h'))],
    ]);
    const sources = { ...program, texts };
    const built = await compileNative(
      [file, ...base.units.filter((unit) => unit !== program.entry)],
      flags,
      sources,
      spec,
      tools,
    );
    if ('binary' in built) return { built, broken, sources };
    const before = broken.size + valueless.size;
    for (const { message, source: place } of built.errors) {
      const step = place?.file === file ? source.stepAt(place.line) : undefined;
      if (step === undefined) continue;
      if (/\bvoid\b/.test(message) && !valueless.has(step) && !isStatement(example.steps[step] ?? ''))
        valueless.add(step);
      else if (!broken.has(step)) broken.set(step, { message: plainError(message) });
    }
    if (broken.size + valueless.size === before || round === MAX_ROUNDS) return built;
  }
}

function exampleSource(
  { steps, guarded, skipped }: ExampleRequest,
  program: NativeSources,
  language: string,
  { broken, valueless }: { broken: BrokenSteps; valueless: Set<number> },
): StepSource {
  const source = new StepSource();
  const isCpp = language !== 'c';
  const words = new Set(steps.join(' ').toLowerCase().match(/\w+/g));
  const headers = [...program.texts.keys()].filter(
    (path) =>
      hasExtension(path, HEADER_EXTENSIONS) &&
      !program.included.includes(path) &&
      !isPutAside(path) &&
      words.has(stemOf(path).toLowerCase()),
  );
  // Including the program gives the example its types and its static functions, whether or not it has a header.
  source.add(`#include "${EXAMPLE_FILE}.h"\n#define main gw_students_main`);
  for (const path of [program.entry, ...headers]) source.add(`#include "./${path}"`);
  source.add(`#undef main\n${(HEADERS[language] ?? []).map((name) => `#include <${name}>`).join('\n')}`);
  // An include of the program's own file has been made already, and a function cannot be defined inside another.
  const isAtTop = (code: string): boolean =>
    /^(#|using\s|typedef\s|template\b|(struct|class)\s+\w+[^=]*\{)/.test(code) ||
    /^(?!(for|while|if|switch|else|do|try)\b)[\w:<>*& ]+[ *&]\w+\s*\([^=]*\)\s*\{[\s\S]*\}$/.test(code);
  const isLive = (index: number): boolean => !broken.has(index) && !skipped.includes(index);
  for (const [index, code] of steps.entries()) {
    const own = /^#\s*include\s*"(.*)"/.exec(code)?.[1];
    const isDone = own && [...program.included, ...headers].some((path) => baseName(path) === baseName(own));
    if (isAtTop(code) && isLive(index) && !isDone) source.add(code, index);
  }
  source.add(`int main(void) { ${isCpp ? 'using namespace std; int gw_at = 0; try {' : ''}`);
  for (const [index, code] of steps.entries()) {
    if (skipped.includes(index)) continue;
    const done = `${isCpp ? 'std::cout.flush(); ' : ''}gw_begin(${index}); gw_end();`;
    const hasValue = !isStatement(code) && !valueless.has(index) && !/^(f?printf|puts|putchar)\s*\(/.test(code);
    const shown = isCpp ? `gw::report(${index}, (${code}\n));` : `GW_SHOW(${index}, (${code.replaceAll('\n', ' ')}));`;
    const body = !isLive(index) || isAtTop(code) ? done : hasValue ? shown : `${code}\n; ${done}`;
    const isGuarded = isCpp && (hasValue || guarded.includes(index));
    source.add(
      `${isCpp ? `gw_at = ${index}; ` : ''}${isGuarded ? `try { ${body} } catch (...) { gw::thrown(${index}, false); }` : body}`,
      index,
    );
  }
  source.add(`${isCpp ? '} catch (...) { gw::thrown(gw_at, true); }' : ''} return 0; }`);
  return source;
}

function plainError(message: string): string {
  return message
    .replace(/.*‘gw_pointer’.*/, 'A whole struct cannot be shown. Ask for its fields, one in each step.')
    .replace(/^implicit declaration of function ‘(.*?)’.*/, 'There is no function $1.')
    .replace(/^‘(.*?)’ (was not declared in this scope|undeclared|does not name a type).*/, 'There is no $1.')
    .replace(/^‘(?:class|struct) (.*?)’ has no member named ‘(.*?)’.*/, '$1 has no member $2.');
}

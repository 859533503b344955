import { MissingTool } from '../../core/errors.ts';
import { readText } from '../../core/files.ts';
import { runtimeFile } from '../../core/installation.ts';
import type { CompileError } from '../../core/result.ts';
import type { ExampleRequest } from '../../session/session.ts';
import { type BrokenSteps, isStatement } from '../example-steps.ts';
import { TYPE_FOR_MAIN } from './build.ts';
import { type Binary, type BuildContext, compile } from './compile.ts';
import { EXAMPLE_FILE } from './diagnostics.ts';
import { type BuildFindings, exampleSource, wordsOf } from './example-source.ts';
import { globalsIn } from './own-names.ts';

const MAX_ROUNDS = 12;
/** The program builds alone, so any of these is between it and a header that the example brought. */
const CLASH = /redeclared as|conflicting (types|declaration)|ambiguating|as different kind|differ only in their return/;
const UNKNOWN_FUNCTION = /^(?:implicit declaration of|call to undeclared) function ['‘](.*?)['’].*/;
const UNKNOWN_NAME =
  /^['‘](.*?)['’] (?:was not declared in this scope|undeclared|does not name a type).*|^(?:use of undeclared identifier|unknown type name) ['‘](.*?)['’].*/;

export type BuiltExample = (Binary & { broken?: BrokenSteps }) | { errors: CompileError[] };

/** Builds the program with an example in place of its main. A step that does not compile is left out, and so are those that need it. */
export async function buildExample(
  example: ExampleRequest,
  base: Binary,
  context: BuildContext,
): Promise<BuiltExample> {
  const { companions, dialect } = context.tools;
  if (!companions) throw new MissingTool(`Examples in ${dialect.title} can be run only on Linux, or in WSL.`);
  const program = base.sources;
  const file = EXAMPLE_FILE + dialect.extensions[0];
  const findings: BuildFindings = {
    broken: new Map(),
    valueless: new Set(),
    clashing: new Set(),
    undeclared: new Set(),
  };
  const learnt = (): number => Object.values(findings).reduce((sum, { size }) => sum + size, 0);
  const units = [file, ...base.units.filter((unit) => unit !== program.entry)];
  const flags = flagsFor(example, base);
  for (let round = 0; ; round++) {
    const source = exampleSource(example, program, dialect.compilerLanguage !== 'c', findings);
    const texts = new Map([
      ...program.texts,
      [file, source.text],
      [`${EXAMPLE_FILE}.h`, readText(runtimeFile('c/example.h'))],
    ]);
    const built = await compile({ ...base, sources: { ...program, texts }, units, flags, isLibrary: false }, context);
    if ('binary' in built) return { ...built, broken: findings.broken };
    const before = learnt();
    const stepOf = ({ source: at }: CompileError): number | undefined =>
      at?.file === file ? source.stepAt(at.line) : undefined;
    const outsideSteps = built.errors.filter((error) => stepOf(error) === undefined);
    learnOfNames(outsideSteps, findings);
    // Until the names are settled, an error in a step may only follow from a clash.
    if (learnt() === before) for (const error of built.errors) learnOfStep(stepOf(error), error, example, findings);
    if (learnt() > before && round < MAX_ROUNDS) continue;
    const ours = outsideSteps.find(({ message, source: at }) => at?.file === file || CLASH.test(message));
    if (ours) throw new Error(`its own part of the example does not compile beside this program: ${ours.message}`);
    return built;
  }
}

/** The example is ours, so it is not held to the assignment's warnings, or to a standard too old for it. */
function flagsFor(example: ExampleRequest, { flags, sources }: Binary): string[] {
  const words = wordsOf(example);
  const called = globalsIn([...sources.texts.values()]).filter((name) => words.includes(name));
  return [
    ...flags
      .filter((flag) => !/^-(W(?!l,)|w$|pedantic|ansi)/.test(flag) && flag !== TYPE_FOR_MAIN)
      .map((flag) =>
        flag.replace(/^-std=(c|gnu)(89|90|99)$/, '-std=gnu11').replace(/^-std=(c|gnu)\+\+(98|03)$/, '-std=gnu++11'),
      ),
    // A compiler would work out abs(-3) itself, and never call the student's abs.
    ...called.map((name) => `-fno-builtin-${name}`),
  ];
}

function learnOfNames(errors: CompileError[], { clashing, undeclared }: BuildFindings): void {
  for (const { message, source } of errors) {
    const meant = /^using ::(\w+);/.exec(source?.text ?? '')?.[1];
    const quoted = /['‘](?:[^'’(]*[ *&])?(\w+)[('’]/.exec(message)?.[1];
    if (meant) undeclared.add(meant);
    else if (quoted && CLASH.test(message)) clashing.add(quoted);
  }
}

function learnOfStep(
  step: number | undefined,
  { message }: CompileError,
  { steps }: ExampleRequest,
  { broken, valueless }: BuildFindings,
): void {
  if (step === undefined) return;
  if (/\bvoid\b/.test(message) && !valueless.has(step) && !isStatement(steps[step] ?? '')) valueless.add(step);
  else if (!broken.has(step)) broken.set(step, { message: plainError(message) });
}

/** From the words of gcc or of clang. */
export function plainError(message: string): string {
  return message
    .replace(/'(.*?)'/g, '‘$1’')
    .replace(
      /.*(‘__gw_pointer’|incompatible type ‘const void \*’).*/,
      'A whole struct cannot be shown. Ask for its fields, one in each step.',
    )
    .replace(UNKNOWN_FUNCTION, 'There is no function $1.')
    .replace(UNKNOWN_NAME, 'There is no $1$2.')
    .replace(/^‘(?:class|struct) (.*?)’ has no member named ‘(.*?)’.*/, '$1 has no member $2.')
    .replace(/^no member named ‘(.*?)’ in ‘(?:struct )?(.*?)’.*/, '$2 has no member $1.');
}

export function isUnknownName(compilersMessage: string): boolean {
  return UNKNOWN_FUNCTION.test(compilersMessage) || UNKNOWN_NAME.test(compilersMessage);
}

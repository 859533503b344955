import { hasExtension } from '../../core/paths.ts';
import type { CompileError } from '../../core/result.ts';
import { NoProgram } from '../program.ts';
import { type BuildContext, compile, type NativeBuild, type Recipe } from './compile.ts';
import { makesErrorsOfWarnings } from './compiler.ts';
import { type Dialect, type ExtraFlags, HEADER_EXTENSIONS } from './dialect.ts';
import { globalsIn, lateDeclarationsIn } from './own-names.ts';
import { codeOf, hasMainWithNoType, type NativeSources } from './sources.ts';

/** gcc takes a main with no type in C++ too, and clang does not. */
export const TYPE_FOR_MAIN = '-Dmain=int main';

/** Headers that a program can rightly use on its author's machine, and that this one lacks. */
const OTHER_SYSTEMS =
  /^['‘]?((conio|windows|io|direct|process|dos|stdafx|pch)\.h)['’]?(: No such file| file not found)/i;
const VARIABLE_SIZE = 'variable-sized object may not be initialized';
/** What only some compilers accept, and no flag allows in the others. */
const UNPORTABLE: { language: string; error: string; line?: RegExp; what: string }[] = [
  { language: 'c', error: 'function definition is not allowed here', what: 'a function inside another' },
  { language: 'c', error: VARIABLE_SIZE, line: /=\s*\{\s*\}/, what: '= {} for an array of variable size' },
  { language: 'c++', error: VARIABLE_SIZE, what: 'a starting value for an array of variable size' },
];

type Attempt = Pick<Recipe, 'flags' | 'isAsSaved' | 'prelude'>;

/** The assignment's flags are the rule. In all that they leave open, any usual way to compile the program will do. */
export async function buildProgram(
  sources: NativeSources,
  isLibrary: boolean,
  context: BuildContext,
): Promise<NativeBuild> {
  let fewest: CompileError[] | undefined;
  for (const attempt of attemptsFor(sources, context)) {
    const built = await buildWith({ sources, isLibrary, filling: 'pattern', ...attempt }, context);
    if ('binary' in built) return built;
    refuseIfForeign(built.errors, context);
    if (built.errors[0]?.cause === 'stopped') return { errors: fewest ?? built.errors };
    // The way that finds the least fault with it is likeliest to be the one that it was written for.
    if (!fewest || built.errors.length < fewest.length) fewest = built.errors;
  }
  return { errors: fewest ?? [] };
}

function* attemptsFor(
  sources: NativeSources,
  { spec, tools: { dialect, compiler } }: BuildContext,
): Generator<Attempt> {
  const required = spec.settings.compilerFlags as string[] | undefined;
  const usual = required ?? [];
  yield { flags: usual };

  const code = [...sources.texts.values()].map(codeOf).join('\n');
  const calledFor = (extras: ExtraFlags[]): string[][] =>
    extras.filter(({ sign }) => sign?.test(code) ?? true).map(({ flags }) => flags);
  const { flags: more = [], prelude } =
    compiler.family === 'clang' ? likeGcc(sources, dialect, makesErrorsOfWarnings(usual)) : {};
  const lenient = [
    ...(required ?? [...dialect.lenientFlags, ...sources.ownFlags]),
    ...calledFor(dialect.impliedHeaders).flat(),
    ...more,
  ];
  if (lenient.length > usual.length) yield { flags: lenient, prelude };
  if (!usual.some((flag) => /^-(std=|ansi$)/.test(flag)))
    for (const standard of calledFor(dialect.otherStandards)) yield { flags: [...lenient, ...standard], prelude };
  if (sources.asSaved.size > 0) yield { flags: lenient, prelude, isAsSaved: true };
}

/** What clang needs to accept a program that gcc only warns of. */
function likeGcc({ texts, entry }: NativeSources, { compilerLanguage }: Dialect, isStrict: boolean): Partial<Attempt> {
  if (isStrict) return {};
  if (compilerLanguage !== 'c') return { flags: hasMainWithNoType(texts.get(entry) ?? '') ? [TYPE_FOR_MAIN] : [] };
  const headers = [...texts].flatMap(([path, text]) => (hasExtension(path, HEADER_EXTENSIONS) ? text : []));
  return {
    // To clang, a variable named index is a second definition of the library's function.
    flags: globalsIn([...texts.values()]).map((name) => `-fno-builtin-${name}`),
    prelude: [...texts.values()].flatMap((text) => lateDeclarationsIn([...headers, text].join('\n'))).join('\n'),
  };
}

/** A program that may be right where it was written is not failed for what this machine lacks. */
function refuseIfForeign(errors: CompileError[], { tools }: BuildContext): void {
  const [header] = errors.flatMap(({ message }) => OTHER_SYSTEMS.exec(message)?.[1] ?? []);
  if (header)
    throw new NoProgram(
      `The program includes ${header}, which only Windows has. Run it by hand there, or take that header out.`,
    );
  const unportable = UNPORTABLE.find(
    ({ language, error, line }) =>
      language === tools.dialect.compilerLanguage &&
      errors.every(({ message, source }) => message === error && (line?.test(source?.text ?? '') ?? true)),
  );
  if (unportable)
    throw new NoProgram(
      `The program has ${unportable.what}, which this compiler refuses and a recent gcc accepts. Run it by hand with that.`,
    );
}

/** Builds from all the helpers. If that fails, one that the program does not need is not held against it. */
async function buildWith(recipe: Omit<Recipe, 'units'>, context: BuildContext): Promise<NativeBuild> {
  const { entry, helpers, declaredHelpers, included } = recipe.sources;
  const whole = await compile({ ...recipe, units: [entry, ...helpers] }, context);
  if ('binary' in whole) return whole;
  const broken = whole.errors.flatMap(({ source }) => source?.file ?? []);
  const sound = helpers.filter((path) => !broken.includes(path));
  const fewer = [sound, declaredHelpers].filter(({ length }) => length < helpers.length);
  const isOwnFault = whole.errors.some(
    ({ cause, source }) => included.includes(source?.file ?? '') && cause !== 'defined twice',
  );
  for (const chosen of isOwnFault ? [] : fewer) {
    const built = await compile({ ...recipe, units: [entry, ...chosen] }, context);
    if ('binary' in built) return built;
  }
  return whole;
}

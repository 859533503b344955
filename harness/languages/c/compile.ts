import { GradewrightError } from '../../core/errors.ts';
import { EXECUTABLE_SUFFIX } from '../../core/find-on-path.ts';
import { folderOf, hasExtension } from '../../core/paths.ts';
import type { CompileError } from '../../core/result.ts';
import { type Built, runBuild, runTool } from '../../sandbox/build.ts';
import type { FileContents } from '../../sandbox/scratch.ts';
import type { ProgramSpec } from '../program.ts';
import { C23_HEADER, fillingFlags, portableFlags, type UnsetFilling } from './compiler.ts';
import { readDiagnostics } from './diagnostics.ts';
import { HEADER_EXTENSIONS } from './dialect.ts';
import type { NativeSources } from './sources.ts';
import { COMPANION, type NativeTools } from './tools.ts';

export const BINARY: string = `.program${EXECUTABLE_SUFFIX}`;

/** Lets a program that needs no main be linked without one. */
const SPARE_MAIN = '.main.c';
const PRELUDE = '.prelude.h';
/** A program needs the companion even if it calls nothing in it. */
const LINK_COMPANION = ['-x', 'none', '-Wl,--push-state,--no-as-needed', COMPANION, '-Wl,--pop-state,-rpath,$ORIGIN'];
/** GCC's linker spends half of its time on libraries and a plug-in that a C program seldom needs. */
const QUICK_LINK = ['-fno-use-linker-plugin', '-nodefaultlibs', '-pipe'];
/** They put a linker's error, or a sanitizer's, on its line. */
const LINE_TABLES = '-g1';
const TIMES_FOR_TESTS = 4;
const ERROR_IN_SOURCE = /:\d+:\d+: (fatal )?error: /;
const MATHS_HEADER = /math|complex|fenv/;
const REFUSED_FLAG =
  /^\S+: error: ((?:unrecognized|unknown|unsupported) (?:command-line option|argument|option).*|invalid value .* in '-std=.*|.*-fsanitize=.*)|(cannot find (?:-l|\S*lib\w+san|\S*libclang_rt)[^\s:]*)/m;

/** All that a binary is made from. */
export interface Recipe {
  sources: NativeSources;
  units: string[];
  flags: string[];
  isLibrary: boolean;
  filling: UnsetFilling;
  /** The compiler gets the files' own bytes. */
  isAsSaved?: boolean;
  /** Declarations that are put before each unit. */
  prelude?: string;
  /** What is built with it to test it. Its units are in C++, and its files take the place of sources of their names. */
  tests?: { files: FileContents; units: string[]; links: string[]; toolchain: string[] };
}

export interface Binary extends Recipe {
  binary: Buffer;
}

export type NativeBuild = Binary | { errors: CompileError[]; complaint?: string; texts?: Map<string, string> };

/** The assignment and the machine, which are the same for each build of a program. */
export interface BuildContext {
  spec: ProgramSpec;
  tools: NativeTools;
}

export async function compile(recipe: Recipe, context: BuildContext): Promise<NativeBuild> {
  const { spec, tools } = context;
  let built = await link(recipe, context);
  // Filling lets gcc warn of variables that it would pass by hand, and there the assignment's flags are the judge.
  if ('complaint' in built && /\[-Werror=[\w-]*uninitialized\]/.test(built.complaint) && recipe.filling !== 'none') {
    built = await link({ ...recipe, filling: 'none' }, context);
    if ('files' in built) built = await link({ ...recipe, flags: [...recipe.flags, '-w'] }, context);
  }
  if ('complaint' in built) {
    const refused = REFUSED_FLAG.exec(built.complaint);
    if (refused && spec.settings.compilerFlags)
      throw new GradewrightError(
        `The assignment's compilerFlags do not work with ${tools.compiler.path}: ${refused[1] ?? refused[2]}`,
      );
    const { texts } = recipe.sources;
    const { complaint, wasStopped } = built;
    return {
      errors: wasStopped ? [{ message: complaint, cause: 'stopped' }] : readDiagnostics(complaint, texts),
      complaint,
      texts,
    };
  }
  const binary = built.files[BINARY];
  if (!binary)
    throw new GradewrightError("The compiler made no program. Take -c and -o out of the assignment's compilerFlags.");
  return { ...recipe, binary };
}

/** What the compiler says of a program under these flags, in place of the assignment's own warnings and tuning. */
export function askCompiler(built: Recipe, asked: string[], { spec, tools }: BuildContext): Promise<string> {
  // Only the student's code is asked about, and the tests take far longer to read.
  const recipe = { ...built, tests: undefined };
  const { compiler } = tools;
  const flags = recipe.flags.filter((flag) => !/^-(W|w$|O|pedantic|fsanitize)/.test(flag));
  const command = [compiler.path, ...sourceArguments({ ...recipe, flags }, tools), ...asked];
  const tool = { ...toolsOf(recipe, tools), command, limits: spec.limits };
  return runTool(tool, filesOf(recipe, tools), ({ printed }) => printed);
}

async function link(recipe: Recipe, { spec, tools }: BuildContext): Promise<Built> {
  const { compiler, companions, pool, dialect } = tools;
  const args = ['-o', BINARY, ...sourceArguments(recipe, tools, companions ? LINK_COMPANION : [])];
  const files = { ...filesOf(recipe, tools), ...(companions && { [COMPANION]: companions.host }) };
  // The time that a framework's headers take is not the student's.
  const limits = { ...spec.limits, compileSeconds: spec.limits.compileSeconds * (recipe.tests ? TIMES_FOR_TESTS : 1) };
  const build = (first: string[], last: string[]): Promise<Built> => {
    const command = [compiler.path, ...first, ...args, ...last];
    return runBuild({ ...toolsOf(recipe, tools), command, limits }, files);
  };
  if (pool && recipe.flags.length === 0 && dialect.compilerLanguage === 'c' && compiler.family === 'gcc') {
    const usesMaths = [...recipe.sources.texts.values()].some((text) => MATHS_HEADER.test(text));
    const quick = await build(QUICK_LINK, [...(usesMaths ? ['-l:libm.so.6'] : []), '-l:libc.so.6']);
    if ('files' in quick || quick.wasStopped || ERROR_IN_SOURCE.test(quick.complaint)) return quick;
  }
  const ofTests = recipe.tests ? ['-x', 'none', ...recipe.tests.links, '-lstdc++'] : [];
  return build([LINE_TABLES], [...ofTests, '-lm']);
}

export function toolsOf(
  { tests }: Recipe,
  { sandbox, pool, compiler }: NativeTools,
): Pick<NativeTools, 'sandbox' | 'pool'> & { toolchain: string[] } {
  return { sandbox, pool, toolchain: [...compiler.toolchain, ...(tests?.toolchain ?? [])] };
}

function sourceArguments(recipe: Recipe, { compiler, dialect }: NativeTools, libraries: string[] = []): string[] {
  const { sources, units, flags, isLibrary, filling, prelude, tests } = recipe;
  const headerFolders = new Set(
    [...sources.texts.keys()].filter((path) => hasExtension(path, HEADER_EXTENSIONS)).map(folderOf),
  );
  // That sanitizer finds unset variables itself, and would take a filled one as set.
  const findsUnset = flags.some((flag) => /^-fsanitize=.*memory/.test(flag));
  return [
    ...['-x', dialect.compilerLanguage],
    // A leading "./" keeps a file's name from being read as an option.
    ...units.map((path) => `./${path}`),
    ...(isLibrary ? [SPARE_MAIN] : []),
    ...(tests?.units.flatMap((path) => ['-x', 'c++', `./${path}`]) ?? []),
    ...libraries,
    ...(prelude ? ['-include', PRELUDE] : []),
    ...[...headerFolders].flatMap((folder) => ['-idirafter', `./${folder}`, '-iquote', `./${folder}`]),
    ...fillingFlags(compiler, findsUnset ? 'none' : filling),
    // clang takes no standard of C for a file in C++.
    ...portableFlags(compiler, dialect, flags).filter(
      (flag) => !(tests && compiler.family === 'clang' && /^-std=(?!.*\+)/.test(flag)),
    ),
  ];
}

function filesOf({ sources, isLibrary, isAsSaved, prelude, tests }: Recipe, { c23Header }: NativeTools): FileContents {
  return {
    ...(isLibrary && { [SPARE_MAIN]: '#undef main\n__attribute__((weak)) int main(void) { return 0; }\n' }),
    [C23_HEADER]: c23Header,
    ...(prelude && { [PRELUDE]: prelude }),
    ...Object.fromEntries(sources.texts),
    ...(isAsSaved && Object.fromEntries(sources.asSaved)),
    ...tests?.files,
  };
}

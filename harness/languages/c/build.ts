import { GradewrightError } from '../../core/errors.ts';
import { EXECUTABLE_SUFFIX } from '../../core/find-on-path.ts';
import { folderOf, hasExtension } from '../../core/paths.ts';
import type { CompileError } from '../../core/result.ts';
import { BUILD_STOPPED, runBuild } from '../../sandbox/build.ts';
import type { ProgramSpec } from '../program.ts';
import { NoProgram } from '../program.ts';
import { readDiagnostics } from './diagnostics.ts';
import { HEADER_EXTENSIONS } from './dialect.ts';
import type { NativeSources } from './sources.ts';
import type { NativeTools } from './tools.ts';

export const BINARY: string = `.program${EXECUTABLE_SUFFIX}`;

/** Lets a program that needs no main be linked without one. */
const SPARE_MAIN = '.main.c';
const COMPANION = '.companion.o';
/** GCC's linker spends a third of its time on libraries and a plug-in that a C program seldom needs. */
const QUICK_LINK = ['-fno-use-linker-plugin', '-static-libgcc'];
/** They put a linker's error on its line. */
const LINE_TABLES = '-g1';
const ERROR_IN_SOURCE = /:\d+:\d+: (fatal )?error: /;
const MATHS_HEADER = /math|complex|fenv/;
/** Headers that a program can rightly use on its author's machine, and that this one lacks. */
const OTHER_SYSTEMS =
  /^['‘]?((conio|windows|io|direct|process|dos|stdafx|pch)\.h)['’]?(: No such file| file not found)/i;

export interface Binary {
  binary: Buffer;
  /** What it was built from. */
  units: string[];
  flags: string[];
}

export type NativeBuild = Binary | { errors: CompileError[] };

/** The assignment's flags are the rule. Where it sets none, any usual way to compile the program will do. */
export async function buildProgram(
  sources: NativeSources,
  spec: ProgramSpec,
  tools: NativeTools,
): Promise<NativeBuild> {
  const required = spec.settings.compilerFlags as string[] | undefined;
  const first = await buildWith(required ?? [], sources, spec, tools);
  if ('binary' in first) return first;
  const [header] = first.errors.flatMap(({ message }) => OTHER_SYSTEMS.exec(message)?.[1] ?? []);
  if (header)
    throw new NoProgram(
      `The program includes ${header}, which only Windows has. Run it by hand there, or take that header out.`,
    );
  if (required || first.errors[0]?.message.startsWith(BUILD_STOPPED)) return first;
  const second = await buildWith([...tools.dialect.lenientFlags, ...sources.ownFlags], sources, spec, tools);
  return 'binary' in second ? second : first;
}

/** Builds from all the helpers. If that fails, one that the program does not need is not held against it. */
async function buildWith(
  flags: string[],
  sources: NativeSources,
  spec: ProgramSpec,
  tools: NativeTools,
): Promise<NativeBuild> {
  const { entry, helpers, declaredHelpers, included } = sources;
  const whole = await compileNative([entry, ...helpers], flags, sources, spec, tools);
  if ('binary' in whole) return whole;
  const broken = whole.errors.flatMap(({ source }) => source?.file ?? []);
  const sound = helpers.filter((path) => !broken.includes(path));
  const fewer = [sound, declaredHelpers].filter(({ length }) => length < helpers.length);
  const isOwnFault = whole.errors.some(
    ({ message, source }) => included.includes(source?.file ?? '') && !message.endsWith('more than once.'),
  );
  for (const chosen of isOwnFault ? [] : fewer) {
    const built = await compileNative([entry, ...chosen], flags, sources, spec, tools);
    if ('binary' in built) return built;
  }
  return whole;
}

export async function compileNative(
  units: string[],
  flags: string[],
  { texts }: NativeSources,
  { limits, settings, isLibrary }: ProgramSpec,
  { compiler, companion, sandbox, pool, dialect }: NativeTools,
): Promise<NativeBuild> {
  const headerFolders = new Set(
    [...texts.keys()].filter((path) => hasExtension(path, HEADER_EXTENSIONS)).map(folderOf),
  );
  const args = [
    ...['-o', BINARY, '-x', dialect.compilerLanguage],
    // A leading "./" keeps a file's name from being read as an option.
    ...units.map((path) => `./${path}`),
    ...(isLibrary ? [SPARE_MAIN] : []),
    ...(companion ? ['-x', 'none', COMPANION] : []),
    ...[...headerFolders].flatMap((folder) => ['-idirafter', `./${folder}`, '-iquote', `./${folder}`]),
    ...flags,
  ];
  const files = {
    [SPARE_MAIN]: '__attribute__((weak)) int main(void) { return 0; }',
    ...Object.fromEntries(texts),
    ...(companion && { [COMPANION]: companion }),
  };
  const build = (first: string[], last: string[]): ReturnType<typeof runBuild> =>
    runBuild(
      { sandbox, pool, command: [compiler.path, ...first, ...args, ...last], toolchain: compiler.toolchain, limits },
      files,
    );
  const mayHurry = pool && flags.length === 0 && dialect.compilerLanguage === 'c' && !/clang/.test(compiler.version);
  const usesMaths = [...texts.values()].some((text) => MATHS_HEADER.test(text));
  const quick = mayHurry ? await build(QUICK_LINK, usesMaths ? ['-lm'] : []) : undefined;
  const isFinal = (complaint: string): boolean =>
    complaint.startsWith(BUILD_STOPPED) || ERROR_IN_SOURCE.test(complaint);
  const built = quick && ('files' in quick || isFinal(quick.complaint)) ? quick : await build([LINE_TABLES], ['-lm']);
  if ('complaint' in built) {
    const refused =
      /^\S+: error: ((?:unrecognized|unknown) (?:command-line option|argument).*)|(cannot find -l\S+)/m.exec(
        built.complaint,
      );
    if (refused && settings.compilerFlags)
      throw new GradewrightError(
        `The assignment's compilerFlags do not work with ${compiler.path}: ${refused[1] ?? refused[2]}`,
      );
    return { errors: readDiagnostics(built.complaint, texts) };
  }
  const binary = built.files[BINARY];
  if (!binary)
    throw new GradewrightError("The compiler made no program. Take -c and -o out of the assignment's compilerFlags.");
  return { binary, units, flags };
}

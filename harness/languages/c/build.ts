import { GradewrightError } from '../../core/errors.ts';
import { EXECUTABLE_SUFFIX } from '../../core/find-on-path.ts';
import { folderOf, hasExtension } from '../../core/paths.ts';
import type { CompileError } from '../../core/result.ts';
import { runBuild } from '../../sandbox/build.ts';
import type { ProgramSpec } from '../program.ts';
import { NoProgram } from '../program.ts';
import { readDiagnostics } from './diagnostics.ts';
import { HEADER_EXTENSIONS } from './dialect.ts';
import type { NativeSources } from './sources.ts';
import type { NativeTools } from './tools.ts';

export const BINARY: string = `.program${EXECUTABLE_SUFFIX}`;

const COMPANION = '.companion.o';
/** Headers that a program can rightly use on its author's machine, and that this one lacks. */
const OTHER_SYSTEMS =
  /^['‘]?((conio|windows|io|direct|process|dos|stdafx|pch)\.h)['’]?(: No such file| file not found)/i;

export type NativeBuild = { binary: Buffer; units: string[] } | { errors: CompileError[] };

/** Builds from all the helpers. If that fails, one that the program does not need is not held against it. */
export async function buildProgram(
  sources: NativeSources,
  spec: ProgramSpec,
  tools: NativeTools,
): Promise<NativeBuild> {
  const { entry, helpers, declaredHelpers, included } = sources;
  const whole = await compileNative([entry, ...helpers], sources, spec, tools);
  if ('binary' in whole) return whole;
  const broken = whole.errors.flatMap(({ source }) => source?.file ?? []);
  const sound = helpers.filter((path) => !broken.includes(path));
  const fewer = [sound, declaredHelpers].filter(({ length }) => length < helpers.length);
  const isOwnFault = whole.errors.some(
    ({ message, source }) => included.includes(source?.file ?? '') && !message.endsWith('more than once.'),
  );
  for (const chosen of isOwnFault ? [] : fewer) {
    const built = await compileNative([entry, ...chosen], sources, spec, tools);
    if ('binary' in built) return built;
  }
  const [header] = whole.errors.flatMap(({ message }) => OTHER_SYSTEMS.exec(message)?.[1] ?? []);
  if (header)
    throw new NoProgram(
      `The program includes ${header}, which only Windows has. Run it by hand there, or take that header out.`,
    );
  return whole;
}

export async function compileNative(
  units: string[],
  { texts }: NativeSources,
  { settings, limits }: ProgramSpec,
  { compiler, companion, sandbox, dialect }: NativeTools,
  moreFlags: string[] = [],
): Promise<NativeBuild> {
  const headerFolders = new Set(
    [...texts.keys()].filter((path) => hasExtension(path, HEADER_EXTENSIONS)).map(folderOf),
  );
  const command = [
    compiler.path,
    // Line tables put a linker's error on its line.
    ...['-g1', '-o', BINARY, '-x', dialect.compilerLanguage],
    // A leading "./" keeps a file's name from being read as an option.
    ...units.map((path) => `./${path}`),
    ...(companion ? ['-x', 'none', COMPANION] : []),
    ...[...headerFolders].flatMap((folder) => ['-idirafter', `./${folder}`, '-iquote', `./${folder}`]),
    ...((settings.compilerFlags as string[] | undefined) ?? []),
    ...moreFlags,
    '-lm',
  ];
  const files = { ...Object.fromEntries(texts), ...(companion && { [COMPANION]: companion }) };
  const built = await runBuild({ sandbox, command, toolchain: compiler.toolchain, limits }, files);
  if ('complaint' in built) {
    const refused =
      /^\S+: error: ((?:unrecognized|unknown) (?:command-line option|argument).*)|(cannot find -l\S+)/m.exec(
        built.complaint,
      );
    if (refused)
      throw new GradewrightError(
        `The assignment's compilerFlags do not work with ${compiler.path}: ${refused[1] ?? refused[2]}`,
      );
    return { errors: readDiagnostics(built.complaint, texts) };
  }
  const binary = built.files[BINARY];
  if (!binary)
    throw new GradewrightError("The compiler made no program. Take -c and -o out of the assignment's compilerFlags.");
  return { binary, units };
}

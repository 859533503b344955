/** Builds a program with the instructor's tests in place of its main. */
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { cacheFolder, readSealed, writeSealed } from '../../core/cache.ts';
import { decodeLines } from '../../core/decode.ts';
import { GradewrightError } from '../../core/errors.ts';
import { baseName, hasExtension } from '../../core/paths.ts';
import { kept } from '../../core/remember.ts';
import type { CompileError } from '../../core/result.ts';
import type { Submission, SubmittedFile } from '../../core/submission.ts';
import { runBuild } from '../../sandbox/build.ts';
import { DEFAULT_LIMITS } from '../../sandbox/limits.ts';
import type { TestRequest } from '../../session/session.ts';
import { isNamed } from '../choose-entry.ts';
import type { ProgramSpec } from '../program.ts';
import { TYPE_FOR_MAIN } from './build.ts';
import { type Binary, type BuildContext, compile, type NativeBuild } from './compile.ts';
import { CPP } from './dialect.ts';
import { isUnknownName, plainError } from './examples.ts';
import {
  type FoundFramework,
  findNativeFramework,
  isFrameworkPart,
  nativeFrameworkOf,
  TEST_MACRO,
} from './frameworks.ts';
import { codeOf, INCLUDE, includesIn } from './sources.ts';
import { blamedIn, type Declaration, declarationsIn, withoutDeclarations } from './test-source.ts';

const FRAMEWORK_FOLDER = '.framework';
const MAIN_OBJECT = '.framework.o';
const MAX_ROUNDS = 12;
/** A framework's main is large, and is built once. */
const MAIN_SECONDS = 600;
const SETTING = /^[ \t]*#[ \t]*define[ \t]+(?:CATCH|DOCTEST)_CONFIG_(\w+).*/gm;
const MAKES_MAIN = /^(MAIN|RUNNER|IMPLEMENT\w*)$/;

export type BuiltTests =
  | (Binary & {
      framework: FoundFramework;
      /** Why parts of the test file were left out. A test's body throws its index here. */
      broken: CompileError[];
    })
  | { errors: CompileError[] };

const mains = new Map<string, Promise<Buffer>>();

/** A student may hand in the course's tests and their framework too. The instructor's helpers are built with the tests. */
export function withoutTestCode(
  submission: Submission,
  { entry, suites }: ProgramSpec,
): { submission: Submission; testHelpers: Record<string, string> } {
  const isTestCode = ({ path, bytes }: SubmittedFile): boolean =>
    isFrameworkPart(path) ||
    (!isNamed(path, entry) && nativeFrameworkOf(decodeLines(bytes.subarray(0, 2 ** 14))) !== undefined);
  const apart = suites.length > 0 ? submission.files.filter(isTestCode) : [];
  const helpers = apart.filter(({ isProvided }) => isProvided);
  return {
    submission: { ...submission, files: submission.files.filter((file) => !apart.includes(file)) },
    testHelpers: Object.fromEntries(helpers.map(({ path, bytes }) => [path, decodeLines(bytes)])),
  };
}

/** A test that does not compile is left out, and so are those that need what it declares. */
export async function buildTests(
  request: TestRequest,
  helpers: Record<string, string>,
  base: Binary,
  context: BuildContext,
): Promise<BuiltTests> {
  const { main } = request;
  const given = Object.fromEntries(
    Object.entries({ ...helpers, ...request.files }).filter(([path]) => !isFrameworkPart(path)),
  );
  const framework = findNativeFramework(
    { ...request, files: { ...helpers, ...request.files } },
    context.tools.compiler,
  );
  const texts = new Map([...base.sources.texts, ...Object.entries(given)]);
  const pathOf = (name: string): string | undefined =>
    [...Object.keys(given), ...base.sources.texts.keys()].find(
      (path) => baseName(path).toLowerCase() === baseName(name).toLowerCase(),
    );
  const included = new Set<string>();
  const noteIncludes = (path: string): void => {
    for (const other of includesIn(texts.get(path) ?? '').flatMap((name) => pathOf(name) ?? [])) {
      if (included.has(other)) continue;
      included.add(other);
      noteIncludes(other);
    }
  };
  const isUnit = (path: string): boolean =>
    path === main || (hasExtension(path, CPP.extensions) && !TEST_MACRO.test(codeOf(given[path] ?? '')));
  const testUnits = Object.keys(given).filter(isUnit);
  testUnits.forEach(noteIncludes);

  const prepared = (path: string, text: string): string => {
    const body = text
      .replace(SETTING, (line, name: string) => (MAKES_MAIN.test(name) ? '' : line))
      .replace(INCLUDE, (line: string, name: string) => {
        const own = framework.header.test(name) ? framework.parts?.[0] : line.includes('"') && pathOf(name);
        return own ? `#include "${own}"` : line;
      });
    // The tests may bring a main of their own, and so may the program.
    const renaming = `#include <stdexcept>\n#undef main\n#define main __gw_main_${testUnits.indexOf(path)}\n#line 1\n`;
    return testUnits.includes(path) ? renaming + body : body;
  };
  const { place, installed } = framework;
  const elsewhere = installed && place !== '/usr' ? [join(place, 'include'), join(place, 'lib')] : [];
  const includeFlags = [`-I${FRAMEWORK_FOLDER}`, ...elsewhere.slice(0, 1).map((folder) => `-isystem${folder}`)];
  const parts = Object.fromEntries(
    Object.entries(framework.files).map(([name, text]) => [`${FRAMEWORK_FOLDER}/${name}`, text]),
  );
  const settings = [...(given[main] ?? '').matchAll(SETTING)].flatMap(([line, name = '']) =>
    MAKES_MAIN.test(name) ? [] : line,
  );
  const object = await mainOf([...settings, framework.main].join('\n'), parts, includeFlags, elsewhere, context);
  const build = (text: string): Promise<NativeBuild> => {
    const files = Object.entries({ ...given, [main]: text }).map(([path, each]) => [path, prepared(path, each)]);
    const tests = {
      files: { ...Object.fromEntries(files), ...parts, [MAIN_OBJECT]: object },
      units: testUnits.filter((path) => !included.has(path)),
      links: [
        MAIN_OBJECT,
        ...elsewhere.slice(1).flatMap((lib) => [`-L${lib}`, `-Wl,-rpath,${lib}`]),
        ...(installed?.libraries ?? []),
      ],
      toolchain: elsewhere,
    };
    const units = base.units.filter((unit) => !included.has(unit) && !(unit in given));
    const flags = [...flagsFor(base), ...includeFlags];
    return compile({ ...base, sources: { ...base.sources, texts }, units, flags, isLibrary: false, tests }, context);
  };
  const built = await salvaged(main, given[main] ?? '', build);
  return 'binary' in built ? { ...built, framework } : built;
}

async function salvaged(
  file: string,
  text: string,
  build: (text: string) => Promise<NativeBuild>,
): Promise<(Binary & { broken: CompileError[] }) | { errors: CompileError[] }> {
  const declarations = declarationsIn(text);
  const broken: CompileError[] = [];
  const left = new Map<Declaration, number | 'out'>();
  const leave = (declaration: Declaration, { message, source }: CompileError): void => {
    // One that is still wrong with no body is wrong in its heading.
    left.set(declaration, declaration.isTest && !left.has(declaration) ? broken.length : 'out');
    broken.push({ message: plainError(message), source });
  };
  /** Where no line of the tests is blamed, as for a call in the student's own header: halves them until it is found. */
  const search = async (sound: Declaration[], suspects: Declaration[]): Promise<void> => {
    const others = declarations.filter((each) => each.isTest && ![...sound, ...suspects].includes(each));
    const trial = await build(
      withoutDeclarations(text, new Map([...others.map((each) => [each, 0] as const), ...left])),
    );
    if ('binary' in trial) return;
    const [only, half] = [suspects[0] as Declaration, Math.ceil(suspects.length / 2)];
    if (suspects.length === 1) return leave(only, trial.errors[0] as CompileError);
    await search(sound, suspects.slice(0, half));
    await search([...sound, ...suspects.slice(0, half)], suspects.slice(half));
  };
  let hasSearched = false;
  for (let round = 0; ; round++) {
    const built = await build(withoutDeclarations(text, left));
    if ('binary' in built) return { ...built, broken };
    if (round === MAX_ROUNDS || built.errors[0]?.cause === 'stopped') return built;
    const blamed = [...blamedIn(built, file, declarations)].filter(([each]) => left.get(each) !== 'out');
    // A file that is missing, or a helper that was taken out, is the cause of what follows from it.
    const cause = [...left.values()].includes('out') ? broken[0] : undefined;
    for (const [declaration, error] of blamed)
      leave(declaration, cause && isUnknownName(error.message) ? cause : error);
    if (blamed.length > 0) continue;
    const tests = declarations.filter((each) => each.isTest && !left.has(each));
    const none = new Map([...tests.map((each) => [each, 0] as const), ...left]);
    if (hasSearched || tests.length === 0 || 'errors' in (await build(withoutDeclarations(text, none)))) return built;
    hasSearched = true;
    await search([], tests);
  }
}

/** The tests are not held to the assignment's warnings, or to a standard too old for their framework. */
function flagsFor({ flags }: Binary): string[] {
  return [
    ...flags
      .filter((flag) => !/^-(W(?!l,)|pedantic|ansi)/.test(flag) && flag !== TYPE_FOR_MAIN)
      .map((flag) => flag.replace(/^-std=(c|gnu)\+\+(98|03|11|0x)$/, '-std=gnu++14')),
    ...['-w', '-I.', '-Dmain=__gw_students_main'],
  ];
}

/** It depends on no submission, so it is compiled once and kept in the cache. */
function mainOf(
  text: string,
  parts: Record<string, string>,
  includeFlags: string[],
  folders: string[],
  { spec, tools: { compiler, sandbox } }: BuildContext,
): Promise<Buffer> {
  const ofLibrary = ((spec.settings.compilerFlags as string[] | undefined) ?? []).filter((flag) =>
    /^-(stdlib=|D_GLIBCXX|m\d)/.test(flag),
  );
  const command = [
    compiler.path,
    '-x',
    'c++',
    `-std=${CPP.standard}`,
    '-w',
    ...includeFlags,
    ...ofLibrary,
    '-c',
    'main',
    '-o',
    MAIN_OBJECT,
  ];
  const key = createHash('sha256')
    .update(JSON.stringify([compiler, command, text, parts]))
    .digest('hex');
  const keptAt = join(cacheFolder(), `framework-${key.slice(0, 16)}.o`);
  const make = async (): Promise<Buffer> => {
    const limits = { ...DEFAULT_LIMITS, compileSeconds: MAIN_SECONDS, memoryMegabytes: 2048 };
    const built = await runBuild(
      { sandbox, command, toolchain: [...compiler.toolchain, ...folders], limits },
      { ...parts, main: text },
    );
    if ('complaint' in built)
      throw new GradewrightError(
        `${compiler.path} cannot compile the test framework: ${/error.*/.exec(built.complaint)?.[0] ?? built.complaint}\nIf it was installed for another compiler, set CMAKE_PREFIX_PATH to a copy for this one.`,
      );
    writeSealed(keptAt, built.files[MAIN_OBJECT] as Buffer);
    return built.files[MAIN_OBJECT] as Buffer;
  };
  const made = kept(mains, keptAt, async () => readSealed(keptAt) ?? make());
  made.catch(() => mains.delete(keptAt));
  return made;
}

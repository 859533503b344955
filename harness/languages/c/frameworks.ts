/** The test frameworks for C and C++, and how to find them. */
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { MissingTool } from '../../core/errors.ts';
import { readText } from '../../core/files.ts';
import { FRAMEWORKS_FOLDER, packageRoot } from '../../core/installation.ts';
import { baseName, hasExtension } from '../../core/paths.ts';
import type { TestRequest } from '../../session/session.ts';
import type { Testing } from '../language.ts';
import { type ReportReader, readCatchXml, readJUnitXml } from '../reported/report.ts';
import { REPORT_FILE } from '../reported/session.ts';
import { findCompiler, type NativeCompiler } from './compiler.ts';
import { CPP, type Dialect, HEADER_EXTENSIONS } from './dialect.ts';
import { codeOf, includesIn } from './sources.ts';

/** What opens a test, in any of them. */
export const TEST_MACRO = /\b((TEMPLATE_\w*)?TEST_CASE(_\w+)?|SCENARIO(_\w+)?|(TYPED_)?TEST(_[FP])?)\s*\(/;

/** Where a kit carries them, below its folder of frameworks. */
const CARRIED = 'native';
const NO_TEST = 'gradewright runs no test';

export interface NativeFramework {
  title: string;
  /** What its tests include. */
  header: RegExp;
  /** Its files, where it is so few that they can lie beside the tests. The first is the one to include. */
  parts?: string[];
  /** Otherwise one of its headers, and the libraries that it is installed as. */
  installed?: { header: string; libraries: string[] };
  /** The program that runs the tests, after its header is in place. */
  main: string;
  trial: string;
  args(only: string[][] | undefined): string[];
  read: ReportReader;
  aptPackage?: string;
  howToGet: string;
}

const CATCH = {
  title: 'Catch2',
  trial: 'TEST_CASE("starts") { CHECK(true); }',
  args: (only: string[][] | undefined): string[] => [
    ...['--reporter', 'xml', '--out', REPORT_FILE, '--order', 'decl', '--rng-seed', '1'],
    ...(only ? [only.map(([name = '']) => name.replace(/[^\w ]/g, '\\$&')).join() || NO_TEST] : []),
  ],
  read: readCatchXml,
};

const NATIVE_FRAMEWORKS: NativeFramework[] = [
  {
    ...CATCH,
    header: /(^|\/)catch\.hpp$/,
    parts: ['catch.hpp'],
    // Its own handling of crashes would hide the student's line, and does not compile in older releases.
    main: '#define CATCH_CONFIG_NO_POSIX_SIGNALS\n#define CATCH_CONFIG_MAIN\n#include "catch.hpp"',
    howToGet: 'Put catch.hpp beside the tests. On Debian 12 and Ubuntu 22.04, `sudo apt install catch2` does too.',
  },
  {
    ...CATCH,
    header: /(^|\/)catch_amalgamated\.hpp$/,
    parts: ['catch_amalgamated.hpp', 'catch_amalgamated.cpp'],
    main: '#define CATCH_CONFIG_NO_POSIX_SIGNALS\n#include "catch_amalgamated.cpp"',
    howToGet: 'Put catch_amalgamated.hpp and catch_amalgamated.cpp beside the tests.',
  },
  {
    ...CATCH,
    header: /^catch2\/(\w+\/)?catch_\w+\.hpp$/,
    installed: { header: 'catch2/catch_test_macros.hpp', libraries: ['-lCatch2'] },
    main: '#include <catch2/catch_session.hpp>\nint main(int count, char **words) { return Catch::Session().run(count, words); }',
    aptPackage: 'catch2',
    howToGet: 'Install version 3: `sudo apt install catch2` on Ubuntu 24.04, or `brew install catch2`.',
  },
  {
    title: 'doctest',
    header: /(^|\/)doctest\.h(pp)?$/,
    parts: ['doctest.h'],
    main: '#define DOCTEST_CONFIG_NO_POSIX_SIGNALS\n#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN\n#include "doctest.h"',
    trial: CATCH.trial,
    args: (only) => [
      ...['--reporters=xml', `--out=${REPORT_FILE}`, '--case-sensitive=true'],
      ...(only ? [`--test-case=${only.map(([name = '']) => name.replace(/[,\\]/g, '\\$&')).join() || NO_TEST}`] : []),
    ],
    read: readCatchXml,
    howToGet: 'Put doctest.h beside the tests, or run `sudo apt install doctest-dev`.',
  },
  ...['gmock', 'gtest'].map((name) => ({
    title: 'GoogleTest',
    header: new RegExp(`^${name}/${name}\\.h$`),
    installed: { header: `${name}/${name}.h`, libraries: [`-l${name}`, '-lgtest', '-pthread'] },
    main: `#include <${name}/${name}.h>\nint main(int count, char **words) { testing::InitGoogleTest(&count, words); return RUN_ALL_TESTS(); }`,
    trial: 'TEST(Trial, Starts) {}',
    args: (only: string[][] | undefined) => [
      `--gtest_output=xml:${REPORT_FILE}`,
      ...(only ? [`--gtest_filter=${only.map((path) => path.join('.')).join(':') || NO_TEST}`] : []),
    ],
    read: readJUnitXml,
    aptPackage: `lib${name}-dev`,
    howToGet: `Install it with \`sudo apt install lib${name}-dev\`, or \`brew install googletest\`.`,
  })),
];

export function nativeFrameworkOf(text: string): NativeFramework | undefined {
  const included = includesIn(text);
  return NATIVE_FRAMEWORKS.find(({ header }) => included.some((name) => header.test(name)));
}

export function isFrameworkPart(path: string): boolean {
  return NATIVE_FRAMEWORKS.some(({ parts }) => parts?.includes(baseName(path)));
}

export interface FoundFramework extends NativeFramework {
  /** Its parts. */
  files: Record<string, string>;
  /** What holds its `include` and `lib`, or else where its parts were found. */
  place: string;
}

/** Beside the tests, in a kit, or installed. Throws a MissingTool that says how to get it. */
export function findNativeFramework(
  { main, files }: TestRequest,
  compiler: NativeCompiler,
  more: string = '',
): FoundFramework {
  const own = Object.entries(files).filter(([path]) => !isFrameworkPart(path));
  const framework = nativeFrameworkOf([...own.map(([, text]) => text), more].join('\n'));
  if (!framework)
    throw new MissingTool(
      `${main} includes none of Catch2, doctest and GoogleTest. Give the check the "command" that runs it.`,
    );
  const { parts = [], installed } = framework;
  const beside = Object.entries(files).flatMap(([path, text]) =>
    parts.includes(baseName(path)) ? [[baseName(path), text]] : [],
  );
  if (!installed && beside.length === parts.length)
    return { ...framework, files: Object.fromEntries(beside), place: 'the folder of the tests' };
  const { CMAKE_PREFIX_PATH = '', CONDA_PREFIX = '' } = process.env;
  const prefixes = [
    ...CMAKE_PREFIX_PATH.split(delimiter),
    dirname(dirname(compiler.path)),
    CONDA_PREFIX,
    '/usr/local',
    '/usr',
    '/opt/homebrew',
  ].filter(Boolean);
  const place = installed
    ? prefixes.find((prefix) => existsSync(join(prefix, 'include', installed.header)))
    : [
        join(packageRoot(), FRAMEWORKS_FOLDER, CARRIED),
        ...prefixes.flatMap((prefix) => ['', 'catch2', 'doctest'].map((inner) => join(prefix, 'include', inner))),
      ].find((folder) => parts.every((part) => existsSync(join(folder, part))));
  if (place === undefined)
    throw new MissingTool(`These tests need ${framework.title}, and it was not found. ${framework.howToGet}`);
  return { ...framework, place, files: Object.fromEntries(parts.map((part) => [part, readText(join(place, part))])) };
}

export function nativeTesting(dialect: Dialect): Testing {
  return {
    extensions: [...CPP.extensions, ...HEADER_EXTENSIONS],
    isTestFile: (path, text) =>
      hasExtension(path, CPP.extensions) &&
      !isFrameworkPart(path) &&
      (nativeFrameworkOf(text) !== undefined || /test/i.test(path)) &&
      new RegExp(`^\\s*${TEST_MACRO.source}`, 'm').test(codeOf(text)),
    startsTests: (text) =>
      /\b(CATCH_CONFIG_(MAIN|RUNNER)|DOCTEST_CONFIG_IMPLEMENT|RUN_ALL_TESTS|Catch::Session)/.test(text),
    isFramework: isFrameworkPart,
    isSupport: isFrameworkPart,
    findFramework: ({ suites, provided }) => {
      const helpers = Buffer.concat(
        provided.filter(({ path }) => hasExtension(path, HEADER_EXTENSIONS)).map(({ bytes }) => bytes),
      ).toString();
      const all = suites
        .filter(({ command }) => !command)
        .map((suite) => findNativeFramework(suite, findCompiler(dialect), helpers));
      const used = [...new Map(all.map((found) => [found.main, found])).values()];
      if (used.length === 0) return undefined;
      const installed = used.filter((found) => found.installed);
      return {
        name: [...new Set(used.map(({ title }) => title))].join(' and '),
        description: `from ${used.map(({ place }) => place).join(' and ')}`,
        identity: createHash('sha256')
          .update(JSON.stringify(used.map(({ place, files }) => [place, files])))
          .digest('hex'),
        files: () =>
          Object.fromEntries(
            used
              .flatMap(({ files }) => Object.entries(files))
              .map(([name, text]) => [`${CARRIED}/${name}`, Buffer.from(text)]),
          ),
        trials: Object.fromEntries(
          used.map(({ parts = [], installed, trial }, at) => [
            `trial${at}.cpp`,
            `#include <${installed?.header ?? parts[0]}>\n${trial}\n`,
          ]),
        ),
        aptPackage: [...CPP.packages, ...installed.map(({ aptPackage }) => aptPackage)].join(' '),
        install:
          installed.length > 0
            ? `sudo apt install ${installed.map(({ aptPackage }) => aptPackage).join(' ')}`
            : undefined,
      };
    },
  };
}

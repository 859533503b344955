/** The test frameworks for Node.js that are run by their own command line, and how to find them. */
import { existsSync, realpathSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { delimiter, dirname, join } from 'node:path';
import { MissingTool } from '../../core/errors.ts';
import { readText } from '../../core/files.ts';
import { FRAMEWORKS_FOLDER, packageRoot } from '../../core/installation.ts';
import type { ProgramSpec } from '../program.ts';
import { type ReportReader, readJestJson, readJUnitXml } from '../reported/report.ts';
import { REPORT_FILE } from '../reported/session.ts';

/** The grader keeps the time itself, in a way that a busy machine cannot sway. */
const NO_TIMEOUT = 3_600_000;
const PACKAGE_NAME = /\b(?:from|import|require\s*\()\s*['"]((?:@[\w.-]+\/)?\w[\w.-]*)(?:\/[^'"]*)?['"]/g;

export interface NodeFramework {
  /** That of its package, and of its command. */
  name: string;
  title: string;
  /** What only its tests have. */
  sign: RegExp;
  /** A test that passes. */
  trial: string;
  /** It loads no ES modules by itself. */
  needsCommonJs?: boolean;
  /** Its settings, in place of the project's. `flags` are for any Node that it starts. */
  files?(file: string, flags: string[]): Record<string, string>;
  args(file: string): string[];
  /** Runs the tests whose whole names match a pattern. */
  only(pattern: string): string[];
  /** Lists the tests and runs none, where `only` does not list the rest. */
  list?: string[];
  read: ReportReader;
}

export const NODE_FRAMEWORKS: NodeFramework[] = [
  {
    name: 'vitest',
    title: 'Vitest',
    sign: /['"]vitest['"]|\bvi\.\w+\(/,
    trial: "import { test } from 'vitest'; test('starts', () => {});",
    files: (file, execArgv) => ({
      '.vitest.mjs': `export default ${JSON.stringify({
        server: { host: '127.0.0.1' },
        test: {
          include: [file.replace(/[^\w/.-]/g, '\\$&')],
          globals: true,
          allowOnly: true,
          execArgv,
          testTimeout: NO_TIMEOUT,
          hookTimeout: NO_TIMEOUT,
        },
      })}`,
    }),
    args: () => ['run', '--config=.vitest.mjs', '--no-cache', '--reporter=json', `--outputFile=${REPORT_FILE}`],
    only: (pattern) => [`--testNamePattern=${pattern}`],
    read: readJestJson,
  },
  {
    name: 'jest',
    title: 'Jest',
    sign: /['"]@jest\/globals['"]|\bjest\.\w+\(|\)\s*\.(not\.|resolves\.|rejects\.)*to[A-Z]\w*\(|(^|;)\s*test(\.\w+)*\s*\(/m,
    trial: "test('starts', () => expect(1).toBe(1));",
    needsCommonJs: true,
    args: (file) => [
      `--config=${JSON.stringify({ transform: {}, testRegex: '.', testTimeout: NO_TIMEOUT, cacheDirectory: '.jest' })}`,
      ...['--ci', '--runInBand', '--forceExit', '--silent', '--no-watchman', '--json', `--outputFile=${REPORT_FILE}`],
      ...['--runTestsByPath', file],
    ],
    only: (pattern) => [`--testNamePattern=${pattern}`],
    read: readJestJson,
  },
  {
    name: 'mocha',
    title: 'Mocha',
    sign: /['"](mocha|chai)['"]|(^|;)\s*(describe|it)(\.\w+)?\s*\(/m,
    trial: "it('starts', () => {});",
    args: (file) => [
      ...['--no-config', '--no-package', '--exit', `--timeout=${NO_TIMEOUT}`],
      ...['--reporter=xunit', `--reporter-option=output=${REPORT_FILE}`, `./${file}`],
    ],
    only: (pattern) => [`--grep=/${pattern}/`],
    list: ['--dry-run'],
    read: readJUnitXml,
  },
];

export const NODE_TEST = /(['"])node:test\1/;

/** One that it imports, or else the assignment's, or else the one that it looks written for. Nothing for `node:test`. */
export function nodeFrameworkOf(text: string, chosen?: unknown): NodeFramework | undefined {
  if (NODE_TEST.test(text)) return undefined;
  const imported = packagesNamedIn(text).map((name) => name.replace(/^@(\w+)\/.*/, '$1'));
  return (
    NODE_FRAMEWORKS.find(({ name }) => imported.includes(name)) ??
    NODE_FRAMEWORKS.find(({ name }) => name === chosen) ??
    NODE_FRAMEWORKS.find(({ sign }) => sign.test(text))
  );
}

export function packagesNamedIn(text: string): string[] {
  return [...new Set([...text.matchAll(PACKAGE_NAME)].map(([, name = '']) => name))];
}

export interface NodePackage {
  name: string;
  version: string;
  folder: string;
  /** Its command, if it has one of its own name. */
  bin: string;
}

/** A Gradescope zip's own, then as Node would find it from the assignment's folder, and then the machine's. */
export function findNodePackage(name: string, { home }: Pick<ProgramSpec, 'home'>): NodePackage | undefined {
  const upwards = (folder: string): string[] => [
    folder,
    ...(dirname(folder) === folder ? [] : upwards(dirname(folder))),
  ];
  const { NODE_PATH = '', APPDATA } = process.env;
  const prefixes = [
    join(process.execPath, '../../lib'),
    '/usr/local/lib',
    '/usr/lib',
    APPDATA ? join(APPDATA, 'npm') : [],
  ];
  const folder = [
    ...[join(packageRoot(), FRAMEWORKS_FOLDER), ...upwards(home)].map((each) => join(each, 'node_modules')),
    ...NODE_PATH.split(delimiter).filter(Boolean),
    ...prefixes.flat().map((each) => join(each, 'node_modules')),
    '/usr/share/nodejs',
  ]
    .map((modules) => join(modules, name))
    .find((each) => existsSync(join(each, 'package.json')));
  if (!folder) return undefined;
  const { version, bin } = JSON.parse(readText(join(folder, 'package.json')));
  const real = realpathSync(folder);
  return { name, version, folder: real, bin: join(real, typeof bin === 'string' ? bin : (bin?.[name] ?? '')) };
}

export function findNodeFramework({ name, title }: NodeFramework, spec: ProgramSpec): NodePackage {
  const found = findNodePackage(name, spec);
  if (found) return found;
  const needed = new Set([name, ...testPackagesOf(spec)]);
  throw new MissingTool(
    `These tests need ${title}, and it was not found. In the assignment's folder, or in the kit's, run \`npm install ${[...needed].join(' ')}\`.`,
  );
}

/** What the instructor's tests import, beyond Node's own modules and the parts of their framework. */
export function testPackagesOf({ suites }: Pick<ProgramSpec, 'suites'>): string[] {
  const text = suites.flatMap(({ files, command }) => (command ? [] : Object.values(files))).join('\n');
  const environments = [...text.matchAll(/@(jest|vitest)-environment +(?!node\b)([\w-]+)/g)].map(([, owner, name]) =>
    owner === 'jest' ? `jest-environment-${name}` : `${name}`,
  );
  const isOurs = (name: string): boolean =>
    isBuiltin(name) || /^(@jest\/|gradewright$|(readline|prompt)-sync$)/.test(name);
  return [...packagesNamedIn(text), ...environments].filter((name) => !isOurs(name));
}

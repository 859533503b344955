/** Runs the instructor's tests with Jest, Vitest or Mocha. */
import { posix, sep } from 'node:path';
import { MissingTool } from '../../core/errors.ts';
import { javaScriptName } from '../../modules/transpile.ts';
import { type ProcessRecipe, startProcess } from '../../session/process-session.ts';
import type { RunRequest, Session, TestRequest } from '../../session/session.ts';
import type { ProgramSpec } from '../program.ts';
import { endingAt, REPORT_FILE, type ReportedRun, reportedSession, tellsOfError } from '../reported/session.ts';
import {
  findNodeFramework,
  findNodePackage,
  type NodeFramework,
  type NodePackage,
  packagesNamedIn,
  testPackagesOf,
} from './frameworks.ts';
import { testsBeside } from './test-files.ts';

const START_SECONDS = 8;
const OVERHEAD = { cpuSeconds: 0.5, memoryMegabytes: 768, threads: 128, processes: 4 };
const PRELOAD = '.preload.cjs';

export interface NodeProgram extends Omit<ProcessRecipe, 'command' | 'code'> {
  node: string[];
  code: Record<string, string>;
  /** Files that lie beside every run. */
  beside: Record<string, string>;
  entry: string;
}

/** A framework, and each package that the tests import. Throws a MissingTool where one is not on this machine. */
export function packagesForTests(framework: NodeFramework, spec: ProgramSpec): NodePackage[] {
  const own = findNodeFramework(framework, spec);
  const others = testPackagesOf(spec).map((name) => {
    const found = findNodePackage(name, spec);
    if (found) return found;
    throw new MissingTool(
      `These tests import ${name}, and it was not found. In the assignment's folder, or in the kit's, run \`npm install ${name}\`.`,
    );
  });
  return [own, ...others.filter(({ name }) => name !== own.name)];
}

export async function startNodeFramework(
  framework: NodeFramework,
  program: NodeProgram,
  spec: ProgramSpec,
  request: RunRequest & { tests: TestRequest },
): Promise<Session> {
  const { tests } = request;
  const own = findNodeFramework(framework, spec);
  const folder = tests.folder ? `${posix.normalize(tests.folder)}/` : '';
  const file = folder + javaScriptName(tests.main);
  const entry = { path: program.entry, name: spec.entry };
  const files = await testsBeside(tests, program.code, entry, { folder, fillsGaps: framework.name === 'mocha' });
  const code = framework.needsCommonJs ? await asCommonJs(files) : files;
  const named = [...packagesNamedIn(Object.values(files).join('\n')), ...testPackagesOf({ suites: [tests] })];
  const packages = [own, ...named.flatMap((name) => findNodePackage(name, spec) ?? [])];
  // Its chance is then the same on every run.
  const flags = [`--random-seed=${(request.seed % 2 ** 30) + 1}`];
  const recipe = {
    ...program,
    code: { ...code, ...program.beside, ...framework.files?.(file, flags), [PRELOAD]: preloadFor(packages) },
    toolchain: [...program.toolchain, ...new Set(packages.map(({ folder }) => outermostModules(folder)))],
    env: { NO_COLOR: '1', NODE_PATH: outermostModules(own.folder) },
    overhead: OVERHEAD,
    reservesAddresses: true,
    keptFiles: (path: string) => path === REPORT_FILE,
  };
  const start: ReportedRun['start'] = (only, run) => {
    const chosen = only?.length === 0 && framework.list ? framework.list : only && framework.only(patternOf(only));
    const args = [...framework.args(file), ...(chosen ?? [])];
    return startProcess(
      { ...recipe, command: [...program.node, ...flags, '--require', `./${PRELOAD}`, own.bin, ...args] },
      run,
    );
  };
  const { locate } = program;
  const endingOf: ReportedRun['endingOf'] = ({ output, ending }) =>
    tellsOfError(output) ? endingAt(output, locate) : ending;
  return reportedSession(
    { start, picks: 'any', read: framework.read, startSeconds: START_SECONDS, locate, endingOf },
    request,
  );
}

function patternOf(paths: string[][]): string {
  const literal = (name: string): string =>
    name.replace(/[^\w ]/g, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return paths.length === 0 ? '(?!)' : `^ ?(${paths.map((path) => path.map(literal).join(' (> )?')).join('|')})$`;
}

/** A package's own needs may lie anywhere in there. */
function outermostModules(folder: string): string {
  const at = folder.indexOf(`${sep}node_modules${sep}`);
  return at < 0 ? folder : `${folder.slice(0, at)}${sep}node_modules`;
}

/** Links the packages into the program's folder, where an import looks. */
function preloadFor(packages: NodePackage[]): string {
  const links = JSON.stringify(packages.map(({ name, folder }) => [`node_modules/${name}`, folder]));
  return `const fs = require('node:fs');
for (const [link, folder] of ${links}) {
  fs.mkdirSync(require('node:path').dirname(link), { recursive: true });
  if (!fs.existsSync(link)) fs.symlinkSync(folder, link, 'junction');
}
globalThis[Symbol.for('gradewright.missing')] = (message) => {
  fs.writeSync(2, 'ReferenceError: ' + message + '\\n');
  process.reallyExit(1);
};`;
}

/** What Babel does in a project, with every line where it was. */
async function asCommonJs(files: Record<string, string>): Promise<Record<string, string>> {
  const { toCommonJs } = await import('../../modules/strip-types.ts');
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, toCommonJs(text)]));
}

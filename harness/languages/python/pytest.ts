/** Finds a pytest that runs on this Python, and gathers its files for another machine. */
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { execaSync } from 'execa';
import { cacheFolder, readSealed, writeSealed } from '../../core/cache.ts';
import { GradewrightError, MissingTool } from '../../core/errors.ts';
import { FRAMEWORKS_FOLDER, packageRoot, runtimeFile } from '../../core/installation.ts';
import { type Tree, treeOf } from '../../core/tree.ts';
import { findPython } from './interpreter.ts';

const DEBIAN_PACKAGES = '/usr/lib/python3/dist-packages';
const LOCATE = 'import importlib.util as u, os; print(os.path.dirname(os.path.dirname(u.find_spec("pytest").origin)))';
const INSTALL = 'Install it with `python3 -m pip install --upgrade pytest`, or `sudo apt install python3-pytest`.';
/** What was compiled for one Python is of no use to another. */
const COMPILED = /__pycache__|\.(so|pyd)$/;

export interface Pytest {
  folder: string;
  /** The paths of its packages, and of their records, whose names give their versions. */
  parts: string[];
}

let found: Pytest | GradewrightError | undefined;

/** A kit's comes first, as the tests were written for it. Then Python's own, and then Debian's. */
export function findPytest(): Pytest {
  found ??= search();
  if (found instanceof Error) throw found;
  return found;
}

export function filesOfPytest({ parts }: Pytest): Tree {
  const filesOf = (part: string): [string, Uint8Array][] =>
    statSync(part).isFile()
      ? [[basename(part), readFileSync(part)]]
      : Object.entries(treeOf(part)).map(([path, bytes]) => [`${basename(part)}/${path}`, bytes]);
  return Object.fromEntries(parts.flatMap(filesOf).filter(([path]) => !COMPILED.test(path)));
}

function search(): Pytest | GradewrightError {
  const { executable, version } = findPython();
  const own = execaSync(executable, ['-E', '-X', 'utf8', '-c', LOCATE], { reject: false, cwd: packageRoot() });
  const places = new Set([
    join(packageRoot(), FRAMEWORKS_FOLDER, 'python'),
    ...(own.failed ? [] : [own.stdout.trim()]),
    DEBIAN_PACKAGES,
  ]);
  const reasons: string[] = [];
  for (const folder of [...places].filter((place) => existsSync(join(place, 'pytest')))) {
    const outcome = tryPytest(folder);
    if ('packages' in outcome) return { folder, parts: outcome.packages.flatMap(withRecords) };
    reasons.push(`The one in ${folder} gives ${outcome.reason}`);
  }
  return reasons.length === 0
    ? new MissingTool(`These tests need pytest, and it was not found. ${INSTALL}`)
    : new GradewrightError([`pytest does not start on Python ${version}.`, ...reasons, INSTALL].join('\n'));
}

/** A trial takes as long as a run of tests, so one that went well is remembered until a package there changes. */
function tryPytest(folder: string): { packages: string[] } | { reason: string } {
  const { executable, version } = findPython();
  const key = createHash('sha256').update(JSON.stringify([executable, version, folder, readdirSync(folder)]));
  const memory = join(cacheFolder(), 'pytest', key.digest('hex').slice(0, 32));
  const remembered: string[] | undefined = JSON.parse(readSealed(memory)?.toString() ?? 'null') ?? undefined;
  if (remembered?.every((path) => existsSync(path))) return { packages: remembered };

  const { stdout, stderr, failed, exitCode } = execaSync(
    executable,
    ['-B', '-E', '-s', '-X', 'utf8', runtimeFile('python/try_pytest.py'), folder],
    // The user's own settings for pytest do not reach a run either.
    { reject: false, env: { PYTEST_ADDOPTS: '', PYTEST_PLUGINS: '' } },
  );
  const lastLine = (text: string): string => text.trim().split(/\r?\n/).at(-1) ?? '';
  if (failed) return { reason: lastLine(stderr) || `the exit status ${exitCode}` };
  writeSealed(memory, Buffer.from(lastLine(stdout)));
  return { packages: JSON.parse(lastLine(stdout)) };
}

/** A package's record also holds its licence. */
function withRecords(path: string): string[] {
  const record = new RegExp(`^${basename(path, '.py')}s?-.*\\.(dist|egg)-info$`, 'i');
  const records = readdirSync(dirname(path)).filter((name) => record.test(name));
  return [path, ...records.map((name) => join(dirname(path), name))];
}

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { packageRoot } from '../../harness/core/installation.ts';
import { treeOf } from '../../harness/core/tree.ts';
import { numberedFolders, readProc } from '../../harness/sandbox/processes.ts';

export const ROOT = packageRoot();
export const CLI = join(ROOT, 'dist/cli.js');
export const HILOW = readFileSync(join(ROOT, 'fixtures/hilow-sevens/correct/plain/HiLowSevens.java'), 'utf8');

/** The built command line, as its own process. */
export function grade(args: string[], { cli = CLI, env = {}, ...options } = {}) {
  // Node would read every certificate at each start, and the grader uses no network.
  return execa(process.execPath, [cli, ...args], {
    cwd: ROOT,
    reject: false,
    env: { NODE_EXTRA_CA_CERTS: undefined, ...env },
    ...options,
  });
}

export async function gradeJson(args: string[], options = {}) {
  const { stdout, stderr } = await grade([...args, '--format', 'json'], options);
  if (!stdout) throw new Error(stderr);
  return JSON.parse(stdout);
}

export function verdicts({ checks }) {
  return Object.fromEntries(checks.map(({ id, status, score }) => [id, `${status} ${score}`]));
}

export function edited(source: string, find: string, replace: string) {
  if (!source.includes(find)) throw new Error(`The source has no ${find}`);
  return source.replace(find, () => replace);
}

export function processesMentioning(text: string) {
  return numberedFolders('/proc')
    .map((folder) => readProc(`${folder}/cmdline`))
    .filter((line) => line.includes(text));
}

/** The options of a test that only `npm run test:full` runs. */
export const FULL = { tags: ['full'] };

export function editedAll(source: string, find: string | RegExp, replace) {
  const changed = source.replaceAll(find, replace);
  if (changed === source) throw new Error(`The source has no ${find}`);
  return changed;
}

/** Inputs that the first release graded wrongly. They were written for the tests. */
export const FAULTS = join(ROOT, 'tests/faults/inputs');

/** All that a kit holds beyond the grader itself, as one text. */
export function kitText(folder: string) {
  return Object.entries(treeOf(folder))
    .filter(([path]) => !/^\.grade\/(dist|frameworks)\//.test(path))
    .map(([path, bytes]) => `${path}\n${Buffer.from(bytes)}`)
    .join('\n');
}

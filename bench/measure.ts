import { cpus } from 'node:os';
import { join } from 'node:path';
import { execa, type ResultPromise } from 'execa';
import { packageRoot } from '../harness/core/installation.ts';
import { numberedFolders, readProc } from '../harness/sandbox/processes.ts';

const SAMPLE_MILLISECONDS = 40;

export async function seconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

/** Starts the command line as a whole process. Status 1 only means that a check failed. */
export function startGrader(args: string[], root: string = packageRoot()): ResultPromise<{ reject: false }> {
  // Node would read every certificate at each start, and the grader uses no network.
  const env = { NODE_EXTRA_CA_CERTS: undefined };
  return execa(process.execPath, [join(root, 'dist', 'cli.js'), ...args], { reject: false, env });
}

export async function grade(args: string[], root?: string): Promise<string> {
  const { exitCode, stdout, stderr } = await startGrader(args, root);
  if (exitCode !== 0 && exitCode !== 1) throw new Error(stderr);
  return stdout;
}

/** The peak, in MB, of the resident memory of a process and every one below it. Shared pages count each time. */
export async function peakMegabytes(child: Promise<unknown> & { pid?: number }): Promise<number> {
  const field = (status: string, name: string): number =>
    Number(new RegExp(`^${name}:\\s*(\\d+)`, 'm').exec(status)?.[1] ?? 0);
  let peak = 0;
  const timer = setInterval(() => {
    const statuses = numberedFolders('/proc').map((folder) => readProc(`${folder}/status`));
    const family = statuses.filter((status) => field(status, 'Pid') === child.pid);
    for (const member of family)
      family.push(...statuses.filter((status) => field(status, 'PPid') === field(member, 'Pid')));
    peak = Math.max(peak, family.reduce((sum, status) => sum + field(status, 'VmRSS'), 0) / 1024);
  }, SAMPLE_MILLISECONDS);
  await child.finally(() => clearInterval(timer));
  return Math.round(peak);
}

/** The CPU time, in seconds, of a grader's first thread, and of the whole machine while it runs. */
export async function cpuSeconds(child: Promise<unknown> & { pid?: number }): Promise<{ main: number; all: number }> {
  const busy = (): number => cpus().reduce((sum, { times }) => sum + times.user + times.nice + times.sys, 0) / 1000;
  const before = busy();
  let main = 0;
  const timer = setInterval(() => {
    main = Math.max(main, Number(readProc(`/proc/${child.pid}/schedstat`).split(' ')[0]) / 1e9);
  }, SAMPLE_MILLISECONDS);
  await child.finally(() => clearInterval(timer));
  return { main, all: busy() - before };
}

export function report(
  what: string,
  value: number,
  unit: string,
  bound: 'at least' | 'at most',
  target: number,
  detail: string,
): void {
  const isMet = bound === 'at least' ? value >= target : value <= target;
  if (!isMet) process.exitCode = 1;
  console.log(
    `${isMet ? '✓' : '✗'} ${what}: ${Number(value.toFixed(2))}${unit} (${bound} ${target}${unit}). ${detail}`,
  );
}

/** Times the two in turn, so that a machine whose speed drifts treats them alike, and reports the median round. */
export async function race(
  what: string,
  target: number,
  rounds: number,
  baseline: () => Promise<number>,
  ours: () => Promise<number>,
): Promise<void> {
  const times: [number, number][] = [];
  while (times.length < rounds) times.push([await baseline(), await ours()]);
  const ratios = times.map(([plain, own]) => plain / own);
  const [plain = 0, own = 0] = times[ratios.indexOf(median(ratios))] ?? [];
  const all = ratios.map((ratio) => ratio.toFixed(2)).join(', ');
  report(
    `${what}, speed-up`,
    plain / own,
    '×',
    'at least',
    target,
    `${own.toFixed(2)} s against ${plain.toFixed(2)} s. Rounds: ${all}.`,
  );
}

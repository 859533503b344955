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
export function startGrader(args: string[]): ResultPromise<{ reject: false }> {
  return execa(process.execPath, [join(packageRoot(), 'dist', 'cli.js'), ...args], { reject: false });
}

export async function grade(args: string[]): Promise<string> {
  const { exitCode, stdout, stderr } = await startGrader(args);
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

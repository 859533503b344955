import { join } from 'node:path';
import { execa } from 'execa';
import { packageRoot } from '../harness/core/installation.ts';
import { numberedFolders, readProc } from '../harness/run/sandbox/processes.ts';

const SAMPLE_MILLISECONDS = 40;

export async function seconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

/** Runs the command line as a whole process, and returns what it printed. */
export async function grade(args: string[], whileRunning?: (pid: number) => void): Promise<string> {
  const child = execa(process.execPath, [join(packageRoot(), 'dist', 'cli.js'), ...args], { reject: false });
  const timer = whileRunning && setInterval(() => whileRunning(child.pid ?? 0), SAMPLE_MILLISECONDS);
  const { exitCode, stdout, stderr } = await child;
  clearInterval(timer);
  if (exitCode !== 0 && exitCode !== 1) throw new Error(stderr);
  return stdout;
}

/** The peak, in MB, of the resident memory of the grader and every process below it. Shared pages count each time. */
export async function peakMegabytes(args: string[]): Promise<number> {
  let peak = 0;
  await grade(args, (pid) => {
    const field = (status: string, name: string): number =>
      Number(new RegExp(`^${name}:\\s*(\\d+)`, 'm').exec(status)?.[1] ?? 0);
    const statuses = numberedFolders('/proc').map((folder) => readProc(`${folder}/status`));
    const family = statuses.filter((status) => field(status, 'Pid') === pid);
    for (const member of family)
      family.push(...statuses.filter((status) => field(status, 'PPid') === field(member, 'Pid')));
    peak = Math.max(peak, family.reduce((sum, status) => sum + field(status, 'VmRSS'), 0) / 1024);
  });
  return Math.round(peak);
}

import type { Contained } from './launch.ts';
import type { LimitName, Limits } from './limits.ts';
import { measure, type Usage } from './processes.ts';

const TICK_SECONDS = 0.05;
/** A look may or may not fall on a short burst of threads or processes, so one counts only if it lasts or is huge. */
const BURST = { seconds: 0.5, times: 4 };
const MAX_STARTING_SECONDS = 60;
/** On Windows, looking at a file keeps the program from moving or deleting it. There the folder is measured at the end. */
const CAN_LOOK_DURING_RUN = process.platform !== 'win32';

/** What a language's runtime uses before the program does anything. */
export interface Overhead {
  cpuSeconds: number;
  memoryMegabytes: number;
  threads: number;
  processes?: number;
}

export interface Watched {
  process: Contained;
  limits: Limits;
  overhead: Overhead;
  /** Whether it is the harness's turn. */
  isWaiting(): boolean;
  /** Whether its runtime is still starting. That time is not the program's, up to a generous limit of its own. */
  isStarting?(): boolean;
  /** Seconds that are not counted, for a test framework to start in. */
  graceSeconds?: number;
  /** How many times its clock has been set back to zero. */
  laps?(): number;
  /** The CPU time that the process itself last reported, for systems with no /proc. */
  reportedCpu?(): number;
  /** Told after each look how much longer the run may sleep. */
  onSleepLeft?(seconds: number): void;
  onBreach(limit: LimitName): void;
}

/**
 * Holds a run to its limits, and returns the function that stops watching. Time is CPU time, plus the ticks in which
 * nothing of the program could run, so a busy machine slows a run but never times it out.
 */
export function watch(watched: Watched): () => void {
  const { limits, overhead, process: contained } = watched;
  let lastCpu: number | undefined;
  let cpuSeconds = -(watched.graceSeconds ?? 0);
  let idleSeconds = cpuSeconds;
  let laps = 0;
  let startingSeconds = 0;
  let burstSeconds = 0;

  const breach = (): LimitName | undefined => {
    const usage = measure(contained.processFolders()) ?? selfReported(watched);
    const spent = lastCpu ? Math.max(0, usage.cpuSeconds - lastCpu) : 0;
    lastCpu = usage.cpuSeconds;
    if (watched.isStarting?.()) {
      startingSeconds += TICK_SECONDS;
      return startingSeconds > MAX_STARTING_SECONDS ? 'wallSeconds' : undefined;
    }
    if (laps !== (watched.laps?.() ?? 0)) [laps, cpuSeconds, idleSeconds] = [watched.laps?.() ?? 0, 0, 0];
    cpuSeconds += spent;
    const idle = spent === 0 && !watched.isWaiting() && !usage.isRunnable() ? TICK_SECONDS : 0;
    idleSeconds += idle;
    const sleepLeft = limits.wallSeconds + overhead.cpuSeconds - idleSeconds;
    watched.onSleepLeft?.(sleepLeft);
    const crowdOver = (times: number): LimitName | undefined =>
      (['processes', 'threads'] as const).find((name) => usage[name] - (overhead[name] ?? 0) > limits[name] * times);
    const crowd = crowdOver(1);
    burstSeconds = crowd ? burstSeconds + spent + idle : 0;
    if (crowdOver(BURST.times) || burstSeconds > BURST.seconds) return crowd;
    if (isOverMemory(usage.memoryMegabytes, watched)) return crowd ?? 'memoryMegabytes';
    if (cpuSeconds > limits.cpuSeconds + overhead.cpuSeconds) return crowd ?? 'cpuSeconds';
    if (sleepLeft < 0) return crowd ?? 'wallSeconds';
    return CAN_LOOK_DURING_RUN ? contained.scratch.breach(limits) : undefined;
  };

  const timer = setInterval(() => {
    const limit = breach();
    if (!limit) return;
    clearInterval(timer);
    watched.onBreach(limit);
  }, TICK_SECONDS * 1000);
  return () => clearInterval(timer);
}

export function isOverMemory(megabytes: number, { limits, overhead }: Pick<Watched, 'limits' | 'overhead'>): boolean {
  return megabytes > limits.memoryMegabytes + overhead.memoryMegabytes;
}

function selfReported(watched: Watched): Usage {
  const cpuSeconds = watched.reportedCpu?.() ?? 0;
  return { cpuSeconds, memoryMegabytes: 0, threads: 0, processes: 0, isRunnable: () => false };
}

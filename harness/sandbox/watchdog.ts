import type { Contained } from './launch.ts';
import type { LimitName, Limits } from './limits.ts';
import { measure, type Usage } from './processes.ts';

const TICK_SECONDS = 0.05;
const MAX_STARTING_SECONDS = 60;
/** On Windows, looking at a file keeps the program from moving or deleting it. There the folder is measured at the end. */
const CAN_LOOK_DURING_RUN = process.platform !== 'win32';

/** What a language's runtime uses before the program does anything. */
export interface Overhead {
  cpuSeconds: number;
  memoryMegabytes: number;
  threads: number;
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
    if (spent === 0 && !watched.isWaiting() && !usage.isRunnable()) idleSeconds += TICK_SECONDS;
    const sleepLeft = limits.wallSeconds + overhead.cpuSeconds - idleSeconds;
    watched.onSleepLeft?.(sleepLeft);
    if (usage.processes > limits.processes) return 'processes';
    if (usage.threads > limits.threads + overhead.threads) return 'threads';
    if (usage.memoryMegabytes > limits.memoryMegabytes + overhead.memoryMegabytes) return 'memoryMegabytes';
    if (cpuSeconds > limits.cpuSeconds + overhead.cpuSeconds) return 'cpuSeconds';
    if (sleepLeft < 0) return 'wallSeconds';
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

function selfReported(watched: Watched): Usage {
  const cpuSeconds = watched.reportedCpu?.() ?? 0;
  return { cpuSeconds, memoryMegabytes: 0, threads: 0, processes: 0, isRunnable: () => false };
}

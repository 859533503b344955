import type { Limits } from '../../sandbox/limits.ts';
import { type Overhead, watch } from '../../sandbox/watchdog.ts';
import type { Turns } from '../../session/turns.ts';
import { mayBeJvmsFault, type WarmJvm } from './jvm.ts';

export interface SeriesRun {
  name: string;
  /** What the host is told. */
  command: object;
  turns: Turns;
}

export interface SeriesOutcome {
  /** The runs that came to an ordinary end on their planned lines. No other counts for anything. */
  ended: Map<string, Turns>;
  /** Whether the JVM is fit for more. */
  isSound: boolean;
}

/** Makes the runs one after another with one command, each under the limits. It stops at the first sign of trouble. */
export async function runSeries(
  warm: WarmJvm,
  runs: SeriesRun[],
  limits: Limits,
  overhead: Overhead,
): Promise<SeriesOutcome> {
  const { jvm } = warm;
  const ended = new Map<string, Turns>();
  let at = 0;
  let stopWatching: (() => void) | undefined;
  const isSound = await new Promise<boolean>((resolve) => {
    const finish = (isSound: boolean): void => {
      jvm.onMessage = jvm.onExit = () => undefined;
      resolve(isSound);
    };
    jvm.onExit = () => finish(false);
    jvm.onMessage = (message) => {
      const { name, turns } = runs[at] as SeriesRun;
      turns.accept(message);
      if (!turns.ending) return;
      if (message.type !== 'end' || (!turns.waiting && mayBeJvmsFault(turns.ending))) return finish(false);
      if (message.abandoned) warm.abandoned++;
      if (!turns.waiting) ended.set(name, turns);
      if (++at === runs.length) finish(true);
    };
    stopWatching = watch({
      process: jvm.process,
      limits,
      overhead: { ...overhead, threads: overhead.threads + warm.abandoned + runs.length },
      laps: () => at,
      isWaiting: () => false,
      onBreach: () => finish(false),
    });
    jvm.send({ series: runs.map(({ command }) => command) });
  });
  stopWatching?.();
  return { ended, isSound };
}

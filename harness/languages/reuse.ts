import { SandboxPool } from '../sandbox/pool.ts';
import type { Spawner } from '../sandbox/spawner.ts';
import type { RunnerOptions } from './language.ts';

/**
 * A process id differs between runs in one sandbox, a program would not notice that its own child was stopped for a
 * system call, and one that watches the real stdin would not find its planned lines there. Any could change a verdict. Isolation does not rest on this.
 */
const KNOWS_OF_PROCESSES =
  /getp?pid|\.p?pid\b|\b(v?fork|popen|system|exec[lv]\w*)\s*\(|subprocess|multiprocessing|concurrent\.futures|child_process|spawn|import .*\b(select|selectors|asyncio)\b|\btty\b|\/dev\/(std|fd)/;

export function poolFor({ sandbox, plain }: RunnerOptions, spawner: () => Spawner): SandboxPool | undefined {
  return sandbox && !plain ? new SandboxPool(spawner) : undefined;
}

/** Whether a program with this source runs the same in a sandbox that is used again. */
export function suitsPool(source: string): boolean {
  return !KNOWS_OF_PROCESSES.test(source);
}

import { availableParallelism } from 'node:os';
import { execa } from 'execa';

const LOOPS_FOR_EACH_CORE = 6;

/** Does the work beside busy loops. Only for tests in this folder, which run when no other test does. */
export async function whileBusy<Made>(work: () => Promise<Made>): Promise<Made> {
  // Each has a session of its own, as Linux may share the cores out by session. It ends with this process.
  const loops = Array.from({ length: LOOPS_FOR_EACH_CORE * availableParallelism() }, () =>
    execa('sh', ['-c', 'while kill -0 $PPID; do :; done'], { reject: false, detached: true }),
  );
  try {
    return await work();
  } finally {
    for (const loop of loops) loop.kill('SIGKILL');
    await Promise.all(loops);
  }
}

import { availableParallelism } from 'node:os';
import { builtInNames, loadAssignment } from '../assignment/load.ts';
import { reasonOf } from '../core/errors.ts';
import { buildInfo } from '../core/installation.ts';
import { plural } from '../core/printable.ts';
import { cacheFolder, isCacheTemporary, preferredCacheFolder } from '../run/cache.ts';
import { buildHost } from '../run/java/host-build.ts';
import { findJdk } from '../run/java/jdk.ts';
import { Jvm } from '../run/java/jvm.ts';
import { DEFAULT_LIMITS } from '../run/limits.ts';
import { findPython } from '../run/python/interpreter.ts';
import { probeSandbox } from '../run/sandbox/bubblewrap.ts';
import { UNPROTECTED } from '../run/with-runner.ts';
import { isKit, onFirstUse, say } from './terminal.ts';

const SANDBOX_ADVICE: Record<string, string> = {
  linux:
    'Install it with `sudo apt install bubblewrap`. It needs user namespaces: see docs/security.md for containers and Ubuntu 24.04.',
  darwin: 'Grade a class in a Linux virtual machine or container. See docs/security.md.',
  win32: 'Grade a class in WSL 2: run `wsl --install`, and in it `sudo apt install bubblewrap`. See docs/security.md.',
};

/** Its status is 2 where this installation's own assignments cannot be graded. */
export async function doctor(): Promise<number> {
  const probe = await probeSandbox();
  const sandbox = 'sandbox' in probe ? probe.sandbox : undefined;
  const needed = builtInNames().flatMap((name) => loadAssignment(name).languages);
  const report = async (label: string, look: () => Promise<string>): Promise<boolean> => {
    const [isFine, text] = await look().then(
      (found) => [true, found] as const,
      (error: unknown) => [false, reasonOf(error)] as const,
    );
    say(`${isFine ? '✓' : '✗'} ${label.padEnd(8)} ${text.replaceAll('\n', `\n${' '.repeat(11)}`)}`);
    return isFine;
  };

  say(
    `Gradewright ${buildInfo().version}, on Node.js ${process.versions.node} with ${plural(availableParallelism(), 'core')}`,
    '',
  );
  const hasJava = await report('JDK', async () => {
    const jdk = findJdk();
    await (await Jvm.start(await buildHost(jdk, onFirstUse), 'Runner', sandbox, DEFAULT_LIMITS)).dispose();
    return `${jdk.version} in ${jdk.home}`;
  });
  const hasPython = await report('Python', async () => `${findPython().version} at ${findPython().executable}`);
  await report('Sandbox', async () => {
    if ('sandbox' in probe) return `bubblewrap at ${probe.sandbox.bwrap}`;
    const advice = isKit()
      ? 'You need none to check your own work.'
      : `A self-check needs none. \`grade class\` does.\n${UNPROTECTED}\n${SANDBOX_ADVICE[process.platform] ?? SANDBOX_ADVICE.darwin}`;
    throw new Error(`None: ${probe.missing}.\n${advice}`);
  });
  await report('Cache', async () => {
    if (!isCacheTemporary()) return `${cacheFolder()} (safe to delete)`;
    throw new Error(
      `${preferredCacheFolder()} cannot be written, so every run starts slowly. Set GRADEWRIGHT_CACHE to a folder that can.`,
    );
  });
  return (needed.includes('java') && !hasJava) || (needed.includes('python') && !hasPython) ? 2 : 0;
}

import { GradewrightError } from '../core/errors.ts';
import { packageRoot } from '../core/installation.ts';
import { probeSandbox, type Sandbox } from '../sandbox/bubblewrap.ts';
import type { RunnerOptions } from './language.ts';
import { Runner } from './runner.ts';

export const UNPROTECTED =
  "Without a sandbox, a student's program can read and change your files, the gradebook and other students' work among them, and can use the network.";

export interface RunnerSettings extends Omit<RunnerOptions, 'sandbox'> {
  sandbox: 'required' | 'if-available' | 'none';
}

/** Lends out a runner, and sees that none of its processes is left afterwards. */
export async function withRunner<T>(settings: RunnerSettings, use: (runner: Runner) => Promise<T>): Promise<T> {
  const runner = await openRunner(settings);
  try {
    return await use(runner);
  } finally {
    await runner.close();
  }
}

export async function openRunner(settings: RunnerSettings): Promise<Runner> {
  const runner = new Runner({ ...settings, sandbox: await sandboxFor(settings) });
  runner.hide([packageRoot(), process.cwd()]);
  return runner;
}

async function sandboxFor({ sandbox }: RunnerSettings): Promise<Sandbox | undefined> {
  if (sandbox === 'none') return undefined;
  const probe = await probeSandbox();
  if ('sandbox' in probe) return probe.sandbox;
  if (sandbox === 'if-available') return undefined;
  throw new GradewrightError(
    `There is no sandbox: ${probe.missing}.\n${UNPROTECTED}\nRun \`grade doctor\` to see how to get one, or add --no-sandbox to grade without it.`,
  );
}

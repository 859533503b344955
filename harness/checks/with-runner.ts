import { dirname } from 'node:path';
import { assignmentFiles } from '../assignment/files.ts';
import type { Assignment } from '../assignment/load.ts';
import { referencePath } from '../assignment/reference.ts';
import { GradewrightError } from '../core/errors.ts';
import { packageRoot } from '../core/installation.ts';
import { Runner, type RunnerOptions } from '../run/runner.ts';
import { probeSandbox, type Sandbox } from '../run/sandbox/bubblewrap.ts';

export const UNPROTECTED =
  "Without a sandbox, a student's program can read and change your files, the gradebook and other students' work among them, and can use the network.";

export interface RunnerSettings extends Omit<RunnerOptions, 'sandbox'> {
  sandbox: 'required' | 'if-available' | 'none';
  /** More paths to keep out of the sandbox's sight. */
  secrets?: string[];
}

/** Lends out a runner for an assignment, and sees that none of its processes is left afterwards. */
export async function withRunner<T>(
  assignment: Assignment,
  settings: RunnerSettings,
  use: (runner: Runner) => Promise<T>,
): Promise<T> {
  const runner = new Runner({ ...settings, sandbox: await sandboxFor(assignment, settings) });
  try {
    return await use(runner);
  } finally {
    await runner.close();
  }
}

async function sandboxFor(
  assignment: Assignment,
  { sandbox, secrets = [] }: RunnerSettings,
): Promise<Sandbox | undefined> {
  if (sandbox === 'none') return undefined;
  const own = [
    assignment.file,
    referencePath(assignment) ?? [],
    assignmentFiles(assignment, assignment.definition.checks, false),
  ].flat();
  const probe = await probeSandbox([packageRoot(), process.cwd(), ...new Set(own.map(dirname)), ...secrets]);
  if ('sandbox' in probe) return probe.sandbox;
  if (sandbox === 'if-available') return undefined;
  throw new GradewrightError(
    `There is no sandbox: ${probe.missing}.\n${UNPROTECTED}\nRun \`grade doctor\` to see how to get one, or add --no-sandbox to grade without it.`,
  );
}

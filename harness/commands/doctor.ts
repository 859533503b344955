import { availableParallelism } from 'node:os';
import { builtInNames, loadAssignment } from '../assignment/load.ts';
import { lintersOf, wholeSpec } from '../assignment/programs.ts';
import { linterPath } from '../checks/style/lint.ts';
import { cacheFolder, isCacheTemporary, preferredCacheFolder } from '../core/cache.ts';
import { reasonOf } from '../core/errors.ts';
import { buildInfo } from '../core/installation.ts';
import { plural } from '../core/printable.ts';
import { startFramework } from '../grading/framework-trial.ts';
import type { Language } from '../languages/language.ts';
import type { ProgramSpec } from '../languages/program.ts';
import { LANGUAGES } from '../languages/registry.ts';
import { requirementsOf } from '../languages/requirements.ts';
import { Runner } from '../languages/runner.ts';
import { UNPROTECTED } from '../languages/with-runner.ts';
import { probeSandbox } from '../sandbox/bubblewrap.ts';
import { chosenAssignments } from './chosen-assignments.ts';
import { sandboxAdvice } from './sandbox-advice.ts';
import { isKit, onFirstUse, say } from './terminal.ts';

/** Its status is 2 where the named assignment, or else this installation's own, cannot be graded. */
export async function doctor({ assignment: named }: { assignment?: string }): Promise<number> {
  const probe = await probeSandbox();
  const sandbox = 'sandbox' in probe ? probe.sandbox : undefined;
  const assignments = isKit() ? builtInNames().map((name) => loadAssignment(name)) : chosenAssignments(named);
  const report = async (label: string, look: () => Promise<string>): Promise<boolean> => {
    const [isFine, text] = await look().then(
      (found) => [true, found] as const,
      (error: unknown) => [false, reasonOf(error)] as const,
    );
    say(`${isFine ? '✓' : '✗'} ${label.padEnd(8)} ${text.replaceAll('\n', `\n${' '.repeat(11)}`)}`);
    return isFine;
  };
  const reportFramework = async (language: Language, spec: ProgramSpec): Promise<boolean> => {
    const runner = new Runner({ sandbox, onFirstUse });
    try {
      const framework = await startFramework(language, spec, runner);
      return !framework || (await report('Tests', async () => `${framework.name} ${framework.description}`));
    } catch (error) {
      return await report('Tests', () => Promise.reject(error));
    } finally {
      await runner.close();
    }
  };

  const reportRest = async (language: Language, spec: ProgramSpec): Promise<boolean> => {
    try {
      for (const { name, description } of requirementsOf({ ...language, testing: undefined }, spec))
        await report('Needs', async () => `${name} ${description}`);
      return true;
    } catch (error) {
      return report('Needs', () => Promise.reject(error));
    }
  };

  say(
    `Gradewright ${buildInfo().version}, on Node.js ${process.versions.node} with ${plural(availableParallelism(), 'core')}`,
    '',
  );
  const needed = assignments.flatMap((assignment) =>
    assignment.languages.map((language) => ({ language, spec: wholeSpec(assignment) })),
  );
  const others = named !== undefined || isKit() ? [] : LANGUAGES.map((language) => ({ language, spec: undefined }));
  const reported = new Set<string>();
  let status = 0;
  for (const { language, spec } of [...needed, ...others]) {
    if (reported.has(language.toolchainName)) continue;
    reported.add(language.toolchainName);
    const isFine = await report(language.toolchainName, async () => {
      const { description } = language.findToolchain(spec);
      await language.open({ sandbox, onFirstUse }).selfTest?.(spec);
      return description;
    });
    if (spec && !(isFine && (await reportRest(language, spec)) && (await reportFramework(language, spec)))) status = 2;
  }
  for (const linter of new Set(assignments.flatMap(lintersOf)))
    if (!(await report('Style', async () => `${linter.name} at ${linterPath(linter)}`))) status = 2;
  await report('Sandbox', async () => {
    if ('sandbox' in probe) return `bubblewrap at ${probe.sandbox.bwrap}`;
    const advice = isKit()
      ? 'You need none to check your own work.'
      : `A self-check needs none. \`grade class\` does.\n${UNPROTECTED}\n${sandboxAdvice()}`;
    throw new Error(`None: ${probe.missing}.\n${advice}`);
  });
  await report('Cache', async () => {
    if (!isCacheTemporary()) return `${cacheFolder()} (safe to delete)`;
    throw new Error(
      `${preferredCacheFolder()} cannot be written, so every run starts slowly. Set GRADEWRIGHT_CACHE to a folder that can.`,
    );
  });
  return status;
}

import { realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { runtimeFile } from '../../core/installation.ts';
import type { Submission } from '../../core/submission.ts';
import { SCRIPT_EXTENSIONS } from '../language.ts';
import { Patience } from '../limits.ts';
import { startProcess } from '../process-session.ts';
import { doesNotCompile, type Program, type ProgramSpec } from '../program.ts';
import type { Sandbox } from '../sandbox/bubblewrap.ts';
import { driverRequest, readScript } from '../script.ts';
import { type Ending, endedSession } from '../session.ts';
import { javaScriptName, transpile } from './transpile.ts';

const OVERHEAD = { cpuSeconds: 0.4, memoryMegabytes: 96, threads: 16 };

export function nodeToolchain(): string[] {
  const node = realpathSync(process.execPath);
  return [node, join(node, '../../lib')];
}

export async function prepareNode(
  submission: Submission,
  spec: ProgramSpec,
  sandbox: Sandbox | undefined,
): Promise<Program> {
  const script = readScript(submission, spec, SCRIPT_EXTENSIONS);
  const { code, errors } = await transpile(script.sources);
  const entry = javaScriptName(script.entry);
  const callable = errors.length === 0 && spec.methods.length > 0 ? await forCalls(code, entry) : code;
  const driver = runtimeFile('node-driver.cjs');
  const flags = [
    '--no-warnings',
    `--max-old-space-size=${Math.ceil(spec.limits.memoryMegabytes)}`,
    '--require',
    driver,
  ];
  const patience = new Patience(spec.limits);
  return {
    ...script,
    compileErrors: errors,
    seesReads: true,
    start: async (request) => {
      if (errors.length > 0) return endedSession(doesNotCompile(errors));
      const recipe = {
        ...script,
        sandbox,
        command: [realpathSync(process.execPath), ...flags, `./${entry}`, ...(request.args ?? [])],
        toolchain: nodeToolchain(),
        // For `import { JavaRandom } from 'gradewright'`. It holds no check and no solution.
        runtime: [dirname(dirname(driver))],
        // Its own package.json keeps one further up from deciding how the files are read.
        code: { ...(request.call ? callable : code), 'package.json': '{}' },
        overhead: OVERHEAD,
        patience,
        driver: driverRequest(entry, request),
        ownsKeyboard: true,
        readCrash: (stderr: string): Ending | undefined =>
          /heap out of memory/.test(stderr) ? { kind: 'limit', limit: 'memoryMegabytes' } : undefined,
      };
      return startProcess(recipe, request);
    },
    standalone: () => ({
      files: { ...code, 'package.json': '{}' },
      command: (folder) => [process.execPath, '--no-warnings', `${folder}/${entry}`],
    }),
    close: async () => undefined,
  };
}

async function forCalls(code: Record<string, string>, entry: string): Promise<Record<string, string>> {
  const { withoutStart } = await import('./definitions.ts');
  try {
    return { ...code, [entry]: withoutStart(code[entry] ?? '') };
  } catch (error) {
    // Node will refuse it too, and say where.
    if (error instanceof SyntaxError) return code;
    throw error;
  }
}

import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot, runtimeFile } from '../../core/installation.ts';
import type { Submission } from '../../core/submission.ts';
import { javaScriptName, transpile } from '../../modules/transpile.ts';
import type { Sandbox } from '../../sandbox/bubblewrap.ts';
import { Patience } from '../../session/patience.ts';
import { startProcess } from '../../session/process-session.ts';
import { type Ending, endedSession } from '../../session/session.ts';
import { doesNotCompile } from '../compile-errors.ts';
import type { Program, ProgramSpec } from '../program.ts';
import { driverRequest, readScript } from '../script-files.ts';
import { javaScriptHint } from './hints.ts';

const OVERHEAD = { cpuSeconds: 0.4, memoryMegabytes: 96, threads: 16 };

export function nodeToolchain(): string[] {
  const node = realpathSync(process.execPath);
  return [node, join(node, '../../lib')];
}

export async function prepareNode(
  submission: Submission,
  spec: ProgramSpec,
  extensions: string[],
  sandbox: Sandbox | undefined,
): Promise<Program> {
  const script = readScript(submission, spec, extensions);
  const { code, errors } = await transpile(script.sources);
  const entry = javaScriptName(script.entry);
  const callable = errors.length === 0 && spec.methods.length > 0 ? await forCalls(code, entry) : code;
  const driver = runtimeFile('javascript/driver.cjs');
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
    hintFor: javaScriptHint,
    start: async (request) => {
      if (errors.length > 0) return endedSession(doesNotCompile(errors));
      const recipe = {
        ...script,
        sandbox,
        command: [realpathSync(process.execPath), ...flags, `./${entry}`, ...(request.args ?? [])],
        toolchain: nodeToolchain(),
        // For `import { JavaRandom } from 'gradewright'`. It holds no check and no solution.
        runtime: [join(packageRoot(), 'dist')],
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

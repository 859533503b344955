import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot, runtimeFile } from '../../core/installation.ts';
import type { Submission } from '../../core/submission.ts';
import { javaScriptName, transpile } from '../../modules/transpile.ts';
import type { Sandbox } from '../../sandbox/bubblewrap.ts';
import type { SandboxPool } from '../../sandbox/pool.ts';
import { Patience } from '../../session/patience.ts';
import { startProcess } from '../../session/process-session.ts';
import { withSecondTry } from '../../session/replay.ts';
import { type Ending, endedSession, type Turn } from '../../session/session.ts';
import { doesNotCompile } from '../compile-errors.ts';
import type { Program, ProgramSpec } from '../program.ts';
import { lacksPackage, PLAIN_NOTATION } from '../program.ts';
import { suitsPool } from '../reuse.ts';
import type { ScriptFiles } from '../script-files.ts';
import { driverRequest, readScript, testListFile } from '../script-files.ts';
import { javaScriptHint } from './hints.ts';
import { packageFiles } from './packages.ts';
import type { NodeSnapshot } from './snapshot.ts';
import { nodeTestRun } from './testing.ts';

const OVERHEAD = { cpuSeconds: 0.4, memoryMegabytes: 96, threads: 16 };
const NEEDS_TSC = {
  namespace:
    'The program has code in a namespace, which the grader cannot run. Compile it with tsc and run it by hand.',
  decorator: 'The program uses a decorator, which the grader cannot run. Compile it with tsc and run it by hand.',
};

/** What the tuned path lends to a program. */
export interface SharedNode {
  pool: SandboxPool;
  snapshotFor(flags: string[]): Promise<NodeSnapshot | undefined>;
}

export function nodeToolchain(): string[] {
  const node = realpathSync(process.execPath);
  return [node, join(node, '../../lib')];
}

export async function prepareNode(
  submission: Submission,
  spec: ProgramSpec,
  extensions: string[],
  sandbox: Sandbox | undefined,
  shared: SharedNode | undefined,
): Promise<Program & ScriptFiles> {
  const script = readScript(submission, spec, extensions);
  const { code, errors } = await transpile(script.sources);
  const entry = javaScriptName(script.entry);
  const text = [...script.sources.values()].join('\n');
  // Its own package.json keeps one further up from deciding how the files are read.
  const beside = { ...packageFiles(text), 'package.json': '{}' };
  let callable: Promise<Record<string, string>> | undefined;
  const driver = runtimeFile('javascript/driver.cjs');
  const flags = ['--no-warnings', `--max-old-space-size=${Math.ceil(spec.limits.memoryMegabytes)}`];
  const patience = new Patience(spec.limits);
  const isSimple = suitsPool(text + spec.instructorCode);
  // Like `transpile`, it brings in the parser, which most gradings do without.
  const { losesNamespace, mayHaveDecorator } = await import('./needs-tsc.ts');
  const lacksNamespace = errors.length === 0 && [...script.sources].some((file) => losesNamespace(...file));
  return {
    ...script,
    compileErrors: errors,
    seesReads: true,
    notation: { ...PLAIN_NOTATION, quote: "'" },
    hintFor: (symptom) => javaScriptHint(symptom, text, spec.instructorCode),
    reasonForReview: (ending) => {
      if (lacksNamespace) return NEEDS_TSC.namespace;
      const hasStrayToken = ending.kind === 'crash' && ending.message === 'Invalid or unexpected token';
      if (hasStrayToken && [...script.sources].some((file) => mayHaveDecorator(...file))) return NEEDS_TSC.decorator;
      const missing =
        ending.kind === 'crash' && /^Cannot find (?:module|package) '([@\w][^':\\]*)'/.exec(ending.message)?.[1];
      return missing ? lacksPackage(missing) : undefined;
    },
    // The top level may be waiting for the very line that the function asks for, or may have changed what it uses.
    otherWayToCall: (_method, failed, ending) =>
      failed.length > 1 || ending?.kind !== 'finished' ? { variant: 'definitions only', isLikelier: false } : undefined,
    start: async (request) => {
      if (errors.length > 0) return endedSession(doesNotCompile(errors));
      if (lacksNamespace) return endedSession({ kind: 'unrunnable', message: NEEDS_TSC.namespace });
      const isLoaded = request.call ?? request.example;
      if (isLoaded) callable ??= forCalls(code);
      const testing = request.tests && (await nodeTestRun(request.tests, code, { path: entry, name: spec.entry }));
      const example = request.example && {
        ...request.example,
        steps: request.example.steps.map((await import('./example-code.ts')).stepBody),
      };
      const isLight = shared !== undefined && isSimple && !testing;
      const recipe = {
        ...script,
        sandbox,
        command: [
          realpathSync(process.execPath),
          ...flags,
          ...['--require', driver],
          ...(testing?.args ?? [`./${entry}`, ...(request.args ?? [])]),
        ],
        toolchain: nodeToolchain(),
        // For `import { JavaRandom } from 'gradewright'`. It holds no check and no solution.
        runtime: [join(packageRoot(), 'dist')],
        code: { ...(isLoaded ? await callable : (testing?.code ?? code)), ...beside, ...testListFile(request) },
        overhead: OVERHEAD,
        patience,
        driver: {
          ...driverRequest(entry, request),
          example,
          uses: {
            crypto: text.includes('crypto'),
            promises: !isLight || (text + spec.instructorCode).includes('promises'),
            performance: !isLight || (text + spec.instructorCode).includes('perf'),
          },
          // From a pipe, input comes in one piece. A program that asks questions would lose all but its first line.
          isOneChunk: request.isBatch && !text.includes('question'),
        },
        ownsKeyboard: true,
        readCrash: (stderr: string): Ending | undefined =>
          /heap out of memory/.test(stderr) ? { kind: 'limit', limit: 'memoryMegabytes' } : undefined,
      };
      if (!isLight) return startProcess(recipe, request);
      const snapshot = await shared.snapshotFor(flags);
      const light = {
        ...recipe,
        pool: shared.pool,
        command: recipe.command.toSpliced(1, 0, ...(snapshot?.flags ?? [])),
        runtime: recipe.runtime.concat(snapshot?.file ?? []),
        driver: { ...recipe.driver, reportsExit: true },
      };
      // Node does not promise that all of its modules work after a snapshot, so a crash must happen without one too.
      const hasCrashed = ({ ending }: Turn): boolean => ending?.kind === 'crash';
      return withSecondTry(await startProcess(light, request), hasCrashed, () => startProcess(recipe, request));
    },
    standalone: () => ({
      files: { ...code, ...beside },
      command: (folder) => [process.execPath, '--no-warnings', `${folder}/${entry}`],
    }),
    close: async () => undefined,
  };
}

async function forCalls(code: Record<string, string>): Promise<Record<string, string>> {
  const { instrument } = await import('./instrument.ts');
  return Object.fromEntries(Object.entries(code).map(([path, text]) => [path, instrument(path, text)]));
}

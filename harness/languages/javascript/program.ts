import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot, runtimeFile } from '../../core/installation.ts';
import type { Submission } from '../../core/submission.ts';
import { javaScriptName, transpile } from '../../modules/transpile.ts';
import type { Sandbox } from '../../sandbox/bubblewrap.ts';
import type { SandboxPool } from '../../sandbox/pool.ts';
import { startProcess } from '../../session/process-session.ts';
import { withSecondTry } from '../../session/replay.ts';
import { type Ending, endedSession, type Turn } from '../../session/session.ts';
import { TimeoutBudget } from '../../session/timeout-budget.ts';
import { withCallsAsExamples } from '../call-steps.ts';
import { doesNotCompile } from '../compile-errors.ts';
import type { Program, ProgramSpec } from '../program.ts';
import { cannotOperate, lacksPackage, PLAIN_NOTATION } from '../program.ts';
import { lineByLine, withNoHost } from '../retrials.ts';
import { suitsPool } from '../reuse.ts';
import type { ScriptFiles } from '../script-files.ts';
import { driverRequest, readScript, testListFile } from '../script-files.ts';
import { nodeCallSteps } from './call-steps.ts';
import { readFatalError } from './fatal-error.ts';
import { startNodeFramework } from './framework-run.ts';
import { nodeFrameworkOf } from './frameworks.ts';
import { javaScriptHint } from './hints.ts';
import { endingWithLastLine } from './last-line.ts';
import { packageFiles } from './packages.ts';
import type { NodeSnapshot } from './snapshot.ts';
import { nodeTestRun } from './testing.ts';
import { DEFINITIONS_ONLY, keepsAsking, sparingTopLevel } from './top-level.ts';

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
  const timeouts = new TimeoutBudget(spec.limits);
  const isSimple = suitsPool(text + spec.instructorCode);
  // Like `transpile`, it brings in the parser, which most gradings do without.
  const { losesNamespace, mayHaveDecorator } = await import('./needs-tsc.ts');
  const lacksNamespace = errors.length === 0 && [...script.sources].some((file) => losesNamespace(...file));
  const asksQuestions = /question|readline-sync|prompt-sync/.test(text);
  const readCrash = (stderr: string, status: number): Ending | undefined =>
    readFatalError(stderr, status, script.locate);
  const node = [realpathSync(process.execPath), ...flags];
  const common = {
    ...script,
    sandbox,
    toolchain: nodeToolchain(),
    // For `import { JavaRandom } from 'gradewright'`. It holds no check and no solution.
    runtime: [join(packageRoot(), 'dist')],
    overhead: OVERHEAD,
    readCrash,
  };
  const hostlessTimeouts = new TimeoutBudget(spec.limits);
  const hostless = withNoHost(
    ({ args = [] }) => ({
      ...common,
      pool: isSimple ? shared?.pool : undefined,
      command: [...node, `./${entry}`, ...args],
      code: { ...code, ...beside },
      timeouts: hostlessTimeouts,
    }),
    endingWithLastLine,
  );
  const { start, retrial: withNoTopLevel } = sparingTopLevel(async (request, definitionsOnly) => {
    if (errors.length > 0) return endedSession(doesNotCompile(errors));
    if (lacksNamespace) return endedSession({ kind: 'unrunnable', message: NEEDS_TSC.namespace });
    const { tests } = request;
    const framework = tests && nodeFrameworkOf(tests.files[tests.main] ?? '', spec.settings.testFramework);
    if (framework)
      return startNodeFramework(framework, { ...common, node, code, beside, entry, timeouts }, spec, {
        ...request,
        tests,
      });
    if (request.example) callable ??= forCalls(code);
    const testing = tests && (await nodeTestRun(tests, code, { path: entry, name: spec.entry }));
    const example = request.example && {
      ...request.example,
      steps: request.example.steps.map((await import('./example-code.ts')).stepBody),
    };
    const isLight = shared !== undefined && isSimple && !testing;
    const recipe = {
      ...common,
      command: [...node, '--require', driver, ...(testing?.args ?? [`./${entry}`, ...(request.args ?? [])])],
      code: { ...(request.example ? await callable : (testing?.code ?? code)), ...beside, ...testListFile(request) },
      timeouts,
      driver: {
        ...driverRequest(entry, request),
        example,
        definitionsOnly,
        // Such a program would lose all but the first line of each read. With no host, it gets its batch whole.
        isLineByLine: request.isLineByLine ?? asksQuestions,
      },
      ownsKeyboard: true,
    };
    if (!isLight) return startProcess(recipe, request);
    const snapshot = await shared.snapshotFor(flags);
    const light = {
      ...recipe,
      pool: shared.pool,
      command: recipe.command.toSpliced(1, 0, ...(snapshot?.flags ?? [])),
      runtime: recipe.runtime.concat(snapshot?.file ?? []),
    };
    // Node does not promise that all of its modules work after a snapshot, so a crash must happen without one too.
    const hasCrashed = ({ ending }: Turn): boolean => ending?.kind === 'crash';
    return withSecondTry(await startProcess(light, request), hasCrashed, () => startProcess(recipe, request));
  });
  const program: Program & ScriptFiles = {
    ...script,
    retrials: [...(asksQuestions ? [] : [lineByLine((request) => program.start(request))]), withNoTopLevel, hostless],
    compileErrors: errors,
    seesReads: true,
    notation: { ...PLAIN_NOTATION, quote: "'" },
    hintFor: (symptom) => javaScriptHint(symptom, text, spec.instructorCode),
    reasonForReview: (ending) => {
      if (lacksNamespace) return NEEDS_TSC.namespace;
      if (keepsAsking(ending)) return cannotOperate('a loop at its top level that catches every error and asks again');
      const hasStrayToken = ending.kind === 'crash' && ending.message === 'Invalid or unexpected token';
      if (hasStrayToken && [...script.sources].some((file) => mayHaveDecorator(...file))) return NEEDS_TSC.decorator;
      const missing =
        ending.kind === 'crash' && /^Cannot find (?:module|package) '([@\w][^':\\]*)'/.exec(ending.message)?.[1];
      return missing ? lacksPackage(missing) : undefined;
    },
    // The top level may be waiting for the very line that the function asks for, or may have changed what it uses.
    otherWayToCall: (_method, failed, ending) =>
      failed.length > 1 || ending?.kind !== 'finished'
        ? { variant: DEFINITIONS_ONLY, isLikelier: keepsAsking(ending) }
        : undefined,
    start: withCallsAsExamples(start, nodeCallSteps),
    standalone: () => ({
      files: { ...code, ...beside },
      command: (folder) => [process.execPath, '--no-warnings', `${folder}/${entry}`],
    }),
    close: async () => undefined,
  };
  return program;
}

async function forCalls(code: Record<string, string>): Promise<Record<string, string>> {
  const { instrument } = await import('./instrument.ts');
  return Object.fromEntries(Object.entries(code).map(([path, text]) => [path, instrument(path, text)]));
}

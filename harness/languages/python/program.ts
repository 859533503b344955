import { cpus } from 'node:os';
import { delimiter } from 'node:path';
import { isNotebook, NOTEBOOK_EXTENSION } from '../../core/cells.ts';
import { liesIn } from '../../core/files.ts';
import { runtimeFile } from '../../core/installation.ts';
import type { Notation } from '../../core/notation.ts';
import type { Submission } from '../../core/submission.ts';
import type { Sandbox } from '../../sandbox/bubblewrap.ts';
import type { SandboxPool } from '../../sandbox/pool.ts';
import { PIPES, type Spawner } from '../../sandbox/spawner.ts';
import type { Overhead } from '../../sandbox/watchdog.ts';
import { startProcess } from '../../session/process-session.ts';
import { isWholeProgram, printsMuch } from '../../session/session.ts';
import { TimeoutBudget } from '../../session/timeout-budget.ts';
import { withCallsAsExamples } from '../call-steps.ts';
import type { Program, ProgramSpec } from '../program.ts';
import { cannotOperate, lacksPackage, PLAIN_NOTATION } from '../program.ts';
import { CODING_LINE } from '../repair.ts';
import { withNoHost } from '../retrials.ts';
import { suitsPool } from '../reuse.ts';
import type { ScriptFiles } from '../script-files.ts';
import { copyUnderName, driverRequest, readScript, testListFile } from '../script-files.ts';
import { pythonCallSteps } from './call-steps.ts';
import { pythonHint } from './hints.ts';
import { findPython } from './interpreter.ts';
import { notebookModule, notingFailedCells, scriptName } from './notebook.ts';
import { coursePackages, modulesUsed } from './packages.ts';
import { testRun } from './testing.ts';
import { missingModule, readTraceback } from './traceback.ts';

export const PYTHON_EXTENSIONS: string[] = ['.py', NOTEBOOK_EXTENSION];

const OVERHEAD = { cpuSeconds: 0.2, memoryMegabytes: 16, threads: 1 };
const FRAMEWORK_MEGABYTES = 48;
/** What numpy, pandas and the like take by being imported. */
const LIBRARY_OVERHEAD = { cpuSeconds: 2, memoryMegabytes: 384, threads: 8 };
/** They would start a thread for each core, and open windows. */
const LIBRARY_SETTINGS = { OPENBLAS_NUM_THREADS: '1', OMP_NUM_THREADS: '1', MPLBACKEND: 'Agg' };
/** Each cell has the whole time limit, and a notebook has up to this many of those. */
const NOTEBOOK = { laps: 10, cpuSeconds: 1 };
/** Python's `site` finds the installed packages and defines six names. It can take most of a start. */
const MAY_NEED_SITE = /import|\b(eval|exec|exit|quit|help|copyright|credits|license)\b/;

export const NOTATION: Notation = {
  ...PLAIN_NOTATION,
  ...{ none: 'None', true: 'True', false: 'False', quote: "'" },
  ...{ tuple: '(*)', set: '{*}', emptySet: 'set()', marksFractions: true },
};

/** The sandboxes that are used again: those that fork the host, and those that start a plain Python. */
export type PythonPools = Record<'hosted' | 'hostless', SandboxPool | undefined>;

function pythonCommand(): string[] {
  return [findPython().executable, '-B', '-s', '-X', 'utf8'];
}

function driverCommand(): string[] {
  return [...pythonCommand(), runtimeFile('python/driver.py')];
}

/** The driver, started once with no request. It forks for each run, before any of a student's code is loaded. */
export function pythonSpawner(): Spawner {
  const command = driverCommand();
  return {
    command: [...command, PIPES.output, PIPES.errors],
    env: { PYTHONHASHSEED: '0' },
    // The first byte is for the spawner, and the rest for its child.
    order: (whole, env, stdin) => `+${JSON.stringify([whole.slice(command.length), env.GRADEWRIGHT_RUN, stdin])}\n`,
  };
}

export function preparePython(
  submission: Submission,
  spec: ProgramSpec,
  sandbox: Sandbox | undefined,
  pools: PythonPools | undefined,
): Program & ScriptFiles {
  const packages = coursePackages(spec);
  const script = readScript(submission, spec, PYTHON_EXTENSIONS);
  const { executable, toolchain: own } = findPython();
  const elsewhere = [...new Set(packages.map(({ folder }) => folder))].filter(
    (folder) => !own.some((part) => liesIn(folder, part)),
  );
  const toolchain = [...own, ...elsewhere];
  const command = driverCommand();
  const timeouts = new TimeoutBudget(spec.limits);
  const entry = scriptName(script.entry);
  // A file that was not left as it was saved is UTF-8 now, whatever a coding line in it says.
  const code: Record<string, string | Uint8Array> = Object.assign(
    {},
    ...[...script.sources].map(([path, text]) =>
      isNotebook(path)
        ? notebookModule(path, text, spec.limits.cpuSeconds)
        : { [path]: script.asSaved.get(path) ?? text.replace(CODING_LINE, '$1utf-8') },
    ),
  );
  const text = [...script.sources.values()].join('\n');
  const hasCells = [...script.sources.keys()].some(isNotebook);
  const preloaded = modulesUsed(packages, `${text}\n${spec.instructorCode}`);
  const settings = preloaded.length > 0 ? { ...LIBRARY_SETTINGS, PYTHONPATH: elsewhere.join(delimiter) } : {};
  const isSimple = suitsPool(text + spec.instructorCode) && preloaded.length === 0 && !hasCells;
  const base = preloaded.length > 0 ? LIBRARY_OVERHEAD : OVERHEAD;
  const single = { ...base, cpuSeconds: base.cpuSeconds + (hasCells ? NOTEBOOK.cpuSeconds : 0) };
  const overhead = /multiprocessing|ProcessPool/.test(text) ? withWorkers(single) : single;
  const hostlessTimeouts = new TimeoutBudget(spec.limits);
  const plainPython = [...pythonCommand(), ...(MAY_NEED_SITE.test(text) ? [] : ['-S'])];
  const hostless = withNoHost((request) => ({
    ...script,
    sandbox,
    pool: isSimple ? pools?.hostless : undefined,
    command: [...plainPython, ...(printsMuch(request) ? [] : ['-u']), `./${script.entry}`, ...(request.args ?? [])],
    env: { ...settings, PYTHONHASHSEED: '0' },
    toolchain,
    runtime: [],
    code,
    overhead,
    timeouts: hostlessTimeouts,
    readCrash: (stderr, status) => readTraceback(stderr, status, script.locate),
  }));
  return {
    ...script,
    compileErrors: [],
    notation: NOTATION,
    reasonForReview: (ending, request) => {
      const crash = ending.kind === 'crash' ? `${ending.error} ${ending.message}` : '';
      const missing = missingModule(ending);
      const opensWindows =
        /^\s*(import|from) (tkinter|turtle|pygame)\b/m.test(text) &&
        (isWholeProgram(request) || /^(TclError|NameError|ModuleNotFoundError)/.test(crash));
      if (opensWindows && !/^(Syntax|Indentation)Error/.test(crash)) return cannotOperate('windows or dialog boxes');
      // A module that the instructor's own code imports is one that the student was to write.
      return missing && text.includes(missing) ? lacksPackage(missing) : undefined;
    },
    // What a main guard sets up is missing from a module that was only imported.
    otherWayToCall: (_method, _failed, ending) =>
      text.includes('__main__')
        ? {
            variant: 'as main',
            isLikelier: ending?.kind === 'unrunnable' || (ending?.kind === 'crash' && ending.error === 'NameError'),
          }
        : undefined,
    seesReads: true,
    hintFor: pythonHint,
    // With no host, nothing would tell of a cell that failed.
    retrials: hasCells ? [] : [hostless],
    start: withCallsAsExamples(async (request) => {
      const testing = request.tests && testRun(request.tests, script, spec, code);
      const recipe = {
        ...script,
        sandbox,
        command: [...command, ...(request.args ?? [])],
        pool: isSimple && !testing && !request.reordered ? pools?.hosted : undefined,
        reservesAddresses: request.executables && true,
        maxLaps: hasCells ? NOTEBOOK.laps : 0,
        env: { ...settings, PYTHONHASHSEED: String(request.reordered ? request.seed : 0) },
        toolchain,
        runtime: [runtimeFile('python'), ...(testing?.runtime ?? [])],
        code: {
          ...code,
          ...(testing && copyUnderName(code, entry, spec.entry)),
          ...testing?.code,
          ...testListFile(request),
        },
        overhead: testing ? { ...overhead, memoryMegabytes: overhead.memoryMegabytes + FRAMEWORK_MEGABYTES } : overhead,
        timeouts,
        driver: {
          ...driverRequest(entry, request),
          preloaded,
          tests: testing?.tests,
          mayDraw: /random|secrets|uuid/.test(text),
          waitsByDates: /datetime/.test(text) && /sleep/.test(text),
        },
        ownsKeyboard: true,
      };
      const session = await startProcess(recipe, request);
      return hasCells ? notingFailedCells(session, script.notes) : session;
    }, pythonCallSteps),
    standalone: () => ({ files: code, command: (folder) => [executable, '-B', `${folder}/${entry}`] }),
    close: async () => undefined,
  };
}

/** A pool starts a worker for each core. How many this machine has is not the student's doing. */
function withWorkers({ cpuSeconds, memoryMegabytes, threads }: Overhead): Overhead {
  const workers = cpus().length;
  return {
    cpuSeconds: cpuSeconds * (1 + workers),
    memoryMegabytes: memoryMegabytes * (1 + workers),
    threads: threads + workers,
    processes: workers,
  };
}

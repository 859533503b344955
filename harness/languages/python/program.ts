import { runtimeFile } from '../../core/installation.ts';
import type { Notation } from '../../core/notation.ts';
import type { Submission } from '../../core/submission.ts';
import type { Sandbox } from '../../sandbox/bubblewrap.ts';
import type { SandboxPool } from '../../sandbox/pool.ts';
import { PIPES, type Starter } from '../../sandbox/starter.ts';
import { Patience } from '../../session/patience.ts';
import { startProcess } from '../../session/process-session.ts';
import { isWholeProgram } from '../../session/session.ts';
import type { Program, ProgramSpec } from '../program.ts';
import { cannotOperate, lacksPackage, PLAIN_NOTATION } from '../program.ts';
import { suitsPool } from '../reuse.ts';
import type { ScriptFiles } from '../script-files.ts';
import { copyUnderName, driverRequest, readScript, testListFile } from '../script-files.ts';
import { pythonHint } from './hints.ts';
import { findPython } from './interpreter.ts';
import { testRun } from './testing.ts';

export const PYTHON_EXTENSIONS: string[] = ['.py'];

const OVERHEAD = { cpuSeconds: 0.2, memoryMegabytes: 16, threads: 1 };

const TESTING_OVERHEAD = { ...OVERHEAD, memoryMegabytes: 64 };
export const NOTATION: Notation = {
  ...PLAIN_NOTATION,
  ...{ none: 'None', true: 'True', false: 'False', quote: "'" },
  ...{ tuple: '(*)', set: '{*}', emptySet: 'set()', marksFractions: true },
};

function driverCommand(): string[] {
  return [findPython().executable, '-B', '-s', '-X', 'utf8', runtimeFile('python/driver.py')];
}

/** The driver, started once with no request. It forks for each run, before any of a student's code is loaded. */
export function pythonStarter(): Starter {
  const command = driverCommand();
  return {
    command: [...command, ...Object.values(PIPES)],
    env: { PYTHONHASHSEED: '0' },
    // The first byte is for the starter, and the rest for its child.
    order: (whole, env) => `+${JSON.stringify([whole.slice(command.length), env.GRADEWRIGHT_RUN])}\n`,
  };
}

export function preparePython(
  submission: Submission,
  spec: ProgramSpec,
  sandbox: Sandbox | undefined,
  pool: SandboxPool | undefined,
): Program & ScriptFiles {
  const script = readScript(submission, spec, PYTHON_EXTENSIONS);
  const { executable, toolchain } = findPython();
  const command = driverCommand();
  const patience = new Patience(spec.limits);
  // The files are UTF-8 now, whatever a coding line in them says.
  const code = Object.fromEntries(
    [...script.sources].map(([path, text]) => [path, text.replace(/^((?:#.*\n)?#.*coding[:=]\s*)[-\w.]+/, '$1utf-8')]),
  );
  const text = [...script.sources.values()].join('\n');
  const isSimple = suitsPool(text + spec.instructorCode);
  return {
    ...script,
    compileErrors: [],
    notation: NOTATION,
    reasonForReview: (ending, request) => {
      const crash = ending.kind === 'crash' ? `${ending.error} ${ending.message}` : '';
      const missing = /^ModuleNotFoundError No module named '([\w.]+)'/.exec(crash)?.[1];
      const opensWindows =
        /^\s*(import|from) (tkinter|turtle|pygame)\b/m.test(text) &&
        (isWholeProgram(request) || crash.startsWith('TclError'));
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
    start: async (request) => {
      const testing = request.tests && testRun(request.tests, script, spec);
      const recipe = {
        ...script,
        sandbox,
        command: [...command, ...(request.args ?? [])],
        pool: isSimple && !testing && !request.reordered ? pool : undefined,
        env: { PYTHONHASHSEED: String(request.reordered ? request.seed : 0) },
        toolchain,
        runtime: [runtimeFile('python'), ...(testing?.runtime ?? [])],
        code: {
          ...code,
          ...(testing && copyUnderName(code, script.entry, spec.entry)),
          ...testing?.code,
          ...testListFile(request),
        },
        overhead: testing ? TESTING_OVERHEAD : OVERHEAD,
        patience,
        driver: {
          ...driverRequest(script.entry, request),
          tests: testing?.tests,
          waitsByDates: /datetime/.test(text) && /sleep/.test(text),
        },
        ownsKeyboard: true,
      };
      return startProcess(recipe, request);
    },
    standalone: () => ({ files: code, command: (folder) => [executable, '-B', `${folder}/${script.entry}`] }),
    close: async () => undefined,
  };
}

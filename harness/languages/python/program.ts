import { runtimeFile } from '../../core/installation.ts';
import type { Submission } from '../../core/submission.ts';
import type { Sandbox } from '../../sandbox/bubblewrap.ts';
import { Patience } from '../../session/patience.ts';
import { startProcess } from '../../session/process-session.ts';
import type { Program, ProgramSpec } from '../program.ts';
import { driverRequest, readScript } from '../script-files.ts';
import { pythonHint } from './hints.ts';
import { findPython } from './interpreter.ts';

export const PYTHON_EXTENSIONS: string[] = ['.py'];

const OVERHEAD = { cpuSeconds: 0.2, memoryMegabytes: 16, threads: 1 };

export function preparePython(submission: Submission, spec: ProgramSpec, sandbox: Sandbox | undefined): Program {
  const script = readScript(submission, spec, PYTHON_EXTENSIONS);
  const { executable, toolchain } = findPython();
  const driver = runtimeFile('python/driver.py');
  const patience = new Patience(spec.limits);
  // The files are UTF-8 now, whatever a coding line in them says.
  const code = Object.fromEntries(
    [...script.sources].map(([path, text]) => [path, text.replace(/^((?:#.*\n)?#.*coding[:=]\s*)[-\w.]+/, '$1utf-8')]),
  );
  return {
    ...script,
    compileErrors: [],
    undrivable: [...script.sources.values()].some((text) => /^\s*(import|from) (tkinter|getpass)\b/m.test(text))
      ? 'tkinter or getpass'
      : undefined,
    seesReads: true,
    hintFor: pythonHint,
    start: (request) =>
      startProcess(
        {
          ...script,
          sandbox,
          command: [executable, '-B', '-s', '-X', 'utf8', driver, ...(request.args ?? [])],
          env: { PYTHONHASHSEED: '0' },
          toolchain,
          runtime: [driver],
          code,
          overhead: OVERHEAD,
          patience,
          driver: driverRequest(script.entry, request),
          ownsKeyboard: true,
        },
        request,
      ),
    standalone: () => ({ files: code, command: (folder) => [executable, '-B', `${folder}/${script.entry}`] }),
    close: async () => undefined,
  };
}

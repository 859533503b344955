import { realpathSync } from 'node:fs';
import { dirname, extname, isAbsolute, join } from 'node:path';
import { decodeLines } from '../../core/decode.ts';
import { GradewrightError } from '../../core/errors.ts';
import { findOnPath, isExecutable } from '../../core/find-on-path.ts';
import type { Submission, SubmittedFile } from '../../core/submission.ts';
import type { Sandbox } from '../../sandbox/bubblewrap.ts';
import type { Built } from '../../sandbox/build.ts';
import { runBuild } from '../../sandbox/build.ts';
import { CAN_SEE_READS } from '../../sandbox/reads.ts';
import { startProcess } from '../../session/process-session.ts';
import { endedSession, printsMuch } from '../../session/session.ts';
import { TimeoutBudget } from '../../session/timeout-budget.ts';
import { chooseEntryFile, isPutAside } from '../choose-entry.ts';
import { doesNotCompile } from '../compile-errors.ts';
import { isDataFile } from '../data-files.ts';
import { nodeToolchain } from '../javascript/program.ts';
import type { Program, ProgramSpec } from '../program.ts';
import { PLAIN_NOTATION } from '../program.ts';
import { findPython } from '../python/interpreter.ts';
import { peakReporter } from './peak.ts';

const ENTRY = '{entry}';
const OVERHEAD = { cpuSeconds: 1, memoryMegabytes: 128, threads: 32, processes: 1 };

/** A language with no folder of its own, given by how to build and run it. */
export interface Commands {
  build?: string[];
  run: string[];
  /** Folders outside the system's own that the commands need to read. */
  toolchain?: string[];
}

interface Resolved {
  command: string[];
  toolchain: string[];
}

/** A program in any language, built and run by the assignment's own commands. */
export async function prepareCommand(
  submission: Submission,
  spec: ProgramSpec,
  commands: Commands,
  sandbox: Sandbox | undefined,
): Promise<Program> {
  const needsEntry = [...(commands.build ?? []), ...commands.run].some((word) => word.includes(ENTRY));
  const extension = /\.\w+$/.exec(spec.entry)?.[0] ?? '';
  const entry = needsEntry ? chooseEntryFile(submission, spec, extension ? [extension] : ['']) : undefined;
  const fill = (words: string[], helpers: string[] = []): Resolved => {
    // A leading "./" keeps a file's name from being read as an option.
    const filled = words.flatMap((word) => [
      word.replaceAll(ENTRY, () => `./${entry?.file.path}`),
      ...(word === ENTRY ? helpers.map((path) => `./${path}`) : []),
    ]);
    const { command, toolchain } = resolveCommand(filled);
    return { command, toolchain: [...toolchain, ...(commands.toolchain ?? [])] };
  };
  const run = fill(commands.run);
  const files = Object.fromEntries(submission.files.map(({ path, bytes }) => [path, bytes]));
  const build = async (helpers: string[]): Promise<Built | { files: typeof files }> =>
    commands.build ? runBuild({ ...fill(commands.build, helpers), sandbox, limits: spec.limits }, files) : { files };
  let built = await build([]);
  // A program in several files needs them all on the compiler's command line.
  const helpers = entry ? helpersOf(entry.file, submission) : [];
  if ('complaint' in built && helpers.length > 0 && commands.build?.includes(ENTRY)) {
    const whole = await build(helpers);
    if ('files' in whole) built = whole;
  }
  const compileErrors = 'complaint' in built ? [{ message: built.complaint }] : [];
  const made = Object.entries<Uint8Array>('files' in built ? built.files : {});
  // C's stdio holds a prompt back unless it is writing to a terminal.
  const unbuffered = CAN_SEE_READS && findOnPath('stdbuf') ? ['stdbuf', '-o0'] : [];
  const reporter = peakReporter();
  const timeouts = new TimeoutBudget(spec.limits);
  return {
    notes: entry?.notes ?? [],
    deviations: entry?.deviations ?? [],
    compileErrors,
    sources: new Map(entry ? [[entry.file.path, decodeLines(entry.file.bytes)]] : []),
    notation: PLAIN_NOTATION,
    seesReads: CAN_SEE_READS,
    start: async (request) => {
      if (compileErrors.length > 0) return endedSession(doesNotCompile(compileErrors));
      const recipe = {
        sandbox,
        command: [...reporter, ...(printsMuch(request) ? [] : unbuffered), ...run.command, ...(request.args ?? [])],
        env: {
          PYTHONUNBUFFERED: printsMuch(request) ? '' : '1',
          PYTHONDONTWRITEBYTECODE: '1',
          PYTHONHASHSEED: String(request.reordered ? request.seed : 0),
        },
        toolchain: run.toolchain,
        runtime: [],
        code: Object.fromEntries(made.filter(([path]) => !isDataFile(path))),
        data: Object.fromEntries(made.filter(([path]) => isDataFile(path))),
        overhead: OVERHEAD,
        timeouts,
        driver: reporter.length > 0 ? {} : undefined,
        locate: () => undefined,
      };
      return startProcess(recipe, request);
    },
    standalone: () => ({ files: Object.fromEntries(made), command: () => run.command, runsInFolder: true }),
    close: async () => undefined,
  };
}

function helpersOf(entry: SubmittedFile, { files }: Submission): string[] {
  const isHelper = ({ path, bytes }: SubmittedFile): boolean =>
    extname(path) === extname(entry.path) && !isPutAside(path) && !/\bmain\s*\(/.test(decodeLines(bytes));
  return files.filter((file) => file !== entry && isHelper(file)).map(({ path }) => path);
}

/** Finds a command's program now, so that a missing compiler is the grader's failure and not the student's. */
export function resolveCommand([name = '', ...args]: string[]): Resolved {
  if (name === 'node') return { command: [process.execPath, ...args], toolchain: nodeToolchain() };
  if (/^python3?$/.test(name)) {
    const { executable, toolchain } = findPython();
    return { command: [executable, ...args], toolchain };
  }
  if (!isAbsolute(name) && /[/\\]/.test(name)) return { command: [name, ...args], toolchain: [] };
  const path = isAbsolute(name) ? name : findOnPath(name);
  if (!path || !isExecutable(path))
    throw new GradewrightError(`The assignment needs the command "${name}", which is not installed here.`);
  const folders = [path, realpathSync(path)].map(dirname);
  return {
    command: [path, ...args],
    toolchain: folders.flatMap((bin) => (bin.endsWith('/bin') ? [bin, join(bin, '../lib')] : [path])),
  };
}

import { once } from 'node:events';
import { closeSync, mkdtempSync, openSync, realpathSync } from 'node:fs';
import { constants } from 'node:os';
import { delimiter, dirname, isAbsolute, join } from 'node:path';
import type { Duplex, Readable, Writable } from 'node:stream';
import { execa } from 'execa';
import { discardFolder, temporaryRoot } from '../core/temporary.ts';
import { type Sandbox, sandboxOptions, WORK_FOLDER } from './bubblewrap.ts';
import { INPUT_FILE, InputFile } from './input-file.ts';
import type { Limits } from './limits.ts';
import { childrenOf, numberedFolders, sessionLister } from './processes.ts';
import { Scratch } from './scratch.ts';

export interface Launch {
  sandbox: Sandbox | undefined;
  command: string[];
  env?: Record<string, string>;
  toolchain: string[];
  runtime: string[];
  limits: Limits;
  /** It maps far more memory than it uses, so only the watchdog holds it to the memory limit. */
  reservesAddresses?: boolean;
  /** It starts no other process, and must not reach its own memory or open files through /proc. */
  hidesProc?: boolean;
  /** What its stdin holds, as a file. Nothing can then be typed to it. */
  input?: Uint8Array;
  /** It serves several runs, whose input it gets through `offerInput`. */
  servesRuns?: boolean;
  /** Put in the working folder before the command starts. */
  plant?(scratch: Scratch): void;
}

export interface Listeners {
  stdout(text: string): void;
  stderr(text: string): void;
}

/** A process in a working folder of its own, with everything that it starts. */
export interface Contained {
  /** Call it at once, so that nothing is missed. */
  listen(listeners: Listeners): void;
  write(text: string): void;
  endInput(): void;
  /** For one that `servesRuns`. Gives the path at which it finds these bytes, until the next call. */
  offerInput(bytes?: Uint8Array): string;
  scratch: Scratch;
  /** Its exit status, as a shell would give it, once its output has been read. */
  exited: Promise<number>;
  processFolders(): string[];
  /** Resolves once every process is gone. The folder can still be read. */
  kill(): Promise<void>;
  /** Kills it and deletes the folder. */
  dispose(): Promise<void>;
}

/** Room for a runtime's own threads and memory. The kernel's limits only back up the watchdog's. */
const SPARE_THREADS = 256;
const SPARE_MEGABYTES = 1536;
/** Holds the command back until its folder is open and planted. */
const GATE = 'echo >&4 && read -r go <&4 && exec "$@" 3>&- 4>&-';

const cleanups = new Set<() => void>();
process.once('exit', () => {
  for (const cleanup of cleanups) cleanup();
});

export const KILLED = 'its process was killed from outside';

/** Whether an exit status says that something else on this machine ended the process. */
export function wasKilled(status: number): boolean {
  return (['SIGKILL', 'SIGTERM', 'SIGINT', 'SIGHUP'] as const).some((name) => status === 128 + constants.signals[name]);
}

export function launch(request: Launch): Promise<Contained> {
  return request.sandbox ? launchInSandbox(request, request.sandbox) : launchOpenly(request);
}

/** `more` adds options for bubblewrap, and a filter on system calls. `pid` is that of the sandbox's first process. */
export async function launchInSandbox(
  request: Launch,
  sandbox: Sandbox,
  more?: { options: string[]; filter: Buffer },
): Promise<Contained & { pid: number }> {
  const { limits, toolchain, runtime, command } = request;
  const backstops = [
    '--core=0',
    `--fsize=${Math.ceil(limits.fileMegabytes * 2 ** 20)}`,
    `--nproc=${limits.threads + limits.processes + SPARE_THREADS}`,
    ...(request.reservesAddresses ? [] : [`--data=${Math.ceil((limits.memoryMegabytes + SPARE_MEGABYTES) * 2 ** 20)}`]),
    '--nofile=1024',
  ];
  const inputFile = inputFileFor(request);
  const options = sandboxOptions(
    sandbox,
    {
      toolchain,
      runtime,
      diskMegabytes: limits.diskMegabytes,
      onlyProgram: request.hidesProc ? command[0] : undefined,
      hasSharedMemory: !request.servesRuns,
    },
    [
      ...(inputFile ? ['--ro-bind', inputFile.path, INPUT_FILE] : []),
      ...(more ? [...more.options, '--seccomp', '5'] : []),
    ],
  );
  const path = [...toolchain.filter((folder) => folder.endsWith('/bin')), '/usr/local/bin', '/usr/bin', '/bin'];
  const gateScript = request.input ? `${GATE} <${INPUT_FILE}` : GATE;
  const child = execa(
    sandbox.bwrap,
    [...options, '--info-fd', '3', 'sh', '-c', gateScript, 'sh', 'prlimit', ...backstops, '--', ...command],
    {
      ...SPAWN_OPTIONS,
      env: environment(request, WORK_FOLDER, path.join(':')),
      stdio: ['pipe', 'pipe', 'pipe', 'pipe', 'pipe', more?.filter ?? 'ignore'],
    },
  );
  const [info, gate] = child.stdio.slice(3) as unknown as [Readable, Duplex];
  let [described, complaint] = ['', ''];
  info.on('data', (chunk) => (described += chunk));
  const started = Promise.all([once(gate, 'data'), once(info, 'close')]);
  const noteComplaint = (chunk: Buffer): string => (complaint += chunk);
  child.stderr.on('data', noteComplaint);
  if (!(await Promise.race([started, child.then(() => undefined)]))) {
    inputFile?.close();
    throw new Error(`the sandbox did not start: ${complaint.trim()}`);
  }
  inputFile?.unlink();
  child.stderr.off('data', noteComplaint).pause();

  const init = Number(/"child-pid": *(\d+)/.exec(described)?.[1]);
  // An open folder outlives the sandbox, so what a program wrote can be read after it has ended.
  const folder = openSync(`/proc/${init}/root${WORK_FOLDER}`, 'r');
  const proc = `/proc/${init}/root/proc`;
  const contained = await contain(request, child, new Scratch(`/proc/self/fd/${folder}`), {
    processFolders: () =>
      request.hidesProc
        ? childrenOf(init).map((pid) => `/proc/${pid}`)
        : numberedFolders(proc).filter((folder) => folder !== `${proc}/1`),
    // The kernel ends every process of a namespace with its first one.
    kill: () => child.exitCode === null && child.signalCode === null && signal(init),
    remove: () => {
      closeSync(folder);
      inputFile?.close();
    },
    offerInput: (bytes) => {
      inputFile?.fill(bytes);
      return INPUT_FILE;
    },
  });
  gate.write('\n');
  return { ...contained, pid: init };
}

async function launchOpenly(request: Launch): Promise<Contained> {
  const folder = realpathSync(mkdtempSync(join(temporaryRoot(), 'gradewright-')));
  const inputFile = inputFileFor(request);
  const remove = (): void => {
    inputFile?.close();
    discardFolder(folder);
  };
  // Where the grader is root in a container with no sandbox, another user keeps the program away from its files.
  const uid = Number(process.env.GRADEWRIGHT_RUN_AS) || undefined;
  const scratch = new Scratch(folder, uid);
  try {
    request.plant?.(scratch);
  } catch (error) {
    remove();
    throw error;
  }
  const [command = '', ...args] = request.command;
  const path = [...(isAbsolute(command) ? [dirname(command)] : []), process.env.PATH].join(delimiter);
  const stdin = request.input && inputFile ? openSync(inputFile.path, 'r') : 'pipe';
  const child = execa(command, args, {
    ...SPAWN_OPTIONS,
    stdin: stdin as 'pipe',
    uid,
    gid: uid,
    cwd: folder,
    env: environment(request, folder, path),
  });
  if (stdin !== 'pipe') closeSync(stdin);
  const { pid } = child;
  if (pid === undefined) {
    remove();
    throw new Error(`${command} did not start: ${(await child).code}`);
  }
  const kill = (): unknown => (process.platform === 'win32' ? child.kill('SIGKILL') : signal(-pid));
  // What it left running would otherwise hold its output open.
  child.once('exit', kill);
  return contain({ ...request, plant: undefined }, child, scratch, {
    processFolders: sessionLister(pid),
    kill,
    remove,
    offerInput: (bytes) => {
      inputFile?.fill(bytes);
      return inputFile?.path ?? '';
    },
  });
}

function inputFileFor({ input, servesRuns }: Launch): InputFile | undefined {
  const file = input || servesRuns ? new InputFile() : undefined;
  file?.fill(input);
  return file;
}

/** In a group of its own, Ctrl-C reaches only the grader, so an interrupted run is never graded as a crash. */
const SPAWN_OPTIONS = {
  buffer: false,
  reject: false,
  extendEnv: false,
  detached: process.platform !== 'win32',
} as const;

interface Child extends Promise<{ exitCode?: number; signal?: NodeJS.Signals }> {
  stdin: Writable | null;
  stdout: Readable;
  stderr: Readable;
  once(event: 'exit', listener: () => void): unknown;
}

interface Handles extends Pick<Contained, 'processFolders' | 'offerInput'> {
  kill(): unknown;
  remove(): void;
}

async function contain(request: Launch, child: Child, scratch: Scratch, handles: Handles): Promise<Contained> {
  const { stdin, stdout, stderr } = child;
  const gone = new Promise<void>((resolve) => child.once('exit', resolve));
  const cleanup = (): void => {
    if (!cleanups.delete(cleanup)) return;
    handles.kill();
    handles.remove();
  };
  cleanups.add(cleanup);
  // Typing to a program that has ended is no error.
  stdin?.on('error', () => undefined);
  const kill = async (): Promise<void> => {
    handles.kill();
    await gone;
  };
  const dispose = async (): Promise<void> => {
    await kill();
    for (const stream of [stdin, stdout, stderr]) stream?.destroy();
    cleanup();
  };
  try {
    request.plant?.(scratch);
  } catch (error) {
    await dispose();
    throw error;
  }
  const exited = child.then(({ exitCode, signal }) => exitCode ?? 128 + (signal ? constants.signals[signal] : 0));
  return {
    listen: (listeners) => {
      stdout.setEncoding('utf8').on('data', listeners.stdout).resume();
      stderr.setEncoding('utf8').on('data', listeners.stderr).resume();
    },
    write: (text) => void stdin?.write(text),
    endInput: () => void stdin?.end(),
    offerInput: handles.offerInput,
    scratch,
    exited,
    kill,
    dispose,
    processFolders: handles.processFolders,
  };
}

function environment({ env }: Launch, home: string, path: string): Record<string, string> {
  const windows = process.env.SystemRoot ? { SystemRoot: process.env.SystemRoot, TEMP: home, TMP: home } : {};
  return { PATH: path, HOME: home, TMPDIR: home, LANG: 'C.UTF-8', TZ: 'UTC', ...(windows as object), ...env };
}

export function signal(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL');
  } catch {
    // It has already ended.
  }
}

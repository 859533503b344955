import type { SourceLine } from '../core/result.ts';
import { KILLED, type Launch, launch, wasKilled } from '../sandbox/launch.ts';
import type { SandboxPool } from '../sandbox/pool.ts';
import { CAN_SEE_READS } from '../sandbox/reads.ts';
import type { FileContents } from '../sandbox/scratch.ts';
import { FORBIDDEN_CALL } from '../sandbox/system-calls.ts';
import { isOverMemory, type Overhead, watch } from '../sandbox/watchdog.ts';
import { MessageReader, newToken } from './messages.ts';
import { ReadWatch } from './read-watch.ts';
import { withSecondTry } from './replay.ts';
import type { Ending, RunRequest, Session } from './session.ts';
import { entryPointOf, filesAtStart, isWholeProgram } from './session.ts';
import type { TimeoutBudget } from './timeout-budget.ts';
import { Turns } from './turns.ts';

const MAX_PLANNED_LENGTH = 8000;
const STDERR_TAIL = 4000;
const SIGNAL_NAMES: Record<number, string> = {
  134: 'Abort',
  136: 'Arithmetic error',
  139: 'Segmentation fault',
};
const FILE_TOO_LARGE = 153;

/** How to run a program as a process of its own. */
export interface ProcessRecipe
  extends Pick<Launch, 'sandbox' | 'command' | 'env' | 'toolchain' | 'runtime' | 'reservesAddresses'> {
  /** Without one, each run gets a new sandbox. */
  pool?: SandboxPool;
  code: FileContents;
  data: FileContents;
  overhead: Overhead;
  timeouts: TimeoutBudget;
  /** What to tell the driver that the command starts, if it starts one. */
  driver?: Record<string, unknown>;
  /** Whether that driver says when the program reads, and takes steered draws. */
  ownsKeyboard?: boolean;
  maxLaps?: number;
  /** Only these are read back, from a folder that a build may have filled. */
  keptFiles?(path: string): boolean;
  locate(file: string, line: number): SourceLine | undefined;
  /** Reads a crash out of stderr and the exit status, for a runtime that reports it only there. */
  readCrash?(stderr: string, status: number): Ending | undefined;
}

export async function startProcess(recipe: ProcessRecipe, request: RunRequest): Promise<Session> {
  let wasRefused = false;
  const session = await startOnce(recipe, request, () => (wasRefused = true));
  if (!recipe.pool) return session;
  return withSecondTry(
    session,
    () => wasRefused,
    () => startProcess({ ...recipe, pool: undefined }, request),
  );
}

/** `onRefusal` is called if the run makes a system call that only a sandbox of its own allows. */
async function startOnce(recipe: ProcessRecipe, request: RunRequest, onRefusal: () => void): Promise<Session> {
  const allowance = recipe.timeouts.allow(entryPointOf(request));
  const { limits } = allowance;
  const token = newToken();
  // They travel in the environment, which has little room.
  const plannedLines =
    recipe.pool && recipe.ownsKeyboard && `${request.plannedLines}`.length < MAX_PLANNED_LENGTH
      ? request.plannedLines
      : undefined;
  const process = await (recipe.pool ?? { launch }).launch({
    ...recipe,
    limits,
    input: request.input,
    env: {
      ...recipe.env,
      ...(recipe.driver && { GRADEWRIGHT_RUN: JSON.stringify({ ...recipe.driver, token, plannedLines }) }),
    },
    plant: (scratch) => {
      scratch.plant(filesAtStart(recipe.data, request));
      scratch.plant({ ...request.executables, ...recipe.code }, 0o755);
    },
  });
  const turns = new Turns({ request, allowance, locate: recipe.locate, maxLaps: recipe.maxLaps });
  const reader = new MessageReader(token);
  const reads = new ReadWatch(process, limits.wallSeconds, {
    isAlone: recipe.pool !== undefined,
    hasHost: recipe.ownsKeyboard === true,
  });
  let [stderr, inputEnded] = ['', request.input !== undefined];
  let hasStarted = !recipe.ownsKeyboard;
  process.listen({
    stdout: (chunk) => {
      reads.noteOutput();
      for (const message of reader.read(chunk)) {
        hasStarted ||= message.type === 'ready';
        if (message.type === 'peak' && isOverMemory(message.megabytes, { limits, overhead: recipe.overhead }))
          turns.end({ kind: 'limit', limit: 'memoryMegabytes' });
        if (message.type !== 'wait' || !inputEnded) turns.accept(message);
      }
    },
    stderr: (text) => {
      reads.noteOutput();
      stderr = (stderr + text).slice(-STDERR_TAIL);
      turns.accept({ type: 'stderr', text });
    },
  });
  void process.exited.then((status) => {
    if (recipe.pool && status === FORBIDDEN_CALL && !turns.ending) {
      onRefusal();
      turns.end({ kind: 'tampered' });
    } else if (wasKilled(status)) turns.fail(KILLED);
    else if (!hasStarted)
      turns.fail(`its runtime did not start: ${turns.lastLine || `it ended with status ${status}`}`);
    else turns.end(recipe.readCrash?.(stderr, status) ?? endingOf(status, request));
  });
  const stopWatching = watch({
    process,
    limits,
    overhead: recipe.overhead,
    ...turns.timing,
    isWaiting: () => turns.waiting,
    isStarting: () => !hasStarted,
    onSleepLeft: (seconds) => (reads.secondsLeft = seconds),
    onBreach: (limit) =>
      hasStarted ? turns.end({ kind: 'limit', limit }) : turns.fail('its runtime did not start in time'),
  });

  return {
    async next() {
      if (CAN_SEE_READS && !inputEnded) reads.start(() => turns.accept({ type: 'wait' }));
      const turn = await turns.next().finally(() => reads.stop());
      if (!turn.ending) return turn;
      stopWatching();
      await process.kill();
      const limit = process.scratch.breach(limits);
      return limit ? { ...turn, ending: { kind: 'limit', limit } } : turn;
    },
    type(line) {
      if (turns.wasAnswered) return;
      turns.waiting = false;
      process.write(`${line}\n`);
    },
    endInput() {
      [turns.waiting, inputEnded] = [false, true];
      process.endInput();
    },
    steer(load) {
      if (recipe.ownsKeyboard) process.write(`\0${token}${JSON.stringify(load)}\n`);
    },
    files: () => process.scratch.dataFiles(recipe.keptFiles ?? ((name) => !Object.hasOwn(recipe.code, name))),
    plant: (files) => process.scratch.plant(files),
    close() {
      stopWatching();
      reads.close();
      return process.dispose();
    },
  };
}

function endingOf(status: number, request: RunRequest): Ending {
  if (status === FILE_TOO_LARGE) return { kind: 'limit', limit: 'fileMegabytes' };
  const error = SIGNAL_NAMES[status];
  if (error) return { kind: 'crash', error, message: '' };
  return status === 0 && isWholeProgram(request) ? { kind: 'finished' } : { kind: 'exit', status };
}

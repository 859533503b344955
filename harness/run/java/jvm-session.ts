import type { SourceLine } from '../../core/result.ts';
import type { Patience } from '../limits.ts';
import { HAS_PROC } from '../sandbox/processes.ts';
import type { FileContents } from '../sandbox/scratch.ts';
import type { Ending, RunRequest, Session } from '../session.ts';
import { Turns } from '../turns.ts';
import { watch } from '../watchdog.ts';
import type { Habits } from './habits.ts';
import { JVM_OVERHEAD, type Jvm } from './jvm.ts';
import type { Target } from './signatures.ts';

/** An abandoned run keeps its thread and its memory, so a JVM takes only so many. */
const MAX_ABANDONED = 100;

export interface JvmProgram {
  /** Redirected class files in base 64, by binary name. */
  classes: Record<string, string>;
  data: FileContents;
  habits: Habits;
  patience: Patience;
  startJvm(): Promise<Jvm>;
  locate(file: string, line: number): SourceLine | undefined;
}

interface Loaded {
  jvm: Jvm;
  abandoned: number;
}

/** What the host needs to know to make one call, in the fast path or the plain one. */
export function invocationOf(target: Target, { call, args = [] }: RunRequest): Record<string, unknown> {
  return { ...target, args: call ? call.args : [args], leftoverNewline: call?.leftoverNewline ?? false };
}

/** Runs one submission's sessions in a JVM that it keeps for as long as nothing is left behind in it. */
export class JvmSessions {
  readonly #program: JvmProgram;
  readonly #idle: Loaded[] = [];

  constructor(program: JvmProgram) {
    this.#program = program;
  }

  async start(target: Target, request: RunRequest): Promise<Session> {
    const { data, habits, patience, locate } = this.#program;
    const loaded = await this.#take();
    const { jvm } = loaded;
    const { scratch } = jvm.process;
    const entryPoint = target.method ?? 'main';
    const limits = patience.limitsFor(entryPoint);
    try {
      scratch.plant({ ...data, ...request.files });
    } catch (error) {
      await jvm.dispose();
      throw error;
    }

    const turns = new Turns({ request, limits, locate, onBreach: (limit) => patience.noteBreach(entryPoint, limit) });
    let reusable = false;
    jvm.onMessage = (message) => {
      reusable = message.type === 'end' && !turns.ending ? message.reusable === true : reusable;
      turns.accept(message);
    };
    jvm.onExit = (status) => turns.end({ kind: 'exit', status });
    const stopWatching = watch({
      process: jvm.process,
      limits,
      overhead: { ...JVM_OVERHEAD, threads: JVM_OVERHEAD.threads + loaded.abandoned },
      isWaiting: () => turns.waiting,
      reportedCpu: () => jvm.reportedCpu,
      onBreach: (limit) => turns.end({ kind: 'limit', limit }),
    });
    const { seed, loadedDice = false } = request;
    jvm.send({
      run: {
        ...invocationOf(target, request),
        seed,
        loadedDice,
        unbuffered: habits.writesDirectly,
        reportCpu: !HAS_PROC,
      },
    });

    const answer = (command: object): void => {
      if (!turns.waiting || turns.ending) return;
      turns.waiting = false;
      jvm.send(command);
    };
    return {
      next: async () => {
        const turn = await turns.next();
        if (!turn.ending) return turn;
        stopWatching();
        if (!reusable || habits.needsOwnJvm) await jvm.process.kill();
        const limit = scratch.breach(limits);
        return limit ? { ...turn, ending: { kind: 'limit', limit } satisfies Ending } : turn;
      },
      type: (line) => answer({ line }),
      endInput: () => answer({ endInput: true }),
      loadDice: (load) => void (turns.waiting && !turns.ending && jvm.send(load)),
      files: () => scratch.texts(),
      plant: (files) => scratch.plant(files),
      close: async () => {
        if (turns.waiting && !turns.ending && !habits.needsOwnJvm) {
          answer({ stop: true });
          await turns.next();
        }
        stopWatching();
        if (turns.ending?.kind !== 'finished' && turns.ending?.kind !== 'crash') loaded.abandoned++;
        const isClean =
          reusable && !habits.needsOwnJvm && turns.ending?.kind !== 'limit' && loaded.abandoned < MAX_ABANDONED;
        if (isClean && scratch.wipe()) this.#idle.push(loaded);
        else await jvm.dispose();
      },
    };
  }

  async close(): Promise<void> {
    await Promise.all(this.#idle.splice(0).map(({ jvm }) => jvm.dispose()));
  }

  async #take(): Promise<Loaded> {
    const idle = this.#idle.pop();
    if (idle?.jvm.alive) return idle;
    await idle?.jvm.dispose();
    const jvm = await this.#program.startJvm();
    jvm.send({ classes: this.#program.classes });
    return { jvm, abandoned: 0 };
  }
}

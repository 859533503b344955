import type { SourceLine } from '../../core/result.ts';
import { KILLED, wasKilled } from '../../sandbox/launch.ts';
import { HAS_PROC } from '../../sandbox/processes.ts';
import type { FileContents } from '../../sandbox/scratch.ts';
import type { Overhead } from '../../sandbox/watchdog.ts';
import { watch } from '../../sandbox/watchdog.ts';
import { type Ending, filesAtStart, type RunRequest, type Session } from '../../session/session.ts';
import { shareOfTime, type TimeAllowance } from '../../session/timeout-budget.ts';
import { Turns } from '../../session/turns.ts';
import { type Jvm, mayBeJvmsFault, type WarmJvm } from './jvm.ts';
import { AFTER_A_NUMBER } from './scanner-state.ts';
import { runSeries } from './series.ts';
import type { Target } from './signatures.ts';
import type { CodeTraits } from './traits.ts';

/** An abandoned run keeps its thread and its memory, so a JVM takes only so many. */
const MAX_ABANDONED = 200;
/** Past this, a new JVM is cheaper than waiting for a run that is no longer wanted. */
const MAX_REST_MILLISECONDS = 150;

export interface JvmProgram {
  /** Redirected class files in base 64, by binary name. */
  classes: Record<string, string>;
  data: FileContents;
  traits: CodeTraits;
  overhead: Overhead;
  allow(request: RunRequest): TimeAllowance;
  /** Set for a self-contained program: the JVMs that others like it have finished with. */
  passedOn?: WarmJvm[];
  startJvm(): Promise<Jvm>;
  locate(file: string, line: number): SourceLine | undefined;
}

/** What the host needs to know to make one call, in the fast path or the plain one. */
export function invocationOf(target: Target, { call, args = [] }: RunRequest): Record<string, unknown> {
  return {
    ...target,
    args: call
      ? call.args.flatMap((each) => (each.kind === 'keyboard' ? [] : [each.value]))
      : [['list', args.map((word) => ['text', word])]],
    leftoverNewline: call?.variant === AFTER_A_NUMBER,
  };
}

/** Runs one submission's sessions in a JVM that it keeps for as long as nothing is left behind in it. */
export class JvmSessions {
  readonly #program: JvmProgram;
  readonly #idle: WarmJvm[] = [];
  /** A program that has cost one JVM is not given the warm ones of others. */
  #hasSpoiltOne = false;

  constructor(program: JvmProgram) {
    this.#program = program;
  }

  async start(target: Target, request: RunRequest): Promise<Session & { isSecondHand: boolean }> {
    const { data, traits, locate, overhead } = this.#program;
    const loaded = await this.#take();
    const { jvm } = loaded;
    const { scratch } = jvm.process;
    const allowance = this.#program.allow(request);
    const { limits } = allowance;
    const planted = filesAtStart(data, request);
    let mayUseFiles =
      traits.usesFiles ||
      !this.#program.passedOn ||
      Boolean(request.example ?? request.tests) ||
      Object.keys(planted).length > 0;
    let inputFile: string | undefined;
    try {
      scratch.plant(planted);
      inputFile = request.input && jvm.process.offerInput(request.input);
    } catch (error) {
      await jvm.dispose();
      throw error;
    }

    const turns = new Turns({ request, allowance, locate });
    let [reusable, hasInputEnded, hasReportedAll] = [false, false, false];
    jvm.onMessage = (message) => {
      reusable = message.type === 'end' && !turns.ending ? message.reusable === true : reusable;
      if (message.type === 'end' && message.abandoned) loaded.abandoned++;
      if (message.type === 'wait' && hasInputEnded) jvm.send({ endInput: true });
      else turns.accept(message);
    };
    // The program's own exit is redirected, so it ends the JVM only through reflection. A signal is never its doing.
    jvm.onExit = (status) =>
      status > 128 && status < 160
        ? turns.fail(wasKilled(status) ? KILLED : 'the JVM crashed')
        : turns.end({ kind: 'exit', status });
    const stopWatching = watch({
      process: jvm.process,
      limits,
      overhead: { ...overhead, threads: overhead.threads + loaded.abandoned },
      ...turns.timing,
      isWaiting: () => turns.waiting,
      reportedCpu: () => jvm.reportedCpu,
      onBreach: (limit) => turns.end({ kind: 'limit', limit }),
    });
    jvm.send({ run: { ...this.#commandFor(target, request), inputFile, isLineByLine: request.isLineByLine } });

    const answer = (command: object): void => {
      if (!turns.waiting || turns.ending) return;
      turns.waiting = false;
      jvm.send(command);
    };
    return {
      isSecondHand: loaded.isSecondHand,
      next: async () => {
        const turn = await turns.next();
        hasReportedAll = turn.report?.kind === 'step' && turn.report.index + 1 === request.example?.steps.length;
        if (!turn.ending) return turn;
        stopWatching();
        if (!reusable || traits.needsOwnJvm) await jvm.process.kill();
        const limit = mayUseFiles && scratch.breach(limits);
        return limit ? { ...turn, ending: { kind: 'limit', limit } satisfies Ending } : turn;
      },
      type: (line) => void (turns.wasAnswered || answer({ line })),
      endInput: () => {
        hasInputEnded = true;
        answer({ endInput: true });
      },
      steer: (load) => void (turns.waiting && !turns.ending && jvm.send(load)),
      files: () => scratch.dataFiles(),
      plant: (files) => {
        mayUseFiles = true;
        scratch.plant(files);
      },
      close: async () => {
        // A run that is left after a wrong turn has gone on with its planned lines, and is as a rule near its end.
        if (turns.wasAnswered) await turns.comeToRest(MAX_REST_MILLISECONDS);
        const isSound = !traits.needsOwnJvm && turns.ending?.kind !== 'limit' && !mayBeJvmsFault(turns.ending);
        // An example's last report comes just before its end, and the JVM is worth waiting for.
        if (isSound && !turns.waiting && !turns.ending && hasReportedAll) await turns.next().catch(() => undefined);
        if (isSound && turns.waiting && !turns.ending) {
          answer({ stop: true });
          await turns.comeToRest(MAX_REST_MILLISECONDS);
        }
        stopWatching();
        jvm.onExit = () => undefined;
        if (inputFile) jvm.process.offerInput();
        await this.#giveBack(loaded, isSound && reusable && (!mayUseFiles || scratch.reset()));
      },
    };
  }

  /** Makes runs before they are asked for, and gives those that ended. Only for a self-contained program with no files. */
  async runAhead(runs: { name: string; target: Target; request: RunRequest }[]): Promise<Map<string, Turns>> {
    const [first] = runs;
    if (!first) return new Map();
    const { locate, overhead, allow } = this.#program;
    const allowance = allow(first.request);
    const series = runs.map(({ name, target, request }) => ({
      name,
      command: this.#commandFor(target, request),
      turns: new Turns({ request, allowance, locate }),
    }));
    const warm = await this.#take();
    // A slow run gains nothing from a series, and an endless one must not use up its time twice.
    const { ended, isSound } = await runSeries(warm, series, shareOfTime(allowance.limits, 0), overhead);
    await this.#giveBack(warm, isSound);
    return ended;
  }

  async close(): Promise<void> {
    const { passedOn, traits } = this.#program;
    const idle = this.#idle.splice(0);
    for (const warm of idle) {
      if (passedOn && !(traits.usesFiles && warm.jvm.holdsMuch())) passedOn.push({ ...warm, isSecondHand: true });
      else await warm.jvm.dispose();
    }
  }

  #commandFor(target: Target, request: RunRequest): object {
    const { seed, secondsAhead, steerable = false, steering, plannedLines } = request;
    const unbuffered = this.#program.traits.writesDirectly;
    return {
      ...invocationOf(target, request),
      seed,
      secondsAhead,
      steerable,
      steering,
      plannedLines,
      unbuffered,
      reportCpu: !HAS_PROC,
    };
  }

  async #giveBack(warm: WarmJvm, isSound: boolean): Promise<void> {
    if (isSound && warm.abandoned < MAX_ABANDONED) return void this.#idle.push(warm);
    this.#hasSpoiltOne ||= warm.abandoned < MAX_ABANDONED;
    await warm.jvm.dispose();
  }

  async #take(): Promise<WarmJvm> {
    const { passedOn, startJvm, classes, traits } = this.#program;
    const own = this.#idle.pop();
    const warm = own ??
      (this.#hasSpoiltOne ? undefined : passedOn?.pop()) ?? {
        jvm: await startJvm(),
        abandoned: 0,
        isSecondHand: false,
      };
    if (!warm.jvm.alive && (own || warm.isSecondHand)) return warm.jvm.dispose().then(() => this.#take());
    if (!own) warm.jvm.send({ classes, isStateless: traits.isStateless && passedOn !== undefined });
    return warm;
  }
}

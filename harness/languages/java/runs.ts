import type { Limits } from '../../sandbox/limits.ts';
import { HAS_PROC } from '../../sandbox/processes.ts';
import { withSecondTry } from '../../session/replay.ts';
import type { RunRequest, Session, Turn } from '../../session/session.ts';
import { endedSession, entryPointOf } from '../../session/session.ts';
import { isTimeout, shareOfTime, type TimeoutBudget } from '../../session/timeout-budget.ts';
import type { Turns } from '../../session/turns.ts';
import type { JvmKind } from './host-build.ts';
import { JVM_OVERHEAD, type Jvm, mayBeJvmsFault, STANDARD_OVERHEAD, type WarmJvm } from './jvm.ts';
import { type JvmProgram, JvmSessions } from './jvm-session.ts';
import type { Target } from './signatures.ts';

/** A run that needs more than this share of its time on a tuned JVM moves to a standard one. */
const TUNED_SHARE = 1 / 2;
/** A series is held in memory. */
const MAX_AHEAD = 150;

export interface JavaRunTools {
  startJvm(kind: JvmKind): Promise<Jvm>;
  /** The JVMs that self-contained programs hand on to each other, by kind. Without it, this program gets its own. */
  passedOn?: Partial<Record<JvmKind, WarmJvm[]>>;
  /** With these, the runs that the checks foresee are made in one go, when the first of them is asked for. */
  ahead?: { foreseen(): RunRequest[]; targetOf(request: RunRequest): Target | undefined };
}

/**
 * One submission's runs. Each starts on a JVM that is tuned to start fast and may have been used before. A failure
 * that either could explain costs nothing until it has happened again on a standard JVM of the submission's own.
 */
export class JavaRuns {
  readonly #tuned: JvmSessions;
  readonly #standard: JvmSessions;
  /** The entry points that have needed the standard JVM. */
  readonly #demanding = new Set<string>();
  readonly #madeAhead: ((request: RunRequest) => Promise<Turns | undefined>) | undefined;

  constructor(
    program: Pick<JvmProgram, 'classes' | 'data' | 'traits' | 'locate'>,
    { limits, timeouts }: { limits: Limits; timeouts: TimeoutBudget },
    { startJvm, passedOn, ahead }: JavaRunTools,
  ) {
    const kind = program.traits.hashesByIdentity ? 'steady' : 'tuned';
    this.#tuned = new JvmSessions({
      ...program,
      overhead: JVM_OVERHEAD,
      allow: () => ({ limits: shareOfTime(limits, TUNED_SHARE), settle: (ending) => ending }),
      passedOn: passedOn?.[kind],
      startJvm: () => startJvm(kind),
    });
    this.#standard = new JvmSessions({
      ...program,
      overhead: STANDARD_OVERHEAD,
      allow: (request) => timeouts.allow(entryPointOf(request)),
      startJvm: () => startJvm('standard'),
    });
    const { traits, data } = program;
    const usesNoFiles = !traits.usesFiles && Object.keys(data).length === 0;
    // Without /proc, nothing could time a run in a series.
    if (ahead && passedOn && HAS_PROC && usesNoFiles && !traits.needsOwnJvm)
      this.#madeAhead = this.#runningAhead(ahead);
  }

  async start(target: Target, request: RunRequest): Promise<Session> {
    const entryPoint = entryPointOf(request);
    const onStandardJvm = (): Promise<Session> => this.#standard.start(target, request);
    if (request.reordered || request.tests?.isConfirming || this.#demanding.has(entryPoint)) return onStandardJvm();
    const made = await this.#madeAhead?.(request);
    if (made?.ending) return { ...endedSession(made.ending), next: () => made.next() };
    const session = await this.#tuned.start(target, request);
    const needsConfirming = ({ ending }: Turn): boolean => {
      const isDemanding = isTimeout(ending) || (ending?.kind === 'limit' && ending.limit === 'memoryMegabytes');
      if (isDemanding) this.#demanding.add(entryPoint);
      return isDemanding || (session.isSecondHand && mayBeJvmsFault(ending));
    };
    return withSecondTry(session, needsConfirming, onStandardJvm);
  }

  /** Hands on or ends the JVMs that it is not using. It can still start runs afterwards. */
  release(): Promise<void> {
    return this.#tuned.close();
  }

  async close(): Promise<void> {
    await Promise.all([this.#tuned.close(), this.#standard.close()]);
  }

  #runningAhead({
    foreseen,
    targetOf,
  }: NonNullable<JavaRunTools['ahead']>): (request: RunRequest) => Promise<Turns | undefined> {
    const [nameOfWanted, nameOfForeseen] = [runNamer(), runNamer()];
    let made: Promise<Map<string, Turns>> | undefined;
    return async (wanted) => {
      const wantedName = nameOfWanted(wanted);
      if (wantedName === undefined) return undefined;
      made ??= this.#tuned.runAhead(
        foreseen()
          .flatMap((request) => {
            const [name, target] = [nameOfForeseen(request), targetOf(request)];
            return name && target ? { name, target, request } : [];
          })
          .slice(0, MAX_AHEAD),
      );
      return (await made).get(wantedName);
    };
  }
}

/** Names each run that needs nothing from the grader once it has started. One that is asked for again gets a new name. */
function runNamer(): (request: RunRequest) => string | undefined {
  const repeats = new Map<string, number>();
  return (request) => {
    const { plannedLines, files = {}, steerable, reordered } = request;
    if (!plannedLines || steerable || reordered || Object.keys(files).length > 0) return undefined;
    const text = JSON.stringify(request);
    const repeat = repeats.get(text) ?? 0;
    repeats.set(text, repeat + 1);
    return `${repeat} ${text}`;
  };
}

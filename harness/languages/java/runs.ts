import type { Limits } from '../../sandbox/limits.ts';
import { HAS_PROC } from '../../sandbox/processes.ts';
import { isTimeout, type Patience, shareOfTime } from '../../session/patience.ts';
import { withSecondTry } from '../../session/replay.ts';
import type { RunRequest, Session, Turn } from '../../session/session.ts';
import { endedSession, entryPointOf } from '../../session/session.ts';
import type { Turns } from '../../session/turns.ts';
import type { JvmKind } from './host-build.ts';
import { JVM_OVERHEAD, type Jvm, mayBeJvmsFault, STANDARD_OVERHEAD, type WarmJvm } from './jvm.ts';
import { type JvmProgram, JvmSessions } from './jvm-session.ts';
import type { Target } from './signatures.ts';
import type { UsualRuns } from './usual-runs.ts';

/** A run that needs more than this share of its time on a tuned JVM moves to a standard one. */
const TUNED_SHARE = 1 / 2;

export interface JavaRunTools {
  startJvm(kind: JvmKind): Promise<Jvm>;
  /** The JVMs that self-contained programs hand on to each other, by kind. Without it, this program gets its own. */
  passedOn?: Partial<Record<JvmKind, WarmJvm[]>>;
  /** With these, the runs that most submissions make are made in one go, when the first of them is asked for. */
  ahead?: { usual: UsualRuns; foreseen(): RunRequest[]; targetOf(request: RunRequest): Target | undefined };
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
    program: Pick<JvmProgram, 'classes' | 'data' | 'habits' | 'locate'>,
    { limits, patience }: { limits: Limits; patience: Patience },
    { startJvm, passedOn, ahead }: JavaRunTools,
  ) {
    const kind = program.habits.hashesByIdentity ? 'steady' : 'tuned';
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
      allow: (request) => patience.allow(entryPointOf(request)),
      startJvm: () => startJvm('standard'),
    });
    const { habits, data } = program;
    const usesNoFiles = !habits.usesFiles && Object.keys(data).length === 0;
    // Without /proc, nothing could time a run in a series.
    if (ahead && passedOn && HAS_PROC && usesNoFiles && !habits.needsOwnJvm)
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
    usual,
    foreseen,
    targetOf,
  }: NonNullable<JavaRunTools['ahead']>): (request: RunRequest) => Promise<Turns | undefined> {
    const nameOf = usual.newNamer();
    let made: Promise<Map<string, Turns>> | undefined;
    return async (wanted) => {
      const wantedName = nameOf(wanted);
      if (wantedName === undefined) return undefined;
      made ??= this.#tuned.runAhead(
        usual.list(foreseen).flatMap(([name, request]) => {
          const target = targetOf(request);
          return target ? { name, target, request } : [];
        }),
      );
      return (await made).get(wantedName);
    };
  }
}

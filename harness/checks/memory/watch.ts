/** Makes another check's runs again on a build with the sanitizers, and keeps what they find. */
import { remembering } from '../../core/remember.ts';
import type { RunRecord } from '../../core/result.ts';
import type { LeakRule, Program } from '../../languages/program.ts';
import { endedCleanly } from '../../session/describe-ending.ts';
import type { Ending, MemoryFault, RunRequest, Session, Turn } from '../../session/session.ts';
import type { Part } from '../kind.ts';
import { runLogOf } from '../run-log.ts';
import type { Subject } from '../subject.ts';

/** What the runs of one part showed. With nothing, they were clean. */
export interface Watching {
  fault?: MemoryFault;
  /** What kept a run from being watched to its end. */
  stop?: Ending | 'asks';
  record?: RunRecord;
  /** The test in which it happened. */
  test?: string;
  /** Set where the sanitizers did not work. */
  trouble?: string;
}

export class MemoryWatch {
  readonly #subject: Subject;
  readonly #seen = new Map<RunRequest, Watching>();

  private constructor(subject: Subject, watched: Pick<Program, 'start'>) {
    const start: Program['start'] = async (request) => this.#observed(await watched.start(request), request);
    this.#subject = { ...subject, program: { ...subject.program, start }, notes: [], once: remembering() };
  }

  /** Nothing, where this machine has no sanitizers. */
  static of(subject: Subject, leaks: LeakRule): Promise<MemoryWatch | undefined> {
    return subject.once(`memory watch ${leaks}`, async () => {
      const watched = await subject.program.watchingMemory?.(leaks);
      return watched && new MemoryWatch(subject, watched);
    });
  }

  async over(part: Part, id: string): Promise<Watching> {
    const before = this.#seen.size;
    const verdict = await Promise.resolve(part.judge?.(this.#subject)).catch((error: unknown) => {
      if (![...this.#seen.values()].some(({ trouble }) => trouble)) throw error;
    });
    const log = runLogOf(this.#subject.program);
    // A check may try a whole program on input of its own, to learn its ways. Only the runs that it goes by count.
    const own = verdict?.runs?.length ? verdict.runs : [...log.keys()].filter(({ title }) => title === id);
    const cited = verdict?.status === 'passed' ? [] : own;
    const all = [...this.#seen.values()];
    // One that never started is cited by no verdict.
    const unstarted = all.slice(before).filter(({ stop }) => typeof stop === 'object' && stop.kind === 'unrunnable');
    const found = part.isCall
      ? all.slice(before)
      : cited.map((record) => ({ ...this.#seen.get(log.get(record)?.request as RunRequest), record }));
    return (
      all.find(({ trouble }) => trouble) ??
      found.find(({ fault }) => fault) ??
      found.find(({ stop }) => stop) ??
      unstarted[0] ??
      {}
    );
  }

  /** A check stops at the first thing that is wrong, or after an example's last step. Leaks show only at the very end. */
  #observed(session: Session, request: RunRequest): Session {
    const seen: Watching = {};
    this.#seen.set(request, seen);
    const lines = [...(request.plannedLines ?? [])];
    let [hasEnded, isWaiting] = [false, false];
    const next = async (): Promise<Turn> => {
      const turn = await session.next().catch((error: Error) => {
        seen.trouble = error.message;
        throw error;
      });
      [hasEnded, isWaiting] = [turn.ending !== undefined, !turn.ending && !turn.report];
      note(seen, turn);
      return turn;
    };
    const type = (line: string): void => {
      lines.shift();
      isWaiting = false;
      session.type(line);
    };
    const close = async (): Promise<void> => {
      try {
        while (!hasEnded && !seen.trouble && (!isWaiting || lines.length > 0)) {
          if (isWaiting) type(lines[0] as string);
          await next();
        }
        if (!hasEnded) seen.stop ??= 'asks';
      } finally {
        await session.close();
      }
    };
    return { ...session, next, type, close };
  }
}

function note(seen: Watching, { report, ending: last }: Turn): void {
  const test = report?.kind === 'test' ? report : undefined;
  const broken = report?.kind === 'step' ? report.broken : test?.compileErrors && test.message;
  const ending: Ending | undefined = broken ? { kind: 'unrunnable', message: broken } : (test?.ending ?? last);
  if (!ending || endedCleanly(ending) || seen.fault) return;
  if (ending.kind === 'crash' && ending.memory) [seen.fault, seen.test] = [ending.memory, test?.listing?.title];
  else if (!seen.stop) [seen.stop, seen.test] = [ending, test?.listing?.title];
}

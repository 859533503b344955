import type { Session, Turn } from './session.ts';
import { endedSession } from './session.ts';

type Step = (session: Session) => unknown;

/** Keeps all that is done to a session, so that it can be done again to another. */
export class Replayable {
  #session: Session;
  readonly #steps: Step[] = [];

  constructor(session: Session) {
    this.#session = session;
  }

  /** The session, with `review` between each turn and its caller. */
  reviewedBy(review: (turn: Turn) => Promise<Turn>): Session {
    const remember = <Made>(step: (session: Session) => Made): Made => {
      this.#steps.push(step);
      return step(this.#session);
    };
    return {
      next: async () => review(await remember((session) => session.next())),
      type: (line) => remember((session) => session.type(line)),
      endInput: () => remember((session) => session.endInput()),
      steer: (steering) => remember((session) => session.steer(steering)),
      plant: (files) => remember((session) => session.plant(files)),
      files: () => this.#session.files(),
      close: () => this.#session.close(),
    };
  }

  /** Returns the other session's last turn. */
  async playTo(other: Session): Promise<Turn> {
    let last: Turn | undefined;
    for (const step of this.#steps) {
      const made = step(other);
      if (made instanceof Promise) last = await made;
      if (last?.ending) break;
    }
    return last as Turn;
  }

  /** Carries on in a new session, from the same point. */
  async moveTo(start: () => Promise<Session>): Promise<Turn> {
    await this.#session.close();
    this.#session = endedSession({ kind: 'tampered' });
    this.#session = await start();
    return this.playTo(this.#session);
  }
}

/** If a turn calls for it, the run is made once more in another way, and only that one counts. */
export function withSecondTry(
  first: Session,
  isNeeded: (turn: Turn) => boolean,
  start: () => Promise<Session>,
): Session {
  const replayable = new Replayable(first);
  let hasMoved = false;
  return replayable.reviewedBy(async (turn) => {
    if (hasMoved || !isNeeded(turn)) return turn;
    hasMoved = true;
    return replayable.moveTo(start);
  });
}

import type { Session, Turn } from '../../session/session.ts';
import type { Crash } from './crashes.ts';
import { readSanitizerReport } from './crashes.ts';

/**
 * Plays a run that crashed once more under the sanitizers, to name the student's line. The verdict never depends on
 * that second run, so where it cannot be made, the crash is reported without a line.
 */
export function locatingCrashes(
  session: Session,
  startSanitized: () => Promise<Session | undefined>,
  texts: Map<string, string>,
): Session {
  const steps: ((again: Session) => unknown)[] = [];
  const remembered =
    <Value>(act: (target: Session, value: Value) => void) =>
    (value: Value): void => {
      steps.push((again) => act(again, value));
      act(session, value);
    };
  const investigate = async (): Promise<Pick<Crash, 'source' | 'hint'>> => {
    const again = await startSanitized();
    if (!again) return {};
    try {
      for (const step of steps) {
        const turn = (await step(again)) as Turn | undefined;
        if (turn?.ending) return readSanitizerReport(turn.output, texts);
      }
      return {};
    } finally {
      await again.close();
    }
  };
  return {
    ...session,
    type: remembered((target, line) => target.type(line)),
    endInput: remembered<void>((target) => target.endInput()),
    steer: remembered((target, steering) => target.steer(steering)),
    plant: remembered((target, files) => target.plant(files)),
    next: async () => {
      steps.push((again) => again.next());
      const turn = await session.next();
      if (turn.ending?.kind !== 'crash') return turn;
      return { ...turn, ending: { ...turn.ending, ...(await investigate().catch(() => ({}))) } };
    },
  };
}

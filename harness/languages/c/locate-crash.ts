import { Replayable } from '../../session/replay.ts';
import type { Session } from '../../session/session.ts';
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
  const replayable = new Replayable(session);
  const investigate = async (): Promise<Pick<Crash, 'source' | 'hint'>> => {
    const again = await startSanitized();
    if (!again) return {};
    try {
      return readSanitizerReport((await replayable.playTo(again)).output, texts);
    } finally {
      await again.close();
    }
  };
  return replayable.reviewedBy(async (turn) =>
    turn.ending?.kind === 'crash'
      ? { ...turn, ending: { ...turn.ending, ...(await investigate().catch(() => ({}))) } }
      : turn,
  );
}

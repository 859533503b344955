import type { RunRequest, Session } from '../../session/session.ts';

/** After readline's close(), Node lets go of a terminal but waits on a pipe. So the pipe ends with the last line. */
export function endingWithLastLine(session: Session, { plannedLines }: RunRequest): Session {
  let left = plannedLines?.length;
  return {
    ...session,
    type: (line) => {
      if (left) left--;
      session.type(line);
    },
    next: async () => {
      const turn = await session.next();
      if (turn.ending || left !== 0) return turn;
      session.endInput();
      const rest = await session.next();
      return { ...rest, output: turn.output + rest.output, stdout: turn.stdout + rest.stdout };
    },
  };
}

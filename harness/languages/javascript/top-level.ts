import type { Ending, RunRequest, Session } from '../../session/session.ts';
import type { Program, Retrial } from '../program.ts';

type Start = (request: RunRequest, definitionsOnly: boolean) => Promise<Session>;

export const DEFINITIONS_ONLY = 'definitions only';
/** The host's sign that it has thrown the top level out of a read. */
export const LET_GO = 'top level let go';
/** The error with which the host gives up on a top level that it cannot get out of. */
export const KEEPS_ASKING = 'TopLevelKeepsAsking';

export function keepsAsking(ending: Ending | undefined): boolean {
  return ending?.kind === 'crash' && ending.error === KEEPS_ASKING;
}

/**
 * A step that awaits lets go of a top level that was held in a read. One that catches errors then goes on to print, read
 * or exit in the middle of the example. So where that may have happened, a failure is tried again with no top level.
 */
export function sparingTopLevel(start: Start): { start: Program['start']; retrial: Retrial } {
  let wasLetGo = false;
  return {
    start: async (request) => {
      const session = await start(request, request.example?.call?.variant === DEFINITIONS_ONLY);
      if (!request.example || request.example.call) return session;
      const next: Session['next'] = async () => {
        const turn = await session.next();
        wasLetGo ||= turn.signs?.includes(LET_GO) === true;
        return turn;
      };
      return { ...session, next };
    },
    retrial: {
      isForEachCheck: true,
      repeats: ({ example }) => wasLetGo && /\bawait\b/.test(example?.steps.join('\n') ?? ''),
      prepare: async () => ({ start: (request) => start(request, true) }),
    },
  };
}

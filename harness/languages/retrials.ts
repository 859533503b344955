import { type ProcessRecipe, startProcess } from '../session/process-session.ts';
import type { RunRequest, Session } from '../session/session.ts';
import type { Program, Retrial } from './program.ts';

/** Nobody types more. Beyond it, lines would hide the fault of a program that cuts a word where a read ends. */
const MAX_TYPED_BYTES = 1024;

/** A program that was written for a keyboard may keep one line of each read, and lose the rest of a batch. */
export function lineByLine(start: Program['start']): Retrial {
  return {
    repeats: ({ input }) => !!input && input.length <= MAX_TYPED_BYTES && input.subarray(0, -1).includes(0x0a),
    prepare: async () => ({ start: (request) => start({ ...request, isLineByLine: true }) }),
  };
}

/** The program as its language's own command runs it. */
export function withNoHost(
  recipeFor: (request: RunRequest) => ProcessRecipe,
  adapt: (session: Session, request: RunRequest) => Session = (session) => session,
): Retrial {
  const start: Program['start'] = async (request) => adapt(await startProcess(recipeFor(request), request), request);
  return { isHostless: true, prepare: async () => ({ start }) };
}

/** A program's retrials, but not of the runs that something else makes for it. */
export function retrialsExcept(
  { retrials }: Program,
  isApart: (request: RunRequest) => boolean,
): Retrial[] | undefined {
  return retrials?.map((retrial) => ({
    ...retrial,
    repeats: (request) => !isApart(request) && (retrial.repeats?.(request) ?? true),
  }));
}

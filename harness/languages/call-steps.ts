/** Makes a method call as an example, so that a host needs no other way to run part of a program. */
import { MAX_MESSAGE_LENGTH } from '../session/crash.ts';
import type { Ending, HostReport, MethodCall, MethodSpec, Session, Turn } from '../session/session.ts';
import { endedSession } from '../session/session.ts';
import type { Program } from './program.ts';

const COPY_IT = 'The name and the parameters must be just as the assignment gives them.';

/**
 * A call as steps in one language. The last makes the call. An earlier one throws if the function is missing, with what
 * it found instead as its message. There are none if it is already known to be missing.
 */
export type CallSteps = (call: MethodCall) => string[];

export function withCallsAsExamples(start: Program['start'], stepsOf: CallSteps): Program['start'] {
  return async ({ call, ...request }) => {
    if (!call) return start(request);
    const { method, variant } = call;
    const steps = stepsOf(call);
    if (steps.length === 0) return endedSession(missingFunction(method));
    const example = { name: method.name, steps, guarded: [], skipped: [], call: { variant } };
    return asOneCall(await start({ ...request, example }), method, steps.length - 1);
  };
}

/** The reports of the steps become the ending of the run. */
function asOneCall(session: Session, method: MethodSpec, lastStep: number): Session {
  let outcome: Ending | undefined;
  const next = async (): Promise<Turn> => {
    const turn = await session.next();
    if (turn.report?.kind !== 'step') {
      const endsWell = turn.ending?.kind === 'finished' || (turn.ending?.kind === 'exit' && turn.ending.status === 0);
      return endsWell && outcome ? { ...turn, ending: outcome } : turn;
    }
    outcome ??= outcomeOf(turn.report, method, turn.report.index === lastStep);
    if (outcome && outcome.kind !== 'finished') return { ...turn, report: undefined, ending: outcome };
    return joined(turn, await next());
  };
  return { ...session, next };
}

function outcomeOf(
  { broken, source, thrown, crash, value }: HostReport & { kind: 'step' },
  method: MethodSpec,
  isTheCall: boolean,
): Ending | undefined {
  if (broken) {
    const message = `${method.name} cannot be called as ${method.returns} ${signatureOf(method)}.\nThe compiler says: ${broken}`;
    return { kind: 'unrunnable', message, hint: COPY_IT, source: source && [source] };
  }
  if (isTheCall) return crash ?? { kind: 'finished', value };
  return thrown && missingFunction(method, thrown.message);
}

function joined(first: Turn, second: Turn): Turn {
  return {
    ...second,
    output: first.output + second.output,
    stdout: first.stdout + second.stdout,
    draws: [...first.draws, ...second.draws.map((draw) => ({ ...draw, at: draw.at + first.output.length }))],
    signs: [...(first.signs ?? []), ...(second.signs ?? [])],
  };
}

function signatureOf({ name, params }: MethodSpec): string {
  return `${name}(${params.join(', ')})`;
}

function missingFunction(method: MethodSpec, found?: string): Ending {
  const [{ name }, expected] = [method, signatureOf(method)];
  const message = found
    ? `The function ${name} has the wrong parameters.\nExpected: ${expected}\nFound:    ${found.slice(0, MAX_MESSAGE_LENGTH)}`
    : `There is no function ${expected}.`;
  return { kind: 'unrunnable', message, hint: COPY_IT };
}

import { GradewrightError } from '../../core/errors.ts';
import type { Verdict } from '../../core/verdict.ts';
import { isSameValue } from '../../matching/values.ts';
import type { Whitespace } from '../../matching/whitespace.ts';
import type { MethodSpec } from '../../session/session.ts';
import { parseConversation } from '../conversation.ts';
import { converse } from '../converse.ts';
import type { Subject } from '../kind.ts';
import { Run } from '../run.ts';
import type { Call } from './calls.ts';

const MAX_VALUE_LENGTH = 200;

export type Called = { failure: Verdict } | { failure?: undefined; value: unknown; run: Run };

export interface CallOptions {
  /** Sets this call's chance apart from that of other calls with the same arguments. */
  label?: string;
  whitespace?: Whitespace;
  usesScanner?: boolean;
}

export async function callMethod(subject: Subject, name: string, call: Call, options: CallOptions): Promise<Called> {
  const method = subject.spec.methods.find((each) => each.name === name);
  if (!method) throw new GradewrightError(`The assignment does not list "${name}" under methods.`);
  const first = await callOnce(subject, method, call, options);
  const ending = first.run.turn.ending?.kind;
  if (!first.failure || ending === 'unrunnable' || ending === 'limit') return first;
  const otherWay = subject.program.otherWayToCall?.(method, first.run.record.conversation, ending !== undefined);
  if (!otherWay) return first;
  const second = await callOnce(subject, method, call, options, otherWay.variant);
  return !second.failure || otherWay.isLikelier ? second : first;
}

async function callOnce(
  subject: Subject,
  method: MethodSpec,
  call: Call,
  options: CallOptions,
  variant?: string,
): Promise<Called & { run: Run }> {
  const shown = showCall(method, call.args);
  const run = await Run.open(subject, shown + (options.label ?? ''), {
    call: { method, args: call.args, variant },
  });
  try {
    await run.advance();
    const expectation = {
      whitespace: options.whitespace ?? {},
      name: method.name,
      isMethod: true,
      optionalOpening: call.optionalOpening,
    };
    const failure = await (call.console === undefined
      ? typeInputs(run, method.name, call.types ?? [])
      : converse(run, { ...expectation, conversation: parseConversation(call.console) }));
    if (failure) return { failure, run };
    const { value, readConsole } =
      run.turn.ending?.kind === 'finished' ? run.turn.ending : { value: undefined, readConsole: false };
    if (call.returns !== undefined && !isSameValue(call.returns, value)) {
      const message = `${shown} returned ${showValue(value, method.returns)}. It should return ${showValue(call.returns, method.returns)}.`;
      return { failure: run.failure({ message }), run };
    }
    if (options.usesScanner && readConsole) {
      const hint = 'Read from the Scanner parameter. Two Scanners on one keyboard can take input from each other.';
      return {
        failure: run.failure({
          message: `${method.name} reads from a Scanner of its own, not from the one it is given.`,
          hint,
        }),
        run,
      };
    }
    return { value, run };
  } finally {
    await run.session.close();
  }
}

/** Checks what is read, whatever is printed. */
async function typeInputs(run: Run, name: string, lines: string[]): Promise<Verdict | undefined> {
  let typed = 0;
  for (; typed < lines.length && !run.turn.ending; typed++) await run.type(lines[typed] ?? '');
  const { ending } = run.turn;
  const last = lines[typed - 1] === '' ? 'an empty line' : `«${lines[typed - 1]}»`;
  if (!ending) {
    const should = typed === 0 ? 'it should read nothing' : `it should have accepted ${last} and returned`;
    return run.failure({ message: `${name} asks for more input than there is: ${should}.` });
  }
  if (ending.kind !== 'finished') return run.failure(run.explain(ending));
  if (typed === lines.length) return undefined;
  return run.failure({
    message:
      typed === 0
        ? `${name} returned without reading any input.`
        : `${name} accepted ${last}. It should have asked again.`,
  });
}

function showCall({ name, params }: MethodSpec, args: unknown[]): string {
  const given = [...args];
  const shown = params.map((type) => {
    if (type === 'Scanner') return 'keyboard';
    return type === 'Random' ? `new Random(${given.shift()})` : showValue(given.shift(), type);
  });
  return `${name}(${shown.join(', ')})`;
}

function showValue(value: unknown, type: string): string {
  const text = Array.isArray(value)
    ? `[${value
        .slice(0, MAX_VALUE_LENGTH)
        .map((item) => showValue(item, type.slice(0, -2)))
        .join(', ')}]`
    : (JSON.stringify(value) ?? 'nothing');
  if (type === 'char' && typeof value === 'string') return `'${text.slice(1, -1).slice(0, MAX_VALUE_LENGTH)}'`;
  return text.length > MAX_VALUE_LENGTH ? `${text.slice(0, MAX_VALUE_LENGTH)}…` : text;
}

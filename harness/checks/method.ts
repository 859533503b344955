import type { Call, Check, Whitespace } from '../assignment/schema.ts';
import { parseConversation } from '../assignment/transcript.ts';
import { GradewrightError } from '../core/errors.ts';
import type { MethodSpec } from '../run/session.ts';
import { converse } from './converse.ts';
import { Run, type Subject } from './run.ts';
import { PASSED, type Verdict } from './verdict.ts';

const TOLERANCE = 1e-9;
const MAX_VALUE_LENGTH = 200;

export type Called = { failure: Verdict } | { failure?: undefined; value: unknown; run: Run };

export interface CallOptions {
  /** Sets this call's chance apart from that of other calls with the same arguments. */
  label?: string;
  whitespace?: Whitespace;
  usesScanner?: boolean;
}

export async function checkMethod(subject: Subject, check: Check, whitespace: Whitespace): Promise<Verdict> {
  for (const call of check.calls ?? []) {
    const { failure } = await callMethod(subject, check.method ?? '', call, {
      whitespace,
      usesScanner: check.usesScanner,
    });
    if (failure) return failure;
  }
  return PASSED;
}

export async function callMethod(subject: Subject, name: string, call: Call, options: CallOptions): Promise<Called> {
  const method = subject.spec.methods.find((each) => each.name === name);
  if (!method) throw new GradewrightError(`The assignment does not list "${name}" under methods.`);
  const first = await attempt(subject, method, call, options, false);
  const ending = first.run.turn.ending?.kind;
  if (!first.failure || !method.params.includes('Scanner') || ending === 'unrunnable' || ending === 'limit')
    return first;
  // Either of two methods may be the one that reads the end of a number's line.
  const second = await attempt(subject, method, call, options, true);
  const [opening, next] = first.run.record.conversation;
  const skipsALine = opening?.output === '' || (next?.output === '' && !first.run.turn.ending);
  return !second.failure || skipsALine ? second : first;
}

async function attempt(
  subject: Subject,
  method: MethodSpec,
  call: Call,
  options: CallOptions,
  leftoverNewline: boolean,
): Promise<Called & { run: Run }> {
  const shown = showCall(method, call.args);
  const run = await Run.open(subject, shown + (options.label ?? ''), {
    call: { method, args: call.args, leftoverNewline },
  });
  try {
    await run.advance();
    const script = {
      whitespace: options.whitespace ?? {},
      name: method.name,
      isMethod: true,
      optionalOpening: call.optionalOpening,
    };
    const failure = await (call.console === undefined
      ? typeInputs(run, method.name, call.types ?? [])
      : converse(run, { ...script, conversation: parseConversation(call.console) }));
    if (failure) return { failure, run };
    const { value, readConsole } =
      run.turn.ending?.kind === 'finished' ? run.turn.ending : { value: undefined, readConsole: false };
    if (call.returns !== undefined && !isSame(call.returns, value)) {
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

function isSame(expected: unknown, actual: unknown): boolean {
  if (typeof expected === 'number' && typeof actual === 'number') {
    return (
      Math.abs(expected - actual) <= TOLERANCE * (Number.isInteger(expected) ? 1 : Math.max(1, Math.abs(expected)))
    );
  }
  if (typeof expected !== 'object' || typeof actual !== 'object' || !expected || !actual) return expected === actual;
  const [wanted, got] = [Object.entries(expected), new Map(Object.entries(actual))];
  return (
    Array.isArray(expected) === Array.isArray(actual) &&
    wanted.length === got.size &&
    wanted.every(([key, value]) => isSame(value, got.get(key)))
  );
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

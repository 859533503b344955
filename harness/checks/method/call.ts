import { GradewrightError } from '../../core/errors.ts';
import type { Notation } from '../../core/notation.ts';
import { showValue } from '../../core/notation.ts';
import type { Exchange } from '../../core/result.ts';
import type { Value } from '../../core/value.ts';
import { plainValue } from '../../core/value.ts';
import type { Verdict } from '../../core/verdict.ts';
import type { Comparison } from '../../matching/comparison.ts';
import { numbersIn } from '../../matching/numbers.ts';
import { isExpectedValue } from '../../matching/values.ts';
import type { CallArgument, MethodSpec, RunRequest } from '../../session/session.ts';
import { inputsOf, parseConversation } from '../conversation.ts';
import { converse } from '../converse.ts';
import { Run, seeded } from '../run.ts';
import type { Subject } from '../subject.ts';
import type { Call } from './calls.ts';
import { GENERATOR_TYPE, KEYBOARD_TYPE, valueOfType } from './types.ts';

const NOTHING: Value = ['none'];

export type Called = { failure: Verdict; isWrongValue?: boolean } | { failure?: undefined; value: Value; run: Run };

export interface CallOptions {
  /** Sets this call's chance apart from that of other calls with the same arguments. */
  label?: string;
  comparison?: Comparison;
  usesScanner?: boolean;
}

interface PlannedCall {
  shown: string;
  conversation: Exchange[] | undefined;
  request: Required<Pick<RunRequest, 'call' | 'plannedLines'>>;
}

export async function callMethod(subject: Subject, name: string, call: Call, options: CallOptions): Promise<Called> {
  const method = methodNamed(name, subject.spec);
  const first = await callOnce(subject, method, call, options);
  const { ending } = first.run.turn;
  if (!first.failure || ending?.kind === 'limit') return first;
  const otherWay = subject.program.otherWayToCall?.(method, first.run.record.conversation, ending);
  if (!otherWay) return first;
  const second = await callOnce(subject, method, call, options, otherWay.variant);
  return !second.failure || otherWay.isLikelier ? second : first;
}

/** The run that `callMethod` starts with. */
export function firstRunOf({ program, spec }: Pick<Subject, 'program' | 'spec'>, name: string, call: Call): RunRequest {
  const { shown, request } = planCall(methodNamed(name, spec), call, program.notation);
  return seeded(shown, request);
}

export function methodNamed(name: string, { methods }: Subject['spec']): MethodSpec {
  const method = methods.find((each) => each.name === name);
  if (!method) throw new GradewrightError(`The assignment does not list "${name}" under methods.`);
  return method;
}

function planCall(method: MethodSpec, call: Call, notation: Notation, variant?: string): PlannedCall {
  const args = argumentsOf(method, call.args);
  const conversation = call.console === undefined ? undefined : parseConversation(call.console);
  const plannedLines = conversation ? inputsOf(conversation) : (call.types ?? []);
  return {
    shown: showCall(method, args, notation),
    conversation,
    request: { call: { method, args, variant }, plannedLines },
  };
}

async function callOnce(
  subject: Subject,
  method: MethodSpec,
  call: Call,
  options: CallOptions,
  variant?: string,
): Promise<Called & { run: Run }> {
  const { notation } = subject.program;
  const { shown, conversation, request } = planCall(method, call, notation, variant);
  const run = await Run.open(subject, shown + (options.label ?? ''), request);
  try {
    await run.advance();
    const expectation = {
      comparison: options.comparison ?? {},
      name: method.name,
      isMethod: true,
      mustReturnValue: method.returns !== 'void' || (call.returns ?? null) !== null,
      optionalOpening: call.optionalOpening,
    };
    const failure = await (conversation
      ? converse(run, { ...expectation, conversation })
      : typeInputs(run, method.name, request.plannedLines));
    if (failure) return { failure, run };
    const { value = NOTHING, readConsole } = run.turn.ending?.kind === 'finished' ? run.turn.ending : {};
    if (call.returns !== undefined && !isExpectedValue(call.returns, value, options.comparison?.tolerance)) {
      const expected = valueOfType(call.returns, method.returns) ?? NOTHING;
      const message = `${shown} returned ${showValue(value, notation)}. It should return ${showValue(expected, notation)}.`;
      return { failure: run.failure({ message, hint: printedInstead(run, value, expected) }), isWrongValue: true, run };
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

function argumentsOf({ name, params }: MethodSpec, data: unknown[]): CallArgument[] {
  let at = 0;
  return params.map((type) => {
    if (type === KEYBOARD_TYPE) return { kind: 'keyboard' };
    const value = valueOfType(data[at++], type);
    if (!value) throw new Error(`argument ${at} for ${name} does not fit ${type}`);
    return { kind: type === GENERATOR_TYPE ? 'generator' : 'value', type, value };
  });
}

function printedInstead({ record }: Run, [kind]: Value, expected: Value): string | undefined {
  if (kind !== 'none' && kind !== 'undefined') return undefined;
  const printed = record.conversation.map(({ output }) => output).join('');
  const wanted = plainValue(expected);
  const holdsIt = [wanted]
    .flat()
    .every((item) =>
      typeof item === 'number'
        ? numbersIn(printed).includes(Math.abs(item))
        : printed.toLowerCase().includes(String(item).toLowerCase()),
    );
  return printed !== '' && holdsIt
    ? 'It prints the answer. Return the answer instead, so that its caller can use it.'
    : undefined;
}

function showCall({ name }: MethodSpec, args: CallArgument[], notation: Notation): string {
  const shown = args.map((each) => {
    if (each.kind === 'keyboard') return 'keyboard';
    const value = showValue(each.value, notation);
    return each.kind === 'generator' ? `new ${each.type}(${value})` : value;
  });
  return `${name}(${shown.join(', ')})`;
}

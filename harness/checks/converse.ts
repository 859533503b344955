import type { Difference, Exchange } from '../core/result.ts';
import type { Verdict } from '../core/verdict.ts';
import type { Comparison } from '../matching/comparison.ts';
import { firstMismatch, type Mismatch } from '../matching/text.ts';
import { endedCleanly } from '../session/describe-ending.ts';
import type { Turn } from '../session/session.ts';
import { inputsOf } from './conversation.ts';
import { endsAfterPrinting } from './early-exit.ts';
import { judgeIncluded } from './included.ts';
import type { Run } from './run.ts';

const CONTEXT_LINES = 40;
const MAX_LINE_LENGTH = 20_000;

export interface Expectation {
  conversation: Exchange[];
  comparison: Comparison;
  /** "The program", or a method's name. */
  name: string;
  isMethod?: boolean;
  mustReturnValue?: boolean;
  /** Text that may come before the first exchange. */
  optionalOpening?: string;
  /** After this text in the last exchange, anything will do. */
  freeAfter?: string;
  endOfInput?: boolean;
}

/** Plays a conversation with a run that has made its first turn. Returns the failure, if there is one. */
export async function converse(run: Run, expectation: Expectation): Promise<Verdict | undefined> {
  const before = inputsOf(run.record.conversation).map((line) => `«${line}»`);
  let [index, isClosed, failure] = [0, false, undefined as Verdict | undefined];
  await run.play(() => {
    const [exchange, previous] = [expectation.conversation[index], expectation.conversation[index - 1]?.input];
    if (!exchange) return undefined;
    if (exchange.input === undefined && expectation.endOfInput && !isClosed) {
      isClosed = true;
      return null;
    }
    failure = judgeTurn(run, expectation, exchange, { before, previous });
    if (failure || exchange.input === undefined) return undefined;
    before.push(...`${run.turn.output}«${exchange.input}»`.split(/\r?\n/));
    index++;
    return exchange.input;
  });
  return failure;
}

interface History {
  before: string[];
  /** The line typed last. */
  previous: string | undefined;
}

function judgeTurn(
  run: Run,
  expectation: Expectation,
  exchange: Exchange,
  { before, previous }: History,
): Verdict | undefined {
  const { turn } = run;
  const { ending } = turn;
  const { name } = expectation;
  if (ending && !endedCleanly(ending)) return run.failure(run.explain(ending));
  const isLast = exchange.input === undefined;
  const whole = compareTurn(turn, exchange, expectation, previous === undefined);
  const { comparison } = expectation;
  const mayBePart = whole && comparison.output === 'included';
  const partFault = mayBePart ? judgeIncluded(run, name, exchange.output, comparison) : undefined;
  const mismatch = mayBePart && !partFault ? undefined : whole;
  if (expectation.isMethod && ending?.kind === 'exit') {
    const hasPrintedAll = isLast && !mismatch && expectation.conversation.some(({ output }) => output.trim() !== '');
    return hasPrintedAll && !expectation.mustReturnValue
      ? { ...endsAfterPrinting(name), runs: [run.record] }
      : run.failure(run.explain(ending));
  }
  if (!mismatch && isLast === (ending !== undefined)) return undefined;

  const found = mismatch ?? sameLastLine(turn.output);
  const marked = (line: string | null, isPrompt: boolean, input: string): string | null =>
    line === null ? null : line.slice(0, MAX_LINE_LENGTH) + (isPrompt ? `«${input}»` : '');
  const difference: Difference = {
    before: [...before, ...found.matched].slice(-CONTEXT_LINES),
    expected: marked(found.expected, found.isExpectedLast && !isLast, exchange.input ?? ''),
    actual: marked(
      ending && found.isActualLast && found.actual === '' ? null : found.actual,
      found.isActualLast && !ending,
      exchange.input ?? '…',
    ),
  };
  const fail = (message: string, hint?: string): Verdict => run.failure({ message, hint, difference });
  const hasRunOut = !mismatch || mismatch.actual === null || (mismatch.isActualLast && mismatch.actual === '');
  const isPastPrompt = !isLast && mismatch?.expected === null;
  if (isPastPrompt) {
    // The prompt itself was right, so show that line rather than the one after it.
    difference.actual = difference.before.pop() ?? '';
    difference.expected = `${difference.actual}«${exchange.input}»`;
  }

  if (isPastPrompt && !ending && hasRunOut)
    return fail(`${name} moves to a new line after its prompt.`, run.hintFor({ kind: 'newline after prompt' }));
  if (ending && hasRunOut && !isLast) {
    if (ending.kind === 'exit') return fail(`${name} called exit(${ending.status}) when it should have gone on.`);
    return fail(
      `${name} ${expectation.isMethod ? 'returned' : 'ended'} when it should have asked for input.`,
      run.hintFor({ kind: 'skipped read' }),
    );
  }
  if (!ending && isLast && (!mismatch || mismatch.expected === null)) {
    if (!mismatch) difference.expected = null;
    const message = `${name} asks for more input than there is: it should have ${expectation.isMethod ? 'returned' : 'ended'} here.`;
    return fail(message, found.actual === '' ? run.hintFor({ kind: 'never ends' }) : undefined);
  }
  const prompt = found.isExpectedLast && !isLast ? found.expected?.trimEnd() : undefined;
  const ranOn = isPastPrompt || (prompt && !found.isActualLast && found.actual?.startsWith(prompt));
  if (ranOn) return fail(`${name} does not wait for input after its prompt.`, run.hintFor({ kind: 'skipped read' }));
  if (!ending && hasRunOut) return fail(`${name} waits for input before it has printed all that it should.`);
  if (partFault) return partFault;
  if (found.shift)
    return fail(`${name} ${found.shift === 'missing' ? 'leaves out a line' : 'prints a line too many'}.`);
  return fail(`${name} prints something other than it should.`);
}

/** A message on stderr shows on the console, and a debugging line there is no part of the answer: either reading passes. */
function compareTurn(turn: Turn, exchange: Exchange, expectation: Expectation, isFirst: boolean): Mismatch | undefined {
  const isFinal = exchange.input === undefined;
  const { freeAfter, optionalOpening, comparison } = expectation;
  const required = (text: string): string => {
    const at = isFinal && freeAfter ? text.indexOf(freeAfter) : -1;
    return at < 0 ? text : text.slice(0, at + (freeAfter?.length ?? 0));
  };
  const openings = isFirst && optionalOpening ? ['', optionalOpening] : [''];
  // A no-break space in a golden was pasted from a handout, where it looks like any other.
  const spellings = [...new Set([exchange.output, exchange.output.replaceAll('\u00A0', ' ')])];
  const attempts = [...new Set([turn.output, turn.stdout])].flatMap((actual) =>
    openings.flatMap((opening) =>
      spellings.map((wanted) => firstMismatch(required(opening + wanted), required(actual), comparison, isFinal)),
    ),
  );
  if (attempts.includes(undefined)) return undefined;
  return attempts.reduce((best, other) => ((other?.matched.length ?? 0) > (best?.matched.length ?? 0) ? other : best));
}

function sameLastLine(output: string): Mismatch {
  const lines = output.split(/\r?\n/);
  const last = lines.pop() ?? '';
  return { matched: lines, expected: last, actual: last, isExpectedLast: true, isActualLast: true };
}

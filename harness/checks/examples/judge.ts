import type { Notation } from '../../core/notation.ts';
import { showValue, writeValue } from '../../core/notation.ts';
import type { Difference, Exchange, Question, RunRecord } from '../../core/result.ts';
import { type Verdict, waitingFor } from '../../core/verdict.ts';
import type { Comparison } from '../../matching/comparison.ts';
import { firstMismatch, type Mismatch } from '../../matching/text.ts';
import { isSameValue } from '../../matching/values.ts';
import type { Ending, Thrown } from '../../session/session.ts';
import { parseConversation } from '../conversation.ts';
import { endsAfterPrinting } from '../early-exit.ts';
import { withPartialCredit } from '../group.ts';
import type { Subject } from '../subject.ts';
import type { ExampleStep } from './file.ts';
import { codeLines, hasExpectation, outcomeLines, resultLine } from './file.ts';
import type { Performed } from './perform.ts';
import { exitsAfterItsWork, perform } from './perform.ts';

const CONTEXT_LINES = 40;
const MAX_LINE_LENGTH = 2000;
/** Nearly any slip throws one of these, so for them only the same class or the student's own will do. */
const ROOT_TYPES = /^(Error|Exception|RuntimeException|Throwable|BaseException|exception)$/;

export interface Judging {
  name: string;
  steps: ExampleStep[];
  comparison: Comparison;
  partialCredit: boolean;
  /** Judges what a step prints by its answers, in place of its exact words. */
  judgePrinted?(index: number): Promise<Verdict>;
}

export async function judgeExample(subject: Subject, judging: Judging): Promise<Verdict> {
  const { name, steps, partialCredit, judgePrinted } = judging;
  const { notation } = subject.program;
  // Where no step prints, printing is not what the example is about, and a student's own messages do no harm.
  const silenceCounts = steps.some(({ console }) => console !== undefined);
  const failures: Verdict[] = [];
  const questions: Question[] = [];
  const askedAbout: RunRecord[] = [];
  let cause: Verdict | undefined;
  for await (const [index, performed] of perform(subject, name, steps)) {
    const step = steps[index] as ExampleStep;
    const before = steps.slice(0, index).flatMap((each) => [...codeLines(each.code), ...outcomeLines(each, notation)]);
    let finding = judgeStep(step, performed, { ...judging, notation, silenceCounts });
    const printed = finding ? undefined : await judgePrinted?.(index);
    questions.push(...(printed?.questions ?? []));
    if (printed?.questions) askedAbout.push({ title: shortCode(step.code), conversation: performed.conversation });
    if (printed?.status === 'failed') finding = { message: printed.message };
    if (!finding && exitsAfterItsWork(step, performed)) {
      if (questions.length > 0) break;
      // By hand no later step would run, so what is left says nothing against the program.
      const credit = failures.length === 0 && !cause && index === steps.length - 1 ? 1 : undefined;
      return { ...endsAfterPrinting(shortCode(step.code)), credit, runs: [performed.run.record] };
    }
    if (!finding) continue;
    const { difference, ...rest } = finding;
    const context = [...before, ...codeLines(step.code), ...(difference?.before ?? [])].slice(-CONTEXT_LINES);
    const failure = {
      ...performed.run.failure(rest, endingOf(performed)),
      runs: undefined,
      difference: difference && { ...difference, before: context },
    };
    if (!partialCredit || isFinal(performed)) return failure;
    // A step that only sets things up earns nothing, and explains the failures after it.
    cause ??= failure;
    if (hasExpectation(step)) failures.push(failures.length === 0 ? cause : failure);
  }
  if (questions.length > 0) return waitingFor(questions, askedAbout);
  const count = steps.filter(hasExpectation).length;
  return withPartialCredit(failures.length === 0 && cause ? [cause] : failures, count, 'example');
}

/** How the step would have ended a whole program. */
function endingOf({ report, stop }: Performed): Ending | undefined {
  if (report?.broken) return { kind: 'unrunnable', message: report.broken, compileErrors: report.compileErrors };
  return report?.crash ?? (stop === 'asks' ? undefined : stop);
}

/** Nothing of the program can run. */
function isFinal({ stop }: Performed): boolean {
  return typeof stop === 'object' && stop.kind === 'unrunnable';
}

function judgeStep(
  step: ExampleStep,
  performed: Performed,
  { comparison, notation, silenceCounts, judgePrinted }: Judging & { notation: Notation; silenceCounts: boolean },
): Omit<Verdict, 'status'> | undefined {
  const { report, stop, run, conversation } = performed;
  const shown = shortCode(step.code);
  const expected = resultLine(step, notation) ?? null;
  const wordsCount = !judgePrinted && (step.console !== undefined || (silenceCounts && expected === null));
  const mismatch = wordsCount ? printedMismatch(step, performed, comparison) : undefined;
  const differs = (actual: string | null): Difference => {
    // All that it printed is shown, and then what should have come next.
    const printed = consoleText(conversation).trimEnd();
    const next = mismatch?.actual === null ? printedLine(mismatch.expected) : expected;
    return {
      before:
        printed === ''
          ? []
          : printed
              .split(/\r?\n/)
              .slice(-CONTEXT_LINES)
              .map((line) => printedLine(line)),
      expected: next?.slice(0, MAX_LINE_LENGTH) ?? '(it returns normally)',
      actual: actual?.slice(0, MAX_LINE_LENGTH) ?? null,
    };
  };
  const misprinted = mismatch && {
    before: mismatch.matched.slice(-CONTEXT_LINES).map((line) => printedLine(line)),
    expected: printedLine(mismatch.expected),
    actual: printedLine(mismatch.actual),
  };
  const brokenOff = (how: string): Difference =>
    misprinted?.expected && misprinted.actual ? misprinted : differs(how);

  if (stop === 'asks')
    return { message: `${shown} asks for more input than there is.`, difference: brokenOff('(it waits for input)') };
  if ((stop || !report) && !exitsAfterItsWork(step, performed)) {
    const explanation = run.explain(stop ?? { kind: 'tampered' });
    return stop?.kind === 'unrunnable' ? explanation : { ...explanation, difference: brokenOff('(it stopped here)') };
  }
  const { thrown, value, broken, source } = report ?? {};
  if (broken) return { message: broken, source: source && [source], difference: differs('(this line cannot run)') };
  if (thrown && !isExpectedThrow(step, thrown)) {
    const [type = ''] = thrown.types;
    const actual = resultLine({ throws: { type, message: thrown.message.split('\n')[0] } }, notation) ?? '';
    const should = step.throws
      ? ` It should throw ${step.throws.type}${step.throws.message ? ' with the message below' : ''}.`
      : '';
    const hint = step.throws ? undefined : run.hintFor({ kind: 'crash', error: type, message: thrown.message });
    return {
      message: `${shown} ${actual.slice(0, 300).replace(/\.?$/, '.')}${should}`,
      hint,
      source: source && [source],
      difference: differs(actual),
    };
  }
  if (misprinted)
    return stop && !misprinted.actual
      ? { ...run.explain(stop), difference: differs('(it stopped here)') }
      : { message: `${shown} prints something other than it should.`, difference: misprinted };
  const actual = value ? writeValue(value, notation) : null;
  if (step.throws && !thrown)
    return {
      message: `${shown} should throw ${step.throws.type}, and does not.`,
      difference: differs(actual ?? '(it returns normally)'),
    };
  if (!step.value || (value && isSameValue(step.value, value, comparison.tolerance))) return undefined;
  const gave = value ? showValue(value, notation) : 'nothing';
  return {
    message: `${shown} gives ${gave}. It should give ${showValue(step.value, notation)}.`,
    difference: differs(actual),
  };
}

/** What is on stderr may be a debugging line, so either reading passes. */
function printedMismatch(
  step: ExampleStep,
  { conversation, plainConversation }: Performed,
  comparison: Comparison,
): Mismatch | undefined {
  const mismatches = [conversation, plainConversation].map((each) =>
    firstMismatch(consoleText(parseConversation(step.console ?? '')), consoleText(each), comparison, true),
  );
  return mismatches.includes(undefined) ? undefined : mismatches[0];
}

function printedLine(line: string): string;
function printedLine(line: string | null): string | null;
function printedLine(line: string | null): string | null {
  return line === null ? null : `| ${line.slice(0, MAX_LINE_LENGTH)}`;
}

function isExpectedThrow({ throws }: ExampleStep, { types, isBuiltIn, message }: Thrown): boolean {
  if (!throws || (throws.message !== undefined && throws.message !== oneLine(message))) return false;
  const type = throws.type.replace(/.*\./, '');
  return types[0] === type || (types.includes(type) && !(isBuiltIn && ROOT_TYPES.test(type)));
}

export function oneLine(message: string): string {
  return message.trim().replace(/\s*\n\s*/g, ' ');
}

/** The space between a prompt and what is typed is as free here as in a transcript. */
function consoleText(conversation: Exchange[]): string {
  return conversation
    .map(({ output, input }) => (input === undefined ? output : `${output.replace(/[ \t]+$/, '')} «${input}»\n`))
    .join('');
}

function shortCode(code: string): string {
  return code.includes('\n') || code.length > 80 ? 'The code' : code.replace(/;$/, '');
}

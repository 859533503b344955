/** Makes each step of an example a case for free wording. Steps that call the same methods are read together. */
import type { Comparison } from '../../matching/comparison.ts';
import type { Observed, WordedCase } from '../../wording/run-group.ts';
import { wholeText } from '../../wording/run-text.ts';
import { inputsOf, parseConversation } from '../conversation.ts';
import type { Subject } from '../subject.ts';
import type { ExampleStep } from './file.ts';
import { exitsAfterItsWork, perform } from './perform.ts';

const LITERAL = /"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|((?<![\w.])-?\d+(?:\.\d+)?)/g;

export function stepId(check: string, index: number): string {
  return `${check}, step ${index + 1}`;
}

export function wordedSteps(check: string, steps: ExampleStep[], comparison: Comparison): WordedCase<Subject>[] {
  const observeAll = async (subject: Subject): Promise<Observed[]> => {
    const observed: Observed[] = [];
    for await (const [index, performed] of perform(subject, check, steps))
      observed[index] = {
        console: performed.conversation,
        stdout: performed.plainConversation,
        state:
          performed.stop === undefined || exitsAfterItsWork(steps[index] as ExampleStep, performed)
            ? 'ended'
            : 'broken',
        reads: [],
        unread: 0,
        settle: (answers) => answers,
      };
    return observed;
  };
  return steps.map(({ code, console = '' }, index) => {
    const conversation = parseConversation(console);
    // A name that an earlier step stored is data, even if every step prints the same one.
    const stored = steps
      .slice(0, index)
      .flatMap((step) => literalsIn(step.code))
      .filter((text) => /\p{L}/u.test(text) && wholeText(text, 'u').test(console));
    const overrides = {
      answers: stored.length > 0 ? [...stored, ...(comparison.answers ?? [])] : comparison.answers,
      free: comparison.free,
    };
    const calls = code.replace(LITERAL, '').match(/[\w$]+(?=\s*\()/g) ?? [];
    return {
      id: stepId(check, index),
      check,
      checksMore: steps.some(({ value, throws }) => value ?? throws),
      runGroup: `${calls.join('(), ')}()`,
      recorded: { conversation, given: [...literalsIn(code), ...inputsOf(conversation)], overrides },
      title: code.includes('\n') ? 'this code' : code.replace(/;$/, ''),
      comparison,
      observe: async (subject) =>
        (await subject.once(`steps of ${check}`, () => observeAll(subject)))[index] as Observed,
    };
  });
}

function literalsIn(code: string): string[] {
  return [...code.matchAll(LITERAL)].map(([, double, single, number]) => double ?? single ?? number ?? '');
}

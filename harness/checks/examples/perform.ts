import type { Exchange } from '../../core/result.ts';
import { endedCleanly } from '../../session/describe-ending.ts';
import type { Ending, HostReport, RunChance } from '../../session/session.ts';
import { inputsOf, parseConversation } from '../conversation.ts';
import { Run } from '../run.ts';
import type { Subject } from '../subject.ts';
import type { ExampleStep } from './file.ts';

/** What one step did when it was run. */
export interface Performed {
  conversation: Exchange[];
  /** The same without stderr. */
  plainConversation: Exchange[];
  report?: HostReport & { kind: 'step' };
  /** Set instead of `report` where the run ended, or asked for more input than there is. */
  stop?: Ending | 'asks';
  run: Run;
}

/**
 * Runs an example, and yields what each step did. A step that ends the run is left out of the next run, which repeats
 * the steps before it and goes on with those after it.
 */
export async function* perform(
  subject: Pick<Subject, 'program' | 'spec'>,
  name: string,
  steps: ExampleStep[],
  chance?: RunChance,
): AsyncGenerator<[index: number, Performed]> {
  const guarded = steps.flatMap(({ throws }, index) => (throws ? [index] : []));
  const skipped: number[] = [];
  for (let next = 0; next < steps.length; ) {
    const example = { name, steps: steps.map(({ code }) => code), guarded: [...guarded], skipped: [...skipped] };
    const run = await Run.open(subject, name, { ...chance, example });
    try {
      for (const [index, step] of steps.entries()) {
        if (skipped.includes(index)) continue;
        const performed = await performStep(run, index, step);
        const isCutShort = performed.stop !== undefined;
        // Even a step that has been seen may now fail, for lack of one that was left out.
        if (isCutShort) skipped.push(index);
        else if (performed.report?.thrown && !guarded.includes(index)) guarded.push(index);
        if (index >= next) yield [index, performed];
        next = Math.max(next, index + 1);
        if (isCutShort || (performed.report?.thrown && performed.report.isLast)) break;
      }
    } finally {
      await run.session.close();
    }
  }
}

/** Whether a step that only has to print ended the program, which it may have done once all was printed. */
export function exitsAfterItsWork({ console, value, throws }: ExampleStep, { stop }: Performed): boolean {
  return typeof stop === 'object' && endedCleanly(stop) && console !== undefined && !value && !throws;
}

async function performStep(run: Run, index: number, { console = '' }: ExampleStep): Promise<Performed> {
  const lines = inputsOf(parseConversation(console));
  const performed: Performed = { conversation: [], plainConversation: [], run };
  if (!run.seesReads && lines.length > 0) run.session.type(lines.join('\n'));
  for (let turn = await run.advance(); ; ) {
    const input = turn.report || turn.ending ? undefined : lines.shift();
    performed.conversation.push({ output: turn.output, input });
    performed.plainConversation.push({ output: turn.stdout, input });
    if (turn.report)
      return turn.report.kind === 'step' && turn.report.index === index
        ? { ...performed, report: turn.report }
        : { ...performed, stop: { kind: 'tampered' } };
    if (input === undefined) return { ...performed, stop: turn.ending ?? 'asks' };
    turn = await run.type(input);
  }
}

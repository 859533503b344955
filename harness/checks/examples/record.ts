import { FileError } from '../../core/errors.ts';
import { isSameValue } from '../../matching/values.ts';
import type { RunChance } from '../../session/session.ts';
import { formatConversation } from '../conversation.ts';
import type { Subject } from '../subject.ts';
import { type ExampleFile, type ExampleStep, hasExpectation } from './file.ts';
import { oneLine } from './judge.ts';
import { type Performed, perform } from './perform.ts';

/** The steps of a file, with what the reference gives for each. `name` is the file's, for messages. */
export async function recordedSteps(
  reference: Pick<Subject, 'program' | 'spec'>,
  id: string,
  file: ExampleFile,
  name: string,
  chance?: RunChance,
): Promise<ExampleStep[]> {
  const steps = [...file.steps];
  for await (const [index, performed] of perform(reference, id, file.steps, chance))
    steps[index] = recordedStep(file.steps[index] as ExampleStep, performed, file.messages, name);
  if (steps.some(hasExpectation)) return steps;
  throw new FileError(
    name,
    `no step prints, throws or gives a value, so code that does nothing would pass. Add a step that shows what the others did, such as a variable or a call of a getter, with no ";" after it.`,
  );
}

export function recordedStep(
  step: ExampleStep,
  { report, stop, run, conversation }: Performed,
  messages: boolean,
  file: string,
): ExampleStep {
  const refuse = (cause: string): never => {
    throw new FileError(file, `the reference fails at \`${step.code}\`. ${cause}`);
  };
  if (stop === 'asks') refuse('It asks for input. Give each line to type below the code, as in: | «30»');
  else if (stop) refuse(run.explain(stop).message);
  if (report?.broken) refuse(report.broken);
  const { value, thrown } = report ?? {};
  const console =
    formatConversation(conversation)
      .replaceAll('\r\n', '\n')
      .replace(/[ \t]+$/gm, '') || undefined;
  const { lead, code } = step;
  if (thrown) {
    const message = messages || step.throws?.message !== undefined ? oneLine(thrown.message) : undefined;
    return { lead, code, console, throws: { type: thrown.types[0] ?? '', message } };
  }
  // What only prints gives nothing worth comparing.
  const isEmpty = console !== undefined && (value?.[0] === 'none' || value?.[0] === 'undefined');
  const isUnchanged = step.value && value && isSameValue(step.value, value);
  return { lead, code, console, value: isUnchanged ? step.value : isEmpty ? undefined : value };
}

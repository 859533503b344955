import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import { GradewrightError } from '../../core/errors.ts';
import { readText } from '../../core/files.ts';
import type { Verdict } from '../../core/verdict.ts';
import type { FieldProblem } from '../../core/yaml-file.ts';
import { isSameValue } from '../../matching/values.ts';
import { formatConversation, parseConversation } from '../conversation.ts';
import { partialCreditSchema, pathSchema } from '../fields.ts';
import { comparisonFor, defineKind, oneToolchain, type Subject } from '../kind.ts';
import { trapsIn } from '../traps.ts';
import { byWording } from '../wording/choose.ts';
import type { ExampleStep } from './file.ts';
import { formatExamples, hasExpectation, readExamples } from './file.ts';
import { judgeExample, oneLine } from './judge.ts';
import type { Performed } from './perform.ts';
import { perform } from './perform.ts';
import { stepId, wordedSteps } from './worded.ts';

export const examplesKind = defineKind({
  name: 'examples',
  fields: {
    examples: pathSchema.describe("A file of lines of code, in the students' language, with what each gives."),
    partialCredit: partialCreditSchema,
  },
  judges: 'behaviour',
  feature: 'examples',
  isLibrary: true,
  problems: ({ examples }, { resolve, languages }) => [
    ...(existsSync(resolve(examples)) ? [] : [[['examples'], `there is no file ${examples}.`] satisfies FieldProblem]),
    ...oneToolchain('examples', languages),
  ],
  warnings: ({ examples }, { resolve }) =>
    readExamples(resolve(examples)).steps.flatMap(({ code, throws, console = '' }) => [
      ...(/^(NameError|ReferenceError|AttributeError|SyntaxError)$/.test(throws?.type ?? '')
        ? [`${examples} expects ${throws?.type} from ${code}, which looks like a slip in that line.`]
        : []),
      ...trapsIn(parseConversation(console)).map((trap) => `${examples} ${trap}`),
    ]),
  paths: ({ examples }) => [examples],
  code: ({ examples }, { resolve }) =>
    readExamples(resolve(examples))
      .steps.map(({ code }) => code)
      .join('\n'),
  packed: (check, move) => ({ ...check, examples: move(check.examples) }),
  worded: (check, setting) =>
    wordedSteps(check.id, readExamples(setting.resolve(check.examples)).steps, comparisonFor(check, setting)),
  load: ({ id, title, examples, partialCredit = false, ...check }, setting, { pools }) => {
    const file = readExamples(setting.resolve(examples));
    if (!file.steps.some(hasExpectation))
      throw new GradewrightError(
        `${examples} has no results yet, so it checks nothing. To fill them in from the reference, run \`grade record --accept\`.`,
      );
    const judging = { name: id, steps: file.steps, comparison: comparisonFor(check, setting), partialCredit };
    const judge = (subject: Subject): Promise<Verdict> =>
      byWording(
        judging.comparison,
        () => judgeExample(subject, judging),
        () => judgeExample(subject, { ...judging, judgePrinted: (index) => pools.judge(subject, stepId(id, index)) }),
      );
    return [{ title: title ?? file.title, isCall: true, judge }];
  },
  record: async ({ id, examples }, { resolve, spec }, program, chance) => {
    const path = resolve(examples);
    const file = readExamples(path);
    const steps = [...file.steps];
    for await (const [index, performed] of perform({ program, spec }, id, file.steps, chance))
      steps[index] = recorded(file.steps[index] as ExampleStep, performed, file.messages, relative('.', path));
    const current = readText(path);
    const isSame = formatExamples(file, program.notation) === formatExamples({ ...file, steps }, program.notation);
    return [
      {
        path,
        current,
        recorded: isSame ? current : formatExamples({ ...file, steps }, program.notation),
        isFixed: false,
      },
    ];
  },
});

function recorded(
  step: ExampleStep,
  { report, stop, run, conversation }: Performed,
  messages: boolean,
  file: string,
): ExampleStep {
  const refuse = (cause: string): never => {
    throw new GradewrightError(`${file}: the reference fails at \`${step.code}\`. ${cause}`);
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

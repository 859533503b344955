import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import { GradewrightError } from '../../core/errors.ts';
import { readText } from '../../core/files.ts';
import type { Verdict } from '../../core/verdict.ts';
import type { FieldProblem } from '../../core/yaml-file.ts';
import { byWording } from '../../wording/comparers.ts';
import { parseConversation } from '../conversation.ts';
import { partialCreditSchema, pathSchema } from '../fields.ts';
import { comparisonFor, defineKind, oneToolchain } from '../kind.ts';
import type { Subject } from '../subject.ts';
import { trapsIn } from '../traps.ts';
import { formatExamples, hasExpectation, readExamples } from './file.ts';
import { judgeExample } from './judge.ts';
import { recordedSteps } from './record.ts';
import { stepId, wordedSteps } from './worded.ts';

export const examplesKind = defineKind({
  name: 'examples',
  fields: {
    examples: pathSchema.describe("A file of lines of code, in the students' language, with what each gives."),
    partialCredit: partialCreditSchema,
  },
  judges: 'behaviour',
  runs: 'calls',
  suits: ({ spelling }) => spelling !== undefined,
  uses: ({ examples }) => ({ paths: [examples] }),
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
  testCode: ({ examples }, { resolve }) => ({
    text: readExamples(resolve(examples))
      .steps.map(({ code }) => code)
      .join('\n'),
  }),
  load: async ({ id, title, examples, partialCredit = false, ...check }, context, { runGroups, reference }) => {
    const file = readExamples(context.resolve(examples));
    if (!file.steps.some(hasExpectation)) {
      // Where recording would not help, this throws with what would.
      await recordedSteps({ program: await reference(), spec: context.spec }, id, file, examples);
      throw new GradewrightError(
        `${examples} has no results yet, so it checks nothing. To fill them in from the reference, run \`grade record --accept\`.`,
      );
    }
    const judging = { name: id, steps: file.steps, comparison: comparisonFor(check, context), partialCredit };
    const judge = (subject: Subject): Promise<Verdict> =>
      byWording(
        judging.comparison,
        () => judgeExample(subject, judging),
        () =>
          judgeExample(subject, { ...judging, judgePrinted: (index) => runGroups.judge(subject, stepId(id, index)) }),
      );
    return [{ title: title ?? file.title, isCall: true, judge }];
  },
  recording: {
    record: async ({ id, examples }, { resolve, spec }, program, chance) => {
      const path = resolve(examples);
      const file = readExamples(path);
      const steps = await recordedSteps({ program, spec }, id, file, relative('.', path), chance);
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
    worded: (check, context) =>
      wordedSteps(check.id, readExamples(context.resolve(check.examples)).steps, comparisonFor(check, context)),
  },
  packing: {
    packed: (check, move) => ({ ...check, examples: move(check.examples) }),
  },
});

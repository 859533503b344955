import { existsSync } from 'node:fs';
import * as z from 'zod';
import { forceSchema, withForced } from '../../chance/kept.ts';
import { GradewrightError, reasonOf } from '../../core/errors.ts';
import type { Verdict } from '../../core/verdict.ts';
import { textsOf } from '../../sandbox/scratch.ts';
import { byWording, wordingProblems } from '../../wording/comparers.ts';
import { inputsOf } from '../conversation.ts';
import { pathSchema, wordSchema } from '../fields.ts';
import { generateInputs, inputRules } from '../input-rules.ts';
import type { Part } from '../kind.ts';
import { comparisonFor, defineKind } from '../kind.ts';
import { seeded } from '../run.ts';
import { ScenarioRunner } from '../scenario/runner.ts';
import type { Subject } from '../subject.ts';
import { trapsIn } from '../traps.ts';
import type { Golden } from './file.ts';
import { fixturePath, readGolden, readTranscript } from './file.ts';
import { playGolden, requestFor } from './play.ts';
import { recordTranscript } from './record.ts';
import { wordedGolden } from './worded.ts';

export const transcriptKind = defineKind({
  name: 'transcript',
  fields: {
    transcript: pathSchema.describe('A golden that the whole program must match.'),
    inputs: inputRules.optional().describe('What `grade record` types to make the transcript.'),
    seed: wordSchema.optional().describe('Seeds the random inputs. The default is the id.'),
    args: z.array(wordSchema).optional().describe('With inputs: the command-line arguments for the new transcript.'),
    force: forceSchema.optional().describe("The program's first draws, each a value within its range."),
    freeAfter: z.string().optional().describe("After this text in the program's last words, any text will do."),
  },
  judges: 'behaviour',
  runs: 'main',
  uses: ({ transcript }) => ({ paths: [transcript] }),
  problems: (check, context) => wordingProblems(comparisonFor(check, context)),
  warnings: ({ transcript, ...check }, { resolve, ...context }) =>
    existsSync(resolve(transcript))
      ? trapsIn(readTranscript(resolve(transcript)).conversation, comparisonFor(check, context)).map(
          (trap) => `${transcript} ${trap}`,
        )
      : [],
  load: (check, context, { exports, runGroups, games }) => {
    const { resolve, hints = '' } = context;
    const golden = goldenOf(resolve(check.transcript), (check.inputs ?? check.args) !== undefined);
    const explain = exports.get(hints);
    const comparison = comparisonFor(check, context);
    const game = games.find(({ checks }) => checks.some(({ id }) => id === check.id));
    const foreseenRuns: Part['foreseenRuns'] = ({ program }) =>
      comparison.wording === 'free' || game ? [] : [seeded(check.id, requestFor(program, golden, comparison))];
    const judge = async (subject: Subject): Promise<Verdict> => {
      const verdict = await (game?.judge(subject, check.id) ??
        byWording(
          comparison,
          () =>
            comparison.nearMiss
              ? runGroups.judgeExactly(subject, check.id)
              : playGolden(subject, check, golden, comparison),
          () => runGroups.judge(subject, check.id),
        ));
      if (!explain || !verdict.difference || verdict.hint) return verdict;
      return { ...verdict, hint: await ScenarioRunner.of(subject).hint(explain, verdict.difference) };
    };
    const replay = { lines: inputsOf(golden.conversation), files: textsOf(golden.before) };
    return [{ managedFiles: Object.keys({ ...golden.before, ...golden.after }), replay, foreseenRuns, judge }];
  },
  recording: {
    record: (
      { id, title, transcript, inputs, seed: inputSeed = id, args, force, ...check },
      context,
      reference,
      chance,
    ) =>
      recordTranscript(context.resolve(transcript), reference, {
        title,
        chance,
        lines: (inputs ?? args) && generateInputs(inputs ?? [], inputSeed),
        limits: context.spec.limits,
        args,
        force,
        comparison: comparisonFor(check, context),
      }),
    worded: (check, context) =>
      wordedGolden(check, readGolden(context.resolve(check.transcript)), comparisonFor(check, context)),
    played: ({ id, freeAfter, transcript, force = [], ...check }, context) => {
      const [golden, comparison] = [readGolden(context.resolve(transcript)), comparisonFor(check, context)];
      const draws = withForced(force, golden.header.draws);
      const header = { ...golden.header, draws: draws.length > 0 ? draws : golden.header.draws };
      return comparison.output === 'included'
        ? undefined
        : { id, freeAfter, comparison, golden: { ...golden, header } };
    },
  },
  packing: {
    filesBehind: (file) => {
      const { before = {}, after = {} } = readTranscript(file).header;
      return [...Object.values(before), ...Object.values(after)].map((path) => fixturePath(file, path));
    },
    packed: ({ inputs: _inputs, seed: _seed, args: _args, ...check }, move) => ({
      ...check,
      transcript: move(check.transcript),
    }),
  },
});

function goldenOf(file: string, canBeRecorded: boolean): Golden {
  try {
    return readGolden(file);
  } catch (error) {
    if (!canBeRecorded) throw error;
    throw new GradewrightError(`${reasonOf(error)}\nTo make it from the reference, run \`grade record --accept\`.`);
  }
}

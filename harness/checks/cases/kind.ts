import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { decodeLines } from '../../core/decode.ts';
import { GradewrightError } from '../../core/errors.ts';
import { readBytes, readText } from '../../core/files.ts';
import { PASSED, type Verdict } from '../../core/verdict.ts';
import type { Comparison } from '../../matching/comparison.ts';
import { describeEnding, endedCleanly } from '../../session/describe-ending.ts';
import type { RunChance } from '../../session/session.ts';
import { byWording, wordingProblems } from '../../wording/comparers.ts';
import { linesOf } from '../conversation.ts';
import { type CommonFields, pathSchema, weightsSchema } from '../fields.ts';
import { shareOut } from '../group.ts';
import type { CheckContext, GoldenFile, Part } from '../kind.ts';
import { comparisonFor, defineKind } from '../kind.ts';
import { isHiddenWithin } from '../nested-hidden.ts';
import { Run } from '../run.ts';
import type { Subject } from '../subject.ts';
import type { Golden } from '../transcript/file.ts';
import { playGolden } from '../transcript/play.ts';
import { wordedGolden } from '../transcript/worded.ts';

const ANSWER_EXTENSIONS = ['.out', '.ans'];

interface Case {
  name: string;
  input: string;
  /** The file of the expected output, whether or not it is there yet. */
  answer: string;
}

export const casesKind = defineKind({
  name: 'cases',
  fields: {
    cases: pathSchema.describe('A folder of NAME.in files, each beside its NAME.out or NAME.ans.'),
    weights: weightsSchema,
  },
  judges: 'behaviour',
  runs: 'main',
  uses: ({ cases }) => ({ paths: [cases] }),
  problems: ({ cases, ...check }, { resolve, ...context }) => {
    if (!existsSync(resolve(cases)) || !statSync(resolve(cases)).isDirectory())
      return [[['cases'], `there is no folder ${cases}.`]];
    if (casesIn(resolve(cases)).length === 0) return [[['cases'], `${cases} has no .in file.`]];
    return wordingProblems(comparisonFor(check, context));
  },
  load: (check, context, { runGroups }) =>
    membersOf(check, context).map((member): Part => {
      const { id, points, hidden, name, comparison } = member;
      const goldens = goldensOf(member);
      return {
        id,
        points,
        hidden,
        title: check.title ? `${check.title}: ${name}` : name,
        replay: {
          // Few are ever asked for, and a file may have a million.
          get lines(): string[] {
            return linesOf(readText(member.input));
          },
          files: {},
        },
        judge: (subject) =>
          byWording(
            comparison,
            () =>
              comparison.nearMiss && goldens.length === 1
                ? runGroups.judgeExactly(subject, id)
                : playReadings(subject, id, goldens, comparison),
            () => runGroups.judge(subject, id),
          ),
      };
    }),
  recording: {
    // An answer that is there already is the specification, and `grade verify` holds the reference to it.
    record: async ({ cases }, { resolve, spec }, program, chance) => {
      const files: GoldenFile[] = [];
      for (const { input, answer } of casesIn(resolve(cases)).filter((each) => !existsSync(each.answer))) {
        const recorded = await answerTo(input, { program, spec }, chance);
        files.push({ path: answer, current: undefined, recorded, isFixed: false });
      }
      return files;
    },
    worded: (check, context) =>
      membersOf(check, context)
        .filter(({ answer }) => existsSync(answer))
        .flatMap((member) =>
          wordedGolden(member, goldensOf(member)[0] as Golden, member.comparison).map((each) => ({
            ...each,
            isHidden: member.hidden,
          })),
        ),
  },
  packing: {
    filesBehind: (folder) => casesIn(folder).flatMap(({ input, answer }) => [input, answer]),
    packed: (check, move) => ({ ...check, cases: move(check.cases) }),
  },
});

/** What the reference prints for one file of input. */
async function answerTo(
  file: string,
  reference: Pick<Subject, 'program' | 'spec'>,
  chance: RunChance,
): Promise<string> {
  const [input] = readingsOf(file);
  let failure = '';
  // A solution that was written for a keyboard may lose all but one line of what it reads.
  for (const isLineByLine of [false, true]) {
    const run = await Run.open(reference, file, { ...chance, input, isLineByLine });
    const { stdout, ending } = await run.advance().finally(() => run.session.close());
    if (!ending || endedCleanly(ending)) return stdout;
    failure = describeEnding(ending, 'The reference', reference.spec.limits).message;
  }
  throw new GradewrightError(`${relative('.', file)}: ${failure}`);
}

/**
 * An editor may have added a byte-order mark or Windows line ends to a file of input, or its author may have meant every
 * byte. So where the two differ it is read as plain text, and then as it is. Nothing is ever added to it.
 */
function readingsOf(file: string): [Uint8Array, ...Uint8Array[]] {
  const bytes = readBytes(file);
  const plain = Buffer.from(decodeLines(bytes));
  return plain.equals(bytes) ? [bytes] : [plain, bytes];
}

/** A program that is right under either reading of the input is right. */
async function playReadings(subject: Subject, id: string, goldens: Golden[], comparison: Comparison): Promise<Verdict> {
  const verdicts: Verdict[] = [];
  for (const golden of goldens) {
    verdicts.push(await playGolden(subject, { id }, golden, comparison));
    if (verdicts.at(-1)?.status === 'passed') return PASSED;
  }
  return verdicts[0] as Verdict;
}

function membersOf(
  check: CommonFields & { cases: string; weights?: Record<string, number> },
  context: CheckContext,
): (Case & { id: string; points: number; hidden?: boolean; comparison: Comparison })[] {
  const folder = context.resolve(check.cases);
  const cases = casesIn(folder).map((each) => ({
    ...each,
    hidden: isHiddenWithin(folder, each.input, 'cases', context) || check.hidden,
  }));
  const comparison: Comparison = { ...comparisonFor(check, context), input: 'batch' };
  const names = cases.map(({ name }) => name);
  return shareOut(check, names).map((share, at) => ({ ...(cases[at] as Case), ...share, comparison }));
}

function goldensOf({ input, answer }: Case): Golden[] {
  if (!existsSync(answer))
    throw new GradewrightError(
      `${input} has no .out or .ans file beside it. To make one from the reference, run \`grade record --accept\`.`,
    );
  const conversation = [{ output: readText(answer) }];
  return readingsOf(input).map((batch) => ({ header: { format: 1 }, conversation, before: {}, after: {}, batch }));
}

function casesIn(folder: string): Case[] {
  const collator = new Intl.Collator('en', { numeric: true });
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter(
    (name) => /\.in$/i.test(name) && !/(^|[/\\])\./.test(name),
  );
  return names.sort(collator.compare).map((file) => {
    const name = file.slice(0, -'.in'.length);
    const answers = ANSWER_EXTENSIONS.map((extension) => join(folder, name + extension));
    return {
      name: name.replaceAll(sep, '/'),
      input: join(folder, file),
      answer: answers.find((each) => existsSync(each)) ?? (answers[0] as string),
    };
  });
}

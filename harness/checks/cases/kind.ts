import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { GradewrightError } from '../../core/errors.ts';
import { readText } from '../../core/files.ts';
import type { Comparison } from '../../matching/comparison.ts';
import { describeEnding, endedCleanly } from '../../session/describe-ending.ts';
import { type CommonFields, pathSchema, weightsSchema } from '../fields.ts';
import { shareOut } from '../group.ts';
import type { GoldenFile, Part, Setting } from '../kind.ts';
import { comparisonFor, defineKind } from '../kind.ts';
import { Run } from '../run.ts';
import type { Golden } from '../transcript/file.ts';
import { playGolden } from '../transcript/play.ts';
import { byWording, wordingProblems } from '../wording/choose.ts';
import { wordedGolden } from '../wording/play.ts';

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
  problems: ({ cases, ...check }, { resolve, ...setting }) => {
    if (!existsSync(resolve(cases)) || !statSync(resolve(cases)).isDirectory())
      return [[['cases'], `there is no folder ${cases}.`]];
    if (casesIn(resolve(cases)).length === 0) return [[['cases'], `${cases} has no .in file.`]];
    return wordingProblems(comparisonFor(check, setting));
  },
  paths: ({ cases }) => [cases],
  filesBehind: (folder) => casesIn(folder).flatMap(({ input, answer }) => [input, answer]),
  packed: (check, move) => ({ ...check, cases: move(check.cases) }),
  worded: (check, setting) =>
    membersOf(check, setting)
      .filter(({ answer }) => existsSync(answer))
      .flatMap((member) => wordedGolden(member, goldenOf(member), member.comparison)),
  load: (check, setting, { pools }) =>
    membersOf(check, setting).map((member): Part => {
      const { id, points, name, comparison } = member;
      const golden = goldenOf(member);
      return {
        id,
        points,
        title: check.title ? `${check.title}: ${name}` : name,
        replay: { lines: golden.typedAhead ?? [], files: {} },
        judge: (subject) =>
          byWording(
            comparison,
            () => playGolden(subject, { id }, golden, comparison),
            () => pools.judge(subject, id),
          ),
      };
    }),
  // An answer that is there already is the specification, and `grade verify` holds the reference to it.
  record: async ({ cases }, { resolve, spec }, program, chance) => {
    const files: GoldenFile[] = [];
    for (const { input, answer } of casesIn(resolve(cases)).filter((each) => !existsSync(each.answer))) {
      const run = await Run.open({ program, spec }, input, { ...chance, isBatch: true });
      try {
        run.typeAll(linesOf(input));
        const { stdout, ending } = await run.advance();
        if (ending && !endedCleanly(ending))
          throw new GradewrightError(
            `${relative('.', input)}: ${describeEnding(ending, 'The reference', spec.limits).message}`,
          );
        files.push({ path: answer, current: undefined, recorded: stdout, isFixed: false });
      } finally {
        await run.session.close();
      }
    }
    return files;
  },
});

function membersOf(
  check: CommonFields & { cases: string; weights?: Record<string, number> },
  setting: Setting,
): (Case & { id: string; points: number; comparison: Comparison })[] {
  const cases = casesIn(setting.resolve(check.cases));
  const comparison: Comparison = { ...comparisonFor(check, setting), input: 'batch' };
  const names = cases.map(({ name }) => name);
  return shareOut(check, names).map((share, at) => ({ ...(cases[at] as Case), ...share, comparison }));
}

function goldenOf({ input, answer }: Case): Golden {
  if (!existsSync(answer))
    throw new GradewrightError(
      `${input} has no .out or .ans file beside it. To make one from the reference, run \`grade record --accept\`.`,
    );
  const conversation = [{ output: readText(answer) }];
  return { header: { format: 1 }, conversation, before: {}, after: {}, typedAhead: linesOf(input) };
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

function linesOf(file: string): string[] {
  const text = readText(file);
  return text === '' ? [] : text.replace(/\n$/, '').split('\n');
}

import { existsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { GradewrightError } from '../../core/errors.ts';
import { sumPoints } from '../../core/result.ts';
import { PASSED, type Verdict } from '../../core/verdict.ts';
import type { FieldProblem } from '../../core/yaml-file.ts';
import type { Language } from '../../languages/language.ts';
import type { TestRequest } from '../../session/session.ts';
import { innerPathSchema, pathSchema, weightsSchema, wordSchema } from '../fields.ts';
import { shareOut } from '../group.ts';
import { type CheckContext, type CheckOf, defineKind, type KitShare, oneToolchain, type Part } from '../kind.ts';
import { isHiddenWithin } from '../nested-hidden.ts';
import type { Subject } from '../subject.ts';
import { withoutTests } from './cut.ts';
import { asDeclared, declaredTitle, declaredWeights, isVisible } from './declared.ts';
import { judgeTest } from './judge.ts';
import { isPicked, linesOfTests, listTests, shortNames } from './listing.ts';
import { type ListedTest, listedSchema } from './pairing.ts';
import { runTests } from './run-tests.ts';
import { type Suites, suiteForCommand, suitesAt, testerOf } from './suite.ts';

const commandSchema = z.array(wordSchema).min(1).optional();
const fields = {
  tests: pathSchema.describe('A file or folder of tests.'),
  only: z.array(wordSchema).min(1).optional().describe('The tests that count, by name. * stands for any text.'),
  weights: weightsSchema,
  visibility: z
    .enum(['visible', 'hidden', 'after_due_date', 'after_published'])
    .optional()
    .describe('As on Gradescope, for the tests that declare none.'),
  folder: innerPathSchema.optional().describe('The folder below the program in which the tests run, such as tests.'),
  command: commandSchema.describe('Runs the tests, and writes JUnit XML to {report}.'),
  commandForOne: commandSchema.describe('The same for the one test that {suite} and {test} name.'),
  report: innerPathSchema
    .optional()
    .describe('What the command writes, where it takes no {report}. * stands for any text.'),
  testList: z.array(listedSchema).optional().describe('Set in a kit: the tests that the reference ran.'),
};

type TestsCheck = CheckOf<'tests', typeof fields>;

export const testsKind = defineKind({
  name: 'tests',
  fields,
  judges: 'behaviour',
  runs: 'tests',
  uses: ({ tests }) => ({ paths: [tests] }),
  problems: problemsOf,
  testCode: (check, context) => {
    const { suites } = suitesOf(check, context);
    const texts = suites
      .flatMap(({ files, command }) => (command ? [] : Object.entries(files)))
      // A framework's own header is large, and names nothing of the program's.
      .flatMap(([path, text]) => (context.languages[0]?.testing?.isFramework?.(path) ? [] : text));
    return { suites, text: texts.join('\n') };
  },
  load: async (check, context, tools) => {
    const path = context.resolve(check.tests);
    const { suites } = suitesOf(check, context);
    // Checks that pick their tests from one file share its runs.
    const keyOf = ({ main, folder, command }: TestRequest): string =>
      JSON.stringify([path, main, folder, command, tools.spec.entry]);
    const list = check.testList ? [...check.testList] : [];
    for (const suite of check.testList ? [] : suites)
      list.push(...(await tools.once(keyOf(suite), () => listTests(suite, context.languages[0] as Language, tools))));
    const named = linesOfTests(list, check.only);
    const unmet = check.testList ? undefined : check.only?.find((each) => !named.some((test) => isPicked(test, each)));
    if (unmet)
      throw new GradewrightError(
        `The check ${check.id} picks the tests "${unmet}", and ${check.tests} has none of that name.`,
      );
    if (named.length === 0) {
      const isUngraded = list.some(({ declared }) => declared?.isUngraded);
      throw new GradewrightError(
        isUngraded
          ? `The tests in ${check.tests} only feed a leaderboard.`
          : `No test in ${check.tests} ran on the reference.`,
      );
    }
    const shares = shareOut(check, shortNames(named), declaredWeights(named));
    return named.map((test, at): Part => {
      const { file, name, declared } = test;
      const suite = suites.find(({ main }) => main === file) as TestRequest;
      const inFile = list.filter((each) => each.file === file);
      const holdsSecrets = inFile.some((each) => !isVisible(each, check.visibility) || each.declared?.errorText);
      const judge = async (subject: Subject): Promise<Verdict> => {
        const results = await subject.once(`tests ${keyOf(suite)}`, () => runTests(subject, suite, inFile));
        const stopped = holdsSecrets ? results.stoppedUnquoted : results.stopped;
        const verdicts = inFile
          .filter((each) => each.name === name && !each.skipped)
          .map((each) => {
            const outcome = results.outcomes.get(results.pairing.placeOf.get(each) ?? '');
            return asDeclared(judgeTest(each, inFile, { ...results, stopped }), each, outcome, shares[at]?.points ?? 0);
          });
        const withStatus = (wanted: string): Verdict | undefined => verdicts.find(({ status }) => status === wanted);
        return withStatus('failed') ?? withStatus('review') ?? verdicts[0] ?? PASSED;
      };
      const { number, visibility = check.visibility } = declared ?? {};
      const hidden =
        !isVisible(test, check.visibility) || isHiddenWithin(path, join(path, file), 'tests', context) || check.hidden;
      const gradescope =
        (number ?? visibility) ? { number, visibility: check.hidden ? undefined : visibility } : undefined;
      return { ...shares[at], title: declaredTitle(test), hidden, gradescope, memo: list, isCall: true, judge };
    });
  },
  packing: {
    filesBehind: (_path, context, check) => suitesOf(check, context).paths,
    packed: (check, move, parts) => ({
      ...check,
      tests: move(check.tests),
      testList: check.testList ?? (parts[0]?.memo as ListedTest[]),
    }),
    inKit: visibleShare,
  },
});

function* problemsOf(check: TestsCheck, { resolve, languages }: CheckContext): Generator<FieldProblem> {
  const { tests, command, commandForOne, report } = check;
  if (!existsSync(resolve(tests))) yield [['tests'], `there is no file or folder ${tests}.`];
  yield* oneToolchain('tests', languages);
  if (!command && (commandForOne || report || !testerOf(resolve(tests), languages[0] as Language).testing))
    yield [['command'], 'this field is required: the command that runs the tests and writes JUnit XML.'];
  if (command && !report && !command.some((word) => word.includes('{report}')))
    yield [
      ['command'],
      'put {report} where it takes the name of its XML file, or give "report" the file that it writes.',
    ];
}

function suitesOf(
  { tests, folder, command, commandForOne, report }: TestsCheck,
  { resolve, languages }: CheckContext,
): Suites {
  const { suites, paths } = command
    ? suiteForCommand(resolve(tests), { all: command, one: commandForOne, report })
    : suitesAt(resolve(tests), testerOf(resolve(tests), languages[0] as Language));
  return { suites: suites.map((suite) => ({ ...suite, folder: folder ?? suite.folder })), paths };
}

/** A file whose hidden tests cannot be cut out of it is left out whole, with its visible ones. */
async function visibleShare(check: TestsCheck, context: CheckContext, parts: Part[]): Promise<KitShare<TestsCheck>> {
  const list = parts[0]?.memo as ListedTest[];
  const isOpen = (test: ListedTest): boolean => isVisible(test, check.visibility);
  if (list.every(isOpen)) return { check };
  const path = context.resolve(check.tests);
  const folder = statSync(path).isDirectory() ? path : dirname(path);
  const { grammar } = testerOf(path, context.languages[0] as Language);
  const files: KitShare<TestsCheck>['files'] = {};
  const { suites } = suitesOf(check, context);
  for (const { main, files: texts } of suites) {
    const own = list.filter(({ file }) => file === main);
    const [open, secret] = [own.filter(isOpen), own.filter((test) => !isOpen(test))];
    if (secret.length === 0) continue;
    const canCut = grammar && !check.command && open.some(({ skipped }) => !skipped);
    const text = canCut
      ? await withoutTests(grammar, { path: main, text: texts[main] ?? '' }, secret, open)
      : undefined;
    // A test that the file inherits lies in one of its helpers.
    for (const name of canCut && text === undefined ? Object.keys(texts) : []) {
      if (secret.some((test) => texts[name]?.includes(test.name.replace(/.* › |[[(].*/gs, ''))))
        files[join(folder, name)] = undefined;
    }
    files[join(folder, main)] = text;
  }
  const isWithheld = (name: string): boolean => join(folder, name) in files && files[join(folder, name)] === undefined;
  const testList = list.filter((test) => isOpen(test) && !isWithheld(test.file));
  const [lines, left] = [linesOfTests(list, check.only), linesOfTests(testList, check.only)];
  if (left.length === 0) return { files };
  const shares = left.map((test) => parts[lines.indexOf(test)]?.points ?? 0);
  const weights = Object.fromEntries(shortNames(left).map((name, at) => [name, shares[at] ?? 0]));
  const only = check.only?.filter((pattern) => left.some((test) => isPicked(test, pattern)));
  return { check: { ...check, points: sumPoints(shares), weights, only, testList }, files };
}

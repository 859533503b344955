import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { GradewrightError } from '../../core/errors.ts';
import { stemOf } from '../../core/paths.ts';
import type { Verdict } from '../../core/verdict.ts';
import { PASSED } from '../../core/verdict.ts';
import type { FieldProblem } from '../../core/yaml-file.ts';
import { DOES_NOT_COMPILE } from '../../languages/compile-errors.ts';
import type { Language } from '../../languages/language.ts';
import type { TestRequest } from '../../session/session.ts';
import { pathSchema, weightsSchema } from '../fields.ts';
import { shareOut } from '../group.ts';
import type { Part, Subject } from '../kind.ts';
import { defineKind, oneToolchain } from '../kind.ts';
import { isHiddenWithin } from '../nested-hidden.ts';
import { judgeTest } from './judge.ts';
import { type ListedTest, listedSchema } from './pairing.ts';
import { playRound } from './round.ts';
import { runTests } from './run-tests.ts';
import { suitesAt } from './suite.ts';

export const testsKind = defineKind({
  name: 'tests',
  fields: {
    tests: pathSchema.describe('A file or folder of JUnit, pytest, unittest, doctest or node:test tests.'),
    weights: weightsSchema,
    testList: z.array(listedSchema).optional().describe('Set in a kit: the tests that the reference ran.'),
  },
  judges: 'behaviour',
  feature: 'tests',
  isLibrary: true,
  problems: ({ tests }, { resolve, languages }) => [
    ...(existsSync(resolve(tests)) ? [] : [[['tests'], `there is no file or folder ${tests}.`] satisfies FieldProblem]),
    ...oneToolchain('tests', languages),
  ],
  paths: ({ tests }) => [tests],
  filesBehind: (path, { languages }) => suitesAt(path, languages[0] as Language).paths,
  code: ({ tests }, { resolve, languages }) =>
    suitesAt(resolve(tests), languages[0] as Language)
      .suites.flatMap(({ files }) => Object.values(files))
      .join('\n'),
  packed: (check, move, parts) => ({
    ...check,
    tests: move(check.tests),
    testList: parts[0]?.memo as ListedTest[],
  }),
  load: async (check, setting, { reference }) => {
    const path = setting.resolve(check.tests);
    const { suites } = suitesAt(path, setting.languages[0] as Language);
    const list =
      check.testList ?? (await listTests(check.tests, suites, { program: await reference(), spec: setting.spec }));
    const named = byName(list);
    const shares = shareOut(check, shortNames(named));
    return named.map(({ file, name }, at): Part => {
      const suite = suites.find(({ main }) => main === file) as TestRequest;
      const inFile = list.filter((test) => test.file === file);
      const judge = async (subject: Subject): Promise<Verdict> => {
        const results = await subject.once(`tests ${check.id} ${file}`, () => runTests(subject, suite, inFile));
        const verdicts = inFile
          .filter((test) => test.name === name && !test.skipped)
          .map((test) => judgeTest(test, inFile, results));
        const withStatus = (wanted: string): Verdict | undefined => verdicts.find(({ status }) => status === wanted);
        return withStatus('failed') ?? withStatus('review') ?? PASSED;
      };
      const hidden = isHiddenWithin(path, join(path, file), 'tests', setting) || check.hidden;
      return { ...shares[at], title: name, hidden, memo: list, isCall: true, judge };
    });
  },
});

/** In the order in which each file declares them. */
async function listTests(
  path: string,
  suites: TestRequest[],
  reference: Pick<Subject, 'program' | 'spec'>,
): Promise<ListedTest[]> {
  const list: ListedTest[] = [];
  for (const suite of suites) {
    const { roll, outcomes, open, ending, stopped } = await playRound(reference, suite);
    const broken =
      ending?.kind !== 'finished'
        ? stopped
        : [...outcomes.values()].find(({ verdict }) => verdict?.message.startsWith(DOES_NOT_COMPILE))?.verdict;
    if (broken)
      throw new GradewrightError(`The tests in ${suite.main} cannot be run on the reference. ${broken.message}`);
    for (const [place, { title, family }] of roll) {
      const status = outcomes.get(place)?.status ?? (open.length > 0 ? 'failed' : 'skipped');
      const [unproven, skipped] = [status === 'failed' || undefined, status === 'skipped' || undefined];
      list.push({ file: suite.main, name: title, family, unproven, skipped });
    }
  }
  if (list.every(({ skipped }) => skipped)) throw new GradewrightError(`No test in ${path} ran on the reference.`);
  return list;
}

/** The lines of the result. Tests of one file and name, such as overloaded methods, share a line. */
function byName(list: ListedTest[]): ListedTest[] {
  const counted = list.filter(({ skipped }) => !skipped);
  const collator = new Intl.Collator('en', { numeric: true });
  return [...new Map(counted.map((test) => [`${test.file}\n${test.name}`, test])).values()].sort(
    (a, b) => collator.compare(a.file, b.file) || collator.compare(a.name, b.name),
  );
}

/** A test goes by its own name, and by its class or file as well only where two have the same. */
function shortNames(list: ListedTest[]): string[] {
  const own = list.map(({ name }) => name.split(' › ').at(-1) ?? name);
  return list.map(({ file, name }, at) => {
    if (own.indexOf(own[at] ?? '') === own.lastIndexOf(own[at] ?? '')) return own[at] ?? name;
    return list.filter((other) => other.name === name).length > 1 ? `${stemOf(file)} ${name}` : name;
  });
}

import { existsSync } from 'node:fs';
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
import { runTests } from './run-tests.ts';
import { suitesAt } from './suite.ts';

const listed = z.strictObject({ file: z.string(), name: z.string(), unproven: z.boolean().optional() });

/** One test, as the reference ran it. With `unproven`, the reference did not pass it. */
type Listed = z.infer<typeof listed>;

export const testsKind = defineKind({
  name: 'tests',
  fields: {
    tests: pathSchema.describe('A file or folder of JUnit, pytest, unittest, doctest or node:test tests.'),
    weights: weightsSchema,
    testList: z.array(listed).optional().describe('Set in a kit: the tests that the reference ran.'),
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
    testList: parts.map(({ memo }) => memo as Listed),
  }),
  load: async (check, setting, { reference }) => {
    const { suites } = suitesAt(setting.resolve(check.tests), setting.languages[0] as Language);
    const list =
      check.testList ?? (await listTests(check.tests, suites, { program: await reference(), spec: setting.spec }));
    const shares = shareOut(check, shortNames(list));
    return list.map((test, at): Part => {
      const suite = suites.find(({ main }) => main === test.file) as TestRequest;
      const names = list.filter(({ file }) => file === test.file).map(({ name }) => name);
      const judge = async (subject: Subject): Promise<Verdict> => {
        const { outcomes, stopped } = await subject.once(`tests ${check.id} ${test.file}`, () =>
          runTests(subject, suite, names),
        );
        const outcome = outcomes.get(test.name);
        if (outcome?.status === 'passed') return PASSED;
        const verdict = (outcome?.verdict ?? stopped) as Verdict;
        return test.unproven
          ? {
              ...verdict,
              status: 'review',
              message: `The instructor's own solution does not pass this test either.\n${verdict.message}`,
            }
          : verdict;
      };
      return { ...shares[at], title: test.name, memo: test, isCall: true, judge };
    });
  },
});

async function listTests(
  path: string,
  suites: TestRequest[],
  reference: Pick<Subject, 'program' | 'spec'>,
): Promise<Listed[]> {
  const list: Listed[] = [];
  for (const suite of suites) {
    const { outcomes, stopped } = await runTests(reference, suite);
    const broken =
      stopped ?? [...outcomes.values()].find(({ verdict }) => verdict?.message.startsWith(DOES_NOT_COMPILE))?.verdict;
    if (broken)
      throw new GradewrightError(`The tests in ${suite.main} cannot be run on the reference. ${broken.message}`);
    for (const [name, { status }] of outcomes)
      if (status !== 'skipped') list.push({ file: suite.main, name, unproven: status === 'failed' || undefined });
  }
  if (list.length === 0) throw new GradewrightError(`No test in ${path} ran on the reference.`);
  const collator = new Intl.Collator('en', { numeric: true });
  return list.sort((a, b) => collator.compare(a.file, b.file) || collator.compare(a.name, b.name));
}

/** A test goes by its own name, and by its class or file as well only where two have the same. */
function shortNames(list: Listed[]): string[] {
  const own = list.map(({ name }) => name.split(' › ').at(-1) ?? name);
  return list.map(({ file, name }, at) => {
    if (own.indexOf(own[at] ?? '') === own.lastIndexOf(own[at] ?? '')) return own[at] ?? name;
    return list.filter((other) => other.name === name).length > 1 ? `${stemOf(file)} ${name}` : name;
  });
}

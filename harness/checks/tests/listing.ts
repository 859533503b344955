/** The list of a file's tests, which every submission is then held to. */

import { GradewrightError, MissingTool } from '../../core/errors.ts';
import { matchesPattern, stemOf } from '../../core/paths.ts';
import { submissionOfTexts } from '../../core/submission.ts';
import type { Language } from '../../languages/language.ts';
import type { TestRequest } from '../../session/session.ts';
import type { LoadTools } from '../kind.ts';
import type { ListedTest } from './pairing.ts';
import { playRound, type Round } from './round.ts';

const COLLATOR = new Intl.Collator('en', { numeric: true });

/** In the order in which the file declares them. With no solution, they are listed beside an empty program. */
export async function listTests(suite: TestRequest, language: Language, tools: LoadTools): Promise<ListedTest[]> {
  const { spec } = tools;
  if (await tools.solution()) {
    const round = await playRound({ program: await tools.reference(), spec }, suite);
    const broken = [...round.outcomes.values()].find(({ compileErrors }) => compileErrors);
    const fault = round.ending?.kind === 'finished' ? broken?.verdict : round.stopped;
    if (!fault) return listedIn(round, suite.main);
    throw new GradewrightError(`The tests in ${suite.main} cannot be run on the reference. ${fault.message}`);
  }
  const empty = language.emptyProgram(spec.entry.replaceAll('*', '') || 'Main');
  const program = await tools.prepare(submissionOfTexts('An empty program', empty), spec);
  const round = await playRound({ program, spec }, suite).finally(() => program.close());
  if (round.ending?.kind === 'finished')
    return listedIn(round, suite.main).map((test) => ({ ...test, unproven: undefined }));
  throw new MissingTool(
    `The tests in ${suite.main} can be listed only by running them on a solution. Put yours where "reference" says.`,
  );
}

function listedIn({ roll, outcomes, open }: Round, file: string): ListedTest[] {
  return [...roll].map(([place, { title, family, declared }]) => {
    const { status = open.length > 0 ? 'failed' : 'skipped', score } = outcomes.get(place) ?? {};
    const skipped = status === 'skipped' || declared?.isUngraded || undefined;
    return {
      file,
      name: title,
      family,
      declared,
      unproven: (status === 'failed' && score === undefined) || undefined,
      skipped,
    };
  });
}

/** The lines of the result. Tests of one file and name, such as overloaded methods, share a line. */
export function linesOfTests(list: ListedTest[], only: string[] | undefined): ListedTest[] {
  const counted = list.filter((test) => !test.skipped && (only?.some((pattern) => isPicked(test, pattern)) ?? true));
  // One with no number comes after those that have one.
  const numberOf = ({ declared }: ListedTest): string => declared?.number ?? 'z';
  return [...new Map(counted.map((test) => [`${test.file}\n${test.name}`, test])).values()].sort(
    (a, b) =>
      COLLATOR.compare(numberOf(a), numberOf(b)) ||
      COLLATOR.compare(a.file, b.file) ||
      COLLATOR.compare(a.name, b.name),
  );
}

/** By its own name, or with its class or suites before that, or by one of those alone. Its parameters may be left off. */
export function isPicked({ name }: ListedTest, pattern: string): boolean {
  const parts = name.split(' › ');
  const spans = parts.flatMap((_, from) => parts.slice(from).map((_, more) => parts.slice(from, from + more + 1)));
  return spans
    .flatMap((span) => [span.join('.'), span.join(' ')])
    .some((each) => matchesPattern(pattern, each) || matchesPattern(pattern, each.replace(/\[.*/s, '')));
}

/** A test goes by its own name, and by its class or file as well only where two have the same. */
export function shortNames(list: ListedTest[]): string[] {
  const own = list.map(({ name }) => name.split(' › ').at(-1) ?? name);
  return list.map(({ file, name }, at) => {
    if (own.indexOf(own[at] ?? '') === own.lastIndexOf(own[at] ?? '')) return own[at] ?? name;
    return list.filter((other) => other.name === name).length > 1 ? `${stemOf(file)} ${name}` : name;
  });
}

/** Finds the tests that a submission has, and runs them on versions of the instructor's solution. */
import { sourceTextOf } from '../../core/notebook.ts';
import { baseName, matchesPattern, stemOf } from '../../core/paths.ts';
import { type Submission, type SubmittedFile, submissionOfTexts } from '../../core/submission.ts';
import type { Verdict } from '../../core/verdict.ts';
import { isPutAside } from '../../languages/choose-entry.ts';
import { dataFiles } from '../../languages/data-files.ts';
import type { Language, Testing } from '../../languages/language.ts';
import { languageOfFile } from '../../languages/registry.ts';
import type { Limits } from '../../sandbox/limits.ts';
import type { TestRequest } from '../../session/session.ts';
import type { LoadTools } from '../kind.ts';
import { outermost, playRound, type Round, type Tested } from '../tests/round.ts';
import { runTests } from '../tests/run-tests.ts';

export const MAX_TEST_FILES = 20;
const MAX_OWN_TESTS = 500;
const MAX_CONFIRMATIONS = 3;

export type Texts = Record<string, string>;

/** How one file's tests did on a program that is taken to be right. */
export interface Sifted {
  suite: TestRequest;
  /** The places of those that pass. */
  sound: string[];
  wrong: { title: string; verdict?: Verdict }[];
  /** Why the file could not be run at all. */
  stopped?: Verdict;
}

export function mentions(text: string, path: string): boolean {
  return new RegExp(`(?<![\\w$])${stemOf(path).replace(/\W/g, '.')}(?![\\w$])`).test(text);
}

/** The files that fit the pattern, or else any that hold tests. Each has the helpers that it names, but none in `taken`. */
export function suitesIn({ files }: Submission, pattern: string, language: Language, taken: string[]): TestRequest[] {
  const { isTestFile, isSupport } = language.testing as Testing;
  const names = taken.map((path) => baseName(path).toLowerCase());
  const sources = files
    .filter(({ path }) => languageOfFile(path)?.toolchainName === language.toolchainName && !isPutAside(path))
    .filter(({ path }) => !names.includes(baseName(path).toLowerCase()))
    .map((file) => ({ path: file.path, text: sourceTextOf(file) }));
  const named = sources.filter(({ path }) => matchesPattern(baseName(pattern), baseName(path), 'i'));
  const tests = named.length > 0 ? named : sources.filter(({ path, text }) => isTestFile(path, text));
  return tests.map((test) => {
    const used = new Set([test, ...sources.filter(({ path }) => isSupport?.(path))]);
    for (const { text } of used) for (const other of sources) if (mentions(text, other.path)) used.add(other);
    const texts = [...used].reverse().map(({ path, text }) => [baseName(path), text]);
    return { main: baseName(test.path), files: Object.fromEntries(texts) };
  });
}

/** The student's own files that their tests read. */
export function dataOfTests(submission: Submission, suites: TestRequest[], limits: Limits): SubmittedFile[] {
  const text = suites.flatMap(({ files }) => Object.values(files)).join('\n');
  const files = submission.files.filter(({ path }) => !languageOfFile(path) && text.includes(baseName(path)));
  return Object.entries(dataFiles({ ...submission, files }, text, limits).data).map(([path, bytes]) => ({
    path,
    bytes,
  }));
}

export function submissionFrom(texts: Texts): Submission {
  return submissionOfTexts('The solution', texts);
}

/** Lends out one version, prepared for these tests. */
export async function withVersion<Made>(
  tools: LoadTools,
  version: Submission,
  suites: TestRequest[],
  use: (tested: Tested) => Promise<Made>,
): Promise<Made> {
  const instructorCode = suites.flatMap(({ files }) => Object.values(files)).join('\n');
  const spec = { ...tools.spec, otherEntries: [], isLibrary: true, instructorCode, suites };
  const program = await tools.prepare(version, spec);
  return use({ program, spec }).finally(() => program.close());
}

export async function sift(tested: Tested, given: TestRequest): Promise<Sifted> {
  const first = await playRound(tested, given);
  const isWhole = first.ending?.kind === 'finished' && first.open.length === 0;
  if (first.roll.size === 0)
    return { suite: given, sound: [], wrong: [], stopped: isWhole ? undefined : first.stopped };
  const suite = { ...given, titles: [...first.roll.values()].map(({ title }) => title) };
  const list = [...first.roll.values()]
    .slice(0, MAX_OWN_TESTS)
    .map(({ title, family }) => ({ file: suite.main, name: title, family }));
  const { roll, outcomes } = isWhole ? first : await runTests(tested, suite, list);
  const places = [...roll.keys()].filter((place) => place === outermost(place)).slice(0, MAX_OWN_TESTS);
  const counted = places.filter(
    (place) => (outcomes.get(place)?.status ?? (isWhole ? 'skipped' : 'failed')) !== 'skipped',
  );
  const passedIn = (round: Pick<Round, 'outcomes'>, some: string[]): string[] =>
    some.filter((place) => round.outcomes.get(place)?.status === 'passed');
  let sound = passedIn({ outcomes }, counted);
  // A test that passes only after a wrong one would fail on every version without it, and seem to catch them all.
  for (let [tries, before] = [0, counted.length]; sound.length > 0 && sound.length < before; tries++) {
    before = sound.length;
    sound = tries < MAX_CONFIRMATIONS ? passedIn(await playRound(tested, { ...suite, only: sound }), sound) : [];
  }
  const wrong = counted
    .filter((place) => !sound.includes(place))
    .map((place) => ({ title: roll.get(place)?.title ?? '', verdict: outcomes.get(place)?.verdict }));
  return { suite, sound, wrong };
}

/** A test that hangs or crashes on a version has caught it too. */
export async function catches(tested: Tested, all: Sifted[]): Promise<boolean> {
  for (const { suite, sound } of all.filter(({ sound }) => sound.length > 0)) {
    const { outcomes, ending, open } = await playRound(tested, { ...suite, only: sound, stopsAtFailure: true });
    const hasFailure = [...outcomes.values()].some(({ status }) => status === 'failed');
    if (hasFailure || ending?.kind !== 'finished' || open.length > 0) return true;
  }
  return false;
}

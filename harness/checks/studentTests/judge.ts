/**
 * The tests run beside the solution's source, and could put it into any message or name. So of their runs, feedback
 * has only counts, and text that the student's own files hold.
 */
import { questionAbout } from '../../core/answers.ts';
import { GradewrightError, MissingTool } from '../../core/errors.ts';
import { plural } from '../../core/printable.ts';
import type { Question, SourceLine } from '../../core/result.ts';
import type { Submission } from '../../core/submission.ts';
import type { Verdict } from '../../core/verdict.ts';
import type { Language, Testing } from '../../languages/language.ts';
import { NoProgram } from '../../languages/program.ts';
import type { TestRequest } from '../../session/session.ts';
import type { HandedIn, LoadTools } from '../kind.ts';
import {
  catches,
  dataOfTests,
  MAX_TEST_FILES,
  mentions,
  type Sifted,
  sift,
  submissionFrom,
  suitesIn,
  type Texts,
  withVersion,
} from './suites.ts';
import { faultyVersion, type Versions } from './versions.ts';

const MAX_NAMED = 10;
const THOROUGH = 0.75;
const HINT =
  'For each rule of the assignment, test a usual case, the cases on both sides of a boundary, and an empty or zero one.';

export interface OwnTestsCheck {
  pattern: string;
  language: Language;
  tools: LoadTools;
  /** A kit has none. */
  versions: Versions | undefined;
}

export async function judgeOwnTests(work: HandedIn, check: OwnTestsCheck): Promise<Verdict> {
  const { pattern, language, tools, versions } = check;
  const taken = [
    ...Object.keys(versions?.solution ?? language.emptyProgram(tools.spec.entry)),
    ...tools.spec.provided.map(({ path }) => path),
  ];
  const found = suitesIn(work.submission, pattern, language, taken);
  if (found.length === 0)
    return { status: 'failed', message: `The submission has no file ${pattern}, which is to hold your tests.` };
  if (found.length > MAX_TEST_FILES)
    return {
      status: 'review',
      message: `There are more than ${MAX_TEST_FILES} files of tests, so a person will run them.`,
    };
  if (!versions) return onOwnProgram(work.submission, found, check);
  try {
    return await onVersions(work, found, { ...check, versions });
  } catch (error) {
    throw new Error(
      error instanceof MissingTool ? error.message : "the tests could not be run on the instructor's solution",
    );
  }
}

function siftAll(version: Submission, suites: TestRequest[], { tools, language }: OwnTestsCheck): Promise<Sifted[]> {
  return withVersion(tools, version, suites, async (tested) => {
    const all: Sifted[] = [];
    for (const suite of suites) {
      const none = { suite, sound: [], wrong: [] };
      const unrun = (error: unknown): Sifted => {
        const isTestFile = (language.testing as Testing).isTestFile(suite.main, suite.files[suite.main] ?? '');
        if (!(error instanceof GradewrightError) || (error instanceof MissingTool && isTestFile)) throw error;
        return error instanceof MissingTool ? none : { ...none, stopped: { status: 'failed', message: error.message } };
      };
      all.push(await sift(tested, suite).catch(unrun));
    }
    return all;
  });
}

/** Where nothing is secret, so that all can be shown. With no program of their own, an empty one serves. */
function siftInTheOpen(submission: Submission, suites: TestRequest[], check: OwnTestsCheck): Promise<Sifted[]> {
  return siftAll(submission, suites, check).catch((error: unknown) => {
    if (!(error instanceof NoProgram)) throw error;
    return siftAll(submissionFrom(check.language.emptyProgram(check.tools.spec.entry)), suites, check);
  });
}

async function onOwnProgram(submission: Submission, suites: TestRequest[], check: OwnTestsCheck): Promise<Verdict> {
  const all = await siftInTheOpen(submission, suites, check);
  const [sound, wrong] = [all.flatMap((each) => each.sound), all.flatMap((each) => each.wrong)];
  const stopped = all.find((each) => each.stopped)?.stopped;
  if (sound.length + wrong.length === 0) return stopped ? { ...stopped, status: 'review' } : noTests(suites);
  const lines = [
    `On the program in this folder, ${sound.length} of your ${plural(sound.length + wrong.length, 'test')} pass.`,
    ...wrong.slice(0, MAX_NAMED).map(({ title, verdict }) => `  ${title}: ${verdict?.message.split('\n', 1)[0]}`),
    "Once you hand them in, they are run on the instructor's solution, which they must pass, and on faulty versions, which they must catch.",
  ];
  return { status: 'review', message: lines.join('\n') };
}

function noTests(suites: TestRequest[]): Verdict {
  const [{ main, files }] = suites as [TestRequest];
  return /^(?!\s*(#|\/\/|\/?\*)).*\bassert[\w.]*\(|^\s*assert\s/im.test(files[main] ?? '')
    ? {
        status: 'review',
        message: `${main} checks things, but not in tests that a framework finds. A person will run it.`,
      }
    : { status: 'failed', message: `${main} has no tests.` };
}

async function onVersions(
  work: HandedIn,
  suites: TestRequest[],
  check: OwnTestsCheck & { versions: Versions },
): Promise<Verdict> {
  const { tools, versions } = check;
  const data = dataOfTests(work.submission, suites, tools.spec.limits).filter(
    ({ path }) => !(path in versions.solution),
  );
  const versionWith = (changes: Texts): Submission => {
    const version = faultyVersion(versions, changes);
    return { ...version, files: [...version.files, ...data.map((file) => ({ ...file, isProvided: true }))] };
  };
  const all = await siftAll(versionWith({}), suites, check);
  const hasSound = all.some(({ sound }) => sound.length > 0);
  if (!hasSound && all.every(({ wrong, stopped }) => wrong.length === 0 && !stopped)) return noTests(suites);
  const usesSolution = suites.some(({ files }) =>
    Object.keys(versions.solution).some((path) => mentions(Object.values(files).join('\n'), path)),
  );
  if (!usesSolution && suites.some(({ files }) => Object.keys(files).length > 1))
    return {
      status: 'review',
      message: `The tests use a file of your own, and not ${tools.spec.entry}. A person will run them.`,
    };

  let [caught, count] = [0, 0];
  const questions: Question[] = [];
  const ofRareCalls: Question[] = [];
  for (const { files, doubt, shownBy } of versions.faults) {
    const question = doubt === undefined ? undefined : questionOn(doubt, shownBy, files);
    const answer = question && work.answers.to(question);
    if (answer === 'no') continue;
    count++;
    if (hasSound && (await withVersion(tools, versionWith(files), suites, (tested) => catches(tested, all)))) caught++;
    else if (question && !answer) (shownBy ? ofRareCalls : questions).push(question);
  }
  // What thorough tests miss may show only on a call that the handout rules out.
  if (caught >= THOROUGH * count) questions.push(...ofRareCalls);
  const faults = await faultsOfTests(work.submission, all, check);
  const message = [
    `Your tests caught ${caught} of ${plural(count, 'faulty version')} of the solution.`,
    ...(usesSolution
      ? []
      : [
          `They never use ${tools.spec.entry}, so they would pass whatever it did. Import it, and test no copy of its code.`,
        ]),
    ...faults.lines,
  ].join('\n');
  const verdict = { message, source: faults.source, credit: caught / (count || 1) };
  // One that they missed may be no fault at all. With none caught, that changes nothing.
  if (faults.needsPerson && caught < count) return { ...verdict, status: 'review' };
  if (caught > 0 && questions.length > 0) return { ...verdict, status: 'review', questions };
  if (caught < count) return { ...verdict, status: 'failed', hint: HINT };
  work.notes.push(...(faults.lines.length > 0 ? [faults.lines.join('\n')] : []));
  return { ...verdict, status: 'passed' };
}

function questionOn(doubt: string, shownBy: string | undefined, files: object): Question {
  const text = `The grader planted a fault in your solution: ${doubt}.${shownBy ? ` It shows on ${shownBy}.` : ''} Could a fair test tell that from your solution?`;
  return questionAbout([JSON.stringify(files)], text, ['yes', 'no']);
}

async function faultsOfTests(
  submission: Submission,
  all: Sifted[],
  check: OwnTestsCheck,
): Promise<{ lines: string[]; source: SourceLine[]; needsPerson: boolean }> {
  const lines: string[] = [];
  let needsPerson = false;
  for (const { suite, stopped } of all.filter((each) => each.stopped)) {
    const [open] = await siftInTheOpen(submission, [suite], check);
    needsPerson ||= stopped?.status === 'review';
    lines.push(
      `${suite.main} cannot be run on the instructor's solution.`,
      open?.stopped?.message ??
        'It may use something that only your own program has. Test only what the assignment names.',
    );
  }
  const wrong = all.flatMap(({ suite, wrong }) => wrong.map((test) => ({ ...test, files: suite.files })));
  const named = wrong.slice(0, MAX_NAMED);
  if (wrong.length > 0) {
    const names = named.map(({ title, files }) => nameAsWritten(title, Object.values(files).join('\n')));
    lines.push(
      `${plural(wrong.length, 'test')} of yours ${wrong.length === 1 ? 'is' : 'are'} wrong. A test that fails on the instructor's solution is not used:`,
      ...[...new Set(names)].map((name) => `  ${name}`),
      ...(wrong.length > named.length ? ['  …and more.'] : []),
    );
  }
  const source = named.flatMap(({ verdict, files }) =>
    (verdict?.source ?? [])
      .filter(({ file, line, text }) => files[file]?.split('\n')[line - 1]?.startsWith(text))
      .slice(-1),
  );
  return { lines, source, needsPerson };
}

function nameAsWritten(title: string, code: string): string {
  const parts = title
    .split(' › ')
    .flatMap((part) => [part, part.replace(/[[(].*/s, '')].find((each) => each && code.includes(each)) ?? []);
  return parts.slice(-2).join(' › ') || 'a test whose name is made as it runs';
}

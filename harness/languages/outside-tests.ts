/** Tests in one language that start a program in another, as many Gradescope suites do. */

import { posix } from 'node:path';
import { stemOf } from '../core/paths.ts';
import { type Submission, submissionOfTexts } from '../core/submission.ts';
import { roomToBuild } from '../sandbox/build.ts';
import type { FileContents } from '../sandbox/scratch.ts';
import type { Session, TestRequest } from '../session/session.ts';
import { doesNotCompile } from './compile-errors.ts';
import type { Language } from './language.ts';
import type { Program, ProgramSpec } from './program.ts';
import { languageOfFile } from './registry.ts';
import { laidOutFiles } from './reported/command.ts';
import { retrialsExcept } from './retrials.ts';

const STAND_IN = 'gradewright_empty';
const BUILDS = /['"](make|cmake|cc|gcc|[cg]\+\+|clang(\+\+)?|javac)['" ]/;
/** For the program to start in, which a test may have it do several times. */
const START_SECONDS = 3;

/** The language of a file of tests, where it is not the program's. */
export function outsideTester(path: string, language: Language): Language | undefined {
  const tester = languageOfFile(path);
  return tester?.testing?.startsAnyProgram && tester.toolchainName !== language.toolchainName ? tester : undefined;
}

export interface Parted {
  own: ProgramSpec;
  outside?: { tester: Language; spec: ProgramSpec };
}

/** What the program's own language is to know of, and what that of such tests is. */
export function partedByTester(spec: ProgramSpec, language: Language): Parted {
  const suites = spec.suites.filter(({ main, command }) => !command && outsideTester(main, language));
  const tester = suites[0] && outsideTester(suites[0].main, language);
  if (!tester) return { own: spec };
  const instructorCode = suites.map(textOf).join('\n');
  const more = BUILDS.test(instructorCode) ? spec.limits.compileSeconds : START_SECONDS;
  const limits = { ...roomToBuild(spec.limits), cpuSeconds: spec.limits.cpuSeconds + more };
  const provided = spec.provided.filter(({ path }) => languageOfFile(path) === tester);
  return {
    own: { ...spec, suites: spec.suites.filter((suite) => !suites.includes(suite)) },
    outside: { tester, spec: { ...spec, entry: STAND_IN, methods: [], suites, instructorCode, limits, provided } },
  };
}

function textOf({ files }: TestRequest): string {
  return Object.values(files).join('\n');
}

/** What the tests' language takes for its program. */
export function emptyProgramIn(tester: Language): Submission {
  return submissionOfTexts(STAND_IN, tester.emptyProgram(STAND_IN));
}

/** The tests find the student's files beside them. Unless they build it themselves, the built program is there too. */
export function withOutsideTests(
  program: Program,
  tester: Program,
  { submission, spec, language }: { submission: Submission; spec: ProgramSpec; language: Language },
): Program {
  const { compileErrors } = program;
  const sources = Object.fromEntries(
    [...laidOutFiles(submission, spec, language), ...spec.provided].map(({ path, bytes }) => [path, bytes]),
  );
  const builtFor = (tests: TestRequest): FileContents => {
    const text = textOf(tests);
    // A test that is run again by itself lacks the one that builds.
    if (compileErrors.length > 0 || (BUILDS.test(text) && !tests.isConfirming)) return {};
    const { files, command } = program.standalone();
    const binary = files[posix.normalize(command('.')[0] ?? '')];
    const names = [stemOf(spec.entry), ...(text.match(/(?<=['" ]\.\/)[\w-]+(\.out)?(?=['" ])/g) ?? [])];
    // A plain `javac` leaves classes beside their sources.
    const beside = Object.entries(files).map(([path, bytes]) => [path.replace(/^[^/]+\/(?=.*\.class$)/, ''), bytes]);
    return { ...Object.fromEntries(beside), ...(binary && Object.fromEntries(names.map((name) => [name, binary]))) };
  };
  const blamingBuild = (session: Session): Session => ({
    ...session,
    next: async () => {
      const turn = await session.next();
      const { report } = turn;
      if (report?.kind !== 'test' || report.status !== 'failed' || compileErrors.length === 0) return turn;
      return {
        ...turn,
        report: { ...report, message: doesNotCompile(compileErrors).message, compileErrors, frames: [] },
      };
    },
  });
  const isOutside = (tests: TestRequest | undefined): tests is TestRequest =>
    tests !== undefined && !tests.command && outsideTester(tests.main, language) !== undefined;
  return {
    ...program,
    retrials: retrialsExcept(program, ({ tests }) => isOutside(tests)),
    start: async (request) => {
      if (!isOutside(request.tests)) return program.start(request);
      const built = builtFor(request.tests);
      const isFolder = (name: string): boolean => Object.keys(sources).some((path) => path.startsWith(`${name}/`));
      const executables = {
        ...Object.fromEntries(Object.entries(built).filter(([name]) => !isFolder(name))),
        ...sources,
      };
      return blamingBuild(await tester.start({ ...request, executables }));
    },
    close: async () => void (await Promise.all([program.close(), tester.close()])),
  };
}

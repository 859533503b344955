/** Runs tests by the assignment's own command, in any language. */

import { posix } from 'node:path';
import stripAnsi from 'strip-ansi';
import { decodeLines } from '../../core/decode.ts';
import { withScriptAsCells } from '../../core/notebook.ts';
import { baseName, folderOf, matchesPattern } from '../../core/paths.ts';
import { sourceLine } from '../../core/result.ts';
import type { Submission, SubmittedFile } from '../../core/submission.ts';
import type { Sandbox } from '../../sandbox/bubblewrap.ts';
import { roomToBuild } from '../../sandbox/build.ts';
import { startProcess } from '../../session/process-session.ts';
import { type Ending, endedSession, type TestCommand } from '../../session/session.ts';
import { TimeoutBudget } from '../../session/timeout-budget.ts';
import { isNamed, isPutAside } from '../choose-entry.ts';
import { resolveCommand } from '../command/program.ts';
import { doesNotCompile } from '../compile-errors.ts';
import type { Language } from '../language.ts';
import type { Program, ProgramSpec } from '../program.ts';
import { retrialsExcept } from '../retrials.ts';
import { readJUnitXml } from './report.ts';
import { REPORT_FILE, type ReportedRun, reportedSession } from './session.ts';

const OVERHEAD = { cpuSeconds: 1, memoryMegabytes: 0, threads: 0 };
const LAST_LINES = 12;
const CANNOT_TELL =
  'The run of all the tests ended before it said how each had gone, so a person will see which of them pass.';

interface Surroundings {
  submission: Submission;
  spec: ProgramSpec;
  language: Language;
  sandbox: Sandbox | undefined;
}

export function withTestCommands(program: Program, { submission, spec, language, sandbox }: Surroundings): Program {
  const limits = roomToBuild(spec.limits);
  const timeouts = new TimeoutBudget(limits);
  const own = laidOutFiles(submission, spec, language).map(withScriptAsCells);
  const texts = new Map(own.map(({ path, bytes }) => [path, decodeLines(bytes.subarray(0, 2 ** 18))]));
  const locate: ReportedRun['locate'] = (file, line) => {
    const path = [...texts.keys()].find((known) => `/${file}`.endsWith(`/${known}`));
    return path === undefined ? undefined : sourceLine(texts, path, line);
  };
  return {
    ...program,
    reasonForReview: (ending, request) => {
      const command = request.tests?.command;
      const stoppedAll = command && !command.one && ending.kind !== 'crash' && program.compileErrors.length === 0;
      if (stoppedAll) return [CANNOT_TELL, ending.kind === 'unrunnable' ? ending.message : []].flat().join('\n');
      return program.reasonForReview?.(ending, request);
    },
    // They are other ways to run the program, and the command has its own.
    retrials: retrialsExcept(program, ({ tests }) => tests?.command !== undefined),
    start: async (request) => {
      const { tests } = request;
      if (!tests?.command) return program.start(request);
      if (program.compileErrors.length > 0 && language.hasAuthorsBuild)
        return endedSession(doesNotCompile(program.compileErrors));
      const { all, one, report = `${REPORT_FILE}.xml` }: TestCommand = tests.command;
      const isReport = (path: string): boolean => matchesPattern(report, path);
      const code = Object.fromEntries(
        [
          ...[...own, ...spec.provided].map(({ path, bytes }) => [path, bytes] as const),
          ...Object.entries(tests.files).map(([path, text]) => [posix.join(tests.folder ?? '', path), text] as const),
        ].filter(([path]) => !isReport(path)),
      );
      const start: ReportedRun['start'] = ([path] = [], run) => {
        const values: Record<string, string> = { report, test: path?.at(-1) ?? '', suite: path?.at(-2) ?? '' };
        const words = (path && one ? one : all).map((word) =>
          word.replace(/\{(report|test|suite)\}/g, (_, name: string) => values[name] ?? ''),
        );
        const { command, toolchain } = resolveCommand(words);
        const env = { PYTHONDONTWRITEBYTECODE: '1', PYTHONHASHSEED: '0', NO_COLOR: '1' };
        const tools = [...toolchain, ...(language.toolchainFolders ?? [])];
        const recipe = { sandbox, command, env, toolchain: tools, runtime: [], code, data: {}, timeouts, locate };
        return startProcess({ ...recipe, overhead: OVERHEAD, reservesAddresses: true, keptFiles: isReport }, run);
      };
      const endingOf: ReportedRun['endingOf'] = ({ output }): Ending => {
        const tail = stripAnsi(output).trimEnd().split('\n').slice(-LAST_LINES).join('\n');
        return {
          kind: 'unrunnable',
          message: `The tests did not run to their end. They printed:\n${tail || '(nothing)'}`,
        };
      };
      const startSeconds = limits.compileSeconds;
      const run = { start, read: readJUnitXml, isReport, startSeconds, locate, endingOf };
      return reportedSession({ ...run, picks: one ? 'one' : 'all' }, { ...request, tests });
    },
  };
}

/** The student's files, moved so that the entry lies where the assignment says. Their own tests must not run as well. */
export function laidOutFiles(
  { files }: Submission,
  { entry, suites }: ProgramSpec,
  { testing }: Language,
): SubmittedFile[] {
  const testNames = new Set(suites.flatMap((suite) => Object.keys(suite.files)).map(baseName));
  const own = files.filter(
    ({ path, bytes }) =>
      isNamed(path, entry) ||
      !(testNames.has(baseName(path)) || testing?.isSupport?.(path) || testing?.isTestFile(path, decodeLines(bytes))),
  );
  const found = own.find(({ path }) => isNamed(path, entry) && !isPutAside(path))?.path;
  if (found === undefined) return own;
  const [from, to] = [folderOf(found), folderOf(entry)];
  const [cut, added] = `/${from}`.endsWith(`/${to}`) ? [from.slice(0, from.length - to.length), ''] : [from, to];
  return own
    .filter(({ path }) => path.startsWith(cut))
    .map((file) => ({ ...file, path: added + file.path.slice(cut.length) }));
}

import { baseName } from '../../core/paths.ts';
import type { RunRequest, Session, TestRequest } from '../../session/session.ts';
import { doesNotCompile } from '../compile-errors.ts';
import type { ReportedTest } from '../reported/report.ts';
import { type ReportedRun, reportedSession } from '../reported/session.ts';
import { lineAt } from './diagnostics.ts';
import type { BuiltTests } from './test-build.ts';
import { BROKEN_TEST } from './test-source.ts';

const START_SECONDS = 0.5;

/** `launch` starts the binary with the arguments of the request that it is given. */
export function startNativeTests(
  { framework, broken, sources }: Extract<BuiltTests, { binary: Buffer }>,
  request: RunRequest & { tests: TestRequest },
  launch: (request: RunRequest) => Promise<Session>,
): Session {
  const testNames = Object.keys(request.tests.files).map(baseName);
  const notCompiled = (path: string[], index: number): ReportedTest => {
    const errors = broken.slice(index, index + 1);
    const frames = errors.flatMap(({ source }) => source ?? []);
    return { path, status: 'failed', message: doesNotCompile(errors).message, compileErrors: errors, frames };
  };
  const run: ReportedRun = {
    start: (only, each) => launch({ ...each, args: framework.args(only) }),
    picks: 'any',
    read: framework.read,
    startSeconds: START_SECONDS,
    locate: (file, line) => (testNames.includes(baseName(file)) ? undefined : lineAt(sources.texts, file, line)),
    amend: (tests, missing) => [
      ...tests.map((test) => {
        const index = BROKEN_TEST.exec(test.message)?.[1];
        return index === undefined ? test : notCompiled(test.path, Number(index));
      }),
      ...(broken.length > 0 ? missing.map((path) => notCompiled(path, 0)) : []),
    ],
  };
  return reportedSession(run, request);
}

import { stemOf } from '../../core/paths.ts';
import { sourceLine } from '../../core/result.ts';
import type { Verdict } from '../../core/verdict.ts';
import { DOES_NOT_COMPILE } from '../../languages/compile-errors.ts';
import type { HostReport, TestRequest } from '../../session/session.ts';
import type { Subject } from '../kind.ts';
import { Run } from '../run.ts';

const MAX_MESSAGE_LENGTH = 1500;
const TIMED_OUT = /timed out after/;
/** A run that reports nothing new is the last, but a program could dribble its reports out. */
const MAX_RUNS = 200;

export interface TestOutcome {
  status: 'passed' | 'failed' | 'skipped';
  /** For one that did not pass. */
  verdict?: Verdict;
}

type TestReport = HostReport & { kind: 'test' };

/**
 * Runs tests until each has an outcome. A test that ends the run costs only itself: the rest run again without it.
 * Without `names`, as for the reference, it runs all that there are, once.
 */
export async function runTests(
  subject: Pick<Subject, 'program' | 'spec'>,
  tests: TestRequest,
  names?: string[],
): Promise<{ outcomes: Map<string, TestOutcome>; stopped?: Verdict }> {
  const outcomes = new Map<string, TestOutcome>();
  const confirming = new Set<string>();
  for (let runs = 0; ; runs++) {
    const left = names?.filter((name) => !outcomes.has(name));
    const doubted = left?.find((name) => confirming.has(name));
    const only = doubted === undefined ? left : [doubted];
    const before = outcomes.size + confirming.size;
    const run = await Run.open(subject, tests.main, { tests: { ...tests, only, isConfirming: doubted !== undefined } });
    let current: string | undefined;
    try {
      run.session.endInput();
      for (let turn = await run.advance(); turn.report; turn = await run.advance()) {
        const report = turn.report as TestReport;
        if (outcomes.has(report.name) || (only && !only.includes(report.name))) continue;
        current = report.status === 'started' ? report.name : current === report.name ? undefined : current;
        if (report.status === 'started') continue;
        // A framework's own time limit runs by the wall clock, and leaves the slow code running.
        const isLate = names !== undefined && report.status === 'failed' && TIMED_OUT.test(report.message ?? '');
        if (isLate && !confirming.has(report.name)) confirming.add(report.name);
        else outcomes.set(report.name, outcomeOf(report, run, tests));
        if (isLate) break;
      }
    } finally {
      await run.session.close();
    }
    const { ending } = run.turn;
    const explanation =
      ending && ending.kind !== 'finished' ? run.explain(ending) : { message: 'The test did not run.' };
    const stopped = { ...run.failure(explanation), runs: undefined };
    if (current !== undefined && ending) outcomes.set(current, { status: 'failed', verdict: stopped });
    const hasProgressed = outcomes.size + confirming.size > before && runs < MAX_RUNS;
    if (!names || !hasProgressed || outcomes.size === names.length)
      return { outcomes, stopped: names || ending?.kind !== 'finished' ? stopped : undefined };
  }
}

function outcomeOf(
  { status, message = '', frames = [], source }: TestReport,
  run: Run,
  { files }: TestRequest,
): TestOutcome {
  if (status === 'passed') return { status };
  const texts = new Map(Object.entries(files));
  const inTest = frames.flatMap(({ file, line }) => {
    const path = [...texts.keys()].find((known) => stemOf(known) === stemOf(file.replaceAll('\\', '/')));
    return path ? [sourceLine(texts, path, line)] : [];
  });
  const text =
    status === 'skipped'
      ? 'The test was skipped, which does not count as passing.'
      : message.trim().slice(0, MAX_MESSAGE_LENGTH);
  const [, error = '', detail = ''] = /^(\w+(?:Error|Exception))(?:: (.*))?/.exec(text) ?? [];
  const crash = { kind: 'crash', error, message: detail } as const;
  const finding = {
    message: text || 'The test failed.',
    hint: run.hintFor(crash),
    source: [source ?? [], inTest.at(-1) ?? []].flat(),
  };
  return {
    status: status === 'skipped' ? status : 'failed',
    verdict: {
      ...run.failure(finding, text.startsWith(DOES_NOT_COMPILE) ? { kind: 'unrunnable', message: text } : crash),
      runs: undefined,
    },
  };
}

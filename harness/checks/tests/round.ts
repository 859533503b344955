import { stemOf } from '../../core/paths.ts';
import { type CompileError, sourceLine } from '../../core/result.ts';
import type { Verdict } from '../../core/verdict.ts';
import { doesNotCompile } from '../../languages/compile-errors.ts';
import type { Explanation } from '../../session/describe-ending.ts';
import type { Ending, HostReport, TestRequest } from '../../session/session.ts';
import { Run } from '../run.ts';
import type { Subject } from '../subject.ts';
import type { TestRoll } from './pairing.ts';

const MAX_MESSAGE_LENGTH = 1500;
/** As JUnit and node:test word it, in their own reports too. */
const TIMED_OUT = /timed out after/;
const LEFT_WAITING: Explanation = {
  message: 'The test never finished. It was still waiting for your code when nothing was left to run.',
  hint: 'Look for a promise that is neither resolved nor rejected, or a callback that is never called. Check every path, the one for errors too.',
};

export type Tested = Pick<Subject, 'program' | 'spec'>;

export interface TestOutcome {
  status: 'passed' | 'failed' | 'skipped';
  /** For one that did not pass. */
  verdict?: Verdict;
  compileErrors?: CompileError[];
  /** What it gave itself, out of its weight. */
  score?: number;
  /** The end of what was printed while it ran. */
  printed?: string;
}

/** What one run of a test file showed. Tests go by their places. */
export interface Round {
  roll: TestRoll;
  outcomes: Map<string, TestOutcome>;
  /** Those that had started and not ended when the run did. */
  open: string[];
  /** Whether a thread or a timer from before was still alive when the last test started. */
  hadLeftovers: boolean;
  /** The one that ran out of its framework's own time. The run was given up there. */
  late?: string;
  ending?: Ending;
  /** The verdict for a test that the end of the run cut short. */
  stopped: Verdict;
  /** The same with no line of the test file, which could be a hidden test's. */
  stoppedUnquoted: Verdict;
}

type TestReport = HostReport & { kind: 'test' };

/** A test that another declares as it runs has a place such as `3.0`, and runs with that one unless `only` has `-3.0`. */
export function outermost(place: string): string {
  return place.split('.', 1)[0] ?? place;
}

export async function playRound(subject: Tested, tests: TestRequest): Promise<Round> {
  const only = tests.only && new Set(tests.only);
  const roll: TestRoll = new Map();
  const outcomes = new Map<string, TestOutcome>();
  const open = new Set<string>();
  let late: string | undefined;
  let hadLeftovers = false;
  const run = await Run.open(subject, tests.main, { tests });
  try {
    run.session.endInput();
    const hasSeenEnough = (): boolean =>
      late !== undefined || (tests.stopsAtFailure === true && [...outcomes.values()].at(-1)?.status === 'failed');
    while (!hasSeenEnough() && (await run.advance()).report) {
      const report = run.turn.report as TestReport;
      const { name: place, status, listing, message = '' } = report;
      if (listing) roll.set(place, listing);
      if (status === 'listed' || outcomes.has(place) || only?.has(outermost(place)) === false) continue;
      if (status === 'started' && !open.has(place)) hadLeftovers = run.turn.signs?.includes('leftovers') ?? false;
      if (status === 'started') open.add(place);
      // A framework's own time limit runs by the wall clock, and leaves the slow code running.
      else if (only && !tests.isConfirming && status === 'failed' && TIMED_OUT.test(message)) late = outermost(place);
      else
        outcomes.set(place, {
          ...outcomeOf(report, run, tests),
          score: report.score,
          printed: run.turn.output.slice(-MAX_MESSAGE_LENGTH).trim(),
        });
    }
  } finally {
    await run.session.close();
  }
  const { ending } = run.turn;
  return {
    roll,
    outcomes,
    open: [...open].filter((place) => !outcomes.has(place)),
    hadLeftovers,
    late,
    ending,
    stopped: verdictOnStop(run, ending),
    stoppedUnquoted: verdictOnStop(run, ending && withoutLinesOf(tests.main, ending)),
  };
}

function verdictOnStop(run: Run, ending: Ending | undefined): Verdict {
  const isLeftWaiting = run.turn.signs?.includes('left waiting');
  const unfinished = isLeftWaiting ? LEFT_WAITING : { message: 'The test did not run to its end.' };
  const explanation = ending && ending.kind !== 'finished' ? run.explain(ending) : unfinished;
  return { ...run.failure(explanation, ending), runs: undefined };
}

function withoutLinesOf(file: string, ending: Ending): Ending {
  if (ending.kind === 'crash' && ending.source?.file === file) return { ...ending, source: undefined };
  if (ending.kind !== 'unrunnable' || !ending.compileErrors) return ending;
  return doesNotCompile(ending.compileErrors.filter(({ source }) => source?.file !== file));
}

function outcomeOf(
  { status, message = '', frames = [], source, ending, compileErrors }: TestReport,
  run: Run,
  { files }: TestRequest,
): TestOutcome {
  if (status === 'passed') return { status };
  if (ending) return { status: 'failed', verdict: { ...run.failure(run.explain(ending), ending), runs: undefined } };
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
    compileErrors,
    verdict: {
      ...run.failure(finding, compileErrors ? { kind: 'unrunnable', message: text, compileErrors } : crash),
      runs: undefined,
    },
  };
}

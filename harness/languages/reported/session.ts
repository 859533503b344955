/** Runs tests with a framework that has no host, and tells what its report says as a host would. */
import { decodeLines } from '../../core/decode.ts';
import { crashEnding, type Locate } from '../../session/crash.ts';
import type { Ending, HostReport, RunRequest, Session, TestRequest, Turn } from '../../session/session.ts';
import { endedSession } from '../../session/session.ts';
import { placesIn, type ReportedTest, type ReportReader, type TestReport } from './report.ts';

/** A hidden file, so that no test comes across it. */
export const REPORT_FILE = '.gradewright-report';

const SEPARATOR = ' › ';
const ERROR_LINE = /\b(\w*Error)(?: \[\w+\])?: (.*)/;
/** For tests that are not known yet, and so cannot be given their time one by one. */
const FIRST_RUN_SECONDS = 10;
/** A run may take this many times as long as the last that ended, before a new test's own time starts. */
const SLACK = 1.5;
/** Each try at all the tests that are left may cost a whole time limit. */
const MAX_SHORTCUTS = 2;

export interface ReportedRun {
  /** With no list it runs all the tests, and with an empty one none. */
  start(only: string[][] | undefined, request: RunRequest): Promise<Session>;
  /** How many tests it can be told to run. */
  picks: 'any' | 'one' | 'all';
  read: ReportReader;
  isReport?(path: string): boolean;
  /** How long it may take to reach its first test. */
  startSeconds: number;
  locate: Locate;
  /** How a run ended that left no report, where its exit status does not say. */
  endingOf?(turn: Turn & { ending: Ending }): Ending;
  /** The last word on the tests, given those that were asked for. */
  amend?(tests: ReportedTest[], missing: string[][]): ReportedTest[];
}

/** `ending` is set where it did not get through its tests. */
interface Pass {
  tests: ReportedTest[];
  ending?: Ending;
  seconds: number;
}

type Settled = ReportedTest & { ending?: Ending };

export function reportedSession(run: ReportedRun, request: RunRequest & { tests: TestRequest }): Session {
  let turns: Promise<Turn[]> | undefined;
  const turnOf = (news: Pick<Turn, 'report' | 'ending'>): Turn => ({ output: '', stdout: '', draws: [], ...news });
  const play = async (): Promise<Turn[]> => {
    const { tests, ending } = await new Passes(run, request).settleAll();
    const reports = reportsOf(tests, request.tests.titles ?? [], run.locate);
    return [...reports.map((report) => turnOf({ report })), turnOf({ ending })];
  };
  return {
    ...endedSession({ kind: 'finished' }),
    next: async () => {
      turns ??= play();
      const left = await turns;
      return (left.length > 1 ? left.shift() : left[0]) as Turn;
    },
  };
}

function titleOf({ path }: Pick<ReportedTest, 'path'>): string {
  return path.join(SEPARATOR);
}

/** A test that is known has the same place in every run. */
function reportsOf(tests: Settled[], titles: string[], locate: Locate): HostReport[] {
  const free: (string | undefined)[] = [...titles];
  return tests.map(({ path, status, message, compileErrors, frames, ending }) => {
    const title = titleOf({ path });
    const place = free.includes(title) ? free.indexOf(title) : free.length;
    free[place] = undefined;
    const source = frames.map(({ file, line }) => locate(file, line)).find(Boolean);
    const listing = { title, family: titleOf({ path: path.slice(0, -1) }) };
    return { kind: 'test', name: String(place), status, listing, message, compileErrors, frames, source, ending };
  });
}

class Passes {
  readonly #run: ReportedRun;
  readonly #request: RunRequest & { tests: TestRequest };

  constructor(run: ReportedRun, request: RunRequest & { tests: TestRequest }) {
    [this.#run, this.#request] = [run, request];
  }

  async settleAll(): Promise<{ tests: Settled[]; ending: Ending }> {
    const { picks, startSeconds, amend = (tests) => tests } = this.#run;
    const { titles, only, stopsAtFailure } = this.#request.tests;
    const wanted = (titles ?? []).filter((_, at) => only?.includes(String(at)) ?? true);
    const isWhole = wanted.length === (titles?.length ?? 0) || picks !== 'any';
    const first = await this.#pass(wanted, isWhole, startSeconds + (titles ? 0 : FIRST_RUN_SECONDS));
    const finished = (tests: Settled[]): { tests: Settled[]; ending: Ending } => {
      const seen = new Set(tests.map(titleOf));
      const missing = wanted.filter((title) => !seen.has(title)).map((title) => title.split(SEPARATOR));
      return { tests: amend(tests, missing), ending: { kind: 'finished' } };
    };
    if (!first.ending) return finished(first.tests);
    if (stopsAtFailure || picks === 'all') return { tests: [], ending: first.ending };
    // What happens with no test at all is no one test's doing.
    const idle: Pass = picks === 'any' ? await this.#pass([], false, 2 * startSeconds) : { tests: [], seconds: 0 };
    const all = titles ? wanted : idle.tests.map(titleOf);
    if (idle.ending || all.length === 0) return { tests: [], ending: idle.ending ?? first.ending };
    return finished(await (picks === 'any' ? this.#growing([...new Set(all)], idle.seconds) : this.#singly(all)));
  }

  /** Adds the tests one by one, and leaves out each that ends the run. A later test may need what the earlier ones did. */
  async #growing(titles: string[], idleSeconds: number): Promise<Settled[]> {
    const [kept, culprits]: [string[], Settled[]] = [[], []];
    let last: Pass = { tests: [], seconds: idleSeconds };
    for (const [at, title] of titles.entries()) {
      const pass = await this.#pass([...kept, title], false, SLACK * last.seconds);
      if (!pass.ending) {
        kept.push(title);
        last = pass;
        continue;
      }
      culprits.push(stoppedTest(title, pass.ending));
      if (culprits.length > MAX_SHORTCUTS || at >= titles.length - 2) continue;
      const rest = await this.#pass([...kept, ...titles.slice(at + 1)], false, SLACK * last.seconds);
      if (rest.ending) continue;
      last = rest;
      break;
    }
    const placeOf = (test: Settled): number => titles.indexOf(titleOf(test));
    return [...last.tests, ...culprits].sort((one, other) => placeOf(one) - placeOf(other));
  }

  async #singly(titles: string[]): Promise<Settled[]> {
    const settled: Settled[] = [];
    for (const title of new Set(titles)) {
      const { tests, ending } = await this.#pass([title], false, this.#run.startSeconds);
      settled.push(...(ending ? [stoppedTest(title, ending)] : tests));
    }
    return settled;
  }

  async #pass(titles: string[], isWhole: boolean, graceSeconds: number): Promise<Pass> {
    const { tests } = this.#request;
    // Each test has a budget of its own for running out of time.
    const budget = isWhole ? tests.budget : `${tests.main} ${titles.at(-1)}`;
    const request = { ...this.#request, input: new Uint8Array(), graceSeconds, tests: { ...tests, budget } };
    const startedAt = performance.now();
    const session = await this.#run.start(isWhole ? undefined : titles.map((each) => each.split(SEPARATOR)), request);
    try {
      let turn = await session.next();
      while (!turn.ending) turn = await session.next();
      const seconds = (performance.now() - startedAt) / 1000;
      const ending: Ending = turn.ending.kind === 'finished' ? { kind: 'exit', status: 0 } : turn.ending;
      if (ending.kind !== 'exit') return { tests: [], ending, seconds };
      const report = this.#reportIn(session.files());
      if (!report) return { tests: [], ending: this.#run.endingOf?.({ ...turn, ending }) ?? ending, seconds };
      const fault = report.fault ?? faultOutside(report.tests, titles);
      if (fault !== undefined) return { tests: [], ending: endingAt(fault, this.#run.locate), seconds };
      const isAsked = (test: ReportedTest): boolean => isWhole || titles.length === 0 || titles.includes(titleOf(test));
      return { tests: report.tests.filter(isAsked), seconds };
    } finally {
      await session.close();
    }
  }

  #reportIn(files: Record<string, Buffer>): TestReport | undefined {
    const { read, isReport = (path) => path === REPORT_FILE } = this.#run;
    try {
      const reports = Object.entries(files).flatMap(([path, bytes]) =>
        isReport(path) ? read(decodeLines(bytes)) : [],
      );
      return reports[0] && { tests: reports.flatMap(({ tests }) => tests), fault: reports[0].fault };
    } catch {
      return undefined;
    }
  }
}

function stoppedTest(title: string, ending: Ending): Settled {
  return { path: title.split(SEPARATOR), status: 'failed', message: '', frames: [], ending };
}

/** A hook or an import that fails is reported as one more test, in place of those that it kept from running. */
function faultOutside(tests: ReportedTest[], titles: string[]): string | undefined {
  const seen = new Set(tests.map(titleOf));
  const missing = titles.filter((title) => !seen.has(title));
  const strangers = tests.filter((test) => !titles.includes(titleOf(test)) && test.status !== 'skipped');
  const failure = strangers.find(({ status }) => status === 'failed');
  const isInPlaceOf = missing.length > strangers.length || (titles.length === 1 && missing.length === 1);
  return failure && isInPlaceOf
    ? [failure.message, ...failure.frames.map(({ file, line }) => `    at ${file}:${line}`)].join('\n')
    : undefined;
}

/** The error that a framework has printed or reported, as a crash. */
export function endingAt(text: string, locate: Locate): Ending {
  const plain = text.replace(/^\s*● .*/, '').trim();
  const [, error = 'an error', message = plain.split('\n', 1)[0] ?? ''] = ERROR_LINE.exec(plain) ?? [];
  return crashEnding({ error, message, frames: placesIn(text) }, locate);
}

export function tellsOfError(text: string): boolean {
  return ERROR_LINE.test(text);
}

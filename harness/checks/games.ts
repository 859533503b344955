/** The transcripts of a program that has menus, chance or restarts. They are played together, step by step. */
import { steeringAfter, steeringFor } from '../chance/aim.ts';
import { type KeptChance, usesChance } from '../chance/kept.ts';
import { GradewrightError } from '../core/errors.ts';
import { baseName } from '../core/paths.ts';
import { kept } from '../core/remember.ts';
import { PASSED, type Verdict } from '../core/verdict.ts';
import type { Program } from '../languages/program.ts';
import type { Comparison } from '../matching/comparison.ts';
import { type GameConsole, type Performance, performPlan, type StartSession, type Ways } from '../playing/driver.ts';
import { type Examined, examineGame, forAPerson } from '../playing/examination.ts';
import { type GamePlan, type GameRecording, hasAnswer, type Playbook, playbookOf } from '../playing/playbook.ts';
import type { Playthrough } from '../playing/steps.ts';
import type { Limits } from '../sandbox/limits.ts';
import { daysLater, RECORDING_SEED } from '../session/session.ts';
import { Asker } from '../wording/asker.ts';
import { byWording } from '../wording/comparers.ts';
import { digestOfRun } from '../wording/probes.ts';
import { withoutHiddenRuns } from '../wording/run-groups.ts';
import { inputsOf } from './conversation.ts';
import { Run, type Unseeded } from './run.ts';
import type { Subject } from './subject.ts';
import { type Golden, sessionsOf } from './transcript/file.ts';
import { compareExactly, compareRemains, type GoldenCheck, requestFor } from './transcript/play.ts';
import { firstRecording, type RecordingSetup, seedOfStart, typistOf } from './transcript/reference-run.ts';

const UNKEPT =
  "The solution's own chance cannot be steered, as with a shuffle, so a right program may play this run otherwise.";
const NO_ANSWER = 'The grader finds no answer in this recording, so a person will read the run. It has lost no points.';
const UNSEEN =
  'On this system the grader cannot see when this program waits for input, so it cannot play it by meaning.';

export interface GameCheck extends GoldenCheck {
  golden: Golden;
  comparison: Comparison;
  isHidden?: boolean;
  /** The same run of the solution, with a look at its state after each step. */
  watched?: Playthrough;
}

/** Its probes are kept under it, and its questions' ids are made from it. */
export function gameName(entry: string): string {
  return `game of ${entry}`;
}

export class Game {
  readonly entry: string;
  readonly name: string;
  readonly checks: GameCheck[];
  readonly #probes: Playthrough[];
  readonly #playbooks = new Map<boolean, Playbook>();

  constructor(entry: string, checks: GameCheck[], probes: Playthrough[] = []) {
    [this.entry, this.name, this.checks, this.#probes] = [entry, gameName(entry), checks, probes];
  }

  playbook(isExact: boolean = false): Playbook {
    return kept(this.#playbooks, isExact, () => playbookOf(this.checks.map(recordingOf), this.#probes, isExact));
  }

  /** A program that does nothing would pass such a check. */
  lacksAnswer(at: number): boolean {
    const { golden, comparison } = this.checks[at] as GameCheck;
    const { header, after } = golden;
    const isMeant =
      header.exit !== undefined ||
      Object.keys(after).length > 0 ||
      (header.answers ?? comparison.answers)?.length === 0;
    return !isMeant && !this.playbook().plans[at]?.beats.some(hasAnswer);
  }

  judge(subject: Subject, id: string): Promise<Verdict> {
    const at = this.checks.findIndex((check) => check.id === id);
    const { comparison, isHidden, golden } = this.checks[at] as GameCheck;
    const judged = byWording(
      comparison,
      () => this.#judgeExactly(subject, at),
      () => this.#judgeFreely(subject, at),
    ).then((verdict) =>
      golden.header.unsteered && verdict.status === 'failed' && verdict.runs?.length
        ? forAPerson(UNKEPT, verdict)
        : verdict,
    );
    return withoutHiddenRuns(judged, !isHidden && this.checks.some((check) => check.isHidden));
  }

  async #judgeFreely(subject: Subject, at: number): Promise<Verdict> {
    const { golden, comparison } = this.checks[at] as GameCheck;
    const examined = subject.program.seesReads ? await this.#examine(subject, false, comparison.tolerance) : undefined;
    const verdict = examined?.verdicts[at];
    if (examined && verdict?.status === 'passed' && !this.lacksAnswer(at)) {
      const { last, files } = examined.outing.played[at] as Performance;
      return compareRemains(runs.get(last) as Run, golden, comparison, files) ?? verdict;
    }
    if (examined?.fairness[at]?.status === 'passed' || !examined) {
      // The solution's own lines and words need no reading.
      const literal = await this.#playLiterally(subject, at, { aiming: {} }, {});
      if (literal.status === 'passed') return literal;
      if (verdict?.status === 'passed') return { status: 'review', message: NO_ANSWER, runs: verdict.runs };
      if (!verdict) return literal.runs?.length ? forAPerson(UNSEEN, literal) : literal;
    }
    return verdict as Verdict;
  }

  async #judgeExactly(subject: Subject, at: number): Promise<Verdict> {
    const { golden, comparison } = this.checks[at] as GameCheck;
    const usual = await this.#playLiterally(subject, at, { aiming: {} }, comparison);
    if (usual.status === 'failed' && !usual.runs?.length) return usual;
    const hasDraws = Boolean(golden.header.draws?.length);
    if (!subject.program.seesReads) return hasDraws && usual.status === 'failed' ? forAPerson(UNSEEN, usual) : usual;
    if (!hasDraws && usual.status === 'passed') return usual;
    const { outing, unsteered, fairness } = await this.#examine(subject, true, comparison.tolerance);
    const verdict = usual.status === 'passed' ? usual : await this.#playLiterally(subject, at, outing.ways, comparison);
    const fair = fairness[at] as Verdict;
    if (unsteered && hasDraws && verdict.status === 'failed') return forAPerson(unsteered, verdict);
    return fair.status === 'failed' || (verdict.status === 'passed' && fair.status !== 'passed') ? fair : verdict;
  }

  #examine(subject: Subject, isExact: boolean, tolerance: number | undefined): Promise<Examined> {
    return subject.once(`game ${this.name} ${isExact} ${tolerance}`, () => {
      const { plans } = this.playbook(isExact);
      const play = (run: number, ways: Ways): Promise<Performance> =>
        subject.once(`play ${run} of ${this.name} ${isExact} ${JSON.stringify(ways)}`, () => {
          const check = this.checks[run] as GameCheck;
          const plan = plans[run] as GamePlan;
          const draws = ways.aiming.ownSeed === undefined ? plan.draws : [];
          return performPlan(
            { ...plan, draws },
            ways,
            starterFor(subject, check, ways),
            check.golden.header.endOfInput ?? false,
          );
        });
      const leftoversIn = ({ files }: Performance): string[] =>
        Object.keys(files).filter((name) =>
          subject.submission.files.some(
            ({ path, bytes }) => baseName(path) === baseName(name) && !files[name]?.equals(bytes),
          ),
        );
      const turnsShuffles =
        plans.some(({ draws }) => draws.length > 0) && !this.checks.some(({ golden }) => golden.header.unsteered);
      return examineGame({
        plans,
        turnsShuffles,
        play,
        leftoversIn,
        isExact,
        tolerance,
        asker: new Asker(this.name, subject.answers),
      });
    });
  }

  /** Types the recorded lines, and compares the text. */
  async #playLiterally(subject: Subject, at: number, ways: Ways, comparison: Comparison): Promise<Verdict> {
    const check = this.checks[at] as GameCheck;
    const { golden } = check;
    const { draws = [] } = golden.header;
    const sessions = sessionsOf(golden);
    let [files, typed, taken] = [undefined as Performance['files'] | undefined, 0, 0];
    for (const [session, conversation] of sessions.entries()) {
      const isLast = session === sessions.length - 1;
      const part = {
        ...golden,
        conversation,
        ...(!isLast && { after: {}, header: { ...golden.header, exit: undefined } }),
      };
      const request = requestFor(subject.program, part, comparison);
      const steering = draws.length > 0 ? steeringFor(draws.slice(taken), ways.aiming) : undefined;
      const run = await open(subject, check, ways, session, {
        ...request,
        plannedLines: ways.aiming.lead === undefined ? request.plannedLines : undefined,
        ...(files && { files }),
        steerable: steering !== undefined,
        steering,
      });
      try {
        run.beforeLine = () => steeringAfter(++typed, draws, ways.aiming);
        await run.advance();
        const verdict = await compareExactly(subject, run, check, part, comparison);
        if (verdict.status !== 'passed')
          return session === 0
            ? verdict
            : { ...verdict, message: `${verdict.message} That was after it was started again.` };
        taken += run.turns.flatMap((turn) => turn.draws).filter(({ steered }) => steered).length;
        files = run.session.files();
      } finally {
        await run.session.close();
      }
    }
    return PASSED;
  }
}

const runs = new WeakMap<GameConsole, Run>();

export function recordingOf({ golden, comparison, watched }: GameCheck): GameRecording {
  const { draws, unsteered, answers = [], free = [] } = golden.header;
  const overrides = {
    answers: [...answers, ...(comparison.answers ?? [])],
    free: [...free, ...(comparison.free ?? [])],
  };
  return { sessions: sessionsOf(golden), draws, unsteered, overrides, watched };
}

export function studioFor({ golden }: GameCheck, program: Program, limits: Limits): RecordingSetup {
  return { program, limits, args: golden.header.args, files: golden.before, starts: sessionsOf(golden).length };
}

/** The draws under which the solution gives a transcript. Nothing, where it does not give it, or cannot be run here. */
export async function chanceBehind(
  check: GameCheck,
  reference: () => Promise<Program>,
  limits: Limits,
): Promise<KeptChance | undefined> {
  const sessions = sessionsOf(check.golden);
  try {
    const typist = typistOf(sessions.map(inputsOf), check.golden.header.endOfInput);
    const { recording, chance } = await firstRecording(studioFor(check, await reference(), limits), typist);
    return digestOfRun(recording) === digestOfRun({ sessions }) ? chance : undefined;
  } catch (error) {
    if (!(error instanceof GradewrightError)) throw error;
    return undefined;
  }
}

function starterFor(subject: Subject, check: GameCheck, ways: Ways): StartSession {
  return async (session, steering, files) => {
    const request = { ...requestFor(subject.program, check.golden, {}), plannedLines: undefined };
    const run = await open(subject, check, ways, session, {
      ...request,
      ...(files && { files }),
      steerable: true,
      steering,
      keepsValues: !check.golden.header.draws?.length,
    });
    await run.advance().catch(async (error: unknown) => {
      await run.session.close();
      throw error;
    });
    const console: GameConsole = {
      record: run.record,
      session: run.session,
      get turn() {
        return run.turn;
      },
      type: (line) => run.type(line),
      endInput: () => run.endInput(),
      breakdown: () => run.failure(run.explain(run.turn.ending as NonNullable<Run['turn']['ending']>)),
    };
    runs.set(console, run);
    return console;
  };
}

/** Chance that is not steered is the recording's, so a program that draws just as the solution does gets the same. */
function open(
  subject: Subject,
  { id, golden }: GameCheck,
  { leftovers, aiming }: Ways,
  session: number,
  request: Unseeded,
): Promise<Run> {
  const emptied = leftovers?.as === 'emptied' && session === 0 ? leftovers.names : [];
  return Run.open(subject, session === 0 ? id : `${id}, started again`, {
    ...request,
    files: { ...Object.fromEntries(emptied.map((name) => [name, ''])), ...request.files },
    without: leftovers?.names,
    secondsAhead: aiming.ownSeed && daysLater(aiming.ownSeed),
    ...(usesChance(golden.header) && {
      seed: seedOfStart(aiming.ownSeed ?? golden.header.unsteered ?? RECORDING_SEED, session),
    }),
  });
}

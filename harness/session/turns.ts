import type { SourceLine } from '../core/result.ts';
import type { Watched } from '../sandbox/watchdog.ts';
import { crashEnding, MAX_MESSAGE_LENGTH } from './crash.ts';
import type { Interruption, Message, ReportedEnding } from './messages.ts';
import type { Ending, FailedCell, HostReport, RunRequest, Turn } from './session.ts';
import type { TimeAllowance } from './timeout-budget.ts';

/** More draws than any game makes. Past it they are no longer listed, and the time limit ends the run. */
const MAX_DRAWS = 5000;
const MAX_REPORTS = 20_000;
const FRAMEWORK_SECONDS = 3;
const MAX_SIGNS = 10;
const MAX_FAILED_CELLS = 200;
const UNSET_NAME = /^(NameError|ReferenceError)|\bundefined\b/;
const WHILE_LOADING =
  'This happened before the function was called, while the grader ran the code at the top level of the file.';

export interface TurnContext {
  request: RunRequest;
  allowance: TimeAllowance;
  /** How often the host may set the clock back, as a notebook's does between its cells. */
  maxLaps?: number;
  /** The student's line for a stack frame, if the frame is theirs. */
  locate(file: string, line: number): SourceLine | undefined;
}

/** Gathers one run's messages into turns. */
export class Turns {
  ending: Ending | undefined;
  waiting = false;
  /** The last turn ended at a read that took a planned line, so nothing is to be typed. */
  wasAnswered = false;
  readonly #context: TurnContext;
  #turn: Turn = emptyTurn();
  readonly #reported: Turn[] = [];
  readonly #started = new Set<string>();
  readonly #failedCells: FailedCell[] = [];
  #laps = 0;
  #printed = 0;
  #taken = 0;
  #settled: Ending | undefined;
  #failure: string | undefined;
  #isLoading = false;
  #interruption: Interruption | undefined;
  #wake: (() => void) | undefined;

  constructor(context: TurnContext) {
    this.#context = context;
  }

  /** For the watchdog: each test gets the whole time limit, and their framework gets time to start. */
  get timing(): Pick<Watched, 'laps' | 'graceSeconds'> {
    const { tests, graceSeconds = tests ? FRAMEWORK_SECONDS : 0 } = this.#context.request;
    return { laps: () => this.#started.size + this.#laps, graceSeconds };
  }

  /** The last thing that it has printed in this turn, on either stream. */
  get lastLine(): string {
    return (this.#turn.output.trim().split('\n').at(-1) ?? '').slice(0, MAX_MESSAGE_LENGTH);
  }

  async next(): Promise<Turn> {
    const turn = await this.#next();
    return this.#failedCells.length > 0 ? { ...turn, failedCells: [...this.#failedCells] } : turn;
  }

  async #next(): Promise<Turn> {
    if (!this.waiting && !this.ending && this.#reported.length === 0)
      await new Promise<void>((resolve) => (this.#wake = resolve));
    const reported = this.#reported.shift();
    this.wasAnswered = reported !== undefined && !reported.report;
    if (reported) return reported;
    if (this.#failure) throw new Error(this.#failure);
    const turn = this.#turn;
    this.#turn = emptyTurn();
    // An ending that nobody stayed for, after a turn that was already wrong, leaves the budget of time alone.
    this.#settled ??= this.ending && this.#context.allowance.settle(this.ending);
    return this.#settled ? { ...turn, ending: this.#settled } : turn;
  }

  /** Waits, for so long at most, until the run asks for input or ends. The turns on the way are dropped. */
  async comeToRest(milliseconds: number): Promise<void> {
    if (this.waiting || this.ending) return;
    await new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, milliseconds);
      this.#wake = () => {
        if (!this.waiting && !this.ending) return;
        clearTimeout(timer);
        resolve();
      };
    });
  }

  accept(message: Message): void {
    if (this.ending) return;
    switch (message.type) {
      case 'stdout':
      case 'stderr':
        this.#print(message.text, message.type === 'stdout');
        break;
      case 'draw':
        if (this.#turn.draws.length < MAX_DRAWS) {
          const { site, steered, fraction, size } = message;
          this.#turn.draws.push({ site, steered, fraction, size: size || undefined, at: this.#turn.output.length });
        }
        break;
      case 'step':
      case 'test':
        this.#report(message);
        break;
      case 'cell':
        if (this.#failedCells.length < MAX_FAILED_CELLS)
          this.#failedCells.push({ cause: crashEnding(message, this.#context.locate), names: message.names });
        break;
      case 'lap':
        this.#laps = Math.min(this.#laps + 1, this.#context.maxLaps ?? 0);
        break;
      case 'loading':
        this.#isLoading = true;
        break;
      case 'begin':
        [this.#turn, this.#printed, this.#isLoading] = [emptyTurn(), 0, false];
        this.#interruption = message.interruption ?? undefined;
        break;
      case 'sign':
        this.#turn.signs = [...new Set(this.#turn.signs).add(message.name)].slice(0, MAX_SIGNS);
        break;
      case 'wait':
        this.waiting = true;
        this.#wake?.();
        break;
      case 'took':
        if (++this.#taken > (this.#context.request.plannedLines?.length ?? 0)) this.end({ kind: 'tampered' });
        else this.#hand(this.#turn);
        break;
      case 'end':
        if (message.ending.kind === 'failure') this.fail(message.ending.message.slice(0, MAX_MESSAGE_LENGTH));
        else this.end(this.#interpret(message.ending));
        break;
      case 'ready':
      case 'cpu':
      case 'peak':
        break;
      default:
        this.end({ kind: 'tampered' });
    }
  }

  end(ending: Ending): void {
    if (this.ending) return;
    this.ending = this.#isLoading && ending.kind === 'limit' ? { ...ending, hint: WHILE_LOADING } : ending;
    this.#wake?.();
  }

  /** Ends the run with the grader's own failure. */
  fail(reason: string): void {
    if (this.ending) return;
    [this.#failure, this.ending] = [reason, { kind: 'tampered' }];
    this.#wake?.();
  }

  /** What is missing may be missing only because the file's top level was cut short. */
  #loadingHint(): string | undefined {
    if (!this.#interruption) return undefined;
    const { why, frames } = this.#interruption;
    const place = frames.map(({ file, line }) => this.#context.locate(file, line)).find(Boolean);
    const where = place ? ` at ${place.file}, line ${place.line}` : '';
    return `To call one function, the grader runs the file first. That stopped${where} (${why.slice(0, MAX_MESSAGE_LENGTH)}), so what the program sets up after that may be missing. Give the function what it needs through its parameters.`;
  }

  #report(message: Message & { type: 'step' | 'test' }): void {
    const { example, tests } = this.#context.request;
    if (!(message.type === 'step' ? example : tests) || this.#reported.length > MAX_REPORTS) {
      this.end({ kind: 'tampered' });
      return;
    }
    const thrown = message.type === 'step' ? message.thrown : undefined;
    const frames = (message.type === 'step' ? thrown?.frames : message.frames) ?? [];
    const source = frames.map(({ file, line }) => this.#context.locate(file, line)).find(Boolean);
    if (
      message.type === 'test' &&
      message.status === 'started' &&
      !this.#started.has(message.name) &&
      (tests?.only?.includes(message.name) ?? true)
    ) {
      this.#started.add(message.name);
      this.#printed = 0;
    }
    const crash = thrown && this.#interpret({ ...thrown, kind: 'crash', error: thrown.types[0] ?? '' });
    const report: HostReport =
      message.type === 'step' ? { ...message, kind: 'step', source, crash } : { ...message, kind: 'test', source };
    this.#hand({ ...this.#turn, report });
  }

  #hand(turn: Turn): void {
    this.#reported.push(turn);
    this.#turn = emptyTurn();
    this.#wake?.();
  }

  #print(text: string, isStdout: boolean): void {
    const room =
      Math.max(this.#context.allowance.limits.outputKilobytes * 1024, 2 * (this.#context.request.expectedLength ?? 0)) -
      this.#printed;
    const kept = text.slice(0, room);
    this.#printed += kept.length;
    this.#turn.output += kept;
    if (isStdout) this.#turn.stdout += kept;
    if (text.length > room) this.end({ kind: 'limit', limit: 'outputKilobytes' });
  }

  #interpret(reported: Exclude<ReportedEnding, { kind: 'failure' }>): Ending {
    switch (reported.kind) {
      case 'finished':
        return reported;
      case 'crash': {
        const ending = crashEnding(reported, this.#context.locate);
        const lacksName = ending.kind === 'crash' && UNSET_NAME.test(`${ending.error} ${ending.message}`);
        return lacksName ? { ...ending, hint: this.#loadingHint() } : ending;
      }
      case 'exit':
        return reported;
      case 'stopped':
        return { kind: 'tampered' };
    }
  }
}

function emptyTurn(): Turn {
  return { output: '', stdout: '', draws: [] };
}

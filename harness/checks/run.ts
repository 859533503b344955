import { createHash } from 'node:crypto';
import { decodeLines } from '../core/decode.ts';
import { remembered } from '../core/remember.ts';
import type { Exchange, RunRecord } from '../core/result.ts';
import type { Verdict } from '../core/verdict.ts';
import type { Symptom } from '../languages/program.ts';
import type { FileContents } from '../sandbox/scratch.ts';
import { textsOf } from '../sandbox/scratch.ts';
import { describeEnding, type Explanation } from '../session/describe-ending.ts';
import type { Ending, RunRequest, Session, Steering, Turn } from '../session/session.ts';
import { CHANCE_SIGN, isWholeProgram } from '../session/session.ts';
import { linesOf } from './conversation.ts';
import { blamingCell, cellBehind } from './failed-cells.ts';
import { type LoggedRun, runLogOf } from './run-log.ts';
import type { Subject } from './subject.ts';

const KEPT_HEAD = 3000;
const KEPT_LINES = 100;
const KEPT_INPUT_BYTES = 2 ** 16;
const KEPT_TAIL = 1000;

export type Unseeded = Omit<RunRequest, 'seed'> & { seed?: number };

const seedOf = remembered((text) => createHash('sha256').update(text).digest().readUInt32BE());

/** A run's chance comes from its title and how many had that title `earlier`, so a grade never varies. */
export function seeded(title: string, unseeded: Unseeded, earlier: number = 0): RunRequest {
  return { seed: seedOf(title + '\0'.repeat(earlier)), ...unseeded };
}

/** One run of a program, with the record of it that serves as evidence. */
export class Run {
  readonly record: RunRecord;
  readonly session: Session;
  /** What it printed before its present request for input, or before it ended. */
  turn: Turn = { output: '', stdout: '', draws: [] };
  /** Every turn so far, with the line that answered it. */
  readonly turns: (Turn & { input?: string })[] = [];
  /** Asked before each line for the draws that are to follow it. */
  beforeLine?: () => Steering | undefined;
  readonly #subject: Pick<Subject, 'program' | 'spec'>;
  readonly #request: RunRequest;
  readonly #logged: LoggedRun;

  private constructor(
    subject: Pick<Subject, 'program' | 'spec'>,
    session: Session,
    title: string,
    request: RunRequest,
  ) {
    this.#subject = subject;
    this.session = session;
    this.record = { title, conversation: [] };
    this.#request = request;
    this.#logged = { request, hasDrawn: false, typed: 0 };
    runLogOf(subject.program).set(this.record, this.#logged);
  }

  /** Call `advance` first. */
  static async open(
    subject: Pick<Subject, 'program' | 'spec'>,
    title: string,
    unseeded: Unseeded,
    earlier: number = 0,
  ): Promise<Run> {
    const request = seeded(title, unseeded, earlier);
    const run = new Run(subject, await subject.program.start(request), title, request);
    if (request.files && Object.keys(request.files).length > 0) run.record.filesBefore = textsOf(request.files);
    if (request.input) run.record.conversation.push(...typedAhead(request.input));
    return run;
  }

  get seesReads(): boolean {
    return this.#subject.program.seesReads;
  }

  /** Lets the program go on until it asks for input or ends. */
  async advance(): Promise<Turn> {
    this.turn = await this.session.next();
    const { output, ending, draws, signs } = this.turn;
    this.turns.push(this.turn);
    this.#logged.ending = ending;
    this.#logged.hasDrawn ||= draws.length > 0 || signs?.includes(CHANCE_SIGN) === true;
    this.record.conversation.push({ output: abridge(output) });
    if (ending && ending.kind !== 'finished') this.record.ending = this.explain(ending).message;
    if (ending?.kind === 'exit') this.record.exitStatus = ending.status;
    if (ending?.kind === 'crash') this.record.error = ending.error;
    return this.turn;
  }

  type(line: string): Promise<Turn> {
    const last = this.record.conversation.at(-1);
    if (last) last.input = line;
    Object.assign(this.turn, { input: line });
    this.#logged.typed++;
    const steering = this.beforeLine?.();
    if (steering) this.session.steer(steering);
    this.session.type(line);
    return this.advance();
  }

  /** Asks `next` after each turn what to type. With null it closes the input, and with nothing it stops. */
  async play(next: () => string | null | undefined): Promise<void> {
    for (let reply = next(); reply !== undefined; reply = next())
      await (reply === null ? this.endInput() : this.type(reply));
  }

  /** Closes the input and lets the program finish. The turn then holds all that it printed since the last line. */
  async endInput(): Promise<void> {
    const { output, stdout, ending } = this.turn;
    if (ending) return;
    this.session.endInput();
    const rest = await this.advance();
    this.turn = { ...rest, output: output + rest.output, stdout: stdout + rest.stdout };
    this.turns.splice(-2, 2, this.turn);
  }

  keepAsEvidence(files: FileContents): void {
    this.record.filesAfter = Object.fromEntries(
      Object.entries(textsOf(files)).map(([name, text]) => [name, abridge(text)]),
    );
  }

  explain(
    ending: Ending,
    subject: string = this.#request.call?.method.name ?? (isWholeProgram(this.#request) ? 'The program' : 'The code'),
  ): Explanation {
    const explanation = describeEnding(ending, subject, this.#subject.spec.limits);
    return ending.kind === 'crash' ? { ...explanation, hint: explanation.hint ?? this.hintFor(ending) } : explanation;
  }

  hintFor(seen: (Ending & { kind: 'crash' }) | { kind: Exclude<Symptom['kind'], 'crash'> }): string | undefined {
    return this.#subject.program.hintFor?.({ ...seen, signs: this.turn.signs ?? [] });
  }

  /** A program that a person could operate, but the grader cannot, has not been shown to be wrong. */
  failure(seen: Omit<Verdict, 'status'>, ending: Ending | undefined = this.turn.ending): Verdict {
    const runs = ending?.kind === 'unrunnable' ? [] : [this.record];
    const cell = cellBehind(seen, this.turn.failedCells ?? [], isWholeProgram(this.#request));
    const finding = cell ? blamingCell(seen, (subject) => this.explain(cell.cause, subject)) : seen;
    const reason = [ending, cell?.cause]
      .map((each) => each && this.#subject.program.reasonForReview?.(each, this.#request))
      .find(Boolean);
    const cause = ending?.kind === 'unrunnable' && ending.compileErrors ? ({ cause: 'compile' } as const) : {};
    return reason
      ? { status: 'review', message: reason, ...cause, source: finding.source, runs }
      : { ...finding, ...cause, status: 'failed', runs };
  }
}

/** The start of a batch of input, as evidence. */
function typedAhead(input: Uint8Array): Exchange[] {
  const end = input.length > KEPT_INPUT_BYTES ? input.lastIndexOf(0x0a, KEPT_INPUT_BYTES) + 1 : 0;
  const lines = linesOf(decodeLines(input.subarray(0, end || KEPT_INPUT_BYTES)));
  return lines.slice(0, KEPT_LINES).map((line) => ({ output: '', input: abridge(line) }));
}

function abridge(text: string): string {
  const cut = text.length - KEPT_HEAD - KEPT_TAIL;
  return cut <= 0 ? text : `${text.slice(0, KEPT_HEAD)}\n[${cut} characters left out]\n${text.slice(-KEPT_TAIL)}`;
}

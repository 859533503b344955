import { createHash } from 'node:crypto';
import type { RunRecord } from '../core/result.ts';
import type { Verdict } from '../core/verdict.ts';
import type { Symptom } from '../languages/program.ts';
import { describeEnding, type Explanation } from '../session/describe-ending.ts';
import type { Ending, RunRequest, Session, Turn } from '../session/session.ts';
import type { Subject } from './kind.ts';

const KEPT_HEAD = 3000;
const KEPT_TAIL = 1000;

/** One run of a program, with the record of it that serves as evidence. */
export class Run {
  readonly record: RunRecord;
  readonly session: Session;
  /** What it printed before its present request for input, or before it ended. */
  turn: Turn = { output: '', stdout: '', draws: [] };
  readonly #subject: Subject;
  readonly #name: string;

  private constructor(subject: Subject, session: Session, title: string, name: string) {
    this.#subject = subject;
    this.session = session;
    this.record = { title, conversation: [] };
    this.#name = name;
  }

  /** Runs with the same title get the same chance, so a grade never varies. Call `advance` first. */
  static async open(subject: Subject, title: string, request: Omit<RunRequest, 'seed'>): Promise<Run> {
    const seed = createHash('sha256').update(title).digest().readUInt32BE();
    const session = await subject.program.start({ ...request, seed });
    const run = new Run(subject, session, title, request.call?.method.name ?? 'The program');
    if (request.files && Object.keys(request.files).length > 0) run.record.filesBefore = request.files;
    return run;
  }

  /** Lets the program go on until it asks for input or ends. */
  async advance(): Promise<Turn> {
    this.turn = await this.session.next();
    const { output, ending } = this.turn;
    this.record.conversation.push({ output: abridge(output) });
    if (ending && ending.kind !== 'finished') this.record.ending = this.explain(ending).message;
    return this.turn;
  }

  type(line: string): Promise<Turn> {
    const last = this.record.conversation.at(-1);
    if (last) last.input = line;
    this.session.type(line);
    return this.advance();
  }

  /** Closes the input and lets the program finish. The turn then holds all that it printed since the last line. */
  async endInput(): Promise<void> {
    const { output, stdout, ending } = this.turn;
    if (ending) return;
    this.session.endInput();
    const rest = await this.advance();
    this.turn = { ...rest, output: output + rest.output, stdout: stdout + rest.stdout };
  }

  keepAsEvidence(files: Record<string, string>): void {
    this.record.filesAfter = Object.fromEntries(Object.entries(files).map(([name, text]) => [name, abridge(text)]));
  }

  explain(ending: Ending): Explanation {
    const explanation = describeEnding(ending, this.#name, this.#subject.spec.limits);
    return ending.kind === 'crash' ? { ...explanation, hint: explanation.hint ?? this.hintFor(ending) } : explanation;
  }

  hintFor(symptom: Symptom): string | undefined {
    return this.#subject.program.hintFor?.(symptom);
  }

  /** A program that a person could operate, but the grader cannot, has not been shown to be wrong. */
  failure(finding: Omit<Verdict, 'status'>): Verdict {
    const { undrivable } = this.#subject.program;
    const { ending } = this.turn;
    const runs = ending?.kind === 'unrunnable' ? [] : [this.record];
    if (!undrivable || !ending || ending.kind === 'unrunnable') return { ...finding, status: 'failed', runs };
    return {
      status: 'review',
      message: `The program uses ${undrivable}, which the grader cannot operate. Run it by hand.`,
      runs,
    };
  }
}

function abridge(text: string): string {
  const cut = text.length - KEPT_HEAD - KEPT_TAIL;
  return cut <= 0 ? text : `${text.slice(0, KEPT_HEAD)}\n[${cut} characters left out]\n${text.slice(-KEPT_TAIL)}`;
}

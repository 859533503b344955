import type { SourceLine } from '../core/result.ts';
import type { LimitName, Limits } from '../sandbox/limits.ts';
import type { Message, ReportedEnding } from './messages.ts';
import type { Ending, RunRequest, Turn } from './session.ts';

/** More draws than any game makes. Past it they are no longer listed, and the time limit ends the run. */
const MAX_DRAWS = 5000;
const MAX_MESSAGE_LENGTH = 300;
const OUT_OF_MEMORY = /(^|\.)(OutOf)?MemoryError$/;

export interface TurnContext {
  request: RunRequest;
  limits: Limits;
  /** The student's line for a stack frame, if the frame is theirs. */
  locate(file: string, line: number): SourceLine | undefined;
  onBreach(limit: LimitName): void;
}

/** Gathers one run's messages into turns. */
export class Turns {
  ending: Ending | undefined;
  waiting = false;
  readonly #context: TurnContext;
  #turn: Turn = emptyTurn();
  #printed = 0;
  #wake: (() => void) | undefined;

  constructor(context: TurnContext) {
    this.#context = context;
  }

  async next(): Promise<Turn> {
    if (!this.waiting && !this.ending) await new Promise<void>((resolve) => (this.#wake = resolve));
    const turn = this.#turn;
    this.#turn = emptyTurn();
    return this.ending ? { ...turn, ending: this.ending } : turn;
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
          this.#turn.draws.push({ site: message.site, steered: message.steered, at: this.#turn.output.length });
        }
        break;
      case 'begin':
        this.#turn = emptyTurn();
        break;
      case 'wait':
        this.waiting = true;
        this.#wake?.();
        break;
      case 'end':
        this.end(this.#interpret(message.ending));
        break;
      case 'cpu':
        break;
      default:
        this.end({ kind: 'tampered' });
    }
  }

  end(ending: Ending): void {
    if (this.ending) return;
    this.ending = ending;
    if (ending.kind === 'limit') this.#context.onBreach(ending.limit);
    this.#wake?.();
  }

  #print(text: string, isStdout: boolean): void {
    const room = this.#context.limits.outputKilobytes * 1024 - this.#printed;
    const kept = text.slice(0, room);
    this.#printed += kept.length;
    this.#turn.output += kept;
    if (isStdout) this.#turn.stdout += kept;
    if (text.length > room) this.end({ kind: 'limit', limit: 'outputKilobytes' });
  }

  #interpret(reported: ReportedEnding): Ending {
    switch (reported.kind) {
      case 'finished':
        try {
          return { kind: 'finished', value: JSON.parse(reported.json), readConsole: reported.readConsole };
        } catch {
          return { kind: 'tampered' };
        }
      case 'crash': {
        if (/unable to create native thread|can't start new thread/.test(reported.message)) {
          return { kind: 'limit', limit: 'threads' };
        }
        if (OUT_OF_MEMORY.test(reported.error)) return { kind: 'limit', limit: 'memoryMegabytes' };
        const source = reported.frames.map(({ file, line }) => this.#context.locate(file, line)).find(Boolean);
        const [error, message] = [reported.error, reported.message].map((text) => text.slice(0, MAX_MESSAGE_LENGTH));
        return { kind: 'crash', error: error ?? '', message: message ?? '', source };
      }
      case 'missing':
        return missingFunction(this.#context.request, reported.found);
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

function missingFunction({ call }: RunRequest, found: string | undefined): Ending {
  if (!call) return { kind: 'tampered' };
  const { name, params } = call.method;
  const expected = `${name}(${params.join(', ')})`;
  const message = found
    ? `The function ${name} has the wrong parameters.\nExpected: ${expected}\nFound:    ${found.slice(0, MAX_MESSAGE_LENGTH)}`
    : `There is no function ${expected}.`;
  return {
    kind: 'unrunnable',
    message,
    hint: 'The name and the parameters must be just as the assignment gives them.',
  };
}

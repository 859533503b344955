/** Runs many inputs' steps as one example, since some languages must compile each example. */
import { setImmediate } from 'node:timers/promises';
import { CHANCES } from '../../authoring/goldens.ts';
import { type ExampleStep, hasExpectation, outcomeLines } from '../../checks/examples/file.ts';
import { type Performed, perform } from '../../checks/examples/perform.ts';
import { recordedStep } from '../../checks/examples/record.ts';
import type { RunChance } from '../../session/session.ts';
import type { Solution } from '../solution.ts';
import type { Behaviour, Input, Runnable, Trouble } from '../surface.ts';
import { nonsenseIn, troubleOfEnding, unfit } from '../trouble.ts';

/** Java has a limit on the size of a method. */
const MAX_STEPS = 250;
const DECLARED = /^(?:(?:[\w:.]+(?:<.*?>)?(?:\[\])*\s+[*&]?)+(\w+)(?:\[\d*\])?\s*(?:=(?!=)|[({;])|(\w+)\s*=(?!=))/;

/** The variables of one input get its number, so that several inputs can stand in one file. */
export function withOwnVariables(lines: string[], number: number): string[] {
  const names = lines.flatMap((line) =>
    /^(new|return|await|delete|assert|not)\b/.test(line) ? [] : (DECLARED.exec(line)?.slice(1).find(Boolean) ?? []),
  );
  if (names.length === 0) return lines;
  const use = new RegExp(`"(?:[^"\\\\]|\\\\.)*"|'(?:[^'\\\\]|\\\\.)*'|(?<![\\w.]|->)(${names.join('|')})\\b`, 'g');
  return lines.map((line) =>
    line.replace(use, (found, name?: string) => (name ? `${name}${/\d$/.test(name) ? '_' : ''}${number}` : found)),
  );
}

export class Caller {
  readonly #solution: Solution;
  /** Steps that come once before all others, such as imports. */
  readonly #opening: string[];
  readonly #messages: boolean;
  readonly #batches: { program: Runnable; chance: RunChance; inputs: Input[]; outcomes: Promise<Behaviour[]> }[] = [];

  constructor(solution: Solution, opening: string[] = [], messages: boolean = false) {
    [this.#solution, this.#opening, this.#messages] = [solution, opening, messages];
  }

  /** Calls that are asked for in one turn of the event loop are made together. */
  async call(program: Runnable, input: Input, chance: RunChance = CHANCES[0]): Promise<Behaviour> {
    let batch = this.#batches.find((each) => each.program === program && each.chance === chance);
    if (!batch) {
      const inputs: Input[] = [];
      const outcomes = setImmediate().then(async () => {
        this.#batches.splice(
          this.#batches.findIndex((each) => each.inputs === inputs),
          1,
        );
        const made: Behaviour[] = [];
        for await (const outcome of this.replay(program, inputs, chance)) made.push(outcome);
        return made;
      });
      batch = { program, chance, inputs, outcomes };
      this.#batches.push(batch);
    }
    const place = batch.inputs.push(input) - 1;
    return (await batch.outcomes)[place] as Behaviour;
  }

  async *replay(program: Runnable, inputs: Input[], chance: RunChance = CHANCES[0]): AsyncGenerator<Behaviour> {
    const { spec } = this.#solution;
    const size = Math.max(1, Math.floor(MAX_STEPS / Math.max(1, ...inputs.map(({ lines }) => lines.length))));
    for (let from = 0; from < inputs.length; from += size) {
      const batch = inputs.slice(from, from + size);
      const codes = [...this.#opening, ...batch.flatMap(({ lines }, at) => withOwnVariables(lines, at + 1))];
      const subject = { program: { ...this.#solution.program, start: program.start }, spec };
      let done: Performed[] = [];
      for await (const [index, performed] of perform(
        subject,
        'explored',
        codes.map((code) => ({ lead: [], code })),
        chance,
      )) {
        if (index >= this.#opening.length) done.push(performed);
        if (done.length < (batch[0] as Input).lines.length) continue;
        yield this.#outcomeOf(batch.shift() as Input, done);
        done = [];
      }
    }
  }

  #outcomeOf({ lines }: Input, done: Performed[]): Behaviour {
    const { program, clues } = this.#solution;
    const steps: ExampleStep[] = [];
    for (const [at, performed] of done.entries()) {
      const trouble = this.#troubleOf(performed);
      // A variable whose making throws is missing from the later steps.
      if (trouble)
        return { replies: [], trouble: steps.some(({ throws }) => throws) ? unfit(trouble.message) : trouble };
      steps.push(recordedStep({ lead: [], code: lines[at] as string }, performed, this.#messages, ''));
    }
    const replies = steps.map((step) => outcomeLines(step, program.notation).join('\n'));
    const trouble = steps.some(hasExpectation)
      ? nonsenseIn(replies.join('\n'), lines, clues)
      : unfit('It neither gives nor prints anything.');
    return { replies, steps, trouble };
  }

  #troubleOf({ stop, report }: Performed): Trouble | undefined {
    const { spec, clues } = this.#solution;
    if (stop === 'asks') return unfit('It reads from the keyboard.');
    if (stop) return troubleOfEnding(stop, spec.limits);
    if (report?.broken) return unfit(report.broken);
    const [error] = report?.thrown?.types ?? [];
    const isMeant = new RegExp(`\\b(raise|throw)\\s+(new\\s+)?[\\w.:]*\\b${error?.replace(/\W/g, '.')}\\b`).test(
      clues.source,
    );
    return error === undefined || isMeant
      ? undefined
      : troubleOfEnding(
          { kind: 'crash', error, message: report?.thrown?.message ?? '', source: report?.source },
          spec.limits,
        );
  }
}

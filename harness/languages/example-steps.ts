import type { SourceLine } from '../core/result.ts';
import type { Session } from '../session/session.ts';

/** Why some steps of an example could not be compiled, by their index. */
export type BrokenSteps = Map<number, { message: string; source?: SourceLine }>;

/** A step that ends in a semicolon, or that is a block or a declaration, has no value to show. */
export function isStatement(code: string): boolean {
  return code.endsWith(';') || /^(\{|#|(for|while|do|if|switch|try|class|struct|record|interface|enum)\b)/.test(code);
}

/** A broken step is compiled as one that does nothing. This puts its error in its report. */
export function reportingBroken(session: Session, broken: BrokenSteps): Session {
  return {
    ...session,
    next: async () => {
      const turn = await session.next();
      const error = turn.report?.kind === 'step' ? broken.get(turn.report.index) : undefined;
      return error && turn.report?.kind === 'step'
        ? { ...turn, report: { ...turn.report, broken: error.message, source: error.source } }
        : turn;
    },
  };
}

/** Text that is made line by line, and knows which step each line came from. */
export class StepSource {
  readonly #lines: string[] = [];
  readonly #steps: (number | undefined)[] = [];

  add(text: string, step?: number): void {
    for (const line of text.split('\n')) {
      this.#lines.push(line);
      this.#steps.push(step);
    }
  }

  get text(): string {
    return `${this.#lines.join('\n')}\n`;
  }

  stepAt(line: number): number | undefined {
    return this.#steps[line - 1];
  }
}

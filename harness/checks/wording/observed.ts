import type { Exchange, RunRecord } from '../../core/result.ts';
import type { Verdict } from '../../core/verdict.ts';

/** A run that went wrong may have printed without end. Its start is enough to show its wording. */
const KEPT_OF_BROKEN = 2000;

/** What a student's program printed in one case. */
export interface Observed {
  console: Exchange[];
  /** The same without stderr. */
  stdout: Exchange[];
  record?: RunRecord;
  /** It crashed or hit a limit, so its answers are not judged. */
  isBroken: boolean;
  /** Turns the verdict on its answers into the verdict on the whole run. */
  settle(answers: Verdict): Verdict;
}

export function broken(printed: Pick<Observed, 'console' | 'stdout' | 'record'>, verdict: Verdict): Observed {
  const cut = (conversation: Exchange[]): Exchange[] =>
    conversation.map(({ output, input }) => ({ output: output.slice(0, KEPT_OF_BROKEN), input }));
  return {
    ...printed,
    console: cut(printed.console),
    stdout: cut(printed.stdout),
    isBroken: true,
    settle: () => verdict,
  };
}

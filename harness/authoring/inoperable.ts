/** What an instructor is told of a solution that the grader cannot operate, such as one that draws in a window. */
import { GradewrightError } from '../core/errors.ts';
import type { Program } from '../languages/program.ts';
import { endedCleanly } from '../session/describe-ending.ts';
import type { RunRequest, Turn } from '../session/session.ts';

const WHAT_TO_DO = [
  'The grader types lines, and reads what is printed or written to a file. It cannot open a window or see a drawing,',
  'so it cannot record or judge a run of such a program. Use these checks instead:',
  '  - `manual`, for a person to run the program and mark what it shows',
  '  - `source` and `style`, which read the code and do not run it (docs/reference/source.md)',
  '  - `examples` or `tests`, for functions that only calculate (docs/reference/examples.md)',
];

/** Nothing, where a whole run of the solution can be judged. */
export function inoperableAdvice(solution: Program): string | undefined {
  const reason = solution.reasonForReview?.({ kind: 'finished' }, { seed: 0 });
  return reason && [`About your solution: ${reason}`, ...WHAT_TO_DO].join('\n');
}

/** The same solution, whose runs stop with that advice where they would break for want of a screen. */
export function refusingInoperable(solution: Program): Program {
  const advice = inoperableAdvice(solution);
  if (!advice) return solution;
  const breaks = ({ ending, report }: Turn, request: RunRequest): boolean => {
    const fault = (report?.kind === 'step' && report.crash) || ending;
    return fault !== undefined && !endedCleanly(fault) && solution.reasonForReview?.(fault, request) !== undefined;
  };
  return {
    ...solution,
    start: async (request) => {
      const session = await solution.start(request);
      const next = async (): Promise<Turn> => {
        const turn = await session.next();
        if (breaks(turn, request)) throw new GradewrightError(advice);
        return turn;
      };
      return { ...session, next };
    },
  };
}

import { distinctLines } from '../core/result.ts';
import type { Verdict } from '../core/verdict.ts';
import type { Explanation } from '../session/describe-ending.ts';
import type { FailedCell } from '../session/session.ts';

type Failure = Omit<Verdict, 'status'>;

/** The cell that a failure comes from: the last that was to set a name in it. A whole program needs every cell. */
export function cellBehind(failure: Failure, cells: FailedCell[], isWholeProgram: boolean): FailedCell | undefined {
  if (isWholeProgram) return cells[0];
  const text = [failure.message, ...(failure.source ?? []).map((line) => line.text)].join(' ');
  const words = new Set(text.match(/[\p{L}\p{N}_]+/gu));
  return cells.findLast(({ names }) => names.some((name) => words.has(name)));
}

export function blamingCell(failure: Failure, explain: (subject: string) => Explanation): Failure {
  const { source = [] } = explain('');
  const { message, hint } = explain(source[0]?.cell ? `Cell ${source[0].cell.number}` : 'A cell');
  return {
    ...failure,
    message: `${failure.message}\n${message}`,
    hint: hint ?? 'Restart the notebook and run all its cells from the top, as the grader does.',
    source: distinctLines([...source, ...(failure.source ?? [])]),
  };
}

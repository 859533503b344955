import type { Exchange } from '../../core/result.ts';
import type { Ending, MethodSpec } from '../../session/session.ts';
import type { OtherWay } from '../program.ts';

/** The Scanner still holds the end of the last line, as one does after `nextInt`. */
export const AFTER_A_NUMBER = 'after a number';

/** A method that is given a Scanner may rightly expect its caller to have left the end of a line in it, or not. */
export function otherScannerState(
  { params }: MethodSpec,
  [opening, next]: Exchange[],
  ending: Ending | undefined,
): OtherWay | undefined {
  if (!params.includes('Scanner') || ending?.kind === 'unrunnable') return undefined;
  const skipsALine = opening?.output === '' || (next?.output === '' && !ending);
  return { variant: AFTER_A_NUMBER, isLikelier: skipsALine };
}

/** Grades a test as it says of itself, by the rules that it has on Gradescope. */
import { roundPoints } from '../../core/result.ts';
import type { Verdict } from '../../core/verdict.ts';
import type { ListedTest } from './pairing.ts';
import type { TestOutcome } from './round.ts';

/** Once any test has a weight, one without counts for nothing. */
export function declaredWeights(tests: ListedTest[]): number[] | undefined {
  const weights = tests.map(({ declared }) => declared?.weight);
  return weights.some((weight) => weight !== undefined) ? weights.map((weight) => Math.max(0, weight ?? 0)) : undefined;
}

export function isVisible({ declared }: ListedTest, usual: string = 'visible'): boolean {
  return (declared?.visibility ?? usual) === 'visible';
}

export function declaredTitle({ name, declared: { number, label = name } = {} }: ListedTest): string {
  return number ? `${number}) ${label}` : label;
}

/** `points` are what the test is worth here, which need not be its weight. */
export function asDeclared(
  verdict: Verdict,
  { declared }: ListedTest,
  outcome: TestOutcome | undefined,
  points: number,
): Verdict {
  if (!declared || verdict.status === 'review') return verdict;
  const { weight = 0, errorText } = declared;
  const { score, printed } = outcome ?? {};
  const own = score === undefined ? {} : { score: roundPoints(weight > 0 ? (score * points) / weight : score) };
  if (verdict.status === 'passed' && (score ?? weight) >= weight) return { ...verdict, ...own };
  const shown: Verdict =
    verdict.status === 'passed'
      ? { status: 'failed', message: `The test gives this ${roundPoints(score ?? 0)} out of ${weight}.` }
      : errorText
        ? { status: 'failed', message: errorText }
        : verdict;
  return { ...shown, ...own, message: printed ? `${shown.message}\nThis was printed:\n${printed}` : shown.message };
}

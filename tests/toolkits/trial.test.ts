import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Trial } from '../../harness/toolkits/readings/trial.ts';

test('a trial takes every combination of readings once, the likeliest first', () => {
  const property = fc.property(fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 1, maxLength: 4 }), (counts) => {
    const trial = new Trial();
    const tries = [];
    do tries.push(counts.map((length) => trial.take(Array.from({ length }, (_, at) => ({ at, facts: [] }))).at));
    while (trial.next());
    const costs = tries.map((path) => path.reduce((sum, at) => sum + at));
    expect(new Set(tries.map(String)).size).toBe(tries.length);
    expect(tries).toHaveLength(counts.reduce((product, count) => product * count));
    expect(costs).toEqual(costs.toSorted((a, b) => a - b));
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

import { join } from 'node:path';
import { execa } from 'execa';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { JavaRandom } from '../../harness/core/java-random.ts';
import { folderOf } from '../support/zips.ts';

// Just over 2^30, about half of all draws are rejected.
const BOUNDS = [1, 2, 6, 7, 64, 100, 2 ** 30, 2 ** 30 + 1, 2 ** 31 - 1];
const SEEDS = [
  0n,
  33n,
  -1n,
  2n ** 63n - 1n,
  -(2n ** 63n),
  ...fc.sample(fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n), { seed: 1, numRuns: 300 }),
];

const ORACLE = `class Oracle {
  public static void main(String[] seeds) {
    for (String seed : seeds) {
      java.util.Random random = new java.util.Random(Long.parseLong(seed));
      for (int bound : new int[] {${BOUNDS}}) {
        System.out.println(random.nextInt(bound) + " " + random.nextInt() + " " + random.nextLong() + " "
            + (long) (random.nextDouble() * (1L << 53)) + " " + random.nextBoolean());
      }
    }
  }
}`;

test('it gives what a real JDK gives', async () => {
  const { stdout } = await execa('java', [
    join(folderOf({ 'Oracle.java': ORACLE }), 'Oracle.java'),
    ...SEEDS.map(String),
  ]);
  const ours = SEEDS.flatMap((seed) => {
    const random = new JavaRandom(seed);
    return BOUNDS.map((bound) =>
      [
        random.nextInt(bound),
        random.nextInt(),
        random.nextLong(),
        random.nextDouble() * 2 ** 53,
        random.nextBoolean(),
      ].join(' '),
    );
  });
  expect(ours).toEqual(stdout.split('\n'));
});

test.each([0, -1, 1.5, 2 ** 31])('the bound %d is refused', (bound) => {
  expect(() => new JavaRandom(1).nextInt(bound)).toThrow(RangeError);
});

const MULTIPLIER = 0x5deece66dn;
const INCREMENT = 0xbn;
const STATE_BITS = 48;
const MAX_INT = 2 ** 31 - 1;

/** The 48-bit linear congruential generator that the Java specification gives for `java.util.Random`. */
export class JavaRandom {
  #state: bigint;

  /** Takes any Java `long`. A seed past 2^53 must be a bigint. */
  constructor(seed: number | bigint) {
    this.#state = BigInt.asUintN(STATE_BITS, BigInt(seed) ^ MULTIPLIER);
  }

  /** Any 32-bit integer, or with a bound, one from 0 up to but not including it. */
  nextInt(bound?: number): number {
    if (bound === undefined) return this.#next(32);
    if (!Number.isInteger(bound) || bound < 1 || bound > MAX_INT) {
      throw new RangeError(`The bound must be a whole number from 1 to ${MAX_INT}, not ${bound}.`);
    }
    // A power of two takes the high bits, which are the more random.
    if ((bound & (bound - 1)) === 0) return Math.floor((this.#next(31) / 2 ** 31) * bound);
    for (;;) {
      const bits = this.#next(31);
      const value = bits % bound;
      // The last, incomplete run of values would favour the small ones.
      if (bits - value + (bound - 1) <= MAX_INT) return value;
    }
  }

  nextLong(): bigint {
    return BigInt.asIntN(64, (BigInt(this.#next(32)) << 32n) + BigInt(this.#next(32)));
  }

  nextDouble(): number {
    return (this.#next(26) * 2 ** 27 + this.#next(27)) / 2 ** 53;
  }

  nextBoolean(): boolean {
    return this.#next(1) !== 0;
  }

  #next(bits: number): number {
    this.#state = BigInt.asUintN(STATE_BITS, this.#state * MULTIPLIER + INCREMENT);
    return Number(BigInt.asIntN(32, this.#state >> BigInt(STATE_BITS - bits)));
  }
}

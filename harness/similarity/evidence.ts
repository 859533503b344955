/** Whether what two programs share is more than chance. Similarity is a share, and a share of very little is high easily. */
import { distance } from 'fastest-levenshtein';
import type { ReadWork } from './reading.ts';
import { programShapeOf, wholeStatements } from './statements.ts';
import type { CodeToken } from './tokens.ts';

/** What over half of the others have comes from the task. */
const LEAST_BITS = 1;
/** However large the class, a few statements may be one habit. */
const MOST_BITS = 6;
/** Odds of a thousand to one, beyond what the best of the class's pairs reaches by chance. */
const MARGIN_BITS = 10;
/** Statements that differ in no more than this share are one choice, made again. */
const VARIANT_SHARE = 0.25;
const VARIANT_COMPARED_LENGTH = 200;
/** Programs with fewer statements come out the same by chance. */
const FEW_STATEMENTS = 10;
/** Programs with this many different statements do not, however many students hand them in. */
const MANY_STATEMENTS = 40;
/** A shape that more of the class has is the obvious answer. */
const RARE_SHAPE_SHARE = 0.1;

interface Tally {
  key: string;
  holders: number;
}

interface Profile {
  /** Its own statements, each once. */
  statements: Tally[];
  length: number;
  shape: Tally;
  language: Tally;
}

export interface SharedStatement {
  key: string;
  /** How many programs have it, besides the two. */
  others: number;
  bits: number;
}

export class CopyEvidence {
  readonly #statements = new Map<string, Tally>();
  readonly #shapes = new Map<string, Tally>();
  readonly #languages = new Map<string, Tally>();
  /** Absent for work with nothing of its own, which must not make the rest look rarer. */
  readonly #profiles: (Profile | undefined)[] = [];
  readonly #given: Set<string>;
  #count = 0;

  /** What the instructor gave out counts for nothing. */
  constructor(given: CodeToken[][]) {
    this.#given = new Set(wholeStatements(given).map(({ key }) => key));
  }

  /** Programs are numbered as they are added. Add them all before asking anything. */
  add({ strands, language }: ReadWork): void {
    const keys = wholeStatements(strands).flatMap(({ key }) => (this.#given.has(key) ? [] : [key]));
    if (keys.length > 0) this.#count++;
    this.#profiles.push(
      keys.length > 0
        ? {
            statements: [...new Set(keys)].map((key) => counted(this.#statements, key)),
            length: keys.length,
            shape: counted(this.#shapes, programShapeOf(strands)),
            language: counted(this.#languages, language),
          }
        : undefined,
    );
  }

  /** The statements that both have, the rarest first. A common one has no bits. */
  shared(a: number, b: number): SharedStatement[] {
    const [one, other] = [this.#profiles[a], this.#profiles[b]];
    if (!one || !other) return [];
    const theirs = new Set(other.statements);
    // What every Python program has is not made rare by a class that chose Java.
    const peers = one.language.holders + (one.language === other.language ? 0 : other.language.holders);
    return weighed(
      one.statements.filter((each) => theirs.has(each)),
      peers,
    );
  }

  hasEnough(a: number, b: number): boolean {
    return this.#convinces(this.shared(a, b));
  }

  /** One is the other with new names. A short one must also be unusual, and have a statement that nobody else wrote. */
  isRenamed(a: number, b: number): boolean {
    const one = this.#profiles[a];
    if (!one || one.shape !== this.#profiles[b]?.shape || this.isTiny(a)) return false;
    const { shape, language, statements } = one;
    if (statements.length >= MANY_STATEMENTS) return true;
    const isRare = shape.holders <= Math.max(2, language.holders * RARE_SHAPE_SHARE);
    return isRare && statements.some(({ holders }) => holders === shape.holders);
  }

  isTiny(program: number): boolean {
    return (this.#profiles[program]?.length ?? 0) < FEW_STATEMENTS;
  }

  /** Even a program that had every one of its statements would not share enough with it. */
  isTooShort(program: number): boolean {
    const own = this.#profiles[program];
    return !own || !this.#convinces(weighed(own.statements, own.language.holders));
  }

  #convinces(shared: SharedStatement[]): boolean {
    let missing = Math.log2(Math.max(1, (this.#count * (this.#count - 1)) / 2)) + MARGIN_BITS;
    // Telling variants apart is the slow part.
    if (shared.reduce((sum, { bits }) => sum + bits, 0) < missing) return false;
    for (const { bits } of separateRare(shared)) {
      missing -= bits;
      if (missing <= 0) return true;
    }
    return false;
  }
}

/** The rare ones, without those that are variants of one before. */
export function* separateRare(shared: SharedStatement[]): Generator<SharedStatement> {
  const taken: string[] = [];
  for (const statement of shared) {
    if (statement.bits === 0) return;
    const key = statement.key.slice(0, VARIANT_COMPARED_LENGTH);
    if (taken.some((each) => distance(each, key) <= VARIANT_SHARE * Math.max(each.length, key.length))) continue;
    taken.push(key);
    yield statement;
  }
}

/** A statement's bits say how unlikely another student is to have it. */
function weighed(statements: Tally[], peers: number): SharedStatement[] {
  return statements
    .map(({ key, holders }) => {
      const others = Math.max(0, holders - 2);
      const bits = Math.log2((peers - 1) / (others + 1));
      return { key, others, bits: bits < LEAST_BITS ? 0 : Math.min(bits, MOST_BITS) };
    })
    .sort((x, y) => x.others - y.others || y.key.length - x.key.length || (x.key < y.key ? -1 : 1));
}

function counted(tallies: Map<string, Tally>, key: string): Tally {
  const tally = tallies.get(key) ?? { key, holders: 0 };
  if (tally.holders++ === 0) tallies.set(key, tally);
  return tally;
}

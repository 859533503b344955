/** Only the instructor knows what the handout allows. An odd input is kept only where something shows that it is meant. */
import { quoted } from '../../core/answers.ts';
import { type Clues, signedNumbersIn } from '../clues.ts';
import type { TriedInput } from '../surface.ts';
import { type InputSlot, MORE, type Oddity, type Picked } from '../values/form.ts';
import { odditiesOfNumber } from '../values/numbers.ts';
import { odditiesOfText } from '../values/texts.ts';

const LARGEST_INT = 2 ** 31 - 1;
const LARGE_ANSWER = 1e6;
const SMALL_INPUT = 20;

export interface Doubt {
  /** Names the doubt, as in "a negative number for "Age:"". Equal texts are one doubt. */
  text: string;
  /** The same without the slot. */
  kind?: string;
  oddity?: Oddity;
  slot?: InputSlot;
  /** How far from zero the number is, where that is what is odd. */
  size?: number;
  /** Nothing in a solution shows that students must cope with this. */
  isFirm?: boolean;
}

const NAMES: Record<Oddity, string> = {
  negative: 'a negative number',
  zero: 'zero',
  low: 'a number below the usual range',
  high: 'a number above the usual range',
  fraction: 'a fraction',
  empty: 'nothing at all',
  unlisted: 'something that is not an option',
  'other case': 'an option in other letter case',
  capitals: 'capital letters',
  digits: 'digits in a text',
  punctuation: 'punctuation',
  spaces: 'several words',
  'double spaces': 'two spaces in a row',
  'outer spaces': 'a space at either end',
};

const LIST_NAMES: Partial<Record<Oddity, string>> = {
  empty: 'an empty list',
  high: 'a long list',
  negative: 'a negative count',
};

export function labelOf({ name }: Pick<InputSlot, 'name'>): string {
  return name.startsWith('`') || /^(input|argument) \d/.test(name)
    ? name
    : name === ''
      ? 'the input'
      : quoted(name.replace(/(?<=\p{L} #?)\d+(?=\W*$)/u, 'N'));
}

export function doubtAbout(slot: InputSlot, oddity: Oddity): Doubt {
  const isList = slot.kind === 'choice' || (slot.kind === 'number' && slot.isCount);
  const kind = (isList && LIST_NAMES[oddity]) || NAMES[oddity];
  return { text: `${kind} for ${labelOf(slot)}`, kind, oddity, slot };
}

export class Doubts {
  /** What shows that each is meant, by its text. */
  readonly meant = new Map<string, string>();
  /** Evidence for one large number says nothing of larger ones. */
  readonly #largest = new Map<InputSlot | undefined, number>();
  /** Each finds what is odd in an input as a whole. */
  readonly tests: ((attempt: TriedInput) => Doubt | undefined)[] = [];
  /** The instructor has said what is allowed, or has vouched for all of it. */
  readonly #acceptsAll: boolean;
  readonly #clues: Clues;

  constructor(clues: Clues, acceptsAll: boolean) {
    [this.#clues, this.#acceptsAll] = [clues, acceptsAll];
  }

  of(attempt: TriedInput): Doubt[] {
    return distinct(this.#all(attempt));
  }

  #all(attempt: TriedInput): Doubt[] {
    const { picks } = attempt;
    const own = picks.flatMap((pick, at) =>
      this.#odditiesOf(pick, picks.slice(0, at)).map((oddity) => ({
        ...doubtAbout(pick.slot, oddity),
        size: oddity === 'high' ? Math.abs(Number(pick.value)) : undefined,
      })),
    );
    // Rules say what each value may be, and cannot say how the values must stand to each other.
    const whole = [...this.tests, ...(picks.every(({ slot }) => slot.isGiven) ? [] : [largeAnswer])].flatMap(
      (test) => test(attempt) ?? [],
    );
    return [...own, ...whole];
  }

  /** Those that keep an input from becoming a check. */
  open(attempt: TriedInput): Doubt[] {
    return this.#acceptsAll
      ? []
      : distinct(
          this.#all(attempt).filter(
            ({ text, slot, size = 0 }) => !this.meant.has(text) || size > (this.#largest.get(slot) ?? 0),
          ),
        );
  }

  settle({ text, isFirm, slot, oddity, size = 0 }: Doubt, evidence: string): void {
    this.#largest.set(slot, Math.max(size, this.#largest.get(slot) ?? 0));
    if (isFirm || this.meant.has(text)) return;
    this.meant.set(text, evidence);
    if (slot?.kind === 'number' && oddity === 'negative') slot.takesNegatives = true;
    // Who has thought of what lies below zero has thought of zero.
    if (slot && oddity === 'negative')
      this.settle(doubtAbout(slot, slot.kind === 'number' && slot.isCount ? 'empty' : 'zero'), evidence);
  }

  #odditiesOf({ slot, value }: Picked, earlier: Picked[]): Oddity[] {
    if (slot.isGiven) return [];
    if (slot.kind === 'number') return odditiesOfNumber(slot, Number(value));
    if (slot.kind === 'text') return odditiesOfText(slot, value, this.#clues);
    if (slot.gate === 'list') return value !== MORE && earlier.every((each) => each.slot !== slot) ? ['empty'] : [];
    return [slot.strays.get(value) ?? []].flat();
  }
}

function distinct(doubts: Doubt[]): Doubt[] {
  return [...new Map(doubts.map((doubt) => [doubt.text, doubt])).values()];
}

/** A right program may keep it in a smaller type, or take too long over it. */
function largeAnswer({ lines, outcome }: TriedInput): Doubt | undefined {
  const sizeOf = (texts: string[]): number => Math.max(0, ...texts.flatMap(signedNumbersIn).map(Math.abs));
  const [given, answer] = [sizeOf(lines), sizeOf(outcome.replies)];
  const isBinary = /\b[01]{7,}\b/.test(outcome.replies.join(' '));
  return !isBinary &&
    (answer > LARGEST_INT || (given > SMALL_INPUT && answer > Math.max(LARGE_ANSWER, 1000 * given ** 2)))
    ? { text: 'a very large answer', isFirm: true }
    : undefined;
}

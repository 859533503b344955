import { quoted } from '../../core/answers.ts';
import { kept } from '../../core/remember.ts';
import type { Aim } from '../aims/aim.ts';
import { aimsOf } from '../aims/all.ts';
import type { Inertia } from '../aims/steps.ts';
import type { Solution } from '../solution.ts';
import { inputKey, type Runnable, type Surface, type TriedInput } from '../surface.ts';
import { unfit } from '../trouble.ts';
import { replaying } from '../values/choosers.ts';
import type { Chooser, InputSlot, Picked } from '../values/form.ts';
import { isRealWord } from '../values/texts.ts';
import { Doubts } from './doubts.ts';

/** What a student can retype, and read in feedback. Input that the instructor's rules call for may be longer. */
export const MAX_VALUES = 30;
const MAX_TEXT = 70;
const MAX_OUTPUT_LINES = 150;
/** Each costs the whole time limit. */
const MAX_HANGS = 2;

/** All the inputs that have been tried on one surface of a solution. */
export class InputSearch {
  readonly surface: Surface;
  readonly solution: Solution;
  readonly doubts: Doubts;
  readonly inertia: Inertia = { inert: new Set(), showing: new Set() };
  /** By their inputs, in the order in which they were asked for. */
  readonly #attempts = new Map<string, TriedInput>();
  readonly #byPicks = new Map<string, Promise<TriedInput>>();
  readonly #slotNumbers = new Map<InputSlot, number>();
  readonly #aims = new Map<TriedInput, Aim[]>();
  readonly #credits = new Map<TriedInput, Aim[]>();
  /** The solution as it crashes on an overflow, where it can. */
  readonly #strict: Runnable;

  constructor(surface: Surface, solution: Solution, strict: Runnable | undefined, acceptsAll: boolean) {
    [this.surface, this.solution, this.#strict] = [surface, solution, strict ?? solution.program];
    this.doubts = new Doubts(solution.clues, acceptsAll);
    this.doubts.tests.push((attempt) => {
      const text = surface.doubtOf?.(attempt);
      return text === undefined ? undefined : { text };
    });
  }

  get attempts(): TriedInput[] {
    return [...this.#attempts.values()];
  }

  /** Those that the solution answers. */
  get sound(): TriedInput[] {
    return this.attempts.filter(({ outcome }) => !outcome.trouble);
  }

  /** Those that may become checks. */
  get allowed(): TriedInput[] {
    return this.sound.filter((attempt) => this.doubts.open(attempt).length === 0);
  }

  get slots(): InputSlot[] {
    return [...new Set(this.attempts.flatMap(({ picks }) => picks.map(({ slot }) => slot)))];
  }

  /** Tries inputs side by side, and keeps them. */
  async tryAll(ways: (Chooser | Picked[])[]): Promise<TriedInput[]> {
    const made = await Promise.all(ways.map((way) => (Array.isArray(way) ? this.peek(way) : this.peekAt(way))));
    await this.surface.learnMore?.();
    return made.map((attempt) => this.keep(attempt));
  }

  /** Tries an input without keeping it, so that work which runs side by side cannot change the order of what is kept. */
  peek(picks: Picked[]): Promise<TriedInput> {
    const key = JSON.stringify(
      picks.map(({ slot, value }) => [kept(this.#slotNumbers, slot, () => this.#slotNumbers.size), value]),
    );
    return kept(this.#byPicks, key, () => this.#attempt(replaying(picks)));
  }

  peekAt(choose: Chooser): Promise<TriedInput> {
    return this.#attempt(this.#avoidingHangs(choose));
  }

  keep(attempt: TriedInput): TriedInput {
    return attempt.outcome.trouble?.kind === 'unfit'
      ? kept(this.#attempts, `unfit ${inputKey(attempt)}`, () => attempt)
      : kept(this.#attempts, inputKey(attempt), () => attempt);
  }

  aimsOf(attempt: TriedInput): Aim[] {
    return kept(this.#aims, attempt, () => [
      ...aimsOf(attempt, this.solution.clues, this.inertia),
      ...(this.#credits.get(attempt) ?? []),
    ]);
  }

  /** Adds an aim that the input does not show by itself. */
  credit(attempt: TriedInput, aim: Aim): void {
    kept(this.#credits, attempt, () => []).push(aim);
    this.#aims.delete(attempt);
  }

  /** Called when what is known of the slots has changed. */
  forgetAims(): void {
    this.#aims.clear();
  }

  async #attempt(choose: Chooser): Promise<TriedInput> {
    const { surface, solution } = this;
    const attempt = await surface.attempt(choose, this.#strict);
    const { outcome, picks } = attempt;
    if (outcome.trouble?.kind === 'crash' && this.#strict !== solution.program) {
      const { trouble, replies } = await surface.run(solution.program, attempt);
      const gives = replies.join('').trim().split('\n').at(-1);
      const overflow = {
        kind: 'overflow' as const,
        cause: 'overflow',
        message: `A whole number overflows${gives ? `, and it gives ${quoted(gives)}.` : '.'}`,
      };
      outcome.trouble =
        trouble &&
        trouble.kind !== 'nonsense' &&
        (trouble.kind !== 'crash' || trouble.cause === outcome.trouble.cause || !outcome.trouble.isOverflow)
          ? trouble
          : overflow;
    }
    const isLong =
      picks.some(
        ({ slot, value }) =>
          slot.kind === 'number' && slot.isCount && slot.isGiven && Number(value) > Math.max(MAX_VALUES, slot.usual[1]),
      ) ||
      picks.filter(({ slot }) => !slot.isGiven && !(slot.kind === 'choice' && slot.gate)).length > MAX_VALUES ||
      picks
        .filter(({ slot }) => slot.kind === 'text' && !slot.isLabel)
        .map(({ value }) => value)
        .join('').length > MAX_TEXT;
    if (isLong || outcome.replies.join('').split('\n').length > MAX_OUTPUT_LINES)
      outcome.trouble ??= unfit('The run is too long to read.');
    return attempt;
  }

  /** A kind of value that has hung the solution more than once is not picked again. */
  #avoidingHangs(choose: Chooser): Chooser {
    const hung = this.attempts.filter(({ outcome }) => outcome.trouble?.kind === 'hang').flatMap(({ picks }) => picks);
    const classOf = (value: string): string =>
      Number(value) > 0 ? `${String(Math.round(Number(value))).length} digits` : Number(value) < 0 ? 'negative' : value;
    if (hung.length < MAX_HANGS) return choose;
    const sound = this.sound.flatMap(({ picks }) => picks);
    return (slot, earlier, screen) => {
      const value = choose(slot, earlier, screen);
      const isLike = (pick: Picked): boolean => pick.slot === slot && classOf(pick.value) === classOf(value);
      const isRisky =
        slot.kind === 'number' &&
        hung.filter(isLike).length >= MAX_HANGS &&
        hung.filter(isLike).length * 4 > sound.filter(isLike).length;
      return isRisky ? replaying([])(slot, earlier, screen) : value;
    };
  }
}

/** Smaller is easier to retype and to follow. */
export function sizeOf({ lines, picks }: TriedInput): number {
  const magnitude = picks.reduce(
    (sum, { slot, value }) => sum + (slot.kind === 'number' ? Math.log10(1 + Math.abs(Number(value))) : 0),
    0,
  );
  const madeUp = picks
    .flatMap(({ slot, value }) => (slot.kind === 'text' && slot.extent !== 'letter' ? value.split(' ') : []))
    .filter((word) => !isRealWord(word)).length;
  // Many a wrong program is right on zeros, by luck.
  const zeros = picks.filter(({ value }) => value === '0').length;
  return lines.join('\n').length + picks.length + magnitude / 10 + zeros + 2 * madeUp;
}

/** Finds which of a student's numbers stand for which of the reference's. */

import { type Label, labelsOf, likeness } from './labels.ts';
import { inOrder } from './objection.ts';
import { type Fit, fitOf } from './precision.ts';
import type { Quantity } from './quantities.ts';
import type { RunSheet } from './sheets.ts';
import type { Figure, Slot } from './slots.ts';

/** A longer list is compared with its exact values only. */
const MAX_SEARCHED = 200;

export interface Pairing {
  /** The student's numbers for each quantity that was found. */
  found: Map<Quantity, Figure[]>;
  missing: Quantity[];
  /** Numbers that vary, and are neither an answer nor an echo. */
  unexplained: Figure[];
  labels: Map<Figure, Label>;
}

export class Pairer {
  readonly #quantities: Quantity[];
  readonly #tolerance: number | undefined;
  readonly #agreements = new Map<Slot, Map<Quantity, { same: number; near: number }>>();
  readonly #faithful = new Map<Slot, boolean>();

  constructor(quantities: Quantity[], tolerance: number | undefined) {
    this.#quantities = quantities;
    this.#tolerance = tolerance;
  }

  fitOf(expected: Figure, got: Figure): Fit {
    return fitOf(expected, got, this.#tolerance);
  }

  /** The share of a slot's numbers that are a quantity's, over the runs that have both. */
  agreement(slot: Slot, quantity: Quantity): { same: number; near: number } {
    const known = this.#agreements.get(slot) ?? new Map();
    this.#agreements.set(slot, known);
    if (!known.has(quantity)) {
      const fits = slot.byRun.flatMap((own, run) => this.#fits(own, quantity.byRun[run] ?? []));
      const share = (counts: (fit: Fit) => boolean): number => fits.filter(counts).length / (fits.length || 1);
      known.set(quantity, { same: share((fit) => fit === 'same'), near: share((fit) => fit !== 'different') });
    }
    return known.get(quantity);
  }

  /** A number that looks like an echo or like wording can still be the answer, if it is so wherever it is printed. */
  canAnswer({ slot, row }: Figure, run: Figure[]): boolean {
    if (slot.role === 'answer') return true;
    if (slot.role === 'counter' || slot.role === 'prompt')
      return this.#quantities.some((quantity) => this.agreement(slot, quantity).same >= 0.5 && this.#varies(slot));
    if (!this.#isFaithful(slot)) return false;
    // In a line that few runs print, one of several echoes may be the answer by chance.
    if (row.length === 1 || slot.byRun.every((own) => own.length > 0) || row.length > MAX_SEARCHED) return true;
    return run.every((other) => other.row !== row || this.#isFaithful(other.slot));
  }

  /** `told` is what a person has said that a number is. */
  pair(run: number, figures: Figure[], sheet: RunSheet, told: (figure: Figure) => string | undefined): Pairing {
    const wanted = this.#quantities.filter(({ byRun }) => byRun[run]?.length);
    const candidates = figures.filter(
      (figure) =>
        this.canAnswer(figure, figures) &&
        [undefined, ...this.#quantities.map(({ name }) => name)].includes(told(figure)),
    );
    const labels = labelsOf(candidates, sheet);
    const rank = (figure: Figure, quantity: Quantity): number =>
      (told(figure) === quantity.name ? 10 : 0) +
      this.agreement(figure.slot, quantity).near +
      likeness(labels.get(figure) as Label, quantity.telling) / 2;
    const bestRanks = new Map<Figure, number>();
    const isBestFor = (figure: Figure, quantity: Quantity): boolean => {
      if (!bestRanks.has(figure))
        bestRanks.set(
          figure,
          wanted.reduce((best, other) => Math.max(best, rank(figure, other)), 0),
        );
      return rank(figure, quantity) === bestRanks.get(figure);
    };
    const found = new Map<Quantity, Figure[]>();
    const taken = new Set<Figure>();
    for (const isStrict of [true, false]) {
      for (const quantity of wanted.filter((each) => !found.has(each))) {
        const offered = candidates.filter(
          (figure) =>
            !taken.has(figure) &&
            (told(figure) ?? quantity.name) === quantity.name &&
            (!isStrict || isBestFor(figure, quantity)),
        );
        if (!quantity.isList) offered.reverse().sort((a, b) => rank(b, quantity) - rank(a, quantity));
        const own = inOrder(quantity.byRun[run] ?? [], offered, (expected, got) =>
          this.#isMatch(quantity, expected, got),
        );
        if (own) found.set(quantity, own);
        for (const figure of own ?? []) taken.add(figure);
      }
    }
    return {
      found,
      labels,
      missing: wanted.filter((quantity) => !found.has(quantity)),
      unexplained: candidates.filter(
        (figure) => !taken.has(figure) && ['answer', 'counter'].includes(figure.slot.role),
      ),
    };
  }

  /** A number that is only near counts where its slot is never further off. Otherwise it is near by chance. */
  #isMatch(quantity: Quantity, expected: Figure, got: Figure): boolean {
    const fit = this.fitOf(expected, got);
    if (fit === 'same' || fit === 'different') return fit === 'same';
    const { same, near } = this.agreement(got.slot, quantity);
    return near === 1 && (fit === 'rounded' || same >= 0.5);
  }

  #fits(own: Figure[], expected: Figure[]): Fit[] {
    if (expected.length === 0) return [];
    const values = new Set(expected.map(({ token }) => token.value));
    return own.map((got, at) => {
      if (values.has(got.token.value)) return 'same';
      const fits = (expected.length > MAX_SEARCHED ? expected.slice(at, at + 1) : expected).map((each) =>
        this.fitOf(each, got),
      );
      return fits.find((fit) => fit === 'same') ?? fits.find((fit) => fit !== 'different') ?? 'different';
    });
  }

  #isFaithful(slot: Slot): boolean {
    if (!this.#faithful.has(slot))
      this.#faithful.set(
        slot,
        this.#quantities.some((quantity) => this.agreement(slot, quantity).same === 1),
      );
    return this.#faithful.get(slot) === true;
  }

  #varies({ byRun }: Slot): boolean {
    return byRun.some((own) => own.length !== byRun[0]?.length || own[0]?.token.value !== byRun[0]?.[0]?.token.value);
  }
}

/** All the values that a student's program prints, with what behaviour, words and people say of each. */
import { kept } from '../core/remember.ts';
import type { Question } from '../core/result.ts';
import { A_WRONG_ANSWER, type Asker, quoteLines, SOMETHING_ELSE } from './asker.ts';
import type { AnswerKey, Quantity } from './key.ts';
import { labelsOf } from './labels.ts';
import { type Figure, figuresOf, type Place } from './places.ts';
import { type Fit, fitOf } from './precision.ts';
import { type RunText, valuesAmong, wordingOf } from './run-text.ts';
import { overlap } from './words.ts';

/** Of a longer list, only so many values are weighed one by one. */
export const MAX_WEIGHED = 40;

const valuesIn = new WeakMap<Figure[], Set<number | string>>();

/** A quantity in one run, and the student's values for it. */
export interface Found {
  quantity: Quantity;
  due: Figure[];
  own: Figure[];
  first: Figure;
}

interface Known {
  agreements?: number[];
  isStray?: boolean;
  told?: [string | undefined];
}

export class AnswerPlaces {
  readonly key: AnswerKey;
  readonly runTexts: RunText[];
  readonly figures: Figure[][];
  readonly asker: Asker;
  readonly fit: (expected: Figure, got: Figure) => Fit;
  readonly #known = new Map<Place, Known>();

  constructor(key: AnswerKey, runTexts: RunText[], tolerance: number | undefined, asker: Asker) {
    [this.key, this.runTexts, this.asker, this.figures] = [key, runTexts, asker, figuresOf(runTexts, 'student')];
    this.fit = (expected, got) => fitOf(expected, got, tolerance);
  }

  /** The share of a place's runs in which it holds a quantity. For a list, the share of its values that are in it. */
  agreement({ place }: Figure, quantity: Quantity): number {
    const known = kept(this.#known, place, (): Known => ({}));
    known.agreements ??= this.key.quantities.map(({ byRun, isList }) => {
      const fits = place.byRun.flatMap((own, run) => {
        const due = own.length > 0 ? (byRun[run] ?? []) : [];
        const [values, near] = [
          kept(valuesIn, due, () => new Set(due.map(({ token }) => token.value))),
          due.length > MAX_WEIGHED ? [] : due,
        ];
        const isDue = (got: Figure): boolean =>
          values.has(got.token.value) || near.some((each) => this.fit(each, got) !== 'different');
        return due.length === 0 ? [] : isList ? own.map(isDue) : [own.some(isDue)];
      });
      return fits.filter(Boolean).length / (fits.length || 1);
    });
    return known.agreements[this.key.quantities.indexOf(quantity)] as number;
  }

  /** How many of a quantity's words stand beside a value. */
  naming(figure: Figure, quantity: Quantity, run: number): number {
    const near = this.figures[run]?.slice(Math.max(0, figure.order - MAX_WEIGHED), figure.order + MAX_WEIGHED) ?? [];
    const beside = near.filter((each) => each === figure || (each.line === figure.line && each.place.role === 'open'));
    const words = quantity.label.words.filter((word) => /\p{L}/u.test(word));
    return overlap(labelsOf(beside).get(figure)?.words ?? [], words);
  }

  /** It follows neither the input nor an answer, and the reference prints no such value unasked. */
  isStray(figure: Figure): boolean {
    const { place } = figure;
    const isExcused = (): boolean => {
      const spare = this.key.figures.map((own) => own.filter((each) => each.place.role !== 'open'));
      const values = spare.map((own) => new Set(own.map(({ token }) => token.value)));
      const repeats = (quantity: Quantity): boolean =>
        this.agreement(figure, quantity) === 1 &&
        place.byRun.every((own, run) => !own.length || quantity.byRun[run]?.length);
      const isSpare = place.byRun.every((own, run) => own.every(({ token }) => values[run]?.has(token.value)));
      const isFree = spare.flat().some((each) => each.place.role === 'free' && each.place.key === place.key);
      return isSpare || isFree || this.key.quantities.some(repeats);
    };
    const known = kept(this.#known, place, (): Known => ({}));
    known.isStray ??= place.role === 'open' && !isExcused();
    return known.isStray;
  }

  /** Where the answers are picked from the input, their order is the task. */
  isPicked({ byRun }: Quantity): boolean {
    return this.runTexts.every(({ numbers, source }, run) =>
      byRun[run]
        ?.slice(0, MAX_WEIGHED)
        .every(({ token: { value } }) =>
          typeof value === 'string' ? source.includes(value) : numbers.includes(value),
        ),
    );
  }

  /** What a person has said of a value, or of its whole line. */
  told(figure: Figure): string | undefined {
    if (figure.place.role === 'prompt') return undefined;
    const known = kept(this.#known, figure.place, (): Known => ({}));
    known.told ??= [
      this.asker.answerTo(this.#question(figure, '', false)) ?? this.asker.answerTo(this.#question(figure, '', true)),
    ];
    return known.told[0];
  }

  ask(figure: Figure, suggested: string, isWholeLine: boolean = false): Question {
    this.asker.hasDoubt = true;
    return this.#question(figure, suggested, isWholeLine);
  }

  #question({ line, place, token, around }: Figure, suggested: string, isWholeLine: boolean): Question {
    const values = valuesAmong(line.tokens.slice(0, MAX_WEIGHED));
    const alike = values.filter(({ text }) => text === token.text);
    const which = alike.length > 1 ? `${['first', 'second', 'third'][alike.indexOf(token)] ?? 'last'} ` : '';
    const ending =
      values.length === 1 || isWholeLine ? 'What does that line give?' : `What is the ${which}${token.text}?`;
    // A place with no words is known by the program's first run, or every bare number in the class would be one question.
    const opening = around.join('') ? [] : (this.runTexts[0]?.lines.slice(0, MAX_WEIGHED) ?? []);
    const wording = isWholeLine ? ['number', wordingOf(line.tokens), ''] : ['value', place.key];
    const text = `The program printed ${quoteLines(line.heading ? [line.heading, line] : [line])}. ${ending}`;
    const choices = [...this.key.quantities.map(({ name }) => name), SOMETHING_ELSE, A_WRONG_ANSWER];
    return this.asker.question(
      [...wording, ...opening.map(({ tokens }) => wordingOf(tokens))],
      text,
      choices,
      suggested,
    );
  }
}

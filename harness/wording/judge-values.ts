/** Finds each answer's place among a student's numbers and texts, and looks for anything that competes with it. */

import { plural } from '../core/printable.ts';
import { groupBy, kept } from '../core/remember.ts';
import type { Question } from '../core/result.ts';
import { A_WRONG_ANSWER, type Asker, type Fault, type Objection, quoteLines, SOMETHING_ELSE } from './asker.ts';
import { type AnswerKey, type Quantity, shownAs, statementOf } from './key.ts';
import { labelsOf } from './labels.ts';
import { type Figure, figuresOf, isLabelled, type Place } from './places.ts';
import { type Fit, fitOf, placesOf } from './precision.ts';
import {
  contentOf,
  inOrder,
  isConstant,
  type Line,
  lastWords,
  type RunSheet,
  valuesAmong,
  withoutValues,
  wordingOf,
} from './sheet.ts';
import { isSameWord, overlap, pairingOf, sensesOf } from './words.ts';

/** A longer list is compared by its exact values only, and with more quantities their labels are not compared. */
const MAX_SEARCHED = 40;

/** What one run's values come to. */
export interface ValuesFound {
  /** The first answer that is nowhere. Unless its place holds something else, words may yet stand in for it. */
  missing?: Fault & {
    name: string;
    other?: string;
    isReplaced: boolean;
    isZero: boolean;
    hasName: boolean;
    isEverGiven: boolean;
  };
  findings: Objection[];
  /** The lines that hold an answer, or a value that is asked about. */
  lines: Set<Line>;
  /** Those that nothing explains. */
  strays: Figure[];
}

interface Found {
  quantity: Quantity;
  due: Figure[];
  own: Figure[];
  first: Figure;
}

export class ValueJudge {
  readonly #key: AnswerKey;
  readonly #sheets: RunSheet[];
  readonly #figures: Figure[][];
  readonly #asker: Asker;
  readonly #fit: (expected: Figure, got: Figure) => Fit;
  readonly #agreements = new Map<Place, number[]>();
  readonly #excuses = new Map<Place, boolean>();
  readonly #choices = new Map<Place, string | undefined>();

  constructor(key: AnswerKey, sheets: RunSheet[], tolerance: number | undefined, asker: Asker) {
    [this.#key, this.#sheets, this.#asker] = [key, sheets, asker];
    this.#figures = figuresOf(sheets, 'student');
    this.#fit = (expected, got) => fitOf(expected, got, tolerance);
  }

  judge(run: number): ValuesFound {
    const taken = new Set<Figure>();
    // Lists go first, since one may end in another answer.
    const wanted = this.#key.quantities
      .filter(({ byRun }) => byRun[run]?.length)
      .sort((a, b) => Number(b.isList) - Number(a.isList));
    const found: Found[] = [];
    // Where two answers are equal, a place that mostly follows one may be the other's.
    for (const isStrict of [true, false])
      for (const quantity of wanted.filter((each) => !found.some((it) => it.quantity === each))) {
        const own = this.#find(quantity, run, taken, isStrict) ?? [];
        for (const figure of own) taken.add(figure);
        if (own[0]) found.push({ quantity, due: quantity.byRun[run] ?? [], own, first: own[0] });
      }
    const rest = this.#figures[run]?.filter((figure) => !taken.has(figure)) ?? [];
    const strays = rest.filter((figure) => figure.place.role === 'open' && !this.#isExcused(figure));
    const families = new Set([...taken, ...strays].map(({ place }) => place.family));
    const lines = new Set(this.#figures[run]?.flatMap(({ place, line }) => (families.has(place.family) ? line : [])));
    const lost = wanted.find((each) => !found.some(({ quantity }) => quantity === each));
    if (lost) return { missing: this.#missing(lost, run, rest), findings: [], lines, strays };
    const others = [...groupBy(rest, ({ place }) => place).values()]
      .slice(0, MAX_SEARCHED)
      .map(([first]) => first as Figure);
    const rivals = others.flatMap((figure) =>
      this.#rival(figure, run, found, figure.place.role === 'open' && !this.#isExcused(figure)),
    );
    return {
      findings: [...rivals, ...this.#labels(run, found), ...found.flatMap((each) => this.#form(each, run))],
      lines,
      strays,
    };
  }

  /** The share of a place's runs in which it holds a quantity. For a list, the share of its values that are in it. */
  #agreement(place: Place, quantity: Quantity): number {
    const { quantities } = this.#key;
    const shareOf = ({ byRun, isList }: Quantity): number => {
      const fits = place.byRun.flatMap((own, run) => {
        const due = byRun[run] ?? [];
        const values = new Set(due.map(({ token }) => token.value));
        const isDue = (got: Figure): boolean =>
          values.has(got.token.value) ||
          (due.length <= MAX_SEARCHED && due.some((each) => this.#fit(each, got) !== 'different'));
        return own.length === 0 || due.length === 0 ? [] : isList ? own.map(isDue) : [own.some(isDue)];
      });
      return fits.filter(Boolean).length / (fits.length || 1);
    };
    return kept(this.#agreements, place, () => quantities.map(shareOf))[quantities.indexOf(quantity)] as number;
  }

  /** How many of a quantity's words stand beside a value. */
  #naming(figure: Figure, quantity: Quantity, run: number): number {
    const beside =
      this.#figures[run]
        ?.filter(({ line, place }) => line === figure.line && place.role === 'open')
        .slice(0, MAX_SEARCHED) ?? [];
    const label = labelsOf([...new Set([...beside, figure])]).get(figure);
    return overlap(
      label?.words ?? [],
      quantity.label.words.filter((word) => /\p{L}/u.test(word)),
    );
  }

  #find(quantity: Quantity, run: number, taken: Set<Figure>, isStrict: boolean): Figure[] | undefined {
    const due = quantity.byRun[run] ?? [];
    const agreement = ({ place }: Figure): number => this.#agreement(place, quantity);
    const isAnothers = (figure: Figure): boolean =>
      isStrict &&
      figure.place.byRun.every(({ length }) => length < 2) &&
      this.#key.quantities.some((other) => this.#agreement(figure.place, other) > 0.5 + agreement(figure) / 2);
    const offered = (this.#figures[run] ?? []).filter(
      (figure) => !taken.has(figure) && (this.#told(figure) ?? (isAnothers(figure) || quantity.name)) === quantity.name,
    );
    const fits = (expected: Figure, got: Figure): boolean => {
      const fit = this.#fit(expected, got);
      if (fit === 'same' || fit === 'different' || expected.token.value === got.token.value) return fit !== 'different';
      // A value that is only near counts where its place is seldom further off. Otherwise it is near by chance.
      const all = got.place.byRun.flatMap((own, other) =>
        own
          .slice(0, MAX_SEARCHED)
          .flatMap((each, at) => quantity.byRun[other]?.slice(at, at + 1).map((it) => this.#fit(it, each)) ?? []),
      );
      const exact = all.filter((each) => each === 'same').length / all.length;
      return (
        agreement(got) >= 0.8 && (fit === 'last digit' ? exact >= 2 / 3 : got.token.kind === 'number' || exact < 0.5)
      );
    };
    const isOwn = (figure: Figure): boolean => figure.place.role === 'open' || this.#told(figure) === quantity.name;
    const own = offered.filter((figure) => isOwn(figure) || (figure.line.time !== 'early' && agreement(figure) === 1));
    if (quantity.isList) {
      const choices = [...groupBy(own, ({ place }) => place).values(), own.filter(isOwn), own].slice(-MAX_SEARCHED);
      choices.sort((a, b) => Number(b.length === due.length) - Number(a.length === due.length));
      return choices.map((each) => inOrder(due, each, fits)).find(Boolean);
    }
    // A program that only ever prints its first input is still right where that is the answer.
    const lone = offered
      .filter(({ line, row }) => !line.isPrompt && line.time === 'late' && row.length === 1)
      .slice(-MAX_SEARCHED);
    const isPlaceless = !own.some((figure) => isOwn(figure) && !this.#isExcused(figure));
    const standIn = isPlaceless
      ? lone.findLast((figure) => lone.length === 1 || this.#naming(figure, quantity, run) > 0)
      : undefined;
    const rank = (figure: Figure): number =>
      9 * Number(this.#told(figure) !== undefined) +
      agreement(figure) / (figure.place.byRun[run]?.length ?? 1) +
      Number(isOwn(figure)) +
      this.#naming(figure, quantity, run) / 2;
    const holders = [...own, ...(standIn ? [standIn] : [])].filter((got) => fits(due[0] as Figure, got));
    const [best] = holders
      .slice(-MAX_SEARCHED)
      .reverse()
      .sort((a, b) => rank(b) - rank(a));
    this.#asker.hasDoubt ||= best !== undefined && !isOwn(best) && best !== standIn;
    return best && [best];
  }

  /** It repeats an answer wherever it stands, or is a value that the reference prints too and does not ask for. */
  #isExcused({ place }: Figure): boolean {
    return kept(this.#excuses, place, () => {
      const spare = this.#key.figures.map((own) => own.filter((each) => each.place.role !== 'open'));
      const values = spare.map((own) => new Set(own.map(({ token }) => token.value)));
      const repeats = (quantity: Quantity): boolean =>
        this.#agreement(place, quantity) === 1 &&
        place.byRun.every((own, run) => own.length === 0 || quantity.byRun[run]?.length);
      return (
        place.byRun.every((own, run) => own.every(({ token }) => values[run]?.has(token.value))) ||
        spare.flat().some((each) => each.place.role === 'free' && each.place.key === place.key) ||
        this.#key.quantities.some(repeats)
      );
    });
  }

  #missing(quantity: Quantity, run: number, rest: Figure[]): ValuesFound['missing'] {
    const due = quantity.byRun[run] ?? [];
    const rank = (figure: Figure): number =>
      (figure.place.role === 'open' ? 1 + this.#agreement(figure.place, quantity) : 0) +
      Math.min(1, this.#naming(figure, quantity, run)) +
      9 * Number(this.#told(figure) === quantity.name);
    const late = rest.filter(
      ({ line, place, token }) =>
        token.kind === due[0]?.token.kind && (place.role === 'open' || (line.time === 'late' && !line.isPrompt)),
    );
    const [rival] = late
      .slice(-MAX_SEARCHED)
      .reverse()
      .sort((a, b) => rank(b) - rank(a));
    const isReplaced = rival !== undefined && rank(rival) >= 1;
    const shown = late.filter((figure) =>
      quantity.isList ? figure.place.family === rival?.place.family : figure === rival,
    );
    const lines =
      shown.length > 0 && isReplaced ? shown.map(({ line }) => line) : lastWords(this.#sheets[run] as RunSheet);
    // Beside other answers, a value alone would not say which of them is meant.
    const isPlain =
      isReplaced &&
      this.#key.quantities.length === 1 &&
      rival.token.kind === 'number' &&
      shownAs(shown) !== shownAs(due);
    const isEverGiven = this.#figures
      .flat()
      .some(({ place }) => place.role === 'open' && this.#agreement(place, quantity) > 0.5);
    const got = `printed ${isPlain ? shownAs(shown) : lines.length > 0 ? quoteLines(lines) : 'no answer'}`;
    const open = late.filter(({ place }) => place.role === 'open');
    const [glued, sorted] = [
      (some: Figure[]): string => some.map(({ token }) => token.text).join(''),
      (some: Figure[]): string => String(some.map(({ token }) => token.value).sort()),
    ];
    const rows = [shown, open, ...groupBy(late, ({ line }) => line).values()].filter(
      ({ length }) => length >= due.length,
    );
    // Where the answers are picked from the input, their order is the task.
    const isPicked = quantity.byRun.every((own, other) => this.#isPicked(own, other));
    const other = rows.some((row) => row.length > due.length && glued(row) === glued(due))
      ? 'with spaces in it'
      : due.length > 1 && !isPicked && rows.some((row) => sorted(row) === sorted(due))
        ? 'in another order'
        : undefined;
    return {
      expected: statementOf(quantity, run),
      got,
      other,
      name: quantity.name,
      isReplaced,
      hasName: due.every(
        ({ token: { value } }) => typeof value === 'string' || (Number.isInteger(value) && Math.abs(value) <= 12),
      ),
      isZero: due.every(({ token }) => token.value === 0),
      isEverGiven,
    };
  }

  #isPicked(due: Figure[], run: number): boolean {
    const { numbers = [], source = '' } = this.#sheets[run] ?? {};
    return due
      .slice(0, MAX_SEARCHED)
      .every(({ token: { value } }) => (typeof value === 'string' ? source.includes(value) : numbers.includes(value)));
  }

  /** A value too many is wrong in an answer's own place. Anywhere else a person says what it is. */
  #rival(figure: Figure, run: number, found: Found[], isStray: boolean): Objection[] {
    const { place, line, token, row } = figure;
    const told = this.#told(figure);
    if (place.role === 'prompt' || told === SOMETHING_ELSE) return [];
    const isResult =
      line.time === 'late' &&
      row.at(-1) === valuesAmong(line.tokens).at(-1) &&
      token === row[0] &&
      (row.length === 1 || line.text[token.at + token.text.length] === ':');
    const isOwner = (quantity: Quantity): boolean => {
      const own = found.find((each) => each.quantity === quantity)?.own;
      const toBeat = Math.max(0.5, own?.[0] ? this.#agreement(own[0].place, quantity) : 0);
      if (
        !own ||
        (isStray &&
          this.#agreement(place, quantity) > toBeat &&
          !quantity.isList &&
          !this.#naming(own[0] as Figure, quantity, run))
      )
        return place.role === 'open' && this.#agreement(place, quantity) > toBeat;
      const isLabelledSo =
        quantity.byRun[run]?.[0]?.place.key === place.key &&
        isResult &&
        own[0]?.line !== line &&
        this.#naming(figure, quantity, run) > 0;
      // "1 is the smallest 2 is the smallest", in only some runs.
      const isSecond =
        own[0]?.line === line &&
        own[0].around[1] === figure.around[1] &&
        overlap(figure.around[1].split(' '), quantity.label.words, isSameWord) > 0 &&
        place.byRun.some(({ length }) => length === 0);
      return (
        isSecond ||
        own.some((each) => (quantity.isList ? each.place.family === place.family : each.place === place)) ||
        (isLabelledSo && place.role === 'fixed')
      );
    };
    const owner = this.#key.quantities.find((quantity) => (told ? told === quantity.name : isOwner(quantity)));
    const all = this.#figures[run]?.filter((each) => each.place.family === place.family) ?? [];
    const lines = quoteLines(all.map((each) => each.line));
    // An answer that is not due here may be named after a hidden run.
    const expected =
      owner && (owner.byRun[run]?.length || owner.name === 'the answer')
        ? statementOf(owner, run)
        : `the reference prints ${quoteLines(lastWords(this.#key.sheets[run] as RunSheet))}`;
    const fault = { expected, got: `printed ${owner?.isList ? shownAs(all) : lines}` };
    if (told === A_WRONG_ANSWER) return [fault];
    if (owner) {
      const [due] = owner.byRun[run] ?? [];
      const isSame = (each?: Figure): boolean => !owner.isList && !!due && !!each && this.#fit(due, each) === 'same';
      const ask = (id: string, what: string, suggested: 'yes' | 'no'): Objection[] =>
        this.#asker.unless([id, owner.name], `The program printed ${lines}. ${what}`, suggested, fault);
      if (!due && token.value === 0) return ask('zero', 'The reference leaves that out. May it be shown?', 'yes');
      if (all.every(isSame))
        return told || all.length === 1 ? [] : ask('twice', 'May it give that answer twice?', 'no');
      const isRunning =
        isSame(all.at(-1)) && place.byRun.filter(({ length }) => length > 1).length > 0.7 * place.byRun.length;
      if (isRunning)
        return ask(`steps ${place.key}`, 'The last is the answer. Are the others only steps to it?', 'yes');
      const isOnlyPlace = this.#figures[run]?.every(
        (each) =>
          each.place.family === place.family ||
          each.place.role !== 'open' ||
          this.#agreement(each.place, owner) < 0.5 ||
          found.some((it) => it.quantity !== owner && it.first.place === each.place),
      );
      return told || isOnlyPlace || this.#naming(figure, owner, run) > 0
        ? [fault]
        : ask(`more ${place.key}`, `That has more than ${owner.name}. Is it right?`, 'no');
    }
    const competes = ({ quantity, first, due }: Found): boolean => {
      if (line === first.line)
        return (
          row === first.row &&
          (place.role === 'working' ||
            ((place.role === 'fixed' || token.kind === 'text') &&
              !/\S/.test(withoutValues(line, row[0]?.at, row.at(-1)?.at).replaceAll('…', ''))))
        );
      if (!isResult || token.kind !== first.token.kind || row.length !== first.row.length) return false;
      if (quantity.isList || this.#fit(due[0] as Figure, figure) === 'same') return false;
      const [theirs, ours] = [this.#naming(figure, quantity, run), this.#naming(first, quantity, run)];
      const isLast =
        figure.order > first.order &&
        !/\p{L}/u.test(line.text[token.at - 1] ?? '') &&
        contentOf(line.tokens.slice(line.tokens.indexOf(token))).length === 0;
      return theirs > ours || (ours === 0 && (isLast || (place.role === 'fixed' && token.value === 0)));
    };
    // "0 is odd", where the reference repeats the input.
    const hasLostEcho =
      place.role === 'fixed' &&
      line.time === 'late' &&
      !this.#figures[run]?.some((each) => each.line === line && each.place.role === 'echo') &&
      this.#key.figures[run]?.some(
        (echo) =>
          echo.place.role === 'echo' &&
          echo.token.value !== token.value &&
          (token.value === 0 || echo.place.key === place.key),
      );
    const isRival =
      hasLostEcho || found.some((each) => competes(each) && (!isStray || this.#naming(figure, each.quantity, run) > 0));
    const isWholeLine =
      valuesAmong(line.tokens).length > 1 && !found.some(({ own }) => own.some((each) => each.line === line));
    return isStray || isRival ? [this.#ask(figure, isRival ? A_WRONG_ANSWER : SOMETHING_ELSE, isWholeLine)] : [];
  }

  /** Behaviour shows which answer a place follows. Only its words can show that it says so. */
  #labels(run: number, found: Found[]): Objection[] {
    const labels = labelsOf(found.slice(0, MAX_SEARCHED).map(({ first }) => first));
    const wordsOf = ({ first }: Found): string[] => labels.get(first)?.words ?? [];
    const open = found.filter(({ first }) => labels.has(first) && !this.#told(first));
    return open.flatMap((one, index) => {
      // As in "6 is the smallest", where the median is asked for.
      const [ours, theirs] = [sensesOf(wordsOf(one)), sensesOf(one.quantity.label.words)];
      if (found.length === 1 && ours.length > 0 && theirs.length > 0 && !ours.some((sense) => theirs.includes(sense)))
        return this.#ask(one.first, A_WRONG_ANSWER);
      // "You typed 5" is right by chance where the answer is 5.
      const isLucky = one.first.place.role !== 'open' && this.#agreement(one.first.place, one.quantity) < 1;
      if (isLucky && wordsOf(one).length > 0 && !overlap(wordsOf(one), one.quantity.label.words))
        return this.#ask(one.first, SOMETHING_ELSE);
      return open.slice(index + 1).flatMap((other): Objection[] => {
        const pair = [one, other] as const;
        if (
          isConstant(pair.map(({ due }) => String(due.map(({ token }) => token.value)))) ||
          one.first.token.kind !== other.first.token.kind
        )
          return [];
        const [words, wanted] = [pair.map(wordsOf), pair.map(({ quantity }) => quantity.label.words)] as [
          [string[], string[]],
          [string[], string[]],
        ];
        const isOneLine = one.first.line === other.first.line;
        const isBare =
          String(words[0]) === String(words[1]) &&
          (words[0].length === 0 || isOneLine || String(wanted[0]) === String(wanted[1]));
        const isInOrder =
          one.first.order < other.first.order === (one.due[0] as Figure).order < (other.due[0] as Figure).order;
        const isOneRow =
          one.first.row === other.first.row &&
          one.due[0]?.row === other.due[0]?.row &&
          String(wanted[0]) === String(wanted[1]);
        const pairing =
          isBare || (isOneRow && isInOrder) ? (isInOrder ? 'straight' : 'crossed') : pairingOf(words, wanted);
        if (
          pairing === 'straight' ||
          one.quantity.isList !== other.quantity.isList ||
          pair.every(({ first, due }) => first.place.key === due[0]?.place.key)
        )
          return [];
        // In a sentence it is not certain which words go with which number.
        if (pairing === 'crossed' && (isBare || !isOneLine || pair.every(({ first }) => isLabelled(first)))) {
          const expected = `${statementOf(one.quantity, run)} and ${statementOf(other.quantity, run)}${isBare ? ', in that order' : ''}`;
          const fault = {
            expected,
            got: `printed ${quoteLines(pair.toSorted((a, b) => a.first.order - b.first.order).map(({ first }) => first.line))}`,
          };
          const isFree =
            isBare &&
            String(wanted[0]) === String(wanted[1]) &&
            wanted[0].length > 0 &&
            !pair.every(({ due }) => this.#isPicked(due, run));
          return isFree
            ? this.#asker.unless(
                ['in another order', one.quantity.name],
                `Where ${expected}, the program ${fault.got}. Is any order allowed?`,
                'yes',
                fault,
              )
            : [fault];
        }
        const [unsure, rival] = words[0].length > 0 ? pair : [other, one];
        return [this.#ask(unsure.first, (pairing === 'unknown' || isOneLine ? unsure : rival).quantity.name)];
      });
    });
  }

  #form({ quantity, due, own }: Found, run: number): Objection[] {
    const index = own.findIndex((got, at) => this.#fit(due[at] as Figure, got) !== 'same');
    const [expected, got] = [due[index], own[index]];
    if (!expected || !got) return [];
    const [fit, wanted, shown] = [this.#fit(expected, got), expected.token.text, got.token.text];
    const decimals = plural(Math.max(0, placesOf(got)), 'decimal');
    const opening = `The reference gives ${quantity.name} as ${wanted}, and the program as ${shown}.`;
    const fault = { expected: statementOf(quantity, run), got: `printed ${shown}` };
    if (fit === 'rounded')
      return this.#asker.unless(
        [fit, quantity.name, decimals],
        `${opening} Is it right to show ${decimals}?`,
        'no',
        fault,
      );
    if (fit === 'last digit')
      return this.#asker.unless([fit, wanted, shown], `${opening} Is that a right way to round it?`, 'yes', fault);
    const [theirs, ours] = [quoteLines([expected.line]), quoteLines([got.line])];
    const form =
      expected.token.value !== got.token.value ? got.place.key : wanted.length > shown.length ? 'unpadded' : 'padded';
    const text = `The reference prints ${theirs}, and the program ${ours}. Is that form allowed?`;
    return this.#asker.unless([fit, form], text, 'no', { expected: `the answer is ${theirs}`, got: `printed ${ours}` });
  }

  /** What a person has said of a value. */
  #told(figure: Figure): string | undefined {
    return kept(this.#choices, figure.place, () =>
      figure.place.role === 'prompt'
        ? undefined
        : (this.#asker.answerTo(this.#question(figure, '', false)) ??
          this.#asker.answerTo(this.#question(figure, '', true))),
    );
  }

  #ask(figure: Figure, suggested: string, isWholeLine: boolean = false): Question {
    this.#asker.hasDoubt = true;
    return this.#question(figure, suggested, isWholeLine);
  }

  /** A place with no words is known by the program's first run, or every bare number in the class would be one question. */
  #question({ line, place, token }: Figure, suggested: string, isWholeLine: boolean): Question {
    const values = valuesAmong(line.tokens.slice(0, MAX_SEARCHED));
    const alike = values.filter(({ text }) => text === token.text);
    const which = alike.length > 1 ? `${['first', 'second', 'third'][alike.indexOf(token)] ?? 'last'} ` : '';
    const isWorded = place.byRun.flat()[0]?.around.join('') !== '';
    const whole = isWorded
      ? []
      : (this.#sheets[0]?.lines.slice(0, MAX_SEARCHED).map(({ tokens }) => wordingOf(tokens)) ?? []);
    const text = `The program printed ${quoteLines(line.heading ? [line.heading, line] : [line])}. ${values.length === 1 || isWholeLine ? 'What does that line give?' : `What is the ${which}${token.text}?`}`;
    const choices = [...this.#key.quantities.map(({ name }) => name), SOMETHING_ELSE, A_WRONG_ANSWER];
    return this.#asker.question(
      isWholeLine ? ['number', wordingOf(line.tokens), '', ...whole] : ['value', place.key, ...whole],
      text,
      choices,
      suggested,
    );
  }
}

/** Finds each answer's place among a student's numbers, and looks for anything that competes with it. */
import { quoted } from '../core/answers.ts';
import { listed, plural } from '../core/printable.ts';
import { kept } from '../core/remember.ts';
import type { Question } from '../core/result.ts';
import { A_WRONG_ANSWER, type Asker, type Fault, type Finding, quoteLines, SOMETHING_ELSE } from './asker.ts';
import { type AnswerKey, type Quantity, statementOf } from './key.ts';
import { type Label, labelsOf } from './labels.ts';
import { type Figure, figuresOf, isLabelled, type Place } from './places.ts';
import { type Fit, fitOf, placesOf } from './precision.ts';
import { inOrder, isConstant, type Line, numbersAmong, type Sheet, wordingOf } from './sheet.ts';
import { isYesOrNo, overlap, pairingOf, senseOf } from './words.ts';

/** A longer list is compared by its exact values only, and with more quantities their labels are not compared. */
const MAX_SEARCHED = 40;

/** What one run's numbers come to. */
export interface Numbers {
  /** The answers that are nowhere. Words may yet stand in for one. */
  missing: (Fault & { isReplaced: boolean; isZero: boolean })[];
  findings: Finding[];
  /** The lines that hold an answer. */
  lines: Set<Line>;
  /** Numbers that nothing explains. */
  strays: Figure[];
}

export class NumberJudge {
  readonly figures: Figure[][];
  readonly #key: AnswerKey;
  readonly #sheets: Sheet[];
  /** The key's run for each of the student's. */
  readonly #runs: number[];
  readonly #tolerance: number | undefined;
  readonly #asker: Asker;
  readonly #agreements = new Map<Place, number[]>();
  readonly #lineWordings = new Map<Line, string>();
  readonly #choices = new Map<string, string | undefined>();

  constructor(key: AnswerKey, sheets: Sheet[], runs: number[], tolerance: number | undefined, asker: Asker) {
    [this.#key, this.#sheets, this.#runs, this.#tolerance, this.#asker] = [key, sheets, runs, tolerance, asker];
    this.figures = figuresOf(sheets, 'student');
  }

  judge(run: number): Numbers {
    const [at, figures] = [this.#runs[run] as number, this.figures[run] ?? []];
    const wanted = this.#key.quantities.filter(({ byRun }) => byRun[at]?.length);
    const found = new Map<Quantity, Figure[]>();
    const taken = new Set<Figure>();
    for (const quantity of wanted) {
      const own = this.#find(quantity, run, taken);
      if (own) found.set(quantity, own);
      for (const figure of own ?? []) taken.add(figure);
    }
    const rest = figures.filter((figure) => !taken.has(figure));
    const missing = wanted.filter((each) => !found.has(each)).map((each) => this.#missing(each, run, rest));
    const lines = new Set([...taken].map(({ line }) => line));
    const strays = rest.filter((figure) => figure.place.role === 'open' && !this.#isExcused(figure, at));
    const findings =
      missing.length > 0
        ? []
        : [...this.#rivals(run, found, rest, new Set(strays)), ...this.#labels(run, found), ...this.#forms(at, found)];
    return { missing, findings, lines, strays };
  }

  /** The share of a place's runs in which it holds a quantity. For a list, the share of its numbers that are in it. */
  #agreement(place: Place, quantity: Quantity): number {
    const { quantities } = this.#key;
    const shareOf = ({ byRun, isList }: Quantity): number => {
      const fits = place.byRun.flatMap((own, run) => {
        const due = byRun[this.#runs[run] as number] ?? [];
        const values = new Set(due.map(({ token }) => token.value));
        const near = due.length > MAX_SEARCHED ? [] : due;
        const isDue = (got: Figure): boolean =>
          values.has(got.token.value) || near.some((each) => this.#fit(each, got) !== 'different');
        return own.length === 0 || due.length === 0 ? [] : isList ? own.map(isDue) : [own.some(isDue)];
      });
      return fits.filter(Boolean).length / (fits.length || 1);
    };
    return kept(this.#agreements, place, () => quantities.map(shareOf))[quantities.indexOf(quantity)] as number;
  }

  #fit(expected: Figure, got: Figure): Fit {
    return fitOf(expected, got, this.#tolerance);
  }

  #labelOf(figure: Figure, run: number): Label {
    const beside = (this.figures[run] ?? []).filter(({ line, place }) => line === figure.line && place.role === 'open');
    return labelsOf([...new Set([...beside, figure])], this.#sheets[run] as Sheet).get(figure) as Label;
  }

  #find(quantity: Quantity, run: number, taken: Set<Figure>): Figure[] | undefined {
    const due = quantity.byRun[this.#runs[run] as number] ?? [];
    const agreement = ({ place }: Figure): number => this.#agreement(place, quantity);
    const isAnothers = ({ place }: Figure): boolean =>
      place.byRun.every(({ length }) => length < 2) &&
      this.#key.quantities.some((other) => this.#agreement(place, other) > 0.5 + this.#agreement(place, quantity) / 2);
    const offered = (this.figures[run] ?? []).filter((figure) => {
      const told = figure.place.role === 'prompt' ? undefined : this.#told(figure);
      return !taken.has(figure) && (told ? told === quantity.name : !isAnothers(figure));
    });
    // A number that is only near counts where its place is seldom further off. Otherwise it is near by chance.
    const fits = (expected: Figure, got: Figure): boolean => {
      const fit = this.#fit(expected, got);
      if (fit === 'same' || fit === 'different' || expected.token.value === got.token.value) return fit !== 'different';
      return agreement(got) >= 0.8 && (fit !== 'last digit' || this.#isMostlyExact(got.place, quantity));
    };
    const isOwn = (figure: Figure): boolean => figure.place.role === 'open' || this.#told(figure) === quantity.name;
    const follows = (figure: Figure): boolean =>
      figure.line.time !== 'early' && agreement(figure) >= (figure.place.role === 'prompt' ? 0.9 : 1);
    const own = offered.filter((figure) => isOwn(figure) || follows(figure));
    if (quantity.isList) {
      const places = [...new Set(own.map(({ place }) => place))].slice(0, MAX_SEARCHED);
      const choices = [...places.map((each) => own.filter(({ place }) => place === each)), own.filter(isOwn), own];
      const ranked = choices.toSorted((a, b) => Number(b.length === due.length) - Number(a.length === due.length));
      return ranked.map((each) => inOrder(due, each, fits)).find(Boolean);
    }
    // A program that only ever prints its first input is still right where that is the answer.
    const isPlaceless = !own.some((figure) => isOwn(figure) && !this.#isExcused(figure, this.#runs[run] as number));
    const lone = offered.filter(({ line, row }) => !line.isPrompt && line.time === 'late' && row.length === 1);
    const named = (figure: Figure): number => overlap(this.#labelOf(figure, run).words, quantity.label.words);
    const standIn = lone.length === 1 ? lone[0] : lone.findLast((figure) => named(figure) > 0);
    const rank = (figure: Figure): number =>
      9 * Number(this.#told(figure) === quantity.name) + agreement(figure) + Number(isOwn(figure)) + named(figure) / 9;
    const holders = [...own, ...(isPlaceless && standIn ? [standIn] : [])].filter((got) => fits(due[0] as Figure, got));
    const best = holders
      .slice(-MAX_SEARCHED)
      .reverse()
      .sort((a, b) => rank(b) - rank(a))[0];
    if (best && !isOwn(best) && follows(best)) this.#asker.hasDoubt = true;
    return best && [best];
  }

  #isMostlyExact({ byRun }: Place, quantity: Quantity): boolean {
    const pairs = byRun.flatMap((own, run) =>
      own.flatMap((got, at) => {
        const expected = quantity.byRun[this.#runs[run] as number]?.[at];
        return expected ? this.#fit(expected, got) : [];
      }),
    );
    return 3 * pairs.filter((fit) => fit === 'same').length >= 2 * pairs.length;
  }

  /** It repeats an answer wherever it stands, or is a number that the reference prints too and does not ask for. */
  #isExcused({ place, token }: Figure, at: number): boolean {
    const isSpare = ({ token: { value } }: Figure, run: number): boolean =>
      !!this.#key.figures[run]?.some((each) => each.token.value === value && each.place.role !== 'open');
    const repeats = (quantity: Quantity): boolean =>
      this.#agreement(place, quantity) === 1 && !!quantity.byRun[at]?.some((each) => each.token.value === token.value);
    return (
      place.byRun.every((own, run) => own.every((figure) => isSpare(figure, this.#runs[run] as number))) ||
      !!this.#key.figures[at]?.some((each) => each.place.role === 'free' && each.place.key === place.key) ||
      this.#key.quantities.some(repeats)
    );
  }

  #missing(quantity: Quantity, run: number, rest: Figure[]): Numbers['missing'][number] {
    const at = this.#runs[run] as number;
    const rank = (figure: Figure): number =>
      this.#agreement(figure.place, quantity) * (figure.place.role === 'open' ? 1 : 0.4) +
      Math.min(1, overlap(this.#labelOf(figure, run).words, quantity.label.words)) +
      (figure.place.role === 'open' ? 0.6 : 0) +
      9 * Number(this.#told(figure) === quantity.name);
    const late = rest.filter(({ line, place }) => !line.isPrompt && (line.time === 'late' || place.role === 'open'));
    const [rival] = late
      .slice(-MAX_SEARCHED)
      .reverse()
      .sort((a, b) => rank(b) - rank(a));
    const isReplaced = rival !== undefined && rank(rival) >= 0.6;
    const isList = quantity.isList && isReplaced;
    const shown =
      rival &&
      (isList
        ? late.filter(
            ({ place }) =>
              /open|counter/.test(place.role) && (place === rival.place || this.#key.quantities.length === 1),
          )
        : [rival]);
    const due = quantity.byRun[at] ?? [];
    const texts = (shown?.length ? shown : rival ? [rival] : []).map(({ token }) => token.text);
    // "The answer is 0. Your program printed 0" would not say what is wrong.
    const isPlain = isReplaced && texts.join() !== due.map(({ token }) => token.text).join();
    const lines = (this.#sheets[run] as Sheet).lines.filter(({ time, isPrompt }) => time === 'late' && !isPrompt);
    const got = isPlain ? listed(texts) : lines.length > 0 ? quoteLines(lines) : 'no answer';
    const isZero = due.every(({ token }) => token.value === 0);
    return { expected: statementOf(quantity, at), got: `printed ${got}`, isReplaced, isZero };
  }

  /** A number too many is wrong in an answer's own place. Anywhere else a person says what it is. */
  #rivals(run: number, found: Map<Quantity, Figure[]>, rest: Figure[], strays: Set<Figure>): Finding[] {
    const at = this.#runs[run] as number;
    const answers = [...found].map(([quantity, own]) => ({ quantity, own, first: own[0] as Figure }));
    const echoes = this.#key.figures[at]?.filter(({ place, line }) => place.role === 'echo' && line.time === 'late');
    const seen = new Set<Place>();
    return rest.flatMap((figure): Finding[] => {
      const { place, line, token, row } = figure;
      if (place.role === 'prompt' || seen.has(place)) return [];
      seen.add(place);
      const told = this.#told(figure);
      const owner = this.#key.quantities.find(
        (quantity) =>
          told === quantity.name ||
          found.get(quantity)?.some((each) => each.place === place) ||
          (place.role === 'open' && !quantity.byRun[at]?.length && this.#agreement(place, quantity) > 0.5),
      );
      const all = (place.byRun[run] ?? []).map((each) => each.line);
      const expected = owner ? statementOf(owner, at) : this.#expected(at);
      const fault = {
        expected,
        got: `printed ${owner?.isList ? listed(place.byRun[run]?.map((each) => each.token.text) ?? []) : quoteLines(all)}`,
      };
      if (told === A_WRONG_ANSWER) return [fault];
      if (told === SOMETHING_ELSE) return [];
      if (owner) {
        const due = owner.byRun[at] ?? [];
        const isSame = (each: Figure): boolean => due.length === 1 && this.#fit(due[0] as Figure, each) === 'same';
        const ask = (id: string, what: string, suggested: 'yes' | 'no'): Finding[] =>
          this.#asker.unless([id, owner.name], `The program printed ${quoteLines(all)}. ${what}`, suggested, fault);
        if (told && isSame(figure)) return [];
        if (due.length === 0 && token.value === 0)
          return ask('zero', 'The reference leaves that out. May it be shown?', 'yes');
        if (!owner.isList && place.byRun[run]?.every(isSame))
          return ask('twice', 'May it give that answer twice?', 'no');
        // A running total ends in the answer, in every run.
        const isRunning =
          !owner.isList &&
          due.length > 0 &&
          !told &&
          place.byRun.filter(({ length }) => length > 1).length > 0.7 * place.byRun.length;
        if (!isRunning || !place.byRun[run]?.slice(-1).every(isSame)) return [fault];
        return ask(`steps ${place.key}`, 'The last is the answer. Are the others only steps on the way?', 'yes');
      }
      const competes = ({ quantity, first }: (typeof answers)[number]): boolean => {
        if (line === first.line) return place.role === 'working' && row === first.row;
        if (line.time !== 'late' || row.length > 1 || token !== numbersAmong(line.tokens).at(-1)) return false;
        if (quantity.isList || this.#fit(quantity.byRun[at]?.[0] as Figure, figure) === 'same') return false;
        const [theirs, ours] = [figure, first].map((each) =>
          overlap(this.#labelOf(each, run).words, quantity.label.words),
        ) as [number, number];
        return (
          theirs > ours ||
          (ours === 0 && figure.order > first.order && line.tokens.at(-1) === token && isLabelled(figure))
        );
      };
      // "0 is odd", where the reference repeats the input.
      const hasLostEcho =
        place.role === 'fixed' &&
        line.time === 'late' &&
        !rest.some((each) => each.line === line && each.place.role === 'echo') &&
        echoes?.some((echo) => echo.token.value !== token.value && (token.value === 0 || echo.place.key === place.key));
      if (!strays.has(figure) && !hasLostEcho && !answers.some(competes)) return [];
      const suggested = strays.has(figure) ? SOMETHING_ELSE : A_WRONG_ANSWER;
      return [this.#ask(figure, suggested, !answers.some(({ first }) => first.line === line))];
    });
  }

  #expected(at: number): string {
    const lines = this.#key.sheets[at]?.lines.filter(({ time, isPrompt }) => time === 'late' && !isPrompt) ?? [];
    return `the reference prints ${quoteLines(lines)}`;
  }

  /** Behaviour shows which answer a place follows. Only its words can show that it says so. */
  #labels(run: number, found: Map<Quantity, Figure[]>): Finding[] {
    const at = this.#runs[run] as number;
    const answers = [...found]
      .slice(0, MAX_SEARCHED)
      .map(([quantity, [figure]]) => ({ quantity, figure: figure as Figure }));
    const labels = labelsOf(
      answers.map(({ figure }) => figure),
      this.#sheets[run] as Sheet,
    );
    const wordsOf = (figure: Figure): string[] => [...(labels.get(figure)?.words ?? []), figure.place.key];
    const wanted = ({ label, byRun }: Quantity): string[] => [
      ...label.words,
      ...(label.words.length ? [byRun[at]?.[0]?.place.key ?? ''] : []),
    ];
    const findings: Finding[] = [];
    for (const [index, one] of answers.entries()) {
      const { quantity, figure } = one;
      // As in "6 is the smallest", where the median is asked for.
      const senses = (words: string[] = []): number[] =>
        words
          .filter((word) => !isYesOrNo(word))
          .map(senseOf)
          .filter((sense) => sense >= 0);
      const [ours, theirs] = [senses(labels.get(figure)?.words), senses(quantity.label.words)];
      if (this.#told(figure)) continue;
      if (answers.length === 1 && ours.length > 0 && theirs.length > 0 && !ours.some((sense) => theirs.includes(sense)))
        findings.push(this.#ask(figure, A_WRONG_ANSWER, true));
      for (const other of answers.slice(index + 1).filter((each) => !this.#told(each.figure))) {
        const [mine, yours] = [one, other].map((each) => each.quantity.byRun[at] as Figure[]) as [Figure[], Figure[]];
        if (mine.map(({ token }) => token.value).join() === yours.map(({ token }) => token.value).join()) continue;
        const pairing = pairingOf([wordsOf(figure), wordsOf(other.figure)], [wanted(quantity), wanted(other.quantity)]);
        const expected = `${statementOf(quantity, at)} and ${statementOf(other.quantity, at)}`;
        const printed = `printed ${quoteLines([figure, other.figure].sort((a, b) => a.order - b.order).map(({ line }) => line))}`;
        const [words = [], otherWords = []] = [labels.get(figure)?.words, labels.get(other.figure)?.words];
        const isBare =
          words.join() === otherWords.join() &&
          (words.length === 0 ||
            figure.line === other.figure.line ||
            quantity.label.words.join() === other.quantity.label.words.join());
        const isInOrder = figure.order < other.figure.order === (mine[0] as Figure).order < (yours[0] as Figure).order;
        if (isBare && !isInOrder) return [{ expected: `${expected}, in that order`, got: printed }];
        if (isBare || pairing === 'straight' || quantity.isList !== other.quantity.isList) continue;
        if (pairing === 'crossed') return [{ expected, got: printed }];
        const unsure = words.length > 0 || otherWords.length === 0 ? one : other;
        const rival = unsure === one ? other : one;
        findings.push(this.#ask(unsure.figure, (pairing === 'leaning' ? rival : unsure).quantity.name, false));
      }
    }
    return findings;
  }

  #forms(at: number, found: Map<Quantity, Figure[]>): Finding[] {
    return [...found].flatMap(([quantity, own]) => {
      const index = own.findIndex((got, each) => this.#fit(quantity.byRun[at]?.[each] as Figure, got) !== 'same');
      const [expected, got] = [quantity.byRun[at]?.[index], own[index]];
      if (!expected || !got) return [];
      const [fit, wanted, shown] = [this.#fit(expected, got), expected.token.text, got.token.text];
      const decimals = plural(Math.max(0, placesOf(got)), 'decimal');
      const opening = `The reference gives ${quantity.name} as ${wanted}, and the program as ${shown}.`;
      const fault = { expected: statementOf(quantity, at), got: `printed ${shown}` };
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
      return this.#asker.unless(
        [fit, form],
        `The reference prints ${theirs}, and the program ${ours}. Is that form allowed?`,
        'no',
        {
          expected: `the answer is ${theirs}`,
          got: `printed ${ours}`,
        },
      );
    });
  }

  /** What a person has said of a number, or of its whole line. */
  #told(figure: Figure): string | undefined {
    return kept(this.#choices, `${this.#wordingOf(figure.line)}\n${figure.place.key}`, () =>
      [false, true].map((isLine) => this.#asker.answerTo(this.#question(figure, '', isLine))).find(Boolean),
    );
  }

  #ask(figure: Figure, suggested: string, isWholeLine: boolean): Question {
    this.#asker.hasDoubt = true;
    return this.#question(figure, suggested, isWholeLine || numbersAmong(figure.line.tokens).length === 1);
  }

  #question({ line, place, token }: Figure, suggested: string, isLine: boolean): Question {
    const alike = numbersAmong(line.tokens.slice(0, MAX_SEARCHED)).filter(({ text }) => text === token.text);
    const which = alike.length > 1 ? `${['first', 'second', 'third'][alike.indexOf(token)] ?? 'last'} ` : '';
    return this.#asker.question(
      ['number', this.#wordingOf(line), isLine ? '' : place.key],
      `The program printed ${quoted(line.printed)}. ${isLine ? 'What does that line give?' : `What is the ${which}${token.text}?`}`,
      [...this.#key.quantities.map(({ name }) => name), SOMETHING_ELSE, A_WRONG_ANSWER],
      suggested,
    );
  }

  /** A line with no words of its own is known by its place in the program, or every bare number would be one question. */
  #wordingOf(line: Line): string {
    return kept(this.#lineWordings, line, () => {
      const own = wordingOf(line.tokens);
      const sheet = this.#sheets.find(({ lines }) => lines.includes(line)) as Sheet;
      const twins =
        sheet.lines.length > MAX_SEARCHED ? [] : sheet.lines.filter(({ tokens }) => wordingOf(tokens) === own);
      const countIn = ({ lines }: Sheet): number => lines.filter(({ tokens }) => wordingOf(tokens) === own).length;
      const turn = twins.length > 1 && isConstant(this.#sheets.map(countIn)) ? ` ${twins.indexOf(line)}` : '';
      const whole = this.#sheets[0]?.lines.slice(0, MAX_SEARCHED).map(({ text }) => text);
      return (/\p{L}/u.test(own) ? own : (whole?.join('\n') ?? '')) + turn;
    });
  }
}

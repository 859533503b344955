import { quoted } from '../../core/answers.ts';
import { plural } from '../../core/printable.ts';
import { type Label, labelsOf, likeness } from './labels.ts';
import { type Ask, listed, type Objection, SOMETHING_ELSE } from './objection.ts';
import { Pairer, type Pairing } from './pairing.ts';
import { placesOf } from './precision.ts';
import type { Quantity } from './quantities.ts';
import type { Line, RunSheet } from './sheets.ts';
import type { Figure, Slot } from './slots.ts';
import { numbersAmong, wordingOf } from './tokens.ts';
import { STATISTICS } from './vocabulary.ts';

/** With more quantities than this, labels are not compared with each other. */
const MAX_LABELLED = 30;
/** The rank from which a wrong number is named in feedback as the student's try at an answer. */
const LIKELY = 0.5;

const ORDINALS = ['first', 'second', 'third', 'fourth'];

type Asked = ReturnType<Ask>;
type Found = [Quantity, Figure];

/** Judges the numbers of one program, over all its runs. */
export class NumberJudge {
  readonly #quantities: Quantity[];
  readonly #sheets: RunSheet[];
  readonly #figures: Figure[][];
  readonly #ask: Ask;
  readonly #pairer: Pairer;
  readonly #pairings: Pairing[];
  readonly #wordings = new Map<Line, string>();
  readonly #asked = new Map<string, Asked>();
  readonly #choices = new Map<Figure, string | undefined>();
  #whole: string | undefined;
  /** In how many runs each slot gave an answer. */
  readonly #uses = new Map<Slot, number>();

  constructor(
    quantities: Quantity[],
    sheets: RunSheet[],
    figures: Figure[][],
    tolerance: number | undefined,
    ask: Ask,
  ) {
    this.#quantities = quantities;
    this.#sheets = sheets;
    this.#figures = figures;
    this.#ask = ask;
    this.#pairer = new Pairer(quantities, tolerance);
    this.#pairings = sheets.map((sheet, run) =>
      this.#pairer.pair(run, figures[run] ?? [], sheet, (each) => this.#told(each)),
    );
    for (const { found } of this.#pairings) {
      for (const slot of new Set([...found.values()].flat().map((figure) => figure.slot)))
        this.#uses.set(slot, (this.#uses.get(slot) ?? 0) + 1);
    }
  }

  get hasFoundAny(): boolean {
    return this.#uses.size > 0;
  }

  /** `hasMessage` says that the run has words of its own, which may stand in for a number. */
  judge(run: number, hasMessage: boolean): Objection[] {
    const pairing = this.#pairings[run] as Pairing;
    const [missing] = pairing.missing;
    if (missing) return [this.#missing(run, missing, pairing, hasMessage)];
    return [...this.#surplus(run, pairing), ...this.#mislabelled(run, pairing), ...this.#imprecise(run, pairing)];
  }

  #missing(run: number, quantity: Quantity, { found, unexplained, labels }: Pairing, hasMessage: boolean): Objection {
    const expected = statementOf(quantity, run);
    const rank = (figure: Figure): number =>
      this.#pairer.agreement(figure.slot, quantity).near + likeness(labels.get(figure) as Label, quantity.telling);
    const rival = unexplained.toReversed().sort((a, b) => rank(b) - rank(a))[0];
    const taken = new Set([...found.values()].flat());
    const others = (this.#figures[run] ?? []).filter(
      (figure) => !taken.has(figure) && !figure.line.isPrompt && (figure.row.length === 1 || quantity.isList),
    );
    const labelled = [...labelsOf(others, this.#sheets[run] as RunSheet)].findLast(
      ([, label]) => likeness(label, quantity.telling) > 0,
    );
    if (rival && (rank(rival) >= LIKELY || !labelled))
      return { expected, got: `printed ${answerTextsOf(quantity.isList ? unexplained : [rival])}` };
    const last = labelled?.[0] ?? (this.#quantities.length === 1 ? others.at(-1) : undefined);
    if (!last) return { expected, got: 'printed no such number', isUnclear: hasMessage };
    const isEverywhere = last.slot.byRun.every((own) => own.length > 0);
    const why = { fixed: ', as it does whatever the input', echo: ', and only ever repeats an input there' }[
      last.slot.role as string
    ];
    const got = `printed ${answerTextsOf(last.slot.byRun[run] ?? [])}${(isEverywhere && why) || ''}`;
    return { expected, got, isUnclear: hasMessage && !labelled };
  }

  /** A number too many is wrong where the program gives its answers. Anywhere else a person says what it is. */
  #surplus(run: number, { found, unexplained }: Pairing): Objection[] {
    const answers = [...found].flatMap(([quantity, own]) => own.map((figure): Found => [quantity, figure]));
    const [answerSlots, answerLines] = [
      new Set(answers.map(([, { slot }]) => slot)),
      new Set(answers.map(([, { line }]) => line)),
    ];
    const isRepeat = (figure: Figure): boolean =>
      [...found.keys()].some((quantity) => {
        const [expected] = quantity.byRun[run] as [Figure];
        if (!answerSlots.has(figure.slot)) return this.#pairer.agreement(figure.slot, quantity).same === 1;
        return !quantity.isList && this.#pairer.fitOf(expected, figure) === 'same';
      });
    const extras = unexplained.filter((figure) => !isRepeat(figure));
    const givesAnswers = ({ slot }: Figure): boolean =>
      answerSlots.has(slot) || 2 * (this.#uses.get(slot) ?? 0) >= slot.byRun.filter((own) => own.length > 0).length;
    const wrong = extras.find((figure) => givesAnswers(figure) || this.#told(figure) !== undefined);
    if (wrong) {
      const agreement = (quantity: Quantity): number => this.#pairer.agreement(wrong.slot, quantity).near;
      const [quantity] = this.#quantities.toSorted((a, b) => agreement(b) - agreement(a)) as [Quantity];
      return [{ expected: statementOf(quantity, run), got: `printed ${answerTextsOf(wrong.slot.byRun[run] ?? [])}` }];
    }
    const questions = extras.map(
      (figure) => (answerLines.has(figure.line) ? this.#aboutNumber(figure) : this.#aboutLine(figure)).question,
    );
    return questions.length > 0 ? [{ questions }] : [];
  }

  /** Labels bear the numbers out when no two of them would fit as well the other way round. */
  #mislabelled(run: number, { found, labels }: Pairing): Objection[] {
    const firsts = [...found].map(([quantity, [figure]]): Found => [quantity, figure as Figure]);
    const labelOf = (figure: Figure): Label => labels.get(figure) as Label;
    const score = (figure: Figure, quantity: Quantity): number =>
      this.#told(figure) === quantity.name ? 2 : likeness(labelOf(figure), quantity.telling);
    const expectedOf = (quantity: Quantity): Figure => quantity.byRun[run]?.[0] as Figure;
    const statisticsIn = ({ meanings }: Label | Quantity): string[] => meanings.filter((word) => STATISTICS.has(word));
    const asked = this.#quantities.flatMap(statisticsIn);
    // As in "6 is the smallest", where only the median is asked for.
    const isOtherStatistic = ([quantity, figure]: Found): boolean => {
      const named = statisticsIn(labelOf(figure));
      const isForeign = named.length > 0 && !named.some((word) => asked.includes(word));
      return isForeign && statisticsIn(quantity).length > 0 && !this.#told(figure);
    };
    const questions = firsts.filter(isOtherStatistic).map(([, figure]) => this.#aboutNumber(figure).question);
    const misplaced = new Map<Figure, Quantity>();
    for (const [at, [one, first]] of firsts.slice(0, MAX_LABELLED).entries()) {
      for (const [other, second] of firsts.slice(at + 1, MAX_LABELLED)) {
        const gain = score(first, one) + score(second, other) - score(first, other) - score(second, one);
        if (gain > 0 || expectedOf(one).token.value === expectedOf(other).token.value) continue;
        if (gain < 0 && score(first, other) > score(first, one)) misplaced.set(first, other);
        if (gain < 0 && score(second, one) > score(second, other)) misplaced.set(second, one);
        const isBare =
          labelOf(first).meanings.join() === labelOf(second).meanings.join() &&
          score(first, one) === score(first, other);
        if (!isBare) questions.push(...[first, second].map((figure) => this.#aboutNumber(figure).question));
        else if (first.order < second.order !== expectedOf(one).order < expectedOf(other).order)
          return [
            {
              expected: `${statementOf(one, run)} and ${statementOf(other, run)}`,
              got: 'printed them in the other order, with no label to say so',
            },
          ];
      }
    }
    const [swapped] = misplaced;
    if (swapped && misplaced.size > 1)
      return [{ expected: statementOf(swapped[1], run), got: `printed ${answerTextsOf([swapped[0]])}` }];
    return questions.length > 0 ? [{ questions }] : [];
  }

  #imprecise(run: number, { found }: Pairing): Objection[] {
    return [...found].flatMap(([quantity, own]) =>
      own.flatMap((got, at): Objection[] => {
        const expected = quantity.byRun[run]?.[at] as Figure;
        const fit = this.#pairer.fitOf(expected, got);
        if (fit === 'same') return [];
        const [wanted, shown] = [expected.token.text, got.token.text];
        const decimals = plural(Math.max(0, placesOf(got)), 'decimal');
        const { question, choice } = this.#ask(
          fit === 'rounded' ? [fit, quantity.name, decimals] : [fit, wanted, shown],
          `The reference gives ${quantity.name} as ${wanted}, and the program as ${shown}. ` +
            (fit === 'rounded' ? `Is it right to show ${decimals}?` : 'Is that a right way to round it?'),
          ['yes', 'no'],
        );
        if (choice === 'no') return [{ expected: statementOf(quantity, run), got: `printed ${answerTextsOf(own)}` }];
        return choice ? [] : [{ questions: [question] }];
      }),
    );
  }

  #told(figure: Figure): string | undefined {
    if (!this.#choices.has(figure))
      this.#choices.set(figure, this.#aboutNumber(figure).choice ?? this.#aboutLine(figure).choice);
    return this.#choices.get(figure);
  }

  #aboutNumber({ line, slot, token }: Figure): Asked {
    const alike = numbersAmong(line.tokens.slice(0, MAX_LABELLED)).filter(({ text }) => text === token.text);
    const which = alike.length > 1 ? `${ORDINALS[alike.indexOf(token)] ?? 'later'} ` : '';
    return this.#about(line, slot.key, `What is the ${which}${token.text}?`);
  }

  #aboutLine({ line }: Figure): Asked {
    return this.#about(line, '', 'What does that line give?');
  }

  /** A line with no words is known by the program's first run, or every bare number in the class would be one question. */
  #about(line: Line, place: string, ending: string): Asked {
    if (!this.#wordings.has(line)) {
      const own = wordingOf(line.tokens);
      this.#wordings.set(line, /\p{L}/u.test(own) ? own : this.#wholeWording());
    }
    const wording = ['number', this.#wordings.get(line) ?? '', place];
    const key = wording.join();
    const asked =
      this.#asked.get(key) ??
      this.#ask(wording, `The program printed ${quoted(line.text)}. ${ending}`, [
        ...this.#quantities.map(({ name }) => name),
        SOMETHING_ELSE,
      ]);
    this.#asked.set(key, asked);
    return asked;
  }

  #wholeWording(): string {
    this.#whole ??= (this.#sheets[0]?.lines ?? [])
      .slice(0, MAX_LABELLED)
      .map(({ text }) => text)
      .join('\n');
    return this.#whole;
  }
}

/** `the median is 2`. */
export function statementOf({ name, byRun }: Quantity, run: number): string {
  const own = byRun[run] ?? [];
  if (own.length === 0) return `${name} should not be printed`;
  return `${own.length > 1 && name === 'the answer' ? 'the answers are' : `${name} is`} ${answerTextsOf(own)}`;
}

function answerTextsOf(figures: Figure[]): string {
  return listed(figures.map(({ token }) => token.text));
}

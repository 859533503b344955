/** Finds each answer's place among a student's numbers and texts. */
import { plural } from '../core/printable.ts';
import { groupBy } from '../core/remember.ts';
import { type AnswerPlaces, type Found, MAX_WEIGHED } from './answer-places.ts';
import { type Fault, type Objection, quoteLines } from './asker.ts';
import { judgeLabels } from './judge-labels.ts';
import { type Quantity, shownAs, statementOf } from './key.ts';
import type { Figure } from './places.ts';
import { placesOf } from './precision.ts';
import { judgeRival } from './rivals.ts';
import { namedRowsIn } from './rows.ts';
import { inOrder, type Line, lastWords, type RunText } from './run-text.ts';

/** People write a whole number up to this in words. */
const MAX_SPELT = 12;

/** An answer that is nowhere. Unless its place holds something else, words or silence may yet stand in for it. */
export interface Missing extends Fault {
  mayBe: ('words' | 'silence')[];
  isZero: boolean;
}

/** What one run's values come to. */
export interface ValuesFound {
  missing?: Missing;
  objections: Objection[];
  /** The lines that hold an answer, or a value that is asked about. */
  lines: Set<Line>;
  strays: Figure[];
}

export function judgeValues(answerPlaces: AnswerPlaces, run: number): ValuesFound {
  const [figures = [], taken, found] = [answerPlaces.figures[run], new Set<Figure>(), [] as Found[]];
  const due = answerPlaces.key.quantities.filter(({ byRun }) => byRun[run]?.length);
  // Lists go first, since one may end in another answer.
  due.sort((a, b) => Number(b.isList) - Number(a.isList));
  const lost = (): Quantity[] => due.filter((each) => !found.some(({ quantity }) => quantity === each));
  // Only where two answers are equal is a place that mostly follows one taken for the other's.
  for (const isStrict of [true, false])
    for (const quantity of lost()) {
      const isAnothers = (figure: Figure): boolean =>
        figure.place.byRun.every(({ length }) => length < 2) &&
        answerPlaces.key.quantities.some(
          (other) => answerPlaces.agreement(figure, other) > 0.5 + answerPlaces.agreement(figure, quantity) / 2,
        );
      const isOffered = (figure: Figure): boolean =>
        answerPlaces.told(figure) ? answerPlaces.told(figure) === quantity.name : !(isStrict && isAnothers(figure));
      const own = find(
        answerPlaces,
        quantity,
        run,
        figures.filter((each) => !taken.has(each) && isOffered(each)),
      );
      for (const figure of own) taken.add(figure);
      if (own[0]) found.push({ quantity, due: quantity.byRun[run] ?? [], own, first: own[0] });
    }
  const rest = figures.filter((figure) => !taken.has(figure));
  const strays = rest.filter((figure) => answerPlaces.isStray(figure));
  const families = new Set([...taken, ...strays].map(({ place }) => place.family));
  const lines = new Set(figures.flatMap(({ place, line }) => (families.has(place.family) ? line : [])));
  const [quantity] = lost();
  if (quantity) return { ...judgeMissing(answerPlaces, quantity, run, rest), lines, strays };
  const others = [...groupBy(rest, ({ place }) => place).values()].slice(0, MAX_WEIGHED);
  const rivals = others.flatMap(([figure]) => judgeRival(answerPlaces, figure as Figure, run, found));
  const forms = found.flatMap((each) => judgeForm(answerPlaces, each, run));
  return { objections: [...rivals, ...judgeLabels(answerPlaces, run, found), ...forms], lines, strays };
}

/** The last of those that rank highest. */
function bestOf(figures: Figure[], rank: (figure: Figure) => number): Figure | undefined {
  return figures
    .slice(-MAX_WEIGHED)
    .reduce<Figure | undefined>((best, each) => (best && rank(best) > rank(each) ? best : each), undefined);
}

function find(answerPlaces: AnswerPlaces, quantity: Quantity, run: number, offered: Figure[]): Figure[] {
  const due = quantity.byRun[run] ?? [];
  const agreement = (figure: Figure): number => answerPlaces.agreement(figure, quantity);
  const fits = (expected: Figure, got: Figure): boolean => {
    const fit = answerPlaces.fit(expected, got);
    if (fit === 'same' || fit === 'different' || expected.token.value === got.token.value) return fit !== 'different';
    // A value that is only near counts where its place is seldom further off. Otherwise it is near by chance.
    const all = got.place.byRun.flatMap((own, other) => {
      const wanted = quantity.byRun[other]?.slice(0, Math.min(own.length, MAX_WEIGHED)) ?? [];
      return wanted.map((each, at) => answerPlaces.fit(each, own[at] as Figure));
    });
    const exact = all.filter((each) => each === 'same').length / all.length;
    return (
      agreement(got) >= 0.8 && (fit === 'last digit' ? exact >= 2 / 3 : got.token.kind === 'number' || exact < 0.5)
    );
  };
  const isOwn = (figure: Figure): boolean => figure.place.role === 'open' || answerPlaces.told(figure) !== undefined;
  const own = offered.filter((figure) => isOwn(figure) || (figure.line.time !== 'early' && agreement(figure) === 1));
  if (quantity.isList) {
    const choices = [...groupBy(own, ({ place }) => place).values(), own.filter(isOwn), own].slice(-MAX_WEIGHED);
    choices.sort((a, b) => Number(b.length === due.length) - Number(a.length === due.length));
    return choices.map((each) => inOrder(due, each, fits)).find(Boolean) ?? [];
  }
  // A program that only ever prints its first input is still right where that is the answer.
  const isPlaceless = !own.some((figure) => answerPlaces.isStray(figure) || answerPlaces.told(figure));
  const lone = offered.filter(
    ({ line, row }) => isPlaceless && !line.isPrompt && line.time === 'late' && row.length === 1,
  );
  const standIn = lone
    .filter((figure) => lone.length === 1 || answerPlaces.naming(figure, quantity, run) > 0)
    .slice(-1);
  const holders = [...own, ...standIn].filter((got) => fits(due[0] as Figure, got));
  const best = bestOf(holders, (figure) => {
    const [behaviour, words] = [
      agreement(figure) / (figure.place.byRun[run]?.length ?? 1),
      answerPlaces.naming(figure, quantity, run),
    ];
    return (
      (answerPlaces.told(figure) ? 9 : Number(isOwn(figure))) +
      behaviour +
      words / 2 +
      Number(figure.line.time === due[0]?.line.time)
    );
  });
  answerPlaces.asker.hasDoubt ||= best !== undefined && !isOwn(best) && best !== standIn[0];
  return best ? [best] : [];
}

function judgeMissing(
  answerPlaces: AnswerPlaces,
  quantity: Quantity,
  run: number,
  rest: Figure[],
): Pick<ValuesFound, 'missing' | 'objections'> {
  const due = quantity.byRun[run] ?? [];
  const isOpen = ({ place }: Figure): boolean => place.role === 'open';
  const late = rest.filter(
    (each) =>
      each.token.kind === due[0]?.token.kind && (isOpen(each) || (each.line.time === 'late' && !each.line.isPrompt)),
  );
  const rank = (figure: Figure): number =>
    (isOpen(figure) ? 1 + answerPlaces.agreement(figure, quantity) : 0) +
    Math.min(1, answerPlaces.naming(figure, quantity, run)) +
    9 * Number(answerPlaces.told(figure) === quantity.name);
  const rival = bestOf(late, rank);
  const shown = late.filter(
    (each) =>
      rival && (quantity.isList ? each.place.family === rival.place.family : each === rival) && rank(rival) >= 1,
  );
  const lines = shown.length > 0 ? shown.map(({ line }) => line) : lastWords(answerPlaces.runTexts[run] as RunText);
  // Beside other answers, a value alone would not say which of them is meant.
  const isPlain =
    shown[0]?.token.kind === 'number' && answerPlaces.key.quantities.length === 1 && shownAs(shown) !== shownAs(due);
  const fault = {
    expected: statementOf(quantity, run),
    got: `printed ${isPlain ? shownAs(shown) : lines.length > 0 ? quoteLines(lines) : 'no answer'}`,
  };

  const rows = [shown, late.filter(isOpen), ...groupBy(late, ({ line }) => line).values()].filter(
    ({ length }) => length >= due.length,
  );
  const glued = (some: Figure[]): string => some.map(({ token }) => token.text).join('');
  const sorted = (some: Figure[]): string => String(some.map(({ token }) => token.value).sort());
  const isSpaced = rows.some((row) => row.length > due.length && glued(row) === glued(due));
  // Named rows have been put in order, so a value that is still out of place stands beside the wrong name.
  const hasOwnRows = (some: Figure[], runText: RunText | undefined): boolean => {
    const named = new Set(namedRowsIn(runText as RunText).values());
    return some.every(({ line }) => named.delete(line));
  };
  const isMoved = (row: Figure[]): boolean =>
    sorted(row) === sorted(due) &&
    !(hasOwnRows(due, answerPlaces.key.runTexts[run]) && hasOwnRows(row, answerPlaces.runTexts[run]));
  if (isSpaced || (due.length > 1 && !answerPlaces.isPicked(quantity) && rows.some(isMoved))) {
    const how = isSpaced ? 'with spaces in it' : 'in another order';
    return {
      objections: answerPlaces.asker.unless(
        [how, quantity.name],
        `Where ${fault.expected}, the program has that ${how}. Is that allowed?`,
        'yes',
        fault,
      ),
    };
  }
  const values = due.map(({ token }) => token.value);
  const isZero = values.every((value) => value === 0);
  const hasName = values.every(
    (value) => typeof value === 'string' || (Number.isInteger(value) && Math.abs(value) <= MAX_SPELT),
  );
  const isGiven = answerPlaces.figures
    .flat()
    .some((figure) => isOpen(figure) && answerPlaces.agreement(figure, quantity) > 0.5);
  const mayBe =
    shown.length > 0 || !hasName ? [] : isZero && isGiven ? (['words', 'silence'] as const) : (['words'] as const);
  return { missing: { ...fault, mayBe: [...mayBe], isZero }, objections: [] };
}

function judgeForm({ fit: fitOf, asker }: AnswerPlaces, { quantity, due, own }: Found, run: number): Objection[] {
  const index = own.findIndex((got, at) => fitOf(due[at] as Figure, got) !== 'same');
  const [expected, got] = [due[index], own[index]];
  if (!expected || !got) return [];
  const [fit, wanted, shown] = [fitOf(expected, got), expected.token.text, got.token.text];
  const decimals = plural(Math.max(0, placesOf(got)), 'decimal');
  const both = `The reference gives ${quantity.name} as ${wanted}, and the program as ${shown}.`;
  const fault = { expected: statementOf(quantity, run), got: `printed ${shown}` };
  if (fit === 'rounded')
    return asker.unless([fit, quantity.name, decimals], `${both} Is it right to show ${decimals}?`, 'no', fault);
  if (fit === 'last digit')
    return asker.unless([fit, wanted, shown], `${both} Is that a right way to round it?`, 'yes', fault);
  const [theirs, ours] = [quoteLines([expected.line]), quoteLines([got.line])];
  const padding = wanted.length > shown.length ? 'unpadded' : 'padded';
  const form = expected.token.value === got.token.value ? padding : got.place.key;
  const text = `The reference prints ${theirs}, and the program ${ours}. Is that form allowed?`;
  return asker.unless([fit, form], text, 'no', { expected: `the answer is ${theirs}`, got: `printed ${ours}` });
}

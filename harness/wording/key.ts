/** What the reference's runs have for answers. */
import { quoted } from '../core/answers.ts';
import { listed } from '../core/printable.ts';
import type { WordingOverrides } from '../matching/comparison.ts';
import type { Commas } from '../matching/numbers.ts';
import { quoteLines } from './asker.ts';
import { drawingsOf } from './drawings.ts';
import { inQuotes, type Label, labelsOf, nameOf } from './labels.ts';
import { messagesOf, type Said, type Saying } from './messages.ts';
import { type Figure, figuresOf } from './places.ts';
import { type Line, lastWords, type Printed, type RunText, runTextOf, wholeText } from './run-text.ts';
import { markTexts } from './texts.ts';

/** With fewer runs, an answer that happens not to change looks like wording. */
export const FEWEST_RUNS = 3;

export type Recorded = Printed & { overrides?: WordingOverrides };

/** One thing that the reference works out, such as the total. */
export interface Quantity {
  /** As feedback calls it: `the total`, or a label in quotes. */
  name: string;
  label: Label;
  /** Its values in each run. */
  byRun: Figure[][];
  isList: boolean;
}

/** Each list with a list in it has one item for each run, and so has `runTexts`. */
export interface AnswerKey {
  runTexts: RunText[];
  figures: Figure[][];
  said: Said[][];
  /** Its messages, each once. */
  together: Saying[][];
  drawings: Line[][];
  /** Words that are marked as answers by hand, and that are not messages already. */
  required: string[][];
  /** Lines that may be answers, where the runs are too few to tell. */
  unexplained: Line[][];
  quantities: Quantity[];
  messages: Saying[];
  /** The sets of messages that occur, in any run. */
  sets: Saying[][];

  /** Some run has a message twice, or two in the other order, so their order counts. */
  isOrdered: boolean;
  hasAnswers: boolean;
  words: Set<string>;
}

/** The answer is what changes when the input changes. */
export function answerKeyOf(runs: Recorded[], commas: Commas): AnswerKey {
  const runTexts = runs.map((run) => withOverrides(runTextOf(run, commas), run.overrides));
  const words = new Set(runTexts.flatMap(({ lines }) => lines.flatMap(({ tokens }) => tokens.map(({ text }) => text))));
  const drawings = drawingsOf(runTexts);
  markTexts(runTexts);
  const figures = figuresOf(runTexts, 'reference');
  const withRole = (role: string): Quantity[] =>
    quantitiesOf(figures.map((own) => own.filter(({ place }) => place.role === role)));
  let quantities = withRole('open');
  const answers = [...quantities.map(({ byRun }) => byRun.map((own) => own.map(({ line }) => line))), drawings].filter(
    (each) => each.flat().length > 0,
  );
  const said = messagesOf(runTexts, answers);
  // Counting is the task where nothing else varies.
  if (answers.length + said.flat().length === 0) quantities = withRole('counter');
  const required = runs.map(({ overrides }, run) =>
    (overrides?.answers ?? []).filter((text) => {
      const has = (line: Line): boolean => wholeText(text, 'u').test(line.text);
      return runTexts[run]?.lines.some(has) && !/\d/.test(text) && !said[run]?.some(({ line }) => has(line));
    }),
  );
  const messages = [...new Set(said.flat().map(({ message }) => message))];
  const indexes = said.map((own) => own.map(({ message }) => messages.indexOf(message)));
  const pairs = new Set(indexes.flatMap((own) => own.slice(1).map((each, at) => `${own[at]} ${each}`)));
  const isOrdered =
    indexes.some((own) => new Set(own).size < own.length) ||
    [...pairs].some((pair) => pairs.has(pair.split(' ').reverse().join(' ')));
  const explained = new Set([...answers.flat(2), ...said.flat().map(({ line }) => line)]);
  const unexplained = runTexts.map((runText) =>
    lastWords(runText).filter((line) => runs.length < FEWEST_RUNS && !explained.has(line)),
  );
  const together = said.map((own) => [...new Set(own.map(({ message }) => message))]);
  const hasAnswers = explained.size + quantities.length + required.flat().length > 0;
  return {
    runTexts,
    figures,
    said,
    drawings,
    required,
    unexplained,
    quantities,
    messages,
    together,
    sets: together,
    isOrdered,
    hasAnswers,
    words,
  };
}

/** The key with only some of its runs. */
export function keyFor(key: AnswerKey, runs: number[]): AnswerKey {
  const own = <Item>(all: Item[]): Item[] => runs.map((run) => all[run] as Item);
  const lists = (['runTexts', 'figures', 'said', 'together', 'drawings', 'required', 'unexplained'] as const).map(
    (name) => [name, own<unknown>(key[name])],
  );
  return {
    ...key,
    ...Object.fromEntries(lists),
    quantities: key.quantities.map((each) => ({ ...each, byRun: own(each.byRun) })),
  };
}

function withOverrides(runText: RunText, { answers = [], free = [] }: WordingOverrides = {}): RunText {
  const placesOf = (text: string): Line['tokens'][] =>
    runText.lines.flatMap(({ text: line, tokens }) =>
      [...line.matchAll(wholeText(text.trim(), 'gu'))].map(({ 0: found, index }) =>
        tokens.filter(({ at, text: own }) => at + own.length > index && at < index + found.length),
      ),
    );
  for (const token of answers.flatMap((text) => placesOf(text).at(-1) ?? [])) token.marked = 'answer';
  for (const token of free.flatMap(placesOf).flat()) token.marked = 'free';
  return runText;
}

function quantitiesOf(answers: Figure[][]): Quantity[] {
  const labels = new Map(answers.flatMap((own) => [...labelsOf(own)]));
  const found = [...new Set(answers.flat().map(({ place }) => place))].map(({ byRun }) => {
    const all = byRun.flatMap(([first]) => (first && labels.get(first)) ?? []);
    // Words that only some of its runs have are a message.
    const words = all[0]?.words.filter((word) => all.every((label) => label.words.includes(word))) ?? [];
    return { byRun, label: { text: all[0]?.text ?? '', words }, isList: byRun.some(({ length }) => length > 1) };
  });
  const names = found.map(({ label }) => nameOf(label) ?? (found.length > 1 ? inQuotes(label) : 'the answer'));
  return found.map((quantity, at) => {
    const namesakes = found.filter((_, other) => names[other] === names[at]);
    const isApart = new Set(namesakes.map(({ label }) => inQuotes(label))).size === namesakes.length;
    const own = isApart ? inQuotes(quantity.label) : `part ${namesakes.indexOf(quantity) + 1} of ${names[at]}`;
    return { ...quantity, name: namesakes.length > 1 ? own : (names[at] as string) };
  });
}

export function shownAs(figures: Figure[]): string {
  return listed(figures.map(({ token }) => (token.kind === 'text' ? `"${token.text}"` : token.text)));
}

/** `the median is 2`. */
export function statementOf({ name, byRun }: Quantity, run: number): string {
  const own = byRun[run] ?? [];
  if (own.length === 0) return `${name} is empty`;
  return `${own.length > 1 && name === 'the answer' ? 'the answers are' : `${name} is`} ${shownAs(own)}`;
}

/** `the answer is "9 is not prime"`. */
export function answerOf(said: Said[]): string {
  return said.length > 0 ? `the answer is ${quoteLines(said.map(({ line }) => line))}` : 'no message is due';
}

/** What was taken for one run's answers, each as in `the median is 2`. */
export function answersIn({ quantities, said, drawings, required }: AnswerKey, run: number): string[] {
  const isSilent = !said[run]?.length;
  const isDue = ({ byRun }: Quantity): boolean => !!byRun[run]?.length || (isSilent && quantities.length === 1);
  return [
    ...quantities.filter(isDue).map((quantity) => statementOf(quantity, run)),
    ...(isSilent ? [] : [answerOf(said[run] ?? [])]),
    ...(drawings[run]?.length ? [`the drawing is ${quoteLines(drawings[run])}`] : []),
    ...(required[run]?.length ? [`the output has ${listed(required[run].map(quoted))}`] : []),
  ];
}

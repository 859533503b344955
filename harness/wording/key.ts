/** What the reference's runs have for answers. */
import { quoted } from '../core/answers.ts';
import { listed } from '../core/printable.ts';
import type { HandMarks } from '../matching/comparison.ts';
import type { Commas } from '../matching/numbers.ts';
import { drawingsOf } from './drawings.ts';
import { inQuotes, type Label, labelsOf, nameOf } from './labels.ts';
import { type Message, messagesOf, type Said } from './messages.ts';
import { type Figure, figuresOf } from './places.ts';
import { blankEchoes, type Line, type Printed, type Sheet, sheetOf, wholeText } from './sheet.ts';
import { cutTexts, type Text } from './texts.ts';

export interface Recorded extends Printed {
  marks?: HandMarks;
  /** The text of the files that it is given. */
  files?: string[];
}

/** One thing that the reference works out, such as the total. */
export interface Quantity {
  /** As feedback calls it: `the total`, or a label in quotes. */
  name: string;
  label: Label;
  /** Its numbers in each run. */
  byRun: Figure[][];
  isList: boolean;
}

/** Each list with a list in it has one item for each run. */
export interface AnswerKey {
  runs: Recorded[];
  sheets: Sheet[];
  figures: Figure[][];
  quantities: Quantity[];
  messages: Message[];
  said: Said[][];
  texts: Text[];
  drawings: Line[][];
  /** Words that are marked as answers by hand, and that are not messages already. */
  required: string[][];
  words: Set<string>;
}

/** The answer is what changes when the input changes. */
export function answerKeyOf(runs: Recorded[], commas: Commas): AnswerKey {
  const sheets = runs.map((run) => sheetOf(run, commas));
  const words = new Set(sheets.flatMap(({ lines }) => lines.flatMap(({ tokens }) => tokens.map(({ text }) => text))));
  const mark = (): void => {
    for (const [run, sheet] of sheets.entries()) markByHand(sheet, runs[run]?.marks);
  };
  blankEchoes(sheets, '');
  mark();
  const drawings = drawingsOf(sheets);
  const texts = cutTexts(sheets, runs, new Set(drawings.flat()));
  mark();
  const figures = figuresOf(sheets, 'reference');
  const withRole = (role: string): Quantity[] =>
    quantitiesOf(
      figures.map((own) => own.filter(({ place }) => place.role === role)),
      sheets,
    );
  let quantities = withRole('open');
  const numbered = quantities.map(({ byRun }) => byRun.map((own) => own.map(({ line }) => line)));
  const drawn = drawings.flat().length > 0 ? [drawings] : [];
  const said = messagesOf(sheets, [...numbered, ...texts.map(({ lines }) => lines), ...drawn]);
  // Counting is the task where nothing else varies.
  if ([quantities, said.flat(), texts, drawn].every(({ length }) => length === 0)) quantities = withRole('counter');
  const required = runs.map(({ marks, conversation }, run) =>
    (marks?.answers ?? []).filter((text) => {
      const pattern = wholeText(text, 'u');
      const isPrinted = conversation.some(({ output }) => pattern.test(output));
      return isPrinted && !/\d/.test(text) && !said[run]?.some(({ line }) => pattern.test(line.text));
    }),
  );
  const messages = [...new Set(said.flat().map(({ message }) => message))];
  return { runs, sheets, figures, quantities, messages, said, texts, drawings, required, words };
}

function markByHand({ lines }: Sheet, { answers = [], free = [] }: HandMarks = {}): void {
  const placesOf = (text: string): Line['tokens'][] =>
    lines.flatMap(({ text: line, tokens }) =>
      [...line.matchAll(wholeText(text.trim(), 'gu'))].map(({ 0: found, index }) =>
        tokens.filter(({ at, text: own }) => at + own.length > index && at < index + found.length),
      ),
    );
  for (const token of answers.flatMap((text) => placesOf(text).at(-1) ?? [])) token.marked = 'answer';
  for (const token of free.flatMap(placesOf).flat()) token.marked = 'free';
}

function quantitiesOf(answers: Figure[][], sheets: Sheet[]): Quantity[] {
  const labels = new Map(answers.flatMap((own, run) => [...labelsOf(own, sheets[run] as Sheet)]));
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
    const own = isApart ? inQuotes(quantity.label) : `number ${at + 1} of the answer`;
    return { ...quantity, name: namesakes.length > 1 ? own : (names[at] as string) };
  });
}

/** `the median is 2`. */
export function statementOf({ name, byRun }: Quantity, run: number): string {
  const own = (byRun[run] ?? []).map(({ token }) => token.text);
  if (own.length === 0) return `${name} should not be printed`;
  return `${own.length > 1 && name === 'the answer' ? 'the answers are' : `${name} is`} ${listed(own)}`;
}

/** `the answer is "9 is not prime"`. */
export function answerOf(said: Said[]): string {
  const lines = [...new Set(said.map(({ line }) => line))].map(({ printed }) => quoted(printed));
  return lines.length > 0
    ? `the ${lines.length > 1 ? 'answers are' : 'answer is'} ${listed(lines)}`
    : 'no message is due';
}

/** What was taken for one run's answers, each as in `the median is 2`. */
export function answersIn({ quantities, said, texts, drawings, required }: AnswerKey, run: number): string[] {
  return [
    ...quantities.filter(({ byRun }) => byRun[run]?.length).map((quantity) => statementOf(quantity, run)),
    ...(said[run]?.length ? [answerOf(said[run])] : []),
    ...texts.flatMap(({ byRun }) => (byRun[run] ? `the text is ${quoted(byRun[run].join('\n'))}` : [])),
    ...(drawings[run]?.length ? [`the drawing is ${quoted(drawings[run].map(({ text }) => text).join('\n'))}`] : []),
    ...(required[run]?.length ? [`the output has ${listed(required[run].map(quoted))}`] : []),
  ];
}

import { quoted } from '../../core/answers.ts';
import type { HandMarks } from '../comparison.ts';
import { answerIn } from './judge-messages.ts';
import { statementOf } from './judge-numbers.ts';
import { messagesOf, type Said } from './messages.ts';
import { listed } from './objection.ts';
import { type Quantity, quantitiesOf } from './quantities.ts';
import { type Printed, type RunSheet, sheetsOf, wholeText } from './sheets.ts';
import { type Figure, figuresOf } from './slots.ts';
import { statementsOf } from './statements.ts';
import { answerTextsOf, drawingsOf, withoutTexts } from './texts.ts';
import type { Token } from './tokens.ts';

export interface Recorded extends Printed {
  marks?: HandMarks;
}

/** What the reference's runs have for answers. Each list has one item for each run. */
export interface AnswerKey {
  sheets: RunSheet[];
  figures: Figure[][];
  quantities: Quantity[];
  said: Said[][];
  texts: string[][];
  drawings: string[][];
  /** Words that are marked as answers by hand, and that are not messages already. */
  required: string[][];
}

/** The answer is what changes when the input changes. */
export function answerKeyOf(runs: Recorded[]): AnswerKey {
  const marked = (sheets: RunSheet[]): RunSheet[] => {
    for (const [run, sheet] of sheets.entries()) {
      for (const text of runs[run]?.marks?.answers ?? [])
        for (const token of placesOf(text, sheet).at(-1) ?? []) token.marked = 'answer';
      for (const text of runs[run]?.marks?.free ?? [])
        for (const token of placesOf(text, sheet).flat()) token.marked = 'free';
    }
    return sheets;
  };
  const whole = marked(sheetsOf(runs));
  const texts = answerTextsOf(whole);
  const sheets = marked(whole.map((sheet, run) => withoutTexts(sheet, texts[run] ?? [])));
  const figures = figuresOf(sheets, false);
  const statements = statementsOf(sheets);
  const withRole = (role: string): Figure[][] => figures.map((own) => own.filter(({ slot }) => slot.role === role));
  let answers = withRole('answer');
  const said = messagesOf(statements, answers);
  // Counting is the task where nothing else varies.
  if ([answers, said, texts].every((each) => each.flat().length === 0)) answers = withRole('counter');
  const required = runs.map(({ marks, conversation }, run) =>
    (marks?.answers ?? []).filter((text) => {
      const pattern = wholeText(text, 'u');
      const isPrinted = conversation.some(({ output }) => pattern.test(output));
      return isPrinted && !/\d/.test(text) && !said[run]?.some((each) => pattern.test(each.text));
    }),
  );
  return {
    sheets,
    figures,
    quantities: quantitiesOf(answers, sheets),
    said,
    texts,
    drawings: drawingsOf(sheets),
    required,
  };
}

/** What was taken for one run's answers, each as in `the median is 2`. */
export function answersIn({ quantities, said, texts, drawings, required }: AnswerKey, run: number): string[] {
  return [
    ...quantities.filter(({ byRun }) => byRun[run]?.length).map((quantity) => statementOf(quantity, run)),
    ...(said[run]?.length ? [answerIn(said[run])] : []),
    ...(texts[run]?.length ? [`the text is ${quoted(texts[run].join(' '))}`] : []),
    ...(drawings[run]?.length ? [`the drawing is ${quoted(drawings[run].join('\n'))}`] : []),
    ...(required[run]?.length ? [`the output has ${listed(required[run].map(quoted))}`] : []),
  ];
}

export function hasAnswers(key: AnswerKey): boolean {
  return key.sheets.some((_, run) => answersIn(key, run).length > 0);
}

/** The tokens of each place where a text stands. */
function placesOf(text: string, { lines }: RunSheet): Token[][] {
  const pattern = wholeText(text.trim(), 'gu');
  return lines.flatMap((line) =>
    [...line.text.matchAll(pattern)].map(({ 0: found, index }) =>
      line.tokens.filter((token) => token.at + token.text.length > index && token.at < index + found.length),
    ),
  );
}

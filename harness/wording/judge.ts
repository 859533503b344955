/** Holds all the runs of a student's program against the answer key. */
import { quoted } from '../core/answers.ts';
import type { Commas } from '../matching/numbers.ts';
import { AnswerPlaces } from './answer-places.ts';
import { type Asker, isFault, type Objection, quoteLines } from './asker.ts';
import { judgeDrawings } from './drawings.ts';
import { MessageJudge } from './judge-messages.ts';
import { judgeValues } from './judge-values.ts';
import { type AnswerKey, keyFor } from './key.ts';
import { alignRows } from './rows.ts';
import {
  contentOf,
  type Line,
  lastWords,
  type Printed,
  type RunText,
  runTextOf,
  valuesAmong,
  wholeText,
} from './run-text.ts';
import { markTexts } from './texts.ts';
import { isSameWord, overlap } from './words.ts';

/** A run that ended well, with the index of the key's run that had the same input. */
export type StudentRun = Printed & { at: number };

export interface RunsRead {
  /** By the index of the key's run. */
  objections: Map<number, Objection[]>;
  /** The runs in which the answers appear, whatever their words mean. */
  answered: Set<number>;
  /** Those in which at least the numbers and texts do. */
  valued: Set<number>;
  /** Further runs might settle something. */
  hasDoubt: boolean;
}

export function readRuns(
  whole: AnswerKey,
  runs: StudentRun[],
  commas: Commas,
  tolerance: number | undefined,
  asker: Asker,
): RunsRead {
  const key = keyFor(
    whole,
    runs.map(({ at }) => at),
  );
  const runTexts = runs.map((run) => runTextOf(run, commas));
  const textOf = (runText?: RunText): string => runText?.lines.map(({ text }) => text).join('\n') ?? '';
  const isVerbatim = runTexts.map((runText, run) => textOf(runText) === textOf(key.runTexts[run]));
  const rows = runTexts.map((runText, run) => alignRows(runText, key.runTexts[run] as RunText, asker));
  const drawings = judgeDrawings(key.drawings, runTexts, asker);
  const due = key.figures.map((own) =>
    own.filter(({ place, token }) => place.role === 'open' && token.kind === 'text'),
  );
  markTexts(
    runTexts,
    due.map((own) => own.map(({ token }) => token.text)),
  );
  const answerPlaces = new AnswerPlaces(key, runTexts, tolerance, asker);
  const values = runTexts.map((_, run) => judgeValues(answerPlaces, run));
  const messages = new MessageJudge(key, runTexts, values, asker);
  const reading: RunsRead = { objections: new Map(), answered: new Set(), valued: new Set(), hasDoubt: false };
  for (const [run, { at }] of runs.entries()) {
    const lacking = key.required[run]?.filter((text) => !wholeText(text, 'iu').test(textOf(runTexts[run]))) ?? [];
    const objections = isVerbatim[run]
      ? []
      : [
          ...drawings(run),
          ...messages.judge(run),
          ...(values[run]?.objections ?? []),
          ...(rows[run] ?? []),
          ...lacking.map((text) => ({
            expected: `the output should have ${quoted(text)}`,
            got: 'does not print that',
          })),
          ...judgeUnknown(key, run, runTexts[run] as RunText, asker),
        ];
    reading.objections.set(at, objections);
    if (!values[run]?.missing) reading.valued.add(at);
    if (!objections.some(isFault) && (objections.length === 0 || messages.isConsistent(run))) reading.answered.add(at);
  }
  return { ...reading, hasDoubt: asker.hasDoubt };
}

/** Where the runs are too few to show what the answer is, only the reference's own words are known to be right. */
function judgeUnknown(
  { runTexts, unexplained, hasAnswers }: AnswerKey,
  run: number,
  runText: RunText,
  asker: Asker,
): Objection[] {
  const [due, got] = [lastWords(runTexts[run] as RunText), lastWords(runText)];
  const gist = (lines: Line[] = []): string[] =>
    lines.flatMap(({ tokens }) => [...contentOf(tokens), ...valuesAmong(tokens).map(({ value }) => String(value))]);
  const wanted = gist(unexplained[run]);
  if (hasAnswers ? overlap(gist(got), wanted, isSameWord) === wanted.length : String(gist(due)) === String(gist(got)))
    return [];
  const fault = { expected: `the reference prints ${quoteLines(due)}`, got: `printed ${quoteLines(got)}` };
  const text = `Where ${fault.expected}, the program ${fault.got}. Is that right?`;
  return got.length === 0 ? [fault] : asker.unless(['run', fault.expected, fault.got], text, 'yes', fault);
}

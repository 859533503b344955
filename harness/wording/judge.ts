/** Holds all the runs of a student's program against the answer key. */
import { quoted } from '../core/answers.ts';
import type { Commas } from '../matching/numbers.ts';
import { type Asker, type Finding, isFault, quoteLines } from './asker.ts';
import { judgeDrawings } from './drawings.ts';
import { MessageJudge } from './judge-messages.ts';
import { NumberJudge } from './judge-numbers.ts';
import { type AnswerKey, answersIn, type Recorded } from './key.ts';
import { phrasesOf } from './messages.ts';
import { alignRows } from './rows.ts';
import {
  blankEchoes,
  contentOf,
  type Line,
  numbersAmong,
  type Printed,
  type Sheet,
  sheetOf,
  wholeText,
} from './sheet.ts';
import { judgeText } from './texts.ts';
import { isSameWord, overlap } from './words.ts';

/** With fewer runs, an answer that happens not to change looks like wording. */
export const FEWEST_RUNS = 3;

/** A run that ended well, with the index of the key's run that had the same input. */
export type StudentRun = Printed & { at: number };

export interface Reading {
  /** By the index of the key's run. */
  findings: Map<number, Finding[]>;
  /** The runs in which the answers appear, whatever their words mean. */
  answered: Set<number>;
}

export function readRuns(
  key: AnswerKey,
  runs: StudentRun[],
  { commas, tolerance, asker }: { commas: Commas; tolerance?: number; asker: Asker },
): Reading {
  const indexes = runs.map(({ at }) => at);
  const own = <Item>(all: Item[]): Item[] => indexes.map((at) => all[at] as Item);
  const sheets = runs.map((run) => sheetOf(run, commas));
  const isVerbatim = sheets.map((sheet, run) => textOf(sheet) === textOf(own(key.sheets)[run] as Sheet));
  const rows = sheets.map((sheet, run) =>
    alignRows(sheet, own(key.sheets)[run] as Sheet, own(key.runs)[run] as Recorded, asker),
  );
  const drawings = judgeDrawings(own(key.drawings), sheets, asker);
  const texts = key.texts.map((text) => judgeText(text, own(text.byRun), sheets, own(key.runs), asker));
  blankEchoes(sheets, 'i');
  const numberJudge = new NumberJudge(key, sheets, indexes, tolerance, asker);
  const numbers = sheets.map((_, run) => numberJudge.judge(run));
  const messages = new MessageJudge(key, sheets, indexes, numbers, asker);
  const reading: Reading = { findings: new Map(), answered: new Set() };
  for (const [run, { at, conversation }] of runs.entries()) {
    const output = conversation.map((exchange) => exchange.output).join('\n');
    const findingsOf = (): Finding[] => [
      ...texts.flatMap((judge) => judge(run)),
      ...drawings(run),
      ...messages.judge(run),
      ...(numbers[run]?.findings ?? []),
      ...(rows[run] ?? []),
      ...(key.required[at] ?? [])
        .filter((text) => !wholeText(text, 'iu').test(output))
        .map((text) => ({ expected: `the output should have ${quoted(text)}`, got: 'does not print that' })),
      ...judgeUnknown(key, at, sheets[run] as Sheet, asker),
    ];
    const findings = isVerbatim[run] ? [] : findingsOf();
    reading.findings.set(at, findings);
    if (!findings.some(isFault) && (findings.length === 0 || messages.isConsistent(run))) reading.answered.add(at);
  }
  return reading;
}

function textOf({ lines }: Sheet): string {
  return lines.map(({ printed }) => printed).join('\n');
}

/** Where the runs cannot show what the answer is, only the reference's own words are known to be right. */
function judgeUnknown(key: AnswerKey, at: number, sheet: Sheet, asker: Asker): Finding[] {
  const isUnknown = key.sheets.every((_, run) => answersIn(key, run).length === 0);
  if (!isUnknown && key.sheets.length >= FEWEST_RUNS) return [];
  const late = ({ lines }: Sheet): Line[] => lines.filter(({ time, isPrompt }) => time === 'late' && !isPrompt);
  const [due, got] = [late(key.sheets[at] as Sheet), late(sheet)];
  const gist = (lines: Line[]): string[] =>
    lines.flatMap(({ tokens }) => [...contentOf(tokens), ...numbersAmong(tokens).map(({ value }) => String(value))]);
  const explained = new Set(
    [...(key.said[at] ?? []), ...key.quantities.flatMap(({ byRun }) => byRun[at] ?? [])].map(({ line }) => line),
  );
  const unexplained = phrasesOf({ ...sheet, lines: due.filter((line) => !explained.has(line)) });
  const isThere = isUnknown
    ? gist(due).join() === gist(got).join()
    : unexplained.every(({ words }) => overlap(gist(got), words, isSameWord) === words.length);
  if (isThere) return [];
  const fault = { expected: `the reference prints ${quoteLines(due)}`, got: `printed ${quoteLines(got)}` };
  const text = `Where ${fault.expected}, the program ${fault.got}. Is that right?`;
  return got.length === 0
    ? [fault]
    : asker.unless(['run', fault.expected, got.map(({ text }) => text).join('\n')], text, 'yes', fault);
}

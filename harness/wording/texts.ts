/** Answers that are text made from the input, such as a word reversed. They have no wording to be free. */
import { quoted } from '../core/answers.ts';
import { type Asker, type Finding, quoteLines } from './asker.ts';
import type { Recorded } from './key.ts';
import {
  BLANK,
  countsAmong,
  escaped,
  inOrder,
  type Line,
  rewrite,
  type Sheet,
  tally,
  wholeText,
  wordingOf,
} from './sheet.ts';

/** A word with the punctuation inside it, or a bar such as `****`. */
const CHUNK = /[\p{L}\d](?:[^\s"“”]*[\p{L}\p{M}\d])?|(?<=\s)([^\s\p{L}\d.…-])\1+(?=\s|$)/gu;
const SHARE_OF_LETTERS = 0.6;
/** With so many runs that each have a word of their own, those are no set of messages. */
const OPEN_ENDED = 10;
const MAX_TEXTS = 4;
const MAX_FRAMES = 30;
const MAX_FRAME_LENGTH = 300;

export interface Text {
  /** Its values in each run, with nothing where the run gives a message instead. */
  byRun: (string[] | undefined)[];
  lines: Line[][];
  /** It is made of the input's letters, unlike a Roman numeral. */
  isMade: boolean;
}

function sourceOf({ given, files = [] }: Recorded): string {
  return [...given, ...files].join('\n');
}

/** It was typed, or is mostly made of the letters that were, or is as long as a typed word, as a cipher is. */
function isMadeFrom(text: string, source: string, mayBeCipher: boolean = true): boolean {
  const supply = tally([...source.toLowerCase()]);
  const letters = text.toLowerCase().match(/\p{L}/gu) ?? [];
  const shared = [...tally(letters)].reduce((sum, [each, count]) => sum + Math.min(count, supply.get(each) ?? 0), 0);
  if (!mayBeCipher) return shared === letters.length;
  const words = source.match(/\p{L}+/gu) ?? [];
  return shared >= SHARE_OF_LETTERS * letters.length || words.some(({ length }) => length === text.length);
}

/** A pattern for the lines that hold a text where this one does, whatever their numbers and echoes. */
function frameAround(line: string, start: number, end: number, given: string[]): string {
  const typed = given.filter((each) => /\p{L}/u.test(each)).sort((a, b) => b.length - a.length);
  const loosely = (text: string): string =>
    escaped(typed.reduce((made, each) => made.replace(wholeText(each.trim(), 'giu'), BLANK), text))
      .replace(/-?\d+(\\\.\d+)?/g, '[-\\d.]+')
      .replaceAll(BLANK, '.*');
  const before = line.slice(0, start);
  return `^(${loosely(before.trimEnd())}${/\s$/.test(before) ? (before.trim() ? '(?:\\s|$)' : before) : ''})(.*?)(${loosely(line.slice(end))})$`;
}

/** Each run's lines that fit a frame, with what they hold. A bare frame fits any line, so it skips the wording. */
function framedIn(sheets: Sheet[], frame: string, skipped: Set<Line>): { line: Line; value: string; rest: string }[][] {
  const pattern = new RegExp(frame, 'u');
  const countsOf = countsAmong(sheets.map(({ lines }) => lines.map(({ tokens }) => wordingOf(tokens))));
  const isBare = !/\p{L}/u.test(frame.replace(/\\./g, ''));
  const isWording = ({ tokens }: Line): boolean => sheets.length > 1 && !countsOf(wordingOf(tokens)).includes(0);
  return sheets.map(({ lines }) =>
    lines.flatMap((line) => {
      const isFit = !line.isPrompt && line.time !== 'early' && !skipped.has(line) && !(isBare && isWording(line));
      const parts = isFit && line.text.length < MAX_FRAME_LENGTH ** 2 ? pattern.exec(line.text) : null;
      return parts ? [{ line, value: parts[2] ?? '', rest: `${parts[1]}${BLANK}${parts[3]}` }] : [];
    }),
  );
}

function bestFrame(frames: string[], worth: (frame: string) => number[]): string | undefined {
  const common = [...tally(frames)].filter(([frame]) => frame.length < MAX_FRAME_LENGTH).sort((a, b) => b[1] - a[1]);
  const ranked = common.slice(0, MAX_FRAMES).map(([frame]) => ({ frame, worth: worth(frame) }));
  return ranked.sort((a, b) => b.worth.map((each, at) => each - (a.worth[at] ?? 0)).find(Boolean) ?? 0)[0]?.frame;
}

/** Finds the texts that the reference works out, and blanks them. */
export function cutTexts(sheets: Sheet[], runs: Recorded[], drawn: Set<Line>): Text[] {
  const texts: Text[] = [];
  const sources = runs.map(sourceOf);
  while (texts.length < MAX_TEXTS) {
    const chunks = sheets.map(({ lines }) =>
      lines.flatMap((line) =>
        [...(line.isPrompt || drawn.has(line) ? '' : line.text).matchAll(CHUNK)]
          .filter(({ 0: chunk, index }) => /\p{L}|^\W+$/u.test(chunk) && !isMarkedFree(line, index))
          .map(({ 0: chunk, index }) => ({ line, chunk, index })),
      ),
    );
    const countsOf = countsAmong(chunks.map((own) => own.map(({ chunk }) => chunk)));
    const runsWith = (chunk: string): number[] => countsOf(chunk).flatMap((count, run) => (count > 0 ? run : []));
    const isMade = (chunk: string): boolean =>
      runsWith(chunk).every((run) => wholeText(chunk, 'iu').test(sources[run] ?? '')) ||
      /^\W+$/u.test(chunk) ||
      (runsWith(chunk).length <= 1 + sheets.length / OPEN_ENDED &&
        runsWith(chunk).every((run) => isMadeFrom(chunk, sources[run] ?? '')));
    const isLone = ({ chunk }: { chunk: string }): boolean => runsWith(chunk).length === 1;
    const isOpenEnded = chunks.filter((own) => own.some(isLone)).length >= OPEN_ENDED;
    const open = chunks.map((own) =>
      own.filter((each) => countsOf(each.chunk).includes(0) && (isMade(each.chunk) || (isOpenEnded && isLone(each)))),
    );
    const distinct = new Set(open.map((own) => own.map(({ chunk }) => chunk).join()).filter(Boolean)).size;
    if (distinct < 2 || (distinct < OPEN_ENDED && 2 * distinct <= sheets.length)) break;
    const frames = open.flatMap((own, run) => {
      const [first] = own;
      if (!first) return [];
      const inLine = (chunks[run] ?? []).filter(({ line, index }) => line === first.line && index >= first.index);
      const steady = inLine.findIndex(({ chunk }) => !countsOf(chunk).includes(0));
      const last = inLine.slice(0, steady < 0 ? undefined : steady).findLast((each) => own.includes(each)) ?? first;
      const end = last.index + last.chunk.length;
      const later = inLine.filter((each) => each.index > end && own.includes(each)).map(({ chunk }) => chunk);
      return [
        frameAround(first.line.text, first.index, end, later),
        frameAround(first.line.text, first.index, 1e9, []),
      ];
    });
    const reach = (frame: string): number => framedIn(sheets, frame, drawn).filter(({ length }) => length > 0).length;
    const frame = bestFrame(frames, (each) => [reach(each), each.length]);
    if (!frame) break;
    const isText = ({ line, value }: { line: Line; value: string }, run: number): boolean =>
      value !== line.text ||
      isMadeFrom(value, sources[run] ?? '', false) ||
      !!open[run]?.some((it) => it.line === line);
    const framed = framedIn(sheets, frame, drawn).map((own, run) => own.filter((each) => isText(each, run)));
    const hasMessage = (run: number): boolean => !!chunks[run]?.some(({ chunk }) => countsOf(chunk).includes(0));
    texts.push({
      byRun: framed.map((own, run) =>
        own.length > 0 || !hasMessage(run) ? own.map(({ value }) => value).filter(Boolean) : undefined,
      ),
      lines: framed.map((own) => own.map(({ line }) => line)),
      isMade: 2 * open.flat().filter(({ chunk }) => isMade(chunk)).length > open.flat().length,
    });
    for (const [run, own] of framed.entries())
      for (const { line, rest } of own) rewrite(line, rest, sheets[run] as Sheet);
  }
  return texts;
}

function isMarkedFree({ tokens }: Line, index: number): boolean {
  return tokens.some(({ at, marked }) => marked === 'free' && at === index);
}

/** Finds one text in a student's runs, and blanks it. */
export function judgeText(
  { isMade }: Text,
  wanted: (string[] | undefined)[],
  sheets: Sheet[],
  runs: Recorded[],
  asker: Asker,
): (run: number) => Finding[] {
  const spoken = ({ lines }: Sheet): Line[] => lines.filter(({ isPrompt, time }) => !isPrompt && time !== 'early');
  const frames = sheets.flatMap((sheet, run) => {
    const [due] = wanted[run] ?? [];
    return spoken(sheet).flatMap(({ text }) =>
      [...(due ? text.matchAll(wholeText(due, 'gu')) : [])].map(({ 0: found, index }) =>
        frameAround(text, index, index + found.length, sheet.given),
      ),
    );
  });
  const valuesIn = (frame: string): ReturnType<typeof framedIn> =>
    framedIn(sheets, frame, new Set()).map((own) => own.filter(({ value }) => value !== ''));
  const isRight = (own: { value: string }[], run: number): boolean =>
    own.map(({ value }) => value).join('\n') === wanted[run]?.join('\n');
  const rightIn = (frame: string): number => valuesIn(frame).filter(isRight).length;
  const frame = bestFrame(frames, (each) => [rightIn(each), valuesIn(each).filter(({ length }) => length).length]);
  const framed = frame ? valuesIn(frame) : [];
  const isPlaceKnown = frame !== undefined && 2 * rightIn(frame) >= sheets.length;
  const countsOf = countsAmong(sheets.map((sheet) => spoken(sheet).map(({ tokens }) => wordingOf(tokens))));
  const letters = (text: string): string => text.toLowerCase().replace(/[^\p{L}\d]/gu, '');

  const findings = sheets.map((sheet, run): Finding[] => {
    const [due, own = [], source] = [wanted[run], framed[run], sourceOf(runs[run] as Recorded)];
    const blank = (lines: Line[], pattern: (line: Line) => string): Finding[] => {
      for (const line of lines) rewrite(line, pattern(line), sheet);
      return [];
    };
    const blankFramed = (): Finding[] =>
      blank(
        own.map(({ line }) => line),
        (line) => own.find((each) => each.line === line)?.rest ?? '',
      );
    const made = own.filter(({ value }) => isMadeFrom(value, source, false) || due?.includes(value));
    const varying = spoken(sheet).filter(({ tokens }) => countsOf(wordingOf(tokens)).includes(0));
    const shown = own.length > 0 ? own.map(({ line }) => line) : varying.length > 0 ? varying : spoken(sheet).slice(-1);
    const expected = due?.length ? `the answer is ${quoted(due.join('\n'))}` : 'the answer is empty';
    const fault = { expected, got: `printed ${quoteLines(shown)}` };
    if (!due?.length) return made.length > 0 && due ? [fault] : [];
    if (isRight(own, run)) return blankFramed();
    const holding = spoken(sheet).flatMap((line) =>
      [...line.text.matchAll(new RegExp(due.map((each) => wholeText(each, 'u').source).join('|'), 'gu'))].map(
        ([text]) => ({ line, text }),
      ),
    );
    const found = inOrder(due, holding, (text, each) => text === each.text)?.map(({ line }) => line);
    const without = (text: string): string =>
      due.reduce((rest, each) => rest.replace(wholeText(each, 'u'), BLANK), text);
    // Beside the text in its place may stand a remark, and not more of the input.
    const hasMore = own.some(({ value }) => isMadeFrom(without(value), source, false) && without(value) !== BLANK);
    const isEcho = found?.some(({ text }) =>
      sheet.given.some(
        (line) =>
          !due.includes(line) && line.length > 1 && text.includes(line) && due.some((each) => line.includes(each)),
      ),
    );
    if (found && !hasMore && !isEcho && (own.length === 0 || own.some(({ line }) => found.includes(line))))
      return blank([...new Set(found)], ({ text }) => without(text));
    const squeezed = (text: string): string => text.replace(/ +/g, ' ').trim();
    const printed = varying.map(({ text }) => sheet.given.reduce((rest, line) => rest.replace(line, ''), text));
    const isReshaped =
      letters(printed.join()).includes(letters(due.join())) &&
      !printed.some((text) => squeezed(text).includes(squeezed(due[0] ?? '')));
    const isUnread = !isMade && !isPlaceKnown && varying.length > 0;
    if (!(isReshaped && !isPlaceKnown) && !isUnread) return [fault];
    const steady = spoken(sheet).flatMap(({ tokens }) =>
      tokens.filter(({ text }) => sheets.every((other) => other.lines.some((line) => line.text.includes(text)))),
    );
    const text = `Where ${expected}, the program printed ${quoteLines(shown)}. Is that a right way to give it?`;
    blank(varying, () => BLANK);
    return asker.unless(
      isReshaped ? ['text', wordingOf(steady)] : ['text', expected, quoteLines(shown)],
      text,
      'no',
      fault,
    );
  });
  return (run) => findings[run] ?? [];
}

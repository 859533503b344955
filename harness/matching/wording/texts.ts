/** Answers that are text made from the input, such as a word reversed, and drawings. They have no wording to be free. */
import { quoted } from '../../core/answers.ts';
import { isYesOrNo, meaningsOf } from './meanings.ts';
import { inOrder, type Objection } from './objection.ts';
import { BLANK, lineOf, type RunSheet, steadyAmong, tally } from './sheets.ts';
import { tokensOf } from './tokens.ts';

/** A word with the punctuation inside it, and without that around it. */
const CHUNK = /[\p{L}\d](?:[^\s"“”]*[\p{L}\p{M}\d])?/gu;
const SHARE_OF_LETTERS = 0.6;

/** The texts that each run of the reference works out. All are empty unless that is what the program is about. */
export function answerTextsOf(sheets: RunSheet[]): string[][] {
  const varying = varyingChunks(sheets);
  const runsWith = tally(varying.flatMap((own) => [...new Set(own)]));
  const underived = new Set(
    varying.flatMap((own, run) => own.filter((chunk) => !isDerived(chunk, sheets[run] as RunSheet))),
  );
  const derived = varying.map((own) => own.filter((chunk) => !underived.has(chunk)));
  const distinct = new Set(derived.filter((own) => own.length > 0).map((own) => own.join(' '))).size;
  if (distinct < 2 || 2 * distinct <= sheets.length) return sheets.map(() => []);
  return varying.map((own, run) =>
    own.filter((chunk) => !underived.has(chunk) || (runsWith.get(chunk) === 1 && (derived[run]?.length ?? 0) > 0)),
  );
}

/** What each of a student's runs makes from its input. */
export function producedBy(sheets: RunSheet[], expected: string[][]): string[][] {
  // Where the reference only picks words out of the input, a word that merely resembles the input is a message.
  const isPicked = expected.every((own, run) => own.every((chunk) => typedIn(sheets[run] as RunSheet).includes(chunk)));
  const varying = varyingChunks(sheets);
  const runsWith = tally(varying.flatMap((own) => [...new Set(own)]));
  return varying.map((own, run) => {
    const sheet = sheets[run] as RunSheet;
    const isMade = (chunk: string): boolean => !isPicked && isDerived(chunk, sheet) && runsWith.get(chunk) === 1;
    return own.filter((chunk) => expected[run]?.includes(chunk) || typedIn(sheet).includes(chunk) || isMade(chunk));
  });
}

export function withoutTexts(sheet: RunSheet, texts: string[]): RunSheet {
  if (texts.length === 0) return sheet;
  const known = new Set(texts);
  const blanked = (text: string): string => text.replace(CHUNK, (chunk) => (known.has(chunk) ? BLANK : chunk));
  return {
    ...sheet,
    lines: sheet.lines.map((line) =>
      line.isPrompt || blanked(line.text) === line.text ? line : lineOf(blanked(line.text)),
    ),
  };
}

export function judgeTexts(wanted: string[], produced: string[], sheet: RunSheet, hasMessage: boolean): Objection[] {
  const isThere =
    inOrder(wanted, chunksOf(sheet), Object.is) !== undefined && wanted.every((chunk) => produced.includes(chunk));
  if (isThere && produced.length <= wanted.length) return [];
  const expected = wanted.length > 0 ? `the answer is ${quoted(wanted.join(' '))}` : 'the answer is empty';
  if (produced.length === 0) return [{ expected, got: 'printed no such text', isUnclear: hasMessage }];
  const isInOtherCase =
    produced.join().toLowerCase() === wanted.join().toLowerCase() &&
    wanted.every((chunk) => typedIn(sheet).includes(chunk));
  return [{ expected, got: `printed ${quoted(produced.join(' '))}`, isUnclear: isThere || isInOtherCase }];
}

/** The lines of each run that have no word or number, and are not the same in every run. */
export function drawingsOf(sheets: RunSheet[]): string[][] {
  const drawn = sheets.map(({ lines }) =>
    lines.flatMap(({ text, tokens, isPrompt }) =>
      !isPrompt && tokens.every((token) => token.kind === 'symbol' && token.text !== BLANK && !token.marked)
        ? [text]
        : [],
    ),
  );
  const isSteady = steadyAmong(drawn);
  // A rule between the rounds of a loop is the same line each time.
  const varying = drawn.map((own) => own.filter((text) => !isSteady(text)));
  return new Set(varying.flat()).size > 1 ? varying : sheets.map(() => []);
}

export function judgeDrawing(wanted: string[], got: string[]): Objection[] {
  if (wanted.join('\n') === got.join('\n')) return [];
  const shown = (lines: string[]): string => (lines.length > 0 ? quoted(lines.join('\n')) : 'nothing');
  return [{ expected: `the drawing is ${shown(wanted)}`, got: `drew ${shown(got)}`, isUnclear: true }];
}

function chunksOf({ lines }: RunSheet): string[] {
  return lines.flatMap(({ text, tokens, isPrompt }) =>
    isPrompt
      ? []
      : [...text.matchAll(CHUNK)]
          .filter(
            ({ 0: chunk, index }) =>
              /\p{L}/u.test(chunk) && !tokens.some(({ at, marked }) => marked === 'free' && at === index),
          )
          .map(([chunk]) => chunk),
  );
}

/** Without the chunks that every run has, as often as every run has them. */
function varyingChunks(sheets: RunSheet[]): string[][] {
  const chunks = sheets.map(chunksOf);
  const counts = chunks.map(tally);
  return chunks.map((own) => {
    const seen = new Map<string, number>();
    return own.filter((chunk) => {
      seen.set(chunk, (seen.get(chunk) ?? 0) + 1);
      return counts.some((count) => (count.get(chunk) ?? 0) < (seen.get(chunk) ?? 0));
    });
  });
}

function typedIn({ given }: RunSheet): string[] {
  return (given.join('\n').match(CHUNK) ?? []).filter((chunk) => /\p{L}/u.test(chunk));
}

/** It was typed, or is mostly made of the letters that were, or is as long as a typed word, as a cipher is. */
function isDerived(chunk: string, sheet: RunSheet): boolean {
  const typed = typedIn(sheet);
  if (typed.includes(chunk)) return true;
  if (isYesOrNo(meaningsOf(tokensOf(chunk)))) return false;
  const supply = tally([...typed.join('').toLowerCase()]);
  const letters = chunk.toLowerCase().match(/\p{L}/gu) ?? [];
  const shared = [...tally(letters)].reduce(
    (sum, [letter, count]) => sum + Math.min(count, supply.get(letter) ?? 0),
    0,
  );
  return shared >= SHARE_OF_LETTERS * letters.length || typed.some(({ length }) => length === chunk.length);
}

/** Finds the texts in an output that come from the input, such as a name or a word reversed, and makes each one token. */
import { groupBy } from '../core/remember.ts';
import { countsAmong, type Line, type RunText, tally, wholeText } from './run-text.ts';

/** A word with the punctuation inside it, or a bar such as `****`. */
const CHUNK = /[\p{L}\d](?:[^\s"“”:=>|]*[\p{L}\p{M}\d])?|(?<=\s)([^\s\p{L}\d.…-])\1+(?=\s|$)/gu;
const SHARE_OF_LETTERS = 0.6;
/** With so many runs that each have a word of their own, those are no set of messages. */
const OPEN_ENDED = 10;
const MAX_SEARCHED = 200;

interface Span {
  line: Line;
  start: number;
  end: number;
  text: string;
}

/** `due` has each run's right texts, for a student's program. It is absent for the reference. */
export function markTexts(runTexts: RunText[], due?: string[][]): void {
  const known = runTexts.map((runText, run) =>
    [...new Set(due?.[run])].slice(0, MAX_SEARCHED).flatMap((text) => spansIn(runText, wholeText(text, 'gu'))),
  );
  const echoes = echoesIn(runTexts, due ? 'giu' : 'gu');
  const isOpen = due?.flat().length === 0 ? undefined : opennessAmong(runTexts, echoes, due !== undefined);
  const grown = runTexts.map((runText, run) => {
    const [own = [], echoed = []] = [known[run], echoes[run]];
    const answers = own.filter(
      (span) => !echoed.some((echo) => touches(echo, span) && echo.text.length > span.text.length),
    );
    const chunks = isOpen
      ? spansIn(runText, CHUNK).filter((chunk) => ![...answers, ...echoed].some((span) => touches(span, chunk)))
      : [];
    const pieces = [...answers, ...chunks].sort(
      (a, b) => runText.lines.indexOf(a.line) - runText.lines.indexOf(b.line) || a.start - b.start,
    );
    const groups: Span[][] = [[]];
    for (const piece of pieces) {
      const last = groups.at(-1)?.at(-1);
      const fits = answers.includes(piece) || isOpen?.(piece.text, answers.length > 0 ? 'beside' : 'within');
      const isApart = last?.line !== piece.line || /[:=|>()]/.test(piece.line.text.slice(last.end, piece.start));
      if (!fits || isApart || (answers.includes(piece) && answers.includes(last))) groups.push([]);
      if (fits) groups.at(-1)?.push(piece);
    }
    return groups.flatMap((group): Span[] => {
      const [first, last] = [group[0], group.at(-1)];
      const isText = group.some((piece) => answers.includes(piece) || isOpen?.(piece.text, 'alone'));
      return first && last && isText ? [{ ...first, end: last.end }] : [];
    });
  });
  const edges = edgesAmong(grown.flat());
  for (const [run, runText] of runTexts.entries()) {
    for (const span of grown[run] ?? []) mark(edges(span, runText.source));
    for (const echo of echoes[run] ?? []) mark(echo);
  }
}

function spansIn({ lines }: RunText, pattern: RegExp): Span[] {
  return lines
    .filter(({ time, isDrawn }) => time !== 'early' && !isDrawn)
    .flatMap((line) =>
      [...line.text.matchAll(pattern)].map(({ 0: text, index }) => ({
        line,
        text,
        start: index,
        end: index + text.length,
      })),
    )
    .filter(({ line, start }) => !line.tokens.some(({ at, marked }) => marked === 'free' && at === start));
}

function touches(one: Span, other: Span): boolean {
  return one.line === other.line && one.start < other.end && other.start < one.end;
}

function mark({ line, start, end }: Span): void {
  const inside = line.tokens.filter(({ at, text }) => at < end && at + text.length > start);
  if (inside.length === 0 || inside.some(({ kind }) => kind === 'text')) return;
  const [text, marked] = [line.text.slice(start, end), inside.find((token) => token.marked)?.marked];
  line.tokens.splice(line.tokens.indexOf(inside[0] as Line['tokens'][0]), inside.length, {
    kind: 'text',
    text,
    at: start,
    value: text,
    places: 0,
    marked,
  });
}

/** Each typed text, as often as every run repeats it. Once more than that, it may be an answer or a word of a message. */
function echoesIn(runTexts: RunText[], flags: string): Span[][] {
  const echoes = runTexts.map((): Span[] => []);
  for (let at = 0; at < MAX_SEARCHED && runTexts.some(({ texts }) => at < texts.length); at++) {
    const found = runTexts.map((runText) =>
      runText.texts[at] ? spansIn(runText, wholeText(runText.texts[at] ?? '', flags)) : undefined,
    );
    const times = Math.min(...found.flatMap((own) => own?.length ?? []));
    for (const [run, own = []] of found.entries()) echoes[run]?.push(...own.slice(0, times));
  }
  return echoes;
}

/**
 * Whether a word can be a text `alone`, `within` one, or `beside` a right one. Nothing, where the words that change are
 * messages: those are few, and come again.
 */
function opennessAmong(
  runTexts: RunText[],
  echoes: Span[][],
  isKnown: boolean,
): ((chunk: string, where: 'alone' | 'within' | 'beside') => boolean) | undefined {
  const chunks = runTexts.map((runText, run) =>
    spansIn(runText, CHUNK).flatMap((span) =>
      span.line.isPrompt || echoes[run]?.some((echo) => touches(echo, span)) ? [] : span.text,
    ),
  );
  const countsOf = countsAmong(chunks);
  const unitOf = (chunk: string): string => chunk.replace(/\d[\d.,]*/g, '#');
  const withUnits = countsAmong(chunks.map((own) => own.map(unitOf)));
  const sourcesOf = (chunk: string): string[] =>
    runTexts.flatMap(({ source }, run) => (countsOf(chunk)[run] ? source : []));
  const isLone = (chunk: string): boolean => /\p{L}/u.test(chunk) && sourcesOf(chunk).length === 1;
  const isOpenEnded = chunks.filter((own) => own.some(isLone)).length >= OPEN_ENDED;
  const isOpen = (chunk: string, where: 'alone' | 'within' | 'beside'): boolean => {
    const sources = sourcesOf(chunk);
    // In "59s" and "Rp900" the letters are a unit.
    if (
      /\d/.test(chunk) &&
      /\p{L}/u.test(chunk) &&
      withUnits(unitOf(chunk)).filter(Boolean).length > Math.min(4, runTexts.length / 2)
    )
      return false;
    if (sources.length === 0 || sources.length === runTexts.length) return false;
    if (!/\p{L}/u.test(chunk))
      return /\d/.test(chunk) ? where === 'within' && sources.every((each) => /\p{L}.*\d|\d.*\p{L}/u.test(each)) : true;
    if (sources.every((source) => wholeText(chunk, 'iu').test(source))) return true;
    const isRare = where !== 'alone' || sources.length <= 1 + runTexts.length / OPEN_ENDED;
    if (
      chunk.length > 3 &&
      2 * sources.length < runTexts.length &&
      sources.every((source) => isMadeFrom(chunk, source, true))
    )
      return true;
    return (
      (isOpenEnded && isLone(chunk)) ||
      (isRare && sources.every((source) => isMadeFrom(chunk, source, where === 'beside')))
    );
  };
  const distinct = new Set(chunks.map((own) => own.filter((chunk) => isOpen(chunk, 'alone')).join()).filter(Boolean))
    .size;
  return isKnown || distinct >= OPEN_ENDED || (distinct > 1 && 2 * distinct > runTexts.length) ? isOpen : undefined;
}

/** It is mostly made of the letters that were typed, or is as long as a typed word, as a cipher is. */
function isMadeFrom(text: string, source: string, isStrict: boolean): boolean {
  const supply = tally([...source.toLowerCase()]);
  const letters = text.toLowerCase().match(/\p{L}/gu) ?? [];
  const shared = [...tally(letters)].reduce((sum, [each, count]) => sum + Math.min(count, supply.get(each) ?? 0), 0);
  if (isStrict || shared >= SHARE_OF_LETTERS * letters.length) return !isStrict || shared === letters.length;
  return source.match(/\p{L}+/gu)?.some(({ length }) => length === text.length) ?? false;
}

/** Indentation, and punctuation that is typed or is inside other texts, belong to a text, but for what the program puts around every one. */
function edgesAmong(all: Span[]): (span: Span, source: string) => Span {
  const before = ({ line, start }: Span): string[] => [
    ...(/^ +$|[^\s\p{L}\d]*$/u.exec(line.text.slice(Math.max(0, start - 20), start))?.[0] ?? ''),
  ];
  const after = ({ line, end }: Span): string[] =>
    [...(/^[^\s\p{L}\d]*/u.exec(line.text.slice(end))?.[0] ?? '')].reverse();
  const leadOf = ({ line, start }: Span): string =>
    /\p{L}+(?=\P{L}*$)/u.exec(line.text.slice(Math.max(0, start - 30), start))?.[0] ?? '';
  const groups = groupBy(all, leadOf);
  const own = (edgeOf: (span: Span) => string[], span: Span): string[] => {
    const edges = groups.get(leadOf(span))?.slice(0, MAX_SEARCHED).map(edgeOf) ?? [];
    return edgeOf(span).slice(
      [...edgeOf(span), ''].findIndex((symbol, at) => edges.some((edge) => edge[at] !== symbol)),
    );
  };
  const inside = new Set(all.flatMap(({ line, start, end }) => [...line.text.slice(start, end).replace(/[.,]/g, '')]));
  const typed = (edge: string[], source: string): number =>
    edge.length - 1 - edge.findLastIndex((symbol) => symbol !== ' ' && !source.includes(symbol) && !inside.has(symbol));
  return (span, source) => ({
    ...span,
    start: span.start - typed(own(before, span), source),
    end: span.end + typed(own(after, span), source),
  });
}

/** Turns lines of example code into a form, in which each literal may be another of its kind. */
import { readValue } from '../../matching/read-value.ts';
import type { Clues } from '../clues.ts';
import { asksForLine } from '../values/cues.ts';
import {
  choiceSlot,
  type Form,
  type InputSlot,
  isSlot,
  lengthSlot,
  type NumberSlot,
  numberSlot,
  textSlot,
} from '../values/form.ts';

const TOKEN =
  /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(?<![\w.)\]]\s*)-\d+(?:\.\d+)?[LlFf]?|\d+(?:\.\d+)?[LlFf]?(?![\w.])|[\w$]+|\s+|./gs;
const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };
const TRUTHS = [
  ['true', 'false'],
  ['True', 'False'],
];

export type Piece =
  | { kind: 'code' | 'number' | 'text' | 'truth'; source: string }
  /** `items` are what the commas part. */
  | { kind: 'collection' | 'arguments'; source: string; open: string; items: Piece[][] };

export function piecesOf(code: string): Piece[] {
  const tokens = (code.match(TOKEN) ?? []).reverse();
  const read = (closer?: string): Piece[][] => {
    const items: Piece[][] = [[]];
    for (let token = tokens.pop(); token !== undefined && token !== closer; token = tokens.pop()) {
      const item = items.at(-1) as Piece[];
      if (token === ',' && closer) items.push([]);
      else if (Object.hasOwn(CLOSERS, token)) item.push(groupOf(token, item, read(CLOSERS[token])));
      else if (item.length > 0 || !closer || token.trim() !== '') item.push({ kind: kindOf(token), source: token });
    }
    return items;
  };
  return read()[0] as Piece[];
}

function kindOf(token: string): 'code' | 'number' | 'text' | 'truth' {
  if (/^-?\d+(\.\d+)?[LlFf]?$/.test(token)) return 'number';
  if (/^(["']).*\1$/s.test(token)) return 'text';
  return TRUTHS.flat().includes(token) ? 'truth' : 'code';
}

function groupOf(open: string, before: Piece[], parts: Piece[][]): Piece {
  const source = open + parts.map(sourceOf).join(', ').trimEnd() + CLOSERS[open];
  const items = parts.filter(({ length }) => length > 0);
  const last = before.at(-1)?.source ?? '';
  const isApplied = /[\w$)\]>]$/.test(last) && !/^(of|asList)$/.test(last) && open !== '{';
  const isGrouping = open === '(' && parts.length === 1 && items.length === 1 && !/^(of|asList)$/.test(last);
  // An index, or the size of an array, is no data.
  if (isApplied && open === '[') return { kind: 'code', source };
  return {
    kind: isApplied || isGrouping || !items.every(hasLiteral) ? 'arguments' : 'collection',
    source,
    open,
    items,
  };
}

function hasLiteral(pieces: Piece[]): boolean {
  return pieces.some((piece) => (piece.kind === 'arguments' ? piece.items.some(hasLiteral) : piece.kind !== 'code'));
}

export function sourceOf(pieces: Piece[]): string {
  return pieces.map(({ source }) => source).join('');
}

/** The code with its literals left out. Samples that agree in this make one form. */
export function skeletonOf(pieces: Piece[]): string {
  return pieces
    .map((piece) =>
      piece.kind === 'arguments'
        ? `(${piece.items.map(skeletonOf)})`
        : piece.kind === 'code'
          ? piece.source
          : `<${piece.kind}>`,
    )
    .join('');
}

export interface Naming {
  clues: Clues;
  /** Given where a literal that comes again stands for the same thing: the slot of each so far. */
  repeats?: Map<string, InputSlot>;
  /** What to call the argument at this place of a call, with the solution's words about it. */
  argument(callee: string, at: number): { name: string; cue: string };
}

/** All the samples have one skeleton. */
export function formOfSamples(
  samples: Piece[][],
  naming: Naming,
  about = { name: 'a value', cue: 'a value' },
  isNested = false,
): Form {
  const [first = []] = samples;
  return first.map((piece, at): Form => {
    const column = samples.map((sample) => sample[at] as Piece);
    const { name, cue } = about;
    if (piece.kind === 'number' || piece.kind === 'text') {
      const same = isNested ? undefined : naming.repeats?.get(piece.source);
      if (same) return { again: same };
      const form = piece.kind === 'number' ? numberOf(column, name, cue) : textOf(column, name, cue, naming.clues);
      if (isSlot(form) && !isNested) naming.repeats?.set(piece.source, form);
      return form;
    }
    if (piece.kind === 'truth') return choiceSlot(name, cue, TRUTHS.find((pair) => pair.includes(piece.source)) ?? []);
    if (!('items' in piece)) return piece.source;
    const groups = column as (typeof piece)[];
    const byPlace = (aboutAt: (place: number) => typeof about): Form => [
      piece.open,
      piece.items.map((_, place) => [
        place > 0 ? ', ' : '',
        formOfSamples(
          groups.map(({ items }) => items[place] as Piece[]),
          naming,
          aboutAt(place),
          isNested,
        ),
      ]),
      CLOSERS[piece.open] as string,
    ];
    if (piece.kind === 'arguments')
      return byPlace((place) => (isNested ? about : naming.argument(first[at - 1]?.source ?? '', place)));
    const items = groups.flatMap((group) => group.items);
    const isUniform = items.length > 0 && items.every((item) => skeletonOf(item) === skeletonOf(items[0] as Piece[]));
    const isRecord =
      piece.items.length > 1 &&
      groups.every((group) => group.items.map(skeletonOf).join() === piece.items.map(skeletonOf).join());
    // A short tuple whose length never changes is a record, such as a point, and the rows of a table are as long as each other.
    if (
      isRecord &&
      (!isUniform ||
        isNested ||
        (piece.open === '(' && piece.items.length === 2 && !/^(of|asList)$/.test(first[at - 1]?.source ?? '')))
    )
      return byPlace((place) =>
        isUniform && piece.open !== '(' ? about : { name: `${name}, part ${place + 1}`, cue },
      );
    if (!isUniform) return piece.source;
    const times = { ...lengthSlot(name, cue, 0), recorded: groups.map((group) => group.items.length) };
    const each = formOfSamples(items, naming, about, true);
    const isCall = /^(of|asList)$/.test(first[at - 1]?.source ?? '');
    const cases = new Map(
      groups.map(({ open }): [string, Form] => [
        `${open}${CLOSERS[open]}`,
        [open, { each, between: ', ', times, alone: open === '(' && !isCall ? ',' : '' }, CLOSERS[open] as string],
      ]),
    );
    return cases.size === 1 ? [...cases.values()] : { by: choiceSlot(name, cue, [...cases.keys()]), cases };
  });
}

function numberOf(column: Piece[], name: string, cue: string): NumberSlot {
  const sources = column.map(({ source }) => source);
  const places = Math.min(2, Math.max(...sources.map((source) => /\.(\d+)/.exec(source)?.[1]?.length ?? 0)));
  const suffix = /\D*$/.exec(sources[0] ?? '')?.[0] ?? '';
  return numberSlot(name, cue, {
    places,
    recorded: sources.map(Number.parseFloat),
    spell: numberSpeller(places > 0, suffix),
  });
}

export function numberSpeller(isFraction: boolean, suffix: string): (value: string) => string {
  return (value) => (isFraction && !value.includes('.') ? `${value}.0` : value) + suffix;
}

export function textSpeller(quote: string): (value: string) => string {
  return (value) => quote + value.replaceAll('\\', '\\\\').replaceAll(quote, `\\${quote}`) + quote;
}

function textOf(column: Piece[], name: string, cue: string, { texts }: Clues): Form {
  const recorded = [...new Set(column.map(({ source }) => String(readValue(source)?.[1] ?? '')))];
  if (recorded.some((text) => /[\n\t]/.test(text))) return column[0]?.source ?? '';
  const spell = textSpeller(column[0]?.source[0] ?? '"');
  // A text with a layout of its own, such as a date, would not stay valid.
  if (recorded.every((text) => (text !== '' && texts.includes(text)) || /\d[^\w\s]\d|@/.test(text)))
    return choiceSlot(name, cue, recorded, { spell });
  const isLine = recorded.some((text) => text.includes(' ')) || (asksForLine(name) && column.length < 2);
  const extent = isLine ? 'line' : recorded.every(({ length }) => length === 1) ? 'letter' : 'word';
  return textSlot(name, cue, { extent, takesSpaces: extent !== 'letter', recorded, spell });
}

/** The numbers that the reference gives as answers. */
import { type Label, labelsOf } from './labels.ts';
import type { RunSheet } from './sheets.ts';
import type { Figure } from './slots.ts';
import { meaningOf } from './vocabulary.ts';

const MAX_NAME_WORDS = 3;

/** One thing that the reference works out, such as the total. */
export interface Quantity {
  /** As feedback calls it: `the total`, or a label in quotes. */
  name: string;
  meanings: string[];
  /** The words of its label that not all the others have. */
  telling: string[];
  /** Its numbers in each run. */
  byRun: Figure[][];
  isList: boolean;
}

export function quantitiesOf(answers: Figure[][], sheets: RunSheet[]): Quantity[] {
  const found = new Map<string, { label: Label; byRun: Figure[][] }>();
  for (const [run, figures] of answers.entries()) {
    for (const [figure, label] of labelsOf(figures, sheets[run] as RunSheet)) {
      const key = label.meanings.toSorted().join();
      const quantity = found.get(key) ?? { label, byRun: sheets.map(() => []) };
      quantity.byRun[run]?.push(figure);
      found.set(key, quantity);
    }
  }
  const all = [...found.values()];
  const names = all.map(({ label }) => nameOf(label) ?? (all.length > 1 ? inQuotes(label) : 'the answer'));
  return all.map(({ label, byRun }, at) => ({
    name: names.filter((name) => name === names[at]).length > 1 ? inQuotes(label) : (names[at] as string),
    meanings: label.meanings,
    telling: label.meanings.filter((word) => all.some((other) => !other.label.meanings.includes(word))),
    byRun,
    isList: byRun.some((own) => own.length > 1),
  }));
}

function nameOf(label: Label): string | undefined {
  if (label.meanings.length === 0) return 'the answer';
  const words = `((?:\\p{L}+ ){0,${MAX_NAME_WORDS - 1}}?\\p{L}+)`;
  const patterns = [
    `^(?:the|your) ${words}(?= (?:is|are|was|of|for|on)\\b|\\s*[:=])`,
    `\\bis the ${words}\\W*$`,
    `^(?!each|every|you|per\\b)${words}(?= (?:is|are)\\b|\\s*[:=])`,
  ];
  const text = label.text.replace(/^[^\p{L}\d]+/u, '').toLowerCase();
  const name = patterns
    .flatMap((pattern) => new RegExp(pattern, 'u').exec(text)?.[1] ?? [])
    .find((found) => meaningOf(found.replace(/ .*/, '')));
  return name && `the ${name}`;
}

function inQuotes({ text }: Label): string {
  return `"${text
    .replace(/\p{Sc}?-?\d[\d,]*(\.\d+)?/gu, '…')
    .replace(/^[^\p{L}…]+|[^\p{L}]+$/gu, '')
    .replace(/\s+/g, ' ')}"`;
}

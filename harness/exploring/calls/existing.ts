/** The examples that an assignment has already. */
import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import type { Assignment } from '../../assignment/load.ts';
import { type ExampleFile, readExamples } from '../../checks/examples/file.ts';
import type { OwnFunction } from '../../syntax/code.ts';
import { Unexplorable } from '../surface.ts';
import { slotsIn } from '../values/form.ts';
import { formOfSamples, type Naming, type Piece, piecesOf, sourceOf } from './literals.ts';
import type { CallTarget } from './surface.ts';

/** A step that stands once, before all others. */
export const OPENING = /^(import|from|using|def|class|function|struct|typedef|enum|record|interface)\b|^#|require\(/;
/** Each repeats all the steps of its file. */
const MAX_VARIANTS = 6;

export type Existing = ExampleFile & Pick<CallTarget, 'own' | 'folder'> & { id: string; hidden?: boolean };

export function examplesOf({ definition, resolve, spec }: Assignment, entry: string): Existing[] {
  return definition.checks.flatMap((check) => {
    if (check.kind !== 'examples' || (check.entry ?? spec.entry) !== entry || !existsSync(resolve(check.examples)))
      return [];
    const { id, hidden, compare, whitespace } = check;
    return [
      {
        ...readExamples(resolve(check.examples)),
        id,
        hidden,
        own: { whitespace, compare },
        folder: hidden ? 'examples' : posix.dirname(check.examples),
      },
    ];
  });
}

/** The step as pieces, if it is nothing but a call of this function with literals. */
export function callOf({ name, owner, parameters }: OwnFunction, step: string): Piece[] | undefined {
  const pieces = piecesOf(step);
  const group = pieces.find((piece) => piece.kind === 'arguments');
  if (group?.kind !== 'arguments' || group.items.length !== parameters.length) return undefined;
  const [before, after] = [
    sourceOf(pieces.slice(0, pieces.indexOf(group))),
    sourceOf(pieces.slice(pieces.indexOf(group) + 1)),
  ];
  const areLiterals = group.items.every(
    (item) =>
      item.some(({ kind }) => kind !== 'code' && kind !== 'arguments') || /\b(of|asList)\(/.test(sourceOf(item)),
  );
  return [name.text, `${owner}.${name.text}`].includes(before) && /^;?$/.test(after) && areLiterals
    ? pieces
    : undefined;
}

/** A file's own steps, with other values in them. */
export function scriptTarget(file: Existing, naming: Naming): CallTarget {
  const codes = file.steps.map(({ code }) => code);
  const lines = codes.filter((code) => !OPENING.test(code));
  if (file.steps.some(({ console }) => console?.includes('«')))
    throw new Unexplorable('Its examples read from the keyboard.');
  if (lines.some((code) => code.includes('\n'))) throw new Unexplorable('It has a step of several lines.');
  const tied = { ...naming, repeats: new Map() };
  const form = lines.map((code, at) => [at > 0 ? '\n' : '', formOfSamples([piecesOf(code)], tied)]);
  for (const slot of slotsIn(form)) if (slot.kind === 'text') slot.isLabel = true;
  const hasNegatives = file.steps.some((step) => /-\d/.test(JSON.stringify([step.value, step.console])));
  // The steps may rest on something that the solution does not check, as that a withdrawal is covered.
  const doubtOf: CallTarget['doubtOf'] = ({ picks, outcome }) => {
    const texts = picks.filter(({ slot }) => slot.kind === 'text');
    if (texts.some(({ slot, value }) => texts.some((other) => other.slot !== slot && other.value === value)))
      return 'two equal texts where your example has different ones';
    return !hasNegatives &&
      picks.every(({ value }) => !value.startsWith('-')) &&
      /(?<!\w)-\d/.test(outcome.replies.join(' '))
      ? 'a negative answer, which your example never has'
      : undefined;
  };
  if (slotsIn(form).length === 0) throw new Unexplorable('Its steps have no numbers, texts or lists to vary.');
  const { id, title = id, messages, own, folder } = file;
  return {
    title,
    form,
    doubtOf,
    most: MAX_VARIANTS,
    opening: codes.filter((code) => OPENING.test(code)),
    messages,
    own,
    folder,
    recorded: [{ lines }],
    earlier: [],
    remarks: [],
  };
}

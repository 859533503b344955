/** Adds checks to an assignment file by splicing its text, so that its comments and layout stay as they are. */
import { existsSync, rmSync } from 'node:fs';
import { relative } from 'node:path';
import { Document, isMap, isScalar, isSeq, parseDocument, type Range } from 'yaml';
import { decode } from '../core/decode.ts';
import { GradewrightError } from '../core/errors.ts';
import { readBytes, writeAtomically } from '../core/files.ts';
import { sumPoints } from '../core/result.ts';
import type { FileContents } from '../sandbox/scratch.ts';

export interface AddedCheck {
  fields: { id: string; points: number } & Record<string, unknown>;
  /** One line, for whoever reads the file. */
  comment?: string;
}

type Splice = [start: number, end: number, text: string];

/** Writes all of it or nothing. `goldens` are new files, by their absolute paths. */
export function addChecks(file: string, checks: AddedCheck[], goldens: FileContents): void {
  const { text, byteOrderMark } = decode(readBytes(file));
  const edited = withChecks(text, checks);
  if (edited === undefined)
    throw new GradewrightError(`Cannot add to ${relative('.', file)}: its \`checks\` are not a plain list.`);
  const taken = Object.keys(goldens).find((path) => existsSync(path));
  if (taken) throw new GradewrightError(`${relative('.', taken)} is in the way. Nothing was written.`);
  try {
    for (const [path, content] of Object.entries(goldens)) writeAtomically(path, content);
    writeAtomically(file, (byteOrderMark ? '\uFEFF' : '') + edited);
  } catch (error) {
    for (const path of Object.keys(goldens).filter((each) => existsSync(each))) rmSync(path);
    throw error;
  }
}

export function withChecks(text: string, checks: AddedCheck[]): string | undefined {
  const document = parseDocument(text);
  const [root, list, total] = [document.contents, document.get('checks', true), document.get('points', true)];
  if (document.errors.length > 0 || !isMap(root) || !isSeq(list) || !list.range) return undefined;
  const lineEnd = /\r?\n/.exec(text)?.[0] ?? '\n';
  const endOfLine = (from: number): number => from + text.slice(from).search(/\r?\n|$/);
  const columnOf = (offset: number): number => offset - text.lastIndexOf('\n', offset - 1) - 1;
  const [start, end] = list.range;
  const entries = (indent: number): string =>
    checks
      .map(
        ({ fields, comment }) => `${lineEnd}${' '.repeat(indent)}- ${inFlow(fields)}${comment ? ` # ${comment}` : ''}`,
      )
      .join('');
  const at = (offset: number, added: string): Splice => [offset, offset, added];
  const lastEnd = text.slice(0, endOfValue(list.items.at(-1)) ?? start + 1).trimEnd().length;

  const splices: Splice[] = [];
  if (!list.flow) splices.push(at(endOfLine(lastEnd), entries(columnOf(start))));
  else if (list.items.length === 0 && !root.flow)
    splices.push(
      [text.slice(0, start).replace(/[ \t]+$/, '').length, end, ''],
      at(endOfLine(end), entries(columnOf(root.range?.[0] ?? 0) + 2)),
    );
  else {
    // A file that is JSON stays JSON.
    const items = checks.map(({ fields }) => (root.flow ? JSON.stringify(fields) : inFlow(fields)));
    splices.push(at(lastEnd, [...(list.items.length > 0 ? [''] : []), ...items].join(', ')));
  }
  if (isScalar(total) && total.range) {
    const sum = sumPoints([Number(total.value), ...checks.map(({ fields }) => fields.points)]);
    splices.push([total.range[0], total.range[1], String(sum)]);
  }
  return splices
    .toReversed()
    .sort(([one], [other]) => other - one)
    .reduce((edited, [from, to, added]) => edited.slice(0, from) + added + edited.slice(to), text);
}

/** Where a node's own text ends. A block's range takes in the comments after it, which may be about the next field. */
function endOfValue(node: unknown): number | undefined {
  const last = isMap(node) && !node.flow ? node.items.at(-1)?.value : isSeq(node) && !node.flow && node.items.at(-1);
  return last ? endOfValue(last) : (node as { range?: Range } | undefined)?.range?.[1];
}

function inFlow(fields: object): string {
  const options = { lineWidth: 0, blockQuote: false, doubleQuotedAsJSON: true, flowCollectionPadding: false };
  const text = new Document(fields, { flow: true, aliasDuplicateObjects: false }).toString(options);
  return `{ ${text.trimEnd().slice(1, -1)} }`;
}

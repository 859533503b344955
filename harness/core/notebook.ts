/** Reads a Jupyter notebook. Everything that reads source code sees its code cells as one script. */

import { isNotebook } from './cells.ts';
import { decodeLines } from './decode.ts';
import type { SubmittedFile } from './submission.ts';

/** These run the rest of their line, or of their cell, as ordinary code. */
const WRAPPING_LINE = /^(\s*(?:[\w, ]+=\s*)?)%(?:time|prun) +(?!-)/;
const WRAPPING_CELL = /^%%(time|timeit|capture|prun)\b/;
const MAGIC = /^\s*([%!?]|[\w.]+\?\??\s*$|[\w, ]+=\s*[%!]|(pip|conda) +install |(cd|ls|cat|mkdir) +[\w/~'"])/;
const PIECE = /"""|'{3}|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|#.*|\\$|\\.|[()[\]{}]/g;

export interface NotebookCell {
  isCode: boolean;
  text: string;
  /** As the file has them. */
  outputs: Record<string, unknown>[];
}

/** A notebook keeps a text whole, or as a list of its lines. */
export function joinedText(value: unknown): string {
  return [value]
    .flat()
    .filter((part) => typeof part === 'string')
    .join('')
    .replace(/\r\n?/g, '\n');
}

/** Nothing, for a file that is not a notebook or is damaged. */
export function notebookCellsOf({ path, bytes }: SubmittedFile): NotebookCell[] | undefined {
  if (!isNotebook(path)) return undefined;
  try {
    return (JSON.parse(decodeLines(bytes)).cells as Record<string, unknown>[]).map((cell) => ({
      isCode: cell.cell_type === 'code',
      text: joinedText(cell.source).replace(/\n+$/, ''),
      outputs: Array.isArray(cell.outputs) ? cell.outputs.filter(Boolean) : [],
    }));
  } catch {
    return undefined;
  }
}

/** The text of a source file. That of a notebook is its code cells, each under a line that numbers it. */
export function sourceTextOf(file: SubmittedFile): string {
  const code = notebookCellsOf(file)?.filter(({ isCode }) => isCode);
  return (
    code?.map(({ text }, at) => `# %% cell ${at + 1}\n${withoutMagics(text)}\n`).join('') ?? decodeLines(file.bytes)
  );
}

/** For what measures a file, or reads its bytes. A notebook's pictures are no part of its code. */
export function withCellsAsScript(file: SubmittedFile): SubmittedFile {
  return isNotebook(file.path) ? { ...file, bytes: new TextEncoder().encode(sourceTextOf(file)) } : file;
}

/** A marker's fix or a planted fault is made in a notebook's script. Tests that open the file need a notebook again. */
export function withScriptAsCells(file: SubmittedFile): SubmittedFile {
  const [before, ...cells] = isNotebook(file.path) ? decodeLines(file.bytes).split(/^# %% cell \d+\n/m) : [];
  if (before !== '' || cells.length === 0) return file;
  const saved = cells.map((source) => ({
    cell_type: 'code',
    execution_count: null,
    metadata: {},
    outputs: [],
    source,
  }));
  const text = JSON.stringify({ cells: saved, metadata: {}, nbformat: 4, nbformat_minor: 4 });
  return { ...file, bytes: new TextEncoder().encode(text) };
}

/** IPython's own commands become comments, and every line keeps its place. */
function withoutMagics(cell: string): string {
  const opening = cell.trimStart();
  if (opening.startsWith('%%') && !WRAPPING_CELL.test(opening)) return cell.replace(/^/gm, '# ');
  let [depth, quote, isContinued] = [0, '', false];
  const lines = cell.split('\n').map((written) => {
    const startsStatement = depth <= 0 && quote === '' && !isContinued;
    const line = startsStatement ? written.replace(WRAPPING_LINE, '$1') : written;
    if (startsStatement && MAGIC.test(line))
      return line.replace(/^\s*/, (indent) => `${indent}${indent && 'pass  '}# `);
    isContinued = false;
    PIECE.lastIndex = 0;
    for (;;) {
      if (quote !== '') {
        const end = line.indexOf(quote, PIECE.lastIndex);
        if (end < 0) return line;
        [quote, PIECE.lastIndex] = ['', end + quote.length];
      }
      const [piece] = PIECE.exec(line) ?? [];
      if (piece === undefined) return line;
      if (/^("""|'{3})$/.test(piece)) quote = piece;
      else if (piece === '\\') isContinued = true;
      else if (piece.length === 1) depth += Number('([{'.includes(piece)) - Number(')]}'.includes(piece));
    }
  });
  return lines.join('\n');
}

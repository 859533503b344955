/** Which of a submission's files are compared, and their tokens. */
import { decodeLines } from '../core/decode.ts';
import { withCellsAsScript } from '../core/notebook.ts';
import { baseName, hasExtension } from '../core/paths.ts';
import type { SubmittedFile } from '../core/submission.ts';
import { isPutAside } from '../languages/choose-entry.ts';
import type { Language } from '../languages/language.ts';
import { SOURCE_EXTENSIONS } from '../languages/registry.ts';
import type { SourceText } from '../syntax/node.ts';
import { type CodeToken, strandsOf } from './tokens.ts';

export const MAX_COMPARED_BYTES = 300_000;

export interface ReadWork {
  files: SourceText[];
  strands: CodeToken[][];
  /** The name of the language that it is in, or of the first of several. */
  language: string;
  /** The source files that did not fit in the limit. */
  leftOut: string[];
}

export async function readWork(
  all: SubmittedFile[],
  languages: Language[],
  provided: SubmittedFile[],
): Promise<ReadWork> {
  const names = new Set(provided.map(({ path }) => baseName(path).toLowerCase()));
  const own = all.filter(({ path }) => !names.has(baseName(path).toLowerCase())).map(withCellsAsScript);
  // Where the limit cuts, it should cut backups and what was generated.
  const waiting = new Set(
    own.toSorted((a, b) => Number(isPutAside(a.path)) - Number(isPutAside(b.path)) || a.bytes.length - b.bytes.length),
  );
  const work: ReadWork = { files: [], strands: [], language: '', leftOut: [] };
  let budget = MAX_COMPARED_BYTES;
  const used = languages.filter(({ extensions }) => own.some(({ path }) => hasExtension(path, extensions)));
  for (const { name, grammar, extensions, companions = [] } of used.length > 0 ? used : languages) {
    const files: SourceText[] = [];
    for (const file of waiting) {
      if (!hasExtension(file.path, grammar ? [...extensions, ...companions] : SOURCE_EXTENSIONS)) continue;
      waiting.delete(file);
      budget -= file.bytes.length;
      if (budget < 0) work.leftOut.push(file.path);
      else files.push({ path: file.path, text: decodeLines(file.bytes) });
    }
    if (files.length === 0) continue;
    work.language ||= name;
    work.files.push(...files.toSorted((a, b) => (a.path < b.path ? -1 : 1)));
    work.strands = work.strands.concat(await strandsOf(grammar, files));
  }
  return work;
}

import { decodeLines } from '../../core/decode.ts';
import { changedCopy } from '../../core/fix.ts';
import { withCellsAsScript } from '../../core/notebook.ts';
import type { Fix } from '../../core/result.ts';
import type { Submission, SubmittedFile } from '../../core/submission.ts';
import { kindOf } from '../../intake/file-kinds.ts';
import { displayableExtension } from './attachments.ts';
import { listedCells } from './notebook-listing.ts';
import type { ListedFile, SourceListing } from './page-data.ts';

const MAX_FILES = 30;
const MAX_FILE_BYTES = 100_000;
const MAX_TOTAL_BYTES = 300_000;
const MAX_LINES = 3000;
const MAX_NAMES = 50;

/** The submission's text files, programs first so that a large data file cannot crowd them out. */
export function sourceListing(submission: Submission, fix: Fix | undefined): SourceListing {
  const rank = (file: SubmittedFile): number => (kindOf(file.path) === 'source' ? 0 : 1);
  const fixed = fix && changedCopy(submission, fix.changes)?.files.filter((file) => !submission.files.includes(file));
  const files: ListedFile[] = [];
  const omitted: string[] = [];
  let budget = MAX_TOTAL_BYTES;
  for (const saved of submission.files.toSorted((a, b) => rank(a) - rank(b) || (a.path < b.path ? -1 : 1))) {
    const file = withCellsAsScript(saved);
    if (files.length < MAX_FILES && budget > 0 && isText(file.bytes)) {
      const start = startOf(file.bytes, Math.min(MAX_FILE_BYTES, budget));
      const changed = fixed?.find(({ path }) => path === file.path);
      budget -= Math.min(file.bytes.length, MAX_FILE_BYTES);
      files.push({
        ...listedFile(file, start),
        cells: listedCells(saved),
        fixedText: changed && decodeLines(changed.bytes),
      });
    } else {
      omitted.push(file.path);
    }
  }
  return { files, omitted: omitted.slice(0, MAX_NAMES), moreOmitted: Math.max(0, omitted.length - MAX_NAMES) };
}

function isText(bytes: Uint8Array): boolean {
  if (displayableExtension(bytes)) return false;
  const sample = decodeLines(bytes.subarray(0, 1024));
  const controls = sample.match(/[^\P{Cc}\s]/gu)?.length ?? 0;
  return !sample.includes('\0') && controls <= Math.max(2, sample.length / 20);
}

/** Cuts between characters: half of one would make UTF-8 read as Windows-1252. */
function startOf(bytes: Uint8Array, limit: number): Uint8Array {
  let end = limit;
  while (end > Math.max(0, limit - 3) && ((bytes[end] ?? 0) & 0xc0) === 0x80) end--;
  return bytes.subarray(0, end);
}

function listedFile({ path, bytes }: SubmittedFile, start: Uint8Array): ListedFile {
  const whole = decodeLines(start);
  const text = whole.split('\n', MAX_LINES).join('\n');
  const isCut = start.length < bytes.length || text.length < whole.replace(/\n$/, '').length;
  return { path, text, isSource: kindOf(path) === 'source', isCut };
}

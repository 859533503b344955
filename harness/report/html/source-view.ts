import { decodeLines } from '../../core/decode.ts';
import { plural } from '../../core/printable.ts';
import type { Submission, SubmittedFile } from '../../core/submission.ts';
import { kindOf } from '../../intake/file-kinds.ts';
import { displayableExtension } from './attachments.ts';
import { html, type Markup, preformatted } from './markup.ts';

const MAX_FILES = 30;
const MAX_FILE_BYTES = 100_000;
const MAX_TOTAL_BYTES = 300_000;
const MAX_LINES = 3000;
const MAX_NAMES = 50;

/** The submission's text files, programs first so that a large data file cannot crowd them out. */
export function sourceView({ files }: Submission): Markup {
  const rank = (file: SubmittedFile): number => (kindOf(file.path) === 'source' ? 0 : 1);
  const shown: Markup[] = [];
  const omitted: string[] = [];
  let budget = MAX_TOTAL_BYTES;
  for (const file of files.toSorted((a, b) => rank(a) - rank(b) || (a.path < b.path ? -1 : 1))) {
    if (shown.length < MAX_FILES && budget > 0 && isText(file.bytes)) {
      const start = startOf(file.bytes, Math.min(MAX_FILE_BYTES, budget));
      budget -= Math.min(file.bytes.length, MAX_FILE_BYTES);
      shown.push(fileView(file, start));
    } else {
      omitted.push(file.path);
    }
  }
  const names = omitted.slice(0, MAX_NAMES).map((path) => html` <code>${path}</code>`);
  const more = omitted.length > MAX_NAMES && ` and ${omitted.length - MAX_NAMES} more`;
  return html`${shown}${files.length === 0 && html`<p class="muted">No files could be read.</p>`}
${omitted.length > 0 && html`<p class="muted names">Not shown here:${names}${more}</p>`}`;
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

function fileView(file: SubmittedFile, start: Uint8Array): Markup {
  const lines = decodeLines(start).replace(/\n$/, '').split('\n');
  const kept = lines.slice(0, MAX_LINES);
  const isCut = start.length < file.bytes.length || kept.length < lines.length;
  const numbers = kept.map((_, index) => index + 1).join('\n');
  return html`<details class="card file"${kindOf(file.path) === 'source' && html` open`}>
<summary><code>${file.path}</code>
<span class="muted">${isCut && 'cut short after '}${plural(kept.length, 'line')}</span></summary>
<div class="listing" tabindex="0"><pre aria-hidden="true">${numbers}</pre>${preformatted(kept.join('\n'))}</div>
</details>`;
}

import type { Result } from '../../core/result.ts';
import type { Submission } from '../../core/submission.ts';
import { html, type Markup } from './markup.ts';
import { attachmentPath, type ReportFile, urlOf } from './report-files.ts';

/** Copies by the path that the student gave them. */
export type Attachments = Map<string, ReportFile>;

const MAX_ATTACHMENTS = 12;

// Judged by content. A browser goes by the extension, so it never runs a copy as HTML or SVG.
const SIGNATURES: [extension: string, start: RegExp][] = [
  ['pdf', /^(ï»¿)?\s*%PDF-\d/],
  ['png', /^\x89PNG\r\n/],
  ['jpg', /^\xff\xd8\xff/],
  ['gif', /^GIF8[79]a/],
  ['webp', /^RIFF.{4}WEBP/s],
  ['bmp', /^BM.{4}\0{4}/s],
];

export function displayableExtension(bytes: Uint8Array): string | undefined {
  const start = Buffer.from(bytes.subarray(0, 32)).toString('latin1');
  return SIGNATURES.find(([, signature]) => signature.test(start))?.[0];
}

export function collectAttachments(studentId: string, result: Result, submission: Submission): Attachments {
  const attachments: Attachments = new Map();
  for (const path of new Set(result.checks.flatMap((check) => check.attachments ?? []))) {
    const content = submission.files.find((file) => file.path === path)?.bytes;
    const extension = content && displayableExtension(content);
    if (!content || !extension || attachments.size === MAX_ATTACHMENTS) continue;
    attachments.set(path, { path: attachmentPath(studentId, attachments.size + 1, extension), content });
  }
  return attachments;
}

export function attachmentView(path: string, attachments: Attachments, root: string): Markup {
  const copy = attachments.get(path);
  if (!copy) {
    return html`<p class="callout"><code>${path}</code> is not shown. The report shows only PDFs and raster images,
up to ${MAX_ATTACHMENTS} for each student. Open it from the student's submission.</p>`;
  }
  const url = root + urlOf(copy.path);
  const view = copy.path.endsWith('.pdf')
    ? html`<iframe src="${url}#navpanes=0&amp;view=Fit" title="${path}" loading="lazy"></iframe>`
    : html`<img src="${url}" alt="${path}" loading="lazy">`;
  return html`<figure class="attachment">
<figcaption><code>${path}</code> <a href="${url}" target="_blank" rel="noopener">Open in a new tab</a></figcaption>
${view}</figure>`;
}

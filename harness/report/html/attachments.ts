import type { Result } from '../../core/result.ts';
import type { Submission } from '../../core/submission.ts';
import { attachmentPath, type ReportFile } from './report-files.ts';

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

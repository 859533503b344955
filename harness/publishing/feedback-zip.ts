import { zipSync } from 'fflate';
import type { ReturnFile } from '../core/submission.ts';

/** A fixed time, so that the same feedback makes the same file. */
const STORED = { level: 0, mtime: new Date(2000, 0, 1) } as const;

export function feedbackZip(entries: { file: ReturnFile; feedback: string }[]): Uint8Array {
  const contents = entries.map(({ file, feedback }) => [file.path, inForm(file, feedback)]);
  return zipSync(Object.fromEntries(contents), STORED);
}

function inForm({ form }: ReturnFile, feedback: string): Uint8Array {
  if (form === 'text') return Buffer.from(feedback);
  if (form === 'zip') return zipSync({ 'feedback.txt': Buffer.from(feedback) }, STORED);
  const lines = `This is feedback on your work, and not your program.\n\n${feedback}`.trimEnd().split('\n');
  return Buffer.from(lines.map((line) => `${`${form.lineComment} ${line}`.trimEnd()}\n`).join(''));
}

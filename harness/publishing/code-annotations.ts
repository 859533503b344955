/** What markers have done in a student's code: comments on lines, and a fix. */

import { cellAt } from '../core/cells.ts';
import { sourceTextOf } from '../core/notebook.ts';
import { printable } from '../core/printable.ts';
import type { CommentedLine, GradedWork } from '../core/result.ts';
import { fileNamed, placeIn } from '../marks/line-comments.ts';
import type { Marks } from '../marks/mark.ts';
import { isForWork } from '../marks/standing.ts';

/** `own` has only this student's entries. There is a warning for each that cannot be applied. */
export function annotationsOf(
  { student, submission, fingerprint, fix, result }: GradedWork,
  own: Marks,
): { lineComments: CommentedLine[] | undefined; warnings: string[] } {
  const lineComments: CommentedLine[] = [];
  const problems: string[] = [];
  for (const comment of (own.lineComments ?? []).filter(({ text }) => text !== '')) {
    const file = fileNamed(comment.file, submission.files);
    const lines = file ? sourceTextOf(file).replace(/\n$/, '').split('\n') : [];
    const placed = placeIn(file && { path: file.path, lines }, comment);
    const cell = placed && cellAt(placed.file, lines.join('\n'), placed.line);
    if (placed)
      lineComments.push({
        file: placed.file,
        line: placed.line,
        text: placed.code,
        comment: comment.text,
        ...(cell && { cell }),
      });
    else
      problems.push(
        `the comment on ${comment.file}:${comment.line} is not in the feedback, as their work has no such ${file ? 'line' : 'file'}`,
      );
  }
  if (own.fixes?.some((each) => each.changes.length > 0 && !isForWork(each, fingerprint)))
    problems.push(
      "the fix is not applied, as the submission has changed since. Try it again or withdraw it on the student's page",
    );
  if (fix && !result.fix) problems.push('the fix is not applied, as its changes do not fit their files');
  lineComments.sort((a, b) => (a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1));
  return {
    lineComments: lineComments.length > 0 ? lineComments : undefined,
    warnings: problems.map((problem) => printable(`${student.id}: ${problem}.`)),
  };
}

import { statSync } from 'node:fs';
import * as z from 'zod';
import { GradewrightError, reasonOf } from '../core/errors.ts';
import { readText } from '../core/files.ts';
import { printable } from '../core/printable.ts';
import type { Marks } from './mark.ts';

const TIME = 'must be a time such as "2030-01-31T14:00:00Z"';
const VERDICT = 'must be a verdict such as { "status": "failed", "score": 0 }';

const timeSchema = z.union([z.iso.datetime({ offset: true }), z.iso.date()], TIME).optional();

// Strict, because a misspelt field would be dropped when the file is written back.
const markSchema = z.strictObject({
  student: z.union([z.string().min(1), z.int().transform(String)], 'must be a student id'),
  check: z.string('must be a check id').min(1, 'must be a check id'),
  score: z.number('must be a number, or null to withdraw the mark').nullable(),
  comment: z.string('must be text').default(''),
  uses: z.array(z.string('must be a comment id'), 'must be a list of comment ids').optional(),
  fingerprint: z.string('must be text').optional(),
  outOf: z.number('must be a number').min(0, 'must be 0 or more').optional(),
  overrode: z
    .strictObject(
      {
        status: z.enum(['passed', 'failed', 'review'], VERDICT),
        score: z.number(VERDICT).optional(),
        assumed: z.boolean(VERDICT).optional(),
      },
      VERDICT,
    )
    .optional(),
  by: z.string('must be text').optional(),
  at: timeSchema,
});

const answerSchema = z.strictObject({
  question: z.string("must be a question's id").min(1, "must be a question's id"),
  choice: z.string("must be one of the question's choices"),
  text: z.string('must be text').optional(),
  at: timeSchema,
});
const answersSchema = z.array(answerSchema, 'must be a list of answers').default([]);

const commentSchema = z.strictObject({
  id: z.string('must be text').min(1, 'must be text'),
  text: z.string('must be text'),
  deduction: z.number('must be a number').min(0, 'must be 0 or more').default(0),
  at: timeSchema,
});
const commentsSchema = z.array(commentSchema, 'must be a list of comments').default([]);

const fileSchema = z.strictObject(
  {
    format: z.literal(1, 'must be 1'),
    assignment: z.string("must be the assignment's name"),
    marks: z.array(markSchema, 'must be a list of marks').optional(),
    replaced: z.array(markSchema, 'must be a list of marks').default([]),
    answers: answersSchema,
    replacedAnswers: answersSchema,
    comments: commentsSchema,
    replacedComments: commentsSchema,
  },
  { error: ({ code }) => (code === 'invalid_type' ? 'it is not a marks file' : undefined) },
);

export function readMarksFile(path: string, assignment: string): Marks {
  // A mark written by hand is as old as its file, however often that file is imported.
  return parseMarks(path, readText(path), assignment, statSync(path).mtime.toISOString());
}

/** `written` dates the entries that have no time. */
export function parseMarks(path: string, text: string, assignment: string, written: string): Marks {
  const refusal = (cause: string): GradewrightError =>
    new GradewrightError(`Cannot use the marks in ${path}: ${printable(cause)}.`);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw refusal(text.trim() === '' ? 'the file is empty' : `it is not valid JSON (${syntaxCause(error, text)})`);
  }
  const format = z.object({ format: z.number() }).safeParse(json).data?.format ?? 1;
  if (format > 1) throw refusal(`they are in format ${format}, which needs a newer Gradewright`);
  const parsed = fileSchema.safeParse(json);
  if (!parsed.success) throw refusal(parsed.error.issues.slice(0, 3).map(describeIssue).join('; '));
  const file = parsed.data;
  if (!file.marks && file.answers.length === 0) throw refusal('"marks" must be a list of marks');
  if (file.assignment !== assignment) throw refusal(`they are for "${file.assignment}", not "${assignment}"`);

  const dated = <Entry extends { at?: string }>(entries: Entry[] = []): (Entry & { at: string })[] =>
    entries.map((entry) => ({ ...entry, at: entry.at ?? written }));
  return {
    ...file,
    marks: dated(file.marks),
    replaced: dated(file.replaced),
    answers: dated(file.answers),
    replacedAnswers: dated(file.replacedAnswers),
    comments: dated(file.comments),
    replacedComments: dated(file.replacedComments),
  };
}

function syntaxCause(error: unknown, text: string): string {
  const onLine = (_: string, position: string): string =>
    `on line ${text.slice(0, Number(position)).split('\n').length}`;
  return reasonOf(error)
    .replace(/(?:in JSON )?at position (\d+).*/, onLine)
    .replace(/\s+/g, ' ');
}

function describeIssue(issue: z.core.$ZodIssue): string {
  const [list, index, field] = issue.path.map(String);
  const entry = index === undefined ? undefined : `entry ${Number(index) + 1} of "${list}"`;
  if (issue.code === 'unrecognized_keys') return `${entry ?? 'the file'} has the unknown field "${issue.keys[0]}"`;
  if (entry)
    return field
      ? `"${field}" in ${entry} ${issue.message}`
      : `${entry} is not ${/answers/i.test(list ?? '') ? 'an answer' : /comments/i.test(list ?? '') ? 'a comment' : 'a mark'}`;
  return list ? `"${list}" ${issue.message}` : issue.message;
}

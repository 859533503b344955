/** What the pages may ask of the desk. */
import * as z from 'zod';
import { GradewrightError } from '../core/errors.ts';
import { entriesOf } from '../marks/entries.ts';
import { parseMarks } from '../marks/file.ts';
import type { Desk } from './desk.ts';
import { tryFix } from './try-fix.ts';

const MAX_LINE = 4000;
const MAX_FILE_CHARACTERS = 200_000;

const schemas = {
  news: z.object({ version: z.number(), published: z.number().optional() }),
  change: z.object({ version: z.number(), marks: z.unknown(), seen: z.record(z.string(), z.string()) }),
  play: z.object({ student: z.string(), check: z.string() }),
  type: z.object({ session: z.string(), line: z.string().max(MAX_LINE).regex(/^.*$/).optional() }),
  stop: z.object({ session: z.string() }),
  fix: z.object({
    student: z.string(),
    fingerprint: z.string(),
    files: z.array(z.object({ path: z.string(), text: z.string() })),
  }),
};

export async function callApi(desk: Desk, name: string, body: unknown): Promise<object> {
  const read = <Value>(schema: z.ZodType<Value>): Value => {
    const { data } = schema.safeParse(body);
    if (data === undefined) throw new GradewrightError(`The request to ${name} is malformed.`);
    return data;
  };
  const { record, deskRunner } = desk;
  const aboutStudent = <Value extends { student: string }>(request: Value): Value => {
    if (record.students.some(({ student }) => student.id === request.student)) return request;
    throw new GradewrightError('There is no such student.');
  };
  switch (name) {
    case 'news': {
      const { version, published } = read(schemas.news);
      return { ...desk.news(version), returned: desk.returnedSince(published) };
    }
    case 'change': {
      const { version, marks, seen } = read(schemas.change);
      const given = parseMarks(
        'the request',
        JSON.stringify(marks ?? null),
        record.assignment.name,
        new Date().toISOString(),
      );
      return desk.change(entriesOf(given), seen, version);
    }
    case 'play': {
      const { student, check } = aboutStudent(read(schemas.play));
      return deskRunner.play(record, student, check);
    }
    case 'fix': {
      const fix = aboutStudent(read(schemas.fix));
      const long = fix.files.find(({ text }) => text.length > MAX_FILE_CHARACTERS);
      if (long)
        throw new GradewrightError(
          `${long.path} is too long: a fix may have ${MAX_FILE_CHARACTERS} characters in a file.`,
        );
      return tryFix(desk, fix);
    }
    case 'type': {
      const { session, line } = read(schemas.type);
      return deskRunner.type(session, line);
    }
    case 'stop':
      await deskRunner.stop(read(schemas.stop).session);
      return {};
    default:
      throw new GradewrightError('There is no such request.');
  }
}

/** A class from its export to its sheet and feedback, with given scores in place of grading. */
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { openExport } from '../../harness/lms/open-export.ts';
import { keptFile } from '../../harness/publishing/class-record.ts';
import { Course } from '../../harness/publishing/course.ts';
import { folderOf } from '../support/zips.ts';

/** `scores` has each entry of the export, and what it earns of 10. A path that ends in `/` gets a program. */
export async function published(scores, { sheet = '', roster = '', policy = '', feedback = undefined } = {}) {
  const files = Object.entries(scores).map(([path, score]) => [path.replace(/\/$/, '/lab.py'), `${score}`]);
  const { lms, entries } = await openExport(folderOf(Object.fromEntries(files)));
  const kept = (path, text) => (text ? keptFile(path, Buffer.from(text)) : undefined);
  const course = new Course({
    format: 1,
    assignment: { name: 'lab', title: 'lab', file: 'assignment.yaml' },
    lms,
    command: '',
    students: entries.map(({ student, returnFile }) => ({ student, returnFile })),
    gradebook: kept('sheet.csv', sheet),
    roster: kept('roster.csv', roster),
    policy: kept('late.yaml', policy && `format: 1\n${policy}\n`),
    warnings: [],
  });
  course.refuseUnfitPolicy(entries);
  const rows = await Promise.all(
    entries.map(async ({ student, load }) => {
      const submission = await load();
      const result = { score: Number(Buffer.from(submission.files[0].bytes)), maxScore: 10, pending: 0 };
      const { penalty, doubt } = course.latenessOf({ student, submission, result });
      const score = result.score + (penalty?.score ?? 0);
      return { student, result: { ...result, score }, feedback: feedback ?? `lab: ${score} / 10`, doubt };
    }),
  );
  const filled = course.gradebook?.fill(rows);
  const table = filled ? parse(Buffer.from(filled.bytes), { columns: true }) : [];
  return {
    scores: Object.fromEntries(rows.map(({ student, result }) => [student.id, result.score])),
    text: Buffer.from(filled?.bytes ?? []).toString(),
    column: (name) => table.map((row) => row[name]),
    returned: rows.flatMap(({ student, result }) =>
      course.returnFilesOf(student).map(({ path }) => `${path} ${result.score}`),
    ),
    warnings: [...course.warnings, ...rows.flatMap(({ doubt }) => doubt ?? []), ...(filled?.warnings ?? [])].join('\n'),
  };
}

const HEADERS = {
  id: ['Identifier', 'ID'],
  name: ['Full name', 'Vollständiger Name'],
  email: ['Email address', 'E-Mail-Adresse'],
  status: ['Status', 'Stand'],
  opens: ['Allow submissions from', 'Abgabebeginn'],
  due: ['Due date', 'Fälligkeitsdatum'],
  cutoff: ['Cut-off date', 'Letzte Abgabemöglichkeit'],
  group: ['Group', 'Gruppe'],
  marker: ['Marker', 'Bewerter/in'],
  grade: ['Grade', 'Bewertung'],
  maximum: ['Maximum grade', 'Bestwertung'],
  workflow: ['Marking workflow state', 'Status des Bewertungsablaufs'],
  open: ['Grade can be changed', 'Bewertung kann geändert werden'],
  time: ['Last modified (submission)', 'Zuletzt geändert (Abgabe)'],
  text: ['Online text', 'Texteingabe online'],
  graded: ['Last modified (grade)', 'Zuletzt geändert (Bewertung)'],
  comment: ['Feedback comments', 'Feedback als Kommentar'],
  outcomes: ['Outcomes', 'Lernziele'],
};

/** Moodle's worksheet, with the columns that the rows have, in Moodle's order. Rows are numbered from 1. */
export function worksheet(rows, language = 'en') {
  const at = language === 'en' ? 0 : 1;
  const whole = rows.map((row, index) => ({
    ...{ name: `Student ${'ABCDEF'[index]}`, status: ['Submitted for grading', 'Zur Bewertung abgegeben'][at] },
    ...{ grade: '', maximum: '10.00', open: ['Yes', 'Ja'][at], time: '-', graded: '-', comment: '' },
    ...('due' in row ? { opens: '', cutoff: '' } : {}),
    ...row,
    id: `${['Participant ', 'Teilnehmer/in'][at]}${row.id ?? index + 1}`,
  }));
  const keys = Object.keys(HEADERS).filter((key) => whole.some((row) => row[key] !== undefined));
  return stringify([keys.map((key) => HEADERS[key][at]), ...whole.map((row) => keys.map((key) => row[key] ?? ''))]);
}

/** An export in which each of the worksheet's first students earns 10. */
export function moodleExport(count) {
  const folders = [...'ABCDEF'.slice(0, count)].map((name, at) => `Student ${name}_${at + 1}_assignsubmission_file/`);
  return Object.fromEntries(folders.map((folder) => [folder, 10]));
}

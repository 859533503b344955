import { stringify } from 'csv-stringify/sync';
import { printable } from '../core/printable.ts';
import { groupChecks, type Result, sumPoints } from '../core/result.ts';
import type { Student } from '../core/submission.ts';

/** Spreadsheets take the full-width signs for the start of a formula too. */
const FORMULA_START = /^\s*[=+\-@＝＋－＠]/;

/** A row per student, with a column for the points of each group of checks. */
export function gradesCsv(rows: { student: Student; result: Result }[]): string {
  const groups = [...new Set(rows.flatMap(({ result }) => [...groupChecks(result.checks).keys()]))];
  const records = rows.map(({ student, result }) => {
    const checks = groupChecks(result.checks);
    const points = groups.map((group) => checks.get(group)?.map((check) => check.score));
    const totals = [result.score, result.maxScore, result.pending];
    const groupTotals = points.map((scores) => (scores ? sumPoints(scores) : ''));
    return [asText(student.id), asText(student.name), String(student.late), ...totals, ...groupTotals];
  });
  const header = ['id', 'name', 'late', 'score', 'maxScore', 'pending', ...groups.map(asText)];
  return stringify([header, ...records]);
}

function asText(text: string): string {
  const line = printable(text.replace(/[\t\r\n\u2028\u2029]+/g, ' '));
  // Much of Europe splits cells at semicolons, so a formula could start after one as well.
  return line
    .split(';')
    .map((part) => (FORMULA_START.test(part.replace(/^"+/, '')) ? `'${part}` : part))
    .join(';');
}

import type { SheetLayout } from './sheet-layout.ts';
import { type Edit, type Row, valueAt } from './table.ts';

const OPENING = '<pre class=gradewright>';
/** An LMS may tidy the HTML that it was given. */
const OURS = /<pre class=["']?gradewright["']?>.*?<\/pre>/gs;
/** A spreadsheet holds no more than 32,767 characters in a cell. */
const MAX_CHARACTERS = 6000;

/** Puts feedback in the sheet's column for comments, after whatever a person has written there. */
export function commentEdits(sheet: SheetLayout, row: Row, feedback: string): Edit[] {
  const { feedbackColumn, feedbackFormatColumn } = sheet;
  if (feedbackColumn === undefined) return [];
  const text = feedback.length > MAX_CHARACTERS ? `${feedback.slice(0, MAX_CHARACTERS)}…` : feedback.trimEnd();
  const theirs = valueAt(row, feedbackColumn).replace(OURS, '');
  // Entities suit the sheet whatever its encoding.
  const entity = (character: string): string => `&#${character.codePointAt(0)};`;
  const ours = text.replace(/[^\n -~]|[&<>"]/gu, entity).replaceAll('\n', '<br>');
  const value = `${theirs.replace(/[^\0-~]/gu, entity)}${OPENING}${ours}</pre>`;
  return [
    { row, column: feedbackColumn, value },
    ...(feedbackFormatColumn === undefined ? [] : [{ row, column: feedbackFormatColumn, value: 'HTML' }]),
  ];
}

import { createHash } from 'node:crypto';
import { type Edit, type Row, valueAt } from '../sheets/table.ts';
import type { Sheet } from './read-sheet.ts';

const OPENING = '<pre class=gradewright>';
/** An LMS may tidy the HTML that it was given. */
const OUR_TAG = /<pre class=["']?gradewright["']?>/;
const BLOCK = /<pre\b[^>]*>(.*?)<\/pre>/gs;
/**
 * Moodle takes every tag out of the sheet that it gives back. So our comment ends with a seal, which holds its length
 * and a hash. That finds it among a person's words, and shows whether they have changed it.
 */
const SEAL = /\[auto (\d+)-([0-9a-f]{6})\]/g;
const HTML = /<\/?[a-z].*>|&#?\w+;/i;
const SPACING = /[\s\p{C}]/gu;
/** A spreadsheet holds no more than 32,767 characters in a cell. */
const MAX_CHARACTERS = 6000;

/**
 * Puts feedback in the sheet's column for comments, after whatever a person has written there. It gives nothing
 * where our last comment cannot be told from their words.
 */
export function commentEdits(sheet: Sheet, row: Row, feedback: string): Edit[] | undefined {
  const { feedbackColumn, feedbackFormatColumn } = sheet;
  if (feedbackColumn === undefined) return [];
  const text = feedback.length > MAX_CHARACTERS ? `${feedback.slice(0, MAX_CHARACTERS)}…` : feedback.trimEnd();
  const cell = valueAt(row, feedbackColumn);
  const isHtml =
    OUR_TAG.test(cell) ||
    (!sheet.lms.sheet.stripsHtml && !/^PLAIN/i.test(valueAt(row, feedbackFormatColumn)) && HTML.test(cell));
  // Plain text looks like HTML too, when a student's program has printed a tag.
  const theirs = (isHtml ? theirHtml(cell, text) : undefined) ?? theirText(cell, text)?.map(asHtml).join('<br>\n');
  if (theirs === undefined) return undefined;
  const ours = asHtml(`${text}\n${sealOf(text)}`).replaceAll('\n', '');
  return [
    { row, column: feedbackColumn, value: `${theirs}${OPENING}${ours}</pre>` },
    ...(feedbackFormatColumn === undefined ? [] : [{ row, column: feedbackFormatColumn, value: 'HTML' }]),
  ];
}

function theirHtml(cell: string, feedback: string): string | undefined {
  const kept = [...cell.matchAll(BLOCK)].map(([block, html = '']) => {
    const text = html.replace(/<[^>]*>/g, '\n');
    if (text.search(SEAL) >= 0) return theirText(text, feedback)?.map(asHtml).join('<br>');
    return OUR_TAG.test(block) ? '' : block;
  });
  if (kept.includes(undefined)) return undefined;
  const rest = cell.replace(BLOCK, () => kept.shift() ?? '');
  return rest.search(SEAL) < 0 ? rest.replace(/[^\0-~]/gu, entityOf) : undefined;
}

/** What stands before and after our comment. */
function theirText(cell: string, feedback: string): string[] | undefined {
  const text = decoded(cell);
  const without = (end: number, resume: number, seal: string): string[] | undefined => {
    const length = Number(/\d+/.exec(seal)?.[0]);
    const start = [...text.slice(0, end).matchAll(/[^\s\p{C}]/gu)].at(-length)?.index;
    if (start === undefined || sealOf(text.slice(start, end)) !== seal) return undefined;
    const around = [text.slice(0, start), text.slice(resume)].map((part) => theirText(part, feedback));
    return around.includes(undefined) ? undefined : (around as string[][]).flat();
  };
  // The last first, as a student's program may print something like a seal.
  const last = [...text.matchAll(SEAL)].at(-1);
  if (last) return without(last.index, last.index + last[0].length, last[0]);

  // A comment with no seal starts with the title and a score. Its end is known only if it has not changed since.
  const title = /^(.*: )-?[\d.]+ \/ [\d.]+/.exec(feedback)?.[1];
  const start = title === undefined ? -1 : text.indexOf(title);
  if (start < 0 || !/^-?[\d.]+ \/ \d/.test(text.slice(start + (title?.length ?? 0))))
    return text.trim() === '' ? [] : [text.trim()];
  const seal = sealOf(feedback);
  const final = [...text.slice(start).matchAll(/[^\s\p{C}]/gu)][[...printed(feedback)].length - 1];
  const end = final && start + final.index + final[0].length;
  return end === undefined ? undefined : without(end, end, seal);
}

function sealOf(text: string): string {
  const letters = printed(text);
  return `[auto ${[...letters].length}-${createHash('sha256').update(letters).digest('hex').slice(0, 6)}]`;
}

/** What survives a trip through an LMS. */
function printed(text: string): string {
  return decoded(text).replace(SPACING, '');
}

/** An LMS may write our entities by name. */
function decoded(text: string): string {
  const named: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', nbsp: ' ' };
  const once = text.replace(/&(?:#(\d{1,6})|(amp|lt|gt|quot|nbsp));/g, (_, code?: string, name: string = '') =>
    code ? String.fromCodePoint(Number(code)) : (named[name] ?? ''),
  );
  return once === text ? text : decoded(once);
}

/** Entities suit the sheet whatever its encoding. A line keeps its end, for when the tags are taken out. */
function asHtml(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replace(/[^\n -~]|[&<>"]/gu, entityOf)
    .replaceAll('\n', '<br>\n');
}

function entityOf(character: string): string {
  return `&#${character.codePointAt(0)};`;
}

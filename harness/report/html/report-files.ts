/** Where the report's files go. Paths are relative to the output folder, with `/` between their parts. */

import { createHash } from 'node:crypto';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { OutputFolder } from '../../core/output-folder.ts';
import type { Student } from '../../core/submission.ts';
import { asciiJson } from './markup.ts';
import type { DataScripts, StudentLink } from './page-data.ts';

export { INDEX_PAGE, QUEUE_PAGE, SIMILAR_PAGE } from './page-data.ts';

export const SCRIPT = 'report/report.js';
export const STYLESHEET = 'report/report.css';
export const CLASS_DATA = 'report/class.js';
/** From a student's page back to the output folder. */
export const STUDENT_PAGE_ROOT = '../../';

const STUDENTS = 'report/students';

export interface ReportFile {
  path: string;
  content: string | Uint8Array;
}

export function studentPagePath(studentId: string): string {
  return `${stemOf(studentId)}.page.html`;
}

export function evidencePath(studentId: string): string {
  return `${stemOf(studentId)}.evidence.js`;
}

export function attachmentPath(studentId: string, number: number, extension: string): string {
  return `${stemOf(studentId)}.attachment-${number}.${extension}`;
}

export function urlOf(path: string): string {
  return path.split('/').map(encodeURIComponent).join('/');
}

export function studentLink({ id, name }: Pick<Student, 'id' | 'name'>): StudentLink {
  return { id, name: name || id, url: urlOf(studentPagePath(id)) };
}

export function dataScript<Name extends keyof DataScripts>(name: Name, value: DataScripts[Name]): string {
  return `window.${name} = ${asciiJson(value)};\n`;
}

/** Removes what an earlier run wrote for work that is no longer in the class, and nobody else's files. */
export function removeLeftovers(dir: OutputFolder, current: Set<string>): void {
  if (!existsSync(join(dir.path, STUDENTS))) return;
  // File systems may ignore case and Unicode form, and list a rewritten file under its old spelling.
  const fold = (path: string): string => path.normalize().toLowerCase();
  const kept = new Set([...current].map(fold));
  for (const name of readdirSync(join(dir.path, STUDENTS))) {
    const isOurs = /\.(page\.html|evidence\.js|attachment-\d+\.\w+)(\.\w+\.tmp)?$/.test(name);
    if (!isOurs || kept.has(fold(`${STUDENTS}/${name}`))) continue;
    if (name.endsWith('.tmp')) rmSync(join(dir.path, STUDENTS, name), { force: true });
    else dir.remove(`${STUDENTS}/${name}`);
  }
}

function stemOf(studentId: string): string {
  const isPlain = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.-]{0,49}$/u.test(studentId);
  return `${STUDENTS}/${isPlain ? studentId : createHash('sha256').update(studentId).digest('hex').slice(0, 24)}`;
}

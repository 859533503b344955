import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLASS_DATA } from '../report/html/report-files.ts';

const MARKS: [name: RegExp, text: RegExp][] = [
  [/^(index|review)\.html$/, /href=\W{1,6}report\/report\.css/],
  [/^grades\.csv$/, /^\uFEFF?id,name,late,score,maxScore,pending\b/],
  [/^results\//, /^\{\n {2}"format": 1,\n {2}"assignment"/],
  [/^feedback\//, /^.*: [\d.]+ \/ [\d.]+/],
];

/** The first release kept no ledger of what it wrote, so its files are known by their content. */
export function isFromFirstRelease(out: string, name: string, text: string): boolean {
  const mark = MARKS.find(([pattern]) => pattern.test(name))?.[1];
  if (mark) return mark.test(text);
  const classData = join(out, CLASS_DATA);
  const lastRun = existsSync(classData) ? readFileSync(classData, 'utf8') : '';
  if (name.startsWith('report/students/')) return existsSync(join(out, 'results'));
  return lastRun.startsWith('window.gradewrightClass') && (name !== 'gradebook.csv' || lastRun.includes('--gradebook'));
}

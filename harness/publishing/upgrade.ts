/** Brings a graded folder of an earlier release, or one that has lost its ledger, up to date. */
import { appendFileSync, cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { writeAtomically } from '../core/files.ts';
import { LEDGER, ledgerLine, MEMORY } from '../core/output-folder.ts';
import { CLASS_DATA, INDEX_PAGE, QUEUE_PAGE, SCRIPT, SIMILAR_PAGE, STYLESHEET } from '../report/html/report-files.ts';
import { FILL_HISTORY, namesIn } from './class-record.ts';
import { publishedCommand, publishedResult } from './earlier-run.ts';
import { feedbackOf } from './feedback.ts';

/** Holds a copy of each file that looked like ours, where no ledger could say that nobody had edited it. */
export const EARLIER_FILES = 'earlier-files';

const SIGNS: [name: RegExp, text: RegExp][] = [
  [/^(index|review|similar)\.html$/, /href=\W{1,6}report\/report\.css/],
  [/^grades\.csv$/, /^\uFEFF?id,name,late,score,maxScore,pending\b/],
  [/^results\/.*\.json$/s, /^\{\n {2}"format": 1,\n {2}"assignment"/],
  [/^feedback\/.*\.txt$/s, /^.*: [\d.]+ \/ [\d.]+/],
];

export function upgradeFolder(out: string): void {
  const [ledger, history] = [join(out, '.cache/written'), join(out, '.cache/gradebook.history')];
  if (existsSync(ledger)) {
    mkdirSync(join(out, MEMORY), { recursive: true });
    if (existsSync(history)) renameSync(history, join(out, FILL_HISTORY));
    appendFileSync(join(out, LEDGER), `\n${readFileSync(ledger, 'utf8')}`);
    rmSync(ledger);
  }
  if (!existsSync(join(out, LEDGER)) && existsSync(join(out, 'results'))) adoptFiles(out);
}

function adoptFiles(out: string): void {
  const command = publishedCommand(out);
  const inFolders = ['results', 'feedback', 'report/students'].flatMap((folder) =>
    namesIn(join(out, folder), 'files').map((name) => `${folder}/${name}`),
  );
  const ofWholeClass = [
    INDEX_PAGE,
    QUEUE_PAGE,
    SIMILAR_PAGE,
    SCRIPT,
    STYLESHEET,
    CLASS_DATA,
    'grades.csv',
    'feedback.zip',
  ];
  const lines = [...ofWholeClass, ...(command?.includes('--gradebook') ? ['gradebook.csv'] : []), ...inFolders]
    .filter((name) => existsSync(join(out, name)))
    .flatMap((name) => {
      const bytes = readFileSync(join(out, name));
      const sign = SIGNS.find(([pattern]) => pattern.test(name))?.[1];
      const isOurs = sign ? sign.test(bytes.toString()) : name.startsWith('report/') || command !== undefined;
      const state = isOurs ? stateOf(out, name, bytes.toString()) : 'edited';
      if (state === 'edited') return [];
      // A copy from an earlier loss of the ledger may hold other edits.
      if (state === 'unknown') cpSync(join(out, name), freePath(join(out, EARLIER_FILES, name), bytes));
      return [ledgerLine(name, bytes)];
    });
  if (lines.length > 0) writeAtomically(join(out, LEDGER), lines.join('\n'));
}

function freePath(path: string, bytes: Buffer): string {
  return existsSync(path) && !readFileSync(path).equals(bytes) ? freePath(`${path}.later`, bytes) : path;
}

/** Feedback can be made again from its result. Where it comes out otherwise, our own layout may have changed. */
function stateOf(out: string, name: string, text: string): 'untouched' | 'edited' | 'unknown' {
  const id = /^feedback\/(.*)\.txt$/s.exec(name)?.[1];
  const result = id === undefined ? undefined : publishedResult(out, id);
  if (!result) return 'unknown';
  const made = feedbackOf(result, /^(.*): [\d.]+ \/ /.exec(text)?.[1] ?? '');
  if (text === made) return 'untouched';
  // The first release, which had no similarity page, laid it out otherwise. So did the second for hidden checks,
  // and for a mark where the grader had suggested one.
  const isLaidOutAlike =
    existsSync(join(out, SIMILAR_PAGE)) &&
    result.checks.every(({ hidden, marked, suggested }) => !hidden && !(marked && suggested !== undefined));
  return isLaidOutAlike || text.includes(made) ? 'edited' : 'unknown';
}

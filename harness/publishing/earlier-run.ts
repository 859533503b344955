/** What a graded folder shows of its last run, whichever release made it, and with or without its `.cache`. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type CheckResult, type Result, totalsOf } from '../core/result.ts';
import { LATE_CHECK, TOTAL_CHECK, WHOLE_SUBMISSION } from '../marks/mark.ts';
import { type Standing, standingOf } from '../marks/standing.ts';
import { CLASS_DATA, studentPagePath } from '../report/html/report-files.ts';
import { type ClassRecord, findWork } from './class-record.ts';
import { upgradedResult } from './stored-result.ts';

export function publishedCommand(out: string): string | undefined {
  return parsed(/^window\.gradewrightClass = (.*);$/m.exec(textOf(out, CLASS_DATA))?.[1] ?? '')?.command;
}

export function publishedResult(out: string, studentId: string): Result | undefined {
  const result = parsed(textOf(out, `results/${studentId}.json`));
  return ['checks', 'runs', 'notes'].every((list) => Array.isArray(result?.[list]))
    ? upgradedResult(result)
    : undefined;
}

/** How each of a student's checks stood before any mark. */
export function earlierStandings(
  out: string,
  record: ClassRecord | undefined,
  studentId: string,
): (check: string) => Standing | undefined {
  const published = publishedResult(out, studentId);
  const work = record && findWork(out, record, studentId);
  const fingerprint = work?.fingerprint ?? publishedFingerprint(out, studentId);
  const result = work?.result ?? published;
  if (!result || !fingerprint) return () => undefined;
  // The kept work is from before the policy, and a published check has lost the score that a mark replaced.
  const fromPublished = (published?.checks ?? []).filter(({ id }) => (work ? id === LATE_CHECK : id !== TOTAL_CHECK));
  const checks = [...(work?.result.checks ?? []), ...fromPublished.map(withoutMark)];
  const isKept = work !== undefined;
  const hasTotal = !isKept && result.checks.some(({ id }) => id === TOTAL_CHECK);
  return (check) => {
    const standing = standingOf({ ...result, ...totalsOf(checks), checks }, check, fingerprint);
    const isReplaced = ({ id, marked }: CheckResult): boolean =>
      check === WHOLE_SUBMISSION ? !isKept && !!marked : id === check && marked?.was === 'failed';
    const isScoreLost = hasTotal || fromPublished.some(isReplaced);
    return standing && isScoreLost ? { ...standing, verdict: { status: standing.verdict.status } } : standing;
  };
}

function withoutMark({ marked, ...check }: CheckResult): CheckResult {
  if (!marked) return check;
  return { ...check, status: marked.was, score: marked.was === 'passed' ? (check.extraCredit ?? check.maxScore) : 0 };
}

function publishedFingerprint(out: string, studentId: string): string | undefined {
  const page = textOf(out, studentPagePath(studentId));
  // The released pages had it in an attribute.
  return /(?:id="data">.*?"fingerprint":"|data-targets?="[^"]*?&quot;fingerprint&quot;:&quot;)([\w-]+)/.exec(page)?.[1];
}

function textOf(out: string, name: string): string {
  return existsSync(join(out, name)) ? readFileSync(join(out, name), 'utf8') : '';
}

/** A person may have edited the file. */
function parsed(text: string): ReturnType<typeof JSON.parse> {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

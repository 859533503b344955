import { GradewrightError } from '../core/errors.ts';
import { changeTo } from '../core/fix.ts';
import { type CheckResult, type GradedWork, problemBehind, type Totals } from '../core/result.ts';
import type { Decisions } from '../grading/grade-class.ts';
import { WHOLE_SUBMISSION } from '../marks/mark.ts';
import { keptWork } from '../publishing/class-record.ts';
import type { FixToTry, TriedFix } from '../report/html/page-data.ts';
import type { Desk } from './desk.ts';

/** Grades a copy with a marker's edits, just as it would be graded if they adopted them. Nothing is published. */
export async function tryFix(desk: Desk, { student, fingerprint, files }: FixToTry): Promise<TriedFix> {
  const { record, publisher, marks, deskRunner } = desk;
  const work = keptWork(desk.out, record, student);
  if (work.fingerprint !== fingerprint)
    throw new GradewrightError('The student has handed in new work since this page was opened.');
  const changes = files.flatMap(({ path, text }) => {
    const file = work.submission.files.find((each) => each.path === path);
    if (!file) throw new GradewrightError(`The submission has no file ${path}.`);
    return changeTo(file, text) ?? [];
  });
  if (changes.length === 0) throw new GradewrightError('Nothing is changed yet. Edit the code, and try it again.');
  const decisions: Decisions = {
    answers: () => marks.answers(),
    scores: (...about) => marks.scores(...about),
    fix: () => ({ changes, deduction: 0, comment: '' }),
  };
  const graded: GradedWork[] = [];
  await deskRunner.regrade(record, [student], decisions, (fixed) => graded.push(fixed));
  const before = publisher.marked(work, marks.current).result;
  // A fix is in place of a total, and of the marks on verdicts that it changes. Adopting it withdraws those.
  const own = marks.current.marks.filter((mark) => mark.student === student && mark.score !== null);
  const ofChecks = own.filter(({ check }) => check !== WHOLE_SUBMISSION);
  const { result: after, returned } = publisher.marked(graded[0] as GradedWork, { ...marks.current, marks: ofChecks });
  const outdated = own.filter((mark) => !ofChecks.includes(mark) || returned.some(({ check }) => check === mark.check));
  const outcomeOf = ({ status, score }: CheckResult): Pick<CheckResult, 'status' | 'score'> => ({ status, score });
  const checks = after.checks.flatMap((check): TriedFix['checks'] => {
    const old = before.checks.find(({ id }) => id === check.id) ?? check;
    const isSame = old.status === check.status && old.score === check.score;
    if (isSame && check.status !== 'failed') return [];
    const message = problemBehind(check, after) ? '' : (check.message.split('\n', 1)[0] ?? '');
    return [{ id: check.id, title: check.title, message, before: outcomeOf(old), after: outcomeOf(check) }];
  });
  const totals = ({ score, maxScore, pending }: Totals): Totals => ({ score, maxScore, pending });
  return {
    changes,
    before: totals(before),
    after: totals(after),
    problem: after.problem,
    checks,
    outdated,
  };
}

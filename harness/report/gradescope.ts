import { plural, printable } from '../core/printable.ts';
import { type CheckResult, groupOf, isPending, nameOfCheck, type Result } from '../core/result.ts';
import { forStudent } from './student-view.ts';
import { plainDetails } from './text-evidence.ts';

/** Gradescope's results.json. Points that a person must decide count on neither side, and are left to manual grading. */
export function renderGradescope(whole: Result): string {
  const result = forStudent(whole, { isSharedWithMarker: true });
  const isNumbered = whole.checks.some(({ gradescope }) => gradescope?.number);
  const test = (check: CheckResult, index: number): object => {
    const details = plainDetails(check, result.runs);
    const own = whole.checks[index] as CheckResult;
    const declared = own.gradescope?.visibility;
    const outcome = isPending(check)
      ? {
          score: 0,
          max_score: 0,
          output: `${plural(check.extraCredit ?? check.maxScore, 'point')} will be graded by hand.\n\n${details}`,
        }
      : {
          score: check.score,
          max_score: check.maxScore,
          status: check.status === 'passed' ? 'passed' : 'failed',
          output: details,
        };
    return {
      name: printable(
        `${own.gradescope?.number && !check.hidden ? check.title.replace(`${own.gradescope.number}) `, '') : nameOfCheck(check)}${isPending(check) ? ' (graded by hand)' : ''}`,
      ),
      name_format: 'text',
      number: isNumbered ? own.gradescope?.number : String(index + 1),
      ...outcome,
      output_format: 'text',
      tags: [groupOf(check.id), ...(isPending(check) ? [check.status] : [])],
      // While any test is `hidden`, Gradescope never shows a student their total. So only a test that asks for it is.
      visibility: check.hidden
        ? declared === undefined || declared === 'visible'
          ? 'after_published'
          : declared
        : 'visible',
      // Students see a hidden test once the grades are published, so what it is goes where only staff can read it.
      extra_data: check.hidden ? { id: own.id, title: own.title, details: plainDetails(own, whole.runs) } : undefined,
    };
  };
  const manual =
    result.pending > 0
      ? [
          `${plural(result.pending, 'point')} ${result.pending === 1 ? 'is' : 'are'} left to manual grading, and not in this score.`,
        ]
      : [];
  const results = {
    score: result.score,
    output: printable([result.problem ?? [], manual, result.notes].flat().join('\n')),
    output_format: 'text',
    visibility: 'visible',
    stdout_visibility: 'hidden',
    extra_data: { assignment: result.assignment, pending: result.pending, isolation: result.isolation },
    tests: result.checks.map(test),
  };
  return `${JSON.stringify(results, null, 2)}\n`;
}

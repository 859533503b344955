import picocolors from 'picocolors';
import { plural, printable } from '../core/printable.ts';
import {
  addressOf,
  type CheckResult,
  failureKey,
  groupChecks,
  nameOfCheck,
  problemBehind,
  type Result,
  sumPoints,
  totalsOf,
} from '../core/result.ts';
import { LATE_CHECK, TOTAL_CHECK, whyNotRun } from '../marks/mark.ts';
import { commentedLineSections, fixSections } from './text-annotations.ts';
import { type Colours, evidenceLines, wrap } from './text-evidence.ts';

const MAX_IDS_SHOWN = 3;
const MAX_CAUSES = 12;

export interface TextOptions {
  title: string;
  colour: boolean;
  /** The command that graded it, to which `--check` can be added. */
  command?: string;
  /** Shows each conversation whole. */
  full?: boolean;
  /** For final feedback. While a student is still working, the first causes are enough. */
  everyCause?: boolean;
  /** Points that only the instructor's run checks. */
  withheldPoints?: number;
}

/** Feedback for a person: the score by group, then each cause once. */
export function renderText(result: Result, options: TextOptions): string {
  const colours = picocolors.createColors(options.colour);
  const pending = result.pending > 0 ? `, with ${plural(result.pending, 'point')} still to be decided` : '';
  const hasTotal = result.checks.some(({ id }) => id === TOTAL_CHECK);
  const sections = [
    [colours.bold(`${printable(options.title)}: ${result.score} / ${result.maxScore}`) + pending],
    ...(hasTotal ? [] : [scoreTable(result.checks, colours)]),
  ];
  if (hasTotal && whyNotRun(result) !== undefined) {
    const where = result.problem ? [] : (result.checks.find(({ source }) => source)?.source ?? []);
    const lines = where.map((line) => printable(`${addressOf(line)} │ ${line.text.trim()}`));
    sections.push([...wrap(whyNotRun(result) ?? '', ''), ...lines]);
  }
  // Early, since an LMS takes only the start of a long comment.
  sections.push(...fixSections(result, colours), ...commentedLineSections(result, colours));
  if (result.notes.length > 0) sections.push(result.notes.flatMap((note) => wrap(`Note: ${note}`, '')));

  const causes = byCause(
    hasTotal ? { ...result, checks: result.checks.filter(({ id }) => id === LATE_CHECK) } : result,
  );
  const shown = options.everyCause ? causes : causes.slice(0, MAX_CAUSES);
  for (const [index, checks] of shown.entries()) sections.push(causeLines(index + 1, checks, result, options, colours));
  if (shown.length < causes.length)
    sections.push([`${causes.length - shown.length} more will be shown when these are fixed.`]);

  for (const { id, title, status, score, maxScore, marked } of result.checks) {
    if (id === TOTAL_CHECK)
      sections.push([`Your instructor gave the whole submission ${score}.`, ...commentLines(marked)]);
    else if (status === 'passed' && marked?.comment)
      sections.push([
        `${colours.green('✓')} ${printable(nameOfCheck({ id, title }))} (${score} / ${maxScore})`,
        ...commentLines(marked),
      ]);
  }
  if (causes.length === 0 && !hasTotal) sections.push([colours.green('Every check passed.')]);
  if (options.withheldPoints)
    sections.push([`Your instructor's run has hidden checks worth ${plural(options.withheldPoints, 'more point')}.`]);
  const rerun = causes.flat().find(({ status, runs, difference }) => status === 'failed' && (runs ?? difference));
  if (options.command && rerun && !options.full) {
    sections.push(['To rerun one check and see all its input:', `  ${printable(options.command)} --check ${rerun.id}`]);
  }
  return `${sections.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}

function scoreTable(checks: CheckResult[], colours: Colours): string[] {
  const groups = [...groupChecks(checks)];
  const width = Math.max(...groups.map(([name]) => name.length));
  return groups.map(([name, own]) => {
    const { maxScore, pending } = totalsOf(own);
    const has = (...statuses: string[]): boolean => own.some(({ status }) => statuses.includes(status));
    const mark = has('failed', 'skipped')
      ? colours.red('✗')
      : has('review', 'error')
        ? colours.yellow('?')
        : colours.green('✓');
    const score = String(sumPoints(own.map((check) => check.score)));
    return `  ${mark} ${name.padEnd(width)}  ${score.padStart(4)} / ${maxScore}${pending > 0 ? `  (${pending} to be decided)` : ''}`;
  });
}

/** Checks that went wrong in one way, or on the same line of output. A compile error comes first. */
function byCause(result: Result): CheckResult[][] {
  const causes = new Map<string, CheckResult[]>();
  for (const check of result.checks.filter(({ status }) => status !== 'passed')) {
    const problem = problemBehind(check, result);
    const sameLine = check.difference && failureKey({ ...check, message: '' });
    // A person's comment belongs under its own check.
    const own = check.marked && `marked ${check.id}`;
    const key = own ?? problem ?? sameLine ?? failureKey(check);
    causes.set(key, [...(causes.get(key) ?? []), { ...check, message: problem ?? check.message }]);
  }
  const order = ([first]: CheckResult[]): number =>
    first && problemBehind(first, result)
      ? 0
      : ['failed', 'skipped', 'error', 'review'].indexOf(first?.status ?? '') + 1;
  return [...causes.values()].sort((a, b) => order(a) - order(b));
}

function causeLines(
  number: number,
  checks: CheckResult[],
  result: Result,
  options: TextOptions,
  colours: Colours,
): string[] {
  const check = checks[0] as CheckResult;
  // One check's own hint may have nothing to do with a cause that it shares with others.
  const hint = checks.every((each) => each.hint) || check.difference ? check.hint : undefined;
  const isExtra = checks.every(({ extraCredit }) => extraCredit !== undefined);
  const missed = checks.map(({ score, maxScore, extraCredit }) =>
    isExtra ? (extraCredit ?? 0) - score : extraCredit === undefined ? maxScore - score : 0,
  );
  const points = plural(sumPoints(missed), isExtra ? 'extra point' : 'point');
  const lost = `${points} ${isExtra ? 'not earned' : 'lost'}`;
  const cost = {
    failed: lost,
    skipped: lost,
    review: `${points} for a person to decide`,
    error: `${points} held`,
    passed: '',
  }[check.status];
  const ids = checks.slice(0, MAX_IDS_SHOWN).map(({ id }) => id);
  const which =
    checks.length === 1
      ? nameOfCheck(check)
      : ids.join(', ') + (checks.length > ids.length ? ` and ${checks.length - ids.length} more` : '');
  const paint = check.status === 'failed' ? colours.red : colours.yellow;
  const evidence = evidenceLines(check, result.runs[check.runs?.[0] ?? -1], colours, options.full ?? false);
  return [
    `${paint(colours.bold(`${number}.`))} ${colours.bold(printable(which))} ${colours.dim(`(${cost})`)}`,
    ...(check.message ? wrap(check.message, '   ') : []),
    ...commentLines(check.marked),
    ...(evidence.length > 0 ? ['', ...evidence.map((line) => `   ${line}`.trimEnd())] : []),
    ...(hint ? ['', ...wrap(`Hint: ${hint}`, '   ').map(colours.cyan)] : []),
  ];
}

function commentLines(marked: CheckResult['marked']): string[] {
  if (!marked) return [];
  return marked.comment ? wrap(`Your instructor: ${marked.comment}`, '   ') : ['   Marked by your instructor.'];
}

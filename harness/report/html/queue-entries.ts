/** What one student adds to the review queue. */
import { type CheckResult, type GradedWork, isPending } from '../../core/result.ts';
import { isMarkedAsWhole, isStale, type Mark, needsMark } from '../../marks/mark.ts';
import { type Attachments, attachmentView } from './attachments.ts';
import { explanationView, messageView, runsView, statusBadge } from './check-view.ts';
import { checkTarget, wholeTarget } from './graded-work.ts';
import { html, type Markup } from './markup.ts';
import type { Evidence, MarkTarget } from './page-data.ts';

export interface QueueEntry {
  target: MarkTarget;
  title: string;
  /** The check's place in the assignment. */
  position: number;
}

/** The pending checks, and those whose mark was given to an earlier submission. */
export function queueEntries(work: GradedWork, ownMarks: Mark[]): QueueEntry[] {
  const { checks } = work.result;
  if (isMarkedAsWhole(work.result)) {
    return checks.some(isPending) ? [{ target: wholeTarget(work), title: 'Whole submission', position: -1 }] : [];
  }
  const stale = new Set(ownMarks.filter((mark) => isStale(mark, work.fingerprint)).map((mark) => mark.check));
  return checks.flatMap((check, position) =>
    needsMark(check, work.result) || stale.has(check.id)
      ? [{ target: checkTarget(work, check), title: check.title, position }]
      : [],
  );
}

export function evidenceFor(
  work: GradedWork,
  entries: QueueEntry[],
  attachments: Attachments,
  source: Markup,
): Evidence {
  const checks = entries.map(({ target, position }) => {
    const check = work.result.checks[position];
    const view = check ? checkEvidence(work, check, attachments) : wholeEvidence(work, attachments);
    return { check: target.check, view: view.toString() };
  });
  return { checks, source: source.toString() };
}

function wholeEvidence({ result }: GradedWork, attachments: Attachments): Markup {
  return html`<div class="callout failed">${messageView(result.problem ?? '')}</div>
<p>No check could run, so one mark gives the total.</p>
${[...attachments.keys()].map((path) => attachmentView(path, attachments, './'))}`;
}

function checkEvidence({ result }: GradedWork, check: CheckResult, attachments: Attachments): Markup {
  const problem = result.problem !== check.message && result.problem;
  const score = !isPending(check) && ` ${check.score} / ${check.maxScore}`;
  return html`${problem && html`<div class="callout failed">${messageView(problem)}</div>`}
${check.status !== 'review' && html`<p>The grader's verdict: ${statusBadge(check.status)}${score}</p>`}
${explanationView(check)}${check.attachments?.map((path) => attachmentView(path, attachments, './'))}
${runsView(check, result.runs, true)}`;
}

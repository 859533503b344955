/** What one student adds to the review queue. */
import { createHash } from 'node:crypto';
import { type CheckResult, causeOf, isPending } from '../../core/result.ts';
import { isMarkedAsWhole, needsMark, WHOLE_SUBMISSION, whyNotRun } from '../../marks/mark.ts';
import { type Attachments, attachmentView } from './attachments.ts';
import { explanationView, messageView, runsView, statusBadge } from './check-view.ts';
import { checkTarget, type MarkedWork, wholeTarget } from './graded-work.ts';
import { playButton } from './mark-controls.ts';
import { html, type Markup } from './markup.ts';
import type { Evidence, MarkTarget } from './page-data.ts';

export interface QueueEntry {
  target: MarkTarget;
  title: string;
  /** The check's place in the assignment. */
  position: number;
  /** `stale` has a mark that no longer counts. */
  state: 'open' | 'stale' | 'marked';
  cause?: string;
}

/** The checks that were left to a person, and those whose mark no longer counts. */
export function queueEntries(work: MarkedWork): QueueEntry[] {
  const { result } = work;
  const stale = new Set(work.returned);
  const hasStaleTotal = stale.has(WHOLE_SUBMISSION);
  const state = hasStaleTotal ? 'stale' : result.checks.some(isPending) ? 'open' : 'marked';
  const whole: QueueEntry = { target: wholeTarget(work), title: 'Whole submission', position: -1, state };
  if (isMarkedAsWhole(result) || (hasStaleTotal && whyNotRun(result) !== undefined)) return [whole];
  const entries = result.checks.flatMap((check, position): QueueEntry[] => {
    const wasLeft = check.marked !== undefined && isPending({ status: check.marked.was });
    if (!needsMark(check, result) && !stale.has(check.id) && !wasLeft) return [];
    const state = stale.has(check.id) ? 'stale' : wasLeft ? 'marked' : 'open';
    // What a marker is told to judge is the same for everyone, and says nothing of their work.
    const cause = check.forMarker ? undefined : causeKey(causeOf({ ...check, status: 'review' }));
    return [{ target: checkTarget(work, check), title: check.title, position, state, cause }];
  });
  return hasStaleTotal ? [whole, ...entries] : entries;
}

export function causeKey(cause: string): string {
  return createHash('sha256').update(cause).digest('base64').slice(0, 12);
}

export function evidenceFor(
  work: MarkedWork,
  entries: QueueEntry[],
  attachments: Attachments,
  source: Markup,
): Evidence {
  const checks = entries.map(({ target, position }) => {
    const check = work.result.checks[position];
    const view = check ? checkEvidence(work, check, attachments) : wholeEvidence(work, attachments);
    return { check: target.check, view: html`<p>${playButton(target.student, target.check)}</p>${view}`.toString() };
  });
  return { checks, source: source.toString() };
}

function wholeEvidence({ unmarked }: MarkedWork, attachments: Attachments): Markup {
  const problem = whyNotRun(unmarked);
  if (problem === undefined)
    return html`<p>This work can be run now, and the grader gives it ${unmarked.score} / ${unmarked.maxScore}.
Withdraw the total to let its checks count.</p>`;
  return html`<div class="callout failed">${messageView(problem)}</div>
<p>No check could run, so one mark gives the total.</p>
${[...attachments.keys()].map((path) => attachmentView(path, attachments, './'))}`;
}

function checkEvidence({ result }: MarkedWork, check: CheckResult, attachments: Attachments): Markup {
  const problem = result.problem !== check.message && result.problem;
  const was = check.marked?.was ?? check.status;
  const score = !check.marked && !isPending(check) && ` ${check.score} / ${check.maxScore}`;
  return html`${problem && html`<div class="callout failed">${messageView(problem)}</div>`}
${was !== 'review' && html`<p>The grader's verdict: ${statusBadge(was)}${score}</p>`}
${explanationView(check)}${check.attachments?.map((path) => attachmentView(path, attachments, './'))}
${runsView(check, result.runs, true)}`;
}

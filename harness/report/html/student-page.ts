import { type CheckResult, causeOf, groupChecks, isPending, sumPoints } from '../../core/result.ts';
import { isMarkedAsWhole, LATE_CHECK, TOTAL_CHECK, whyNotRun } from '../../marks/mark.ts';
import { type Attachments, attachmentView } from './attachments.ts';
import { explanationView, messageView, runsView, STATUS_LABELS, statusBadge } from './check-view.ts';
import { checkTarget, type MarkedWork, wholeTarget } from './graded-work.ts';
import { lateBadge, renderPage } from './layout.ts';
import { markButton, playButton } from './mark-controls.ts';
import { type Content, html, type Markup } from './markup.ts';
import { STUDENT_PAGE_ROOT } from './report-files.ts';

export function studentPage(work: MarkedWork, classTitle: string, attachments: Attachments, source: Markup): string {
  const { student, result, submission } = work;
  const problem = whyNotRun(result);
  const attached = [...new Set(result.checks.flatMap((check) => check.attachments ?? []))];
  const attachedViews = attached.map((path) => attachmentView(path, attachments, STUDENT_PAGE_ROOT));
  const notes = result.notes.map((note) => html`<li>${note}</li>`);
  const body = html`<div class="heading" id="heading" data-live>
<div><h1><bdi>${student.name}</bdi>${lateBadge(student)}</h1>
<p class="muted"><bdi>${student.id}</bdi> · <bdi>${submission.name}</bdi></p></div>
<p class="total"><strong>${result.score}</strong> / ${result.maxScore}
${result.pending > 0 && html`<span class="badge review">${result.pending} pending</span>`}</p></div>
${problem && html`<div class="callout failed">${messageView(problem)}</div>`}
${notes.length > 0 && html`<h2>Notes</h2><ul class="card notes">${notes}</ul>`}
${(problem || isMarkedAsWhole(result)) && wholeView(work)}
<div id="checks" data-live>${!isMarkedAsWhole(result) && checksView(work)}</div>
${attached.length > 0 && html`<h2 id="attachments">Attachments</h2>${attachedViews}`}
<h2>Source</h2>${source}`;
  return renderPage({ kind: 'student', heading: student.name, classTitle, body });
}

function wholeView(work: MarkedWork): Markup {
  const { checks } = work.result;
  const late = checks.find(({ id }) => id === LATE_CHECK);
  const comment = checks.find(({ id }) => id === TOTAL_CHECK)?.marked?.comment;
  return html`<div id="whole" data-live><h2>Total</h2><div class="card padded">
<p>The program could not be run as a whole, so one mark may give the total.</p>
${comment && messageView(comment)}<p>${markButton([wholeTarget(work)], 'Give a total')}</p>
${late && isMarkedAsWhole(work.result) && checkView(work, late, undefined)}</div></div>`;
}

function checksView(work: MarkedWork): Markup {
  const firstWithCause = new Map<string, CheckResult>();
  const groups = [...groupChecks(work.result.checks)].map(([group, checks]) => {
    const rows = checks.map((check) => {
      const canRepeat = check.status !== 'passed' && check.message !== '';
      const earlier = canRepeat ? firstWithCause.get(causeOf(check)) : undefined;
      if (canRepeat && !earlier) firstWithCause.set(causeOf(check), check);
      return checkView(work, check, earlier);
    });
    const passed = checks.filter((check) => check.status === 'passed').length;
    const open = passed < checks.length || checks.some((check) => check.marked);
    return html`<details class="card group" id="group-${group}"${open && html` open`}>
<summary><span class="title"><strong>${group}</strong>
<span class="muted">${passed} of ${checks.length} passed</span></span>${pointsView(checks)}</summary>${rows}</details>`;
  });
  return html`<h2>Checks</h2>${groups}`;
}

function checkView(work: MarkedWork, check: CheckResult, earlier: CheckResult | undefined): Markup {
  const { result } = work;
  const anchorOf = (target: CheckResult): string => `check-${result.checks.indexOf(target) + 1}`;
  const isProblem = check.message === result.problem;
  const open = !earlier && (check.marked !== undefined || check.status === 'failed' || isPending(check));
  const explanation: Content = earlier
    ? html`<p class="muted">Same cause as <a href="#${anchorOf(earlier)}">${earlier.title}</a>.</p>`
    : explanationView(isProblem ? { ...check, message: 'See the problem at the top of this page.' } : check);
  const questions = result.questions
    ?.filter(({ checks }) => checks.includes(check.id))
    .map(({ text }) => html`<p class="question">${text}</p>`);
  const badge = check.marked ? html`<span class="badge marked">Marked</span>` : statusBadge(check.status);
  const target = checkTarget(work, check);
  const button = isPending(check)
    ? markButton([target], 'Give a mark')
    : markButton([{ ...target, suggested: check.score }], 'Override');
  return html`<details class="check" id="${anchorOf(check)}"${open && html` open`}>
<summary>${badge}<span class="title">${check.title} ${check.id !== check.title && html`<code class="muted">${check.id}</code>`}
${check.hidden && html`<span class="badge">Hidden from students</span>`}</span>${pointsView([check])}</summary>
<div class="body">${markedView(check)}${explanation}${questions}${runsView(check, result.runs, false)}
${(check.attachments ?? []).length > 0 && html`<p><a href="#attachments">See the attachments</a></p>`}
<p class="actions">${button}${playButton(work.student.id, check.id)}</p></div></details>`;
}

function markedView({ marked }: CheckResult): Content {
  if (!marked) return undefined;
  return html`<div class="callout"><p><strong>Marked by a person.</strong>
The grader's verdict: ${STATUS_LABELS[marked.was].toLowerCase()}.</p>${messageView(marked.comment)}</div>`;
}

/** Not `totalsOf`: a group of penalties has to show its negative sum. */
function pointsView(checks: CheckResult[]): Markup {
  const score = checks.every(isPending) ? '?' : sumPoints(checks.map((check) => check.score));
  return html`<span class="points">${score} / ${sumPoints(checks.map((check) => check.maxScore))}</span>`;
}

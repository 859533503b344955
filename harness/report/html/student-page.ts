import { type CheckResult, causeOf, type GradedWork, groupChecks, isPending, sumPoints } from '../../core/result.ts';
import { isMarkedAsWhole } from '../../marks/mark.ts';
import { type Attachments, attachmentView } from './attachments.ts';
import { explanationView, messageView, runsView, STATUS_LABELS, statusBadge } from './check-view.ts';
import { checkTarget, wholeTarget } from './graded-work.ts';
import { lateBadge, markFormTemplate, renderPage } from './layout.ts';
import { asciiJson, type Content, html, type Markup } from './markup.ts';
import type { MarkTarget } from './page-data.ts';
import { STUDENT_PAGE_ROOT } from './report-files.ts';

export function studentPage(work: GradedWork, classTitle: string, attachments: Attachments, source: Markup): string {
  const { student, result, submission } = work;
  const attached = [...new Set(result.checks.flatMap((check) => check.attachments ?? []))];
  const attachedViews = attached.map((path) => attachmentView(path, attachments, STUDENT_PAGE_ROOT));
  const notes = result.notes.map((note) => html`<li>${note}</li>`);
  const body = html`<div class="heading">
<div><h1><bdi>${student.name}</bdi>${lateBadge(student)}</h1>
<p class="muted"><bdi>${student.id}</bdi> · <bdi>${submission.name}</bdi></p></div>
<p class="total"><strong>${result.score}</strong> / ${result.maxScore}
${result.pending > 0 && html`<span class="badge review">${result.pending} pending</span>`}</p></div>
${result.problem && html`<div class="callout failed">${messageView(result.problem)}</div>`}
${notes.length > 0 && html`<h2>Notes</h2><ul class="card notes">${notes}</ul>`}
${isMarkedAsWhole(result) ? wholeView(work) : checksView(work)}
${attached.length > 0 && html`<h2 id="attachments">Attachments</h2>${attachedViews}`}
<h2>Source</h2>${source}${markFormTemplate()}`;
  return renderPage({ kind: 'student', heading: student.name, classTitle, body });
}

function wholeView(work: GradedWork): Markup {
  const comment = work.result.checks[0]?.marked?.comment;
  return html`<h2>Total</h2><div class="card padded"><p>No check could run, so one mark gives the total.</p>
${comment && messageView(comment)}${markButton(wholeTarget(work), 'Give a total')}</div>`;
}

function checksView(work: GradedWork): Markup {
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
    return html`<details class="card group"${open && html` open`}>
<summary><span class="title"><strong>${group}</strong>
<span class="muted">${passed} of ${checks.length} passed</span></span>${pointsView(checks)}</summary>${rows}</details>`;
  });
  return html`<h2>Checks</h2>${groups}`;
}

function checkView(work: GradedWork, check: CheckResult, earlier: CheckResult | undefined): Markup {
  const { result } = work;
  const anchorOf = (target: CheckResult): string => `check-${result.checks.indexOf(target) + 1}`;
  const isProblem = check.message === result.problem;
  const open = !earlier && (check.marked !== undefined || check.status === 'failed' || isPending(check));
  const explanation: Content = earlier
    ? html`<p class="muted">Same cause as <a href="#${anchorOf(earlier)}">${earlier.title}</a>.</p>`
    : explanationView(isProblem ? { ...check, message: 'See the problem at the top of this page.' } : check);
  const badge = check.marked ? html`<span class="badge marked">Marked</span>` : statusBadge(check.status);
  const target = checkTarget(work, check);
  const button = isPending(check)
    ? markButton(target, 'Give a mark')
    : markButton({ ...target, suggested: check.score }, 'Override');
  return html`<details class="check" id="${anchorOf(check)}"${open && html` open`}>
<summary>${badge}<span class="title">${check.title} <code class="muted">${check.id}</code>
${check.hidden && html`<span class="badge">Hidden from students</span>`}</span>${pointsView([check])}</summary>
<div class="body">${markedView(check)}${explanation}${runsView(check, result.runs, false)}
${(check.attachments ?? []).length > 0 && html`<p><a href="#attachments">See the attachments</a></p>`}
${button}</div></details>`;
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

function markButton(target: MarkTarget, label: string): Markup {
  return html`<p><button type="button" data-target="${asciiJson(target)}">${label}</button></p>`;
}

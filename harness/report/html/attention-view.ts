import { plural } from '../../core/printable.ts';
import { type Content, clip, html, type Markup } from './markup.ts';
import { QUEUE_PAGE } from './report-files.ts';
import { studentLink } from './roster-view.ts';
import type { StudentSummary } from './summary.ts';

const IN_VIEW = 10;
const MAX_CHARACTERS = 200;

/** The students whom a person should look at, the gravest reasons first. Ordinary reviews are only counted. */
export function attentionView(students: StudentSummary[]): Markup {
  const rows = students
    .map((student) => ({ student, reasons: reasonsFor(student) }))
    .filter(({ reasons }) => reasons.some(Boolean))
    .sort((a, b) => a.reasons.findIndex(Boolean) - b.reasons.findIndex(Boolean))
    .map(
      ({ student, reasons }) =>
        html`<li>${studentLink(student.student)}<span>${reasons.filter(Boolean).join(' ')}</span></li>`,
    );
  const waiting = students.filter(({ queue }) => queue.some(({ state }) => state === 'open')).length;
  const rest = rows.slice(IN_VIEW);
  const list = (items: Content[]): Content => items.length > 0 && html`<ul class="card attention">${items}</ul>`;
  return html`<h2>Needs attention</h2>${list(rows.slice(0, IN_VIEW))}
${rest.length > 0 && html`<details class="more" id="more-attention"><summary>${rest.length} more</summary>${list(rest)}</details>`}
${waiting > 0 && html`<p>The <a href="./${QUEUE_PAGE}">review queue</a> has checks to mark for ${plural(waiting, 'student')}.</p>`}
${rows.length + waiting === 0 && html`<p class="muted">Nobody.</p>`}`;
}

function reasonsFor({
  student,
  problem,
  errors,
  queue,
  score,
  pending,
  lateness,
}: StudentSummary): (string | false | undefined)[] {
  const stale = queue.filter(({ state }) => state === 'stale').length;
  const cost = lateness?.penalty && `${plural(-lateness.penalty.score, 'point')} off by the policy`;
  const howLate = [lateness?.detail, cost].filter(Boolean).join(', ');
  return [
    problem && clip(problem, MAX_CHARACTERS),
    errors > 0 && !problem && `The grader failed on ${plural(errors, 'check')}.`,
    stale > 0 && `${plural(stale, 'mark')} to confirm: the work, the points or the verdict has changed since.`,
    lateness?.doubt && `This work ${lateness.doubt}.`,
    score === 0 && pending === 0 && !problem && 'Scores 0.',
    student.late && !lateness?.doubt && `Late${howLate && `: ${howLate}`}.`,
  ];
}

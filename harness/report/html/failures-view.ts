import { plural } from '../../core/printable.ts';
import { differenceView, messageView } from './check-view.ts';
import { markButton } from './mark-controls.ts';
import { html, type Markup } from './markup.ts';
import type { MarkTarget } from './page-data.ts';
import { studentLink } from './roster-view.ts';
import type { StudentSummary } from './summary.ts';

const MOST_FAILED = 8;
const CAUSES_IN_VIEW = 5;
const MAX_CAUSES = 50;

interface Tally<Value> {
  example: Value;
  students: StudentSummary[];
}

export function mostFailedView(students: StudentSummary[]): Markup {
  const tallies = tally(students, ({ failed }) => failed.map((check) => [check.id, check]));
  if (tallies.length === 0) return html`<p class="muted">No check failed.</p>`;
  const rows = tallies.slice(0, MOST_FAILED).map(
    ({
      example,
      students: failing,
    }) => html`<li><span>${example.title} ${example.id !== example.title && html`<code class="muted">${example.id}</code>`}</span>
<progress max="${students.length}" value="${failing.length}" aria-hidden="true"></progress>
<span class="points">${failing.length} of ${students.length}</span></li>`,
  );
  return html`<ol class="most-failed">${rows}</ol>`;
}

export function sharedCausesView(students: StudentSummary[]): Markup {
  const tallies = tally(students, ({ causes }) => causes.map(({ cause }) => [cause.key, cause]));
  const cards = tallies
    .filter((entry) => entry.students.length > 1)
    .slice(0, MAX_CAUSES)
    .map(
      ({ example, students: failing }) => html`<details class="card cause" id="cause-${example.key}">
<summary><span class="badge failed">${plural(failing.length, 'student')}</span>
<span class="title">${example.message.split('\n', 1)[0]} <span class="muted">${example.title}</span></span></summary>
<div class="body">${example.message.includes('\n') && messageView(example.message)}
${example.difference && differenceView(example.difference)}
<ul class="people">${failing.map(({ student }) => html`<li>${studentLink(student)}</li>`)}</ul>
<p>${markButton(targetsOf(example.key, failing), `Mark all ${failing.length}`)}</p></div></details>`,
    );
  if (cards.length === 0) return html`<p class="muted">No two students fail in the same way.</p>`;
  const rest = cards.slice(CAUSES_IN_VIEW);
  return html`${cards.slice(0, CAUSES_IN_VIEW)}
${rest.length > 0 && html`<details class="more" id="more-causes"><summary>${rest.length} more</summary>${rest}</details>`}`;
}

function targetsOf(key: string, failing: StudentSummary[]): MarkTarget[] {
  return failing.flatMap(({ student, fingerprint, causes }) =>
    (causes.find(({ cause }) => cause.key === key)?.checks ?? []).map((check) => ({
      ...check,
      student: student.id,
      fingerprint,
    })),
  );
}

/** The commonest first. The example and any tie follow the order of `students`. */
function tally<Value>(
  students: StudentSummary[],
  entriesOf: (student: StudentSummary) => [key: string, value: Value][],
): Tally<Value>[] {
  const tallies = new Map<string, Tally<Value>>();
  for (const student of students) {
    for (const [key, example] of entriesOf(student)) {
      if (!tallies.has(key)) tallies.set(key, { example, students: [] });
      tallies.get(key)?.students.push(student);
    }
  }
  return [...tallies.values()].sort((a, b) => b.students.length - a.students.length);
}

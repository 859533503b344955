import type { Totals } from '../../core/result.ts';
import type { Student } from '../../core/submission.ts';
import { lateBadge } from './layout.ts';
import { html, type Markup } from './markup.ts';
import { studentPagePath, urlOf } from './report-files.ts';
import type { StudentSummary } from './summary.ts';

export function studentLink({ id, name }: Student): Markup {
  return html`<a href="./${urlOf(studentPagePath(id))}"><bdi>${name || id}</bdi></a>`;
}

export function rosterView(students: StudentSummary[]): Markup {
  const groupNames = [...new Set(students.flatMap(({ groups }) => groups.map((group) => group.name)))];
  const numberHeading = (name: string): Markup =>
    html`<th scope="col" class="number"><button type="button">${name}</button></th>`;
  return html`<div class="card scrolls"><table class="roster">
<thead><tr><th scope="col" aria-sort="ascending"><button type="button">Name</button></th>
<th scope="col"><button type="button">Id</button></th>
${['Score', 'Pending', ...groupNames].map(numberHeading)}</tr></thead>
<tbody>${students.map((student) => rowView(student, groupNames))}</tbody></table></div>`;
}

function rowView({ student, score, pending, groups, queue }: StudentSummary, groupNames: string[]): Markup {
  const isStale = queue.some(({ state }) => state === 'stale');
  const cells = groupNames.map((name) => groupCell(groups.find((group) => group.name === name)));
  return html`<tr><th scope="row">${studentLink(student)}${lateBadge(student)}${isStale && html` <span class="badge review">Stale mark</span>`}</th><td class="muted">${student.id}</td>
<td class="number"><strong>${score}</strong></td>
<td class="number ${pending > 0 ? 'waiting' : 'muted'}">${pending}</td>${cells}</tr>\n`;
}

function groupCell(group: Totals | undefined): Markup {
  if (!group) return html`<td></td>`;
  const { score, maxScore, pending } = group;
  if (pending > 0) return html`<td class="number waiting">${score === 0 ? '?' : `${score} + ?`}</td>`;
  return html`<td class="number ${score < maxScore ? 'short' : 'muted'}">${score}</td>`;
}

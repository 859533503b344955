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

function rowView({ student, score, pending, groups }: StudentSummary, groupNames: string[]): Markup {
  const cells = groupNames.map((name) => {
    const group = groups.find((candidate) => candidate.name === name);
    return html`<td class="number ${group && group.score < group.maxScore ? 'short' : 'muted'}">${group?.score}</td>`;
  });
  return html`<tr><th scope="row">${studentLink(student)}${lateBadge(student)}</th><td class="muted">${student.id}</td>
<td class="number"><strong>${score}</strong></td>
<td class="number ${pending > 0 ? 'waiting' : 'muted'}">${pending}</td>${cells}</tr>\n`;
}

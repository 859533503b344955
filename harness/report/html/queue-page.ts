import { printable } from '../../core/printable.ts';
import type { ClassQuestion } from '../../marks/class-questions.ts';
import { renderPage } from './layout.ts';
import { asciiJson, html, type Markup } from './markup.ts';
import type { QueueItem } from './page-data.ts';
import { questionsView } from './questions-view.ts';
import { evidencePath, studentPagePath, urlOf } from './report-files.ts';
import type { StudentSummary } from './summary.ts';

const KEYS = [
  ['Enter', 'give this score'],
  ['F', 'full marks'],
  ['Z', 'zero'],
  ['C', 'comment'],
  ['N', 'next'],
  ['P', 'previous'],
  ['Ctrl+Z', 'undo'],
];

export function queuePage(classTitle: string, students: StudentSummary[], questions: ClassQuestion[]): string {
  const isDone = students.every(({ queue }) => queue.every(({ state }) => state === 'marked'));
  const open = questions.filter(({ choice }) => !choice);
  const done = html`<div class="heading"><h1>Nothing to review</h1></div>
<p>Every check is decided. To change a score, open the student's page and choose Override.</p>`;
  const body = html`<div id="summary" data-live>${isDone && open.length === 0 && done}</div>
${questionsView(open)}${queueView(orderedItems(students))}`;
  return renderPage({ kind: 'queue', heading: 'Review queue', classTitle, body });
}

/** By check and then by student, so that a person judges one kind of thing at a time. */
function orderedItems(students: StudentSummary[]): QueueItem[] {
  const entries = students.flatMap(({ student, queue }) => queue.map((entry) => ({ student, ...entry })));
  return entries
    .sort((a, b) => a.position - b.position)
    .map(({ student, target, title, cause }) => ({
      ...target,
      cause,
      title: printable(title),
      studentName: printable(student.name || student.id),
      pageUrl: urlOf(studentPagePath(student.id)),
      evidenceUrl: urlOf(evidencePath(student.id)),
    }));
}

function queueView(items: QueueItem[]): Markup {
  return html`<div id="queue" data-items="${asciiJson(items)}"${items.length === 0 && html` hidden`}>
<section class="panel card" aria-label="Mark">
<div aria-live="polite"><p class="muted" id="item-position"></p><h2 id="item-title"></h2>
<p><a id="item-student"></a> <span class="muted" id="item-id"></span></p></div>
<div id="item-form"></div>
<p class="actions bulk"><button type="button" id="mark-alike" hidden></button><button type="button" id="accept-all" hidden></button></p>
<ul class="keys">${KEYS.map(([key, action]) => html`<li><kbd>${key}</kbd> ${action}</li>`)}</ul>
<p id="focus-warning" class="callout review" hidden>The PDF has the keyboard. Click here to use the keys again.</p>
<div class="steps"><button type="button" id="previous">Previous</button>
<span id="progress" role="status"></span><button type="button" id="next">Next</button></div>
<select id="items" size="4" autocomplete="off" aria-label="Items to review"></select>
</section>
<section aria-label="Evidence">
<p id="done" class="callout passed" hidden>Every item has a mark.</p>
<div id="evidence"></div></section>
</div>`;
}

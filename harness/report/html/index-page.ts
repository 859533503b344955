import { plural } from '../../core/printable.ts';
import { hasScore } from '../../core/result.ts';
import type { ClassQuestion } from '../../marks/class-questions.ts';
import { attentionView } from './attention-view.ts';
import { distributionView } from './distribution-view.ts';
import { mostFailedView, sharedCausesView } from './failures-view.ts';
import { renderPage } from './layout.ts';
import { type Content, html, type Markup } from './markup.ts';
import { questionsView } from './questions-view.ts';
import { QUEUE_PAGE } from './report-files.ts';
import { rosterView } from './roster-view.ts';
import type { StudentSummary } from './summary.ts';

const WARNINGS_IN_VIEW = 8;

export interface Overview {
  warnings: string[];
  questions: ClassQuestion[];
  /** The files that go back to the LMS. */
  downloads: string[];
}

export function indexPage(
  classTitle: string,
  students: StudentSummary[],
  { warnings, questions, downloads }: Overview,
): string {
  const maxScore = students.reduce((most, student) => Math.max(most, student.maxScore), 0);
  const waiting =
    students.flatMap(({ queue }) => queue.filter(({ state }) => state !== 'marked')).length +
    questions.filter(({ choice }) => !choice).length;
  const anyPending = students.some(({ pending }) => pending > 0);
  const body = html`<div class="heading" id="heading" data-live><h1>Class report</h1>
<p class="actions">${downloads.map((name) => html`<a class="button" href="./${name}" download>${name}</a>`)}
${waiting > 0 && html`<a class="button primary" href="./${QUEUE_PAGE}">Review ${plural(waiting, 'item')}</a>`}</p></div>
<section id="attention" data-live>${attentionView(students)}${warningsView(warnings)}</section>
${questionsView(questions)}
<div id="figures" data-live><h2>The class</h2>${figuresView(students, maxScore)}
<div class="columns">
<section class="card padded"><h2>Scores</h2>${distributionView(students.filter(hasScore), maxScore)}
${anyPending && html`<p class="muted">Points that wait for review are not counted yet, nor are students who have no others.</p>`}</section>
<section class="card padded"><h2>Checks failed most</h2>${mostFailedView(students)}</section>
</div></div>
<section id="causes" data-live><h2>Students who fail in the same way</h2>${sharedCausesView(students)}</section>
<section id="students" data-live><h2>Students</h2>${rosterView(students)}</section>`;
  return renderPage({ kind: 'index', heading: 'Class report', classTitle, body });
}

function figuresView(students: StudentSummary[], maxScore: number): Markup {
  const scores = students
    .filter(hasScore)
    .map(({ score }) => score)
    .sort((a, b) => a - b);
  const middle = scores.slice(Math.floor((scores.length - 1) / 2), Math.floor(scores.length / 2) + 1);
  const meanOf = (values: number[]): Content => {
    const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
    return values.length === 0 ? '–' : html`${Math.round(mean * 10) / 10} <small>/ ${maxScore}</small>`;
  };
  const figures: [string, Content][] = [
    ['Students', students.length],
    ['Median', meanOf(middle)],
    ['Mean', meanOf(scores)],
    ['Full marks', scores.filter((score) => score >= maxScore).length],
    ['With points pending', students.filter(({ pending }) => pending > 0).length],
  ];
  const cards = figures.map(([name, value]) => html`<div class="card"><dt>${name}</dt><dd>${value}</dd></div>`);
  return html`<dl class="figures">${cards}</dl>`;
}

function warningsView(warnings: string[]): Content {
  if (warnings.length === 0) return undefined;
  // Sorted, because they are gathered in the order in which students happen to finish.
  const items = warnings.toSorted().map((warning) => html`<li>${warning}</li>`);
  return html`<details class="callout review warnings" id="warnings"${warnings.length <= WARNINGS_IN_VIEW && html` open`}>
<summary><strong>${plural(warnings.length, 'warning')}</strong></summary><ul>${items}</ul></details>`;
}

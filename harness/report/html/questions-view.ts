import { plural } from '../../core/printable.ts';
import type { ClassQuestion } from '../../marks/class-questions.ts';
import { asciiJson, type Content, html, type Markup } from './markup.ts';
import { studentPagePath, urlOf } from './report-files.ts';
import { runView } from './run-view.ts';

const MAX_NAMED = 5;

export function questionsView(questions: ClassQuestion[]): Content {
  if (questions.length === 0) return html`<section id="questions" data-live></section>`;
  const open = questions.filter(({ choice }) => !choice);
  const answered = questions.filter(({ choice }) => choice);
  return html`<section id="questions" data-live><h2>Questions</h2>
${open.length > 0 && html`<p class="muted">The grader could not read these. An answer serves every student who prints the same.</p>`}
${open.map(questionView)}
${answered.length > 0 && html`<details id="answered"><summary>${answered.length} answered</summary>${answered.map(questionView)}</details>`}
</section>`;
}

function questionView({ id, text, choices, choice, suggested, students, points, evidence }: ClassQuestion): Markup {
  const named = students
    .slice(0, MAX_NAMED)
    .map(
      (student, at) =>
        html`${at > 0 && ', '}<a href="${urlOf(studentPagePath(student.id))}"><bdi>${student.name || student.id}</bdi></a>`,
    );
  const more = students.length > MAX_NAMED && ` and ${students.length - MAX_NAMED} more`;
  const options = choices.map(
    (each, at) =>
      html`<label><input type="radio" name="${id}" autocomplete="off" value="${at}"${each === choice && html` checked`}> ${each}${each === suggested && html` <span class="muted">(suggested)</span>`}</label>`,
  );
  return html`<div class="card padded question" data-question="${asciiJson({ id, text, choices })}">
<fieldset><legend>${text}</legend>${options}</fieldset>
<p class="muted">${!choice && `It holds ${plural(points, 'point')} of `}${named}${more} · <code>${id}</code></p>
${evidence && runView(evidence, !choice)}</div>`;
}

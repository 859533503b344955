import type { Student } from '../../core/submission.ts';
import { TEMPLATES } from './mark-controls.ts';
import { html, type Markup } from './markup.ts';
import {
  CLASS_DATA,
  INDEX_PAGE,
  QUEUE_PAGE,
  SCRIPT,
  SIMILAR_PAGE,
  STUDENT_PAGE_ROOT,
  STYLESHEET,
} from './report-files.ts';

// No inline code, and no network but the desk that served it. Browsers disagree on whether 'self' covers files, hence `file:` as well.
const POLICY = [
  "default-src 'none'",
  ...['script', 'style', 'img', 'frame'].map((kind) => `${kind}-src 'self' file:`),
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

interface Page {
  kind: 'index' | 'queue' | 'similar' | 'student';
  heading: string;
  classTitle: string;
  body: Markup;
}

export function renderPage({ kind, heading, classTitle, body }: Page): string {
  const root = kind === 'student' ? STUDENT_PAGE_ROOT : './';
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${heading} · ${classTitle}</title>
<link rel="stylesheet" href="${root}${STYLESHEET}">
<script defer src="${root}${CLASS_DATA}"></script>
<script defer src="${root}${SCRIPT}"></script>
</head>
<body data-page="${kind}" data-root="${root}">
<header class="top">
<div class="bar">
<strong>${classTitle}</strong>
<nav aria-label="Report">
<a href="${root}${INDEX_PAGE}" aria-current="${kind === 'index' ? 'page' : 'false'}">Class</a>
<a href="${root}${QUEUE_PAGE}" aria-current="${kind === 'queue' ? 'page' : 'false'}">Review queue</a>
<a href="${root}${SIMILAR_PAGE}" aria-current="${kind === 'similar' ? 'page' : 'false'}">Similarity</a>
</nav>
<span id="unsaved" role="status"></span>
<button type="button" id="undo" disabled>Undo</button>
<button type="button" id="save">Save marks</button>
</div>
<p id="storage-warning" class="strip warning" role="alert" hidden>This browser is not storing your marks.
They are lost if you leave this page without choosing Save marks.</p>
<p id="save-error" class="strip warning" role="alert" hidden></p>
<p id="desk-problem" class="strip warning" role="alert" hidden></p>
<p id="next-step" class="strip" hidden><span id="next-step-text"></span> <code id="next-command"></code></p>
</header>
<main>${body}</main>${TEMPLATES}
</body>
</html>
`.toString();
}

export function lateBadge(student: Student): Markup | false {
  return student.late && html` <span class="badge review">Late</span>`;
}

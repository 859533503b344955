import { html, jsonScript, type Markup } from './markup.ts';
import type { PageData } from './page-data.ts';
import { CLASS_DATA, SCRIPT, STUDENT_PAGE_ROOT, STYLESHEET } from './report-files.ts';

// No inline code, and no network but the desk that served it. Browsers disagree on whether 'self' covers files, hence `file:` as well.
const POLICY = [
  "default-src 'none'",
  ...['script', 'style', 'frame'].map((kind) => `${kind}-src 'self' file:`),
  "img-src 'self' file: data:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

interface Page {
  data: PageData;
  heading: string;
  classTitle: string;
  /** For a page that the script does not draw. */
  body?: Markup;
}

export function renderPage({ data, heading, classTitle, body }: Page): string {
  const root = data.kind === 'student' ? STUDENT_PAGE_ROOT : './';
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
<body data-page="${data.kind}" data-root="${root}" data-title="${classTitle}">
<div id="app"></div>
${body ? html`<main>${body}</main>` : html`<noscript>This page needs JavaScript.</noscript>`}
${jsonScript('data', data)}
</body>
</html>
`.toString();
}

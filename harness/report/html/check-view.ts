/** The parts of one check, shared by a student's page, the queue and the class overview. */
import { plural } from '../../core/printable.ts';
import type { CheckResult, Difference, RunRecord, SourceLine, Status } from '../../core/result.ts';
import { highlight, type Span } from '../highlight.ts';
import { type Content, clip, html, type Markup, preformatted } from './markup.ts';
import { runView, typed } from './run-view.ts';

const MAX_RUNS = 8;
const MAX_CONTEXT_LINES = 12;
const MAX_SOURCE_LINES = 30;
const MAX_LINE_CHARACTERS = 400;
const MAX_MESSAGE_CHARACTERS = 4000;

export const STATUS_LABELS: Record<Status, string> = {
  passed: 'Passed',
  failed: 'Failed',
  skipped: 'Skipped',
  review: 'Review',
  error: 'Grader error',
};

export function statusBadge(status: Status): Markup {
  return html`<span class="badge ${status}">${STATUS_LABELS[status]}</span>`;
}

export function messageView(message: string): Content {
  return message !== '' && html`<p class="message">${clip(message, MAX_MESSAGE_CHARACTERS)}</p>`;
}

/** What went wrong, where, and what to try. */
export function explanationView({ message, difference, source, hint }: CheckResult): Content {
  return [
    messageView(message),
    difference && differenceView(difference),
    source && source.length > 0 && preformatted(source.slice(0, MAX_SOURCE_LINES).map(sourceLineView)),
    hint && html`<p class="hint"><strong>Hint</strong> ${hint}</p>`,
  ];
}

export function differenceView(difference: Difference): Markup {
  const { expected, actual } = highlight(difference);
  const context = difference.before.slice(-MAX_CONTEXT_LINES);
  return html`<div class="difference">
${difference.file && html`<p class="muted">In <code>${difference.file}</code></p>`}
${context.length > 0 && preformatted(context.map(contextLineView))}
<dl><dt>Expected</dt><dd class="expected">${expected.map(spanView)}</dd>
<dt>Actual</dt><dd class="actual">${actual.map(spanView)}</dd></dl></div>`;
}

export function runsView(check: CheckResult, runs: RunRecord[], open: boolean): Content {
  const own = (check.runs ?? []).flatMap((index) => runs[index] ?? []);
  const more = own.length - MAX_RUNS;
  return [
    own.slice(0, MAX_RUNS).map((run) => runView(run, open)),
    more > 0 && html`<p class="muted">The result file holds ${plural(more, 'more run')}.</p>`,
  ];
}

function spanView({ text, differs }: Span): Content {
  return differs ? html`<mark>${text}</mark>` : text;
}

function contextLineView(line: string): Content {
  const [, output = '', input] = /^(.*?)(?:«([^«]*)»)?$/s.exec(clip(line, MAX_LINE_CHARACTERS)) ?? [];
  return [output, input !== undefined && typed(input), '\n'];
}

function sourceLineView({ file, line, text }: SourceLine): Markup {
  return html`<span class="muted">${file}:${line}</span>  ${clip(text.trim(), MAX_LINE_CHARACTERS)}\n`;
}

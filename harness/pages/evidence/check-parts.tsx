/** The parts of one check, shared by a student's page, the queue and the class page. */

import type { ComponentChildren, VNode } from 'preact';
import { plural } from '../../core/printable.ts';
import type { Status } from '../../core/result.ts';
import { addressOf } from '../../core/result.ts';
import type { Span } from '../../report/highlight.ts';
import { MAX_RUNS_SHOWN, type ShownCheck, type ShownDifference, type WorkData } from '../../report/html/page-data.ts';
import { Fold } from '../parts/controls.tsx';
import { RunView, TypedInput } from './run.tsx';

const STATUS_LABELS: Record<Status, string> = {
  passed: 'Passed',
  failed: 'Failed',
  skipped: 'Skipped',
  review: 'Review',
  error: 'Grader error',
};

export function StatusBadge({ status }: { status: Status }): VNode {
  return <span class={`badge ${status}`}>{STATUS_LABELS[status]}</span>;
}

export function MessageText({ text }: { text: string }): VNode | null {
  return text === '' ? null : <p class="message">{text}</p>;
}

/** What went wrong, where, and what to try. */
export function CheckExplanation({ check: { message, contrast, source = [], hint } }: { check: ShownCheck }): VNode {
  return (
    <>
      <MessageText text={message} />
      {contrast && <Contrast difference={contrast} />}
      {source.length > 0 && (
        <pre>{source.map((line) => [<span class="muted">{addressOf(line)}</span>, `  ${line.text}\n`])}</pre>
      )}
      {hint && (
        <p class="hint">
          <strong>Hint</strong> {hint}
        </p>
      )}
    </>
  );
}

export function Contrast({ difference: { file, before, expected, actual } }: { difference: ShownDifference }): VNode {
  const spans = (line: Span[]): ComponentChildren =>
    line.map(({ text, differs }) => (differs ? <mark>{text}</mark> : text));
  const context = before.map((line) => {
    const [, output = '', input] = /^(.*?)(?:«([^«]*)»)?$/s.exec(line) ?? [];
    return [output, input !== undefined && <TypedInput input={input} />, '\n'];
  });
  return (
    <div class="difference">
      {file && (
        <p class="muted">
          In <code>{file}</code>
        </p>
      )}
      {context.length > 0 && <pre>{context}</pre>}
      <dl>
        <dt>Expected</dt>
        <dd class="expected">{spans(expected)}</dd>
        <dt>Actual</dt>
        <dd class="actual">{spans(actual)}</dd>
      </dl>
    </div>
  );
}

export function Runs({ check, work, startOpen }: { check: ShownCheck; work: WorkData; startOpen?: boolean }): VNode {
  const runs = (check.runs ?? []).flatMap((index) => work.result.runs[index] ?? []);
  const more = runs.length - MAX_RUNS_SHOWN;
  return (
    <>
      {runs.slice(0, MAX_RUNS_SHOWN).map((run) => (
        <Fold class="run" summary={run.title} startsOpen={startOpen}>
          <RunView run={run} />
        </Fold>
      ))}
      {more > 0 && <p class="muted">The result file holds {plural(more, 'more run')}.</p>}
    </>
  );
}

import picocolors from 'picocolors';
import { printable } from '../core/printable.ts';
import type { CheckResult, Difference, RunRecord } from '../core/result.ts';
import { addressOf } from '../core/result.ts';
import { highlight, type Span } from './highlight.ts';

export type Colours = ReturnType<typeof picocolors.createColors>;

const WIDTH = 100;
const MAX_LINE_LENGTH = 160;
const LINES_BEFORE_DIFFERENCE = 12;
const CONVERSATION_LINES = 18;
const FILE_LINES = 8;
const GUTTER = '         │ ';

/** Breaks a message into lines of a readable length. */
export function wrap(text: string, indent: string): string[] {
  const pattern = new RegExp(`.{1,${WIDTH - indent.length}}(?: +|$)|\\S+ *`, 'gu');
  return printable(text)
    .split('\n')
    .flatMap((line) => line.match(pattern) ?? [''])
    .map((line) => (indent + line).trimEnd());
}

/** The conversation up to what went wrong, the two lines side by side, and the student's own code. */
export function evidenceLines(
  check: CheckResult,
  run: RunRecord | undefined,
  colours: Colours,
  full: boolean,
): string[] {
  const { difference, source = [], attachments = [] } = check;
  const quote = (lines: string[], most: number): string[] => {
    const kept = full ? lines : lines.slice(-most);
    const shown = kept.map((line) => clip(line).replace(/«.*»$/, (typed) => colours.bold(colours.blue(typed))));
    return [...(kept.length < lines.length ? ['…'] : []), ...shown].map((line) => colours.dim(GUTTER) + line);
  };
  const lines: string[] = [];
  // After a round the grader goes on to look at the money, but what went wrong is in the round.
  const end = full || run?.ending || run?.lastRoll === undefined ? undefined : run.lastRoll + 1;
  const exchanges = run?.conversation.slice(0, end) ?? [];
  const conversation = exchanges
    .map(({ output, input }) => (input === undefined ? output : `${output}«${input}»\n`))
    .join('');
  const context = difference?.before ?? (conversation.trim() === '' ? [] : conversation.trimEnd().split(/\r?\n/));
  if (run && (context.length > 0 || difference)) {
    const legend =
      difference?.file ??
      `what the console showed${context.some((line) => line.endsWith('»')) || difference ? ', with typed input marked «like this»' : ''}`;
    lines.push(
      colours.dim(printable(`${run.title}: ${legend}`)),
      ...quote(context, difference ? LINES_BEFORE_DIFFERENCE : CONVERSATION_LINES),
    );
  }
  if (!run && difference) lines.push(...quote(difference.before, LINES_BEFORE_DIFFERENCE));
  if (difference) lines.push(...sideBySide(difference, colours));
  if (run?.dice?.length) lines.push(`The loaded dice: ${run.dice.map((faces) => faces.join('+')).join(', ')}`);
  for (const [name, after] of difference ? [] : Object.entries(run?.filesAfter ?? {}).slice(0, 3)) {
    const before = run?.filesBefore?.[name];
    const file = (when: string, text: string): string[] => [
      colours.dim(printable(`${name} ${when}`)),
      ...quote(text.trimEnd().split('\n'), FILE_LINES),
    ];
    if (!full && !check.message.includes(name)) continue;
    lines.push(
      ...(before === after
        ? file('(unchanged)', after)
        : [...(before === undefined ? [] : file('before', before)), ...file('after', after)]),
    );
  }
  for (const line of source) lines.push(`${colours.dim(printable(`${addressOf(line)} │`))} ${clip(line.text.trim())}`);
  return [...lines, ...attachments.map((path) => `To look at: ${printable(path)}`)];
}

function sideBySide(difference: Difference, colours: Colours): string[] {
  const { expected, actual } = highlight(difference);
  const row = (label: string, spans: Span[], paint: (text: string) => string): string[] => {
    const text = spans.map((span) => (span.differs ? colours.inverse(paint(span.text)) : span.text)).join('');
    const carets = spans
      .map((span) => (span.differs ? '^' : ' ').repeat([...span.text].length))
      .join('')
      .trimEnd();
    // Without colour, a row of carets does the pointing.
    const needsCarets = !colours.isColorSupported && spans.length > 1 && carets !== '';
    return [`${paint(label.padStart(8))} │ ${text}`, ...(needsCarets ? [GUTTER + carets] : [])];
  };
  return [...row('expected', expected, colours.green), ...row('yours', actual, colours.red)];
}

function clip(line: string): string {
  return printable(line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH)}…` : line);
}

/** One check's message, evidence and hint as plain text, for the formats that other programs show. */
export function plainDetails(check: CheckResult, runs: RunRecord[]): string {
  const evidence =
    check.status === 'passed'
      ? []
      : evidenceLines(check, runs[check.runs?.[0] ?? -1], picocolors.createColors(false), false);
  return [printable(check.message), evidence.join('\n'), check.hint ? printable(`Hint: ${check.hint}`) : '']
    .filter(Boolean)
    .join('\n\n');
}

import { diffArrays } from 'diff';
import type { LintFinding } from '../../languages/linter.ts';
import type { SourceText } from '../../syntax/node.ts';

/** Pairing takes the square of this, and no check has so many points to lose. */
const MAX_MOVED_LINES = 2000;
const MAX_QUOTED = 3;

/** Each line that a formatter changed, with what it should be. */
export function layoutFindings({ path, text }: SourceText, formatted: string): LintFinding[] {
  const advice = adviceByLine(text.split('\n'), formatted.split('\n'));
  return [...advice].map(([at, message]) => ({ file: path, line: at + 1, message }));
}

/** Lines are paired by all but their spaces, so that one `}` is not taken for another that is indented like it. */
function adviceByLine(before: string[], after: string[]): Map<number, string> {
  const bare = (lines: string[]): string[] => lines.map((line) => line.replace(/\s/g, ''));
  const parts = diffArrays(bare(before), bare(after), { maxEditLength: MAX_MOVED_LINES });
  if (!parts) {
    const kept = new Set(after);
    return new Map(before.flatMap((line, at) => (kept.has(line) ? [] : [[at, 'this line should be laid out anew']])));
  }
  const advice = new Map<number, string>();
  let [from, to] = [0, 0];
  for (const [index, { added, removed, count }] of parts.entries()) {
    if (added) {
      if (!parts[index - 1]?.removed)
        advice.set(Math.min(from, before.length - 1), `put ${quoted(after.slice(to, to + count))} before this line`);
      to += count;
    } else if (removed) {
      const next = parts[index + 1];
      const subject = count > 1 ? 'this line and those beside it' : 'this line';
      const said = next?.added
        ? `${subject} should be ${quoted(after.slice(to, to + next.count))}`
        : 'this line does not belong here';
      for (const end = from + count; from < end; from++) advice.set(from, said);
    } else {
      for (const end = from + count; from < end; from++, to++)
        if (before[from] !== after[to]) advice.set(from, `this line should be ${quoted(after.slice(to, to + 1))}`);
    }
  }
  return advice;
}

function quoted(lines: string[]): string {
  const first = lines.slice(0, MAX_QUOTED).map((line) => (line === '' ? 'an empty line' : `\`${line}\``));
  return first.join(', then ') + (lines.length > MAX_QUOTED ? ', and so on' : '');
}

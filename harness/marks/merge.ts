import { isNewer, type Mark, type Marks, markKey } from './mark.ts';

/** The newer mark wins. A tie goes to `base`, so that a score edited by hand survives a repeated import. */
export function mergeMarks(base: Marks, additions: Pick<Marks, 'marks' | 'replaced'>[]): Marks {
  const sources = [base, ...additions];
  const winners = new Map<string, Mark>();
  // Within one file, the lower of two entries is the later word.
  for (const mark of sources.flatMap((source) => source.marks.toReversed())) {
    if (isNewer(mark, winners.get(markKey(mark)))) winners.set(markKey(mark), mark);
  }
  const everyMark = sources.flatMap((source) => [...source.marks, ...(source.replaced ?? [])]);
  const losers = new Map(everyMark.map((mark) => [lineOf(mark), mark]));
  for (const winner of winners.values()) losers.delete(lineOf(winner));
  return {
    format: 1,
    assignment: base.assignment,
    marks: sorted(winners.values()),
    ...(losers.size > 0 && { replaced: sorted(losers.values()) }),
  };
}

/** One mark to a line, which suits both an editor and a diff. */
export function formatMarks({ format, assignment, marks, replaced }: Marks): string {
  const list = (entries: Mark[]): string =>
    entries.length === 0 ? '[]' : `[\n${entries.map((mark) => `    ${lineOf(mark)}`).join(',\n')}\n  ]`;
  const fields = [`"format": ${format}`, `"assignment": ${JSON.stringify(assignment)}`, `"marks": ${list(marks)}`];
  if (replaced) fields.push(`"replaced": ${list(replaced)}`);
  return `{\n  ${fields.join(',\n  ')}\n}\n`;
}

function lineOf({ student, check, score, comment, fingerprint, at }: Mark): string {
  return JSON.stringify({ student, check, score, comment, fingerprint, at }, null, 1).replace(/\n ?/g, ' ');
}

function sorted(marks: Iterable<Mark>): Mark[] {
  const keyed = [...marks].map((mark) => ({ mark, key: `${markKey(mark)}${mark.at}${lineOf(mark)}` }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ mark }) => mark);
}

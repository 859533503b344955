/** Rows that each carry a name from the input, as in a report, may come in any order. */
import { type Asker, type Objection, quoteLines } from './asker.ts';
import { type Line, type RunText, tally, tokensOf, wholeText } from './run-text.ts';

/** By name, which is a word of the input. Where that word has several numbers there, as in Exam 1 and Exam 2, one is part of it. */
export function namedRowsIn({ lines, source }: RunText): Map<string, Line> {
  const names = tally(source.match(/\p{L}+/gu) ?? []);
  const rows = new Map<string, Line>();
  for (const line of names.size < 2 ? [] : lines.filter(({ isPrompt, text }) => !isPrompt && /\d/.test(text))) {
    const word = tokensOf(line.text).find(({ text }) => names.has(text));
    if (!word) continue;
    const [numbered] = /^\p{L}+ ?\d+(?![.,]?\d)(?=.*\d)/u.exec(line.text.slice(word.at)) ?? [];
    const name = numbered && names.get(word.text) !== 1 && source.includes(numbered) ? numbered : word.text;
    // A name may come again in a summary.
    if (!rows.has(name)) rows.set(name, line);
  }
  return rows;
}

/** The names of each run of rows that stand together. Rows that take several lines each are all one table. */
function tablesOf(rows: Map<string, Line>, { lines }: RunText): string[][] {
  const tables: string[][] = [];
  let last = -2;
  for (const [name, line] of rows) {
    const at = lines.indexOf(line, Math.max(0, last));
    if (at > last + 1) tables.push([]);
    tables.at(-1)?.push(name);
    last = at;
  }
  return tables.some(({ length }) => length < 2) ? [[...rows.keys()]] : tables;
}

/** Puts a student's rows in the reference's order. Where that is not the input's order, sorting may be the task. */
export function alignRows(runText: RunText, reference: RunText, asker: Asker): Objection[] {
  const [wanted, own] = [namedRowsIn(reference), namedRowsIn(runText)];
  const [due, got] = [
    [...wanted.keys()].filter((name) => own.has(name)),
    [...own.keys()].filter((name) => wanted.has(name)),
  ];
  const [before, after] = [got, due].map((order) => order.map((name) => own.get(name) as Line)) as [Line[], Line[]];
  runText.lines = runText.lines.map((line) => after[before.indexOf(line)] ?? line);
  const isFree = (names: string[]): boolean => {
    const theirs = got.filter((name) => names.includes(name));
    const places = names
      .filter((name, at) => name !== theirs[at])
      .map((name) => runText.source.search(wholeText(name, 'u')));
    const isTogether = got.indexOf(theirs.at(-1) ?? '') - got.indexOf(theirs[0] ?? '') < theirs.length;
    return names.length === 0 || (isTogether && places.every((place, at) => place >= (places[at - 1] ?? place)));
  };
  const tables = tablesOf(wanted, reference).map((names) => names.filter((name) => own.has(name)));
  if (isFree(due) || tables.every(isFree)) return [];
  const fault = { expected: `the rows are ${quoteLines([...wanted.values()])}`, got: `printed ${quoteLines(before)}` };
  return asker.unless(
    ['order of rows'],
    `The reference sorts its rows, and the program ${fault.got}. Is any order allowed?`,
    'no',
    fault,
  );
}

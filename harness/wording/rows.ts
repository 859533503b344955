/** Rows that each carry a name from the input, as in a report, may come in any order. */
import { type Asker, type Objection, quoteLines } from './asker.ts';
import { type Line, type RunSheet, tokensOf } from './sheet.ts';

/** Puts a student's rows in the reference's order. Where that is not the input's order, sorting may be the task. */
export function alignRows(sheet: RunSheet, reference: RunSheet, asker: Asker): Objection[] {
  const names = new Set(sheet.source.match(/\p{L}+/gu));
  const rowsIn = ({ lines }: RunSheet): Map<string, Line> => {
    const rows = new Map<string, Line>();
    for (const line of names.size < 2 ? [] : lines.filter(({ isPrompt, text }) => !isPrompt && /\d/.test(text))) {
      const name = tokensOf(line.text).find(({ text }) => names.has(text))?.text;
      // A name may come again in a summary.
      if (name && !rows.has(name)) rows.set(name, line);
    }
    return rows;
  };
  const [wanted, own] = [rowsIn(reference), rowsIn(sheet)];
  const [due, got] = [
    [...wanted.keys()].filter((name) => own.has(name)),
    [...own.keys()].filter((name) => wanted.has(name)),
  ];
  const moved = due.filter((name, at) => name !== got[at]);
  const [before, after] = [got, due].map((order) => order.map((name) => own.get(name) as Line)) as [Line[], Line[]];
  sheet.lines = sheet.lines.map((line) => after[before.indexOf(line)] ?? line);
  if (String(moved) === String([...names].filter((name) => moved.includes(name)))) return [];
  const fault = { expected: `the rows are ${quoteLines([...wanted.values()])}`, got: `printed ${quoteLines(before)}` };
  return asker.unless(
    ['order of rows'],
    `The reference sorts its rows, and the program ${fault.got}. Is any order allowed?`,
    'no',
    fault,
  );
}

/** Rows that each carry a name from the input, as in a report, may come in any order. */
import { type Asker, type Finding, quoteLines } from './asker.ts';
import type { Recorded } from './key.ts';
import { type Line, numbersAmong, type Sheet, tokensOf } from './sheet.ts';

/** Puts a student's rows in the reference's order. Where that is not the input's order, sorting may be the task. */
export function alignRows(sheet: Sheet, reference: Sheet, { given, files = [] }: Recorded, asker: Asker): Finding[] {
  const names = [...new Set([...given, ...files].join('\n').match(/\p{L}+/gu))];
  const rowsIn = ({ lines }: Sheet): Map<string, Line> => {
    const rows = lines.flatMap((line): [string, Line][] => {
      const tokens = line.isPrompt || names.length < 2 ? [] : tokensOf(line.printed);
      const name = tokens.find(({ text }) => names.includes(text))?.text;
      return name && numbersAmong(tokens).length > 0 ? [[name, line]] : [];
    });
    // A name may come again in a summary.
    return new Map(rows.filter(([name], at) => rows.findIndex(([other]) => other === name) === at));
  };
  const [wanted, own] = [rowsIn(reference), rowsIn(sheet)];
  const [due, got] = [
    [...wanted.keys()].filter((name) => own.has(name)),
    [...own.keys()].filter((name) => wanted.has(name)),
  ];
  const moved = due.filter((name, at) => name !== got[at]);
  if (moved.length === 0) return [];
  const linesOf = (order: string[], rows: Map<string, Line>): Line[] => order.map((name) => rows.get(name) as Line);
  const [before, after] = [linesOf(got, own), linesOf(due, own)];
  sheet.lines = sheet.lines.map((line) => after[before.indexOf(line)] ?? line);
  if (moved.join() === names.filter((name) => moved.includes(name)).join()) return [];
  const fault = { expected: `the rows are ${quoteLines(linesOf(due, wanted))}`, got: `printed ${quoteLines(before)}` };
  const text = `The reference sorts its rows, and the program printed ${quoteLines(before)}. Is any order allowed?`;
  return asker.unless(['order of rows'], text, 'no', fault);
}

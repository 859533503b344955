import type { GradeColumn } from '../sheets/layout.ts';
import { plainWordsOf, squashed } from '../sheets/names.ts';

export interface ColumnChoice {
  assignmentNames: string[];
  column?: string;
}

/** Throws an error whose message completes "Cannot use the gradebook: …". */
export function chooseColumn(columns: GradeColumn[], { assignmentNames, column }: ColumnChoice): GradeColumn {
  if (columns.length === 0) throw new Error('it has no column for an assignment. Add it in the LMS and export again');
  const exact = columns.filter(({ header }) => header === column?.trim());
  const matches =
    exact.length > 0 ? exact : matchingColumns(columns, column === undefined ? assignmentNames : [column]);
  const candidates = matches.length > 0 || column !== undefined ? matches : columns;
  if (candidates.length === 1 && candidates[0]) return candidates[0];

  const wanted = `"${column ?? assignmentNames.at(-1) ?? ''}"`;
  const cause = matches.length > 1 ? `several columns match ${wanted}` : `no column matches ${wanted}`;
  const list = (matches.length > 1 ? matches : columns).map(({ header }) => `"${header}"`).join(', ');
  throw new Error(`${cause}. Pass --column with one of: ${list}`);
}

/** A title that is the name beats one that only contains it, such as "Dice Game Reflection". */
export function matchingColumns(columns: GradeColumn[], names: string[]): GradeColumn[] {
  const keys = names.map(squashed).filter((key) => key !== '');
  const equal = columns.filter(({ title }) => keys.includes(squashed(title)));
  if (equal.length > 0) return equal;
  return columns.filter(
    ({ title, header }) =>
      keys.some((key) => containsWords(title, key) || key === squashed(header)) || names.includes(lmsIdOf(header)),
  );
}

/** Whole words only, so that "Lab 1" is not found in "Lab 10". */
function containsWords(title: string, key: string): boolean {
  const words = plainWordsOf(title);
  return words.some((_, first) => {
    let run = '';
    for (let next = first; next < words.length && run.length < key.length; next += 1)
      run = squashed(`${run} ${words[next]}`);
    return run === key;
  });
}

function lmsIdOf(header: string): string {
  return /[(|](\d+)\)?$/.exec(header)?.[1] ?? header;
}

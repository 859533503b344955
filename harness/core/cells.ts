/** Finds the cells in a notebook's text, as `sourceTextOf` gives it. The pages use this too. */
import { hasExtension } from './paths.ts';

export const NOTEBOOK_EXTENSION = '.ipynb';
export const CELL_MARK = /^# %% cell (\d+)$/;

export function isNotebook(path: string): boolean {
  return hasExtension(path, [NOTEBOOK_EXTENSION]);
}

/** A code cell's number, and one of its lines. The line that opens it is 0. */
export interface CellPlace {
  number: number;
  line: number;
}

export function cellPlaces(lines: string[]): (CellPlace | undefined)[] {
  let place: CellPlace | undefined;
  return lines.map((text) => {
    const opened = CELL_MARK.exec(text);
    place = opened ? { number: Number(opened[1]), line: 0 } : place && { ...place, line: place.line + 1 };
    return place;
  });
}

export function cellAt(file: string, text: string, line: number): CellPlace | undefined {
  return isNotebook(file) ? cellPlaces(text.split('\n', line)).at(-1) : undefined;
}

/** Finds the boards and maps that a solution draws: rows of signs that change, and are always as many. */
import { groupBy } from '../core/remember.ts';
import { isConstant } from '../wording/run-text.ts';
import type { ReplyLine, StepReply } from './replies.ts';

const MAX_KINDS_OF_CELL = 4;
const FEWEST_CELLS = 6;

export interface Grid {
  cells: string[];
  lines: ReplyLine[];
}

/** "OOXO" is a row, and no word. */
function wordsIn({ printed }: ReplyLine): string[] {
  return (printed.match(/\p{L}+/gu) ?? []).filter(
    (word) => new Set(word).size > 2 || (/^.\p{Ll}$/u.test(word) && word[0] !== word[1]),
  );
}

/** Each sign of a line but for its words. A number is one sign, whatever it is, since a free square may show its own. */
export function cellsOf(line: ReplyLine): string[] {
  const bare = wordsIn(line).reduce((left, word) => left.replace(word, ''), line.printed);
  return [...bare.replace(/\d+/g, '0').replace(/\s|\uFE0F/g, '')];
}

/** The lines that are signs, with at most a word such as "Row" before them. */
export function drawnLines({ lines }: StepReply): ReplyLine[] {
  const isDrawn = (line: ReplyLine): boolean =>
    wordsIn(line).length <= 1 && cellsOf(line).length > 2 + 2 * wordsIn(line).length;
  return lines.filter((line) => !line.isEarly && !line.isPrompt && isDrawn(line));
}

/** For each reply that has the solution's board, its cells. The signs of a frame are the ones whose number never changes. */
export function gridsIn(replies: StepReply[]): Map<StepReply, Grid> {
  const drawings = replies.flatMap((reply) => {
    const lines = drawnLines(reply);
    return lines.length > 1 ? { reply, lines, signs: lines.flatMap(cellsOf) } : [];
  });
  const [alike = []] = [...groupBy(drawings, ({ signs }) => signs.length).values()].sort((a, b) => b.length - a.length);
  const kinds = [...new Set(alike.flatMap(({ signs }) => signs))].filter(
    (sign) => !isConstant(alike.map(({ signs }) => signs.filter((each) => each === sign).length)),
  );
  const grids = alike.map(({ reply, lines, signs }): [StepReply, Grid] => [
    reply,
    { lines, cells: signs.filter((each) => kinds.includes(each)) },
  ]);
  const isBoard =
    2 * alike.length > drawings.length &&
    kinds.length <= MAX_KINDS_OF_CELL &&
    (grids[0]?.[1].cells.length ?? 0) >= FEWEST_CELLS;
  return new Map(isBoard ? grids : []);
}

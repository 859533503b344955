/** Follows a board or a map through a student's steps. Any signs will do for its cells, if each keeps its meaning. */
import { type Fault, type Objection, quoteLines } from '../wording/asker.ts';
import { tally } from '../wording/run-text.ts';
import { type Fact, factOf, type JudgingContext, type Moment, rightFact } from './findings.ts';
import { cellsOf, drawnLines } from './grids.ts';
import type { ReplyLine } from './replies.ts';

/** A frame has more kinds of sign than this, but the commonest are the cells. */
const MAX_SIGNS = 8;

/** The program's sign for each of the solution's. */
type Legend = Map<string, string>;

export class GridJudge {
  readonly #judging: JudgingContext;
  /** It is absent where no signs fit most of the boards. */
  readonly #legend?: Legend;

  constructor(judging: JudgingContext) {
    this.#judging = judging;
    const due = judging.moments.filter(({ beat }) => beat.due.grid);
    const theirs = [...new Set(due.flatMap(({ beat }) => beat.due.grid?.cells ?? []))];
    const ours = [...tally(due.flatMap(({ reply }) => drawnLines(reply).flatMap(cellsOf)))].sort((a, b) => b[1] - a[1]);
    const signs = ours.slice(0, MAX_SIGNS).map(([sign]) => sign);
    // Between two kinds of mark, a free square may be left blank.
    if (theirs.length > 2) signs.push('');
    const fits = (legend: Legend): number => due.filter((moment) => shows(moment, legend)).length;
    const [best] = [...legendsOf(theirs, signs)]
      .map((legend) => ({ legend, fit: fits(legend) }))
      .sort((a, b) => b.fit - a.fit);
    this.#legend = best && 2 * best.fit > due.length ? best.legend : undefined;
  }

  judge(moment: Moment): Fact[] {
    const { grid } = moment.beat.due;
    if (!grid) return [];
    if (this.#legend && shows(moment, this.#legend)) return [rightFact('grid')];
    const drawn = drawnLines(moment.reply);
    const fault = {
      expected: `the board is ${rowsOf(grid.lines)}`,
      got: drawn.length > 0 ? `showed ${rowsOf(drawn)}` : 'does not show that',
    };
    return [factOf('grid', this.#legend && drawn.length > 0 ? [fault] : this.#ask(fault))];
  }

  /** One question stands for all the boards. It shows the one that is furthest from empty. */
  #ask(fault: Fault): Objection[] {
    const [{ moments, asker }, legend] = [this.#judging, this.#legend];
    const emptiness = ({ beat }: Moment): number => Math.max(...tally(beat.due.grid?.cells ?? []).values());
    const others = moments.filter((each) => each.beat.due.grid && !(legend && shows(each, legend)));
    const [{ beat, reply }] = others.sort((a, b) => emptiness(a) - emptiness(b)) as [Moment];
    const text = `Where the reference shows ${rowsOf(beat.due.grid?.lines ?? [])}, the program printed ${rowsOf(reply.lines)}. Is that right?`;
    return asker.unless(['grid', rowsOf(reply.lines)], text, 'no', fault);
  }
}

function rowsOf(lines: ReplyLine[]): string {
  return quoteLines(lines.map(({ printed }) => ({ text: printed })));
}

/** It may show the board more than once, as before a move and after it. */
function shows({ beat, reply }: Moment, legend: Legend): boolean {
  const signs = [...legend.values()];
  const wanted = (beat.due.grid?.cells ?? []).map((cell) => legend.get(cell)).join('');
  const got = drawnLines(reply)
    .flatMap(cellsOf)
    .filter((cell) => signs.includes(cell));
  return got.join('').endsWith(wanted);
}

function* legendsOf([first, ...rest]: string[], signs: string[]): Generator<Legend> {
  if (first === undefined) yield new Map();
  else
    for (const sign of signs)
      for (const legend of legendsOf(
        rest,
        signs.filter((each) => each !== sign),
      ))
        yield legend.set(first, sign);
}

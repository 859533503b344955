/** Follows the texts in a game: the items of a list, a word with blanks, and a word that is revealed. */
import { listed } from '../core/printable.ts';
import { groupBy } from '../core/remember.ts';
import { type Objection, quoteLines } from '../wording/asker.ts';
import { tally, wholeText } from '../wording/run-text.ts';
import { type Fact, factOf, type JudgingContext, LEFT_OUT, type Moment } from './findings.ts';
import { PICKED } from './messages.ts';
import { printedLines, type ReplyLine, type ShownText } from './replies.ts';
import { showsCells } from './spelling.ts';

const textsOf = (some: ShownText[]): string[] => some.map(({ text }) => text);
const linesIn = (some: { line: ReplyLine }[]): string => quoteLines(printedLines(some.map(({ line }) => line)));
const isLate = ({ line }: { line: ReplyLine }): boolean => !line.isEarly;

export class TextJudge {
  readonly #judging: JudgingContext;
  /** It shows its list with every menu, so a look has it twice. */
  readonly #isAlwaysListing: boolean;
  /** What the program usually puts beside a row, for each thing that the solution puts there. */
  readonly #trims = new Map<string, string>();

  constructor(judging: JudgingContext) {
    this.#judging = judging;
    const steps = judging.moments.filter(
      ({ beat }) => !beat.isLook && beat.after.lists[0]?.length && beat.next.includes(','),
    );
    this.#isAlwaysListing = steps.length > 0 && steps.every(({ reply }) => reply.texts.some(isLate));
    const rows = judging.moments.flatMap((moment) => trimsIn(moment));
    for (const [theirs, own] of groupBy(rows, (each) => each.theirs))
      this.#trims.set(theirs, [...tally(own.map(({ ours }) => ours))].sort((a, b) => b[1] - a[1])[0]?.[0] ?? '');
  }

  judge(moment: Moment): Fact[] {
    const { due } = moment.beat;
    // A bet changes nothing at once, as a search does, but it never finds a text.
    const isListing = this.#judging.moments.some(
      ({ beat }) => beat.option === moment.beat.option && beat.due.texts?.length,
    );
    const list = moment.beat.isLook || isListing ? due.texts : undefined;
    const marked = due.marked.flatMap((text) =>
      moment.reply.lines.some(({ printed }) => wholeText(text, 'iu').test(printed))
        ? []
        : { expected: `the output should have "${text}"`, got: 'does not print that' },
    );
    return [
      factOf('texts', [...(list ? this.#judgeList(list, moment) : this.#judgeOthers(moment)), ...marked]),
      ...(due.mask
        ? [factOf('mask', this.#judgeMask(due.mask, moment), Math.min(2, due.mask.text.replaceAll('_', '').length / 2))]
        : []),
      ...due.words.map((word, at) => ({
        isDraw: word.place === PICKED,
        ...factOf(
          `word ${at}`,
          this.#judgeWord(word, moment),
          word.place === PICKED ? 2 : moment.beat.closes ? 3 : 0,
          moment.beat.closes ? 0 : LEFT_OUT,
        ),
      })),
    ];
  }

  #judgeList(due: ShownText[], moment: Moment): Objection[] {
    const { beat, reply } = moment;
    const typed = beat.moves.map(({ text }) => text.trim().toLowerCase());
    const shown = reply.texts.filter((each) => isLate(each) && (beat.isLook || !typed.includes(each.text)));
    const [wanted, got] = [textsOf(due), textsOf(shown)];
    const beside = this.#isAlwaysListing ? beat.after.lists : [];
    const fair = [
      wanted,
      ...beside.flatMap((list) => [
        [...wanted, ...list],
        [...list, ...wanted],
      ]),
    ];
    if (fair.some((each) => each.join('\n') === got.join('\n'))) return this.#judgeTrims(moment);
    const expected =
      wanted.length > 0
        ? `the list is ${listed(due.map(({ text, line }) => `"${asPrinted(text, line)}"`))}`
        : 'the list is empty';
    const fault = {
      expected,
      got:
        shown.length > 0
          ? `showed ${quoteLines(shown.map(({ line }) => ({ text: line.printed })))}`
          : 'showed none of that',
    };
    if (String(wanted.toSorted()) !== String(got.toSorted())) return [fault];
    // Where its rows are numbered, their order is part of the answer.
    if (beat.due.numbers.some(({ row, token, line }) => row !== undefined && token.at < line.text.indexOf('\uE000')))
      return [fault];
    const text = `Where ${expected}, the program ${fault.got}. Is any order allowed?`;
    return this.#judging.asker.unless(
      ['order of a list', beat.kind],
      text,
      String(wanted) === String(wanted.toSorted()) ? 'no' : 'yes',
      fault,
    );
  }

  /** A mark beside a row, such as `[x]`, may be any mark, as long as the same rows have it. */
  #judgeTrims(moment: Moment): Objection[] {
    const kinds = [...this.#trims.keys()];
    return trimsIn(moment).flatMap(({ theirs, ours, due, own }) => {
      const twin = kinds.find((other) => other !== theirs && this.#trims.get(other) === ours);
      const isAlike = this.#trims.get(theirs) === ours;
      if (twin === undefined || (isAlike && kinds.indexOf(twin) > kinds.indexOf(theirs))) return [];
      const fault = { expected: `the row is ${linesIn([due])}`, got: `printed ${linesIn([own])}` };
      const text = `Where ${fault.expected}, the program ${fault.got}, as it does for other rows. Is that right?`;
      return isAlike ? this.#judging.asker.unless(['row', theirs, ours], text, 'no', fault) : [fault];
    });
  }

  /** Any step may name what was on the list before it, or is after it. */
  #judgeOthers({ beat, reply }: Moment): Objection[] {
    const { before, after, moves } = beat;
    if (
      after.lists.length === 0 ||
      (moves.length > 0 && before.lists.length === 0) ||
      (beat.closes && moves.length === 1)
    )
      return [];
    const fair = [
      ...before.lists.flat(),
      ...after.lists.flat(),
      ...textsOf(beat.reply.texts),
      ...moves.map(({ text }) => text.trim().toLowerCase()),
    ];
    const wrong = reply.texts.filter(({ text }) => !fair.includes(text));
    const [first] = wrong;
    return first && this.#isAlwaysListing
      ? [{ expected: `"${asPrinted(first.text, first.line)}" is not on the list`, got: `showed ${linesIn(wrong)}` }]
      : [];
  }

  #judgeMask(due: ShownText, moment: Moment): Objection[] {
    const shows = ({ beat, reply }: Moment): boolean =>
      reply.masks.some(({ text }) => text === beat.due.mask?.text) ||
      reply.lines.some(({ printed }) => !!beat.due.mask && showsCells(printed, beat.due.mask.text));
    if (shows(moment)) return [];
    const { beat, reply, previous } = moment;
    const isDrawing = ({ text }: ShownText): boolean => !/[^_]/.test(text) && text.length !== due.text.length;
    const others = reply.masks.filter((each) => isLate(each) && !isDrawing(each));
    const fault = {
      expected: `the word is "${[...due.text].join(' ')}"`,
      got: others.length > 0 ? `showed ${linesIn(others)}` : 'does not show that',
    };
    const isEverShown = this.#judging.moments.some(shows);
    const isAsBefore = !previous || (previous.beat.due.mask?.text ?? due.text) === due.text;
    if (isEverShown && (beat.closes || (isAsBefore && !others.some(({ text }) => /[^_]/.test(text))))) return [];
    if (isEverShown || others.length > 0) return [fault];
    const text = `Where the reference prints ${linesIn([due])}, the program printed ${quoteLines(printedLines(reply.lines))}. Is that right?`;
    const opening = this.#judging.moments[0]?.reply.clauses.map(({ key }) => key) ?? [];
    return this.#judging.asker.unless(['mask', ...opening], text, 'no', fault);
  }

  #judgeWord(due: ShownText & { place: string }, moment: Moment): Objection[] {
    const sorted = (text: string): string => [...text].sort().join('');
    const shows = ({ beat, reply }: Moment, { text }: ShownText): boolean =>
      reply.words.some((each) => (beat.closes ? each.text === text : sorted(each.text) === sorted(text))) ||
      reply.lines.some(
        ({ printed }) =>
          !printed.includes('_') &&
          text.length > 1 &&
          (wholeText(text, 'iu').test(printed) || showsCells(printed, text)),
      );
    if (shows(moment, due)) return [];
    const isEverShown = this.#judging.moments.some((each) =>
      each.beat.due.words.some((word) => word.place === due.place && word.text.length > 2 && shows(each, word)),
    );
    const late = moment.reply.lines.filter(({ isEarly, isPrompt }) => !isEarly && !isPrompt);
    const fault = {
      expected: `the answer is ${linesIn([due])}`,
      got: `printed ${quoteLines(printedLines(late.slice(-4)))}`,
    };
    if (isEverShown) return due.text.length > 2 ? [fault] : [];
    const text = `The reference prints ${linesIn([due])}, and the program does not show "${due.text}". Is that allowed?`;
    return this.#judging.asker.unless(['word', due.place], text, moment.beat.closes ? 'no' : 'yes', fault);
  }
}

function asPrinted(text: string, { printed }: ReplyLine): string {
  return wholeText(text, 'iu').exec(printed)?.[0] ?? text;
}

/** For each row of a look, what stands on its line but for the text and numbers. */
function trimsIn({ beat, reply }: Moment): { theirs: string; ours: string; due: ShownText; own: ShownText }[] {
  const trimOf = ({ line }: ShownText): string => line.text.replace(/[\d\s.,]/g, '');
  const isAlone = (row: ShownText, all: ShownText[]): boolean =>
    all.every((each) => each === row || each.line !== row.line);
  return (beat.isLook ? (beat.due.texts ?? []) : []).flatMap((due) => {
    const own = reply.texts.find(({ text }) => text === due.text);
    const isRow = own && isAlone(own, reply.texts) && isAlone(due, beat.reply.texts);
    return isRow ? { theirs: trimOf(due), ours: trimOf(own), due, own } : [];
  });
}

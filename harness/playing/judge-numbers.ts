/** Follows the solution's numbers through a student's steps. Showing a right one more often is fine, and a wrong one is not. */
import { groupBy } from '../core/remember.ts';
import { isWithin } from '../matching/numbers.ts';
import { type Fault, type Objection, quoteLines } from '../wording/asker.ts';
import { isConstant, tally, valuesAmong } from '../wording/run-text.ts';
import { isAlike, isSameWord, overlap } from '../wording/words.ts';
import type { KnownNumber, Variable } from './expected.ts';
import { type Fact, factOf, type JudgingContext, LEFT_OUT, type Moment } from './findings.ts';
import { numbersTyped } from './playbook.ts';
import { printedLines, type ReplyLine, type ShownNumber } from './replies.ts';
import { countsAlike, senseOfLabel, spellsNumber } from './senses.ts';
import { THE_END } from './steps.ts';

/** A place that holds a variable this often, with no label to say so, is asked about where it does not. */
const MOSTLY = 0.75;
/** One that holds it less often has the right value by chance. */
const BY_CHANCE = 0.3;

type Sighting = ShownNumber & { moment: Moment };

export class NumberJudge {
  readonly #judging: JudgingContext;
  readonly #places: Map<string, Sighting[]>;
  readonly #shares = new Map<string, number[]>();

  constructor(judging: JudgingContext) {
    this.#judging = judging;
    const all = judging.moments.flatMap((moment) => moment.reply.numbers.map((each) => ({ ...each, moment })));
    this.#places = groupBy(all, ({ place }) => place);
  }

  judge(moment: Moment): Fact[] {
    const { beat } = moment;
    const held = new Map<KnownNumber, ShownNumber>();
    const facts = beat.due.numbers.map((due, at) => {
      const holder = this.#holderOf(due, moment, [...held.values()]);
      if (holder) held.set(due, holder);
      const proof = due.variable.isDrawn ? (Number(due.token.value) > 12 ? 3 : 1) : 0;
      const isLeftOut =
        !holder &&
        !beat.isLook &&
        !beat.due.texts &&
        proof === 0 &&
        !this.#isEverShown(due.variable) &&
        this.#hasOtherAnswer(moment);
      const objections = holder ? [] : this.#judgeMissing(due, moment);
      return {
        ...factOf(`number ${at}`, objections, proof, isLeftOut ? LEFT_OUT : 0),
        isDraw: due.variable.isDrawn && beat.hasDrawn,
      };
    });
    const more = [
      ...this.#judgeOrder(held, moment),
      ...this.#judgeLabels(held, moment),
      ...this.#judgeExtras(moment, held),
    ];
    return more.length > 0 ? [...facts, factOf('other numbers', more)] : facts;
  }

  #fits({ token, variable }: KnownNumber, { token: own, line }: ShownNumber): boolean {
    const [wanted, got, { tolerance }] = [Number(token.value), Number(own.value), this.#judging];
    // The zero before a phone number or the seconds of 3:05 is part of it.
    if (/^0\d/.test(token.text) && (variable.isRecalled || /\d:$/.test(line.text.slice(0, own.at))))
      return own.text === token.text;
    if (
      wanted === got ||
      (variable.isRecalled && wanted === -got) ||
      (tolerance !== undefined && isWithin(wanted, got, tolerance))
    )
      return true;
    // "Score 2-1" has no sign, and a sum of cents may come out as 70.30000000000001.
    const places = Math.min(variable.places, Math.max(own.places, 2));
    return Math.abs(wanted - got) <= (variable.places > 0 ? 0.5001 * 10 ** -places : 1e-6);
  }

  /** The solution's value for a variable, at the time that a number was shown. */
  #truthFor(
    variable: Variable,
    { moment: { beat }, line, row }: Sighting,
    isBefore: boolean = line.isEarly,
  ): KnownNumber[] {
    // An action's result may stand beside the name of what it was done to.
    const isInRow = (each: KnownNumber): boolean => each.row === row || (each.row === undefined && !variable.isState);
    return (isBefore ? beat.before : beat.after).numbers.filter((each) => each.variable === variable && isInRow(each));
  }

  /** For each time that the variable is known: 1 if the place holds it. */
  #record(place: string, variable: Variable, isBefore?: true): number[] {
    const key = `${place} ${variable.id} ${isBefore}`;
    const record =
      this.#shares.get(key) ??
      (this.#places.get(place) ?? []).flatMap((each) => {
        const truth = this.#truthFor(variable, each, isBefore);
        return truth.length > 0 ? Number(truth.some((known) => this.#fits(known, each))) : [];
      });
    this.#shares.set(key, record);
    return record;
  }

  #agreement(place: string, variable: Variable, isBefore?: true): number {
    const record = this.#record(place, variable, isBefore);
    return record.filter(Boolean).length / (record.length || 1);
  }

  /** Behaviour alone shows that its place is a variable's. */
  #follows(number: ShownNumber, variable: Variable): boolean {
    const { length } = this.#record(number.place, variable);
    const isOftenKnown = length > 3 && 2 * length >= (this.#places.get(number.place)?.length ?? 0);
    return isOftenKnown && this.#agreement(number.place, variable) >= MOSTLY && !this.#isSteady(number);
  }

  /** It always repeats its step's input, shows what was so before the step, or shows something else that is known. */
  #isExplained({ place }: ShownNumber, variable: Variable, { beat }: Moment): boolean {
    const own = this.#places.get(place) ?? [];
    const isEcho = own.every(({ token, moment }) => numbersTyped(moment.beat).includes(Math.abs(Number(token.value))));
    const isDrawn = own.every(({ token, moment }) => moment.beat.drawn.includes(Number(token.value)));
    const others = beat.after.numbers.map((each) => each.variable).filter((each) => each !== variable);
    const agreement = this.#agreement(place, variable);
    return (
      isEcho ||
      isDrawn ||
      (!beat.isLook && this.#agreement(place, variable, true) === 1) ||
      others.some((other) => this.#agreement(place, other) > Math.max(agreement, MOSTLY))
    );
  }

  #holderOf(due: KnownNumber, moment: Moment, taken: ShownNumber[]): ShownNumber | undefined {
    const { variable } = due;
    const offered = this.#near(due, moment).filter((each) => !taken.includes(each));
    const rank = (each: ShownNumber): number =>
      this.#agreement(each.place, variable) +
      naming(each, variable) / 2 -
      Number(each.line.isEarly) -
      Number(each.isInPrompt) / 4;
    const isOnlyOne = moment.beat.isLook && moment.reply.numbers.length === 1;
    const [holder] = offered
      .filter(
        (each) =>
          this.#fits(due, each) &&
          this.#agreement(each.place, variable) >=
            (each.line.isEarly ? 1 : isOnlyOne || naming(each, variable) > 0 ? 0 : BY_CHANCE),
      )
      .sort((a, b) => rank(b) - rank(a));
    if (!holder || variable.isList) return holder;
    if (this.#follows(holder, variable) && this.#agreement(holder.place, variable) === 1) return holder;
    // The right value may be there by chance, beside a wrong one in the variable's own place.
    const isOutranked = offered.some(
      (each) =>
        !this.#fits(due, each) &&
        !each.line.isEarly &&
        !this.#isSteady(each) &&
        rank(each) > rank(holder) + 0.2 &&
        !this.#isExplained(each, variable, moment),
    );
    return isOutranked ? undefined : holder;
  }

  /** A row's numbers stand on the line of its text, or on the next. */
  #near({ row }: KnownNumber, { reply }: Moment): ShownNumber[] {
    if (row === undefined) return reply.numbers;
    const own = reply.numbers.filter((each) => each.row === row);
    const below = reply.texts.flatMap(({ text, line }) => (text === row ? reply.lines.indexOf(line) + 1 : []));
    const isBelow = (each: ShownNumber): boolean =>
      each.row === undefined && below.includes(reply.lines.indexOf(each.line)) && !each.isInPrompt;
    return own.length > 0 ? own : reply.numbers.filter(isBelow);
  }

  #judgeMissing(due: KnownNumber, moment: Moment): Objection[] {
    const [{ variable, token, row }, { beat, reply }] = [due, moment];
    // The list itself is what is wrong.
    if (row !== undefined && !reply.texts.some(({ text }) => text === row)) return [];
    const expected = `${variable.name}${row === undefined ? '' : ` for "${row}"`} is ${plainly(token.text)}`;
    const late = this.#near(due, moment).filter((each) => !each.line.isEarly && !each.isInPrompt);
    const rivals = late.filter(
      (each) =>
        !this.#fits(due, each) &&
        (beat.isLook || naming(each, variable) === 2 || !this.#isExplained(each, variable, moment)),
    );
    const isOwn = (each: ShownNumber): boolean => naming(each, variable) >= 1 || this.#follows(each, variable);
    const isOnlyAnswer = (beat.isLook && beat.due.numbers.length === 1) || row !== undefined;
    const wrong =
      rivals.filter(isOwn).sort((a, b) => naming(b, variable) - naming(a, variable))[0] ??
      (isOnlyAnswer ? rivals.at(-1) : undefined);
    // What an action prints beside the state, such as the number of a receipt, may be the solution's own idea.
    const isAside = !beat.isLook && !beat.hasDrawn && Boolean(beat.changes?.length) && beat.after.lists.length > 0;
    if (wrong && (!isAside || naming(wrong, variable) === 2 || this.#isEverShown(variable))) {
      const isPlain = beat.due.numbers.length === 1 && reply.numbers.length === 1;
      return [
        { expected, got: `showed ${isPlain ? plainly(wrong.token.text) : quoteLines(printedLines([wrong.line]))}` },
      ];
    }
    if (this.#showsAsDrawing(due, moment) || reply.clauses.some(({ text }) => spellsNumber(text, Number(token.value))))
      return [];
    const isShownElsewhere = this.#isEverShown(variable);
    const isAsBefore =
      beat.moves.length === 0 ||
      beat.before.numbers.some(
        (each) => each.variable === variable && each.row === row && each.token.value === token.value,
      );
    const isRunning = this.#judging.moments.some(
      (each) => !each.beat.closes && each.beat.due.numbers.some((other) => other.variable === variable),
    );
    if (!due.isMarked && isShownElsewhere && !beat.isLook && (isAsBefore || (beat.closes && isRunning))) return [];
    const lines = printedLines(
      (rivals.length > 0 ? rivals : reply.clauses).map(({ line }) => line).filter(({ isPrompt }) => !isPrompt),
    );
    const fault: Fault = { expected, got: lines.length > 0 ? `printed ${quoteLines(lines)}` : 'does not show that' };
    if (due.isMarked || (isOnlyAnswer && beat.isLook && row === undefined && token.value !== 0)) return [fault];
    const theirs = quoteLines(printedLines([due.line]));
    const [wording, text] = isShownElsewhere
      ? [
          rivals.map(({ place }) => place),
          `Where the reference prints ${theirs}, the program ${fault.got}. Is that right?`,
        ]
      : [
          ['never'],
          `The reference prints ${theirs}, and the program does not show ${valuesAmong(due.line.tokens).length > 1 ? 'all of that' : 'that number'}. Is that allowed?`,
        ];
    const about = due.line.tokens
      .flatMap(({ kind, text: word }) => (kind === 'word' ? word.toLowerCase() : []))
      .join(' ');
    return this.#judging.asker.unless(
      ['shown', about, ...wording],
      text,
      isShownElsewhere || beat.next === THE_END || beat.isLook || !this.#hasOtherAnswer(moment) ? 'no' : 'yes',
      fault,
    );
  }

  /** Something besides one number shows what the step has done. */
  #hasOtherAnswer({ beat: { due, messages, after } }: Moment): boolean {
    return due.numbers.length + messages.length + Number(!!(due.mask ?? due.grid) || after.lists.length > 0) > 1;
  }

  #isEverShown(variable: Variable): boolean {
    return [...this.#places.values()].some(
      ([first]) =>
        first &&
        !this.#isSteady(first) &&
        this.#agreement(first.place, variable) > 0.5 &&
        (naming(first, variable) > 0 ||
          this.#follows(first, variable) ||
          (this.#places.get(first.place)?.length ?? 0) <= 2 * this.#record(first.place, variable).length),
    );
  }

  #isSteady({ place }: ShownNumber): boolean {
    const own = this.#places.get(place) ?? [];
    return own.length > 1 && isConstant(own.map(({ token }) => token.value));
  }

  /** Lives may be a row of hearts. */
  #showsAsDrawing({ variable, token }: KnownNumber, { reply }: Moment): boolean {
    const counts = ({ lines }: Moment['reply'], sign: string): number[] =>
      lines.flatMap(({ text }) => (text.includes(sign) ? text.split(sign).length - 1 : []));
    const signs = new Set(reply.lines.flatMap(({ text }) => text.match(/<3|[^\s\p{L}\d\p{M}]/gu) ?? []));
    const others = this.#judging.moments.flatMap((each) => {
      const due = each.beat.due.numbers.find((known) => known.variable === variable);
      return due ? { value: Number(due.token.value), reply: each.reply } : [];
    });
    const follows = (sign: string): boolean =>
      others.filter((each) => counts(each.reply, sign).includes(each.value)).length > others.length / 2;
    return (
      !isConstant(others.map(({ value }) => value)) &&
      [...signs].some((sign) => counts(reply, sign).includes(Number(token.value)) && follows(sign))
    );
  }

  /** The numbers of a look's list have an order. */
  #judgeOrder(held: Map<KnownNumber, ShownNumber>, { beat, reply }: Moment): Objection[] {
    const listed = beat.isLook ? [...held].filter(([{ variable }]) => variable.isList) : [];
    const isMixed = [...groupBy(listed, ([{ variable }]) => variable).values()].some((own) => {
      const ours = own.toSorted(([, a], [, b]) => reply.numbers.indexOf(a) - reply.numbers.indexOf(b));
      return ours.some(([known], at) => known.token.value !== own[at]?.[0].token.value);
    });
    if (!isMixed) return [];
    const linesOf = (lines: ReplyLine[], all: ReplyLine[]): string =>
      quoteLines(printedLines(all.filter((line) => lines.includes(line))));
    const fault = {
      expected: `the list is ${linesOf(
        listed.map(([{ line }]) => line),
        beat.reply.lines,
      )}`,
      got: `showed ${linesOf(
        listed.map(([, { line }]) => line),
        reply.lines,
      )}`,
    };
    const text = `Where ${fault.expected}, the program ${fault.got}. Is any order allowed?`;
    return this.#judging.asker.unless(['order of a list', beat.kind], text, 'no', fault);
  }

  /** Two numbers are in their places if their labels would not do as well the other way round. */
  #judgeLabels(held: Map<KnownNumber, ShownNumber>, { beat }: Moment): Objection[] {
    const all = [...held].filter(([{ row, variable }]) => row === undefined && !variable.isList);
    return all.flatMap(([one, first], at) =>
      all.slice(at + 1).flatMap(([other, second]) => {
        const isEither = ({ variable }: KnownNumber): boolean => variable.isDrawn;
        if (one.token.value === other.token.value || (isEither(one) && isEither(other))) return [];
        const leads = [
          naming(first, one.variable) - naming(first, other.variable),
          naming(second, other.variable) - naming(second, one.variable),
        ] as const;
        const isInOrder = first.line === second.line ? first.token.at < second.token.at : true;
        const isUnlabelled =
          String(one.label.words) === String(other.label.words) ||
          one.label.words.length * other.label.words.length === 0;
        // Where one of them was drawn, no reader would take it for the other.
        const [isDrawn, lead] = [isEither(one) || isEither(other), leads[0] + leads[1]];
        if (isDrawn ? Math.max(...leads) >= 0 : Math.min(...leads) >= 0 && (lead > 0 || (isUnlabelled && isInOrder)))
          return [];
        const lines = quoteLines(printedLines([first.line, second.line]));
        const expected = [one, other]
          .map(({ variable, token }) => `${variable.name} is ${plainly(token.text)}`)
          .join(' and ');
        const fault = { expected, got: `printed ${lines}` };
        if (naming(first, other.variable) >= 2 && naming(second, one.variable) >= 2) return [fault];
        const theirs = printedLines(beat.due.numbers.map(({ line }) => line));
        const ours = printedLines([...held.values()].map(({ line }) => line));
        const text = `Where the reference prints ${quoteLines(theirs)}, the program printed ${quoteLines(ours)}. Do its labels say the same?`;
        const wording = [...new Set([...held.values()].map(({ place }) => place))].sort();
        return this.#judging.asker.unless(['labels', ...wording], text, lead < 0 ? 'no' : 'yes', fault);
      }),
    );
  }

  /** A list may be printed twice. It has an item too many if it is usually no longer than the solution's. */
  #surplusIn(moment: Moment, held: Map<KnownNumber, ShownNumber>): Fault | undefined {
    const listed = [...held].filter(([{ variable }]) => variable.isList);
    const shownAt = (place: string, { reply }: Moment): ShownNumber[] =>
      reply.numbers.filter((each) => each.place === place && !each.line.isEarly);
    const countsOf = (some: ShownNumber[]): Map<unknown, number> => tally(some.map(({ token }) => token.value));
    const hasSurplus = (place: string, each: Moment): boolean => {
      const [ours, theirs] = [countsOf(shownAt(place, each)), countsOf(each.beat.reply.numbers)];
      const times = Math.max(1, Math.min(...ours.values()));
      return [...ours].some(([value, count]) => count > times * (theirs.get(value) ?? 0));
    };
    for (const [place, own] of groupBy(listed, ([, each]) => each.place)) {
      const [got, moments] = [shownAt(place, moment), new Set(this.#places.get(place)?.map((each) => each.moment))];
      if (
        hasSurplus(place, moment) &&
        2 * [...moments].filter((each) => hasSurplus(place, each)).length <= moments.size + 1
      )
        return {
          expected: `the list is ${quoteLines(printedLines(own.map(([{ line }]) => line)))}`,
          got: `printed ${quoteLines(got.map(({ line }) => ({ text: line.printed })))}`,
        };
    }
    return undefined;
  }

  /** Where the solution refuses and shows the state, the program leads up to another number as it does to that state. */
  #standsFor(number: ShownNumber, known: KnownNumber, { beat, reply }: Moment): boolean {
    const isRefusal = !beat.isLook && beat.changes?.length === 0 && beat.moves.at(-1)?.kind === 'value';
    const leadOf = ({ line, token }: ShownNumber): string | undefined =>
      /\p{L}{3,}(?=\P{L}*$)/u.exec(line.text.slice(0, token.at).toLowerCase())?.[0];
    return (
      isRefusal &&
      !number.isInPrompt &&
      leadOf(number) !== undefined &&
      beat.reply.numbers.some(({ token, line }) => !line.isEarly && token.value === known.token.value) &&
      !reply.numbers.some((each) => this.#fits(known, each)) &&
      [...this.#places.values()].some(
        ([first]) => first && leadOf(first) === leadOf(number) && this.#follows(first, known.variable),
      )
    );
  }

  /** A number that nobody asked for is wrong only where its place is known to be a variable's. */
  #judgeExtras(moment: Moment, held: Map<KnownNumber, ShownNumber>): Objection[] {
    const { beat, reply } = moment;
    const surplus = this.#surplusIn(moment, held);
    if (surplus) return [surplus];
    return reply.numbers.flatMap((number) => {
      const sighting = { ...number, moment };
      const state = (number.line.isEarly ? beat.before : beat.after).numbers.filter(
        ({ variable, row }) => !variable.isList && row === number.row,
      );
      // The 51 of E51 is a code.
      if (/\p{L}/u.test(number.line.text[number.token.at - 1] ?? '')) return [];
      if ([...held.values()].includes(number) || state.some((each) => this.#fits(each, number))) return [];
      return state
        .flatMap((known): Objection[] => {
          const { variable } = known;
          if (this.#truthFor(variable, sighting).length === 0) return [];
          const isInItsPlace = this.#standsFor(number, known, moment);
          if (!isInItsPlace && this.#isExplained(number, variable, moment)) return [];
          if (beat.due.numbers.some((due) => due.token === known.token && !held.has(due))) return [];
          const agreement = this.#agreement(number.place, variable);
          const isBesideRight = reply.numbers.some(
            (each) => each.line.isEarly === number.line.isEarly && this.#fits(known, each),
          );
          // A prompt gives limits and examples, in words like any label's.
          const isAside = number.isInPrompt && agreement < BY_CHANCE;
          const isNamed = naming(number, variable) >= (isAside ? 2 : 1) && !this.#isSteady(number) && !isBesideRight;
          if (!isNamed && !isInItsPlace && !this.#follows(number, variable)) return [];
          const lines = quoteLines(printedLines([number.line]));
          const fault = { expected: `${variable.name} is ${plainly(known.token.text)}`, got: `showed ${lines}` };
          if (naming(number, variable) >= 1 && agreement > 0.5) return [fault];
          const text = `The program printed ${lines}, when ${fault.expected}. Is that right?`;
          return this.#judging.asker.unless(['also shown', variable.id, number.place], text, 'no', fault);
        })
        .slice(0, 1);
    });
  }
}

/** 2 for the solution's own label, 1 for one that says all that it does, a half for one that shares a word, or 0. */
function naming({ label }: ShownNumber, { label: wanted }: Pick<Variable, 'label'>): number {
  const [ours, theirs] = [senseOfLabel(label.text), senseOfLabel(wanted.text)];
  const lettersOf = (text: string): string => text.toLowerCase().replace(/\P{L}/gu, '');
  if (lettersOf(label.text) === lettersOf(wanted.text)) return lettersOf(label.text) ? 2 : 0;
  const isLeft = (text: string): boolean => /\b(left|remain\w*|more|to go)\b/i.test(text);
  if (countsAlike(label.text, wanted.text))
    return isLeft(label.text) === isLeft(wanted.text) && !/^[^\p{L}…]*(guess|try|attempt|turn)\b/iu.test(label.text)
      ? 1
      : 0;
  if (ours && theirs) return Number(ours === theirs);
  const words = wanted.words.filter((word) => /\p{L}/u.test(word) && !isLeft(word));
  const shared = overlap(label.words, words, isSameWord);
  if (shared === 0) return overlap(label.words, words, isAlike) > 0 ? 0.5 : 0;
  return shared === words.length || overlap(label.words, words.slice(-1), isSameWord) ? 1 : 0.5;
}

/** Without a currency sign, or cents where there are none. */
function plainly(number: string): string {
  return number.replace(/\p{Sc}/u, '').replace(/\.0+$/, '');
}

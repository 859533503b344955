/** Holds each of a student's steps to the solution's messages. Behaviour shows what words go with, and only words what they say. */
import { groupBy } from '../core/remember.ts';
import type { Question } from '../core/result.ts';
import { type Fault, type Objection, quoteLines, SOMETHING_ELSE } from '../wording/asker.ts';
import { isAlike, isFiller, isNegation, overlap } from '../wording/words.ts';
import type { GameMessage } from './expected.ts';
import { type Fact, factOf, type JudgingContext, type Moment, rightFact } from './findings.ts';
import { type Clause, printedLines } from './replies.ts';

const MAX_QUOTED_LINES = 4;

export class WordJudge {
  readonly #judging: JudgingContext;
  /** By the key of a clause, the moments that have it. */
  readonly #uses: Map<string, Moment[]>;
  readonly #messages: GameMessage[];

  constructor(judging: JudgingContext) {
    this.#judging = judging;
    const uses = judging.moments.flatMap((moment) =>
      [...new Set(news(moment).map(({ key }) => key))].map((key) => ({ key, moment })),
    );
    this.#uses = new Map(
      [...groupBy(uses, ({ key }) => key)].map(([key, own]) => [key, own.map(({ moment }) => moment)]),
    );
    const due = judging.moments.flatMap(({ beat }) => beat.messages);
    this.#messages = [...new Set([...due, ...due.flatMap(({ rivals }) => rivals)])];
  }

  judge(moment: Moment): Fact[] {
    const { messages, closes } = moment.beat;
    // The last wrong guess may be answered only by the end of the game.
    const due = messages.filter((each) => each.closes || !closes || !messages.some((other) => other.closes));
    const facts = due.map((each) =>
      each.need === 'meant'
        ? { ...this.#judgeMeant(each, moment), isDraw: each.tellsPick }
        : this.#judgeMarked(each, moment),
    );
    const wrong = this.#judgeUndue(moment);
    return wrong.length > 0 ? [...facts, factOf('other words', wrong)] : facts;
  }

  /** Of a clause's uses in steps that could have a message, the share in which one of these is due. */
  #share({ key }: Clause, message: GameMessage, due: GameMessage[] = [message]): number {
    const isOpen = ({ beat }: Moment): boolean =>
      message.kinds.has(beat.kind) &&
      (message.closes || !beat.messages.some(({ closes }) => closes) || beat.messages.includes(message));
    const uses = this.#uses.get(key)?.filter(isOpen) ?? [];
    return uses.filter(({ beat }) => due.some((each) => beat.messages.includes(each))).length / (uses.length || 1);
  }

  /** It is in every step that could have the message, whatever is due there. */
  #isSteady(clause: Clause, message: GameMessage): boolean {
    const all = this.#judging.moments.filter(({ beat }) => message.kinds.has(beat.kind));
    const [uses, open] = [this.#uses.get(clause.key) ?? [], all.filter(({ beat }) => !beat.closes)];
    const isIn = (some: Moment[]): boolean =>
      some.every((each) => uses.includes(each)) &&
      new Set(some.map(({ beat }) => String(beat.messages.map(({ name }) => name)))).size > 1;
    const kinds = new Set(uses.map(({ beat }) => beat.kind));
    return (
      isIn(all) ||
      isIn(open) ||
      (isIn(all.filter(({ beat }) => kinds.has(beat.kind))) &&
        message.rivals.length > 0 &&
        this.#share(clause, message) < 1)
    );
  }

  /** It is the solution's own clause, perhaps with words added that do not turn it round. */
  #isKnownAs(clause: Clause, message: GameMessage): boolean {
    const { words, leaning } = clause;
    const hasAll = (own: string[]): boolean =>
      own.every((word) => words.includes(word)) &&
      own.some(isNegation) === words.some(isNegation) &&
      own.some(
        (word) =>
          !isFiller(word) && !message.rivals.some(({ clauses }) => clauses.flat().includes(word) && own.length === 1),
      ) &&
      !message.rivals.some(({ clauses }) => clauses.some((theirs) => theirs.every((word) => words.includes(word))));
    const own = message.clauses.filter(hasAll);
    if (own.length === 0 || (leaning && message.sense && leaning.sense !== message.sense)) return false;
    return (
      own.some(({ length }) => length === words.length) ||
      (this.#share(clause, message, [message, ...message.rivals]) > 0.5 && !this.#isSteady(clause, message))
    );
  }

  #leansTo({ words, leaning }: Clause, message: GameMessage): boolean {
    if (leaning && message.sense) return leaning.sense === message.sense;
    if (leaning && leaning.sense === message.hint) return true;
    const isDenied = (some: string[]): boolean => some.some(isNegation);
    const telling = message.telling.filter((word) => !isNegation(word));
    const hits = (each: GameMessage): number => overlap(words, each.telling, isAlike);
    if (message.sense === 'aim higher' || message.sense === 'aim lower') return false;
    if (isDenied(words) !== isDenied(message.clauses.flat())) return false;
    return telling.length > 0
      ? hits(message) > 0
      : overlap(
          words,
          message.clauses.flat().filter((word) => !isFiller(word)),
          isAlike,
        ) > 0;
  }

  #question(clause: Clause, message: GameMessage, suggested: string = ''): Question {
    const names = [...new Set([message, ...message.rivals].map(({ name }) => name))].sort();
    const quotation = quoteLines(printedLines([clause.line]));
    const part = clause.line.printed.length > clause.text.length + 3 ? `"${clause.text}"` : 'that';
    return this.#judging.asker.question(
      ['game message', clause.key, String([message, ...message.rivals].some(({ sense }) => sense))],
      `The program printed ${quotation}. Which answer is ${part}?`,
      [...names, SOMETHING_ELSE],
      suggested,
    );
  }

  #told(clause: Clause, message: GameMessage): string | undefined {
    return this.#judging.asker.answerTo(this.#question(clause, message));
  }

  #says(clause: Clause, message: GameMessage): boolean {
    const told = this.#told(clause, message);
    if (told) return told === message.name;
    return (
      this.#isKnownAs(clause, message) ||
      (this.#leansTo(clause, message) && this.#share(clause, message) > 0.5 && !this.#isSteady(clause, message))
    );
  }

  #judgeMeant(message: GameMessage, moment: Moment): Fact {
    const { name, rivals, sense, closes } = message;
    const [clauses, proof] = [news(moment), closes ? 3 : sense ? 0.5 : 2];
    if (clauses.some((each) => this.#says(each, message))) return rightFact(name, proof);
    const group = [message, ...rivals];
    const fault = this.#faultOf([message], moment);
    const others = moment.beat.messages.filter((each) => each !== message);
    const unread = clauses.filter(
      (each) =>
        !this.#told(each, message) &&
        !this.#isSteady(each, message) &&
        this.#share(each, message, group) > 0.5 &&
        (!others.some((other) => this.#says(each, other)) || this.#likenessOf(each, message) > 0.6),
    );
    const isContradicted = clauses.some((each) =>
      rivals.some((rival) => rival.closes === closes && this.#says(each, rival)),
    );
    const rank = (each: Clause): number =>
      Math.max(...group.map((one) => this.#likenessOf(each, one) + Number(this.#leansTo(each, one))));
    const [best] = isContradicted
      ? []
      : unread.filter((each) => !rivals.some((rival) => this.#says(each, rival))).sort((a, b) => rank(b) - rank(a));
    const isEverSaid = this.#judging.moments.some((each) =>
      spoken(each).some((clause) => group.some((one) => one.closes === closes && this.#says(clause, one))),
    );
    if (best) {
      const likely =
        group.find(({ sense }) => sense && sense === best.leaning?.sense && !best.leaning.isFaint) ??
        group.toSorted((a, b) => this.#likenessOf(best, b) - this.#likenessOf(best, a))[0];
      const leans = group.filter((each) => this.#leansTo(best, each));
      const worth = leans.length > 0 ? 0.8 * Number(leans.includes(message)) : 0.9 * this.#share(best, message);
      return factOf(name, [this.#question(best, message, likely?.name)], proof, worth);
    }
    if (isContradicted || isEverSaid) return factOf(name, [fault], proof);
    const text = `The reference prints "${name}", and the program has no words for that. Is that allowed?`;
    const about = group
      .filter((each) => each.closes === closes)
      .map((each) => each.name)
      .sort();
    return factOf(name, this.#judging.asker.unless(['left out', ...about], text, 'no', fault), proof);
  }

  /** From 0 to 1: how far a clause comes when a message is due, and only then. */
  #likenessOf(clause: Clause, message: GameMessage): number {
    const due = this.#judging.moments.filter(({ beat }) => beat.messages.includes(message));
    const both = due.filter((each) => this.#uses.get(clause.key)?.includes(each)).length;
    return (this.#share(clause, message) * both) / (due.length || 1);
  }

  /** What happens next shows that a step was refused. It only has to be told apart from one that was not. */
  #judgeMarked(message: GameMessage, moment: Moment): Fact {
    const isPlain = ({ beat }: Moment): boolean =>
      !beat.messages.some(({ need }) => need === 'marked') &&
      (moment.beat.moves[0]?.kind === 'stray' || message.kinds.has(beat.kind));
    const plain = this.#judging.moments.filter(
      (each) => (isPlain(each) && each.beat.changes?.length !== 0) || (isPlain(each) && each.beat.isLook),
    );
    const setsApart = ({ key }: Clause): boolean => {
      const uses = this.#uses.get(key) ?? [];
      const [elsewhere, all] = [
        uses.filter((each) => plain.includes(each)).length,
        uses.filter(({ beat }) => beat.messages.some(({ need }) => need === 'marked')).length,
      ];
      const marked = this.#judging.moments.filter(({ beat }) => beat.messages.includes(message)).length;
      return elsewhere / (plain.length || 1) < 0.75 * Math.min(1, all / marked);
    };
    const clauses = spoken(moment);
    if (
      clauses.some(setsApart) ||
      (moment.beat.isLook && clauses.some(({ words }) => words.some(isNegation))) ||
      (moment.beat.isLook && moment.reply.numbers.some(({ token }) => token.value === 0))
    )
      return rightFact(message.name);
    const fault = this.#faultOf([message], moment);
    const isSaidElsewhere = this.#judging.moments.some(
      (each) => each.beat.messages.includes(message) && spoken(each).some(setsApart),
    );
    if (isSaidElsewhere) return factOf(message.name, [fault]);
    const said = clauses.filter(({ line }) => !line.isPrompt);
    const how = said.length > 0 ? `${fault.got}, as it does at other times` : 'says nothing';
    const text = `Where the reference prints "${message.name}", the program ${how}. Is that allowed?`;
    return factOf(
      message.name,
      this.#judging.asker.unless(['unmarked', message.name, ...said.map(({ key }) => key)], text, 'no', fault),
    );
  }

  /** A message that is not due is wrong beside the right one too. After the last move of a game it may still be true. */
  #judgeUndue(moment: Moment): Objection[] {
    const { messages, kind, closes } = moment.beat;
    const undue = this.#messages.filter(
      (each) => each.need === 'meant' && each.kinds.has(kind) && !messages.includes(each) && (each.closes || !closes),
    );
    return undue.flatMap((message) =>
      news(moment).flatMap((clause): Objection[] => {
        const told = this.#told(clause, message);
        const rivals = messages.filter((each) => message.rivals.includes(each));
        const fault = this.#faultOf(rivals, moment);
        if (told ? told === message.name : this.#isKnownAs(clause, message) && !this.#isSteady(clause, message))
          return [fault];
        const { leaning } = clause;
        const hasNumber = moment.reply.numbers.some(({ line }) => line === clause.line);
        const isSuspect =
          leaning &&
          !leaning.isFaint &&
          leaning.sense === message.sense &&
          rivals.some(({ sense }) => sense) &&
          !hasNumber;
        if (told || !isSuspect || this.#isSteady(clause, message)) return [];
        return [
          this.#says(clause, message) && this.#share(clause, message) > 0.6
            ? fault
            : this.#question(clause, message, message.name),
        ];
      }),
    );
  }

  #faultOf(due: GameMessage[], moment: Moment): Fault {
    const clauses = news(moment).filter(({ line }) => !line.isPrompt);
    const varying = clauses.filter((each) => !due.some((message) => this.#isSteady(each, message)));
    const lines = printedLines((varying.length > 0 ? varying : clauses).map(({ line }) => line)).slice(
      0,
      MAX_QUOTED_LINES,
    );
    const theirs = moment.beat.reply.clauses.filter(({ words }) =>
      due.some((each) => each.clauses.some((own) => String(own) === String(words))),
    );
    return {
      expected:
        due.length > 0
          ? `the answer is ${quoteLines(printedLines(theirs.map(({ line }) => line)))}`
          : 'no such message is due',
      got: lines.length > 0 ? `printed ${quoteLines(lines)}` : 'printed no message',
    };
  }
}

function spoken({ reply }: Moment): Clause[] {
  return reply.clauses.filter(({ line }) => !line.isEarly);
}

/** A row of a numbered table that the step before had too is a history of the game. */
function news(moment: Moment): Clause[] {
  const startOf = (text: string): string | undefined => /^\D*(?=\d)/.exec(text)?.[0].replace(/\s/g, '');
  const isOld = ({ line: { printed } }: Clause): boolean => {
    const countIn = (each?: Moment): number => each?.reply.lines.filter((line) => line.printed === printed).length ?? 0;
    const rows = moment.reply.lines.filter((line) => startOf(line.printed) === startOf(printed) && !line.isPrompt);
    return startOf(printed) !== undefined && rows.length > 1 && countIn(moment.previous) >= countIn(moment);
  };
  return spoken(moment).filter((clause) => !isOld(clause));
}

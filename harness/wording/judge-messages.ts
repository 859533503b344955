/** Reads a student's words over all of the program's runs, and holds each run to the reference's messages. */
import { quoted } from '../core/answers.ts';
import { kept } from '../core/remember.ts';
import type { Question } from '../core/result.ts';
import { A_WRONG_ANSWER, type Asker, type Finding, quoteLines, SOMETHING_ELSE } from './asker.ts';
import type { Numbers } from './judge-numbers.ts';
import { type AnswerKey, answerOf, answersIn } from './key.ts';
import { hasJunk, type Message, type Phrase, phrasesOf, type Recognised, recognise, steadinessOf } from './messages.ts';
import { countsAmong, isConstant, type Line, type Sheet, tally, wordingOf } from './sheet.ts';
import { isAlike, overlap } from './words.ts';

/** The words of one line that are not the same in every run. */
interface Statement {
  line: Line;
  wording: string;
  words: string[];
  /** What its words point to. */
  parts: Recognised[];
  /** What it is proven to say. Absent where it is unread. */
  messages?: Message[];
  isWrong?: boolean;
}

export class MessageJudge {
  readonly #key: AnswerKey;
  readonly #due: Message[][];
  readonly #runs: number[];
  readonly #numbers: Numbers[];
  readonly #asker: Asker;
  readonly #statements: Statement[][];
  readonly #runsWith = new Map<string, number[]>();
  /** Some run of the reference has a message twice, or two in the other order, so their order counts. */
  readonly #isOrdered: boolean;

  constructor(key: AnswerKey, sheets: Sheet[], runs: number[], numbers: Numbers[], asker: Asker) {
    [this.#key, this.#runs, this.#numbers, this.#asker] = [key, runs, numbers, asker];
    this.#due = runs.map((at) => key.said[at]?.map(({ message }) => message) ?? []);
    const indexes = key.said.map((own) => own.map(({ message }) => key.messages.indexOf(message)));
    const pairs = new Set(indexes.flatMap((own) => own.slice(1).map((each, at) => `${own[at]} ${each}`)));
    this.#isOrdered =
      indexes.some((own) => new Set(own).size < own.length) ||
      [...pairs].some((pair) => pairs.has(pair.split(' ').reverse().join(' ')));
    this.#statements = this.#statementsOf(sheets);
    for (const [run, own] of this.#statements.entries())
      for (const wording of new Set(own.map((each) => each.wording))) kept(this.#runsWith, wording, () => []).push(run);
    const all = this.#statements.flat();
    const meanings = new Map<string, Pick<Statement, 'messages' | 'isWrong'>>();
    for (const each of all)
      Object.assign(
        each,
        kept(meanings, each.wording, () => this.#prove(each, all)),
      );
    const isRead = (run: number): boolean => this.#due[run]?.every((each) => this.#got(run).includes(each)) ?? false;
    const remarks = all.filter((each) => !each.messages && this.#isRemark(each, isRead));
    for (const each of remarks) each.messages = [];
  }

  /** Whether a run's words are those that go with its answer elsewhere, whatever they mean. */
  isConsistent(run: number): boolean {
    const wordingIn = (each: number): string => this.#statements[each]?.map(({ wording }) => wording).join() ?? '';
    const alike = this.#runs.flatMap((_, each) => (wordingIn(each) === wordingIn(run) ? this.#dueIn(each) : []));
    const counts = tally(alike);
    return counts.get(this.#dueIn(run)) === Math.max(...counts.values());
  }

  #dueIn(run: number): string {
    return this.#due[run]?.map(({ name }) => name).join('\n') ?? '';
  }

  #statementsOf(sheets: Sheet[]): Statement[][] {
    const { messages, words } = this.#key;
    const all = sheets.map((sheet) => phrasesOf(sheet).filter(({ line }) => line.time !== 'early'));
    const isSteady = steadinessOf(all, sheets);
    const countsOf = countsAmong(all.map((own) => own.map(({ key }) => key)));
    const heard = new Map<string, Recognised | undefined>();
    const hear = (some: string[]): Recognised | undefined => {
      const found = kept(heard, some.join(), () => recognise(some, messages));
      const { messages: [first, ...others] = [] } = found ?? {};
      const together = this.#key.said.some((own) =>
        [first, ...others].every((each) => own.some((it) => it.message === each)),
      );
      return others.length === 0 || together ? found : undefined;
    };
    const hearPhrase = ({ words: own, lead }: Phrase): Recognised | undefined =>
      hear(own) ?? (lead.length > 0 ? hear([...lead, ...own]) : undefined);
    // A program may give one message whatever the input. Several that are always there are a legend.
    const isConstantMessage = (each: Phrase): boolean =>
      isSteady(each) &&
      !each.isOpening &&
      !each.line.isPrompt &&
      each.line.time === 'late' &&
      hear(each.words)?.isKnown === true;
    const isLegend =
      sheets.length > 1 &&
      new Set(all[0]?.filter(isConstantMessage).flatMap((each) => hear(each.words)?.messages)).size > 1;
    const varies = all.some((own) => own.some((each) => !isSteady(each) && !each.line.isPrompt));
    return all.map((own, run) => {
      const seen = new Map<string, number>();
      const byLine = new Map<Line, Phrase[]>();
      for (const phrase of own) {
        const times = seen.set(phrase.key, (seen.get(phrase.key) ?? 0) + 1).get(phrase.key) as number;
        const isExtra = this.#isOrdered || times > Math.min(...countsOf(phrase.key));
        const isLast = phrase.line.time === 'late' && !phrase.line.isPrompt && !phrase.isOpening;
        const counts = isSteady(phrase)
          ? (isConstantMessage(phrase) && !isLegend) || (isLast && !varies && (sheets.length < 2 || hear(phrase.words)))
          : isExtra;
        if (counts || hasJunk(phrase.line, words)) kept(byLine, phrase.line, () => []).push(phrase);
      }
      const statements = [...byLine].flatMap(([line, phrases]): Statement[] => {
        const all = [...new Set(phrases.flatMap((each) => [...each.lead, ...each.words]))];
        const parts = hasJunk(line, words) ? [] : phrases.flatMap((each) => hearPhrase(each) ?? []);
        const whole = parts.length === 0 && phrases.length > 1 && !hasJunk(line, words) ? hear(all) : undefined;
        const wording = phrases.map(({ tokens }) => wordingOf(tokens.filter(({ kind }) => kind === 'word'))).join(' ');
        const isLabel =
          this.#numbers[run]?.lines.has(line) || this.#numbers[run]?.strays.some((each) => each.line === line);
        const isIdle =
          parts.length === 0 &&
          !whole &&
          !hasJunk(line, words) &&
          (isLabel || line.isPrompt) &&
          !this.#due[run]?.length;
        const lead = own[own.indexOf(phrases[0] as Phrase) - 1];
        const opening = lead?.line === line && lead.isOpening ? `${wordingOf(lead.tokens)} ` : '';
        const reply =
          phrases[0]?.words.length !== phrases[0]?.tokens.length && !opening && phrases.length === 1
            ? wordingOf(line.tokens).replace(/# ?| #/g, '')
            : undefined;
        return isIdle
          ? []
          : [{ line, wording: reply ?? opening + wording, words: all, parts: whole ? [whole] : parts }];
      });
      // "Positive" and "Even", on two lines, may be the reference's "positive and even".
      const joined =
        statements.length > 1 &&
        statements.every(({ parts }) => parts.length === 0) &&
        hear(statements.flatMap((each) => each.words));
      if (!joined) return statements;
      const wording = statements.map((each) => each.wording).join('\n');
      return statements.map((each, at) => ({
        ...each,
        wording: `${wording}${' '.repeat(at)}`,
        parts: [at === 0 ? joined : { messages: [], isKnown: true }],
      }));
    });
  }

  #shareOf(wording: string, message: Message): number {
    const runs = this.#runsWith.get(wording) ?? [];
    return runs.filter((run) => this.#due[run]?.includes(message)).length / runs.length;
  }

  /** A wrong program's runs prove nothing about its words. They only confirm what the words point to. */
  #prove(statement: Statement, all: Statement[]): Pick<Statement, 'messages' | 'isWrong'> {
    const { wording, parts, line } = statement;
    const choice = this.#asker.answerTo(this.#question(statement, ''));
    if (choice)
      return { messages: this.#key.messages.filter(({ name }) => name === choice), isWrong: choice === A_WRONG_ANSWER };
    const isMisplaced = (other: Statement, message: Message): boolean =>
      other.wording !== wording &&
      other.parts.some((part) => part.messages.includes(message)) &&
      this.#shareOf(other.wording, message) < 0.5;
    const isBorneOut = (message: Message): boolean =>
      this.#shareOf(wording, message) > 0.5 && !all.some((other) => isMisplaced(other, message));
    const proven = parts.filter(({ isKnown, messages }) => isKnown || messages.every(isBorneOut));
    // A phrase beside a proven one may explain it, as "a prime has two divisors" does.
    const isExplaining = ({ messages }: Recognised): boolean =>
      messages.every((each) => this.#shareOf(wording, each) === 0);
    if (
      proven.length > 0 &&
      parts.every((part) => proven.includes(part) || (isExplaining(part) && this.#isSteadyWith(wording)))
    )
      return { messages: proven.flatMap(({ messages }) => messages) };
    const refusal = this.#key.messages.find(({ isRefusal }) => isRefusal);
    const isOnly = this.#runsWith
      .get(wording)
      ?.every((run) =>
        this.#statements[run]?.every((each) => each.wording === wording || each.parts.length > 0 || each.line.isPrompt),
      );
    const turnsDown =
      refusal && !hasJunk(line, this.#key.words) && this.#shareOf(wording, refusal) === 1 && parts.length === 0;
    return turnsDown && (isOnly || !this.#isOrdered) ? { messages: [refusal] } : {};
  }

  /** It comes with one and the same answer, and with that answer always. */
  #isSteadyWith(wording: string): boolean {
    const runs = this.#runsWith.get(wording) ?? [];
    const answers = new Set(runs.map((run) => this.#dueIn(run)));
    return runs.length > 1 && this.#runs.every((_, run) => !answers.has(this.#dueIn(run)) || runs.includes(run));
  }

  /** "Well done!" only ever accompanies a message that is read, and has no word of another. */
  #isRemark({ wording, words, line, parts }: Statement, isRead: (run: number) => boolean): boolean {
    const runs = this.#runsWith.get(wording) ?? [];
    if (hasJunk(line, this.#key.words) || !runs.every(isRead)) return false;
    const due = new Set(runs.flatMap((run) => this.#due[run] ?? []));
    const own = [...due].flatMap((message) => message.words);
    const others = this.#key.messages.flatMap((message) => message.words.filter((word) => !own.includes(word)));
    const isLabel =
      line.isPrompt ||
      runs.every((run) =>
        this.#statements[run]?.every((each) => each.wording !== wording || this.#numbers[run]?.lines.has(each.line)),
      );
    return (
      parts.length === 0 &&
      !overlap(words, others, isAlike) &&
      (isLabel || (due.size > 0 && this.#isSteadyWith(wording)))
    );
  }

  #got(run: number): Message[] {
    const all = (this.#statements[run] ?? []).flatMap(({ messages = [] }) =>
      this.#isOrdered ? messages : [...new Set(messages)],
    );
    return this.#isOrdered ? all : [...new Set(all)];
  }

  #question({ line, wording }: Statement, suggested: string): Question {
    const choices = [...this.#key.messages.map(({ name }) => name), SOMETHING_ELSE, A_WRONG_ANSWER];
    const ending = this.#key.messages.length > 0 ? 'Which answer is that?' : 'What is that?';
    return this.#asker.question(
      ['message', wording],
      `The program printed ${quoted(line.printed)}. ${ending}`,
      choices,
      suggested,
    );
  }

  judge(run: number): Finding[] {
    const [at, due = [], got, own = []] = [
      this.#runs[run] as number,
      this.#due[run],
      this.#got(run),
      this.#statements[run],
    ];
    const numbers = this.#numbers[run] as Numbers;
    const expected =
      due.length > 0 ? answerOf(this.#key.said[at] ?? []) : (answersIn(this.#key, at)[0] ?? answerOf([]));
    const faultOf = (lines: Line[]): { expected: string; got: string } => ({
      expected,
      got: lines.length > 0 ? `printed ${quoteLines(lines)}` : 'printed no such message',
    });
    const fault = faultOf(own.filter(({ line }) => !line.isPrompt).map(({ line }) => line));
    const unread = own.filter(({ messages }) => !messages);
    const lacking = due.filter((each) => !got.includes(each));
    const [missing] = numbers.missing;
    if (own.some(({ isWrong }) => isWrong)) return [fault];
    if (missing && !got.some((each) => !due.includes(each))) {
      const standIns = unread.filter(
        ({ line, wording }) =>
          (missing.isZero || !hasJunk(line, this.#key.words)) && this.#standsFor(wording, missing.expected),
      );
      const mayStandIn =
        !missing.isReplaced &&
        lacking.length === 0 &&
        (standIns.length > 0 || (missing.isZero && numbers.lines.size > 0));
      if (!mayStandIn) return [missing];
      const text = `Where ${missing.expected}, the program ${standIns.length > 0 ? `printed ${quoteLines(standIns.map(({ line }) => line))}` : 'leaves that out'}. Is that right?`;
      return this.#asker.unless(
        ['in words', missing.expected, ...standIns.map(({ wording }) => wording)],
        text,
        'yes',
        missing,
      );
    }
    // A line that is always there may be a heading, if the run has words that are not read yet.
    const isHeading = ({ wording }: Statement): boolean =>
      unread.length > 0 && this.#runsWith.get(wording)?.length === this.#runs.length;
    if (own.some((each) => !isHeading(each) && each.messages?.some((message) => !due.includes(message))))
      return [fault];
    const stray = own.filter(({ messages }) => messages?.some((message) => !due.includes(message)));
    if (unread.length > 0) {
      this.#asker.hasDoubt = true;
      return [...unread, ...stray].map((each) => this.#question(each, this.#suggestionFor(each, lacking)));
    }
    const isRight = this.#isOrdered
      ? due.length === got.length && due.every((each, index) => each === got[index])
      : lacking.length === 0;
    if (isRight) return [];
    const plain = (some: Message[]): string => some.flatMap(({ name, isImplied }) => (isImplied ? [] : name)).join();
    const implied = (lacking.length > 0 ? lacking : due).filter(({ isImplied }) => isImplied);
    const isGivenElsewhere = implied.some((each) => this.#runs.some((_, other) => this.#got(other).includes(each)));
    if (
      implied.length > 0 &&
      !isGivenElsewhere &&
      (this.#isOrdered ? plain(due) === plain(got) : implied.length === lacking.length)
    )
      return this.#asker.unless(
        ['left out', ...new Set(implied.map(({ name }) => name))],
        `The reference prints ${quoted(implied[0]?.name ?? '')}, and the program has no words for that. Is that allowed?`,
        'no',
        fault,
      );
    // A 1 or a 0 may be a program's way to say yes or no.
    const [figure] = got.length === 0 && this.#key.quantities.length === 0 ? numbers.strays : [];
    const codes = figure?.place.byRun.map((each, other) => `${each[0]?.token.text} ${this.#dueIn(other)}`);
    if (!figure || new Set(codes).size > 2 * this.#key.messages.length) return [fault];
    const text = `Where ${expected}, the program printed ${quoteLines([figure.line])}. Is that a right way to say so?`;
    return this.#asker.unless(
      ['in numbers', wordingOf(figure.line.tokens), codes?.[run] ?? ''],
      text,
      'yes',
      faultOf([figure.line]),
    );
  }

  /** "It's free!" can stand for a fare of 0 only if it never comes with another. */
  #standsFor(wording: string, expected: string): boolean {
    const runs = this.#runsWith.get(wording) ?? [];
    return isConstant([expected, ...runs.map((run) => this.#numbers[run]?.missing[0]?.expected)]);
  }

  #suggestionFor({ wording, parts, line }: Statement, lacking: Message[]): string {
    const [likeliest] = lacking.toSorted((a, b) => this.#shareOf(wording, b) - this.#shareOf(wording, a));
    const usual = this.#key.messages.find(
      (each) =>
        this.#shareOf(wording, each) > 0.5 &&
        likeliest &&
        this.#shareOf(wording, each) > this.#shareOf(wording, likeliest),
    );
    if (hasJunk(line, this.#key.words)) return A_WRONG_ANSWER;
    return (parts[0]?.messages[0] ?? usual ?? likeliest)?.name ?? SOMETHING_ELSE;
  }
}

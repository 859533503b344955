/** Reads a student's words over all of the program's runs, and holds each run to the reference's messages. */

import { quoted } from '../core/answers.ts';
import { groupBy, kept } from '../core/remember.ts';
import type { Question } from '../core/result.ts';
import { A_WRONG_ANSWER, type Asker, type Fault, type Objection, quoteLines, SOMETHING_ELSE } from './asker.ts';
import type { ValuesFound } from './judge-values.ts';
import { type AnswerKey, answerOf, answersIn } from './key.ts';
import {
  junkLines,
  type Phrase,
  phrasesOf,
  type Recognised,
  recognise,
  type Saying,
  steadinessOf,
} from './messages.ts';
import { countsAmong, isConstant, type Line, type RunSheet, tally, wordingOf } from './sheet.ts';
import { isAlike, overlap } from './words.ts';

/** A program with more is printing data, and one question about that is enough. */
const MAX_WORDINGS = 50;

/** The words of one line that may be a message. */
interface Statement {
  line: Line;
  wording: string;
  words: string[];
  /** What its words point to. */
  parts: Recognised[];
  /** It is in every run and is not known as a message, so it matters only where one is lacking. */
  isIdle: boolean;
  /** It is a prompt or stands beside a value, and points to no message. */
  isLabel: boolean;
  isOpening: boolean;
}

/** What a wording is proven to say. */
type Meaning = Saying[] | 'wrong' | undefined;

export class MessageJudge {
  readonly #key: AnswerKey;
  readonly #due: Saying[][];
  readonly #values: ValuesFound[];
  readonly #asker: Asker;
  readonly #junk: Set<Line>;
  readonly #statements: Statement[][];
  readonly #runsWith = new Map<string, number[]>();
  readonly #meanings = new Map<string, Meaning>();

  constructor(key: AnswerKey, sheets: RunSheet[], values: ValuesFound[], asker: Asker) {
    [this.#key, this.#values, this.#asker] = [key, values, asker];
    this.#due = key.said.map((own) => own.map(({ message }) => message));
    this.#junk = junkLines(sheets, key.words);
    this.#statements = this.#statementsOf(sheets);
    for (const [run, own] of this.#statements.entries())
      for (const wording of new Set(own.map((each) => each.wording))) kept(this.#runsWith, wording, () => []).push(run);
    const distinct = [...new Map(this.#statements.flat().map((each) => [each.wording, each])).values()];
    const pointing = distinct.filter(({ parts }) => parts.length > 0).slice(0, MAX_WORDINGS);
    for (const each of distinct) this.#meanings.set(each.wording, this.#prove(each, pointing));
    const remarks = distinct
      .slice(0, MAX_WORDINGS)
      .filter((each) => !this.#meanings.get(each.wording) && this.#isRemark(each));
    for (const { wording } of remarks) this.#meanings.set(wording, []);
  }

  /** Whether a run's words are those that go with its answer elsewhere, whatever they mean. */
  isConsistent(run: number): boolean {
    const wordings = this.#statements.map((own) => own.map(({ wording }) => wording).join());
    const counts = tally(wordings.flatMap((wording, other) => (wording === wordings[run] ? this.#dueIn(other) : [])));
    return counts.get(this.#dueIn(run)) === Math.max(...counts.values());
  }

  #dueIn(run: number): string {
    return this.#due[run]?.map(({ name }) => name).join('\n') ?? '';
  }

  #statementsOf(sheets: RunSheet[]): Statement[][] {
    const all = sheets.map((sheet) => phrasesOf(sheet).filter(({ line }) => line.time !== 'early'));
    // On a probe, a right program may do anything.
    const checked = all.filter((_, run) => !this.#key.sheets[run]?.isProbe);
    const [isSteady, countsOf] = [
      steadinessOf(checked, sheets.slice(0, checked.length)),
      countsAmong(checked.map((own) => own.map(({ key }) => key))),
    ];
    const heard = new Map<string, Recognised | undefined>();
    const hearWords = (words: string[]): Recognised | undefined =>
      kept(heard, words.join(), () => recognise(words, this.#key));
    const hear = ({ words, lead, line }: Phrase): Recognised | undefined =>
      this.#junk.has(line)
        ? undefined
        : (hearWords(words) ??
          (this.#key.messages.some((each) => overlap(words, each.words, isAlike))
            ? hearWords([...lead, ...words])
            : undefined));
    const isFinal = ({ line, isOpening }: Phrase): boolean => line.time === 'late' && !line.isPrompt && !isOpening;
    // A program may give one message whatever the input. Several that are always there are a legend.
    const constant = all[0]?.filter((each) => isSteady(each) && isFinal(each) && hear(each)?.isKnown) ?? [];
    const isLegend = sheets.length > 1 && !isConstant(constant.map((each) => hear(each)?.messages[0]));
    return all.map((own, run) => {
      const seen = new Map<string, number>();
      const isActive = (phrase: Phrase): boolean => {
        const times = seen.set(phrase.key, (seen.get(phrase.key) ?? 0) + 1).get(phrase.key) as number;
        const least = Math.min(...countsOf(phrase.key));
        if (this.#junk.has(phrase.line) || least === 0) return true;
        if (isSteady(phrase)) return !isLegend && constant.some(({ key }) => key === phrase.key);
        return hear(phrase) !== undefined && (this.#key.isOrdered || times > least);
      };
      const active = new Set(own.filter(isActive));
      return [...groupBy(own, ({ line }) => line)].flatMap(([line, phrases]): Statement[] => {
        const isIdle = !phrases.some((each) => active.has(each));
        const said = phrases.filter((each) =>
          isIdle ? isFinal(each) && !line.tokens.some(({ value }) => value !== '') : active.has(each),
        );
        const opening = phrases[phrases.indexOf(said[0] as Phrase) - 1];
        const tokens = [...(opening?.isOpening ? [opening] : []), ...said].flatMap((each) => each.tokens);
        const parts = said.flatMap((each) => hear(each) ?? []);
        const isLabel =
          (line.isPrompt || !!said.at(-1)?.isOpening || !!this.#values[run]?.lines.has(line)) &&
          parts.length === 0 &&
          !this.#junk.has(line);
        const wording = wordingOf(tokens.filter(({ kind }) => kind === 'word'));
        return said.length === 0
          ? []
          : [
              {
                line,
                wording,
                words: said.flatMap(({ words }) => words),
                parts,
                isIdle,
                isLabel,
                isOpening: said.every((each) => each.isOpening),
              },
            ];
      });
    });
  }

  #shareOf(wording: string, message: Saying): number {
    const runs = this.#runsWith.get(wording) ?? [];
    return runs.filter((run) => this.#due[run]?.includes(message)).length / runs.length;
  }

  /** A wrong program's runs prove nothing about its words. They only confirm what the words point to. */
  #prove(statement: Statement, all: Statement[]): Meaning {
    const { wording, parts, line, words, isIdle } = statement;
    const { messages } = this.#key;
    const choice = this.#asker.answerTo(this.#question(statement, ''));
    if (choice) return choice === A_WRONG_ANSWER ? 'wrong' : messages.filter(({ name }) => name === choice);
    if (isIdle || this.#junk.has(line)) return undefined;
    const pointsTo = (other: Statement, message: Saying): boolean =>
      !other.isIdle && other.parts.some((part) => part.messages.includes(message));
    const isBorneOut = (message: Saying): boolean =>
      all.every((other) => !pointsTo(other, message) || this.#shareOf(other.wording, message) > 0.5);
    const proven = parts.filter((part) => part.isKnown || part.messages.every(isBorneOut));
    if (proven.length > 0 && (proven.length === parts.length || this.#goesWithAnswer(wording)))
      return proven.flatMap((part) => part.messages);
    // Letters have no other wording, so a Z where the answers are B, C and D is wrong.
    const isLetter = (some: string[]): boolean => some.length === 1 && some[0]?.length === 1;
    const isLettered = (message: Saying): boolean =>
      isLetter(message.clauses.flat().filter((word) => !words.includes(word)));
    const isDueLettered = this.#runsWith
      .get(wording)
      ?.every((run) => messages.some((each) => isLettered(each) && this.#due[run]?.includes(each)));
    if (isDueLettered && isLetter(words.filter((word) => !messages.some((each) => each.words.includes(word)))))
      return 'wrong';
    const refusal = messages.find(({ isRefusal }) => isRefusal);
    return refusal && !line.isPrompt && this.#shareOf(wording, refusal) === 1 ? [refusal] : undefined;
  }

  /** It comes whenever one of some answers does, and never otherwise. */
  #goesWithAnswer(wording: string): boolean {
    const runs = this.#runsWith.get(wording) ?? [];
    const answers = new Set(runs.map((run) => this.#dueIn(run)));
    return runs.length > 1 && this.#due.every((_, run) => !answers.has(this.#dueIn(run)) || runs.includes(run));
  }

  /** "Well done!" only ever accompanies a message that is read, and has no word of another. */
  #isRemark({ wording, words, line, parts, isIdle, isLabel, isOpening }: Statement): boolean {
    const runs = this.#runsWith.get(wording) ?? [];
    const isRead = (run: number): boolean =>
      [...new Set(this.#due[run])].every((each) => this.#got(run).includes(each));
    if (isLabel && isOpening && !isConstant(runs.map((run) => this.#dueIn(run)))) return true;
    if (isIdle || parts.length > 0 || this.#junk.has(line) || !runs.every(isRead)) return false;
    const own = runs.flatMap((run) => this.#due[run] ?? []).flatMap((message) => message.words);
    const others = this.#key.messages.flatMap((message) => message.words.filter((word) => !own.includes(word)));

    return !overlap(words, others, isAlike) && (isLabel || this.#goesWithAnswer(wording));
  }

  /** A refusal may take several lines, and a single answer may be said twice. */
  #got(run: number): Saying[] {
    const all = (this.#statements[run] ?? []).flatMap(({ wording, line }) => {
      const meaning = this.#meanings.get(wording);
      return Array.isArray(meaning) ? meaning.map((message) => ({ message, turn: line.turn })) : [];
    });
    const seen = new Map<Saying, number>();
    return all.flatMap(({ message, turn }) => {
      const isRepeat = seen.has(message) && (!this.#key.isOrdered || (message.isRefusal && seen.get(message) === turn));
      seen.set(message, turn);
      return isRepeat ? [] : message;
    });
  }

  #question({ line, wording }: Statement, suggested: string): Question {
    const choices = [...this.#key.messages.map(({ name }) => name), SOMETHING_ELSE, A_WRONG_ANSWER];
    const text = `The program printed ${quoteLines([line])}. ${choices.length > 2 ? 'Which answer' : 'What'} is that?`;
    return this.#asker.question(['message', wording], text, choices, suggested);
  }

  judge(run: number): Objection[] {
    const [due = [], got, own = [], values] = [
      this.#due[run],
      this.#got(run),
      this.#statements[run],
      this.#values[run] as ValuesFound,
    ];
    const expected =
      due.length > 0 ? answerOf(this.#key.said[run] ?? []) : (answersIn(this.#key, run)[0] ?? answerOf([]));
    const shown = own
      .filter(({ isIdle, wording }) => !isIdle || this.#meanings.get(wording)?.length)
      .map(({ line }) => line);
    const fault = { expected, got: shown.length > 0 ? `printed ${quoteLines(shown)}` : 'printed no such message' };
    const unread = this.#unreadIn(run);
    const lacking = [...new Set(due)].filter((each) => !got.includes(each));
    const isStray = ({ wording }: Statement): boolean => {
      const meaning = this.#meanings.get(wording);
      // A line that is always there may be a heading, while the run has words that are not read yet.
      const mayBeHeading = unread.length > 0 && this.#runsWith.get(wording)?.length === this.#due.length;
      return meaning === 'wrong' || (!mayBeHeading && !!meaning?.some((message) => !due.includes(message)));
    };
    if (own.some(isStray)) return [fault];
    if (values.missing) return lacking.length > 0 ? [values.missing] : this.#standIn(values.missing, unread, values);
    const isEverSaid = (message: Saying): boolean => this.#due.some((_, other) => this.#got(other).includes(message));
    const required = lacking.filter((each) => !each.isImplied || isEverSaid(each));
    const unsaid = this.#key.messages.filter(
      (each) =>
        !each.isImplied &&
        !isEverSaid(each) &&
        this.#due.some(
          (some, other) => some.includes(each) && !this.#unreadIn(other).length && !this.#key.sheets[other]?.isProbe,
        ),
    );
    const open = [
      ...unread,
      ...(unsaid.length > 0 && (lacking.length === 0 || unsaid.includes(lacking[0] as Saying))
        ? own
            .filter((each) => each.isIdle)
            .slice(0, MAX_WORDINGS)
            .filter((each) => this.#mayBeMessage(each))
            .slice(0, 2)
        : []),
    ];
    this.#asker.hasDoubt ||= open.length > 0;
    if (open.length > 0)
      return [...groupBy(open, ({ wording }) => wording).values()]
        .slice(0, MAX_WORDINGS)
        .map(([each]) => each as Statement)
        .map((each) => this.#question(each, this.#suggestionFor(each, each.isIdle ? unsaid : lacking)));
    const spoken = due.filter((each) => !lacking.includes(each));
    const isInOrder =
      !this.#key.isOrdered || (spoken.length === got.length && spoken.every((each, at) => each === got[at]));
    if (!isInOrder || required.length > 0) return got.length === 0 ? this.#inNumbers(run, fault) : [fault];
    return lacking.flatMap(({ name }) =>
      this.#asker.unless(
        ['left out', name],
        `The reference prints ${quoted(name)}, and the program has no words for that. Is that allowed?`,
        'no',
        fault,
      ),
    );
  }

  #unreadIn(run: number): Statement[] {
    const matters = ({ isLabel, line }: Statement): boolean =>
      !!this.#due[run]?.length || !(isLabel || (line.time === 'between' && !this.#junk.has(line)));
    return (
      this.#statements[run]?.filter((each) => !each.isIdle && !this.#meanings.get(each.wording) && matters(each)) ?? []
    );
  }

  /** A missing else prints its message in every run: after the others, or in words like theirs. */
  #mayBeMessage({ isIdle, wording, words }: Statement): boolean {
    const precedes = (own: Statement[]): boolean =>
      own.findIndex((each) => each.wording === wording) < own.findLastIndex((each) => !each.isIdle);
    const spoken = [
      ...this.#key.messages,
      ...this.#statements
        .flat()
        .filter((each) => !each.isIdle)
        .slice(0, MAX_WORDINGS),
    ].flatMap((each) => each.words);
    const isReferences = this.#key.sheets.every(({ lines }) =>
      lines.some(({ tokens }) => wordingOf(tokens).includes(wording)),
    );
    return (
      isIdle &&
      !isReferences &&
      !this.#meanings.get(wording) &&
      (!this.#statements.some(precedes) || overlap(spoken, words, isAlike) > 0)
    );
  }

  /** "It's free!" can stand for a fare of 0, and so can silence, but only if it never comes with another fare. */
  #standIn(missing: NonNullable<ValuesFound['missing']>, unread: Statement[], { lines }: ValuesFound): Objection[] {
    if (missing.other)
      return this.#asker.unless(
        [missing.other, missing.name],
        `Where ${missing.expected}, the program has that ${missing.other}. Is that allowed?`,
        'yes',
        missing,
      );
    const standIns = unread.filter(
      ({ line, wording }) =>
        (missing.isZero || (missing.hasName && !this.#junk.has(line))) &&
        this.#runsWith.get(wording)?.every((run) => this.#values[run]?.missing?.expected === missing.expected),
    );
    if (missing.isReplaced || (standIns.length === 0 && !(missing.isZero && missing.isEverGiven && lines.size > 0)))
      return [missing];
    const how = standIns.length > 0 ? `printed ${quoteLines(standIns.map(({ line }) => line))}` : 'leaves that out';
    const wording = [
      'in words',
      ...(standIns.length > 0 ? [missing.expected, ...standIns.map((each) => each.wording)] : []),
    ];
    return this.#asker.unless(
      wording,
      `Where ${missing.expected}, the program ${how}. Is that right?`,
      missing.isZero && !standIns.some(({ line }) => this.#junk.has(line)) ? 'yes' : 'no',
      missing,
    );
  }

  /** A 1 or a 0 may be a program's way to say yes or no. */
  #inNumbers(run: number, fault: Fault): Objection[] {
    const [figure] = this.#key.quantities.length === 0 ? (this.#values[run]?.strays ?? []) : [];
    const codes = figure?.place.byRun.map(([each], other) => `${each?.token.text} ${this.#dueIn(other)}`) ?? [];
    if (!figure || new Set(codes).size > 2 * this.#key.messages.length) return [fault];
    const got = `printed ${quoteLines([figure.line])}`;
    const text = `Where ${fault.expected}, the program ${got}. Is that a right way to say so?`;
    return this.#asker.unless(['in numbers', wordingOf(figure.line.tokens), codes[run] ?? ''], text, 'yes', {
      ...fault,
      got,
    });
  }

  #suggestionFor({ wording, parts, line, isIdle, words }: Statement, lacking: Saying[]): string {
    const [usual] = this.#key.messages.toSorted((a, b) => this.#shareOf(wording, b) - this.#shareOf(wording, a));
    if (this.#junk.has(line)) return A_WRONG_ANSWER;
    return (
      (
        parts[0]?.messages[0] ??
        (isIdle ? lacking.find((each) => overlap(each.words, words, isAlike)) : lacking[0] && usual)
      )?.name ?? SOMETHING_ELSE
    );
  }
}

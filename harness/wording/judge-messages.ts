/** Holds each of a student's runs to the reference's messages. */
import { quoted } from '../core/answers.ts';
import { A_WRONG_ANSWER, type Asker, type Fault, type Objection, quoteLines, SOMETHING_ELSE } from './asker.ts';
import type { Missing, ValuesFound } from './judge-values.ts';
import { type AnswerKey, answerOf, answersIn } from './key.ts';
import type { Saying } from './messages.ts';
import { isConstant, type RunText, tally, wordingOf } from './run-text.ts';
import {
  goesWithAnswer,
  MAX_WORDINGS,
  meaningOf,
  questionOn,
  type Spoken,
  type Statement,
  shareOf,
  statementsOf,
} from './statements.ts';
import { isAlike, overlap } from './words.ts';

export class MessageJudge {
  readonly #key: AnswerKey;
  readonly #values: ValuesFound[];
  readonly #asker: Asker;
  readonly #spoken: Spoken[][];
  /** The messages that each run is proven to give. */
  readonly #got: Saying[][];
  /** Each run's answer in words, as one text. */
  readonly #answers: string[];

  constructor(key: AnswerKey, runTexts: RunText[], values: ValuesFound[], asker: Asker) {
    [this.#key, this.#values, this.#asker] = [key, values, asker];
    this.#answers = key.said.map((own) => String(own.map(({ message }) => message.name)));
    this.#spoken = statementsOf(
      key,
      runTexts,
      values.map(({ lines }) => lines),
    );
    const all = distinct(this.#spoken.flat());
    const pointing = all
      .map(({ statement }) => statement)
      .filter(({ parts, kind }) => parts.length > 0 && kind !== 'idle');
    for (const each of all) each.statement.meaning = meaningOf(each, pointing.slice(0, MAX_WORDINGS), key, asker);
    this.#got = this.#spoken.map((own) => this.#messagesIn(own));
    for (const { statement } of all.slice(0, MAX_WORDINGS))
      if (!statement.meaning && this.#isRemark(statement)) statement.meaning = [];
  }

  /** Whether a run's words are those that go with its answer elsewhere, whatever they mean. */
  isConsistent(run: number): boolean {
    const wordings = this.#spoken.map((own) => String(own.map(({ statement }) => statement.wording)));
    const counts = tally(this.#answers.filter((_, other) => wordings[other] === wordings[run]));
    return counts.get(this.#answers[run] ?? '') === Math.max(...counts.values());
  }

  judge(run: number): Objection[] {
    const [key, own = [], got = [], values] = [
      this.#key,
      this.#spoken[run],
      this.#got[run],
      this.#values[run] as ValuesFound,
    ];
    const [due = [], said = []] = [key.together[run], key.said[run]];
    const expected = said.length > 0 ? answerOf(said) : (answersIn(key, run)[0] ?? answerOf([]));
    const shown = own.flatMap(({ statement: { kind, meaning }, line }) =>
      meaning?.length || /speech|junk/.test(kind) ? line : [],
    );
    const fault = { expected, got: shown.length > 0 ? `printed ${quoteLines(shown)}` : 'printed no such message' };
    const [unread, lacking] = [this.#unreadIn(run), this.#lackingIn(run)];
    const isWrong = ({ statement: { meaning, runs } }: Spoken): boolean => {
      // A line that is always there may be a heading, while the run has words that are not read yet.
      const mayBeHeading = unread.length > 0 && runs.length === this.#got.length;
      return meaning === 'wrong' || (!mayBeHeading && !!meaning?.some((message) => !due.includes(message)));
    };
    if (own.some(isWrong)) return [fault];
    if (values.missing) return lacking.length > 0 ? [values.missing] : this.#standIn(values.missing, unread, values);
    const isEverSaid = (message: Saying): boolean => this.#got.some((each) => each.includes(message));
    const isUnsaid = (message: Saying): boolean =>
      !isEverSaid(message) &&
      key.runTexts.some(
        ({ isProbe }, other) =>
          !isProbe &&
          key.said[other]?.some(
            (each) => each.message === message && (each.line.time === 'late' || !message.isImplied),
          ) &&
          !this.#unreadIn(other).length,
      );
    const unsaid = key.messages.filter(isUnsaid);
    const idle = unsaid.some((each) => each === (lacking[0] ?? each)) ? distinct(own).slice(0, MAX_WORDINGS) : [];
    const open = [
      ...distinct(unread).slice(0, MAX_WORDINGS),
      ...idle.filter(({ statement }) => this.#mayBeMessage(statement)).slice(0, 2),
    ];
    this.#asker.hasDoubt ||= open.length > 0;
    if (open.length > 0)
      return open.map((each) =>
        questionOn(each, key, this.#asker, this.#suggestionFor(each.statement, lacking, unsaid)),
      );
    const given = said.map(({ message }) => message).filter((each) => !lacking.includes(each));
    const isInOrder = !key.isOrdered || (given.length === got.length && given.every((each, at) => each === got[at]));
    if (!isInOrder || lacking.some((each) => !each.isImplied || isEverSaid(each)))
      return got.length === 0 ? this.#inNumbers(run, fault) : [fault];
    return lacking.flatMap(({ name }) => {
      const text = `The reference prints ${quoted(name)}, and the program has no words for that. Is that allowed?`;
      return this.#asker.unless(['left out', name], text, 'no', fault);
    });
  }

  /** A refusal may take several lines, and a single answer may be said twice. */
  #messagesIn(spoken: Spoken[]): Saying[] {
    const turns = new Map<Saying, number>();
    return spoken.flatMap(({ statement: { meaning }, line: { turn } }) =>
      (Array.isArray(meaning) ? meaning : []).filter((message) => {
        const isRepeat =
          turns.has(message) && (!this.#key.isOrdered || (message.isRefusal && turns.get(message) === turn));
        turns.set(message, turn);
        return !isRepeat;
      }),
    );
  }

  #lackingIn(run: number): Saying[] {
    return this.#key.together[run]?.filter((each) => !this.#got[run]?.includes(each)) ?? [];
  }

  /** Where no message is due, labels and what is said between the reads do not matter. */
  #unreadIn(run: number): Spoken[] {
    const matters = ({ statement: { kind }, line }: Spoken): boolean =>
      kind === 'junk' || (this.#answers[run] ? kind !== 'idle' : kind === 'speech' && line.time === 'late');
    return this.#spoken[run]?.filter((each) => !each.statement.meaning && matters(each)) ?? [];
  }

  /** "Well done!" only ever accompanies a message that is read, and has no word of another. */
  #isRemark(statement: Statement): boolean {
    const [{ runs, words, parts, kind }, { messages, together }] = [statement, this.#key];
    if (kind === 'opening' && !isConstant(runs.map((run) => this.#answers[run]))) return true;
    if (/idle|junk/.test(kind) || parts.length > 0 || runs.some((run) => this.#lackingIn(run).length > 0)) return false;
    const own = runs.flatMap((run) => together[run] ?? []).flatMap((message) => message.words);
    const others = messages.flatMap((message) => message.words.filter((word) => !own.includes(word)));
    return !overlap(words, others, isAlike) && (kind !== 'speech' || goesWithAnswer(statement, this.#key));
  }

  /** A missing else prints its message in every run: after the others, or in words like theirs. */
  #mayBeMessage(statement: Statement): boolean {
    const isReferences = this.#key.runTexts.every(({ lines }) =>
      wordingOf(lines.slice(0, MAX_WORDINGS).flatMap(({ tokens }) => tokens)).includes(statement.wording),
    );
    if (statement.kind !== 'idle' || statement.meaning || isReferences) return false;
    const all = this.#spoken.map((own) => own.map((each) => each.statement));
    const speech = all.flat().filter(({ kind }) => kind !== 'idle');
    const precedes = all.some((own) => own.indexOf(statement) < own.findLastIndex(({ kind }) => kind !== 'idle'));
    return (
      !precedes ||
      [...this.#key.messages, ...speech.slice(0, MAX_WORDINGS)].some(({ words }) =>
        overlap(words, statement.words, isAlike),
      )
    );
  }

  /** "It's free!" can stand for a fare of 0, and so can silence, but only if it never comes with another fare. */
  #standIn(missing: Missing, unread: Spoken[], { lines }: ValuesFound): Objection[] {
    const { expected, mayBe, isZero } = missing;
    const isOnlyHere = ({ runs }: Statement): boolean =>
      runs.every((run) => this.#values[run]?.missing?.expected === expected);
    const words = unread.filter(
      ({ statement }) => mayBe.includes('words') && (isZero || statement.kind !== 'junk') && isOnlyHere(statement),
    );
    if (words.length === 0 && !(mayBe.includes('silence') && lines.size > 0)) return [missing];
    const how = words.length > 0 ? `printed ${quoteLines(words.map(({ line }) => line))}` : 'leaves that out';
    const wording = words.flatMap(({ statement }) => [statement.wording, expected]);
    const isLikely = isZero && words.every(({ statement }) => statement.kind !== 'junk');
    return this.#asker.unless(
      ['in words', ...wording],
      `Where ${expected}, the program ${how}. Is that right?`,
      isLikely ? 'yes' : 'no',
      missing,
    );
  }

  /** A 1 or a 0 may be a program's way to say yes or no, and a fee of 0 its way to say "It is free". */
  #inNumbers(run: number, fault: Fault): Objection[] {
    const { quantities, said } = this.#key;
    const mayBeZero =
      !quantities.some(({ byRun }) => byRun[run]?.length) && !said[run]?.some(({ message }) => message.isRefusal);
    const figure = this.#values[run]?.strays.find(
      ({ token }) => quantities.length === 0 || (mayBeZero && token.kind === 'number' && Number(token.value) === 0),
    );
    const codes = figure?.place.byRun.map(([each], other) => `${each?.token.text} ${this.#answers[other]}`) ?? [];
    if (!figure || (quantities.length === 0 && new Set(codes).size > 2 * this.#key.messages.length)) return [fault];
    const got = `printed ${quoteLines([figure.line])}`;
    const [wording, text] = [wordingOf(figure.line.tokens), `Where ${fault.expected}, the program ${got}.`];
    return this.#asker.unless(
      ['in numbers', wording, codes[run] ?? ''],
      `${text} Is that a right way to say so?`,
      'yes',
      { ...fault, got },
    );
  }

  /** Its words come first, since a wrong program's behaviour would suggest the answer that passes it. */
  #suggestionFor(statement: Statement, lacking: Saying[], unsaid: Saying[]): string {
    const { parts, kind, words } = statement;
    const [usual] = this.#key.messages.toSorted(
      (a, b) => shareOf(statement, b, this.#key) - shareOf(statement, a, this.#key),
    );
    const likely = kind === 'idle' ? unsaid.find((each) => overlap(each.words, words, isAlike)) : lacking[0] && usual;
    return kind === 'junk' ? A_WRONG_ANSWER : ((parts[0]?.messages[0] ?? likely)?.name ?? SOMETHING_ELSE);
  }
}

function distinct(spoken: Spoken[]): Spoken[] {
  const seen = new Set<Statement>();
  return spoken.filter(({ statement }) => !seen.has(statement) && seen.add(statement));
}

import { quoted } from '../../core/answers.ts';
import type { Question } from '../../core/result.ts';
import { clausesOf } from './meanings.ts';
import { Recogniser, type Said, type Saying } from './messages.ts';
import { type Ask, inOrder, listed, type Objection, SOMETHING_ELSE } from './objection.ts';
import { tally } from './sheets.ts';
import type { Statement } from './statements.ts';
import { splitAfter } from './tokens.ts';

/** What one of the student's statements was taken for. */
interface Heard {
  statement: Statement;
  /** Absent where it could not be read. */
  messages?: Saying[];
  isSure: boolean;
  isPlain?: boolean;
  isTold: boolean;
  question: Question;
}

export interface Speaker {
  statements: Statement[][];
  /** Whether a run prints numbers that vary and that are no answer to anything else. They might be its way to answer. */
  hasOwnNumbers(run: number): boolean;
  /** The runs that ended well. */
  runs: number[];
}

/** Judges the words of one program, over all its runs. */
export class MessageJudge {
  readonly #said: Said[][];
  readonly #speaker: Speaker;
  /** No run of the reference has more than one message, so saying it twice does no harm. */
  readonly #isSingle: boolean;
  readonly #heard: Heard[][];
  readonly #findings: Map<number, Objection | undefined>;
  /** The wordings that a run needed for its right answer. */
  readonly #proven = new Set<string>();
  /** The messages that the program is seen to give at the right time. */
  readonly #given = new Set<Saying>();

  constructor(said: Said[][], speaker: Speaker, ask: Ask) {
    this.#said = said;
    this.#speaker = speaker;
    this.#isSingle = said.every((own) => own.length <= 1);
    this.#heard = hear(new Recogniser(said), speaker.statements, this.#isSingle, ask);
    for (const run of speaker.runs.filter((each) => this.#isRight(each))) {
      for (const { statement, messages } of this.#heard[run] ?? [])
        if (messages?.length) this.#proven.add(statement.wording);
      for (const message of this.#expected(run)) this.#given.add(message);
    }
    this.#findings = new Map(speaker.runs.map((run) => [run, this.#isRight(run) ? undefined : this.#fault(run)]));
  }

  /** A line that is in doubt in one run is in doubt in every run that prints it. */
  judge(run: number): Objection[] {
    const own = this.#findings.get(run);
    if (own) return [own];
    const open = new Set(
      [...this.#findings.values()].flatMap((finding) => finding?.questions ?? []).map(({ id }) => id),
    );
    const questions = (this.#heard[run] ?? []).map(({ question }) => question).filter(({ id }) => open.has(id));
    return questions.length > 0 ? [{ questions }] : [];
  }

  #expected(run: number): Saying[] {
    return (this.#said[run] ?? []).map(({ message }) => message);
  }

  #got(run: number): Saying[] {
    const all = (this.#heard[run] ?? []).flatMap(({ messages = [] }) => messages);
    return this.#isSingle ? [...new Set(all)] : all;
  }

  #isRight(run: number): boolean {
    const [expected, got] = [this.#expected(run), this.#got(run)];
    return expected.length === got.length && expected.every((message, at) => message === got[at]);
  }

  #fault(run: number): Objection {
    const [wanted, got, heard] = [this.#expected(run), this.#got(run), this.#heard[run] ?? []];
    const expected = answerIn(this.#said[run] ?? []);
    const printed = (some: Heard[]): string =>
      some.length > 0
        ? `printed ${listed(some.map(({ statement }) => quoted(statement.text)))}`
        : 'printed no such message';
    const read = heard.filter(({ messages }) => messages?.length);
    const hasAll = inOrder(wanted, got, Object.is) !== undefined;
    const isCertain = (each: Heard): boolean =>
      each.isTold ||
      this.#proven.has(each.statement.wording) ||
      (each.isSure && !hasAll && !this.#mayOnlyMention(each));
    const stray = read.filter(({ messages = [] }) => messages.some((message) => !wanted.includes(message)));
    if (stray.some(isCertain)) return { expected, got: printed(read) };

    const unread = heard.filter(({ messages }) => !messages);
    const twin = read.length === 0 ? this.#twinOf(run) : undefined;
    // The other run may be a hidden one, so its numbers are left out.
    if (twin !== undefined)
      return {
        expected,
        got: `${printed(unread)}, as it does where ${answerIn(this.#said[twin] ?? [], ({ message }) => message.name)}`,
      };
    const doubtful = [...(hasAll ? [] : unread), ...read.filter((each) => !isCertain(each))];
    if (doubtful.length > 0) return { questions: doubtful.map(({ question }) => question) };

    const isReordered =
      got.length === wanted.length && new Set(got).size === got.length && wanted.every((each) => got.includes(each));
    const mayBeElsewhere =
      this.#speaker.hasOwnNumbers(run) || this.#speaker.statements[run]?.some(({ line }) => line.isPrompt);
    return { expected, got: printed(read), isUnclear: isReordered || (got.length < wanted.length && mayBeElsewhere) };
  }

  /** A sentence may name an answer in order to rule it out. It cannot, if the program has no other way to give that answer. */
  #mayOnlyMention({ isPlain, messages = [] }: Heard): boolean {
    const hasUnread = this.#heard.some((own) => own.some((each) => !each.messages));
    return !isPlain && (hasUnread || messages.some((message) => this.#given.has(message)));
  }

  /** One message for two answers is wrong whatever it means. This finds a run with the answer that it gives more often. */
  #twinOf(run: number): number | undefined {
    const { runs, hasOwnNumbers } = this.#speaker;
    const wordingIn = (each: number): string =>
      (this.#heard[each] ?? []).map(({ statement }) => statement.wording).join('\n');
    if (!this.#isSingle || hasOwnNumbers(run) || !this.#heard[run]?.some(({ messages }) => !messages)) return undefined;
    const alike = runs.filter((each) => wordingIn(each) === wordingIn(run));
    const counts = tally(alike.map((each) => this.#expected(each)[0]));
    const countOf = (each: number): number => counts.get(this.#expected(each)[0]) ?? 0;
    return alike.find((each) => countOf(each) > countOf(run));
  }
}

/** `the answer is "9 is not prime"`. */
export function answerIn(said: Said[], textOf: (each: Said) => string = ({ text }) => text): string {
  if (said.length === 0) return 'no message is due';
  return `the ${said.length > 1 ? 'answers are' : 'answer is'} ${listed(said.map((each) => quoted(textOf(each))))}`;
}

function hear(recogniser: Recogniser, statements: Statement[][], isSingle: boolean, ask: Ask): Heard[][] {
  const spoken = statements.map((own) => own.filter(({ line }) => !line.isPrompt));
  const counts = tally(spoken.flatMap((own) => [...new Set(own.flatMap(({ clauses }) => clauses.flat()))]));
  const speaking = spoken.filter((own) => own.length > 0).length;
  const recognise = (words: string[]): ReturnType<Recogniser['recognise']> =>
    recogniser.recognise(words, (word) => 2 * (counts.get(word) ?? 0) > speaking);
  const choices = [...recogniser.messages.map(({ name }) => name), SOMETHING_ELSE];
  const hearOne = (statement: Statement): Heard => {
    const text = `The program printed ${quoted(statement.text)}. Which answer is that?`;
    const { question, choice } = ask(['message', statement.wording], text, choices);
    const heard = { statement, question, isTold: choice !== undefined, isSure: false };
    if (choice) return { ...heard, messages: recogniser.messages.filter(({ name }) => name === choice) };
    // One line may hold several answers, as "1 2 Fizz 4 Buzz" does.
    const pieces = isSingle
      ? []
      : splitAfter(statement.tokens, ({ kind }) => kind === 'number')
          .flatMap(clausesOf)
          .map(recognise);
    const whole = recognise(statement.clauses.flat());
    const all = pieces.length > 1 && pieces.every((piece) => piece?.isSure) ? pieces : [whole];
    const messages = all.flatMap((each) => each?.message ?? []);
    return messages.length > 0
      ? { ...heard, messages, isSure: all.every((each) => each?.isSure), isPlain: all.every((each) => each?.isPlain) }
      : heard;
  };
  return spoken.map((own) => {
    const heard = own.map(hearOne);
    const isScattered = isSingle && heard.length > 1 && heard.every(({ messages }) => !messages);
    const joined = isScattered ? recognise(own.flatMap(({ clauses }) => clauses.flat())) : undefined;
    return joined ? heard.map((each) => ({ ...each, messages: [joined.message], isSure: joined.isSure })) : heard;
  });
}

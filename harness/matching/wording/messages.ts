/** The reference's answers in words, and how a student's words are recognised as one of them. */
import { BLANK, tally } from './sheets.ts';
import type { Figure } from './slots.ts';
import type { Statement } from './statements.ts';
import { isWeak, opposite, respelled, YES } from './vocabulary.ts';

/** A word this long is a term of the subject, and enough by itself. */
const TERM_LENGTH = 7;
const FEWEST_OPEN_ENDED = 5;

export interface Saying {
  /** Its text, without numbers. */
  name: string;
  meanings: string[];
}

export interface Said {
  message: Saying;
  text: string;
  statement: Statement;
}

export interface Recognised {
  message: Saying;
  /** Without it the words lean that way: enough where the reference agrees, and not enough to fail a program. */
  isSure: boolean;
  /** It says nothing besides, as "Primes start at 2" does. */
  isPlain?: boolean;
}

/** Each run's messages. Words beside an answer are only its label, unless other words can take their place. */
export function messagesOf(statements: Statement[][], answers: Figure[][]): Said[][] {
  const counts = tally(answers.flat().map(({ line }) => line));
  const keyOf = ({ clauses }: Statement): string => clauses.flat().join();
  const spoken = statements.map((own) => own.filter((each) => !each.line.isPrompt && keyOf(each) !== ''));
  const tallies = spoken.map((own) => tally(own.map(keyOf)));
  const patternOf = (statement: Statement): string => tallies.map((each) => each.get(keyOf(statement)) ?? 0).join();
  const patterns = new Map<number | undefined, Set<string>>();
  for (const statement of spoken.flat()) {
    const count = counts.get(statement.line);
    patterns.set(count, (patterns.get(count) ?? new Set<string>()).add(patternOf(statement)));
  }
  const messages = new Map<string, Saying>();
  return spoken.map((own) =>
    own
      .filter(({ line }) => !counts.has(line) || (patterns.get(counts.get(line))?.size ?? 0) > 1)
      .map((statement) => {
        const { text, clauses } = statement;
        const message = messages.get(keyOf(statement)) ?? {
          name: text.replace(/-?\d+([.,]\d+)*/g, BLANK),
          meanings: clauses.flat(),
        };
        messages.set(keyOf(statement), message);
        return { message, text, statement };
      }),
  );
}

export class Recogniser {
  readonly messages: Saying[];
  readonly #counts: Map<string, number>;
  /** Nearly every run has its own message, as for a number in words, so a part of one proves nothing. */
  readonly #isOpenEnded: boolean;

  constructor(said: Said[][]) {
    this.messages = [...new Set(said.flat().map(({ message }) => message))];
    this.#counts = tally(this.messages.flatMap(({ meanings }) => [...new Set(meanings)]));
    this.#isOpenEnded = this.messages.length >= FEWEST_OPEN_ENDED && this.messages.length > 0.7 * said.flat().length;
  }

  /** `isOwnWording` tells the words that the student has in every message. */
  recognise(words: string[], isOwnWording: (meaning: string) => boolean): Recognised | undefined {
    const known = [...this.#counts.keys()];
    const own = this.#isOpenEnded ? words : words.map((word) => respelled(word, known));
    const same = this.messages.find(({ meanings }) => meanings.join() === own.join());
    if (same) return { message: same, isSure: true, isPlain: true };
    const [recognised, ...others] = this.messages.flatMap((message) => this.#lean(own, message) ?? []);
    const sure = [recognised, ...others].filter((each) => each?.isSure);
    const best = (others.length === 0 ? recognised : sure.length === 1 ? sure[0] : undefined) ?? this.#combination(own);
    if (!best) return undefined;
    const { meanings } = best.message;
    const isDenied = own.includes(opposite(YES)) && !meanings.some((word) => word.startsWith('!'));
    const isContradicted =
      isDenied || own.some((word) => word !== YES && meanings.includes(opposite(word)) && !isWeak(word));
    const isPlain = own.every((word) => meanings.includes(word) || isWeak(word) || isOwnWording(word));
    const isWhole = isPlain && this.#varying(meanings).join() === this.#varying(own).join();
    const hasRepeats =
      [meanings, own].some((each) => new Set(each).size < each.length) && this.#telling(best.message).length === 0;
    return isContradicted || hasRepeats || (this.#isOpenEnded && !isWhole) ? undefined : { ...best, isPlain };
  }

  /** The words that only this message has. */
  #telling({ meanings }: Saying): string[] {
    return meanings.filter((word) => this.#counts.get(word) === 1 && !isWeak(word));
  }

  #varying(words: string[]): string[] {
    return words.filter(
      (word) => (this.#counts.get(word) ?? this.messages.length) < this.messages.length && !isWeak(word),
    );
  }

  #lean(own: string[], message: Saying): Recognised | undefined {
    const telling = this.#telling(message);
    const hits = telling.filter((word) => own.includes(word));
    if (hits.length === 0) return undefined;
    const isAnswerWord = (word: string): boolean => word.replace('!', '') === YES;
    const longest = telling.reduce((most, word) => Math.max(most, word.length), TERM_LENGTH);
    const isWhole = telling.every((word) => hits.includes(word) || isAnswerWord(word));
    if (isWhole || hits.some((word) => word.length === longest)) return { message, isSure: true };
    const contrasts = telling.filter((word) => this.#counts.has(opposite(word)) && !isAnswerWord(word));
    const heads = contrasts.length > 0 ? contrasts : telling.slice(0, 1);
    return hits.some((word) => heads.includes(word)) ? { message, isSure: false } : undefined;
  }

  /** As in "positive and even", where each word is in other messages too. */
  #combination(own: string[]): Recognised | undefined {
    const setOf = (words: string[]): string => [...new Set(this.#varying(words))].sort().join();
    const [message, ...others] = this.messages.filter(({ meanings }) => setOf(meanings) === setOf(own));
    return message && others.length === 0 && this.#varying(own).length > 1 ? { message, isSure: true } : undefined;
  }
}

import { type Clues, wordsIn } from '../clues.ts';
import type { TriedInput } from '../surface.ts';

/** The words of an input that are data, and may come back in the answer. */
function dataWordsOf({ picks }: TriedInput): Set<string> {
  return new Set(
    picks.flatMap(({ slot, value }) =>
      slot.kind === 'text' || (slot.kind === 'choice' && slot.strays.has(value)) ? wordsIn(value) : [],
    ),
  );
}

/** The solution's own words in some of its output. */
export function ownWordsIn(text: string, attempt: TriedInput, { words }: Clues): string[] {
  const data = dataWordsOf(attempt);
  return wordsIn(text).filter((word) =>
    words ? words.has(word) && (!data.has(word) || word.length === 1) : !data.has(word),
  );
}

/** Each line of a reply, without its numbers and without what was typed. Lines that are alike in that are one message. */
export function messagesIn(reply: string, attempt: TriedInput, clues: Clues): { line: string; message: string }[] {
  const isEchoed = (word: string): boolean =>
    word.length === 1 && dataWordsOf(attempt).size > 0 && !reply.includes(word.toUpperCase());
  return reply
    .split('\n')
    .map((line) => ({
      line: line.trim(),
      message: ownWordsIn(line, attempt, clues)
        .filter((word, at, all) => word !== all[at - 1] && !isEchoed(word))
        .join(' '),
    }))
    .filter(({ line }) => line !== '');
}

/** What kind of answer some replies are. */
export function kindOfAnswer(replies: string[], attempt: TriedInput, clues: Clues): string {
  return [...new Set(replies.flatMap((reply) => messagesIn(reply, attempt, clues).map(({ message }) => message)))].join(
    '\n',
  );
}

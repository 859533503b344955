/** Cuts a run's words into phrases, and tells those that change with the input from the rest. */
import { contentOf, countsAmong, isConstant, type Line, type RunText, splitBefore, type Token } from './run-text.ts';
import { isJoining, isYesOrNo, wordStem } from './words.ts';

const ENDS_PHRASE = /^[,;:.!?()[\]|=>"–—]$/;

/** Words that no number or punctuation parts. */
export interface Phrase {
  line: Line;
  tokens: Token[];
  words: string[];
  key: string;
  /** The words just before it, as "Size" is before "A" in "Size: A". */
  lead: string[];
  /** A colon follows it, so it only introduces something. */
  isOpening: boolean;
}

export function phrasesOf({ lines }: RunText): Phrase[] {
  const phrases: Phrase[] = [];
  for (const line of lines.filter(({ isDrawn }) => !isDrawn)) {
    const pieces = splitBefore(line.tokens, (token, previous) => {
      const isGlued =
        token.kind === 'word' && previous.kind === 'word' && token.at === previous.at + previous.text.length;
      const isDash = token.text === '-' && token.at > previous.at + previous.text.length;
      const isJoined = token.text.length > 1 && isJoining(wordStem(token.text));
      return isGlued || isDash || isJoined || previous.value !== '' || ENDS_PHRASE.test(previous.text);
    });
    for (const tokens of pieces) {
      // "It is a number" may be a message, though it has only fillers.
      const stems = tokens.flatMap(({ kind, text }) =>
        kind === 'word' && !isJoining(wordStem(text)) ? wordStem(text) : [],
      );
      const content = contentOf(tokens).length > 0 ? contentOf(tokens) : stems.slice(-1);
      if (content.length === 0) continue;
      const previous = phrases.at(-1);
      const before =
        previous && (previous.line === line || (/[:?]$/.test(previous.line.text) && !previous.line.isPrompt));
      // A bare "no" says something only with the words before it, as in "Prime: no".
      const isReply = before && content.every(isYesOrNo);
      const words = isReply ? [...previous.words, ...content] : content;
      if (isReply) phrases.pop();
      const isOpening = /^[\s\d#]*[:>?=]/.test(line.text.slice(endOf(tokens.findLast(({ kind }) => kind === 'word'))));
      phrases.push({
        line,
        tokens: isReply && previous.line === line ? [...previous.tokens, ...tokens] : tokens,
        words,
        key: words.join(' '),
        lead: before && !isReply ? previous.words : [],
        isOpening,
      });
    }
  }
  return phrases;
}

export function endOf(token: Token | undefined): number {
  return token ? token.at + token.text.length : 0;
}

/** Whether a phrase is in every run alike, or comes once for each input as a prompt does. */
export function steadinessOf(phrases: Phrase[][], runTexts: RunText[]): (phrase: Phrase) => boolean {
  const countsOf = countsAmong(phrases.map((own) => own.map(({ key }) => key)));
  const sizes = [runTexts.map(({ given }) => given.length), runTexts.map(({ numbers }) => numbers.length)];
  return ({ key, isOpening }) => {
    const counts = countsOf(key);
    const follows = (size: number[]): boolean =>
      [1, 2, 3].some((step) => isConstant(counts.map((count, run) => count * step - (size[run] as number))));
    return isConstant(counts) || ((isOpening || !counts.includes(0)) && sizes.some(follows));
  };
}

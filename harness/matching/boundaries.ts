/** Where a piece of text may start or end without cutting a word or a number in two. */

/** `unsure` is where the text can be read as one word or number, or as two. */
export type Cut = 'between' | 'unsure' | 'inside';

/** These put no space between words, or none before an ending, so any place may be between two. */
const UNSPACED = ['Han', 'Hiragana', 'Katakana', 'Hangul', 'Thai', 'Lao', 'Khmer', 'Myanmar', 'Tibetan'];
const LETTER = `(?:(?![${UNSPACED.map((script) => `\\p{scx=${script}}`).join('')}])\\p{L}\\p{M}*)`;
const WORD = `${LETTER}+(?:[-'’_]${LETTER}+)*`;
/** A dash is no sign after a digit or a bracket, as in 3-7, or in a rule of dashes. */
const SIGN = '(?<![\\p{Nd})\\]−-])[-−]\\p{Sc}?';
const DIGITS = '(?:\\p{Nd}+|(?<![\\p{L}\\p{Nd}.])\\.\\p{Nd}+)(?:[.,]\\p{Nd}+)*(?:[eE][-+]?\\d+)?';
const TOKEN = new RegExp(`(?<word>${WORD})|(?:${SIGN})?${DIGITS}`, 'gu');
const THOUSANDS = /^\D*\d{1,3}(,\d{2,3})*,\d{3}(\.\d+)?$/;
const EUROPEAN = /^\D*\d{1,3}(\.\d{3})+,\d+$/;

/** Says of each place in a text, by its index, what a cut there would go through. */
export function cutsIn(text: string): (at: number) => Cut {
  const tokenAround: (RegExpExecArray | undefined)[] = new Array(text.length + 1);
  for (const token of text.matchAll(TOKEN)) tokenAround.fill(token, token.index + 1, token.index + token[0].length);
  return (at) => {
    const token = tokenAround[at];
    if (/^\p{M}/u.test(text.slice(at, at + 2))) return 'inside';
    if (!token) return 'between';
    const [before, after] = [token[0].slice(0, at - token.index), token[0].slice(at - token.index)];
    // "non-prime" is one word, and "Result-prime" is two.
    if (token.groups?.word) return before.endsWith('-') || after.startsWith('-') ? 'unsure' : 'inside';
    const followsWord = /\p{L}/u.test(text[token.index - 1] ?? '');
    return followsWord && /^[-−]\p{Sc}?$/u.test(before) ? 'unsure' : cutInNumber(before, after);
  };
}

function cutInNumber(before: string, after: string): Cut {
  const whole = before + after;
  // 7.0 is the number 7, and is not the text that was asked for.
  if (/^\.0+$/.test(after) || (/^0+$/.test(after) && /\.\d+$/.test(before))) return 'unsure';
  if (!before.endsWith(',') && !after.startsWith(',')) return 'inside';
  if (THOUSANDS.test(whole) || EUROPEAN.test(whole)) return 'inside';
  // 3,7 is a pair or a fraction, and 3,7,9 can only be a list.
  return /^[^,.]*,[^,.]*$/.test(whole) ? 'unsure' : 'between';
}

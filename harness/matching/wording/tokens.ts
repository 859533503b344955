export interface Token {
  kind: 'number' | 'word' | 'symbol';
  text: string;
  /** Where it starts in its line. */
  at: number;
  /** For a number. */
  value: number;
  /** The decimal place of a number's last digit: 2 for 1.50, and -2 for 1.5e3. */
  places: number;
  /** What an instructor has marked it as, by hand. */
  marked?: 'answer' | 'free';
}

const SIGN = '(?<![\\d\\-=_*~)%])[-−]';
const GROUPED = '(?<!\\d,)\\d{1,3}(?:,\\d{3})+(?!,?\\d)';
const DIGITS = `(?:(?:${GROUPED}|\\d+)(?:\\.\\d+)?|(?<![\\p{L}\\d.])\\.\\d+)(?:[eE][-+]?\\d{1,3}(?!\\d))?`;
const NUMBER = `(?:${SIGN}\\p{Sc}?)?${DIGITS}`;
/** A letter with a sign is a grade, such as B+. A name from the code, such as isPrime, is several words. */
const WORD = "(?<!\\p{L})\\p{Lu}[+-](?![\\p{L}\\d+-])|\\p{Ll}{2,}(?=\\p{Lu}\\p{Ll})|[\\p{L}\\p{M}]+(?:['’]\\p{L}+)?";
const TOKEN = new RegExp(`(${NUMBER})|(${WORD})|\\S`, 'gu');

/** `$1,045.5` is 1045.5 and `-$3` is -3. A hyphen between digits, or in a rule of hyphens, is no sign. */
export function tokensOf(line: string): Token[] {
  return [...line.matchAll(TOKEN)].map(({ 0: text, 1: number, 2: word, index: at }): Token => {
    if (!number) return { kind: word ? 'word' : 'symbol', text, at, value: Number.NaN, places: 0 };
    const plain = plainNumber(text);
    const [digits = '', exponent = '0'] = plain.split(/e/i);
    const places = (digits.split('.')[1]?.length ?? 0) - Number(exponent);
    return { kind: 'number', text, at, value: Number(plain) + 0, places };
  });
}

export function plainNumber(text: string): string {
  return text.replace('−', '-').replace(/[,\p{Sc}]/gu, '');
}

export function numbersAmong(tokens: Token[]): Token[] {
  return tokens.filter(({ kind }) => kind === 'number');
}

/** The words of some tokens, with each run of numbers as `#`. It is the same for a line whatever values are in it. */
export function wordingOf(tokens: Token[]): string {
  const words: string[] = [];
  for (const { kind, text } of tokens) {
    if (kind === 'word') words.push(text.toLowerCase());
    else if (kind === 'number' && words.at(-1) !== '#') words.push('#');
  }
  return words.join(' ');
}

/** Splits tokens after each one that ends a piece. */
export function splitAfter(tokens: Token[], endsPiece: (token: Token, next: Token | undefined) => boolean): Token[][] {
  const pieces: Token[][] = [];
  let start = 0;
  tokens.forEach((token, at) => {
    if (!endsPiece(token, tokens[at + 1]) && at + 1 < tokens.length) return;
    pieces.push(tokens.slice(start, at + 1));
    start = at + 1;
  });
  return pieces;
}

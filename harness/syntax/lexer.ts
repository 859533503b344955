/** Tells code from comments and literals. That is needed before every build, where a parser would cost too much. */

export interface Lexeme {
  kind: 'code' | 'comment' | 'literal';
  text: string;
}

/** What is not code in some language. Each is a pattern with no numbered group. */
export interface Lexis {
  comments: RegExp[];
  literals: RegExp[];
}

const SLASH_COMMENTS = [/\/\/[^\n]*/, /\/\*[\s\S]*?(?:\*\/|$)/];
const DOUBLE_QUOTED = /"(?:[^"\\\n]|\\[^\n])*"/;
const SINGLE_QUOTED = /'(?:[^'\\\n]|\\[^\n])*'/;

/** What is left open ends where javac would stop. */
export const JAVA_LEXIS: Lexis = {
  comments: SLASH_COMMENTS,
  literals: [/"""(?:\\[\s\S]|[\s\S])*?(?:"""|$)/, /"(?:\\[\s\S]|[^"\n])*"?/, /'(?:\\[\s\S]|[^'\n])*'?/],
};

/** The mark in 1'000 opens no literal. */
export const C_LEXIS: Lexis = {
  comments: SLASH_COMMENTS,
  literals: [
    /R"(?<fence>[^\s("]{0,16})\([\s\S]*?\)\k<fence>"/,
    DOUBLE_QUOTED,
    new RegExp(`(?<!\\b\\d\\w{0,20})${SINGLE_QUOTED.source}`),
  ],
};

/** For any language whose strings are in quotes or backticks, with backslash escapes. Its comments count as code. */
export const QUOTES_LEXIS: Lexis = { comments: [], literals: [DOUBLE_QUOTED, SINGLE_QUOTED, /`(?:[^`\\]|\\[^\n])*`/] };

/** Together, their texts are the source. */
export function lex(source: string, { comments, literals }: Lexis): Lexeme[] {
  const either = (patterns: RegExp[]): string => patterns.map((each) => each.source).join('|') || '(?!)';
  const lexemes: Lexeme[] = [];
  let at = 0;
  for (const match of source.matchAll(new RegExp(`(?<comment>${either(comments)})|${either(literals)}`, 'g'))) {
    lexemes.push({ kind: 'code', text: source.slice(at, match.index) });
    lexemes.push({ kind: match.groups?.comment ? 'comment' : 'literal', text: match[0] });
    at = match.index + match[0].length;
  }
  return [...lexemes, { kind: 'code', text: source.slice(at) }];
}

/** The source with its parts of some kinds changed. */
export function changing(
  source: string,
  lexis: Lexis,
  changes: Partial<Record<Lexeme['kind'], (text: string) => string>>,
): string {
  return lex(source, lexis)
    .map(({ kind, text }) => changes[kind]?.(text) ?? text)
    .join('');
}

/** The source with comments and literals blanked, and every position kept. */
export function codeOnly(source: string, lexis: Lexis): string {
  return changing(source, lexis, { comment: blank, literal: blank });
}

export function blank(text: string): string {
  return text.replace(/[^\n]/g, ' ');
}

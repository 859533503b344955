/** Choosing and repairing files comes before every compile, and needs to know only what is code. That is worth no parser. */

/** A comment or a literal. What is left open ends where javac would stop. */
const NOT_CODE = /(\/\/[^\n]*|\/\*.*?(?:\*\/|$)|"""(?:\\.|.)*?(?:"""|$)|"(?:\\.|[^"\n])*"?|'(?:\\.|[^'\n])*'?)/s;

export function pieces(source: string): { kind: 'code' | 'comment' | 'literal'; text: string }[] {
  return source
    .split(NOT_CODE)
    .map((text, at) => ({ text, kind: at % 2 === 0 ? 'code' : text.startsWith('/') ? 'comment' : 'literal' }));
}

/** The source with comments and literals blanked, and every position kept. */
export function codeOnly(source: string): string {
  return pieces(source)
    .map(({ kind, text }) => (kind === 'code' ? text : blank(text)))
    .join('');
}

export function blank(text: string): string {
  return text.replace(/[^\n]/g, ' ');
}

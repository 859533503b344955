export interface Piece {
  kind: 'code' | 'comment' | 'literal';
  start: number;
  text: string;
}

const OPENER = /\/\/|\/\*|"""|["']/g;

/** Splits Java into code, comments and literals. It takes any text: what is left open ends where javac would stop. */
export function pieces(source: string): Piece[] {
  const found: Piece[] = [];
  for (let at = 0; at < source.length; ) {
    OPENER.lastIndex = at;
    const opener = OPENER.exec(source);
    const start = opener?.index ?? source.length;
    if (start > at) found.push({ kind: 'code', start: at, text: source.slice(at, start) });
    if (!opener) break;
    at = endOf(source, opener[0], start + opener[0].length);
    found.push({ kind: opener[0].startsWith('/') ? 'comment' : 'literal', start, text: source.slice(start, at) });
  }
  return found;
}

function endOf(source: string, opener: string, from: number): number {
  if (opener.startsWith('/')) {
    const end = source.indexOf(opener === '//' ? '\n' : '*/', from);
    return end < 0 ? source.length : end + (opener === '//' ? 0 : 2);
  }
  for (let at = from; at < source.length; at++) {
    if (source[at] === '\\') at++;
    else if (source.startsWith(opener, at)) return at + opener.length;
    else if (source[at] === '\n' && opener !== '"""') return at;
  }
  return source.length;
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

/** Cuts a file of C++ tests into its declarations, so that one which does not compile can be left out. */
import type { CompileError } from '../../core/result.ts';
import { blank, C_LEXIS, codeOnly } from '../../syntax/lexer.ts';
import { readDiagnostics } from './diagnostics.ts';
import { TEST_MACRO } from './frameworks.ts';

const PIECE = /^[ \t]*#(?:.*\\\n)*.*|[{}();]/gm;
/** What it holds stands at the top level too. */
const OPEN_SCOPE = /^\s*(namespace\b|extern\s*$|TEST_SUITE\s*\()/;
const ACCESS = /\b(public|protected|private)\s*:/g;
/** Any other note points at something that is not itself wrong. */
const BYSTANDER = /: note: (?!in (expansion|instantiation))/;

export const BROKEN_TEST = /gradewright:broken:(\d+)/;

export interface Declaration {
  start: number;
  end: number;
  /** Where its braces open, if it has any. */
  body?: number;
  lines: [first: number, last: number];
  isTest: boolean;
}

/** A fixture's own helpers come before it, so that one of them can be left out alone. */
export function declarationsIn(text: string): Declaration[] {
  const code = codeOnly(text, C_LEXIS);
  return outermostIn(code).flatMap((whole) => {
    const [, name] = /^(?:class|struct)\s+(\w+)/.exec(code.slice(whole.start, whole.body)) ?? [];
    if (!name || whole.body === undefined) return whole;
    const inside = code.slice(whole.body + 1, code.lastIndexOf('}', whole.end)).replace(ACCESS, blank);
    const isHelper = ({ start, body }: Declaration): boolean =>
      body !== undefined &&
      code.slice(start, body).includes('(') &&
      !new RegExp(`\\b(${name}\\s*\\(|SetUp|TearDown|virtual|override|operator)`).test(code.slice(start, body));
    return [...outermostIn(blank(code.slice(0, whole.body + 1)) + inside).filter(isHelper), whole];
  });
}

function outermostIn(code: string): Declaration[] {
  const lineAt = (at: number): number => code.slice(0, at).split('\n').length;
  const found: Declaration[] = [];
  let [from, depth, body]: [number, number, number | undefined] = [0, 0, undefined];
  const close = (end: number): void => {
    const start = from + Math.max(0, code.slice(from, end).search(/\S/));
    const isTest = body !== undefined && TEST_MACRO.test(code.slice(start, body));
    found.push({ start, end, body, lines: [lineAt(start), lineAt(end)], isTest });
    [from, body] = [end, undefined];
  };
  for (const { 0: piece, index } of code.matchAll(PIECE)) {
    const end = index + piece.length;
    if (depth === 0 && (piece === '}' || (piece === '{' && OPEN_SCOPE.test(code.slice(from, index))))) from = end;
    else if (piece === '{' || piece === '(') {
      if (depth++ === 0 && piece === '{') body ??= index;
    } else if (piece === '}' || piece === ')') {
      depth = Math.max(0, depth - 1);
      if (depth === 0 && piece === '}' && !/^\s*[;,]/.test(code.slice(end, end + 200))) close(end);
    } else if (depth === 0) close(end);
  }
  return found;
}

/** A test with a number keeps its name, and throws that number. Every line stays where it was. */
export function withoutDeclarations(text: string, left: Map<Declaration, number | 'out'>): string {
  const isInside = ({ start, end }: Declaration): boolean =>
    [...left.keys()].some((outer) => outer.start < start && end < outer.end);
  return [...left]
    .filter(([each]) => !isInside(each))
    .sort(([one], [other]) => other.start - one.start)
    .reduce((whole, [{ start, end, body = start }, how]) => {
      const [from, stub] =
        how === 'out' ? [start, ''] : [body, `{ throw std::runtime_error("gradewright:broken:${how}"); }`];
      return whole.slice(0, from) + stub + whole.slice(from, end).replace(/[^\n]/g, '') + whole.slice(end);
    }, text);
}

/** The declarations that the compiler's complaint leads to, each with the error that is nearest to that mention. */
export function blamedIn(
  { complaint = '', texts = new Map() }: { complaint?: string; texts?: Map<string, string> },
  file: string,
  declarations: Declaration[],
): Map<Declaration, CompileError> {
  const lines = complaint.split('\n');
  const isError = (line: string): boolean => /: (fatal )?error: |undefined reference to/.test(line);
  const blamed = new Map<Declaration, CompileError>();
  for (const [at, line] of lines.entries()) {
    const number = Number(/^\d+(?=[:,])/.exec(line.split(`${file}:`)[1] ?? '')?.[0]);
    const declaration = declarations.find(({ lines: [first, last] }) => first <= number && number <= last);
    if (!declaration || blamed.has(declaration) || BYSTANDER.test(line) || /^(In file included|\s+) from/.test(line))
      continue;
    // A note follows its error, and "required from here" comes before it.
    const error = line.includes(': note: ') ? lines.slice(0, at).findLast(isError) : lines.slice(at).find(isError);
    const [found] = readDiagnostics(error ?? line, texts);
    if (found) blamed.set(declaration, found);
  }
  return blamed;
}

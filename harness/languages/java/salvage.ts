import { blank, codeOnly, JAVA_LEXIS } from '../../syntax/lexer.ts';
import type { Compiled, Diagnostic, JavaSource, MethodFacts } from './compiler.ts';

/** javac reports syntax, then types, then flow, so each round may bring out more. */
const MAX_ROUNDS = 8;
const STUB = /^gradewright:broken:(\d+)$/;

export interface Salvaged {
  /** The verdict on the code as it was handed in. */
  first: Compiled;
  errors: Diagnostic[];
  /** The sources that compiled, each broken method body replaced by one that throws. Absent if none did. */
  working?: { sources: JavaSource[]; classes: Record<string, string> };
}

/** Compiles, and where an error lies inside a method body, compiles again without that body. */
export async function salvage(
  original: JavaSource[],
  compile: (sources: JavaSource[]) => Promise<Compiled>,
  /** For an error outside any body: the source without it, with every position kept, if that can be done. */
  mend: (error: Diagnostic, source: JavaSource) => string | undefined = () => undefined,
): Promise<Salvaged> {
  const first = await compile(original);
  const errors: Diagnostic[] = [];
  let [sources, compiled] = [original, first];
  for (let round = 0; compiled.errors.length > 0; round++) {
    // After a syntax error the rest of the list is mostly its echo.
    const fresh = (compiled.parsed ? compiled.errors : compiled.errors.slice(0, 1)).filter(
      ({ file, line }) => !errors.some((known) => known.file === file && known.line === line),
    );
    const stubs = new Map<string, Body & { error: number }>();
    let isStuck = fresh.length === 0 || round === MAX_ROUNDS;
    const mended = [...sources];
    for (const error of fresh) {
      const body = bodyAround(error, compiled, sources);
      const source = mended[error.file];
      const text = !body && source && compiled.parsed ? mend(error, source) : undefined;
      if (text !== undefined && source) mended[error.file] = { ...source, text };
      const place = `${error.file}:${body?.bodyStart}`;
      if (body && !stubs.has(place)) stubs.set(place, { ...body, error: errors.length });
      isStuck ||= !body && text === undefined;
      errors.push(error);
    }
    if (isStuck) return { first, errors };
    sources = mended.map((source, file) => {
      const own = [...stubs.values()].filter((stub) => stub.file === file).sort((a, b) => b.bodyStart - a.bodyStart);
      return { ...source, text: own.reduce((text, stub) => withStub(text, stub, stub.error), source.text) };
    });
    compiled = await compile(sources);
  }
  return { first, errors, working: { sources, classes: compiled.classes } };
}

/** The index of the compile error that a crash stands for, if a stub threw it. */
export function stubbedError(crashMessage: string): number | undefined {
  const index = STUB.exec(crashMessage)?.[1];
  return index === undefined ? undefined : Number(index);
}

type Body = Pick<MethodFacts, 'file' | 'bodyStart' | 'end'>;

function bodyAround(error: Diagnostic, { methods, parsed }: Compiled, sources: JavaSource[]): Body | undefined {
  const before = methods.filter(({ file, bodyStart }) => file === error.file && bodyStart < error.position);
  if (parsed) return before.find(({ end }) => error.position < end);
  // A syntax error may be a lost or a stray brace, and then only the indentation shows where each body ends.
  const code = codeOnly(sources[error.file]?.text ?? '', JAVA_LEXIS);
  const bodies = before.map((method) => ({ ...method, end: endByIndentation(code, method) ?? method.end }));
  const unbalanced = bodies.find(({ bodyStart, end }) => braceBalance(code.slice(bodyStart, end)) !== 0);
  return unbalanced ?? bodies.find(({ end }) => error.position < end);
}

function endByIndentation(code: string, { start, bodyStart }: MethodFacts): number | undefined {
  const indent = code.slice(code.lastIndexOf('\n', start) + 1, start);
  const lineEnd = code.indexOf('\n', bodyStart);
  if (indent.trim() !== '' || lineEnd < 0 || code.slice(bodyStart, lineEnd).includes('}')) return undefined;
  const next = new RegExp(`\\n${indent}(\\}|(?=public |private |static ))`).exec(code.slice(lineEnd));
  return next ? lineEnd + next.index + next[0].length : undefined;
}

function braceBalance(code: string): number {
  return code.split('{').length - code.split('}').length;
}

function withStub(text: string, { bodyStart, end }: Body, error: number): string {
  const lines = blank(text.slice(bodyStart, end)).replaceAll(' ', '');
  return `${text.slice(0, bodyStart)}{ throw new java.lang.Error("gradewright:broken:${error}"); }${lines}${text.slice(end)}`;
}

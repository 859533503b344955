import { codeOnly, JAVA_LEXIS } from '../../syntax/lexer.ts';
import type { Diagnostic, JavaSource } from './compiler.ts';
import { isCompact } from './select.ts';

/** What an older javac says of the syntax and the library that later releases added. */
const SYNTAX = /preview feature|not supported in -source|'_' is a keyword|call to (super|this) must be first/;
const LIBRARY = [
  /method (getFirst|getLast|addFirst|addLast|removeFirst|removeLast|reversed)\(.*location:.*\b\w*(List|Set|Deque|Vector|Stack)\b/s,
  /method (firstEntry|lastEntry|putFirst|putLast|sequenced\w+)\(.*location:.*LinkedHashMap/s,
  /method (clamp|ceilDiv|ceilMod|powExact|divideExact)\(.*location: class Math|variable TAU/s,
  /method repeat\(.*location:.*StringBu|method splitWithDelimiters|method (ofVirtual|startVirtualThread|threadId|gather)\(/s,
  /symbol: +(variable IO|class Sequenced\w+|variable Gatherers)\b|method of\(.*location: class Locale|method newHash(Map|Set)\(/s,
  /Duration cannot be converted to long|no suitable method found for sleep\(Duration/,
];
/** Syntax that an older javac only stumbles over. */
const UNPARSED =
  /\bimport\s+module\b|\b(case|instanceof)\s+[A-Z][\w.]*\s*\((\s*[\w.<>]+\s+\w+\s*[,)])|\bcase\s+[A-Z]\w*\s+\w+\s+when\b/;

/** Whether these errors may be no more than a JDK that is older than the student's. */
export function mayNeedNewerJava(errors: Diagnostic[], sources: JavaSource[]): boolean {
  return errors.some(({ message, file }) => {
    const code = codeOnly(sources[file]?.text ?? '', JAVA_LEXIS);
    return (
      SYNTAX.test(message) ||
      LIBRARY.some((pattern) => pattern.test(message)) ||
      (/expected|illegal start/.test(message) && (isCompact(code) || UNPARSED.test(code)))
    );
  });
}

export function newerJavaNote(feature: number): string {
  return `The code uses what JDK ${feature} lacks, and a newer JDK may run it. The assignment sets no javaVersion, so a person must decide, or grade it with a newer JDK.`;
}

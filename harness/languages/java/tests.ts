import { baseName, stemOf } from '../../core/paths.ts';
import type { TestRequest } from '../../session/session.ts';
import { blank } from '../../syntax/lexer.ts';
import type { Diagnostic, JavaSource } from './compiler.ts';
import { packagesOf } from './examples.ts';

/** The instructor's test files as sources, in the package that the student's classes are in. */
export function testSources(
  { files, main }: TestRequest,
  program: JavaSource[],
): { sources: JavaSource[]; program: JavaSource[]; testClass: string } {
  const given = Object.entries(files).map(([path, text]): JavaSource => ({ name: baseName(path), path, text }));
  const [wanted = ''] = packagesOf(given.filter(({ path }) => path === main));
  const [own = ''] = packagesOf(program);
  const inPackage =
    (name: string) =>
    (source: JavaSource): JavaSource =>
      packagesOf([source])[0] === '' ? { ...source, text: `package ${name}; ${source.text}` } : source;
  const isImported = own !== '' && given.some(({ text }) => text.includes(`${own}.`));
  const home = wanted || (isImported ? '' : own);
  const sources = given.map((source) => {
    if (!home) return source;
    const placed = inPackage(home)(source);
    return own && own !== home && !isImported
      ? { ...placed, text: placed.text.replace(/\bpackage\s+[\w.]+\s*;/, `$& import ${own}.*;`) }
      : placed;
  });
  return {
    sources,
    program: home ? program.map(inPackage(home)) : program,
    testClass: [home, stemOf(main)].filter(Boolean).join('.'),
  };
}

/** A field, a parameter or an import that names a missing class must not keep the other tests from compiling. */
export function withoutDeclaration({ message, position }: Diagnostic, { text }: JavaSource): string | undefined {
  const [start, end] = [text.lastIndexOf('\n', position) + 1, `${text}\n`.indexOf('\n', position)];
  const line = text.slice(start, end);
  if (/;\s*(\/\/.*)?$/.test(line) && !/\bpackage\b|[{}]/.test(line))
    return text.slice(0, start) + blank(line) + text.slice(end);
  const name = /symbol:\s+class (\w+)/.exec(message)?.[1];
  // The stand-in has the same length, so that every position holds. It is declared where the file ends.
  return (
    name &&
    `${text.slice(0, start)}${line.replace(new RegExp(`\\b${name}\\b`, 'g'), `$${name.slice(1)}`.replaceAll('$', '$$$$'))}${text.slice(end)}${text.includes(`class $${name.slice(1)} `) ? '' : `\nclass $${name.slice(1)} extends RuntimeException {}`}`
  );
}

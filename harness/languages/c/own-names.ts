import { codeOf } from './sources.ts';

/** More than any program of a student's has. Each costs a flag or a search. */
const MAX_DECLARED = 1000;
const DIRECTIVE = /^[ \t]*#(?:.*\\\n)*.*/gm;
const MACRO = /^[ \t]*#[ \t]*define[ \t]+([A-Za-z]\w*)/gm;
const DECLARED = /(?<=[\w*&>,}] ?)(?<!\b(?:namespace|operator) )\b([A-Za-z]\w*)(?= ?[(=;,[{]| ?:[^:])/g;
const VOID_DEFINITION = /\b(?:static\s+)?void\s+(\w+)\s*\(([^()]*)\)\s*\{/g;
const KEYWORDS =
  /^(main|operator|struct|union|enum|class|const|void|char|short|int|long|float|double|unsigned|signed|extern|typeof|decltype|noexcept|static_assert|asm|final|try)$/;

/** The macros that some sources define. */
export function macrosIn(texts: string[]): string[] {
  const names = texts.flatMap((text) => [...codeOf(text).matchAll(MACRO)].map(([, name = '']) => name));
  return [...new Set(names)].filter((name) => name !== 'NDEBUG');
}

/** The functions, variables and types that some sources declare outside any braces. */
export function globalsIn(texts: string[]): string[] {
  const names = texts.flatMap((text) => {
    const outline = outermost(codeOf(text).replace(DIRECTIVE, ''))
      .replace(/\btemplate\s*<[^>]{0,300}>|=[^;,]*|\busing\s[^;]*/g, ' ')
      .replace(/\s+/g, ' ');
    return [...outline.matchAll(DECLARED)].map(([, name = '']) => name);
  });
  return [...new Set(names)].filter((name) => !KEYWORDS.test(name)).slice(0, MAX_DECLARED);
}

/** Declarations for the void functions that a source calls before it has said anything of them. */
export function lateDeclarationsIn(text: string): string[] {
  const code = codeOf(text);
  return [...code.matchAll(VOID_DEFINITION)]
    .slice(0, MAX_DECLARED)
    .flatMap(({ 0: whole, 1: name = '', 2: parameters = '', index }) => {
      const first = new RegExp(`(\\bvoid\\s+)?\\b${name}\\s*\\(`).exec(code);
      if (!first || first[1] || first.index > index || whole.startsWith('static')) return [];
      // An empty list needs none of the program's types, but does not go with a parameter that a call would widen.
      return [`void ${name}(${/\b(char|short|float)\s+\w+\s*(,|$)/.test(parameters) ? parameters : ''});`];
    });
}

/** The code with nothing left between its brackets. */
function outermost(code: string): string {
  let depth = 0;
  return code.replace(/[({[]|[)}\]]|[^(){}[\]]+/g, (piece) => {
    if ('({['.includes(piece)) return depth++ === 0 ? piece : '';
    if (')}]'.includes(piece)) depth = Math.max(0, depth - 1);
    return depth === 0 ? piece : '';
  });
}

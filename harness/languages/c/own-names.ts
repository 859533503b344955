import { codeOf } from './sources.ts';

const DIRECTIVE = /^[ \t]*#(?:.*\\\n)*.*/gm;
const MACRO = /^[ \t]*#[ \t]*define[ \t]+([A-Za-z]\w*)/gm;
const DECLARED = /(?<=[\w*&>,}] ?)(?<!\b(?:namespace|operator) )\b([A-Za-z]\w*)(?= ?[(=;,[{]| ?:[^:])/g;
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
      .replace(/\btemplate\s*<[^>]*>|=[^;,]*|\busing\s[^;]*/g, ' ')
      .replace(/\s+/g, ' ');
    return [...outline.matchAll(DECLARED)].map(([, name = '']) => name);
  });
  return [...new Set(names)].filter((name) => !KEYWORDS.test(name));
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

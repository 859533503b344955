import { transform } from 'sucrase';
import { parseScript } from './parse-script.ts';

export function isTypeScript(path: string): boolean {
  return /ts$/i.test(path);
}

/** Throws a SyntaxError with a `loc` for code that does not parse. JavaScript is only parsed. */
export function stripTypes(path: string, text: string, keepUnusedImports: boolean = false): string {
  // Sucrase says best what is wrong, but it also refuses some right code, such as `f(yield)`.
  if (!isTypeScript(path) && parseScript(text)) return text;
  return transform(text, {
    transforms: isTypeScript(path) ? ['typescript'] : [],
    disableESTransforms: true,
    keepUnusedImports,
  }).code;
}

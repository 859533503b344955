import { type Transform, transform } from 'sucrase';
import { parseScript } from './parse-script.ts';

const ENDS_IN_YIELD = /(?<![\w$.#])yield(?:[ \t]|\/\*[^*]*\*\/)*$/;

export function isTypeScript(path: string): boolean {
  return /ts$/i.test(path);
}

/** Throws a SyntaxError with a `loc` for code that does not parse. JavaScript is only parsed. */
export function stripTypes(path: string, text: string, keepUnusedImports: boolean = false): string {
  // Sucrase says best what is wrong, but it also refuses some right code, such as `f(yield)`.
  if (!isTypeScript(path) && parseScript(text)) return text;
  try {
    return transform(text, {
      transforms: isTypeScript(path) ? ['typescript'] : [],
      disableESTransforms: true,
      keepUnusedImports,
    }).code;
  } catch (error) {
    const { pos } = error as { pos?: number };
    if (pos === undefined || !/[)\]},:]/.test(text.charAt(pos))) throw error;
    const [before, after] = [text.slice(0, pos), text.slice(pos)];
    if (!ENDS_IN_YIELD.test(before)) throw error;
    // It stopped after a bare `yield`, which means the same with this operand. No line moves.
    return stripTypes(path, `${before} void 0${after}`, keepUnusedImports);
  }
}

/** Also lifts `jest.mock` above the imports. Code that it cannot read is left for Node to judge. */
export function toCommonJs(text: string): string {
  const isModule = /^\s*(import[\s{'"*]|export[\s{*])/m.test(text);
  try {
    const transforms: Transform[] = isModule ? ['imports', 'jest'] : ['jest'];
    return isModule || text.includes('jest.') ? transform(text, { transforms, disableESTransforms: true }).code : text;
  } catch {
    return text;
  }
}

import { transform } from 'sucrase';

export function isTypeScript(path: string): boolean {
  return /ts$/i.test(path);
}

/** Throws a SyntaxError with a `loc` for code that does not parse. JavaScript is only parsed. */
export function stripTypes(path: string, text: string, keepUnusedImports: boolean = false): string {
  return transform(text, {
    transforms: isTypeScript(path) ? ['typescript'] : [],
    disableESTransforms: true,
    keepUnusedImports,
  }).code;
}

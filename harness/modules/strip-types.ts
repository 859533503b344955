import { transform } from 'sucrase';

/** Throws a SyntaxError with a `loc` for code that does not parse. JavaScript is only parsed. */
export function stripTypes(path: string, text: string, keepUnusedImports: boolean = false): string {
  return transform(text, {
    transforms: /ts$/i.test(path) ? ['typescript'] : [],
    disableESTransforms: true,
    keepUnusedImports,
  }).code;
}

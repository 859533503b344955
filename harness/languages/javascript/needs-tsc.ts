import { isTypeScript, stripTypes } from '../../modules/strip-types.ts';

const NAMESPACE = /\b(?<!\bdeclare\s+)(?:export\s+)?(?:namespace|module)\s+[\w$.]+\s*\{/g;
const NOT_CODE = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|[\s{};]/g;

export function mayHaveDecorator(path: string, text: string): boolean {
  return isTypeScript(path) && /(^|[\s(])@[\w$]/.test(text);
}

/** Dropping the types drops every namespace, whatever it holds. As a plain block, its code would stay. */
export function losesNamespace(path: string, text: string): boolean {
  const asBlocks = (code: string): string => code.replace(NAMESPACE, '{');
  if (!isTypeScript(path) || asBlocks(text) === text) return false;
  try {
    const [kept, whole] = [asBlocks(stripTypes(path, text, true)), stripTypes(path, asBlocks(text), true)];
    return kept.replace(NOT_CODE, '') !== whole.replace(NOT_CODE, '');
  } catch (error) {
    if (error instanceof SyntaxError) return true;
    throw error;
  }
}

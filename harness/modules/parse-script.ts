import { type AnyNode, parse } from 'acorn';

/** The statements of a JavaScript file, be it a module or a script. Nothing, where it does not parse. */
export function parseScript(code: string): AnyNode[] | undefined {
  try {
    return parse(code, {
      ecmaVersion: 'latest',
      locations: true,
      allowAwaitOutsideFunction: true,
      allowReturnOutsideFunction: true,
      allowImportExportEverywhere: true,
    }).body;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

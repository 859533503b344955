/** The command line's bundle cannot use import() itself, so its build swaps this file for the launcher's function. */
export function importFile(url: string): Promise<unknown> {
  return import(url);
}

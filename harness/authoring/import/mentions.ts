/** Which files name which. That is all that is known, in every language alike, of what uses what. */
import { sourceTextOf } from '../../core/notebook.ts';
import { baseName, folderOf, stemOf } from '../../core/paths.ts';
import { kept } from '../../core/remember.ts';
import type { SubmittedFile } from '../../core/submission.ts';

const OPENS_PACKAGE = /^(__init__|index)$/;
const WHOLE_LINE_COMMENT = /^[ \t]*(#(?!\s*include)|\/\/|\/?\*).*/gm;

const texts = new WeakMap<SubmittedFile, string>();

export function textIn(file: SubmittedFile): string {
  return kept(texts, file, () => sourceTextOf(file));
}

export function timesNamed({ path }: SubmittedFile, text: string): number {
  const name =
    OPENS_PACKAGE.test(stemOf(path)) && folderOf(path) ? baseName(folderOf(path).slice(0, -1)) : stemOf(path);
  const word = new RegExp(`(?<![\\w$])${name.replace(/\W/g, '.')}(?![\\w$])`);
  return text.replace(WHOLE_LINE_COMMENT, '').split(word).length - 1;
}

/** Those of the files that these texts name, those that they name in turn, and so on. */
export function namedFrom(start: string[], files: SubmittedFile[]): SubmittedFile[] {
  const [found, waiting] = [new Set<SubmittedFile>(), [...start]];
  for (const text of waiting) {
    for (const file of files.filter(
      (each) => !found.has(each) && each.bytes.length > 0 && timesNamed(each, text) > 0,
    )) {
      found.add(file);
      waiting.push(textIn(file));
    }
  }
  const opens = (file: SubmittedFile): boolean =>
    stemOf(file.path) === '__init__' && [...found].some(({ path }) => path.startsWith(folderOf(file.path)));
  return files.filter((file) => found.has(file) || opens(file));
}

/** The names of its functions, as far as their headings show. */
export function definedIn(file: SubmittedFile): string[] {
  const names = [...textIn(file).matchAll(/\bdef +(\w+)|(\w+) *\([^()]*\)[\w\s]*\{/g)].map((match) =>
    match.slice(1).join(''),
  );
  return names.filter((name) => !/^(if|for|while|switch|catch|function|main)$/.test(name));
}

import { baseName } from '../core/paths.ts';
import type { Language } from '../languages/language.ts';
import { languageOfFile } from '../languages/registry.ts';
import type { SourceText } from '../syntax/node.ts';
import type { Subject } from './subject.ts';

/** The files of a program that its student wrote, the entry point first. A header is in the language of the rest. */
export function ownSources(
  { program, spec }: Subject,
  allowed: Language[],
): { language: Language; files: SourceText[] } {
  const provided = new Set(spec.provided.map(({ path }) => baseName(path)));
  const all = [...program.sources].map(([path, text]) => ({ path, text }));
  const language = all.map(({ path }) => languageOfFile(path)).find((each) => each && allowed.includes(each));
  return {
    language: language ?? (allowed[0] as Language),
    files: all.filter(({ path }) => !provided.has(baseName(path)) && !program.unused?.includes(path)),
  };
}

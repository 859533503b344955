import { baseName } from '../core/paths.ts';
import type { Submission, SubmittedFile } from '../core/submission.ts';
import type { Limits } from '../sandbox/limits.ts';

const DATA_FILE = /\.(txt|csv|tsv|dat|json|properties)$/i;
const MAX_DATA_FILES = 200;
/** Data that the code never names is kept only while it is small, as it is copied for every run. */
const MAX_UNNAMED_BYTES = 256 * 1024;
const QUOTED = /"([^"\n]{1,200})"|'([^'\n]{1,200})'|`([^`\n]{1,200})`/g;

export function isDataFile(path: string): boolean {
  return DATA_FILE.test(path);
}

/**
 * The data that came with a program: what its code names, and small files of the usual kinds. Each is also put at the
 * top, where a program run from its own folder looks, and under the code's spelling of its name, as Windows and macOS
 * would find it.
 */
export function dataFiles(
  { files }: Submission,
  sourceText: string,
  limits: Limits,
): { data: Record<string, Uint8Array>; notes: string[] } {
  const fold = (path: string): string => path.normalize().toLowerCase();
  const literals = [...sourceText.matchAll(QUOTED)].map((match) =>
    match.slice(1).join('').replace(/\\+/g, '/').replace(/^\.\//, ''),
  );
  const spellingsOf = (path: string): string[] => [
    ...new Set(literals.filter((literal) => fold(baseName(literal)) === fold(baseName(path)))),
  ];
  const named = new Set(literals.map((literal) => fold(baseName(literal))));
  const isNamed = ({ path, isProvided }: SubmittedFile): boolean =>
    (isProvided === true && !/\.jar$/i.test(path)) || named.has(fold(baseName(path)));
  const wanted = [
    ...files.filter(isNamed),
    ...files.filter((file) => !isNamed(file) && isDataFile(file.path) && file.bytes.length <= MAX_UNNAMED_BYTES),
  ];
  const [data, notes] = [new Map<string, Uint8Array>(), [] as string[]];
  // The program needs room to write as well.
  let room = (limits.diskMegabytes * 2 ** 20) / 2;
  for (const [index, file] of wanted.entries()) {
    const { path, bytes } = file;
    const spellings = spellingsOf(path).filter((spelling) => `/${fold(path)}`.endsWith(`/${fold(spelling)}`));
    const places = [...new Set([path, baseName(path), ...spellings])].filter(
      (place) => place === path || !(data.has(place) || files.some((other) => other.path.startsWith(`${place}/`))),
    );
    if (
      index >= MAX_DATA_FILES ||
      bytes.length >= limits.fileMegabytes * 2 ** 20 ||
      bytes.length * places.length > room
    ) {
      if (isNamed(file)) notes.push(`${path} was left out of the program's folder: it is over the limits on files.`);
      continue;
    }
    room -= bytes.length * places.length;
    for (const place of places) data.set(place, bytes);
  }
  return { data: Object.fromEntries(data), notes };
}

/** Where a comment on a line belongs in the work as it is now. The pages run this module too. */
import type { LineComment } from './mark.ts';

const MAX_CODE_CHARACTERS = 300;

export interface FileLines {
  path: string;
  lines: string[];
}

export interface PlacedComment {
  file: string;
  line: number;
  code: string;
}

export function lineCode(line: string): string {
  return line.trim().slice(0, MAX_CODE_CHARACTERS);
}

/** A file may be named without its folders, if no other has that name. */
export function fileNamed<File extends { path: string }>(name: string, files: File[]): File | undefined {
  const [only, other] = files.filter(({ path }) => path.endsWith(`/${name}`));
  return files.find(({ path }) => path === name) ?? (other ? undefined : only);
}

/** After a resubmission it follows its line, if that is unchanged and can be told from the others. */
export function placeIn(
  file: FileLines | undefined,
  comment: Pick<LineComment, 'line' | 'code'>,
): PlacedComment | undefined {
  if (!file) return undefined;
  const codes = file.lines.map(lineCode);
  const { code = codes[comment.line - 1] } = comment;
  if (code === undefined) return undefined;
  const isOnly = codes.indexOf(code) === codes.lastIndexOf(code);
  const line = codes[comment.line - 1] === code ? comment.line : isOnly ? codes.indexOf(code) + 1 : 0;
  return line > 0 ? { file: file.path, line, code } : undefined;
}

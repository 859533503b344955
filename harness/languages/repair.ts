import { TextDecoder } from 'node:util';
import { decode, decodeLines } from '../core/decode.ts';
import { plural } from '../core/printable.ts';
import type { SubmittedFile } from '../core/submission.ts';
import { changing, type Lexis } from '../syntax/lexer.ts';
import { NoProgram } from './program.ts';

const MAX_SOURCE_KILOBYTES = 1024;
const ENCODING_NAMES: Record<string, string> = {
  'utf-16le': 'UTF-16',
  'utf-16be': 'UTF-16',
  'windows-1252': 'Windows-1252',
};
const ODD_SPACE = /[^\P{Zs} ]/gu;
const ZERO_WIDTH = /[\u200B\u2060\uFEFF]/g;

/** Python's way to name a file's encoding, in a comment on one of its first two lines. */
export const CODING_LINE = /^((?:[ \t]*(?:#.*)?\n)?[ \t]*#.*?coding[:=][ \t]*)([-\w.]+)/;

export interface Repaired {
  text: string;
  notes: string[];
  /** It names its own encoding and needed no repair, so a tool that reads coding lines should get its own bytes. */
  isAsSaved?: boolean;
}

/** A copy of a source file that reads as its author saw it. */
export function repairSource({ path, bytes }: SubmittedFile, lexis: Lexis): Repaired {
  if (bytes.length > MAX_SOURCE_KILOBYTES * 1024) {
    throw new NoProgram(`${path} is larger than ${MAX_SOURCE_KILOBYTES} KB, the limit for a source file.`);
  }
  const { encoding, byteOrderMark } = decode(bytes);
  const named = namedEncoding(bytes);
  const decoder = named === undefined ? undefined : decoderFor(named);
  const original = decodeLines(decoder ? Buffer.from(decoder.decode(bytes)) : bytes);
  if (/^(\{\\rtf|PK\cC\cD|%PDF)/.test(original) || original.includes('\0\0\0')) {
    throw new NoProgram(`${path} is not plain text. Save the code from a code editor, not from a word processor.`);
  }
  if (named !== undefined && !decoder) return { text: original, notes: [], isAsSaved: true };
  const notes: string[] = [];
  const savedAs = ENCODING_NAMES[encoding] ?? (byteOrderMark ? 'UTF-8 with a byte-order mark' : undefined);
  if (savedAs && !named) notes.push(`${path} is saved as ${savedAs}. It was read as that; plain UTF-8 is safer.`);

  let replaced = 0;
  const replaceWith = (replacement: string) => (): string => {
    replaced++;
    return replacement;
  };
  const text = changing(original, lexis, {
    code: (code) => code.replace(ODD_SPACE, replaceWith(' ')).replace(ZERO_WIDTH, replaceWith('')),
  });
  if (replaced > 0) {
    const what = plural(replaced, 'no-break or invisible space');
    notes.push(`${path} has ${what}, as code copied from a web page does. A copy with plain spaces was graded.`);
  }
  return { text, notes, isAsSaved: named !== undefined && replaced === 0 };
}

/** The encoding that a coding line gives, for a file that is not Unicode and does not claim to be. */
function namedEncoding(bytes: Uint8Array): string | undefined {
  if (decode(bytes).encoding !== 'windows-1252') return undefined;
  const name = CODING_LINE.exec(decodeLines(bytes))?.[2];
  return name === undefined || /^(utf|u8|(us-)?ascii)/i.test(name) ? undefined : name;
}

function decoderFor(encoding: string): TextDecoder | undefined {
  try {
    return new TextDecoder(encoding);
  } catch {
    return undefined;
  }
}

/** Nothing in such a file says how it was saved. It is read as Windows-1252, which is only the likeliest way. */
export function hasGuessedEncoding({ bytes }: SubmittedFile): boolean {
  return decode(bytes).encoding === 'windows-1252' && namedEncoding(bytes) === undefined;
}

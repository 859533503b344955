import { basename } from 'node:path';
import { packageRoot } from '../core/installation.ts';
import { printable } from '../core/printable.ts';

export const COMMANDS: string[] = [
  'class',
  'review',
  'similar',
  'explore',
  'record',
  'verify',
  'play',
  'init',
  'kit',
  'gradescope',
  'doctor',
];
const KIT_FOLDER = '.grade';

export function say(...lines: string[]): void {
  process.stdout.write(`${printable(lines.join('\n'))}\n`);
}

/** Progress goes to stderr, so that stdout holds only the answer. */
export function tell(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}

export function warn(warnings: string[]): void {
  for (const warning of warnings) say(`Warning: ${warning}`);
}

export function onFirstUse(language: string): void {
  if (process.stderr.isTTY) tell(`Setting up ${language}. This takes a few seconds, the first time only.`);
}

export function usesColour(): boolean {
  return process.stdout.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
}

export function isKit(): boolean {
  return basename(packageRoot()) === KIT_FOLDER;
}

/** A command line as the user could type it again. */
export function commandLine(args: string[]): string {
  if (isKit() && process.platform === 'win32') return `.\\grade ${quotedWords(args)}`;
  return `${isKit() || process.env.npm_command ? 'npx grade' : 'grade'} ${quotedWords(args)}`;
}

export function quotedWords(words: string[]): string {
  const quote = (word: string): string => {
    if (/^[\w./:=@+\\-]+$/.test(word) && (process.platform === 'win32' || !word.includes('\\'))) return word;
    return process.platform === 'win32' ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
  };
  return words.map(quote).join(' ');
}

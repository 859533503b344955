import { dirname, resolve } from 'node:path';
import { stringify } from 'yaml';
import * as z from 'zod';
import { GradewrightError } from '../core/errors.ts';
import { readText } from '../core/files.ts';
import type { Exchange } from '../core/result.ts';
import { parseYaml } from './yaml-file.ts';

const workingPath = z
  .string()
  .regex(/^(?!.*(^|\/)\.\.(\/|$))[^/\\][^\\]*$/, "expected a path inside the program's folder");
const files = z.record(workingPath, z.string().min(1)).optional();

const headerSchema = z.strictObject({
  format: z.literal(1),
  title: z.string().optional(),
  /** A handout's transcript is the specification: `record` never overwrites it. */
  source: z.enum(['handout', 'reference']).optional(),
  args: z.array(z.coerce.string()).optional(),
  /** The input is closed after the last line, as by Ctrl-D. */
  endOfInput: z.boolean().optional(),
  /** Files in the program's folder, each with the path of its content relative to the transcript. */
  before: files,
  after: files,
});

export type TranscriptHeader = z.infer<typeof headerSchema>;

export interface Transcript {
  header: TranscriptHeader;
  /** Every exchange but the last has an input. */
  conversation: Exchange[];
}

class ConversationError extends Error {
  readonly line: number;

  constructor(line: number) {
    super(
      'typed input opens with « and must close with » at the end of the same line. For a « that the program prints, write \\«.',
    );
    this.line = line;
  }
}

export function parseConversation(text: string): Exchange[] {
  const conversation: Exchange[] = [];
  let output = '';
  const lines = text.split('\n');
  for (const [index, line] of lines.entries()) {
    let [at, input] = [0, undefined as string | undefined];
    // Backslashes are special only just before a «: two stand for one, and an odd one makes the « plain text.
    for (let mark = line.indexOf('«'); mark >= 0 && input === undefined; mark = line.indexOf('«', at)) {
      let start = mark;
      while (start > at && line[start - 1] === '\\') start--;
      output += line.slice(at, start) + '\\'.repeat((mark - start) >> 1);
      at = mark + 1;
      if ((mark - start) % 2 === 1) output += '«';
      else if (line.trimEnd().endsWith('»')) input = line.trimEnd().slice(at, -1);
      else throw new ConversationError(index + 1);
    }
    if (input === undefined) output += line.slice(at) + (index < lines.length - 1 ? '\n' : '');
    else {
      conversation.push({ output, input });
      output = '';
    }
  }
  return [...conversation, { output }];
}

export function formatConversation(conversation: Exchange[]): string {
  return conversation
    .map(({ output, input }) => {
      const escaped = output.replace(/(\\*)«/g, '$1$1\\«');
      return input === undefined ? escaped : `${escaped.replace(/\\+$/, '$&$&')}«${input}»\n`;
    })
    .join('');
}

export function parseTranscript(file: string, text: string): Transcript {
  const divider = /(?<!^\s*)(?<=\n)---[ \t]*(\n|$)/.exec(text);
  if (!divider)
    throw new GradewrightError(`${file}: a transcript needs a header, then a line "---", then the console.`);
  const headerText = text.slice(0, divider.index);
  const header = parseYaml(file, headerText, headerSchema).value;
  try {
    return { header, conversation: parseConversation(text.slice(divider.index + divider[0].length)) };
  } catch (error) {
    if (!(error instanceof ConversationError)) throw error;
    throw new GradewrightError(`${file}, line ${headerText.split('\n').length + error.line}: ${error.message}`);
  }
}

export function formatTranscript({ header, conversation }: Transcript): string {
  return `${stringify(header, { lineWidth: 0 })}---\n${formatConversation(conversation)}`;
}

export function readTranscript(file: string): Transcript {
  return parseTranscript(file, readText(file));
}

export function fixturePath(transcriptFile: string, path: string): string {
  return resolve(dirname(transcriptFile), path);
}

/** The content of a transcript's `before` or `after` files. */
export function readFixtures(transcriptFile: string, paths: Record<string, string> = {}): Record<string, string> {
  return Object.fromEntries(
    Object.entries(paths).map(([name, path]) => [name, readText(fixturePath(transcriptFile, path))]),
  );
}

export function inputsOf(conversation: Exchange[]): string[] {
  return conversation.flatMap(({ input }) => input ?? []);
}

import { dirname, resolve } from 'node:path';
import { stringify } from 'yaml';
import * as z from 'zod';
import { type KeptChance, keptChanceSchema } from '../../chance/kept.ts';
import { decode, decodeLines } from '../../core/decode.ts';
import { GradewrightError } from '../../core/errors.ts';
import { readBytes, readText } from '../../core/files.ts';
import type { Exchange } from '../../core/result.ts';
import { parseYaml } from '../../core/yaml-file.ts';
import { wordingOverridesSchema } from '../../matching/comparison.ts';
import type { FileContents } from '../../sandbox/scratch.ts';
import { ConversationError, formatConversation, parseConversation } from '../conversation.ts';

const RESTART = '--- restart ---';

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
  /** The status that the program must end with. Without it, any will do. */
  exit: z.int().min(0).max(255).optional(),
  /** Files in the program's folder, each with the path of its content relative to the transcript. */
  before: files,
  after: files,
  /** Each line `--- restart ---` starts the program again, with its files kept. */
  restarts: z.boolean().optional(),
  ...wordingOverridesSchema.shape,
  ...keptChanceSchema.shape,
});

export type TranscriptHeader = z.infer<typeof headerSchema>;

export interface Transcript {
  header: TranscriptHeader;
  /** Every exchange but the last has an input. */
  conversation: Exchange[];
  /** The same for each restart. */
  later?: Exchange[][];
}

export function sessionsOf({ conversation, later = [] }: Pick<Transcript, 'conversation' | 'later'>): Exchange[][] {
  return [conversation, ...later];
}

export function parseTranscript(file: string, text: string): Transcript {
  const divider = /(?<!^\s*)(?<=\n)---[ \t]*(\n|$)/.exec(text);
  if (!divider)
    throw new GradewrightError(`${file}: a transcript needs a header, then a line "---", then the console.`);
  const headerText = text.slice(0, divider.index);
  const header = parseYaml(file, headerText, headerSchema).value;
  const body = text.slice(divider.index + divider[0].length);
  let linesBefore = headerText.split('\n').length;
  const parts = header.restarts ? body.split(new RegExp(`^${RESTART}[ \\t]*(?:\\n|$)`, 'm')) : [body];
  if (header.restarts && parts.length < 2)
    throw new GradewrightError(`${file}: the header says \`restarts\`, and there is no line "${RESTART}".`);
  const [conversation = [], ...later] = parts.map((part) => {
    try {
      return parseConversation(part);
    } catch (error) {
      if (!(error instanceof ConversationError)) throw error;
      throw new GradewrightError(`${file}, line ${linesBefore + error.line}: ${error.message}`);
    } finally {
      linesBefore += part.split('\n').length;
    }
  });
  return { header, conversation, ...(later.length > 0 && { later }) };
}

export function formatSessions(sessions: Exchange[][]): string {
  return sessions
    .map(formatConversation)
    .reduce((before, text) => `${before.replace(/[^\n]$/, '$&\n')}${RESTART}\n${text}`);
}

export function formatTranscript(transcript: Transcript): string {
  const { draws, unsteered, ...rest } = transcript.header;
  const header = stringify({ ...rest, restarts: transcript.later?.length ? true : undefined }, { lineWidth: 0 });
  return `${withChance(header, { draws, unsteered })}---\n${formatSessions(sessionsOf(transcript))}`;
}

/** A header's text with this in place of the chance that it had, one draw to a line. */
export function withChance(header: string, { draws = [], unsteered }: KeptChance): string {
  const rest = header.replace(/^(draws|unsteered):.*\n([ \t-].*\n)*/gm, '');
  const lines = draws.map((draw) => `  - ${stringify(draw, { collectionStyle: 'flow', lineWidth: 0 })}`);
  return `${rest}${unsteered ? `unsteered: ${unsteered}\n` : ''}${lines.length > 0 ? 'draws:\n' : ''}${lines.join('')}`;
}

export function readTranscript(file: string): Transcript {
  return parseTranscript(file, readText(file));
}

export function fixturePath(transcriptFile: string, path: string): string {
  return resolve(dirname(transcriptFile), path);
}

/** The content of a transcript's `before` or `after` files. */
export function readFixtures(transcriptFile: string, paths: Record<string, string> = {}): FileContents {
  return Object.fromEntries(
    Object.entries(paths).map(([name, path]) => [name, fixtureOf(name, readBytes(fixturePath(transcriptFile, path)))]),
  );
}

/** Text is made plain UTF-8 however an editor saved it. Anything else stays the bytes that it is. */
export function fixtureOf(name: string, bytes: Uint8Array): string | Uint8Array {
  const { encoding, byteOrderMark } = decode(bytes);
  const text = decodeLines(bytes);
  const isPlainlyText =
    /\.(txt|csv|tsv|md|json)$/i.test(name) || ((encoding === 'utf-8' || byteOrderMark) && !/\.bin$/i.test(name));
  return isPlainlyText && !/[^\P{Cc}\t\n\f]/u.test(text) ? text : bytes;
}

/** A transcript with the content of its files. */
export interface Golden extends Transcript {
  /** Input that has no place in the conversation, since it is not known when it is read. */
  batch?: Uint8Array;
  before: FileContents;
  after: FileContents;
}

export function readGolden(file: string): Golden {
  const transcript = readTranscript(file);
  const { before, after } = transcript.header;
  return { ...transcript, before: readFixtures(file, before), after: readFixtures(file, after) };
}

import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import { GradewrightError } from '../../core/errors.ts';
import { readBytes, readText } from '../../core/files.ts';
import type { Exchange } from '../../core/result.ts';
import type { Program } from '../../languages/program.ts';
import type { Comparison } from '../../matching/comparison.ts';
import { firstMismatch } from '../../matching/text.ts';
import type { Limits } from '../../sandbox/limits.ts';
import type { FileContents } from '../../sandbox/scratch.ts';
import { describeEnding, endedCleanly, exitStatusOf } from '../../session/describe-ending.ts';
import type { RunChance, RunRequest } from '../../session/session.ts';
import { formatConversation, inputsOf } from '../conversation.ts';
import type { GoldenFile } from '../kind.ts';
import type { Transcript } from './file.ts';
import { fixtureOf, fixturePath, formatTranscript, readFixtures, readTranscript } from './file.ts';

export interface Recording {
  conversation: Exchange[];
  /** The reference's folder when it ended. */
  files: FileContents;
  endOfInput: boolean;
  exit: number;
}

/** Given what the reference has printed, the line to type, or nothing to close the input. */
export type Typist = (output: string) => Promise<string | undefined>;

/** Plays the reference once. `name` is the golden that this is for. */
export async function recordRun(
  program: Program,
  limits: Limits,
  name: string,
  request: RunRequest,
  typist: Typist,
): Promise<Recording> {
  if (!program.seesReads)
    throw new GradewrightError('Recording a reference in this language needs Linux, to see when it waits for input.');
  const session = await program.start(request);
  try {
    const conversation: Exchange[] = [];
    for (let [output, endOfInput] = ['', false]; ; ) {
      const turn = await session.next();
      output += turn.output.replaceAll('\r\n', '\n');
      if (turn.ending && endedCleanly(turn.ending))
        return {
          conversation: [...conversation, { output }],
          files: Object.fromEntries(
            Object.entries(session.files()).map(([file, bytes]) => [file, fixtureOf(file, bytes)]),
          ),
          endOfInput,
          exit: exitStatusOf(turn.ending),
        };
      if (turn.ending) {
        const { message, source = [] } = describeEnding(turn.ending, 'The reference', limits);
        throw new GradewrightError(
          [`${name}: ${message}`, ...source.map(({ file, line, text }) => `${file}:${line}: ${text.trim()}`)].join(
            '\n',
          ),
        );
      }
      const input = await typist(output);
      endOfInput = input === undefined;
      if (input === undefined) session.endInput();
      else {
        conversation.push({ output, input });
        output = '';
        session.type(input);
      }
    }
  } finally {
    await session.close();
  }
}

export interface RecordOptions {
  title?: string;
  chance: RunChance;
  /** What to type, in place of the transcript's own input. */
  lines?: string[];
  limits: Limits;
  args?: string[];
  comparison: Comparison;
}

/** Plays a transcript's input to the reference. Returns the transcript and its `after` files. */
export async function recordTranscript(
  path: string,
  reference: Program,
  { title, chance, lines, limits, args, comparison }: RecordOptions,
): Promise<GoldenFile[]> {
  const name = relative('.', path);
  const current = lines && !existsSync(path) ? undefined : readText(name);
  const known: Transcript =
    current === undefined ? { header: { format: 1, title, args }, conversation: [] } : readTranscript(name);
  const { header } = known;
  if (comparison.output === 'included' && current !== undefined) return [];
  const isFixed = header.source === 'handout';
  const inputs = lines && !isFixed ? [...lines] : inputsOf(known.conversation);
  const request = { ...chance, args: header.args, files: readFixtures(path, header.before) };
  const {
    conversation,
    files: after,
    endOfInput,
    exit,
  } = await recordRun(reference, limits, name, request, async (output) => {
    if (inputs.length > 0 || header.endOfInput || comparison.input === 'batch') return inputs.shift();
    throw new GradewrightError(
      `${name}: the reference asks for more input than there is, after printing ${JSON.stringify(output.slice(-200))}.`,
    );
  });
  // The header stays as its author wrote it, comments and all.
  const head = current?.slice(0, current.search(/(?<=.\n+)---[ \t]*(\n|$)/));
  const recorded =
    head === undefined
      ? formatTranscript({
          header: { ...header, endOfInput: endOfInput || undefined, exit: exit || undefined },
          conversation,
        })
      : `${head}---\n${formatConversation(conversation)}`;
  // An editor may add a last newline or trim the ends of lines. Where grading ignores that, it is not staleness.
  const { lineEnds, trailingSpaces, finalNewline } = comparison;
  // With batch input, it does not matter where the typed lines stand.
  const textOf = (exchanges: Exchange[]): string =>
    comparison.input === 'batch' && !lines
      ? exchanges.map(({ output }) => output).join('')
      : formatConversation(exchanges);
  const differs = firstMismatch(
    textOf(known.conversation),
    textOf(conversation),
    { lineEnds, trailingSpaces, finalNewline },
    true,
  );
  const files: GoldenFile[] = [{ path, current, recorded: differs ? recorded : (current ?? recorded), isFixed }];
  for (const [file, fixture] of Object.entries(header.after ?? {})) {
    const [target, text] = [fixturePath(path, fixture), after[file]];
    if (text === undefined) throw new GradewrightError(`${name}: the reference leaves no file ${file}.`);
    files.push({
      path: target,
      current: existsSync(target) ? fixtureOf(file, readBytes(target)) : undefined,
      recorded: text,
      isFixed,
    });
  }
  return files;
}

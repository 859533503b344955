import type { Assignment } from '../assignment/load.ts';
import { readReference } from '../assignment/reference.ts';
import { GradewrightError } from '../core/errors.ts';
import type { Exchange } from '../core/result.ts';
import { describeEnding, endedCleanly } from '../run/describe-ending.ts';
import { doesNotCompile, NoProgram, type Program } from '../run/program.ts';
import type { RunRequest } from '../run/session.ts';
import { withRunner } from '../run/with-runner.ts';

export interface Recording {
  conversation: Exchange[];
  /** The reference's folder when it ended. */
  files: Record<string, string>;
  endOfInput: boolean;
}

/** Given what the reference has printed, the line to type, or nothing to close the input. */
export type Typist = (output: string) => Promise<string | undefined>;

/** Lends out the reference, ready to run. It is the instructor's own program, so it needs no sandbox. */
export async function withReference<T>(assignment: Assignment, use: (program: Program) => Promise<T>): Promise<T> {
  const { submission, language, path } = await readReference(assignment);
  return withRunner({ sandbox: 'none' }, async (runner) => {
    const program = await runner.prepare(submission, language, assignment.spec).catch((error: unknown) => {
      throw error instanceof NoProgram ? new GradewrightError(`The reference: ${error.message}`) : error;
    });
    try {
      if (program.compileErrors.length > 0)
        throw new GradewrightError(`${path}: ${doesNotCompile(program.compileErrors).message}`);
      return await use(program);
    } finally {
      await program.close();
    }
  });
}

/** Plays the reference once. `name` is the golden that this is for. */
export async function recordRun(
  program: Program,
  { spec }: Assignment,
  name: string,
  request: RunRequest,
  typist: Typist,
): Promise<Recording> {
  if (!program.seesReads)
    throw new GradewrightError(
      'Recording a reference that is given as a command needs Linux, to see when it waits for input.',
    );
  const session = await program.start(request);
  try {
    const conversation: Exchange[] = [];
    for (let [output, endOfInput] = ['', false]; ; ) {
      const turn = await session.next();
      output += turn.output.replaceAll('\r\n', '\n');
      if (turn.ending && endedCleanly(turn.ending))
        return { conversation: [...conversation, { output }], files: session.files(), endOfInput };
      if (turn.ending) {
        const { message, source = [] } = describeEnding(turn.ending, 'The reference', spec.limits);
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

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { execa } from 'execa';
import { inferAssignment } from '../assignment/infer.ts';
import { loadAssignment } from '../assignment/load.ts';
import { withReference } from '../authoring/with-reference.ts';
import { printable } from '../core/printable.ts';
import { ENDED_WELL, LiveRun } from '../grading/live-run.ts';
import { readSubmission } from '../intake/read-submission.ts';
import { UNPROTECTED, withRunner } from '../languages/with-runner.ts';
import { plainText } from '../matching/lines.ts';
import { Scratch } from '../sandbox/scratch.ts';
import { chosenAssignment } from './chosen-assignments.ts';
import { onFirstUse, say, tell } from './terminal.ts';

interface Options {
  path?: string;
  assignment?: string;
  seed?: string;
  entry?: string;
  sandbox: boolean;
}

export function play(options: Options): Promise<number> {
  return options.path === undefined ? playReference(options) : playSubmission(options.path, options);
}

/** What a student's program prints reaches the terminal as text, with no control codes. */
async function playSubmission(path: string, { assignment, entry, sandbox }: Options): Promise<number> {
  const submission = await readSubmission(path);
  const chosen = assignment === undefined ? inferAssignment(submission, path) : loadAssignment(assignment);
  if (!sandbox) tell(UNPROTECTED);
  return withRunner({ sandbox: sandbox ? 'required' : 'none', onFirstUse }, async (runner) => {
    runner.hide([path]);
    const run = await LiveRun.start(chosen, runner, submission, { entry });
    const keyboard = createInterface({ input: process.stdin, terminal: false });
    const lines = keyboard[Symbol.asyncIterator]();
    try {
      for (let turn = run.turn; ; ) {
        process.stdout.write(printable(plainText(turn.output)));
        if (turn.ending) break;
        const { value } = await lines.next();
        if (!process.stdin.isTTY) say(value ?? '');
        turn = await run.type(value);
      }
      tell(run.turn.ending ?? '');
      return run.turn.ending === ENDED_WELL ? 0 : 1;
    } finally {
      keyboard.close();
      await run.close();
    }
  });
}

/** The reference runs at the user's own terminal, and keeps its files in the user's folder. */
async function playReference({ assignment, seed }: Options): Promise<number> {
  const standalone = await withReference(chosenAssignment(assignment), async (reference) =>
    (await reference()).standalone(),
  );
  const folder = mkdtempSync(join(tmpdir(), 'gradewright-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  new Scratch(folder).plant(standalone.files, 0o755);
  const [command = '', ...args] = [...standalone.command(folder), ...(seed === undefined ? [] : [seed])];
  const { exitCode } = await execa(command, args, {
    stdio: 'inherit',
    reject: false,
    cwd: standalone.runsInFolder ? folder : '.',
  });
  return exitCode === 0 ? 0 : 2;
}

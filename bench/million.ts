/** One run on a million lines of batch input, under the grader and redirected from a file by hand. */
import { closeSync, mkdtempSync, openSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { loadAssignment } from '../harness/assignment/load.ts';
import { batchOf } from '../harness/checks/conversation.ts';
import type { Language } from '../harness/languages/language.ts';
import type { Program } from '../harness/languages/program.ts';
import { languageOfFile } from '../harness/languages/registry.ts';
import { withRunner } from '../harness/languages/with-runner.ts';
import { Scratch } from '../harness/sandbox/scratch.ts';
import { race, seconds } from './measure.ts';

const LINES = 1_000_000;
const PROGRAMS = 'bench/programs/million';
/** At most twice as long as by hand. */
const TARGET = 0.5;

export async function millionLines(work: string, rounds: number): Promise<void> {
  const input = batchOf(Array.from({ length: LINES }, (_, at) => String(at + 1)));
  const [inputFile, lab] = [join(work, 'million.in'), join(work, 'million.yaml')];
  writeFileSync(inputFile, input);
  writeFileSync(lab, JSON.stringify({ format: 1, name: 'sum', entry: 'Sum', language: 'c', checks: [] }));
  const { spec } = loadAssignment(lab);
  const check = (printed: string): void => {
    if (Number(printed) !== (LINES * (LINES + 1)) / 2) throw new Error(`The sum came out as "${printed}".`);
  };
  const byHand = (program: Program): (() => Promise<number>) => {
    const folder = mkdtempSync(join(work, 'million-'));
    const { files, command } = program.standalone();
    new Scratch(folder).plant(files, 0o755);
    const [name = '', ...args] = command(folder);
    return () =>
      seconds(async () => {
        const stdin = openSync(inputFile, 'r');
        check((await execa(name, args, { stdin: stdin as 0, env: {}, extendEnv: false })).stdout);
        closeSync(stdin);
      });
  };
  const graded = (program: Program): Promise<number> =>
    seconds(async () => {
      const session = await program.start({ seed: 0, input });
      check((await session.next()).stdout);
      await session.close();
    });

  await withRunner({ sandbox: 'if-available' }, async (runner) => {
    for (const path of readdirSync(PROGRAMS)) {
      const language = languageOfFile(path) as Language;
      const submission = { name: path, notes: [], files: [{ path, bytes: readFileSync(join(PROGRAMS, path)) }] };
      const program = await runner.preparerOf(language).prepare(submission, spec, false);
      await race(`A million lines in ${language.title}`, TARGET, rounds, byHand(program), () => graded(program));
      await program.close();
    }
  });
}

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { withReference } from '../authoring/with-reference.ts';
import { Scratch } from '../sandbox/scratch.ts';
import { chosenAssignment } from './chosen-assignments.ts';

/** The reference runs at the user's own terminal, and keeps its files in the user's folder. */
export async function play({ assignment, seed }: { assignment?: string; seed?: string }): Promise<number> {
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

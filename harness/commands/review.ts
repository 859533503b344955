import { execa } from 'execa';
import { reasonOf } from '../core/errors.ts';
import { UNPROTECTED } from '../languages/with-runner.ts';
import { Desk } from '../review/desk.ts';
import { serve } from '../review/server.ts';
import { editedSinceGraded } from './class-options.ts';
import { say, tell } from './terminal.ts';

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer' };

interface Options {
  dir: string;
  port?: number;
  host: string;
  newToken?: boolean;
  open: boolean;
  sandbox: boolean;
}

/** The server keeps the process alive after this returns. */
export async function review({ dir, port, host, newToken, open, sandbox }: Options): Promise<number> {
  if (!sandbox) tell(UNPROTECTED);
  const desk = await Desk.open(dir, sandbox ? 'required' : 'none');
  const edited = await editedSinceGraded(dir, desk.record);
  const { address, notices } = await serve(desk, { host, port, newToken });
  process.once('exit', () => {
    try {
      desk.publish();
    } catch (error) {
      tell(reasonOf(error));
    }
  });
  for (const warning of [...desk.warnings, ...notices]) tell(warning);
  for (const path of edited)
    tell(
      `${path} has changed since the class was graded. The desk uses it as it was. To apply it, run \`grade class\` again.`,
    );
  say(address);
  tell('Every mark is saved as you give it. Press Ctrl-C when you are done.');
  if (open)
    execa(OPENERS[process.platform] ?? 'xdg-open', [address], {
      reject: false,
      stdio: 'ignore',
      detached: true,
    }).unref();
  return 0;
}

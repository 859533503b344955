import { execa } from 'execa';
import { reasonOf } from '../core/errors.ts';
import { UNPROTECTED } from '../languages/with-runner.ts';
import { Desk } from '../review/desk.ts';
import { serve } from '../review/server.ts';
import { say, tell } from './terminal.ts';

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer' };

interface Options {
  dir: string;
  port: number;
  open: boolean;
  sandbox: boolean;
}

/** The server keeps the process alive after this returns. */
export async function review({ dir, port, open, sandbox }: Options): Promise<number> {
  if (!sandbox) tell(UNPROTECTED);
  const desk = await Desk.open(dir, sandbox ? 'required' : 'none');
  const address = await serve(desk, port);
  process.once('exit', () => {
    try {
      desk.publish();
    } catch (error) {
      tell(reasonOf(error));
    }
  });
  for (const conflict of desk.conflicts) tell(conflict);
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

import { constants } from 'node:os';
import { parse } from './commands/arguments.ts';
import { GradewrightError, reasonOf } from './core/errors.ts';
import { printable } from './core/printable.ts';
import './wiring.ts';

const GRADER_FAILED = 2;

function giveUp(error: unknown): never {
  const isBug = !(error instanceof GradewrightError) && !(error as NodeJS.ErrnoException)?.syscall;
  const path = (error as NodeJS.ErrnoException)?.path;
  const advice = isBug ? '\nThis is a fault in Gradewright. Set GRADEWRIGHT_DEBUG=1 for the details.' : '';
  process.stderr.write(`${printable(`${path ? `${path}: ` : ''}${reasonOf(error)}`)}${advice}\n`);
  if (process.env.GRADEWRIGHT_DEBUG) console.error(error);
  process.exit(GRADER_FAILED);
}

// Exiting runs the clean-up that ends every student process.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
  process.on(signal, () => process.exit(128 + constants.signals[signal]));
process.stdout.on('error', (error: NodeJS.ErrnoException) => error.code === 'EPIPE' || giveUp(error));
process.on('uncaughtException', giveUp);

// If the work stalls on a promise that never settles, the process must not end as if all were well.
process.exitCode = GRADER_FAILED;
const opening = process.send && process.env.GRADEWRIGHT_WORKER;
const running = opening
  ? import('./grading/workers.ts').then(({ serveAsWorker }) => serveAsWorker(opening))
  : parse(process.argv.slice(2));
running.then((status) => (process.exitCode = status), giveUp);

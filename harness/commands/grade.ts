import { existsSync, readdirSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { GradewrightError } from '../core/errors.ts';
import { packageRoot } from '../core/installation.ts';
import { didYouMean } from '../core/suggest.ts';
import { readSubmission } from '../intake/read-submission.ts';
import { languageOfFile } from '../languages/registry.ts';
import { withRunner } from '../languages/with-runner.ts';
import type { GradeCommandOptions } from './grade-and-print.ts';
import { COMMANDS, isKit, onFirstUse } from './terminal.ts';
import { onEverySave } from './watch.ts';

export async function grade(options: GradeCommandOptions): Promise<number> {
  const path = options.path ?? defaultPath();
  const guess = existsSync(path) ? '' : didYouMean(path, COMMANDS);
  if (guess) throw new GradewrightError(`There is no file or command "${path}".${guess}`);
  if (options.input && !options.check)
    throw new GradewrightError('--input needs --check, to say whose input to print.');
  const submission = await readSubmission(path);

  return withRunner(
    { sandbox: options.sandbox ? 'if-available' : 'none', plain: options.plain, onFirstUse },
    async (runner) => {
      runner.hide([path]);
      // A compiler starts on another core while the rest of the grader and the assignment load on this one.
      for (const language of new Set(submission.files.flatMap((file) => languageOfFile(file.path) ?? [])))
        await runner.preparerOf(language).warmUp?.();
      const { gradeAndPrint } = await import('./grade-and-print.ts');
      if (!options.watch) return gradeAndPrint(runner, submission, path, options);
      return onEverySave(path, (saved) => gradeAndPrint(runner, saved, path, options));
    },
  );
}

/** In a kit, a folder with no code of its own stands for the whole kit. */
function defaultPath(): string {
  return !isKit() || readdirSync('.').some(languageOfFile) ? '.' : relative('.', dirname(packageRoot())) || '.';
}

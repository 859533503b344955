import { readFileSync } from 'node:fs';
import { runtimeFile } from '../../core/installation.ts';

/** The packages that courses use to read the keyboard, each with what comes before its code. */
const PRELUDES: Record<string, string> = {
  'readline-sync': "var process = globalThis[Symbol.for('gradewright.terminal')] ?? globalThis.process;",
  'prompt-sync': '',
};

/** The files of the packages that a program's text names. A student's own node_modules is never used. */
export function packageFiles(text: string): Record<string, string> {
  return Object.fromEntries(
    Object.entries(PRELUDES)
      .filter(([name]) => text.includes(name))
      .map(([name, prelude]) => [
        `node_modules/${name}/index.js`,
        prelude + readFileSync(runtimeFile(`javascript/${name}.cjs`), 'utf8'),
      ]),
  );
}

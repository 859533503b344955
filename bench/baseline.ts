import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import type { Assignment } from '../harness/assignment/load.ts';
import { inputsOf, parseConversation } from '../harness/checks/conversation.ts';
import { valueOfType } from '../harness/checks/method/types.ts';
import { readTranscript } from '../harness/checks/transcript/file.ts';
import { buildHost } from '../harness/languages/java/host-build.ts';
import { findJdk } from '../harness/languages/java/jdk.ts';

const DESCRIPTORS: Record<string, string> = {
  int: 'I',
  char: 'C',
  'int[]': '[I',
  Scanner: 'Ljava/util/Scanner;',
  Random: 'Ljava/util/Random;',
};
/** The scenario checks of HiLowSevens all call this. */
const SCENARIO_CALL = { method: 'rollDice', args: [33, 2] };

/**
 * The loop that Gradewright replaces: `javac`, then one `java` for each check, with its input piped in. A check that
 * makes several calls counts as one here, so the baseline starts fewer runs than the grader makes.
 */
export async function baselineFor({
  definition,
  spec,
  resolve,
}: Assignment): Promise<(source: string) => Promise<void>> {
  const { jdk, jar } = await buildHost(findJdk());
  const cases = definition.checks.map((check) => {
    if (check.kind === 'transcript') {
      const lines = inputsOf(readTranscript(resolve(check.transcript)).conversation);
      return { main: spec.entry, lines, request: {} };
    }
    const { method } = check.kind === 'method' ? check : SCENARIO_CALL;
    const [call] = check.kind === 'method' ? check.calls : [];
    const params = spec.methods.find(({ name }) => name === method)?.params ?? [];
    const descriptor = `(${params.map((type) => DESCRIPTORS[type]).join('')})`;
    const request = {
      token: 'T',
      owner: spec.entry,
      method,
      descriptor,
      args: params
        .filter((type) => type !== 'Scanner')
        .map((type, at) => valueOfType((call ?? SCENARIO_CALL).args[at], type)),
      leftoverNewline: false,
    };
    return {
      main: 'gradewright.PlainCall',
      lines: call?.types ?? inputsOf(parseConversation(call?.console ?? '')),
      request,
    };
  });

  return async (source) => {
    const classes = mkdtempSync(join(tmpdir(), 'gradewright-bench-'));
    await execa(jdk.javac, ['-d', classes, source]);
    for (const { main, lines, request } of cases) {
      const options = {
        input: lines.map((line) => `${line}\n`).join(''),
        env: { GRADEWRIGHT_RUN: JSON.stringify(request) },
      };
      const { stdout } = await execa(jdk.java, ['-cp', classes + delimiter + jar, main], options);
      if (!/Goodbye!|"finished"/.test(stdout)) throw new Error(`The baseline did not run its case: ${stdout}`);
    }
    rmSync(classes, { recursive: true });
  };
}

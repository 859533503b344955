/** Judges `output: included`. */
import { decodeLines } from '../core/decode.ts';
import type { Verdict } from '../core/verdict.ts';
import type { Comparison } from '../matching/comparison.ts';
import { inclusionOf } from '../matching/included.ts';
import { INPUT_MARK } from '../matching/text.ts';
import { endedCleanly } from '../session/describe-ending.ts';
import { inputsOf, linesOf } from './conversation.ts';
import { Run } from './run.ts';
import type { Subject } from './subject.ts';
import type { Golden } from './transcript/file.ts';

const MAX_QUOTED = 300;

/** Returns nothing where the run's present turn holds the expected text. */
export function judgeIncluded(run: Run, name: string, expected: string, rules: Comparison): Verdict | undefined {
  const found = [...new Set([run.turn.output, run.turn.stdout])].map((text) => inclusionOf(expected, text, rules));
  if (found.some((each) => each?.cut === 'between')) return undefined;
  const wanted = expected.replaceAll(INPUT_MARK, '').trim();
  const unsure = found.find((each) => each?.cut === 'unsure');
  if (unsure)
    return {
      status: 'review',
      message: `${name} must print this:\n${wanted}\nA person will decide whether this counts:\n${unsure.lines.slice(0, MAX_QUOTED)}`,
      runs: [run.record],
    };
  return run.failure({
    message: `${name} does not print this:\n${wanted}`,
    hint: found.some(Boolean) ? 'Those characters are there, but only as part of another word or number.' : undefined,
  });
}

/**
 * With all the input given at once, nothing parts a prompt from the answer after it: "Enter a word" and "valid" run into
 * one word. At a keyboard the typed line parts them. So where a run has the text only inside a word, it is made that way.
 */
export async function isIncludedAtKeyboard(
  subject: Subject,
  batchRun: Run,
  { header, before, conversation, batch }: Golden,
  rules: Comparison,
): Promise<boolean> {
  if (rules.output !== 'included' || !batchRun.seesReads) return false;
  const expected = conversation.map(({ output }) => output).join('');
  const lines = batch ? linesOf(decodeLines(batch)) : inputsOf(conversation);
  if (lines.length === 0 || !endedCleanly(batchRun.turn.ending) || !inclusionOf(expected, batchRun.turn.output, rules))
    return false;
  const run = await Run.open(subject, batchRun.record.title, { args: header.args, files: before, plannedLines: lines });
  try {
    const screens = [(await run.advance()).output];
    for (const line of lines) if (!run.turn.ending) screens.push((await run.type(line)).output);
    await run.endInput();
    const screen = [...screens.slice(0, -1), run.turn.output].join('\n');
    return endedCleanly(run.turn.ending) && inclusionOf(expected, screen, rules)?.cut === 'between';
  } finally {
    await run.session.close();
  }
}

import { decodeLines } from '../../core/decode.ts';
import { PASSED, type Verdict } from '../../core/verdict.ts';
import type { Program } from '../../languages/program.ts';
import type { Comparison } from '../../matching/comparison.ts';
import { firstMismatch, INPUT_MARK } from '../../matching/text.ts';
import type { FileContents } from '../../sandbox/scratch.ts';
import { exitStatusOf } from '../../session/describe-ending.ts';
import { batchOf, inputsOf } from '../conversation.ts';
import { converse } from '../converse.ts';
import { isIncludedAtKeyboard } from '../included.ts';
import { Run, type Unseeded } from '../run.ts';
import type { Subject } from '../subject.ts';
import type { Golden } from './file.ts';

type Files = Record<string, Buffer>;

export function requestFor(
  program: Program,
  { header, conversation, before, batch }: Golden,
  comparison: Comparison,
): Unseeded {
  const isWhole = isBatch(program, comparison);
  return {
    args: header.args,
    files: before,
    input: isWhole ? (batch ?? batchOf(inputsOf(conversation))) : undefined,
    plannedLines: isWhole ? undefined : inputsOf(conversation),
    expectedLength: conversation.reduce((sum, { output }) => sum + output.length, 0),
  };
}

export interface GoldenCheck {
  id: string;
  freeAfter?: string;
}

export async function playGolden(
  subject: Subject,
  check: GoldenCheck,
  golden: Golden,
  comparison: Comparison,
): Promise<Verdict> {
  const run = await Run.open(subject, check.id, requestFor(subject.program, golden, comparison));
  try {
    await run.advance();
    return await compareExactly(subject, run, check, golden, comparison);
  } finally {
    await run.session.close();
  }
}

/** Plays a run that has made its first turn, as far as it agrees with the golden. */
export async function compareExactly(
  subject: Subject,
  run: Run,
  { freeAfter }: GoldenCheck,
  golden: Golden,
  comparison: Comparison,
): Promise<Verdict> {
  const { endOfInput } = golden.header;
  // Where all the input goes in at once, only what is printed can be compared.
  const conversation = isBatch(subject.program, comparison)
    ? [{ output: golden.conversation.map(({ output }) => output).join(INPUT_MARK) }]
    : golden.conversation;
  const failure = await converse(run, { conversation, comparison, name: 'The program', freeAfter, endOfInput });
  if (failure && !(await isIncludedAtKeyboard(subject, run, golden, comparison))) return failure;
  return compareRemains(run, golden, comparison) ?? PASSED;
}

function isBatch({ seesReads }: Program, { input, output }: Comparison): boolean {
  return input === 'batch' || output === 'included' || !seesReads;
}

/** What a run leaves behind: its exit status and its files. `left` are those of a run that is closed. */
export function compareRemains(
  run: Run,
  { header, after }: Golden,
  comparison: Comparison,
  left?: Files,
): Verdict | undefined {
  const hasFiles = Object.keys(after).length > 0;
  return (
    compareStatus(run, header.exit) ??
    (hasFiles ? compareFiles(run, after, left ?? run.session.files(), comparison) : undefined)
  );
}

function compareStatus(run: Run, expected: number | undefined): Verdict | undefined {
  const status = exitStatusOf(run.turn.ending);
  if (expected === undefined || status === expected) return undefined;
  return run.failure({ message: `The program ends with the exit status ${status}. It should end with ${expected}.` });
}

function compareFiles(run: Run, expected: FileContents, files: Files, comparison: Comparison): Verdict | undefined {
  run.keepAsEvidence(files);
  for (const [file, text] of Object.entries(expected)) {
    // Windows and macOS do not tell letter case apart in a file's name.
    const spellings = Object.entries(files).filter(
      ([name]) => name.normalize().toLowerCase() === file.normalize().toLowerCase(),
    );
    if (spellings.length === 0) return run.failure({ message: `The program leaves no file ${file}.` });
    if (typeof text !== 'string') {
      if (spellings.some(([, actual]) => actual.equals(text))) continue;
      return run.failure({ message: `${file} does not hold the bytes that it should when the program ends.` });
    }
    const mismatches = spellings.map(([, actual]) => firstMismatch(text, decodeLines(actual), comparison, true));
    const [mismatch] = mismatches;
    if (!mismatch || mismatches.includes(undefined)) continue;
    const difference = {
      file,
      before: mismatch.matched.slice(-10),
      expected: mismatch.expected,
      actual: mismatch.actual,
    };
    const hint =
      spellings[0]?.[1].length === 0
        ? 'The file is empty. What is written may not reach it until the file is closed.'
        : undefined;
    return run.failure({ message: `${file} does not hold what it should when the program ends.`, hint, difference });
  }
  return undefined;
}

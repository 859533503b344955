import { decodeLines } from '../../core/decode.ts';
import { PASSED, type Verdict } from '../../core/verdict.ts';
import type { Program } from '../../languages/program.ts';
import type { Comparison } from '../../matching/comparison.ts';
import { firstMismatch, INPUT_MARK } from '../../matching/text.ts';
import type { FileContents } from '../../sandbox/scratch.ts';
import { exitStatusOf } from '../../session/describe-ending.ts';
import { batchOf, inputsOf } from '../conversation.ts';
import { converse, type Expectation } from '../converse.ts';
import { isIncludedAtKeyboard } from '../included.ts';
import type { Subject } from '../kind.ts';
import { Run, type Unseeded } from '../run.ts';
import type { Golden } from './file.ts';

export function requestFor(
  program: Program,
  { header, conversation, before, batch }: Golden,
  comparison: Comparison,
): Unseeded {
  const isBatch = comparison.input === 'batch' || comparison.output === 'included' || !program.seesReads;
  return {
    args: header.args,
    files: before,
    input: isBatch ? (batch ?? batchOf(inputsOf(conversation))) : undefined,
    plannedLines: isBatch ? undefined : inputsOf(conversation),
    expectedLength: conversation.reduce((sum, { output }) => sum + output.length, 0),
  };
}

export async function playGolden(
  subject: Subject,
  check: { id: string; freeAfter?: string },
  golden: Golden,
  comparison: Comparison,
): Promise<Verdict> {
  const { header, conversation } = golden;
  const request = requestFor(subject.program, golden, comparison);
  const run = await Run.open(subject, check.id, request);
  try {
    let expectation: Expectation = {
      conversation,
      comparison,
      name: 'The program',
      freeAfter: check.freeAfter,
      endOfInput: header.endOfInput,
    };
    if (request.input) {
      // All the input goes in at once, and only what is printed can be compared.
      expectation = {
        ...expectation,
        conversation: [{ output: conversation.map(({ output }) => output).join(INPUT_MARK) }],
      };
    }
    await run.advance();
    const failure = await converse(run, expectation);
    if (failure && !(await isIncludedAtKeyboard(subject, run, golden, comparison))) return failure;
    return compareRemains(run, golden, comparison) ?? PASSED;
  } finally {
    await run.session.close();
  }
}

/** What a run leaves behind: its exit status and its files. */
export function compareRemains(run: Run, { header, after }: Golden, comparison: Comparison): Verdict | undefined {
  return compareStatus(run, header.exit) ?? compareFiles(run, after, comparison);
}

function compareStatus(run: Run, expected: number | undefined): Verdict | undefined {
  const status = exitStatusOf(run.turn.ending);
  if (expected === undefined || status === expected) return undefined;
  return run.failure({ message: `The program ends with the exit status ${status}. It should end with ${expected}.` });
}

function compareFiles(run: Run, expected: FileContents, comparison: Comparison): Verdict | undefined {
  if (Object.keys(expected).length === 0) return undefined;
  const files = run.session.files();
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

import { decodeLines } from '../../core/decode.ts';
import { PASSED, type Verdict } from '../../core/verdict.ts';
import { firstMismatch } from '../../matching/text.ts';
import type { Whitespace } from '../../matching/whitespace.ts';
import type { FileContents } from '../../sandbox/scratch.ts';
import { inputsOf } from '../conversation.ts';
import { converse, type Expectation } from '../converse.ts';
import type { Subject } from '../kind.ts';
import { Run } from '../run.ts';
import type { Golden } from './file.ts';

export async function playGolden(
  subject: Subject,
  check: { id: string; freeAfter?: string },
  golden: Golden,
  whitespace: Whitespace,
): Promise<Verdict> {
  const { header, conversation } = golden;
  const run = await Run.open(subject, check.id, { args: header.args, files: golden.before });
  try {
    let expectation: Expectation = {
      conversation,
      whitespace,
      name: 'The program',
      freeAfter: check.freeAfter,
      endOfInput: header.endOfInput,
    };
    if (!subject.program.seesReads) {
      // All the input goes in at once, and only what is printed can be compared.
      for (const line of inputsOf(conversation)) run.session.type(line);
      run.session.endInput();
      expectation = { ...expectation, conversation: [{ output: conversation.map(({ output }) => output).join('') }] };
    }
    await run.advance();
    return (await converse(run, expectation)) ?? compareFiles(run, golden.after, whitespace) ?? PASSED;
  } finally {
    await run.session.close();
  }
}

function compareFiles(run: Run, expected: FileContents, whitespace: Whitespace): Verdict | undefined {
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
    const mismatches = spellings.map(([, actual]) => firstMismatch(text, decodeLines(actual), whitespace, true));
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

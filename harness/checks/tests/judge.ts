import { plural } from '../../core/printable.ts';
import { PASSED, type Verdict } from '../../core/verdict.ts';
import type { ListedTest } from './pairing.ts';
import type { TestResults } from './run-tests.ts';

/** The verdict on one of the reference's tests. `list` has all those of its file. */
export function judgeTest(test: ListedTest, list: ListedTest[], results: TestResults): Verdict {
  const { roll, pairing, outcomes, stopped } = results;
  const place = pairing.placeOf.get(test);
  const hasPassed = (each: string): boolean => outcomes.get(each)?.status === 'passed';
  const kin = pairing.kinOf(test);
  if (place !== undefined && hasPassed(place)) {
    const paired = kin.filter((each) => !pairing.extras.includes(each));
    const extra = kin.find((each) => !paired.includes(each) && outcomes.get(each)?.status === 'failed');
    // By hand the function fails, so it cannot have all its points unseen. Its last test waits for a person.
    if (extra === undefined || place !== paired.at(-1) || !paired.every(hasPassed)) return PASSED;
    const verdict = outcomes.get(extra)?.verdict as Verdict;
    const lead = `This test passes. But your code gives it a case that the instructor's does not have, ${roll.get(extra)?.title}, and that fails.`;
    return { ...verdict, status: 'review', message: `${lead}\n${verdict.message}` };
  }
  const verdict = place === undefined ? absence(test, list, kin, results) : (outcomes.get(place)?.verdict ?? stopped);
  const { title = test.name } = roll.get(place ?? '') ?? {};
  const lines = [
    ...(test.unproven ? ["The instructor's own solution does not pass this test either."] : []),
    verdict.message,
    ...(title === test.name ? [] : [`With your code, this test is named ${title}.`]),
  ];
  return { ...verdict, status: test.unproven ? 'review' : verdict.status, message: lines.join('\n') };
}

/** With fewer cases that all pass, the file passes by hand. Whether the handout asks for the missing one, a person says. */
function absence(
  test: ListedTest,
  list: ListedTest[],
  kin: string[],
  { pairing, outcomes, stopped }: TestResults,
): Verdict {
  if (kin.length === 0) return stopped;
  const due =
    kin.length + list.filter((each) => !pairing.placeOf.has(each) && pairing.kinOf(each)[0] === kin[0]).length;
  const ran = kin.filter((place) => outcomes.get(place)?.status !== 'skipped');
  const message = `The cases of this test come from your code. Yours gives ${plural(ran.length, 'case')} where the instructor's gives ${due}, so ${test.name} did not run.`;
  return { status: kin.every((place) => outcomes.get(place)?.status === 'passed') ? 'review' : 'failed', message };
}

/** Tells an author what the grader takes for the answers, and where it cannot tell. */
import type { Assignment } from '../assignment/load.ts';
import { wordingPools } from '../assignment/wording.ts';
import type { Pool, Pools } from '../checks/pool.ts';
import { readsAnswers } from '../checks/wording/choose.ts';
import { quoted } from '../core/answers.ts';
import { adviceOn } from '../matching/wording/advice.ts';
import { answersIn } from '../matching/wording/key.ts';
import { listed } from '../matching/wording/objection.ts';
import { wholeText } from '../matching/wording/sheets.ts';

export function answersTaken(assignment: Assignment): string[] {
  return poolsInUse(assignment, wordingPools(assignment)).flatMap(({ cases, key }) =>
    cases.flatMap(({ id, comparison }, run) =>
      comparison.wording === 'free' ? [`${id}: ${answersIn(key, run).join('; ') || 'none'}`] : [],
    ),
  );
}

export function wordingWarnings(assignment: Assignment, allPools: Pools = wordingPools(assignment)): string[] {
  const pools = poolsInUse(assignment, allPools);
  const visible = assignment.definition.checks.filter(({ hidden }) => !hidden);
  const inKit =
    visible.length < assignment.definition.checks.length
      ? poolsInUse(assignment, wordingPools(assignment, visible))
      : [];
  const adviceFor = ({ name, key }: Pool): string[] =>
    adviceOn(key).map((advice) => `In ${name.replace(/^main of /, '')}, ${advice}`);
  const advice = pools.flatMap(adviceFor);
  return [
    ...advice,
    ...(advice.length > 0 ? [] : inKit.flatMap(adviceFor).map((each) => `A kit has only the visible checks. ${each}`)),
    ...strayMarks(pools),
  ];
}

function poolsInUse({ comparison, definition }: Assignment, pools: Pools): Pool[] {
  const isUsed = definition.checks.some(({ compare }) => readsAnswers({ ...comparison, ...compare }));
  return isUsed ? pools.all.filter(({ cases }) => cases.some((each) => readsAnswers(each.comparison))) : [];
}

/** A misspelt mark would leave an answer unchecked. */
function strayMarks(pools: Pool[]): string[] {
  const recorded = pools.flatMap(({ cases }) => cases.map((each) => each.recorded));
  const isFound = new Map<string, boolean>();
  for (const { marks: { answers = [], free = [] } = {}, conversation } of recorded) {
    for (const text of [...answers, ...free])
      isFound.set(
        text,
        isFound.get(text) || conversation.some(({ output }) => wholeText(text.trim(), 'u').test(output)),
      );
  }
  const strays = [...isFound].flatMap(([text, found]) => (found ? [] : [quoted(text)]));
  return strays.length > 0
    ? [`The reference never prints ${listed(strays)}, so listing that under \`answers\` or \`free\` does nothing.`]
    : [];
}

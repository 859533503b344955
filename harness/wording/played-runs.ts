/** Plays a program's runs under one manner of input, and reads them. */
import type { Question } from '../core/result.ts';
import type { Comparison } from '../matching/comparison.ts';
import { Asker } from './asker.ts';
import { type RunsRead, readRuns } from './judge.ts';
import type { Manner } from './operator.ts';
import { type Examinee, type Observed, type RunGroup, readingsOf } from './run-group.ts';
import { slipMender } from './slips.ts';

/** One program, and the runs that it is held to. */
export interface Candidate<Subject extends Examinee = Examinee> {
  runGroup: RunGroup<Subject>;
  subject: Subject;
  comparison: Comparison;
  asker: Asker;
}

export interface PlayedRuns extends RunsRead {
  manner: Manner;
  observed: Observed[];
}

/** A `count` beyond the cases takes in probes. `accepted` are questions whose suggestions hold. */
export async function playAndRead<Subject extends Examinee>(
  candidate: Candidate<Subject>,
  manner: Manner,
  count: number = 0,
  accepted?: Question[],
): Promise<PlayedRuns> {
  const [{ runGroup, subject }, observed] = [candidate, [] as Observed[]];
  // A probe carries no points, so it is not worth a second wait.
  while (observed.length < runGroup.cases.length || (observed.length < count && !observed.some(({ isSlow }) => isSlow)))
    observed.push(await runGroup.play(subject, observed.length, manner));
  return { manner, observed, ...readObserved(candidate, [...observed.entries()], accepted) };
}

/** Of the ways to read the output, that counts under which the answers appear. stderr may be for debugging. */
export function readObserved<Subject extends Examinee>(
  { runGroup, subject, comparison }: Candidate<Subject>,
  observed: [number, Observed][],
  accepted?: Question[],
): RunsRead {
  const { cases, recorded, commas, name } = runGroup;
  const mend = slipMender(comparison.wording === 'free' ? [] : cases.map((each) => each.recorded.conversation));
  const sound = observed.filter(([at, { state }]) => state === 'ended' || (state === 'asking' && at < cases.length));
  const usesStderr = sound.some(([, { console, stdout }]) =>
    console.some(({ output }, at) => output !== stdout[at]?.output),
  );
  const passes = ({ objections }: RunsRead): number => [...objections.values()].filter(({ length }) => !length).length;
  let best: RunsRead | undefined;
  for (const stream of usesStderr ? (['console', 'stdout'] as const) : (['console'] as const)) {
    const runs = sound.map(([at, each]) => ({ given: [], ...recorded[at], at, conversation: mend(each[stream]) }));
    for (const theirs of commas)
      for (const ours of readingsOf(runs.flatMap(({ conversation }) => conversation))) {
        if (best && passes(best) === runs.length) return best;
        const read = readRuns(
          runGroup.key(theirs),
          runs,
          ours,
          comparison.tolerance,
          new Asker(name, subject.answers, accepted),
        );
        if (!best || (read.answered.size - best.answered.size || passes(read) - passes(best)) > 0) best = read;
      }
  }
  return best as RunsRead;
}

import type { Part } from '../checks/kind.ts';
import { type LoggedRun, runLogOf } from '../checks/run-log.ts';
import type { Subject } from '../checks/subject.ts';
import { remembering } from '../core/remember.ts';
import { failureKey } from '../core/result.ts';
import type { Verdict } from '../core/verdict.ts';
import type { Program, Retrial } from '../languages/program.ts';
import { CAN_SEE_READS } from '../sandbox/reads.ts';
import { isWholeProgram, type RunRequest } from '../session/session.ts';
import { isTimeout } from '../session/timeout-budget.ts';

/** A verdict and, for a failure, the run that it is about. */
interface Trial {
  verdict: Verdict;
  run?: LoggedRun;
}

/** The verdict of a check. A failure stands only once it has also happened in each other way to run the program. */
export async function judgeWithRetrials(subject: Subject, part: Part): Promise<Verdict> {
  const first = await trialOf(subject, part);
  if (!first.run || first.run.ending?.kind === 'unrunnable') return first.verdict;
  const cause = breakdownOf(first) ?? failureKey(first.verdict).replace(/-?\d+/g, '#');
  let best = first;
  for (const [index, retrial] of (subject.program.retrials ?? []).entries()) {
    const confirmed = subject.once(`causes that retrial ${index} confirmed`, () => new Set<string>());
    if ((confirmed.has(cause) && !retrial.isForEachCheck) || !canRepeat(retrial, first.run)) continue;
    const other = await subject.once(`retrial ${index}`, () => subjectOf(retrial, subject));
    if (!other) continue;
    const again = await trialOf(other, part);
    const gain = worthOf(again) - worthOf(best);
    if (gain > 0 && retrial.doubt) return { status: 'review', runs: best.verdict.runs, ...(await retrial.doubt()) };
    if (again.verdict.status !== 'failed') return again.verdict;
    if (confirms(again, first)) confirmed.add(cause);
    // Where the way of running it broke the first run, only the second shows what is wrong with the program.
    else if (gain > 0 || (gain === 0 && !retrial.doubt && breakdownOf(best))) best = again;
  }
  return { ...best.verdict, ...(await subject.program.clue?.(best.run?.ending)) };
}

async function trialOf(subject: Subject, part: Part): Promise<Trial> {
  const log = runLogOf(subject.program);
  const before = log.size;
  const verdict = await (part.judge as NonNullable<Part['judge']>)(subject);
  const [record] = verdict.runs ?? [];
  if (verdict.status !== 'failed') return { verdict };
  // A check may show no run as evidence, as an example does.
  // The tests of a file share a run, which was made for the first of them.
  const shared = part.isCall ? [...log.values()].findLast(({ request }) => request.tests) : undefined;
  return { verdict, run: record ? log.get(record) : ([...log.values()].slice(before).at(-1) ?? shared) };
}

/** An undecided check has lost nothing yet. */
function worthOf({ verdict: { status, credit = 0 } }: Trial): number {
  return status === 'failed' ? credit : status === 'review' ? 1 : 2;
}

/** What kept the run from its end, if anything did. */
function breakdownOf({ run }: Trial): string | undefined {
  const ending = run?.ending;
  if (ending?.kind === 'crash') return ending.error;
  return isTimeout(ending) ? 'time' : ending?.kind === 'tampered' ? ending.kind : undefined;
}

function confirms(again: Trial, first: Trial): boolean {
  if (breakdownOf(first)) return breakdownOf(again) === breakdownOf(first);
  const findingOf = ({ verdict: { message, difference } }: Trial): string =>
    JSON.stringify([message, difference?.expected, difference?.actual]);
  return breakdownOf(again) !== undefined || findingOf(again) === findingOf(first);
}

function canRepeat({ isHostless, repeats }: Retrial, { request, ending, hasDrawn, typed }: LoggedRun): boolean {
  if (repeats?.(request) === false) return false;
  if (!isHostless) return true;
  // Only a host can see every peak of memory, so without one the program might get under that limit by luck.
  const isTooLarge = ending?.kind === 'limit' && ending.limit === 'memoryMegabytes';
  // A pipe cannot show whether a program would have gone on waiting at a terminal.
  const neverEnds = !ending && typed === request.plannedLines?.length;
  return (
    isWholeProgram(request) && !hasDrawn && !isTooLarge && !neverEnds && (CAN_SEE_READS || request.input !== undefined)
  );
}

/** A check may need other runs beside the one that failed. Those that cannot be repeated are made as before. */
async function subjectOf(retrial: Retrial, subject: Subject): Promise<Subject | undefined> {
  const { program } = subject;
  const other = await retrial.prepare();
  const isRepeatable = (request: RunRequest): boolean => {
    const earlier = [...runLogOf(program).values()].filter((run) => run.request.seed === request.seed);
    // Only a run that has been made with the host is known not to draw.
    if (earlier.length === 0) return !retrial.isHostless && retrial.repeats?.(request) !== false;
    return earlier.every((run) => canRepeat(retrial, run));
  };
  const start: Program['start'] = (request) => (other && isRepeatable(request) ? other : program).start(request);
  return other && { ...subject, program: { ...program, start }, once: remembering() };
}

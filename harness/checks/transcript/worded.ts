/** Makes a golden a case for the reader of free wording. */
import { decodeLines } from '../../core/decode.ts';
import type { Exchange } from '../../core/result.ts';
import type { Verdict } from '../../core/verdict.ts';
import type { Comparison } from '../../matching/comparison.ts';
import { isPause } from '../../matching/prompts.ts';
import { endedCleanly } from '../../session/describe-ending.ts';
import { isTimeout } from '../../session/timeout-budget.ts';
import { closingIndex, type Manner, Operator, type Script } from '../../wording/operator.ts';
import type { Observed, WordedCase } from '../../wording/run-group.ts';
import { batchOf, inputsOf, linesOf } from '../conversation.ts';
import { Run } from '../run.ts';
import type { Subject } from '../subject.ts';
import type { Golden } from './file.ts';
import { compareExactly, compareRemains, type GoldenCheck, requestFor } from './play.ts';

/** More lines than this are data and not a dialogue. They go in at once, which is faster. */
const MAX_DIALOGUE = 200;
const NEWLINE = 0x0a;
/** A run that went wrong may have printed without end. */
const KEPT_OF_BROKEN = 2000;

export function wordedGolden(check: GoldenCheck, golden: Golden, comparison: Comparison): WordedCase<Subject>[] {
  if (comparison.output === 'included') return [];
  const { header, conversation, batch, before, after } = golden;
  const lines = batch ? linesOf(decodeLines(batch)) : inputsOf(conversation);
  const answers = (header.answers ?? comparison.answers) && [...(header.answers ?? []), ...(comparison.answers ?? [])];
  const overrides = { answers, free: [...(header.free ?? []), ...(comparison.free ?? [])] };
  const given = [...(header.args ?? []), ...lines.filter((line) => line !== '')];
  const files = Object.values(before).filter((content) => typeof content === 'string');
  const closes = header.endOfInput ? 'always' : comparison.input === 'batch' ? 'if needed' : 'never';
  return [
    {
      id: check.id,
      runGroup: 'main',
      recorded: { conversation, given, overrides, files },
      typed: { lines, closes, isBatch: batch !== undefined },
      title: given.length === 0 && header.before ? `this ${Object.keys(header.before).join(' and ')}` : undefined,
      checksMore: header.exit !== undefined || Object.keys(after).length > 0,
      comparison,
      observe: (subject, script, manner) => observe({ subject, check, golden, comparison, script, manner }),
      like: (id, conversation, endOfInput) => {
        const probe: Golden = { header: { format: 1, args: header.args, endOfInput }, conversation, before, after: {} };
        return wordedGolden({ ...check, id }, probe, { ...comparison, wording: 'free' })[0] as WordedCase<Subject>;
      },
    },
  ];
}

interface Play {
  subject: Subject;
  check: GoldenCheck;
  golden: Golden;
  comparison: Comparison;
  script: Script;
  manner: Manner;
}

/** Most programs take the lines as they were recorded, so the host is given them beforehand. */
async function observe(play: Play): Promise<Observed> {
  const { subject, golden, comparison, script, manner } = play;
  const isUsual = Object.values(manner).every((each) => !each);
  const isExact = comparison.wording !== 'free' && isUsual;
  const usual = requestFor(subject.program, golden, isExact ? comparison : {});
  const lines = script.entries.map(({ line }) => line);
  const whole =
    script.closes === 'never' && subject.program.seesReads
      ? batchOf([...lines, '', 'n'])
      : (golden.batch ?? batchOf(lines));
  const batch = { ...usual, input: whole, plannedLines: undefined };
  const typed = { ...usual, input: undefined, plannedLines: undefined };
  if (!isExact && (usual.input || lines.length > MAX_DIALOGUE)) return (await playOnce(play, batch, false)).observed;
  const first = await playOnce(
    play,
    isExact ? usual : { ...typed, plannedLines: isUsual ? lines : undefined },
    isExact,
  );
  const { observed } = first.hasStrayed ? await playOnce(play, typed, false) : first;
  // Typing ends every line, and a program that reads to the end of its input can tell that the last one had no end.
  const hasOpenLine = ![undefined, NEWLINE].includes(golden.batch?.at(-1)) && observed.reads.at(-1)?.reply === null;
  return {
    ...(hasOpenLine && isUsual ? (await playOnce(play, batch, false)).observed : observed),
    exact: first.observed.exact,
  };
}

/** The exact comparer watches for as long as it agrees, and the operator goes on from there. */
async function playOnce(
  play: Play,
  request: Parameters<typeof Run.open>[2],
  isExact: boolean,
): Promise<{ observed: Observed; hasStrayed: boolean }> {
  const { subject, check, golden, comparison } = play;
  const run = await Run.open(subject, check.id, request);
  try {
    await run.advance();
    const exact = isExact ? await compareExactly(subject, run, check, golden, comparison) : undefined;
    const operator = new Operator(play.script, play.manner);
    let hasStrayed = run.turns.slice(0, -1).some(({ output, input }) => operator.next(output) !== input);
    await run.play(() => {
      if (hasStrayed || run.turn.ending) return undefined;
      const [planned, reply] = [request.plannedLines?.[operator.reads.length], operator.next(run.turn.output)];
      hasStrayed = planned !== undefined && planned !== reply;
      return hasStrayed ? undefined : reply;
    });
    return { observed: { ...observedIn(run, operator, play), exact }, hasStrayed };
  } finally {
    await run.session.close();
  }
}

function observedIn(run: Run, { reads, unread }: Operator, { golden, comparison, check, script }: Play): Observed {
  const { ending } = run.turn;
  const closing = closingIndex(reads);
  const extra = reads.findIndex(({ prompt }, at) => at >= closing && !isPause(prompt));
  const isClosed = reads.length === 0 || reads.at(-1)?.reply === null;
  // Only the closed input keeps a last pause from being passed.
  const isPaused = isClosed && ending?.kind === 'crash' && isPause(run.turn.stdout.trimEnd().split('\n').at(-1) ?? '');
  const hasEnded = endedCleanly(ending) || isPaused;
  const isAsking = !hasEnded && (!ending || (extra >= 0 && unread === 0 && script.closes !== 'always'));
  const turns = isAsking && extra >= 0 ? run.turns.slice(0, extra + 1) : run.turns;
  // What is printed around a pause is all one screen.
  const printed = (stream: 'output' | 'stdout'): Exchange[] => {
    const conversation: Exchange[] = [];
    let output = '';
    for (const [at, turn] of turns.slice(0, -1).entries()) {
      if (reads[at]?.names) conversation.push({ output: output + turn[stream], input: turn.input });
      output = reads[at]?.names ? '' : `${output}${turn[stream]}\n`;
    }
    // The report of a crash is not the program's wording.
    const last = turns.at(-1)?.[ending && !endedCleanly(ending) ? 'stdout' : stream] ?? '';
    conversation.push({ output: withReferenceEnding(output + last, golden, check), input: isAsking ? '' : undefined });
    return hasEnded || isAsking
      ? conversation
      : conversation.map((each) => ({ ...each, output: each.output.slice(0, KEPT_OF_BROKEN) }));
  };
  const crash = ending && !hasEnded ? run.failure(run.explain(ending)) : undefined;
  const remains = isPaused
    ? undefined
    : compareRemains(run, isAsking ? { ...golden, header: { format: 1 } } : golden, comparison);
  const settle = (answers: Verdict): Verdict => {
    if (answers.status === 'failed' && !isAsking) return crash ?? run.failure(answers);
    if (answers.status === 'failed' && crash)
      return isClosed
        ? crash
        : { ...crash, message: `${answers.message}\nThe grader typed a reply there. ${crash.message}` };
    // It may write its files only when it ends, and the grader cannot make it end.
    if (isAsking) return remains && answers.status === 'passed' ? { ...remains, status: 'review' } : answers;
    return crash ?? remains ?? answers;
  };
  const state = hasEnded ? 'ended' : isAsking ? 'asking' : 'broken';
  const isSlow = isTimeout(ending);
  return {
    console: printed('output'),
    stdout: printed('stdout'),
    record: run.record,
    state,
    isSlow,
    reads,
    unread: reads.length > 0 ? unread : 0,
    settle,
  };
}

/** What follows `freeAfter` is not judged, so the reference's own ending stands in for it. */
function withReferenceEnding(output: string, { conversation }: Golden, { freeAfter }: GoldenCheck): string {
  const ending = conversation.at(-1)?.output ?? '';
  return freeAfter && output.includes(freeAfter) && ending.includes(freeAfter)
    ? output.slice(0, output.indexOf(freeAfter)) + ending.slice(ending.indexOf(freeAfter))
    : output;
}

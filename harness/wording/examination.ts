/** Plays one program until it is understood, and no further: first the recorded runs, then experiments, then probes. */
import { quoted } from '../core/answers.ts';
import { listed } from '../core/printable.ts';
import type { Question } from '../core/result.ts';
import { PASSED, type Verdict, waitingFor } from '../core/verdict.ts';
import { type Asker, type Fault, isFault, sentence } from './asker.ts';
import { findManner, type MannerFound } from './manners.ts';
import { closingIndex, promptKey } from './operator.ts';
import { type Candidate, type PlayedRuns, playAndRead } from './played-runs.ts';
import type { Examinee, Observed, WordedCase } from './run-group.ts';
import { repeatsItself } from './slips.ts';
import { askedTogether } from './together.ts';

/** One verdict for each of the run group's cases. */
export async function examine<Subject extends Examinee>(candidate: Candidate<Subject>): Promise<Verdict[]> {
  const { runGroup, comparison, asker } = candidate;
  const isFree = comparison.wording === 'free';
  const found =
    isFree && runGroup.cases[0]?.typed
      ? await findManner(candidate)
      : { playedRuns: await playAndRead(candidate, {}), doubts: [] };
  const { manner, hasDoubt } = found.playedRuns;
  const playedRuns = isFree && hasDoubt ? await playAndRead(candidate, manner, runGroup.all.length) : found.playedRuns;
  const verdictsOf = (each: PlayedRuns): Verdict[] =>
    runGroup.cases.map((_, at) => verdictOn(candidate, { ...found, playedRuns: each }, at));
  const verdicts = verdictsOf(playedRuns);
  const raised = new Set([...playedRuns.objections.values()].flat().flatMap((each) => (isFault(each) ? [] : each.id)));
  const open = verdicts.flatMap(({ questions = [] }) => questions);
  const together = askedTogether(asker, open, ({ id }) => raised.has(id));
  if (!together || together.choice === 'no') return verdicts;
  if (together.choice)
    return verdictsOf(await playAndRead(candidate, manner, playedRuns.observed.length, together.parts));
  const replaced = (each: Question): Question => (raised.has(each.id) ? together.question : each);
  return verdicts.map((each) => (each.questions ? waitingFor(each.questions.map(replaced), each.runs) : each));
}

function verdictOn<Subject extends Examinee>(
  { runGroup, comparison, asker }: Candidate<Subject>,
  { playedRuns, doubts, isPicky }: MannerFound,
  at: number,
): Verdict {
  const own = runGroup.cases[at] as WordedCase<Subject>;
  const [observed, objections = []] = [playedRuns.observed[at] as Observed, playedRuns.objections.get(at)];
  const [fault, isAsking] = [objections.find(isFault), observed.state === 'asking'];
  const questions = [...doubts, ...objections.flatMap((each) => (isFault(each) ? [] : each))];
  let verdict = questions.length > 0 ? waitingFor(questions) : PASSED;
  if (fault) verdict = { status: 'failed', message: messageOf(fault, own) };
  if (comparison.wording === 'free') verdict = isAsking ? stillAsking(observed, verdict, asker) : verdict;
  else if (isAsking || (verdict.questions && repeatsItself(observed.console, own.recorded.conversation)))
    verdict = { status: 'failed', message: 'The program asks for more, or prints more, than it should.' };
  const { runs = observed.record && [observed.record], ...rest } = observed.settle(verdict);
  const settled = { ...rest, runs };
  const doubt = 'A person will see whether it only wants its input in another form.';
  if (isPicky) return { ...settled, status: 'review', message: `${settled.message}\n${doubt}`, questions: doubts };
  // Under the order that a person may yet choose, this run may be right.
  return doubts.length > 0 && settled.status === 'failed' ? waitingFor(doubts, settled.runs) : settled;
}

function messageOf({ expected, got }: Fault, { title, recorded: { given } }: WordedCase<never>): string {
  const items = given.flatMap((line) => (/^[-\d.\s]+$/.test(line) ? line.trim().split(/\s+/) : [quoted(line)]));
  return [`For ${title ?? (listed(items) || 'this run')} ${expected}`, `Your program ${got}`].map(sentence).join(' ');
}

/** The handout may or may not let a program go on after its answers, so a person says. */
function stillAsking({ reads }: Observed, onAnswers: Verdict, asker: Asker): Verdict {
  const prompt = reads[closingIndex(reads)]?.prompt ?? '';
  const waits = prompt ? `asks ${quoted(prompt)}` : 'waits for more';
  const message = `${sentence(`After the last line of input your program ${waits}`)} It should have ended.`;
  if (onAnswers.status === 'failed') return { ...onAnswers, message: `${onAnswers.message}\n${message}` };
  const text = `${sentence(`Where the reference ends, the program ${waits}`)} Is that allowed?`;
  const question = asker.question(['goes on', promptKey(prompt)], text, ['yes', 'no'], 'yes');
  const choice = asker.answerTo(question);
  if (!choice) return waitingFor([...(onAnswers.questions ?? []), question]);
  return choice === 'no' ? { status: 'failed', message } : onAnswers;
}

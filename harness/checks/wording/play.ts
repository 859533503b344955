/** Plays a golden's input to a program whose prompts and pauses are its own. */
import { questionAbout, quoted } from '../../core/answers.ts';
import { decodeLines } from '../../core/decode.ts';
import type { Exchange } from '../../core/result.ts';
import { type Verdict, waitingFor } from '../../core/verdict.ts';
import type { Comparison } from '../../matching/comparison.ts';
import { tokensOf, wordingOf } from '../../matching/wording/tokens.ts';
import { endedCleanly } from '../../session/describe-ending.ts';
import type { Turn } from '../../session/session.ts';
import { batchOf, linesOf } from '../conversation.ts';
import type { Subject } from '../kind.ts';
import type { WordedCase } from '../pool.ts';
import { Run } from '../run.ts';
import type { Golden } from '../transcript/file.ts';
import { compareRemains } from '../transcript/play.ts';
import { broken, type Observed } from './observed.ts';

/** More lines than this are data and not a dialogue. They go in at once, which is faster. */
const MAX_DIALOGUE = 200;
const NEWLINE = 0x0a;
const MAX_CLOSING_REPLIES = 3;
const MAX_PROMPT_LENGTH = 300;

/** Unlike "Type a name and press Enter" and "Type a name, or press Enter to quit". */
const PAUSE =
  /(?<!\b(?:and|then|or)\s(?:just\s)?)\b(?:press|hit|push|tap)\W+(?:the\W+)?(?:enter|return|any key|a key)\b/i;
const OFFER = /\by(?:es)?\b(?:\W{1,5}|.{0,30}\b(?:or|and)\W{1,3})(no?)\b/i;

const NOT_A_NEAR_MISS: Verdict = { status: 'failed', message: 'The program asks for more input than there is.' };

/** How the player behaves where a program wants more than the golden's lines. */
interface Manner {
  passesPauses: boolean;
  /** After the last line it closes the input, where no pause or offer is plain. Otherwise it tries Enter. */
  closes: boolean;
  /** All the input goes in at once. */
  isBatch: boolean;
}

interface Play {
  id: string;
  golden: Golden;
  lines: string[];
  comparison: Comparison;
  freeAfter?: string;
}

type Played = Observed & { hasEnded: boolean; hasPaused: boolean; hasClosed: boolean };

export function wordedGolden(
  { id, freeAfter }: { id: string; freeAfter?: string },
  golden: Golden,
  comparison: Comparison,
): WordedCase[] {
  if (comparison.output === 'included') return [];
  const { header, conversation, batch } = golden;
  // The reference's own pauses are wording too.
  const lines = batch
    ? linesOf(decodeLines(batch))
    : conversation.flatMap(({ output, input }) => (input === '' && PAUSE.test(promptIn(output)) ? [] : (input ?? [])));
  const marks = {
    answers: [...(header.answers ?? []), ...(comparison.answers ?? [])],
    free: [...(header.free ?? []), ...(comparison.free ?? [])],
  };
  const recorded = { conversation, given: [...(header.args ?? []), ...lines], marks };
  const title =
    recorded.given.length === 0 && header.before ? `this ${Object.keys(header.before).join(' and ')}` : undefined;
  const play = { id, golden, lines, comparison, freeAfter };
  return [{ id, pool: 'main', recorded, title, comparison, observe: (subject) => observe(subject, play) }];
}

/** A manner that the program does not survive was the wrong one, if another gets it to its end. */
async function observe(subject: Subject, play: Play): Promise<Observed> {
  const mayNeedEnd = play.golden.header.endOfInput === true || play.comparison.input === 'batch';
  const isBatch = !subject.program.seesReads || play.lines.length > MAX_DIALOGUE;
  const manner = { passesPauses: true, closes: mayNeedEnd || !subject.program.seesReads, isBatch };
  const first = await playOnce(subject, play, manner);
  // Typing ends every line, and a program that reads to the end of its input can tell that the last one had no end.
  const hasOpenLine = ![undefined, NEWLINE].includes(play.golden.batch?.at(-1));
  const whole =
    hasOpenLine && first.hasClosed && !isBatch ? await playOnce(subject, play, { ...manner, isBatch: true }) : first;
  if (whole.hasEnded) return whole;
  const others = [
    ...(first.hasClosed && !play.golden.header.endOfInput ? [{ ...manner, closes: false }] : []),
    ...(first.hasPaused ? [{ ...manner, passesPauses: false }] : []),
  ];
  let best = first;
  for (const other of others) {
    const attempt = await playOnce(subject, play, other);
    if (attempt.hasEnded) return attempt;
    if (best.isBroken && !attempt.isBroken) best = attempt;
  }
  return best;
}

/** Most programs never pause, so the host is given the lines beforehand. One that does is played again without. */
async function playOnce(subject: Subject, play: Play, manner: Manner): Promise<Played> {
  return (
    (await playThrough(subject, play, manner, true)) ?? ((await playThrough(subject, play, manner, false)) as Played)
  );
}

async function playThrough(
  subject: Subject,
  play: Play,
  { passesPauses, closes, isBatch }: Manner,
  isPlanned: boolean,
): Promise<Played | undefined> {
  const { id, golden, lines, comparison } = play;
  const expectedLength = golden.conversation.reduce((sum, { output }) => sum + output.length, 0);
  const plannedLines = isPlanned && !isBatch ? lines : undefined;
  const run = await Run.open(subject, id, {
    args: golden.header.args,
    files: golden.before,
    input: isBatch ? (closes && golden.batch) || batchOf(closes ? lines : [...lines, '', 'n']) : undefined,
    plannedLines,
    expectedLength,
  });
  const turns: (Turn & { input?: string })[] = [];
  const reply = async (input: string): Promise<void> => {
    turns.push({ ...run.turn, input });
    await run.type(input);
  };
  const prompt = (): string => promptIn(run.turn.output);
  const did = { hasEnded: false, hasPaused: false, hasClosed: isBatch };
  try {
    await run.advance();
    for (const line of isBatch ? [] : lines) {
      if (!run.turn.ending && passesPauses && line !== '' && PAUSE.test(prompt())) {
        if (isPlanned) return undefined;
        did.hasPaused = true;
        await reply('');
      }
      if (!run.turn.ending) await reply(line);
    }
    const asked = {
      turns: [...turns, { ...run.turn, input: '' }],
      prompt: prompt(),
      hasEnded: run.turn.ending !== undefined,
    };
    for (let replies = 0; replies < MAX_CLOSING_REPLIES && !run.turn.ending; replies++) {
      const plain = golden.header.endOfInput ? undefined : PAUSE.test(prompt()) ? '' : OFFER.exec(prompt())?.[1];
      if (plain !== undefined || !closes) await reply(plain ?? '');
      else {
        did.hasClosed = true;
        turns.push({ ...run.turn, input: '' });
        run.session.endInput();
        await run.advance();
      }
    }
    const { ending } = run.turn;
    // Only the closed input keeps a last pause from being passed.
    const isPausedAtEnd = did.hasClosed && ending?.kind === 'crash' && PAUSE.test(promptIn(run.turn.stdout));
    if (ending && (endedCleanly(ending) || isPausedAtEnd)) {
      const remains = isPausedAtEnd ? undefined : compareRemains(run, golden, comparison);
      const last = isPausedAtEnd ? { ...run.turn, output: run.turn.stdout } : run.turn;
      const settle = (answers: Verdict): Verdict =>
        answers.status === 'failed' ? run.failure(answers) : (remains ?? answers);
      return { ...printedIn([...turns, last], run, play), isBroken: false, settle, ...did, hasEnded: true };
    }
    if (ending && (asked.hasEnded || did.hasClosed))
      return { ...broken(printedIn([...turns, run.turn], run, play), run.failure(run.explain(ending))), ...did };
    const remains = compareRemains(run, { ...golden, header: { format: 1 } }, comparison);
    const settle = (answers: Verdict): Verdict =>
      comparison.wording === 'free' ? stillAsking(subject, asked.prompt, answers, remains) : NOT_A_NEAR_MISS;
    return { ...printedIn(asked.turns, run, play), isBroken: false, settle, ...did };
  } finally {
    await run.session.close();
  }
}

/** The handout may or may not let a program go on after its answers, so a person says. */
function stillAsking(
  { answers, spec }: Subject,
  prompt: string,
  onAnswers: Verdict,
  remains: Verdict | undefined,
): Verdict {
  const waits = prompt ? `asks ${quoted(prompt)}` : 'waits for more';
  const message = `After the last line of input your program ${waits}. It should have ended.`;
  if (onAnswers.status === 'failed') return { ...onAnswers, message: `${onAnswers.message}\n${message}` };
  const question = questionAbout(
    ['goes on', spec.entry, wordingOf(tokensOf(prompt))],
    `Where the reference ends, the program ${waits}. Is that allowed?`,
    ['yes', 'no'],
  );
  const choice = answers.to(question);
  if (choice === 'no') return { status: 'failed', message };
  if (!choice) return waitingFor([...(onAnswers.questions ?? []), question]);
  // It may write its files only when it ends, and the grader cannot make it end.
  return remains ? { ...remains, status: 'review' } : onAnswers;
}

function printedIn(
  turns: (Turn & { input?: string })[],
  { record }: Run,
  { golden, freeAfter }: Play,
): Pick<Observed, 'console' | 'stdout' | 'record'> {
  const closing = golden.conversation.at(-1)?.output ?? '';
  // What follows `freeAfter` is not judged, so the reference's own ending stands in for it.
  const withClosing = (output: string): string =>
    freeAfter && output.includes(freeAfter) && closing.includes(freeAfter)
      ? output.slice(0, output.indexOf(freeAfter)) + closing.slice(closing.indexOf(freeAfter))
      : output;
  const by = (stream: 'output' | 'stdout'): Exchange[] =>
    turns.map(({ [stream]: output, input }) => ({ output: input === undefined ? withClosing(output) : output, input }));
  return { console: by('output'), stdout: by('stdout'), record };
}

function promptIn(output: string): string {
  return output.trimEnd().slice(-MAX_PROMPT_LENGTH).split('\n').at(-1)?.trim() ?? '';
}

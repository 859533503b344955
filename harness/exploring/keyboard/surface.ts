/** Explores a whole program, by what is typed to it. */
import { dirname, relative, sep } from 'node:path';
import pLimit from 'p-limit';
import type { Assignment } from '../../assignment/load.ts';
import { CHANCES } from '../../authoring/goldens.ts';
import { formatConversation, inputsOf, linesOf } from '../../checks/conversation.ts';
import { fixturePath, formatTranscript } from '../../checks/transcript/file.ts';
import { trapsIn } from '../../checks/traps.ts';
import type { Exchange } from '../../core/result.ts';
import { plainText, questionOf } from '../../matching/lines.ts';
import { firstMismatch } from '../../matching/text.ts';
import type { Solution } from '../solution.ts';
import { type Behaviour, type Input, type Runnable, type Surface, type TriedInput, Unexplorable } from '../surface.ts';
import { UNRUNNABLE } from '../trouble.ts';
import { replaying, touring } from '../values/choosers.ts';
import { type Chooser, fill, type Picked } from '../values/form.ts';
import { formOfRules } from '../values/rules.ts';
import { Dialogue } from './dialogue.ts';
import { type KeyboardChecks, keyboardChecks } from './existing.ts';
import { playerFor, typing } from './play.ts';
import { Survey } from './survey.ts';
import { findEnough, readsToEnd } from './whole-input.ts';

const FIRST_WALKS = 6;
const UNROUNDED_TOLERANCE = 1e-9;

type Maker = (choose: Chooser, program: Runnable) => Promise<TriedInput>;

/** Nothing, where the program never reads. */
export async function keyboardSurface(
  assignment: Assignment,
  solution: Solution,
  jobs: number,
): Promise<Surface | undefined> {
  if (!solution.program.seesReads)
    throw new Unexplorable('Exploring a program in this language needs Linux, to see when it waits for input.');
  const existing = keyboardChecks(assignment, solution.spec.entry);
  const { header, before, comparison, recorded } = existing;
  const play = playerFor(solution, { args: header?.args, files: before }, CHANCES[0]);
  const { trouble } = (await play(solution.program, () => undefined)).outcome;
  if (!trouble || trouble.cause === UNRUNNABLE) return undefined;
  if (trouble.kind !== 'unfit')
    throw new Unexplorable(
      `Your solution does not get as far as its first read. ${trouble.message} If it needs arguments or files, record one run with \`grade record --new\` first.`,
    );

  const dialogue = new Dialogue(solution, play);
  const survey = new Survey(dialogue);
  const rules = assignment.definition.explore?.inputs;
  const make = rules ? await byRules(dialogue, formOfRules(rules)) : await byExperiment(dialogue, survey, recorded);
  const limit = pLimit(jobs);
  // With no prompt, a right program may as well read all of its input first.
  const isBatch = ({ closes, outcome: { conversation = [] } }: TriedInput): boolean =>
    comparison.input === 'batch' ||
    closes === true ||
    (existing.recorded.length === 0 && conversation.slice(0, -1).every(({ output }) => output === ''));
  const textOf = ({ conversation = [] }: Behaviour): string =>
    comparison.input === 'batch' ? conversation.map(({ output }) => output).join('') : formatConversation(conversation);
  return {
    title: solution.spec.entry,
    kind: 'keyboard',
    recorded,
    earlier: existing.earlier,
    get remarks(): string[] {
      return survey.remarks(existing);
    },
    attempt: (choose, program) => limit(() => make(choose, program)),
    learnMore: () => survey.studyAll(),
    run: async (program, input, chance) => (await limit(play, program, typing(input), chance)).outcome,
    async *replay(program, inputs) {
      for (const input of inputs) yield (await play(program, typing(input))).outcome;
    },
    isAlike: (expected, actual) =>
      actual.trouble?.kind === expected.trouble?.kind &&
      !firstMismatch(
        textOf(expected),
        textOf(actual),
        { tolerance: toleranceFor(expected.conversation ?? []), ...comparison },
        true,
      ),
    show: ({ lines }) =>
      lines.map((line) => (line === '' || /^ | $| {2}|, /.test(line) ? JSON.stringify(line) : line)).join(', ') ||
      'no input',
    draft: (id, [attempt], folder = existing.folder) =>
      draftOf(assignment, { ...existing, folder }, id, attempt as TriedInput, isBatch(attempt as TriedInput)),
  };
}

async function byRules(dialogue: Dialogue, form: ReturnType<typeof formOfRules>): Promise<Maker> {
  const toured: Picked[] = [];
  const lines = linesOf(fill(form, touring, toured));
  const { outcome } = await dialogue.play(dialogue.solution.program, typing({ lines }));
  const closes = outcome.trouble?.kind === 'unfit' && (await readsToEnd(dialogue, lines.slice(0, 1)));
  // A person knows a value by its prompt, and not by its place among the rules.
  for (const { slot, line } of toured.toReversed())
    slot.name = questionOf(plainText(outcome.conversation[line]?.output ?? '')) || slot.name;
  return async (choose, program) => {
    const picks: Picked[] = [];
    const played = await dialogue.play(program, typing({ lines: linesOf(fill(form, choose, picks)), closes }));
    // The rules may allow more lines than this run reads.
    return { ...played, picks: picks.filter(({ line }) => line < played.lines.length) };
  };
}

async function byExperiment(dialogue: Dialogue, survey: Survey, recorded: Input[]): Promise<Maker> {
  dialogue.hasEnough = await findEnough(dialogue);
  await survey.follow(recorded);
  const { clues } = dialogue.solution;
  await survey.spreadFrom(
    [touring, replaying([]), ...Array.from({ length: FIRST_WALKS }, (_, at) => `first ${at}`)],
    clues,
  );
  return async (choose, program) => {
    const walk = await dialogue.walk(choose, { program });
    survey.notice(walk);
    const conversation = dialogue.joined(walk);
    return {
      lines: inputsOf(conversation),
      closes: walk.closes,
      picks: walk.picks,
      outcome: { ...walk.outcome, conversation },
    };
  };
}

/** Right programs that calculate in another order differ in the last digits of a fraction that is not rounded. */
function toleranceFor(conversation: Exchange[]): number | undefined {
  return trapsIn(conversation).length > trapsIn(conversation, { tolerance: 0 }).length
    ? UNROUNDED_TOLERANCE
    : undefined;
}

function draftOf(
  assignment: Assignment,
  existing: KeyboardChecks,
  id: string,
  attempt: TriedInput,
  isBatch: boolean,
): ReturnType<Surface['draft']> {
  const { header, file, folder, own, comparison } = existing;
  const { lines, closes, outcome } = attempt;
  const conversation = outcome.conversation ?? [];
  const path = `${folder}/${id}.transcript`.replace(/^\.\//, '');
  const moved = (fixture: string): string =>
    relative(dirname(assignment.resolve(path)), fixturePath(file ?? '', fixture)).replaceAll(sep, '/');
  const before =
    header?.before &&
    Object.fromEntries(Object.entries(header.before).map(([name, fixture]) => [name, moved(fixture)]));
  const tolerance = comparison.tolerance === undefined ? toleranceFor(conversation) : undefined;
  const compare = {
    ...own.compare,
    ...(isBatch && assignment.comparison.input !== 'batch' && { input: 'batch' }),
    ...(tolerance && { tolerance }),
  };
  return {
    path,
    golden: formatTranscript({
      header: { format: 1, args: header?.args, endOfInput: closes || undefined, before },
      conversation,
    }),
    fields: {
      transcript: path,
      inputs: lines.map((line) => (String(Number(line)) === line ? Number(line) : line)),
      freeAfter: own.freeAfter,
      whitespace: own.whitespace,
      compare: Object.keys(compare).length > 0 ? compare : undefined,
    },
  };
}

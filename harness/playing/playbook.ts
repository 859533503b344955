/** What the solution's runs have for answers, step by step. */

import { type KeptDraw, rangeName } from '../chance/kept.ts';
import { groupBy } from '../core/remember.ts';
import type { WordingOverrides } from '../matching/comparison.ts';
import { shapeOf } from '../matching/lines.ts';
import { numbersIn } from '../matching/numbers.ts';
import { nameOf } from '../wording/labels.ts';
import { readingsOf } from '../wording/run-group.ts';
import { isConstant, wholeText } from '../wording/run-text.ts';
import type { ExpectedStep, Known, KnownNumber, Variable } from './expected.ts';
import { gridsIn } from './grids.ts';
import { gameMessagesOf, takeOutPicks } from './messages.ts';
import { forgetRows, lettersTyped, repliesOf, type ShownNumber, type ShownText, type StepReply } from './replies.ts';
import { type GameOption, type GameStep, gameStepsOf, type Playthrough, THE_END } from './steps.ts';

/** A place that shows what a look shows this often is only showing the state again. */
const MIRRORING = 0.9;
/** A long game has drawn every value of a die at some time. */
const MAX_DRAWS_IN_VIEW = 3;

export interface GameRecording extends Playthrough {
  overrides?: WordingOverrides;
  /** The same run, with a look at the state after each step. */
  watched?: Playthrough;
}

export interface GamePlan {
  beats: ExpectedStep[];
  /** Those that a student's program must get. */
  draws: KeptDraw[];
  /** Some option lists texts that were typed. */
  hasLists: boolean;
}

export interface Playbook {
  /** One for each recording. */
  plans: GamePlan[];
  /** Every step of the solution that is known, with those of the probes. */
  beats: ExpectedStep[];
  looks: GameOption[];
}

/** Under exact wording, a remark is an answer like any other. */
export function playbookOf(recordings: GameRecording[], probes: Playthrough[], isExact: boolean = false): Playbook {
  const twins = recordings.flatMap(({ watched }) => watched ?? []);
  const runs: GameRecording[] = [...recordings, ...twins, ...probes];
  const steps = gameStepsOf(runs);
  const remarks = isExact ? [] : runs.flatMap(({ draws = [] }) => draws.flatMap(({ remark }) => remark || []));
  const free = [...new Set([...remarks, ...recordings.flatMap(({ overrides }) => overrides?.free ?? [])])];
  const unmarked = (text: string): string =>
    free.filter((each) => /\p{L}/u.test(each)).reduce((left, each) => left.replace(wholeText(each, 'gu'), ''), text);
  const replies = repliesOf(
    steps.map((own) => ({
      steps: own,
      screens: own.map(({ screens }) => screens.map((each) => ({ ...each, text: unmarked(each.text) }))),
    })),
    readingsOf(runs.flatMap(({ sessions }) => sessions.flat()))[0] ?? 'grouping',
  );
  const all = steps.map((own, run) =>
    own.map((step, at) => beatOf(step, own.slice(at + 1), replies[run]?.[at] as StepReply, runs[run]?.draws)),
  );
  const beats = all.flat();
  const hasLists = looksAmong(all, ({ reply }) => reply.texts.length > 0).length > 0;
  if (!hasLists) forgetRows(beats.map(({ reply }) => reply));
  takeOutPicks(beats);
  const grids = gridsIn(beats.map(({ reply }) => reply));
  for (const [reply, { lines }] of grids) {
    reply.clauses = reply.clauses.filter(({ line }) => !lines.includes(line));
    reply.numbers = reply.numbers.filter(({ line }) => !lines.includes(line));
  }
  const overridesOf = (beat: ExpectedStep): WordingOverrides | undefined =>
    runs[all.findIndex((own) => own.includes(beat))]?.overrides;
  const variables = variablesOf(all, overridesOf);
  const known = (numbers: ShownNumber[]): KnownNumber[] =>
    numbers.flatMap((each) =>
      variables.has(each.place) ? { ...each, variable: variables.get(each.place) as Variable } : [],
    );
  const looks = looksAmong(
    all,
    (beat) => known(beat.reply.numbers).length + beat.reply.texts.length > 0 || grids.has(beat.reply),
  );
  for (const beat of beats) beat.isLook = beat.moves[0]?.kind === 'choice' && looks.includes(beat.moves[0].option);
  const twinOf = (run: number): ExpectedStep[] | undefined => all[runs.indexOf(runs[run]?.watched as Playthrough)];
  for (const [run, own] of all.entries()) followState(own, twinOf(run) ?? own, known);
  if (looks.length > 0) excuseMirrors(all);
  const hasGridLook = beats.some(({ isLook, reply }) => isLook && grids.has(reply));
  for (const [run, own] of all.entries())
    for (const [at, beat] of own.entries())
      beat.due = {
        ...dueIn(own, at, beats, known, runs[run]?.overrides),
        grid: beat.isLook || !hasGridLook ? grids.get(beat.reply) : undefined,
      };
  gameMessagesOf(beats);
  const plans = recordings.map(({ draws = [] }, run) => ({
    beats: isExact ? (all[run] as ExpectedStep[]) : withClosingLooks(all[run] as ExpectedStep[], twinOf(run) ?? []),
    draws: draws.filter(({ remark }) => isExact || remark === undefined),
    hasLists,
  }));
  return { plans, beats, looks };
}

function beatOf(step: GameStep, later: GameStep[], reply: StepReply, draws: KeptDraw[] = []): ExpectedStep {
  const [[first], last, nothing] = [step.moves, step.moves.at(-1), { numbers: [], lists: [] }];
  const closes = step.next === THE_END || (last?.kind === 'value' && step.next !== step.kind);
  // A step goes on through its pauses, until the next move.
  const end = later.flatMap(({ moves }) => moves)[0]?.line ?? Number.POSITIVE_INFINITY;
  const made = draws.filter(({ remark, after = 0 }) => remark === undefined && after <= end);
  const own = made.filter(({ after = 0 }) => first && after > first.line);
  const drawn = made
    .filter(({ choice }) => !choice)
    .slice(-Math.max(MAX_DRAWS_IN_VIEW, own.length))
    .map(({ value }) => value);
  const [hasDrawn, picks] = [
    own.length > 0,
    own.flatMap((draw) => (draw.choice ? `${rangeName(draw)} ${draw.value}` : [])),
  ];
  const due = { numbers: [], words: [], marked: [] };
  return {
    ...step,
    reply,
    isLook: false,
    closes,
    before: nothing,
    after: nothing,
    due,
    messages: [],
    hasDrawn,
    drawn,
    picks,
  };
}

export function hasAnswer({ due, messages }: ExpectedStep): boolean {
  return (
    (due.mask ?? due.grid) !== undefined ||
    [due.numbers, due.texts ?? [], due.words, due.marked, messages].some(({ length }) => length > 0)
  );
}

export function numbersTyped({ moves }: GameStep): number[] {
  return moves.flatMap(({ kind, text }) => (kind === 'value' || kind === 'stray' ? numbersIn(text) : []));
}

/** By place. A number that never changes is wording, and one that repeats its step's input is an echo. */
function variablesOf(
  runs: ExpectedStep[][],
  overridesOf: (beat: ExpectedStep) => WordingOverrides | undefined,
): Map<string, Variable> {
  const shown = runs.flatMap((run) =>
    run.flatMap((beat) => beat.reply.numbers.map((number) => ({ ...number, beat, run }))),
  );
  const variables = new Map<string, Variable>();
  const places = groupBy(shown, ({ place }) => place);
  const varying = new Set(
    [...places.values()].flatMap((own) =>
      isConstant(own.map(({ token }) => token.value)) ? [] : own.map(({ beat }) => beat.kind),
    ),
  );
  for (const [id, own] of places) {
    const [first] = own as [(typeof own)[0]];
    const isMarked = (how: keyof WordingOverrides): boolean =>
      own.some(({ token, beat }) => overridesOf(beat)?.[how]?.includes(token.text));
    // Two refusals may each name a limit of their own, in like words.
    const sentences = [...groupBy(own, ({ line }) => shapeOf(line.text)).values()];
    const isSteady = (3 * sentences.length <= own.length ? sentences : [own]).every((some) =>
      isConstant(some.map(({ token }) => token.value)),
    );
    const isResult = own.every(
      ({ token, beat, line }) => beat.drawn.includes(Number(token.value)) || /[:=]/.test(line.text),
    );
    const isEcho = own.every(({ token, beat }) => numbersTyped(beat).includes(Math.abs(Number(token.value))));
    // An option that only shows a value is there for that, even if no run changes it.
    const isShownAlone = own.some(
      ({ beat, line, token }) =>
        beat.moves.length === 1 &&
        beat.moves[0]?.kind === 'choice' &&
        !line.isPrompt &&
        beat.reply.numbers[0]?.token === token &&
        /[:=\p{Sc}]\s*$/u.test(line.text.slice(0, token.at)) &&
        !varying.has(beat.kind),
    );
    const isWording =
      (isSteady && (first.row === undefined || own.length > 3) && !(own.length === 1 && isResult) && !isShownAlone) ||
      isEcho;
    if (isMarked('free') || (isWording && !isMarked('answers'))) continue;
    const isDrawn = own.every(({ token, beat }) => beat.drawn.includes(Number(token.value)));
    variables.set(id, {
      id,
      name: first.row !== undefined ? 'the number' : isDrawn ? 'the random number' : nameFor(first),
      label: first.label,
      places: Math.max(...own.map(({ token }) => token.places)),
      isDue: !own.every(({ isInPrompt, line }) => isInPrompt || line.isEarly),
      isRecalled: own.every(({ token, run }) => run.flatMap(numbersTyped).includes(Math.abs(Number(token.value)))),
      isDrawn,
      isState: own.some(
        ({ beat, line }) =>
          beat.kind !== first.beat.kind || line.isEarly || beat.moves.every(({ kind }) => kind !== 'value'),
      ),
      isList:
        first.row === undefined && new Set(own.map(({ beat, line }) => (line.isEarly ? line : beat))).size < own.length,
    });
  }
  return variables;
}

/** `the balance`. A count has a plural for its label, which needs more. */
function nameFor({ label: whole }: ShownNumber): string {
  const label = { ...whole, text: whole.text.replace(/^[^\p{L}…]+/u, '') };
  const name = nameOf(label)?.replace(/^the answer$/, 'the number');
  const unit = /… (\p{L}+s(?: left| remaining)?)\b/u.exec(label.text)?.[1];
  if (name && /[^su]s\b|sses\b/.test(name)) return name.replace(/^the(?! number)/, 'the number of');
  return unit && !/^(is|was|has)\b/.test(unit)
    ? `the number of ${unit}`
    : (name ??
        /^number of [\p{L} ]+/iu.exec(label.text)?.[0].toLowerCase().replace(/^/, 'the ') ??
        `the number in "${label.text.trim()}"`);
}

/** The options that take no value, draw nothing, show values, and lead back to their own menu. */
function looksAmong(all: ExpectedStep[][], hasValues: (beat: ExpectedStep) => boolean): GameOption[] {
  const chosen = all.flatMap((own) =>
    own.flatMap((beat) => {
      const [move] = beat.moves;
      if (move?.kind !== 'choice') return [];

      const isBare = beat.moves.every(({ kind }) => kind !== 'value') && !beat.hasDrawn;
      const previous = own[own.indexOf(beat) - 1];
      const textOf = (each?: ExpectedStep): string => String(each?.reply.lines.map(({ printed }) => printed));
      // Choosing it twice shows whether it changes anything.
      const isInert = previous?.kind !== beat.kind || beat.next === THE_END || textOf(previous) === textOf(beat);
      const isBack = beat.next === move.option.menu.id || beat.moves.length > 1;
      return { option: move.option, beat, isPlain: isBare && isInert && isBack };
    }),
  );
  return [...groupBy(chosen, ({ option }) => option)]
    .filter(
      ([, own]) =>
        own.every(({ isPlain }) => isPlain) &&
        own.some(({ beat }) => hasValues(beat)) &&
        !resets(
          own.map(({ beat }) => beat),
          all.flat(),
        ),
    )
    .map(([option]) => option);
}

/** "Clear" always shows the same, in a place where other steps show what has changed. */
function resets(own: ExpectedStep[], all: ExpectedStep[]): boolean {
  const shown = own.flatMap(({ reply }) => reply.numbers);
  const elsewhere = all.flatMap(({ reply }) => reply.numbers.filter(({ place }) => place === shown[0]?.place));
  const varies = (some: ShownNumber[]): boolean => !isConstant(some.map(({ token }) => token.value));
  return own.length > 3 && !varies(shown) && varies(elsewhere);
}

/** The looks that come straight after each step that is none. */
function looksAfter(beats: ExpectedStep[]): ExpectedStep[][] {
  const groups: ExpectedStep[][] = [];
  for (const beat of beats) beat.isLook ? groups.at(-1)?.push(beat) : groups.push([]);
  return groups;
}

function followState(
  beats: ExpectedStep[],
  twin: ExpectedStep[],
  known: (numbers: ShownNumber[]) => KnownNumber[],
): void {
  const [watched, own] = [looksAfter(twin), looksAfter(beats)];
  const groups = watched.length === own.length ? watched : own;
  const late = ({ reply }: ExpectedStep): KnownNumber[] => known(reply.numbers.filter(({ line }) => !line.isEarly));
  let [count, before, views] = [0, { numbers: [], lists: [] } as Known, new Map<string, string>()];
  for (const beat of beats) {
    count += Number(!beat.isLook);
    const looks = [...new Map((groups[count - 1] ?? []).map((look) => [look.kind, look])).values()];
    const sources = [beat, ...looks.filter(({ kind }) => kind !== beat.kind)];
    const lists = looks.map(({ reply }) => reply.texts.map(({ text }) => text));
    const now = new Map(looks.map(({ kind, reply }) => [kind, String(reply.lines.map(({ printed }) => printed))]));
    for (const { variable, token, row } of late(beat)) if (!row) now.set(variable.id, token.text);
    const mask = maskAfter(beat);
    if (mask) now.set('mask', mask.text);
    const early = known(beat.reply.numbers.filter(({ line }) => line.isEarly));
    for (const { variable, token, row } of early) if (!row) views.set(variable.id, token.text);
    const compared = [...now.keys()].filter((key) => views.has(key));
    beat.changes = compared.length > 0 ? compared.filter((key) => views.get(key) !== now.get(key)) : undefined;
    beat.before = { ...before, numbers: [...early, ...before.numbers.filter(({ variable }) => variable.isState)] };
    beat.after = { numbers: sources.flatMap(late), lists };
    // A step that prints no mask, such as a refusal, leaves it as it was.
    [before, views] = [beat.after, new Map([...[...views].filter(([key]) => key === 'mask'), ...now])];
  }
}

/** A drawing has rows of blanks too, so the one with the most letters is taken. */
function maskAfter({ reply }: ExpectedStep): ShownText | undefined {
  const lettersIn = ({ text }: ShownText): number => text.replaceAll('_', '').length;
  return reply.masks.filter(({ line }) => !line.isEarly).sort((a, b) => lettersIn(b) - lettersIn(a))[0];
}

/** The solution may show its state more often than the handout asks. Only a look must. */
function excuseMirrors(runs: ExpectedStep[][]): void {
  const beats = runs.flat();
  const atLooks = new Set(
    beats.flatMap(({ isLook, reply }) => (isLook ? reply.numbers.map(({ place }) => place) : [])),
  );
  const shown = beats.flatMap((beat) =>
    beat.after.numbers.flatMap((number) => (beat.reply.lines.includes(number.line) ? { ...number, beat } : [])),
  );
  for (const [variable, own] of groupBy(shown, (each) => each.variable)) {
    const mirrors = own.flatMap(({ token, beat: { before, after } }) => {
      const states = [before, after].filter(({ lists }) => lists.length > 0);
      const values = states.flatMap(({ numbers, lists }) => [
        ...numbers.flatMap((each) => (atLooks.has(each.place) ? each.token.value : [])),
        ...lists.map(({ length }) => length),
      ]);
      return states.length > 0 ? values.includes(token.value) : [];
    });
    // A look in another menu comes some steps later.
    const later = [...atLooks].map((place) =>
      own.flatMap(({ token, beat }) => {
        const run = runs.find((each) => each.includes(beat)) ?? [];
        const next = run
          .slice(run.indexOf(beat) + 1)
          .find(({ moves, reply, isLook }) =>
            isLook ? reply.numbers.some((each) => each.place === place) : moves.some(({ kind }) => kind === 'value'),
          );
        return next?.isLook
          ? next.reply.numbers.some((each) => each.place === place && each.token.value === token.value)
          : [];
      }),
    );
    const isMirror = [mirrors, ...later.filter(({ length }) => length > 0)].some(
      (each) => each.filter(Boolean).length >= MIRRORING * each.length,
    );
    variable.isDue &&= atLooks.has(variable.id) || !isMirror || own.every(({ beat }) => isSearch(beat, beats));
  }
}

/** A search takes a value and never changes anything, so what it finds is its answer. */
function isSearch({ option, moves, after }: ExpectedStep, all: ExpectedStep[]): boolean {
  const takesValue = (own: ExpectedStep['moves']): boolean => own.some(({ kind }) => kind === 'value');
  const alike =
    takesValue(moves) && after.lists.length > 0
      ? all.filter((each) => each.option === option && takesValue(each.moves))
      : [];
  return (
    alike.length > 2 &&
    alike.every(({ changes, next }) => !changes?.length && [option?.menu.id, THE_END].includes(next))
  );
}

function dueIn(
  beats: ExpectedStep[],
  at: number,
  all: ExpectedStep[],
  known: (numbers: ShownNumber[]) => KnownNumber[],
  overrides: WordingOverrides = {},
): ExpectedStep['due'] {
  const beat = beats[at] as ExpectedStep;
  const { reply, moves, isLook } = beat;
  const isLate = ({ line }: Pick<ShownText, 'line'>): boolean => !line.isEarly;
  const isStateAgain = ({ variable }: KnownNumber): boolean =>
    !isLook && all.some((each) => each.isLook && each.reply.numbers.some(({ place }) => place === variable.id));
  const isMarked = ({ line, token }: KnownNumber): boolean =>
    (overrides.answers ?? []).some((text) =>
      [...line.text.matchAll(wholeText(text, 'gu'))].some(
        ({ index }) => index < token.at + token.text.length && token.at < index + text.length,
      ),
    );
  const numbers = known(reply.numbers.filter(isLate))
    .map((each) => (isMarked(each) ? { ...each, isMarked: true } : each))
    .filter(
      (each) =>
        !each.isInPrompt &&
        (each.isMarked ||
          (each.variable.isDue &&
            !isStateAgain(each) &&
            (isLook || !(each.variable.isRecalled && each.variable.isList)))),
    );
  const typed = moves.map(({ text }) => text.trim().toLowerCase());
  const texts = reply.texts.filter((each) => isLate(each) && !typed.includes(each.text));
  // A look that always has one name in it, or none, lists nothing.
  const counts = new Set(all.flatMap((each) => (each.kind === beat.kind ? each.reply.texts.length : [])));
  const isList =
    counts.size > 1 ||
    Math.max(...counts) > 1 ||
    (reply.numbers.every(({ row }) => row !== undefined) && texts.length > 0);
  const lengths = beats.flatMap((each) =>
    each.reply.masks.flatMap(({ text }) => (/[^_]/.test(text) ? text.length : [])),
  );
  const mask = reply.masks.filter((each) => isLate(each) && lengths.includes(each.text.length));
  const letters = lettersTyped(beats, at);
  const isFound = ({ text }: ShownText): boolean => beat.closes && [...text].every((each) => letters.includes(each));
  return {
    numbers,
    texts: (isLook && isList) || isSearch(beat, all) ? texts : undefined,
    mask: mask.find((each) => each === maskAfter(beat)) ?? mask[0],
    words: reply.words.filter((each) => isLate(each) && !isFound(each)),
    marked: (overrides.answers ?? []).filter(
      (text) => !/\d/.test(text) && reply.lines.some(({ printed }) => wholeText(text, 'u').test(printed)),
    ),
  };
}

/** A step that is never followed by a look would go unchecked, so the last thing before leaving is a look. */
function withClosingLooks(beats: ExpectedStep[], twin: ExpectedStep[]): ExpectedStep[] {
  const groups = looksAfter(twin);
  const actions = beats.filter(({ isLook }) => !isLook);
  if (groups.length !== actions.length) return beats;
  return beats.flatMap((beat, at) => {
    const isLast = beats[at + 1]?.next === THE_END && beats[at + 1]?.session === beat.session && !beats[at + 1]?.isLook;
    const hasActed = !beat.isLook && (beat.moves.some(({ kind }) => kind === 'value') || beat.changes?.length);
    const looks = isLast && hasActed ? (groups[actions.indexOf(beat)] ?? []) : [];
    const line = beat.moves.at(-1)?.line ?? 0;
    return [beat, ...looks.map((look) => ({ ...look, moves: look.moves.map((move) => ({ ...move, line })) }))];
  });
}

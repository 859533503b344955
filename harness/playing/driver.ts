/** Plays a recording to a program whose menus and prompts are its own. */
import { type Aiming, steeringAfter, steeringFor } from '../chance/aim.ts';
import type { RunRecord } from '../core/result.ts';
import type { Verdict } from '../core/verdict.ts';
import { hasWords, plainText, questionOf, shapeOf } from '../matching/lines.ts';
import { isPause } from '../matching/prompts.ts';
import { endedCleanly } from '../session/describe-ending.ts';
import type { Draw, Session, Steering, Turn } from '../session/session.ts';
import type { MenuOption } from '../toolkits/menus/listing.ts';
import { contentOf, tokensOf } from '../wording/run-text.ts';
import { overlap } from '../wording/words.ts';
import type { ExpectedStep } from './expected.ts';
import { type KeySpelling, keyOf, type Offer, offerInProse, offerOfReplies, offerOn } from './options.ts';
import { type GamePlan, hasAnswer } from './playbook.ts';
import {
  anyText,
  endsInPrompt,
  isKeyed,
  linesOfList,
  optionListsOn,
  promptIdOn,
  promptOn,
  repliesOn,
  signatureOf,
  withoutLines,
} from './screens.ts';
import { isLeaving } from './senses.ts';
import {
  ARGUMENT,
  type GameMenu,
  type GameMove,
  type GameOption,
  optionTyped,
  type Screen,
  THE_END,
  textsTyped,
} from './steps.ts';

/** So many lines in a row that the recording does not have mean that the program is not being understood. */
const MAX_EXTRA_LINES = 12;

/** How one program wants to be played. The empty one is what its words suggest. */
export interface Ways {
  /** What to type for an option, by its id. */
  keys?: Record<string, string>;
  /** The same, where a person has said. */
  told?: Record<string, string>;
  spelling?: KeySpelling;
  /** A reply that is no data, by the id of its prompt. */
  replies?: Record<string, string>;
  /** The prompts that only look like pauses, as "Enter:" does. */
  noPauses?: string[];
  /** The yes-or-no prompts that stand for a menu of two. */
  menusAt?: string[];
  /** The prompts that ask for yes or no in words of their own, as "1 to go on, 2 to stop" does. */
  answersAt?: Record<string, { yes: string; no: string }>;
  /** A reply for once the recording is over. */
  endings?: Record<string, string>;
  /** The kinds of step whose values it asks for the other way round. */
  reversed?: string[];
  /** It takes a command and its value on one line. */
  joins?: boolean;
  /** What becomes of the saved files that were handed in with it. */
  leftovers?: { names: string[]; as: 'left out' | 'emptied' };
  aiming: Aiming;
}

/** One start of a student's program. */
export interface GameConsole {
  record: RunRecord;
  session: Pick<Session, 'steer' | 'files' | 'close'>;
  turn: Turn;
  type(line: string): Promise<unknown>;
  endInput(): Promise<void>;
  /** The verdict on a run that crashed or broke a limit. */
  breakdown(): Verdict;
}

/** Starts the program, with the files that its last start left. */
export type StartSession = (
  session: number,
  steering: Steering,
  files?: Record<string, Buffer>,
) => Promise<GameConsole>;

/** Why a play left its recording, in the step `at`. */
export interface Halt {
  at: number;
  why:
    | 'ended'
    | 'broken'
    | 'asks again'
    | 'does not ask'
    | 'no question'
    | 'starts over'
    | 'back at menu'
    | 'other menu'
    | 'goes on'
    | 'lost';
  prompt: string;
  id: string;
  verdict?: Verdict;
}

/** One line that was typed. */
export interface Typed {
  at: number;
  id: string;
  screen: string;
  line: string;
  as: GameMove['kind'] | 'extra' | 'closing';
  option?: GameOption;
  /** For a value, the solution's prompt. */
  field?: string;
  /** The program showed its menu there. */
  isAtList: boolean;
}

export interface Performance {
  screens: (Screen[] | undefined)[];
  halt?: Halt;
  /** The steps that change nothing, and that it could not be got past. */
  skipped: Halt[];
  typed: Typed[];
  offers: Map<GameMenu, Offer>;
  draws: Draw[];
  records: RunRecord[];
  /** The last start, which has ended or been stopped. */
  last: GameConsole;
  files: Record<string, Buffer>;
}

/** A refusal changes nothing, and nor does a step that is called off. So where a program cannot be got past one, the rest is played without it. */
export async function performPlan(
  plan: GamePlan,
  ways: Ways,
  start: StartSession,
  closes: boolean,
): Promise<Performance> {
  const earlier: Performance[] = [];
  for (;;) {
    const skipped = earlier.map(({ halt }) => halt as Halt);
    const played = await new Driver(plan, ways, skipped, closes).play(start);
    const { halt } = played;
    for (const { halt: own, screens } of earlier) played.screens[own?.at as number] = screens[own?.at as number];
    const beat = plan.beats[halt?.at ?? -1];
    const isRefusal =
      halt?.why === 'asks again' && !beat?.changes?.length && beat?.moves.some(({ kind }) => kind === 'value');
    if (!isRefusal && halt?.why !== 'does not ask')
      return { ...played, typed: [...earlier.flatMap(({ typed }) => typed), ...played.typed] };
    earlier.push(played);
  }
}

type Pending = GameMove & { at: number };

class Driver {
  readonly #plan: GamePlan;
  readonly #ways: Ways;
  readonly #skipped: Halt[];
  readonly #closes: boolean;
  readonly #menus: GameMenu[];
  readonly #screens: Performance['screens'] = [];
  readonly #typed: Typed[] = [];
  readonly #offers = new Map<GameMenu, Offer>();
  readonly #menuLines = new Set<string>();
  readonly #menuPrompts = new Set<string>();
  #queue: Pending[] = [];
  #at = 0;

  constructor(plan: GamePlan, ways: Ways, skipped: Halt[], closes: boolean) {
    [this.#plan, this.#ways, this.#skipped, this.#closes] = [plan, ways, skipped, closes];
    this.#menus = [...new Set(plan.beats.flatMap(({ moves }) => moves.flatMap((move) => menuOf(move) ?? [])))];
  }

  async play(start: StartSession): Promise<Performance> {
    const { beats, draws: due } = this.#plan;
    const [records, draws] = [[] as RunRecord[], [] as Draw[]];
    let [files, halt, last] = [
      undefined as Performance['files'] | undefined,
      undefined as Halt | undefined,
      undefined as GameConsole | undefined,
    ];
    for (let session = 0; !halt && beats.some((beat) => beat.session === session); session++) {
      this.#at = beats.findIndex((beat) => beat.session === session);
      this.#queue = beats.flatMap((beat, at) =>
        beat.session === session && !this.#skipped.some((each) => each.at === at) ? this.#movesOf(beat, at) : [],
      );
      const left = due.slice(draws.filter(({ steered }) => steered).length);
      const { aiming } = this.#ways;
      last = await start(session, steeringFor(left, aiming), files);
      try {
        records.push(last.record);
        halt = await this.#playSession(last, draws);
        files = last.session.files();
      } finally {
        await last.session.close();
      }
    }
    const screens = Array.from(this.#screens, (own) =>
      own?.map((each) => ({ ...each, text: withoutLines(each.text, this.#menuLines) })),
    );
    const [typed, offers] = [this.#typed, this.#offers];
    return {
      screens,
      halt,
      skipped: this.#skipped,
      typed,
      offers,
      draws,
      records,
      last: last as GameConsole,
      files: files ?? {},
    };
  }

  #movesOf({ moves, kind }: ExpectedStep, at: number): Pending[] {
    const values = moves.filter((move) => move.kind === 'value');
    const ordered = this.#ways.reversed?.includes(kind) ? values.toReversed() : values;
    return moves.map((move) => ({ ...(ordered[values.indexOf(move as never)] ?? move), at }));
  }

  async #playSession(console: GameConsole, draws: Draw[]): Promise<Halt | undefined> {
    for (let extras = 0; ; ) {
      const { output, stdout, ending, draws: made } = console.turn;
      const screen = plainText(ending && !endedCleanly(ending) ? stdout : output);
      const texts = anyText(textsTyped(this.#plan.beats, this.#at));
      const halt = (why: Halt['why'], verdict?: Verdict): Halt => ({
        at: this.#at,
        why,
        prompt: promptOn(screen),
        id: promptIdOn(screen, texts),
        verdict,
      });
      draws.push(...made);
      this.#screens[this.#at] = [
        ...(this.#screens[this.#at] ?? []),
        { text: screen, isEarly: false, isWaiting: !ending },
      ];
      if (ending && !endedCleanly(ending)) return halt('broken', console.breakdown());
      if (ending) {
        const [next, ...later] = this.#queue;
        if (this.#queue.some(({ kind, at }) => kind !== 'reply' || (later.length > 0 && at !== this.#at)))
          return halt('ended');
        // It has ended without asking "Again?", so what is due after the answer must be on its last screen.
        if (next) this.#screens[next.at] ??= this.#screens[this.#at];
        return undefined;
      }
      // A program that waits in silence at its end may be keeping a window open, or may not have closed its input.
      const isLingering = screen === '' && this.#typed.at(-1)?.as === 'closing' && this.#typed.at(-1)?.line === '';
      if (this.#queue.length === 0 && (isLingering || (this.#closes && !isPause(questionOf(screen))))) {
        await console.endInput();
        this.#screens[this.#at]?.pop();
        continue;
      }
      const sight = this.#look(screen, texts);
      const answer = this.#queue.length > 0 ? this.#answer(sight) : this.#leave(sight);
      if (typeof answer === 'string') return halt(answer);
      const { line, move } = answer;
      extras = move ? 0 : extras + 1;
      if (extras > MAX_EXTRA_LINES) return halt(this.#queue.length > 0 ? 'lost' : 'goes on');
      if (move?.kind === 'value' && move.at === this.#at)
        for (const each of this.#screens[this.#at] ?? []) each.isEarly = true;
      const as = move?.kind ?? (this.#queue.length > 0 ? 'extra' : 'closing');
      this.#at = move?.at ?? this.#at;
      this.#typed.push({
        at: this.#at,
        id: sight.id,
        screen,
        line,
        as,
        option: move?.kind === 'choice' ? move.option : undefined,
        field: move?.kind === 'value' ? shapeOf(move.prompt) : undefined,
        isAtList: sight.shown.size > 0,
      });
      const steering = move && steeringAfter(move.line + 1, this.#plan.draws, this.#ways.aiming);
      if (steering) console.session.steer(steering);
      await console.type(line);
    }
  }

  /** Notes the menus on a screen. One above a pause still tells the keys. */
  #look(screen: string, texts: RegExp | undefined): Sight {
    const id = promptIdOn(screen, texts);
    const [isPaused, replies] = [
      isPause(questionOf(screen)) && !this.#ways.noPauses?.includes(id),
      this.#ways.answersAt?.[id] ?? repliesOn(screen),
    ];
    const shown = new Map<GameMenu, Offer>();
    for (const menu of this.#menus) {
      const known = this.#offers.get(menu);
      const offer = offerOn(screen, menu, texts, known);
      const isSame = offer && known && signatureOf(offer.list) === signatureOf(known.list);
      const isAwaited = menuOf(this.#queue[0]) === menu && !known;
      if (!offer || !(isSame || isAwaited || offer.fit > 1)) continue;
      // A message may name two of the options, as "Rock beats scissors" does.
      if (!isSame && known?.list.length && !isKeyed(offer.list) && offer.fit <= known.fit) continue;
      if (isSame || !known || offer.fit >= known.fit || menuOf(this.#queue[0]) === menu) this.#offers.set(menu, offer);
      for (const line of linesOfList(screen, offer.list))
        if (isSame || !texts || line.search(texts) < 0) this.#menuLines.add(shapeOf(line));
      if ((!isPaused || isLastLine(screen, offer)) && (!replies || (isLastLine(screen, offer) && offer.fit > 1)))
        shown.set(menu, offer);
    }
    // "Roll again? (y/n)" offers the two options of a menu.
    const awaited = menuOf(this.#queue[0]);
    if (replies && awaited && this.#ways.menusAt?.includes(id)) shown.set(awaited, offerOfReplies(awaited, replies));
    return {
      screen,
      id,
      texts,
      shown,
      isPaused: isPaused && shown.size === 0,
      replies: shown.size > 0 ? undefined : replies,
    };
  }

  #answer(sight: Sight): Answer {
    const { screen, id, shown, isPaused, replies } = sight;
    const next = this.#queue[0] as Pending;
    const reply = this.#ways.replies?.[id];
    if (reply !== undefined && shown.size === 0) return { line: reply };
    const previous = this.#typed.at(-1);
    if (isPaused) return { line: '' };
    // A pause may read twice, or read a word.
    if (screen.trim() === '' && previous?.as === 'extra' && previous.line === '')
      return { line: previous.screen.trim() === '' ? 'x' : '' };
    if (next.kind === 'stray' && !next.menu) {
      this.#queue.shift();
      if (replies)
        return {
          line: strayFor(
            next.text,
            Object.values(replies).map((key) => ({ key, label: key })),
          ),
          move: next,
        };
      return this.#queue.length > 0 ? this.#answer(sight) : this.#leave(sight);
    }
    if (next.kind === 'reply') {
      this.#queue.shift();
      if (replies) return { line: next.isYes ? replies.yes : replies.no, move: next };
      if (next.at !== this.#at && hasAnswer(this.#plan.beats[next.at] as ExpectedStep)) return 'no question';
      const { changes, next: after } = this.#plan.beats[next.at] as ExpectedStep;
      if (!next.isYes && next.at === this.#at && after !== THE_END && changes?.length === 0) return 'does not ask';
      return this.#queue.length > 0 ? this.#answer(sight) : this.#leave(sight);
    }
    if (replies) {
      const isOnlyWayOut =
        next.kind === 'choice' &&
        this.#plan.beats[next.at]?.next === THE_END &&
        !this.#offers.get(next.option.menu)?.pairs.has(next.option);
      return isOnlyWayOut ? { line: replies.no, move: this.#queue.shift() } : { line: replies.yes };
    }
    return next.kind === 'value' ? this.#giveValue(sight, next) : this.#choose(sight, next);
  }

  #giveValue(sight: Sight, next: Pending): Answer {
    const { beats } = this.#plan;
    const [beat, isBegun] = [beats[next.at] as ExpectedStep, next.at === this.#at];
    const mayBeRefused = !beats[this.#at]?.changes?.length;
    const isAtPrompt =
      this.#menuPrompts.has(sight.id) &&
      endsInPrompt(sight.screen) &&
      this.#typed.every(({ id, as }) => as !== 'value' || id !== sight.id);
    if (
      sight.shown.size > 0 ||
      (isAtPrompt &&
        (mayBeRefused || !isBegun) &&
        hasWords(sight.screen.replace(promptOn(sight.screen), '')) &&
        !/[?:]\s*\n[^\n]*$/.test(sight.screen))
    ) {
      // It has refused before it asked, as it may with nothing to remove.
      if (isBegun && mayBeRefused) this.#queue = this.#queue.filter(({ at }) => at !== next.at);
      // It went back to its menu after a refusal, where the solution asks again.
      else if (mayBeRefused && beat.option && beats[this.#at]?.changes && this.#valuesSinceChoice() === 1)
        this.#queue.unshift({ ...next, kind: 'choice', option: beat.option });
      else return 'back at menu';
      return this.#queue.length > 0 ? this.#answer(sight) : this.#leave(sight);
    }
    const own = this.#queue.filter((move) => move.at === next.at && move.kind === 'value') as (Pending & {
      kind: 'value';
    })[];
    const wordsOf = (prompt: string): string[] => contentOf(tokensOf(prompt));
    const fits = own.map(({ prompt }) => overlap(wordsOf(promptOn(sight.screen)), wordsOf(prompt)));
    const move = own[this.#ways.reversed?.includes(beat.kind) ? 0 : fits.indexOf(Math.max(...fits))] as Pending;
    // It has started a form again, where the solution asks again for one field.
    const first = this.#typed
      .slice(this.#typed.findLastIndex(({ as }) => as === 'choice'))
      .find(({ as }) => as === 'value');
    const isRetry = beat.option !== undefined && beat.moves[0]?.kind === 'value';
    const opening = beats[first?.at ?? -1]?.moves.find((each) => each.kind === 'value');
    const isOtherField = opening && move.kind === 'value' && shapeOf(opening.prompt) !== shapeOf(move.prompt);
    if (isRetry && isOtherField && sight.id === first?.id && this.#valuesSinceChoice() > 1) return 'starts over';
    this.#queue.splice(this.#queue.indexOf(move), 1);
    return { line: move.text, move };
  }

  /** How many prompts have been answered under the last option. */
  #valuesSinceChoice(): number {
    const since = this.#typed.slice(this.#typed.findLastIndex(({ as }) => as === 'choice'));
    return Math.max(1, new Set(since.flatMap(({ as, id }) => (as === 'value' ? id : []))).size);
  }

  #choose({ screen, id, shown }: Sight, next: Pending & { kind: 'choice' | 'stray' }): Answer {
    const menu = menuOf(next) as GameMenu;
    const isValuePrompt =
      id !== '' && !this.#menuPrompts.has(id) && this.#typed.some((each) => each.as === 'value' && each.id === id);
    if (shown.size === 0 && isValuePrompt && endsInPrompt(screen) && this.#typed.at(-1)?.as !== 'choice')
      return 'asks again';
    // A prompt that is not the menu's is likeliest to be a pause, in whatever language.
    const isOtherPrompt =
      this.#menuPrompts.size > 0 &&
      !this.#menuPrompts.has(id) &&
      hasWords(screen.trimEnd().split('\n').at(-1) ?? '') &&
      endsInPrompt(screen);
    if (shown.size === 0 && isOtherPrompt && !this.#ways.noPauses?.includes(id) && this.#typed.at(-1)?.id !== id)
      return { line: '' };
    const offer = shown.get(menu) ?? this.#offers.get(menu) ?? offerInProse(screen, menu);
    const pairing = next.kind === 'choice' ? offer.pairs.get(next.option) : undefined;
    const isElsewhere = [...shown].some(([other, { fit }]) => other !== menu && fit > (shown.get(menu)?.fit ?? 0));
    if (isElsewhere && (!shown.has(menu) || (next.kind === 'choice' && pairing?.by !== 'words'))) return 'other menu';
    this.#offers.set(menu, offer);
    if (shown.size > 0 || this.#menuPrompts.size === 0) this.#menuPrompts.add(id);
    this.#queue.shift();
    if (next.kind === 'stray') return { line: strayFor(next.text, offer.list), move: next };
    const key =
      this.#ways.told?.[next.option.id] ??
      this.#ways.keys?.[next.option.id] ??
      keyOf(next.option, offer, this.#ways.spelling);
    const isJoined = this.#ways.joins ?? (pairing?.own.label ?? '').search(ARGUMENT) >= 0;
    const values = isJoined ? this.#queue.filter(({ at, kind }) => at === next.at && kind === 'value') : [];
    this.#queue = this.#queue.filter((move) => !values.includes(move));
    return { line: [key, ...values.map(({ text }) => text)].join(' '), move: next };
  }

  /** After Quit, a question is about quitting. After a game, it is about playing again. */
  #leave({ screen, id, texts, isPaused, replies }: Sight): Answer {
    const ending = this.#ways.endings?.[id];
    const hasQuit = this.#plan.beats[this.#at]?.moves.some(
      (move) => move.kind === 'choice' && isLeaving(move.option.label),
    );
    if (ending !== undefined) return { line: ending };
    const isSilent = !endsInPrompt(screen) && !this.#typed.some((each) => each.id === id && id !== '');
    if (isPaused || (isSilent && !replies && (hasQuit || screen.trim() === ''))) return { line: '' };
    if (replies) return { line: hasQuit ? replies.yes : replies.no };
    const out = optionListsOn(screen, texts)
      .filter(isKeyed)[0]
      ?.find(({ label }) => isLeaving(label));
    return out && !hasQuit ? { line: out.key } : 'goes on';
  }
}

interface Sight {
  screen: string;
  id: string;
  texts: RegExp | undefined;
  /** The menus that it may be waiting at. */
  shown: Map<GameMenu, Offer>;
  isPaused: boolean;
  replies?: { yes: string; no: string };
}

type Answer = { line: string; move?: Pending } | Halt['why'];

function menuOf(move: GameMove | undefined): GameMenu | undefined {
  return move?.kind === 'choice' ? move.option.menu : move?.kind === 'stray' ? move.menu : undefined;
}

/** "Press Enter to quit" may be one of the options. */
function isLastLine(screen: string, { list }: Offer): boolean {
  return linesOfList(screen, list).some((line) => line.includes(questionOf(screen)));
}

/** What is not on the solution's menu may be on the student's. */
function strayFor(text: string, list: Pick<MenuOption, 'key' | 'label'>[]): string {
  const isOffered = (line: string): boolean =>
    !!optionTyped(list, line) ||
    list.some(({ key, label }) => [key, label].some((each) => each[0]?.toLowerCase() === line[0]?.toLowerCase()));
  return [text, ...(/^-?\d+$/.test(text) ? ['9', '8', '77'] : ['z', 'j'])].find((line) => !isOffered(line)) ?? text;
}

/** Reads the solution's runs as steps: what was meant by each line, and what came of it. */
import type { KeptChance } from '../chance/kept.ts';
import { groupBy } from '../core/remember.ts';
import type { Exchange } from '../core/result.ts';
import { hasWords, plainText, questionOf, shapeOf } from '../matching/lines.ts';
import { isPause, yesOrNo } from '../matching/prompts.ts';
import type { MenuOption } from '../toolkits/menus/listing.ts';
import { tally, wholeText } from '../wording/run-text.ts';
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

/** What a command takes, as in `add <task>`. */
export const ARGUMENT = /<\w[^>]*>|(?<=\p{Ll} )(?:\[\w[^\]]+\]|\p{Lu}+\b)/gu;
export const THE_END = 'the end';

/** One run of the solution. */
export interface Playthrough extends KeptChance {
  /** One for each time that it was started. */
  sessions: Exchange[][];
}

export interface GameMenu {
  id: string;
  options: GameOption[];
}

export interface GameOption {
  id: string;
  key: string;
  label: string;
  /** How many values the menu says that it takes on its line. */
  takes: number;
  menu: GameMenu;
}

/** What one line meant. `line` is how many were typed before it. */
export type GameMove = { line: number; text: string } & (
  | { kind: 'choice'; option: GameOption }
  /** It is not on the menu. With no menu, it is neither yes nor no. */
  | { kind: 'stray'; menu?: GameMenu }
  /** A name is one that the program knows before it is typed, such as a candidate's. */
  | { kind: 'value'; prompt: string; isName?: boolean }
  | { kind: 'reply'; isYes: boolean }
);

/** What was printed between two lines. An early one came before the last of its step's data. */
export interface Screen {
  text: string;
  isEarly: boolean;
  /** The program then asked for a line. */
  isWaiting: boolean;
}

/** A choice with the values that it takes, or a value by itself, such as a guess. The start of a session is one too. */
export interface GameStep {
  moves: GameMove[];
  /** Steps of one kind are compared with each other. */
  kind: string;
  /** The option that it comes under. */
  option?: GameOption;
  screens: Screen[];
  session: number;
  /** What the solution then waits at: the id of a menu, the kind of a value, or the end. */
  next: string;
}

type Turn = {
  screen: string;
  input?: string;
  session: number;
  texts: RegExp | undefined;
  earlier: string[];
  isPromptNew: boolean;
};

/** A choice of two values, such as heads or tails, is just an input. */
export function isMenuProper({ options }: GameMenu): boolean {
  return options.length > 2 || options.some(({ label }) => isLeaving(label));
}

/** Whether some run makes two choices. One choice is just an input. */
export function hasMenus(...runs: Exchange[][][]): boolean {
  const isChoice = ({ moves: [move] }: GameStep): boolean => move?.kind === 'choice' && isMenuProper(move.option.menu);
  return gameStepsOf(runs.map((sessions) => ({ sessions }))).some((steps) => steps.filter(isChoice).length > 1);
}

export function isText(line: string): boolean {
  return /\p{L}/u.test(line) && line.trim().length > 1;
}

/** The texts that were typed as values, up to and with a step. */
export function textsTyped(steps: GameStep[], last: number): string[] {
  const moves = steps.slice(0, last + 1).flatMap((step) => step.moves);
  return [
    ...new Set(
      moves.flatMap((move) => (move.kind === 'value' && !move.isName && isText(move.text) ? move.text.trim() : [])),
    ),
  ];
}

export function gameStepsOf(runs: Pick<Playthrough, 'sessions'>[]): GameStep[][] {
  const turns = runs.map(turnsOf);
  const menus = new MenuBook(turns.flat());
  const takingData = new Set(turns.flat().flatMap((turn) => (turn.input ? promptIdOn(turn.screen, turn.texts) : [])));
  const all = turns.map((own) => {
    const [steps, outer] = [[] as GameStep[], new Set<string>()];
    let hasChosen = false;
    let [line, option, menu] = [0, undefined as GameOption | undefined, undefined as GameMenu | undefined];
    for (const turn of own) {
      const { screen, input, session, texts } = turn;
      if (steps.at(-1)?.session !== session)
        steps.push({ moves: [], kind: 'start', screens: [], session, next: THE_END });
      const step = steps.at(-1) as GameStep;
      const shown = menus.shownAt(turn);
      const text = withoutLines(screen, menus.lines);
      step.screens.push({ text, isEarly: false, isWaiting: input !== undefined });
      menu = shown ?? menu;
      if (input === undefined) continue;
      const id = promptIdOn(screen, texts);
      const isAtMenu =
        shown !== undefined ||
        (menu !== undefined && menus.isPromptOf(menu, turn, step.moves.at(-1)?.kind === 'choice'));
      const isWaiting = input === '' && !isAtMenu && (isPause(questionOf(screen)) || !takingData.has(id));
      const moves = isWaiting ? [] : movesOf(turn, line, isAtMenu ? menu : undefined);
      line++;
      for (const move of moves) {
        const last = steps.at(-1) as GameStep;
        // A prompt that comes before any choice, such as a bet, is no part of the one before it.
        if (move.kind === 'value' && !hasChosen) outer.add(id);
        hasChosen ||= move.kind === 'choice';
        const isOuter = move.kind === 'value' && !isAtMenu && hasChosen && id !== '' && outer.has(id);
        option = move.kind === 'choice' ? move.option : isOuter ? undefined : option;
        const kind = kindOf(move, option, endsInPrompt(screen) && !isAtMenu ? id : '');
        if (!isOuter && belongsTo(last, move, text)) {
          last.moves.push(move);
          if (move.kind !== 'value') continue;
          last.kind = kind;
          for (const each of last.screens) each.isEarly = true;
        } else {
          last.next = isAtMenu ? (menu as GameMenu).id : kind;
          steps.push({ moves: [move], kind, option, screens: [], session, next: THE_END });
        }
      }
    }
    return steps;
  });
  markNames(all);
  return all;
}

/** What labels a number before it is typed is wording, and no item of a list. */
function markNames(runs: GameStep[][]): void {
  const values = runs
    .flat()
    .flatMap(({ moves }) => moves.flatMap((move) => (move.kind === 'value' && isText(move.text) ? move : [])));
  const texts = anyText([...new Set(values.map(({ text }) => text.trim()))]);
  if (!texts) return;
  const names = runs.flatMap((steps) =>
    steps.flatMap(({ screens }, at) => {
      const typed = textsTyped(steps, at).join('\n').toLowerCase();
      const labelling = screens.flatMap(({ text }) => text.split('\n')).filter((line) => /\d\W*$/.test(line));
      return (labelling.join('\n').toLowerCase().match(texts) ?? []).filter((name) => !typed.includes(name));
    }),
  );
  for (const move of values) move.isName = names.includes(move.text.trim().toLowerCase());
}

function turnsOf({ sessions }: Pick<Playthrough, 'sessions'>): Turn[] {
  const [texts, lines, prompts] = [new Set<string>(), new Set<string>(), new Set<string>()];
  let pattern: RegExp | undefined;
  return sessions.flatMap((conversation, session) =>
    conversation.map(({ output, input }) => {
      const [screen, id] = [plainText(output), promptIdOn(plainText(output), pattern)];
      const turn = { screen, input, session, texts: pattern, earlier: [...lines], isPromptNew: !prompts.has(id) };
      prompts.add(id);
      if (input?.trim()) lines.add(input);
      const isKey = optionListsOn(turn.screen, pattern).some((list) => optionTyped(list, input ?? ''));
      // A command may have its value on the same line.
      const value = (isKey || optionSeen(sessions, input ?? '') ? input?.replace(/^\s*\S+/, '') : input)?.trim();
      const isLabel = optionListsOn(turn.screen, pattern).some((list) => optionTyped(list, input ?? '', true));
      if (value && isText(value) && !isLabel && !repliesOn(turn.screen)) pattern = anyText([...texts.add(value)]);
      return turn;
    }),
  );
}

/** A word of the first screen may be a command of a menu that is shown once. */
function optionSeen(sessions: Exchange[][], input: string): boolean {
  return optionListsOn(plainText(sessions[0]?.[0]?.output ?? ''), undefined).some((list) => optionTyped(list, input));
}

function kindOf(move: GameMove, option: GameOption | undefined, prompt: string): string {
  if (move.kind === 'choice') return move.option.id;
  return move.kind === 'stray' ? `stray at ${move.menu?.id ?? prompt}` : `${option?.id ?? ''} ${move.kind} ${prompt}`;
}

function belongsTo({ moves }: GameStep, move: GameMove, screen: string): boolean {
  const last = moves.at(-1);
  if (!last || move.kind === 'choice' || move.kind === 'stray') return false;
  // "Play again?" after a game starts the next, and "Are you sure?" only finishes a step.
  if (move.kind === 'reply') return moves[0]?.kind === 'choice' && moves.every(({ kind }) => kind !== 'reply');
  const isOnlyPrompt = endsInPrompt(screen) && !hasWords(screen.replace(move.prompt, ''));
  const isNew = moves.every((each) => each.kind !== 'value' || shapeOf(each.prompt) !== shapeOf(move.prompt));
  return last.kind === 'choice' || (last.kind === 'value' && isOnlyPrompt && isNew);
}

function movesOf({ screen, input: text = '' }: Turn, line: number, menu: GameMenu | undefined): GameMove[] {
  if (menu) {
    const option = optionTyped(menu.options, text);
    if (!option) return [{ kind: 'stray', menu, line, text }];
    const rest = optionTyped([option], text, true) ? '' : text.trim().replace(/^\S+\s*/, '');
    // A quantity after a name is a value of its own.
    const parts = /^(.*\p{L}.*?)\s+(-?[\d.]+)$/u.exec(rest)?.slice(1, option.takes > 1 ? 3 : 0);
    const values = (parts?.length ? parts : rest ? [rest] : []).map(
      (each): GameMove => ({ kind: 'value', prompt: '', line, text: each }),
    );
    return [{ kind: 'choice', option, line, text }, ...values];
  }
  const { yes, no } = repliesOn(screen) ?? {};
  const begins = (key?: string): boolean => !!key && text.trim()[0]?.toLowerCase() === key[0]?.toLowerCase();
  if (begins(yes) || begins(no)) return [{ kind: 'reply', isYes: begins(yes), line, text }];
  return [
    yes && yesOrNo(questionOf(screen))
      ? { kind: 'stray', line, text }
      : { kind: 'value', prompt: promptOn(screen), line, text },
  ];
}

/** By its key or its label, or by the start of either. A command may have its value on the same line. */
export function optionTyped<Option extends Pick<MenuOption, 'key' | 'label'>>(
  options: Option[],
  typed: string,
  isWhole: boolean = false,
): Option | undefined {
  const text = typed.trim().toLowerCase();
  const names = ({ key, label }: Option): string[] => [key, label].map((each) => each.trim().toLowerCase());
  const starting = options.filter(({ key }) => /^\p{L}+$/u.test(text) && key.toLowerCase().startsWith(text));
  return (
    options.find((option) => names(option).includes(text)) ??
    (starting.length === 1 ? starting[0] : undefined) ??
    (isWhole ? undefined : options.find(({ key }) => /\p{L}/u.test(key) && text.startsWith(`${key.toLowerCase()} `)))
  );
}

/** The solution's menus: the lists from which something was chosen. */
class MenuBook {
  /** The shapes of their lines. */
  readonly lines = new Set<string>();
  readonly #menus = new Map<string, GameMenu>();
  readonly #cursors = new Map<GameMenu, Set<string>>();

  constructor(turns: Turn[]) {
    // What only ever lists things that were typed before is data, such as the letters that have been tried.
    // So are words with no keys, if their prompt has come without them.
    const isData = (list: MenuOption[], { earlier, isPromptNew }: Turn): boolean =>
      list.every(({ label }) => earlier.some((line) => wholeText(line.trim(), 'iu').test(label))) ||
      !(isPromptNew || isKeyed(list));
    const lists = turns.flatMap((turn) => optionListsOn(turn.screen, turn.texts).filter((list) => !isData(list, turn)));
    // The numbers of "Points: 10, lives: 3" look like keys, but they change.
    const byLabels = groupBy(lists, (list) =>
      isKeyed(list) ? String(list.map(({ label }) => shapeOf(label))) : signatureOf(list),
    );
    const signatures = [...byLabels.values()].map((own) => [...new Set(own.map(signatureOf))]);
    const offered = new Set(signatures.filter(({ length }) => length === 1).flat());
    const chosen = turns.map(({ screen, input, texts }) =>
      input && !repliesOn(screen)
        ? optionListsOn(screen, texts).filter(
            (list) =>
              offered.has(signatureOf(list)) && optionTyped(list, input) && !list.some(({ isGuess }) => isGuess),
          )
        : [],
    );
    // Of two readings of one screen, the true one has all the keys that were typed there.
    const hits = tally(chosen.flatMap((lists) => [...new Set(lists.map(signatureOf))]));
    const hitsOf = (list: MenuOption[] = []): number => hits.get(signatureOf(list)) ?? 0;
    const showings = tally(
      turns.flatMap(({ screen, input, texts }) =>
        input ? [...new Set(optionListsOn(screen, texts).map(signatureOf))] : [],
      ),
    );
    const best = chosen.map(
      (lists) =>
        lists
          .filter((list) => isKeyed(list) || 2 * hitsOf(list) >= (showings.get(signatureOf(list)) ?? 0))
          .sort((a, b) => hitsOf(b) - hitsOf(a))[0],
    );
    for (const at of [...turns.keys()].sort((a, b) => hitsOf(best[b]) - hitsOf(best[a]))) {
      const list = best[at];
      if (!list || this.shownAt(turns[at] as Turn) || this.#menus.has(signatureOf(list))) continue;
      const menu: GameMenu = { id: list.map(({ label }) => shapeOf(label)).join(), options: [] };
      menu.options = list.map(({ key, label }) => ({
        id: `${key} of ${menu.id}`,
        key,
        label: optionNameIn(key, label),
        takes: label.match(ARGUMENT)?.length ?? 0,
        menu,
      }));
      this.#menus.set(signatureOf(list), menu);
    }
    for (const turn of turns) {
      const menu = turn.input === undefined ? undefined : this.shownAt(turn);
      // A menu's line may greet each player by name.
      const list = menu && optionListsOn(turn.screen, turn.texts).find((each) => this.#menus.has(signatureOf(each)));
      for (const line of list ? linesOfList(turn.screen, list) : []) this.lines.add(shapeOf(line));
      if (menu) this.#cursors.set(menu, new Set(this.#cursors.get(menu)).add(cursorOf(turn.screen)));
    }
  }

  shownAt({ screen, texts }: Turn): GameMenu | undefined {
    if (isPause(questionOf(screen))) return undefined;
    return optionListsOn(screen, texts).flatMap((list) => this.#menus.get(signatureOf(list)) ?? [])[0];
  }

  /** Some programs print a menu once, and from then on only its prompt. A bare one may be asking for a value. */
  isPromptOf(menu: GameMenu, { screen, input = '' }: Turn, hasJustChosen: boolean): boolean {
    const cursor = cursorOf(screen);
    const isUsual = this.#cursors.get(menu)?.has(cursor) ?? false;
    if (hasWords(cursor)) return isUsual;
    return (
      isUsual &&
      !endsInPrompt(screen) &&
      (optionTyped(menu.options, input) !== undefined || !hasJustChosen || screen.includes('\n'))
    );
  }
}

/** The line that is typed on, or the prompt above it. */
function cursorOf(screen: string): string {
  const last = screen.trimEnd().split('\n').at(-1) ?? '';
  return shapeOf(
    hasWords(last) ? (endsInPrompt(screen) ? promptOn(screen) : '') : /\n[ \t]*$/.test(screen) ? '' : last,
  );
}

/** A label as a person would say it. The listing puts a key before some, and repeats the rest of `(R)ock`. */
export function optionNameIn(key: string, label: string): string {
  const [, rest = ''] = (label.startsWith(key) && /^\p{L}(\p{L}+.*?) \1$/su.exec(label)) || [];
  const whole = rest
    ? key + rest.replace(/[,;].*/, '')
    : key.length === 1 && label.startsWith(`${key} `)
      ? label.slice(2)
      : label;
  return whole
    .replace(/<\w[^>]*>|[()]/g, '')
    .replace(/^[^\p{L}\d]+|[^\p{L}\d]+$/gu, '')
    .replace(/\s+/g, ' ')
    .replace(/,? or$/, '');
}

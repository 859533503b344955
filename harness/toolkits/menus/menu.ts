import { remembered } from '../../core/remember.ts';
import { hasWords } from '../../matching/lines.ts';
import {
  keyedOptions,
  lastLines,
  listsOn,
  MAX_LINES,
  MAX_TRAILING_LINES,
  type MenuOption,
  VERB,
  withoutDecoration,
} from './listing.ts';
import { bestMeaning, type Meanings } from './reading.ts';

const SHARE_NEEDED = 0.6;

/** `by typing "go"`, `type roll`, `press R`. */
const TOLD_TO_TYPE =
  /\b(?:typ(?:e|ing)|press(?:ing)?|enter(?:ing)?|say)\s+(?:["'[(<](?!enter)(\w+)|(?!enter|return|any|the|your|an?\b|to\b|in\b)(\w+))/i;

export interface LabelFit {
  option: MenuOption;
  /** Which of the meaning's patterns matched. The first is the surest. */
  rank: number;
}

export interface Menu<Name extends string> {
  /** For each meaning, the options whose labels fit it best. Several are a tie. */
  fits: Partial<Record<Name, LabelFit[]>>;
  all: MenuOption[];
  /** Whether its labels alone say that it is the menu that was looked for. */
  isRead: boolean;
  /** Its lines and the prompt below them. */
  lines: string[];
  /** The line that the cursor is on or under, unless that is one of the options. */
  prompt?: string;
}

const finders = new WeakMap<Meanings, (screen: string) => Menu<string>[]>();

/** The menu at the end of a screen, if it offers most of these meanings. */
export function readMenu<Name extends string>(screen: string, meanings: Meanings<Name>): Menu<Name> | undefined {
  return menusOn(screen, meanings).find(({ isRead }) => isRead);
}

/** Every way to take the end of a screen as this menu, the likeliest first. */
export function menusOn<Name extends string>(screen: string, meanings: Meanings<Name>): Menu<Name>[] {
  const find = finders.get(meanings) ?? remembered((each) => findMenus(each, meanings));
  finders.set(meanings, find);
  return find(screen) as Menu<Name>[];
}

function findMenus<Name extends string>(screen: string, meanings: Meanings<Name>): Menu<Name>[] {
  const menus = listsOn(screen).map((all) => menuOf(screen, all, meanings));
  const countOf = ({ fits }: Menu<Name>): number => Object.keys(fits).length;
  const read = menus.find(({ isRead }) => isRead);
  // One way of finding keys may have missed an option that another sees.
  const fuller = read && menus.find((menu) => countOf(menu) > countOf(read) && menu.all[0]?.isUnsure);
  const keyed = menus.filter(({ all }) => all.every(({ isGuess }) => !isGuess));
  return [...new Set([fuller ?? read ?? [], keyed.filter(({ all }) => all.length > 2), keyed].flat())];
}

function menuOf<Name extends string>(screen: string, all: MenuOption[], meanings: Meanings<Name>): Menu<Name> {
  const fits = assign(all, meanings);
  const isRead = Object.keys(fits).length >= Math.max(1, Object.keys(meanings).length * SHARE_NEEDED);
  const raw = lastLines(screen, MAX_LINES);
  const last = all.at(-1)?.line ?? 0;
  const prompt = last < raw.length - 1 ? raw.at(-1) : undefined;
  return { fits, all, isRead, lines: [...raw.slice(all[0]?.line, last + 1), prompt ?? ''], prompt };
}

/** What a screen says to type for one action: by a menu, or as in "Type R to roll". */
export function keyForAction(screen: string, action: RegExp): string | undefined {
  const lines = lastLines(screen, MAX_TRAILING_LINES + 4).map(withoutDecoration);
  const [listed] = keyedOptions(lines, 1).flatMap((options) => {
    const block = options.filter(({ key, line }) => isOffered(key, lines[line] ?? ''));
    return assign(block, { action }).action?.at(-1)?.option ?? [];
  });
  const question = lines.findLast(hasWords) ?? '';
  return listed?.key ?? (action.test(question) ? TOLD_TO_TYPE.exec(question)?.slice(1).find(Boolean) : undefined);
}

/** Whether a line holds out a key to be typed, and does not just mention a number. */
function isOffered(key: string, line: string): boolean {
  return new RegExp(`(^(option )?|[[(<"'\`]|\\b${VERB}\\s+|(,|\\bor|:|\\s|\\.\\.)\\s+)${key}\\b`, 'i').test(line);
}

/** Each option gets the meaning that fits it best, and each meaning the options that fit it best. */
function assign<Name extends string>(block: MenuOption[], meanings: Meanings<Name>): Menu<Name>['fits'] {
  const fits: Menu<Name>['fits'] = {};
  for (const option of block) {
    const { name, cost = 0 } = bestMeaning(option.label, meanings) ?? {};
    if (name === undefined) continue;
    const all = [...(fits[name] ?? []), { option, rank: Math.floor(cost / 1000) }];
    fits[name] = all.filter(({ rank }) => all.every((other) => rank <= other.rank));
  }
  return fits;
}

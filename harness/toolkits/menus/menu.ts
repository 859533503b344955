import { hasWords } from '../../matching/lines.ts';
import { bestMeaning, type Meanings } from './reading.ts';

const MAX_LINES = 40;
const MAX_LINE_LENGTH = 300;
/** How far apart two options may be, and how many lines may follow the last. */
const MAX_GAP = 3;
const MAX_TRAILING_LINES = 4;
const SHARE_NEEDED = 0.6;
const ASKS_FOR_DATA = /e-?mail|\bname\b|amount|how (much|many)/i;

const KEY = '(\\d|[A-Za-z])';
const START = '(?<=^|[\\s,;|/:])';
const VERB = '(?:press|enter|type|input|hit|choose|select|pick)';
/** `1.`, `1)`, `1 -`, `1:`, `[1]`, `(L)ogin`, and a bare digit that starts a line or a column. */
const KEY_FIRST = new RegExp(
  `${START}(?:[[(<{]\\s*${KEY}\\s*[\\])>}][-.:=>\\s]*|#?(\\d)\\s*(?:[-.):\\]>=–—→»]\\s*)+|([A-Za-z]|i{2,3}|iv)(?:\\s*[.):\\]=]+\\s*|\\s+[-–—→>]+\\s*)|(?<=^|\\s\\s)(\\d)[\\s|│]+)(?=[^\\p{L}\\d]{0,4}\\p{L}|\\$\\d)`,
  'gu',
);
/** `Press 1 to log in`, `2 for register`, `type "quit" to leave`. */
const KEY_IN_SENTENCE = new RegExp(
  `(?:["'\`[(<](\\w+)["'\`\\])>]|\\b${VERB}\\s+(?!enter\\b)(\\w+)|(?<![\\w$.-])(\\d|[B-HJ-Z]))\\s+(?:to|for|if you)\\s+(?=\\p{L})`,
  'giu',
);
/** `Log in ..... 1`, `Log in (L)`, `To log in, press 1`. */
const KEY_LAST = new RegExp(
  `((?:\\p{L}|\\$\\d+)[^\\d()[\\]]*?)(?:[[(]\\s*(?:${VERB}\\s+)?["']?(\\w)["']?\\s*[\\])]|(?:\\b${VERB}\\s+["']?|(?:[-.:=>]\\s*|\\s{2}))${KEY}["']?(?=\\s*($|[,;|.])))`,
  'giu',
);

/** `by typing "go"`, `type roll`, `press R`. */
const TOLD_TO_TYPE =
  /\b(?:typ(?:e|ing)|press(?:ing)?|enter(?:ing)?|say)\s+(?:["'[(<](?!enter)(\w+)|(?!enter|return|any|the|your|an?\b|to\b|in\b)(\w+))/i;

export interface MenuOption {
  /** What to type. */
  key: string;
  label: string;
  line: number;
  /** The menu shows no key, so this is its label. */
  isGuess?: boolean;
}

export interface Menu<Name extends string> {
  options: Partial<Record<Name, MenuOption>>;
  /** Its lines and the prompt below them. */
  lines: string[];
  /** The line that the cursor is on or under, unless that is one of the options. */
  prompt?: string;
}

/** The menu at the end of a screen, if it offers most of these meanings. */
export function readMenu<Name extends string>(screen: string, meanings: Meanings<Name>): Menu<Name> | undefined {
  const raw = lastLines(screen, MAX_LINES);
  const lines = raw.map(withoutDecoration);
  const needed = Math.ceil(Object.keys(meanings).length * SHARE_NEEDED);
  const keyed = [keyFirst, keyInSentence, keyLast].map((reader) => lastBlock(lines.flatMap(reader), 2));
  // Words alone could be prose, so they count only where nothing has keys.
  const hasKeys = (keyed[0]?.length ?? 0) > 2;
  for (const block of hasKeys ? keyed : [...keyed, ...wordBlocks(lines)]) {
    const options = assign(block, meanings);
    const found = Object.values(options) as MenuOption[];
    if (found.length < needed) continue;
    const [first, last] = [Math.min(...found.map(({ line }) => line)), Math.max(...block.map(({ line }) => line))];
    const trailing = lines.slice(last + 1).filter(hasWords);
    if (trailing.length > MAX_TRAILING_LINES || ASKS_FOR_DATA.test(trailing.at(-1) ?? '')) continue;
    const prompt = last < raw.length - 1 ? raw.at(-1) : undefined;
    return { options, lines: [...raw.slice(first, last + 1), prompt ?? ''], prompt };
  }
  return undefined;
}

/** What a screen says to type for one action: by a menu, or as in "Type R to roll". */
export function keyForAction(screen: string, action: RegExp): string | undefined {
  const lines = lastLines(screen, MAX_TRAILING_LINES + 4).map(withoutDecoration);
  const [listed] = [keyFirst, keyInSentence, keyLast].flatMap((reader) => {
    const block = lastBlock(lines.flatMap(reader), 1, 1).filter(({ key, line }) => isOffered(key, lines[line] ?? ''));
    return assign(block, { action }).action ?? [];
  });
  const question = lines.findLast(hasWords) ?? '';
  return listed?.key ?? (action.test(question) ? TOLD_TO_TYPE.exec(question)?.slice(1).find(Boolean) : undefined);
}

/** Whether a line holds out a key to be typed, and does not just mention a number. */
function isOffered(key: string, line: string): boolean {
  return new RegExp(`(^(option )?|[[(<"'\`]|\\b${VERB}\\s+|(,|\\bor|:|\\s|\\.\\.)\\s+)${key}\\b`, 'i').test(line);
}

/** Whether a screen ends in options of some kind, whatever they mean. */
export function endsInOptions(screen: string): boolean {
  const lines = lastLines(screen, MAX_TRAILING_LINES + 2).map(withoutDecoration);
  const blocks = [
    ...[keyFirst, keyInSentence, keyLast].map((reader) => lastBlock(lines.flatMap(reader), 2, 1)),
    ...wordBlocks(lines).slice(0, 2),
  ];
  return (
    blocks.some((block) => block.length > 2) ||
    lines.some((line) => /^[[(<]?[1Aa][-.):\]> ]{2,3}\p{L}|^1 \p{Lu}/u.test(line))
  );
}

function lastLines(screen: string, count: number): string[] {
  return screen
    .split('\n')
    .filter((line) => line.trim() !== '')
    .slice(-count);
}

function withoutDecoration(line: string): string {
  return line
    .slice(-MAX_LINE_LENGTH)
    .replace(/(\d)\uFE0F?\u20E3/g, '$1.')
    .replace(/^(?:(?!\$\d)[^\p{L}\d[(<{"'`])+/u, '')
    .replace(/[\s|*#=+~\u2500-\u259F]+$/, '');
}

function splitAt(line: string, index: number, pattern: RegExp): MenuOption[] {
  const matches = [...line.matchAll(pattern)];
  return matches.map((match, at) => {
    const key = match.slice(1).find(Boolean) ?? '';
    const label = line.slice(match.index + match[0].length, matches[at + 1]?.index);
    const isPartOfWord = /^[[(<]\p{L}[\])>]$/u.test(match[0]) && /^\p{Ll}|^\p{Lu}+\b/u.test(label);
    return { key, label: isPartOfWord ? `${key}${label} ${label}` : label, line: index };
  });
}

function keyFirst(line: string, index: number): MenuOption[] {
  const inWord = /^(\p{L}+)[[(](\p{L})[\])](\p{L}+.*)/u.exec(line);
  return inWord
    ? [{ key: inWord[2] ?? '', label: inWord.slice(1).join(''), line: index }]
    : splitAt(line, index, KEY_FIRST);
}

function keyInSentence(line: string, index: number): MenuOption[] {
  return splitAt(line, index, KEY_IN_SENTENCE).map((option) => ({ ...option, label: `${option.key} ${option.label}` }));
}

function keyLast(line: string, index: number): MenuOption[] {
  return [...line.matchAll(KEY_LAST)].map(([, label = '', bracketed, bare]) => ({
    key: bracketed ?? bare ?? '',
    label,
    line: index,
  }));
}

/** Menus with no keys: `login - sign in to your account`, then `login | register | quit`, then a label on each line. */
function wordBlocks(lines: string[]): MenuOption[][] {
  const described = lines.flatMap((text, line) => {
    const key = /^["'[<]?([\p{L}-]+)["'\]>]?(?:\s*[:=]|\s+[-–—>]+|\s{2}|\s*\.{2})\s*\p{L}/u.exec(text)?.[1];
    return key ? [{ key, label: text, line }] : [];
  });
  const lists = lines.map((text, line) =>
    labels(text.replace(/^[^,/|]*[:(?]/, '').split(/[,/|]|\bor\b|\]\s*\[|\s{2,}/), line),
  );
  const eachOnItsLine = lines.flatMap((text, line) => (/[:?]$|welcome/i.test(text) ? [] : labels([text], line)));
  return [lastBlock(described, 2), lists.findLast((list) => list.length > 2) ?? [], lastBlock(eachOnItsLine, 2, 1)];
}

function labels(items: string[], line: number): MenuOption[] {
  return items.flatMap((item) => {
    const key = item.replace(new RegExp(`^\\W*(${VERB}\\s+)?\\W*|\\W+$`, 'gi'), '');
    const words = key.split(' ').length;
    const isLabel = hasWords(key) && words <= 4 && !/\d|^\w+ menu$/i.test(key);
    return isLabel ? [{ key, label: key, line, isGuess: words > 1 }] : [];
  });
}

/** The last run of options that belong together. A stray match in the prompt is passed over. */
function lastBlock(options: MenuOption[], fewest: number, maxGap: number = MAX_GAP): MenuOption[] {
  let block: MenuOption[] = [];
  for (const option of options.toReversed()) {
    const [first] = block;
    const isApart =
      first &&
      (first.line - option.line > maxGap ||
        block.some(({ key }) => key === option.key) ||
        (/^[1Aa]$/.test(first.key) && block.length > 2 && option.key !== '0'));
    if (isApart && block.length >= fewest) break;
    block = isApart ? [option] : [option, ...block];
  }
  return block.length >= fewest ? block : [];
}

/** Each option gets the meaning that fits it best, and each meaning its best option, the later on a tie. */
function assign<Name extends string>(block: MenuOption[], meanings: Meanings<Name>): Partial<Record<Name, MenuOption>> {
  const options: Partial<Record<Name, MenuOption>> = {};
  const fits = block.toReversed().flatMap((option) => {
    const fit = bestMeaning(option.label, meanings);
    return fit ? [{ option, name: fit.name, rank: Math.floor(fit.cost / 1000) }] : [];
  });
  for (const { option, name } of fits.sort((a, b) => a.rank - b.rank)) options[name] ??= option;
  return options;
}

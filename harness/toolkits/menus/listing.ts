/** Finds the options on a screen, in any of the ways that programs list them. */
import { remembered } from '../../core/remember.ts';
import { hasWords } from '../../matching/lines.ts';

export const MAX_LINES = 40;
const MAX_LINE_LENGTH = 300;
/** How far apart two options may be, and how many lines may follow the last. */
const MAX_GAP = 3;
export const MAX_TRAILING_LINES = 4;
const ASKS_FOR_DATA = /e-?mail|\bname\b|amount|how (much|many)/i;

const KEY = '(\\d|[A-Za-z])';
const START = '(?<=^|[\\s,;|/:])';
export const VERB = '(?:press|enter|type|input|hit|choose|select|pick)';
/** `1.`, `1)`, `1 -`, `1:`, `[1]`, `(L)ogin`, `(+)`, and a bare digit that starts a line or a column. */
const KEY_FIRST = new RegExp(
  `${START}(?:\\(([-+*/])\\)\\s*|[[(<{]\\s*${KEY}\\s*[\\])>}][-.:=>\\s]*|#?(\\d)\\s*(?:[-.):\\]>=–—→»]\\s*)+|([A-Za-z]|i{2,3}|[iI][vV]|I{2,3}|[vV][iI]+)(?:\\s*[.):\\]=]+\\s*|\\s+[-–—→>]+\\s*)|(?<=^|\\s\\s)(\\d)[\\s|│]+)(?=[^\\p{L}\\d]{0,4}\\p{L}|\\$\\d)`,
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

/** A key that stands out from its clause, wherever in it: `press #`, `(X)` or `"go"`, `B2` or `101`, `SCRY`, `$`, a first column. */
const STANDS_OUT = [
  new RegExp(`\\b${VERB}\\s+(\\w|[^\\w\\s])(?=[.,;]?(?:\\s|$))`, 'gi'),
  /["`[(<{](\w+|\S)["`\])>}]|(?<!\w)'(\w+)'/g,
  /(?<![\w$])([A-Za-z]?\d+[A-Za-z]?)\b/g,
  /\b([A-Z]+)\b(?!')/g,
  /(?<=^|\s)([!-/<-@^~])[).:]?(?=\s|$)/g,
  /(?<=^\W*)\b(\p{L}+)\b(?=.*\s{2}\S)/gu,
];
/** What parts two options on one line, the plainest first. */
const CLAUSE_ENDS = [/\n/, /\s{3,}/, /(?<=[.!?])\s/, /[,;|]\s|\s{2}/];

export interface MenuOption {
  /** What to type. */
  key: string;
  label: string;
  line: number;
  /** The menu shows no key, so this is its label. */
  isGuess?: boolean;
  /** Nothing but its look says that the key is one. */
  isUnsure?: boolean;
}

/** The ways to take the end of a screen as a list of options, the likeliest first. */
export const listsOn: (screen: string) => MenuOption[][] = remembered(findLists);

/** Screens differ from round to round, and most of their lines do not. */
const READERS = [keyFirst, keyInSentence, keyLast].map(byLine);
const LOOKS = STANDS_OUT.map((look) => byLine((text, line) => keysByLook(text, line, look)));
const labelsInList = byLine((text, line) =>
  labels(text.replace(/^[^,/|]*[:(?]/, '').split(/[,/|]|\bor\b|\]\s*\[|\s{2,}/), line),
);
const labelOfLine = byLine((text, line) => (/[:?]$|welcome/i.test(text) ? [] : labels([text], line)));

type LineReader = (text: string, line: number) => MenuOption[];

function byLine(reader: LineReader): LineReader {
  const read = remembered((text) => reader(text, 0));
  return (text, line) => read(text).map((option) => ({ ...option, line }));
}

function findLists(screen: string): MenuOption[][] {
  const raw = lastLines(screen, MAX_LINES).map((line) => line.slice(-MAX_LINE_LENGTH));
  const lines = raw.map(withoutDecoration);
  const keyed = READERS.map((reader) => lastBlock(lines.flatMap(reader), 2));
  // Words alone could be prose, so they count only where nothing has keys.
  const hasKeys = (keyed[0]?.length ?? 0) > 2;
  const isAwaited = (block: MenuOption[]): boolean => {
    const trailing = lines.slice((block.at(-1)?.line ?? 0) + 1).filter(hasWords);
    return block.length > 0 && trailing.length <= MAX_TRAILING_LINES && !ASKS_FOR_DATA.test(trailing.at(-1) ?? '');
  };
  const [described = [], listed = [], eachOnItsLine = []] = hasKeys ? [] : wordBlocks(lines);
  const marked = LOOKS.map((reader) => lastBlock(raw.flatMap(reader), 3));
  return [...keyed, described, ...marked, listed, eachOnItsLine].filter(isAwaited);
}

/** The last options of each kind of key, down to a single one. */
export function keyedOptions(lines: string[], fewest: number): MenuOption[][] {
  return READERS.map((reader) => lastBlock(lines.flatMap(reader), fewest, 1));
}

/** Whether a screen ends in options of some kind, whatever they mean. */
export function endsInOptions(screen: string): boolean {
  const lines = lastLines(screen, MAX_TRAILING_LINES + 2).map(withoutDecoration);
  const blocks = [...keyedOptions(lines, 2), ...wordBlocks(lines).slice(0, 2)];
  return (
    blocks.some((block) => block.length > 2) ||
    listsOn(screen).some(([first]) => first?.isUnsure) ||
    lines.some((line) => /^[[(<]?[1Aa][-.):\]> ]{2,3}\p{L}|^1 \p{Lu}/u.test(line))
  );
}

export function lastLines(screen: string, count: number): string[] {
  return screen
    .split('\n')
    .filter((line) => line.trim() !== '')
    .slice(-count);
}

export const withoutDecoration: (line: string) => string = remembered((line) =>
  line
    .slice(-MAX_LINE_LENGTH)
    .replace(/(\d)\uFE0F?\u20E3/g, '$1.')
    .replace(/^(?:(?!\$\d)[^\p{L}\d[(<{"'`])+/u, '')
    .replace(/[\s|*#=+~\u2500-\u259F]+$/, ''),
);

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
  // A key inside its word, as in `e(x)it`, is put before it.
  return splitAt(line.replace(/(?<!\p{L})(\p{L}+)[[(](\p{L})[\])](?=\p{L})/gu, '($2) $1$2'), index, KEY_FIRST);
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

function keysByLook(text: string, line: number, look: RegExp): MenuOption[] {
  const keysIn = (clause: string): string[] => [...clause.matchAll(look)].map((match) => match.slice(1).join(''));
  const clauses = CLAUSE_ENDS.map((end) => text.split(end)).find((all) => all.every((each) => keysIn(each).length < 2));
  return (clauses ?? []).flatMap((clause) => {
    const [key] = keysIn(clause);
    const rest = clause.replace(look, '');
    const label = (/^\p{L}+$/u.test(key ?? '') ? clause : rest).replace(/[[\]()|]/g, '').trim();
    return key && hasWords(rest) ? [{ key, label, line, isUnsure: true }] : [];
  });
}

/** Menus with no keys: `login - sign in to your account`, then `login | register | quit`, then a label on each line. */
function wordBlocks(lines: string[]): MenuOption[][] {
  const described = lines.flatMap((text, line) => {
    const key = /^["'[<]?([\p{L}-]+)["'\]>]?(?:\s*[:=]|\s+[-–—>]+|\s{2}|\s*\.{2})\s*\p{L}/u.exec(text)?.[1];
    return key ? [{ key, label: text, line }] : [];
  });
  const [lists, eachOnItsLine] = [lines.map(labelsInList), lines.flatMap(labelOfLine)];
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
        standsApart(option, block) ||
        block.some(({ key }) => key === option.key) ||
        (/^(12|ab)$/i.test(first.key + block[1]?.key) && block.length > 2 && option.key !== '0'));
    if (isApart && block.length >= fewest) break;
    block = isApart ? [option] : [option, ...block];
  }
  return block.length >= fewest ? block : [];
}

/** A message above a menu's heading may look like an option, as "7 out!" does. */
function standsApart(option: MenuOption, block: MenuOption[]): boolean {
  const [first] = block as [MenuOption];
  const widestGap = Math.max(1, ...block.slice(1).map(({ line }, at) => line - (block[at]?.line ?? 0)));
  const leadsUpToIt = option.key.charCodeAt(0) + 1 === first.key.charCodeAt(0);
  return block.length > 2 && first.line - option.line > widestGap && !leadsUpToIt;
}

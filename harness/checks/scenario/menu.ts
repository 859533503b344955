import { bestMeaning, hasWords, type Meanings } from './reading.ts';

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
/** `1.`, `1)`, `1 -`, `1:`, `[1]`, `(L)ogin`, and a bare digit that starts a line. */
const KEY_FIRST = new RegExp(
  `${START}(?:[[(<{]\\s*${KEY}\\s*[\\])>}][-.:=>\\s]*|#?(\\d)\\s*(?:[-.):\\]|>=–—→»]+\\s*)+|([A-Za-z])(?:\\s*[.):\\]=]+\\s*|\\s+[-–—→>]+\\s*)|^(\\d)\\s+)(?=[^\\p{L}\\d]{0,4}\\p{L})`,
  'gu',
);
/** `Press 1 to log in`, `2 for register`, `type "quit" to leave`. */
const KEY_IN_SENTENCE = new RegExp(
  `(?:["'\`[(<](\\w+)["'\`\\])>]|\\b${VERB}\\s+(?!enter\\b)(\\w+)|(?<![\\w$.-])(\\d|[B-HJ-Z]))\\s+(?:to|for|if you)\\s+(?=\\p{L})`,
  'giu',
);
/** `Log in ..... 1`, `Log in (L)`, `To log in, press 1`. */
const KEY_LAST = new RegExp(
  `(\\p{L}[^\\d()[\\]]*?)(?:[[(]\\s*(?:${VERB}\\s+)?["']?(\\w)["']?\\s*[\\])]|(?:\\b${VERB}\\s+["']?|(?:[-.:=>]\\s*|\\s{2}))${KEY}["']?(?=\\s*($|[,;|.])))`,
  'giu',
);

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
export function readMenu<Name extends string>(
  screen: string,
  meanings: Meanings<Name>,
  fewest: number = 2,
): Menu<Name> | undefined {
  const raw = screen
    .split('\n')
    .filter((line) => line.trim() !== '')
    .slice(-MAX_LINES);
  const lines = raw.map(withoutDecoration);
  const needed = Math.ceil(Object.keys(meanings).length * SHARE_NEEDED);
  const keyed = [keyFirst, keyInSentence, keyLast].map((reader) => lastBlock(lines.flatMap(reader), fewest));
  // Words alone could be prose, so they count only where nothing has keys.
  const hasKeys = (keyed[0]?.length ?? 0) > 2;
  for (const block of hasKeys || fewest < 2
    ? keyed
    : [...keyed, lines.flatMap(bareWords).filter(({ line }) => line >= lines.length - 10)]) {
    const options = assign(block, meanings);
    const found = Object.values(options) as MenuOption[];
    if (found.length < needed) continue;
    const span = (block[0]?.isGuess === undefined ? block : found).map(({ line }) => line);
    const trailing = lines.slice(Math.max(...span) + 1).filter(hasWords);
    if (trailing.length > MAX_TRAILING_LINES || ASKS_FOR_DATA.test(trailing.at(-1) ?? '')) continue;
    const prompt = Math.max(...span) < raw.length - 1 ? raw.at(-1) : undefined;
    return { options, lines: [...raw.slice(Math.min(...span), Math.max(...span) + 1), prompt ?? ''], prompt };
  }
  return undefined;
}

function withoutDecoration(line: string): string {
  return line
    .slice(-MAX_LINE_LENGTH)
    .replace(/(\d)\uFE0F?\u20E3/g, '$1.')
    .replace(/^[^\p{L}\d[(<{"'`]+/u, '')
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
  return splitAt(line, index, KEY_FIRST);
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

/** `login - sign in to your account`, or `login | register | quit`. */
function bareWords(line: string, index: number): MenuOption[] {
  const described = /^["'[<]?([\p{L}-]+)["'\]>]?(?:\s*[:=]|\s+[-–—>]+|\s{2}|\s*\.{2})\s*(\p{L}.*)/u.exec(line);
  const listed = line.replace(/^[^,/|]*[:(?]/, '').split(/\s*(?:[,/|]|\bor\b|\]\s*\[|\s{2,})\s*/);
  const isList = listed.filter(hasWords).length > 2 && listed.every((item) => item.split(' ').length <= 5);
  if (described && !isList) return [{ key: described[1] ?? '', label: line, line: index, isGuess: false }];
  return (isList ? listed : [line]).flatMap((item) => {
    const key = item.replace(new RegExp(`^\\W*(${VERB}\\s+)?\\W*|\\W+$`, 'gi'), '');
    const words = key.split(' ').length;
    return hasWords(key) && words <= 4 && !/\d|menu$(?<!main menu)/i.test(key)
      ? [{ key, label: key, line: index, isGuess: words > 1 }]
      : [];
  });
}

/** The last run of options that belong together. A stray match in the prompt is passed over. */
function lastBlock(options: MenuOption[], fewest: number): MenuOption[] {
  let block: MenuOption[] = [];
  for (const option of options.toReversed()) {
    const [first] = block;
    const isApart =
      first &&
      (first.line - option.line > MAX_GAP ||
        block.some(({ key }) => key === option.key) ||
        (first.key === '1' && option.key !== '0'));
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

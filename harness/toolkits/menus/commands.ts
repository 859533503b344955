/** Finds commands that are offered in a sentence, or with what they take: `add <task>, list or quit`, `Roll or hold? (r/h)`. */
import { remembered } from '../../core/remember.ts';
import { hasWords } from '../../matching/lines.ts';
import { lastLines, MAX_LINES, MAX_TRAILING_LINES, type MenuOption, VERB } from './listing.ts';

const MAX_LINE_LENGTH = 300;
const COMMAND = '[/!:]?\\p{L}[\\p{L}-]*';
const ARGUMENTS = '(?:\\s+(?:<[^>]*>|\\[[^\\]]*\\]|\\p{Lu}+\\b|#))*';
const BETWEEN_ITEMS = /\s*(?:[,;|]\s*(?:or\s+)?|\sor\s|(?<=\S)\/|\s\/\s|\s{2,})\s*(?![^<]*>\s*(?:[,;|]|$))/;
const KEY_THEN_LABEL = /(?:^|\s)["'[(]?([^\s"'[(]{1,8}?)["'\])]?(?:\s*[=:]\s*|\s+(?:-|to|for)\s+)(\p{L}.*)/u;
const LABEL_THEN_KEY = /(\p{L}+)\s*[[(](\w)[\])]$/u;
const SIGN_FIRST = /^\s*(\S)[).:]?\s+[-=]?\s*(?=\p{L})/u;
const ON_ITS_LINE = new RegExp(`^\\s*(?:[-*]\\s+)?(${COMMAND})${ARGUMENTS}(?:\\s*$|\\s*[-–—:=]|\\s{2})`, 'u');

/** The ways to take the end of a screen as a list of commands, the nearest first. */
export const commandsOn: (screen: string) => MenuOption[][] = remembered((screen) => {
  const lines = lastLines(screen, MAX_LINES).map((line) => line.slice(-MAX_LINE_LENGTH));
  const tail = [...lines.keys()]
    .filter((at) => hasWords(lines[at] ?? ''))
    .slice(-MAX_TRAILING_LINES)
    .reverse();
  const inLines = tail.flatMap((line) =>
    [byInitials, numbered, standingOut, inSentence].map((read) =>
      read(lines[line] ?? '').map((option) => ({ ...option, line })),
    ),
  );
  return [inColumn(lines, SIGN_FIRST), inColumn(lines, ON_ITS_LINE), ...inLines].filter(
    (list) => list.length > 1 && new Set(list.map(({ key }) => key)).size === list.length,
  );
});

type Item = Pick<MenuOption, 'key' | 'label'>;

/** `Roll or hold? (r/h)`. */
function byInitials(line: string): Item[] {
  const { 0: all = '', index = 0 } = /(?<![\p{L}\d])\w(?:\s*(?:[/|,]|or)\s*\w)+(?![\p{L}\d])/u.exec(line) ?? {};
  const words = (line.slice(0, index) + line.slice(index + all.length)).match(/\p{L}{3,}/gu) ?? [];
  const items = (all.replace(/\sor\s/g, ' ').match(/\p{L}/gu) ?? []).map((key) => ({
    key,
    label: words.findLast((word) => word[0]?.toLowerCase() === key.toLowerCase()) ?? key,
  }));
  return items.filter(({ key, label }) => key !== label).length > 1 ? items : [];
}

/** `1 balance 2 deposit 3 quit`. */
function numbered(line: string): Item[] {
  const items = [...line.matchAll(/(?<![\w.])(\d) ?(\p{L}\D*)/gu)].map(([, key = '', label = '']) => ({ key, label }));
  return items.length > 2 && items.slice(0, -1).every(({ key }, at) => Number(key) === Number(items[0]?.key) + at)
    ? items
    : [];
}

/** `Say 'check' or 'bye'`, and `!rock !paper !quit`. */
function standingOut(line: string): Item[] {
  const found = [...line.matchAll(/(?<![\p{L}\d])(?:["'](\p{L}{2,})["']|(?<!\S)([/!]\p{L}+))([^,;|"'/!]*)/gu)];
  return found.map(([, quoted, marked = '', rest = '']) => ({
    key: quoted ?? marked,
    label: `${quoted ?? marked}${rest.replace(/\s+or\s*$/, '')}`,
  }));
}

function inSentence(line: string): Item[] {
  const plain = line
    .replace(/[\s:?.!]+>?[\s:?]*$/, '')
    .replace(new RegExp(`^.*?\\b${VERB} (?=\\S+(?:,|/| or ))`, 'i'), '');
  const inBrackets = /[([]([^()[\]]*(?:[,/|]| or )[^()[\]]*)[)\]]/.exec(plain)?.[1];
  const afterLeadIn = /^[^,/|]*?\p{L}{3}[:?] +(.*(?:[,/|]| or |\s{2}).*)/u.exec(plain)?.[1];
  const bare = /(?:^(?=.* or \p{Ll}+$)|: +)((?:\p{Ll}+ ){2,}\p{Ll}+)$/u.exec(plain)?.[1]?.replace(' or ', ' ');
  const pieces = (bare?.split(' ') ?? (inBrackets ?? afterLeadIn ?? plain).trim().split(BETWEEN_ITEMS)).filter(
    hasWords,
  );
  const items = pieces.flatMap((piece, at): Item[] => {
    const [keyed, trailing] = [KEY_THEN_LABEL.exec(piece), LABEL_THEN_KEY.exec(piece)];
    const signed =
      pieces.every((each, index) => index === 0 || /^\S \p{L}{2}/u.test(each)) &&
      /(?:^|\s)(\S) (\p{L}{2}.*)/u.exec(piece);
    if (signed) return [{ key: signed[1] ?? '', label: signed[2] ?? '' }];
    if (trailing) return [{ key: trailing[2] ?? '', label: trailing[1] ?? '' }];
    if (keyed && (at > 0 || KEY_THEN_LABEL.test(pieces[1] ?? '')))
      return [{ key: keyed[1] ?? '', label: `${(keyed[1]?.length ?? 0) > 1 ? `${keyed[1]} ` : ''}${keyed[2]}` }];
    // The first may end a sentence that leads up to it.
    const hasLeadIn = at === 0 && (inBrackets ?? afterLeadIn) === undefined;
    const found = new RegExp(
      hasLeadIn ? `(${COMMAND})["']?${ARGUMENTS}(?:\\s*\\(.*\\))?$` : `^["']?(${COMMAND}).*`,
      'u',
    ).exec(piece);
    return found?.[1] && found[0].split(' ').length <= 6
      ? [{ key: found[1], label: found[0].replace(/["']/g, '') }]
      : [];
  });
  // Two clauses with a comma between are a sentence.
  const isShort = items.every(
    ({ key, label }) => label.split(' ').length <= 2 && (key.length === 1 || / or |\//.test(plain)),
  );
  return items.length === pieces.length && (items.length > 2 || isShort) ? items : [];
}

/** One to a line, each perhaps with what it takes and what it does. */
function inColumn(lines: string[], pattern: RegExp): MenuOption[] {
  const block: MenuOption[] = [];
  for (const [line, text] of [...lines.entries()].reverse()) {
    const [start = '', key] = pattern.exec(text) ?? [];
    const isItem =
      key !== undefined &&
      (key.length === 1 || key === key.toLowerCase()) &&
      !/[:?>]\s*$/.test(text.replace(/<[^>]*>/g, ''));
    if (isItem) block.unshift({ key, label: (pattern === SIGN_FIRST ? text.slice(start.length) : text).trim(), line });
    else if (block.length > 2 || lines.length - line > MAX_TRAILING_LINES) break;
    else block.length = 0;
  }
  return block.length > 2 ? block : [];
}

/** What a waiting program's screen says of the line that it wants. */
import { hasWords, questionOf, shapeOf } from '../matching/lines.ts';
import { keysOffered, yesOrNo } from '../matching/prompts.ts';
import { commandsOn } from '../toolkits/menus/commands.ts';
import { lastLines, listsOn, MAX_LINES, type MenuOption } from '../toolkits/menus/listing.ts';
import { promptKey } from '../wording/operator.ts';
import { escaped } from '../wording/run-text.ts';
import { isLeaving } from './senses.ts';

/** A longer list is data, such as the letters that are left. */
const MAX_OPTIONS = 14;

/** A pattern for any of the texts that were typed, the longest first. It may be printed as a plural. */
export function anyText(texts: string[]): RegExp | undefined {
  const sources = texts.toSorted((a, b) => b.length - a.length).map(escaped);
  return texts.length > 0
    ? new RegExp(`(?<![\\p{L}\\d])(?:${sources.join('|')})(?=(?:e?s)?(?![\\p{L}\\d]))`, 'giu')
    : undefined;
}

/** The last clause with words in it. */
export function promptOn(screen: string): string {
  const clauses = questionOf(screen).split(/(?<=[.!,])\s+/);
  return clauses.findLast(hasWords) ?? '';
}

/** A prompt is known again by it, whatever numbers and typed texts it quotes. */
export function promptIdOn(screen: string, texts: RegExp | undefined): string {
  const plain = texts ? screen.replace(texts, '') : screen;
  const above = plain.slice(0, plain.lastIndexOf(questionOf(plain)));
  // A cursor such as "You:" is the same under every question.
  const isCursor = /^\P{L}*\p{L}+ ?[:>]$/u.test(questionOf(plain)) && questionOf(above).endsWith('?');
  // Single letters in it may be a word that is being guessed.
  const words = promptKey(promptOn(isCursor ? above : plain));
  return plain.includes('_') ? words.replace(/(^| )\p{L}(?= |$)/gu, '').trim() : words;
}

/** The same for all the reads that have no prompt, whatever message comes before them. */
export function askingIdOn(screen: string, texts: RegExp | undefined): string {
  return endsInPrompt(screen) || optionListsOn(screen, texts).length > 0 ? promptIdOn(screen, texts) : '';
}

/** Otherwise its last words are a message, and it reads with no prompt. */
export function endsInPrompt(screen: string): boolean {
  const last = screen.trimEnd().split('\n').at(-1) ?? '';
  return hasWords(last) ? !/\n[ \t]*$/.test(screen) || /[:?>]$/.test(last) : /[:?]$/.test(questionOf(screen));
}

/** What to type for yes and for no, in any language. */
export function repliesOn(screen: string): { yes: string; no: string } | undefined {
  const question = questionOf(screen);
  const [yes = '', no = '', ...more] = keysOffered(question);
  return yesOrNo(question) ?? (/^n/i.test(no) && more.length === 0 ? { yes, no } : undefined);
}

/** The ways to take a screen for a menu, the likeliest first. A list of the texts that were typed is data. */
export function optionListsOn(screen: string, texts: RegExp | undefined): MenuOption[][] {
  // Its rows may stand straight above a menu, and look like more options.
  const lines = lastLines(screen, MAX_LINES);
  const isRow = ({ line }: MenuOption): boolean => !!texts && (lines[line] ?? '').search(texts) >= 0;
  const withoutRows = (list: MenuOption[]): MenuOption[] =>
    list.every(({ line }) => line === list[0]?.line) && !list.some(({ label }) => texts && label.search(texts) >= 0)
      ? list
      : list.slice([...list.map(isRow), false].indexOf(false));
  const listed = listsOn(screen);
  const all = [...listed.filter(isKeyed), ...commandsOn(screen), ...listed.filter((list) => !isKeyed(list))];
  return all
    .map(withoutRows)
    .map((list) => withWayOut(list, lines))
    .filter(({ length }) => length > 1 && length <= MAX_OPTIONS);
}

/** The way out is often told apart from the rest, as in "x to quit". */
function withWayOut(list: MenuOption[], lines: string[]): MenuOption[] {
  const from = list[0]?.line ?? lines.length;
  const told = lines.slice(from).flatMap((text, at) => {
    const [, key = '', label = ''] = /(?:^|[\s,("'])(\w)["']? (?:to|for|=) (\p{L}+)\W*$/u.exec(text) ?? [];
    return isLeaving(label) ? { key, label, line: from + at } : [];
  });
  const [out] = told.filter(({ key }) => list.length > 1 && list.every((each) => each.key !== key));
  return out
    ? [
        ...list.map((each) => ({
          ...each,
          label: each.label.replaceAll(new RegExp(`,? *\\(?${out.key} \\S+ ${out.label}\\)?`, 'g'), ''),
        })),
        out,
      ]
    : list;
}

/** Each option has a key of its own, so it is no prose. */
export function isKeyed(list: MenuOption[]): boolean {
  return list.every(
    ({ key, label, isUnsure }) => !isUnsure && key !== label && (key.length === 1 || /^\d+$/.test(key)),
  );
}

export function signatureOf(list: MenuOption[]): string {
  return list.map(({ key, label }) => `${key} ${shapeOf(label)}`).join('\n');
}

/** The lines that hold a list's options. A message that shares a line with the first is left out. */
export function linesOfList(screen: string, list: MenuOption[]): string[] {
  const lines = lastLines(screen, MAX_LINES);
  return [...new Set(list.map(({ line }) => line))].map((at) => {
    const [line = '', label = ''] = [lines[at], list.find((each) => each.line === at)?.label.trim()];
    const before = line.slice(0, Math.max(0, line.indexOf(label)));
    return line.slice(/^.*\p{L}[.!]\s/u.exec(before)?.[0].length ?? 0).trim();
  });
}

/** A screen without those lines, whatever numbers they show. */
export function withoutLines(screen: string, shapes: Set<string>): string {
  const rest = (line: string): string => {
    const starts = [0, ...[...line.slice(0, 300).matchAll(/[.!]\s/g)].map(({ index }) => index + 2)];
    return line.slice(
      0,
      starts.find((start) => shapes.has(shapeOf(line.slice(start)))),
    );
  };
  return screen.split('\n').map(rest).join('\n');
}

/** Which of a student's options goes with which of the solution's, as far as their words say. */
import { lastLines, type MenuOption } from '../toolkits/menus/listing.ts';
import { keyForAction } from '../toolkits/menus/menu.ts';
import { contentOf, escaped, tokensOf } from '../wording/run-text.ts';
import { isSameWord, overlap } from '../wording/words.ts';
import { isKeyed, optionListsOn, signatureOf } from './screens.ts';
import { actionOf, isLeaving } from './senses.ts';
import { type GameMenu, type GameOption, optionNameIn } from './steps.ts';

const LINES_OF_A_PROMPT = 4;

/** `words` are the solution's own, and `sense` is a verb that means the same. A `mention` is in no list, and `place` says nothing. */
export interface Pairing {
  own: Pick<MenuOption, 'key' | 'label'>;
  by: 'words' | 'sense' | 'mention' | 'place';
}

/** A student's menu, read as one of the solution's. */
export interface Offer {
  list: MenuOption[];
  pairs: Map<GameOption, Pairing>;
  /** How many of the pairs rest on words. */
  fit: number;
}

/** Whether the menu itself says what to type for an option. */
export function isRead(offer: Offer | undefined, option: GameOption): boolean {
  const by = offer?.pairs.get(option)?.by;
  // A list that is too short may have been misread.
  const isWhole =
    !!offer && offer.list.length >= option.menu.options.length && !offer.list.some(({ isGuess }) => isGuess);
  return (by === 'words' || by === 'sense') && isWhole;
}

/** The words that only this label has. */
function tellingWords(label: string, all: string[]): string[] {
  const wordsOf = (text: string): string[] => contentOf(tokensOf(text)).filter(({ length }) => length > 1);
  const others = all.toSpliced(all.indexOf(label), 1).flatMap(wordsOf);
  return wordsOf(label).filter((word) => !others.includes(word));
}

function pair(menu: GameMenu, list: MenuOption[]): Offer {
  const labels = list.map(({ key, label }) => optionNameIn(key, label));
  const theirs = menu.options.map(({ label }) => label);
  const scores = menu.options.flatMap((option) => {
    const wanted = tellingWords(option.label, theirs);
    return list.map((own, at) => {
      const label = labels[at] as string;
      const words = tellingWords(label, labels);
      const [shared, isAlike] = [
        overlap(words, wanted, isSameWord),
        actionOf(label) >= 0 && actionOf(label) === actionOf(option.label),
      ];
      const isShort = label.length <= 3 && wanted[0]?.startsWith(label.toLowerCase());
      const score =
        label.toLowerCase() === option.label.toLowerCase()
          ? 4
          : shared > 0
            ? 2 + shared / 10 + Number(isAlike) + Number(!!overlap(words.slice(0, 1), wanted)) / 2
            : Number(isAlike || !!isShort);
      return { option, own, score, isAlike };
    });
  });
  const [pairs, doubted] = [new Map<GameOption, Pairing>(), new Set<GameOption>()];
  const isTaken = (own: MenuOption): boolean => [...pairs.values()].some((each) => each.own === own);
  for (const { option, own, score, isAlike } of scores
    .filter((each) => each.score > 0)
    .sort((a, b) => b.score - a.score)) {
    if (pairs.has(option) || isTaken(own)) continue;
    // For "Show the log", a word speaks for "Log pages" and the verb for "List books".
    const isTied = scores.some(
      (each) =>
        (each.option === option) !== (each.own === own) &&
        !isTaken(each.own) &&
        !pairs.has(each.option) &&
        (each.score === score || (each.option === option && each.isAlike && !isAlike)),
    );
    if (isTied) for (const each of scores) if (each.own === own && each.score === score) doubted.add(each.option);
    pairs.set(option, { own, by: doubted.has(option) ? 'place' : score >= 2 ? 'words' : 'sense' });
  }
  return { list, pairs, fit: pairs.size };
}

/** The list at the end of a screen that reads best as this menu. One whose words say nothing must have keys. */
export function offerOn(screen: string, menu: GameMenu, texts: RegExp | undefined, known?: Offer): Offer | undefined {
  const worth = ({ fit, list }: Offer): number =>
    fit +
    (isKeyed(list) ? 1.5 : 0) -
    Number(list.some(({ isGuess }) => isGuess)) -
    Math.abs(list.length - menu.options.length) / 10;
  const offers = optionListsOn(screen, texts)
    .map((list) => pair(menu, withoutMessage(list, known?.list ?? [])))
    .filter(({ fit, list }) => fit > 1 || (list.length >= Math.min(3, menu.options.length) && isPlainList(list)));
  const best =
    offers.find(({ list }) => signatureOf(list) === signatureOf(known?.list ?? [])) ??
    offers.sort((a, b) => worth(b) - worth(a))[0];
  return best && completed(best, menu, screen);
}

/** A message such as "0 tasks" just above a menu looks like one more option. */
function withoutMessage(list: MenuOption[], known: MenuOption[]): MenuOption[] {
  return known.length > 0 && signatureOf(list.slice(-known.length)) === signatureOf(known)
    ? list.slice(-known.length)
    : list;
}

function isPlainList(list: MenuOption[]): boolean {
  return !list.some(({ isGuess, key }) => isGuess || /^\p{Lu}\p{Ll}/u.test(key));
}

export function offerOfReplies(menu: GameMenu, { yes, no }: { yes: string; no: string }): Offer {
  const list = [yes, no].map((key, at) => ({ key, label: at === 0 ? 'yes' : 'no', line: 0 }));
  return completed({ list, pairs: new Map(), fit: 0 }, menu, '');
}

/** For a program that lists nothing, what its prompt mentions. */
export function offerInProse(screen: string, menu: GameMenu): Offer {
  return completed({ list: [], pairs: new Map(), fit: 0 }, menu, screen);
}

/** An option that the list lacks may be mentioned beside it. Failing that, the options that are left go in order. */
function completed({ list, pairs, fit }: Offer, menu: GameMenu, screen: string): Offer {
  const tail = list.length > 0 ? lastLines(screen, list.length + LINES_OF_A_PROMPT).join('\n') : screen;
  const left = list.filter((own) => ![...pairs.values()].some((each) => each.own === own));
  const lacking = menu.options.filter((option) => !pairs.has(option));
  for (const option of left.length < lacking.length ? lacking : []) {
    const words = option.label.match(/\p{L}{3,}/gu) ?? [];
    const pattern = new RegExp(
      `\\b(${[...words.map(escaped), ...(isLeaving(option.label) ? ['quit', 'exit', 'stop'] : [])].join('|')})\\b`,
      'i',
    );
    const word = words.length > 0 ? pattern.exec(tail)?.[0] : undefined;
    const before =
      word && new RegExp(`(?:^|[\\s,(])["'[(]?(\\S)["'\\])]?\\s*(?:to|for|=|:|-)\\s*${word}`, 'i').exec(tail)?.[1];
    const key = before || keyForAction(tail, pattern) || word?.toLowerCase();
    if (word && key) pairs.set(option, { own: { key, label: word }, by: 'mention' });
  }
  for (const option of lacking.filter((each) => !pairs.has(each))) {
    const own = isLeaving(option.label) ? left.pop() : left.shift();
    if (own) pairs.set(option, { own, by: 'place' });
  }
  return { list, pairs, fit };
}

/** A menu that shows no keys may want a word, its first letter, or what the solution takes. */
export type KeySpelling = 'word' | 'initial' | 'recorded' | 'as listed';

export function keyOf(option: GameOption, offer: Offer, spelling: KeySpelling | undefined): string {
  const own = offer.pairs.get(option)?.own;
  if (!own || spelling === 'recorded') return option.key;
  const word = optionNameIn(own.key, own.label).toLowerCase().replace(/ .*/, '');
  if (spelling === 'word' || spelling === 'initial') return spelling === 'word' ? word : word.slice(0, 1);
  return spelling === undefined && own.key === own.label ? own.key.toLowerCase() : own.key;
}

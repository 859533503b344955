/** What a prompt asks for, and what to type at one that offers words of its own. */
import type { Player, Query } from 'gradewright';
import { BAD_NAMES, LOOKALIKES, NEIGHBOURS, NEWCOMER, PLAYER } from './user-file.ts';

export const WANTS = {
  email: 'the email',
  first: 'the first name',
  last: 'the last name',
  both: 'the first and last name',
  repeat: 'the last answer once more',
  retry: 'another try at the last answer',
  bet: 'the bet',
  enter: 'Enter',
  word: 'a word or key to go on',
  menu: 'a choice from the main menu or the game menu',
  other: 'something else',
} as const;
export type Want = keyof typeof WANTS;

/** What the player is trying to do, which decides the answer to a question on the way. */
export interface Aim {
  /** Finishes "What should be typed to …?" */
  to: string;
  likely: 'yes' | 'no';
  /** A yes-or-no question with these words has a plain answer. The first that fits counts. */
  plain?: [RegExp, 'yes' | 'no'][];
}

const NOTHING_FITS = 'none of these';
const MAX_WORDS = 12;
const FEWEST_OPTIONS = 3;
/** Tried at a prompt that does not say what to type. */
const USUAL_KEYS = ['y', '1', 'r', 'roll'];
const CONFIRMS = /\b(sure|really|confirm|correct)\b/i;
const ALTERNATIVES = /(\w+)\W{0,2}(?:\s*[/|]\s*|\sor\s)\W{0,2}(\w+)/g;
const MARKED = /["'[(<](\w+)["'\])>]|\b([A-Z]+)\b|(?<=^|[\s[(])([!#-&*+<-@~])(?=[\s\])])/g;
/** What the grader typed itself is no part of a program's wording. */
const USER_DATA = new RegExp(
  [...BAD_NAMES, ...LOOKALIKES, ...NEIGHBOURS, NEWCOMER, PLAYER]
    .flatMap(({ email, first, last }) => [email, first, last])
    .filter(Boolean)
    .join('|'),
  'gi',
);

/** The line that the program asks with. A cursor such as `You:` that its menus have too says nothing. */
export function promptOf(player: Player): string {
  const isWorded = (line: string): boolean => /\p{L}/u.test(line);
  return player.ended ? '' : (player.withoutMenus(player.screen).split('\n').findLast(isWorded) ?? '').trim();
}

/** The prompt, with the options above it if there are any. */
export function wordingOf(player: Player): string {
  const options = player.options.map(({ key, label }) => `${key} ${label.trim()}`);
  const prompt = promptOf(player) || player.screen.trim();
  return [...options, prompt].join(' / ').replace(USER_DATA, '…').replace(/\s+/g, ' ').slice(-300);
}

function whatIsWanted(player: Player): Query<(typeof WANTS)[Want]> {
  return { text: `The program printed "${wordingOf(player)}". What is it asking for?`, choices: Object.values(WANTS) };
}

function wantOf(choice: string | undefined): Want | undefined {
  return (Object.keys(WANTS) as Want[]).find((want) => WANTS[want] === choice);
}

/** What a person has said of this prompt, or what play has borne out. */
export function knownWant(player: Player): Want | undefined {
  return wantOf(player.settled(whatIsWanted(player)));
}

/** The same, or else a question. In a trial it is one of the likely wants that this screen allows. */
export function want(player: Player, likely: Want[]): Want {
  const { length } = player.options;
  const hasPair = length === 2 || promptOf(player).search(ALTERNATIVES) >= 0;
  // Where Enter stands for one of two answers, getting past the prompt does not show that it was a pause.
  const possible = likely.filter((each) => (each === 'menu' ? length >= FEWEST_OPTIONS : each !== 'enter' || !hasPair));
  const choices = possible.map((each) => WANTS[each]);
  return wantOf(player.ask(whatIsWanted(player), choices)) as Want;
}

/** Answers a yes-or-no question, or a prompt that offers words of its own. */
export async function reply(player: Player, aim: Aim): Promise<void> {
  const text = `The program printed "${wordingOf(player)}". What should be typed to ${aim.to}?`;
  const isYesOrNo = player.asksYesOrNo;
  const plain = [...(aim.plain ?? []), [CONFIRMS, 'yes'] as const].find(([words]) => words.test(promptOf(player)));
  const yesAndNo = aim.likely === 'yes' ? ['yes', 'no'] : ['no', 'yes'];
  const words = isYesOrNo ? yesAndNo : [...new Set([...offeredWords(player), ...USUAL_KEYS])];
  const choice = (isYesOrNo && plain?.[1]) || player.ask({ text, choices: [...words, NOTHING_FITS] }, words);
  if (choice === NOTHING_FITS) player.unsure(`The grader cannot ${aim.to} at "${wordingOf(player)}".`);
  await (isYesOrNo ? player.say(choice as 'yes' | 'no') : player.type(choice));
}

/** What a screen may be holding out to be typed, the likeliest first. */
function offeredWords(player: Player): string[] {
  const prompt = promptOf(player).replace(USER_DATA, '');
  const found = (pattern: RegExp): string[] => [...prompt.matchAll(pattern)].flatMap((match) => match.slice(1));
  const marked = [...player.options.map(({ key }) => key), ...found(ALTERNATIVES), ...found(MARKED)].filter(Boolean);
  return (marked.length > 0 ? marked : found(/(\p{L}+)/gu)).slice(0, MAX_WORDS);
}

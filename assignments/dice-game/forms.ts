import type { Player, Query } from 'gradewright';
import { meetGameMenu } from './betting.ts';
import { getPast, goBack, lost, MAIN_MENU, type Place, placeOf, quit, settle } from './menus.ts';
import { type Aim, knownWant, promptOf, type Want, want, wordingOf } from './prompts.ts';
import { rowsOf, type User } from './user-file.ts';

/** The handout's username is the email. A form may still ask for both. */
export type Field = 'email' | 'username' | 'first' | 'last' | 'both';

/** Words that leave no doubt. The first that fits counts. */
const FIELDS: Record<Field, RegExp> = {
  both: /first\W+(name\W+)?(and|&)\W+last|full name|first last/i,
  first: /\b(f(irst|rist)|1st|given)\W*name|\bf(ore)?name|^\W*first\W*$/i,
  last: /\b(last|family)\W*name|\b(l|sur)name|^\W*last\W*$/i,
  email: /e-?mail/i,
  username: /user[ -]?(name|id)|^\W*(user|log[ -]?in)\W*$/i,
};
const MAX_PROMPTS = 12;
const GAME_OPTIONS = 4;
const REGISTER: Aim = { to: 'register', likely: 'yes', plain: [[/log ?in|instead|again|another/i, 'no']] };
export const LOG_IN: Aim = { to: 'go on logging in', likely: 'yes', plain: [[/regist|account|again|sign/i, 'no']] };

export interface Filled {
  place: Place;
  /** All that was printed, from the choice on. */
  text: string;
  /** Each question with the lines above it. */
  screens: string[];
  /** The fields in the order that they were answered, each with its prompt. */
  asked: { field: Field; prompt: string }[];
}

/** The field that a prompt plainly names. The last sentence counts first, as an error may share its line. */
function fieldAsked(player: Player): Field | undefined {
  const prompt = promptOf(player);
  const sentence = prompt.split(/[.!]\s+(?=\p{L})/u).at(-1) ?? '';
  const namedIn = (text: string): Field | undefined =>
    (Object.keys(FIELDS) as Field[]).find((field) => FIELDS[field].test(text));
  return namedIn(sentence) ?? namedIn(prompt);
}

export function namesEmail(player: Player): boolean {
  return ['email', 'username'].includes(fieldAsked(player) ?? '');
}

function fieldsListed(question: string): Field[] {
  const named = (['email', 'first', 'last'] as const).filter((field) => FIELDS[field].test(question));
  const isList = named.length > 1 && /\bthen\b|(per|each|separate|own) line/i.test(question);
  return isList ? named.sort((a, b) => question.search(FIELDS[a]) - question.search(FIELDS[b])) : [];
}

export function wasAsked({ asked }: Pick<Filled, 'asked'>, part: 'email' | 'first' | 'last'): boolean {
  return asked.some(({ field }) => field === part || field === (part === 'email' ? 'username' : 'both'));
}

/**
 * Registers, in whatever order the program asks. `mistake` is typed the first time that its field is asked for, and
 * the user's own value after that.
 */
export async function register(player: Player, user: User, mistake?: Partial<User>): Promise<Filled> {
  const isRefused = async (filled: Pick<Filled, 'asked'>): Promise<boolean> =>
    placeOf(player) === 'main menu' || (askedTwice(filled) !== undefined && savesInOrder(player, user));
  let form: Pick<Filled, 'asked' | 'screens'> = { asked: [], screens: [] };
  const text = await player.during(async () => {
    form = await player.confirming(
      () => fillIn(player, user, mistake),
      (filled) => (mistake ? isRefused(filled) : savesInOrder(player, user)),
    );
    if (!mistake && rowOnFile(player, user)) await arrive(player, REGISTER);
  });
  return { ...form, place: placeOf(player), text };
}

/** The prompt with which a field was asked for a second time. */
export function askedTwice({ asked }: Pick<Filled, 'asked'>): string | undefined {
  return asked.find(({ field }, at) => asked.findIndex((other) => other.field === field) < at)?.prompt;
}

async function fillIn(player: Player, user: User, mistake?: Partial<User>): Promise<Pick<Filled, 'asked' | 'screens'>> {
  const form: Pick<Filled, 'asked' | 'screens'> = { asked: [], screens: [] };
  const isSaved = (): boolean => !mistake && rowOnFile(player, user) !== undefined;
  await player.choose(MAIN_MENU, 'register');
  let listed: Field[] = [];
  for (let [step, typed] = [0, '']; step < MAX_PROMPTS; step++) {
    if (!(await settle(player, REGISTER, isSaved))) break;
    const previous = form.asked.at(-1)?.field;
    // "Give your first name, last name and email" may be followed by bare prompts.
    if (promptOf(player) !== '') listed = fieldsListed(promptOf(player));
    const named = listed.shift() ?? fieldAsked(player);
    // With nothing wrong so far, other words for the same field ask to confirm it.
    const mayRepeat = !mistake && named === previous && wordingOf(player) !== form.asked.at(-1)?.prompt;
    const wanted =
      knownWant(player) ?? (mayRepeat ? undefined : named) ?? want(player, likelyNext(form, mistake, named));
    if (wanted === 'menu') await meetGameMenu(player);
    else if (wanted === 'repeat') await player.type(typed);
    else if (wanted !== 'enter' && wanted !== 'word') {
      const field = (wanted === 'retry' ? previous : wanted) as Field;
      const isAgain = form.asked.some((each) => each.field === field);
      const { email, first, last } = isAgain ? user : { ...user, ...mistake };
      typed = { email, username: email, first, last, both: `${first} ${last}` }[field] ?? lost(player);
      form.asked.push({ field, prompt: wordingOf(player) });
      form.screens.push(player.screen);
      await player.type(typed);
    }
  }
  return form;
}

function likelyNext(form: Pick<Filled, 'asked'>, mistake?: Partial<User>, named?: Field): Want[] {
  if (named) return ['repeat'];
  const left: Want[] = (['email', 'first', 'last'] as const).filter((part) => !wasAsked(form, part));
  if (mistake) return ['retry', ...left, 'enter', 'word'];
  if (left.length === 0) return ['menu', 'enter', 'word', 'repeat'];
  const isNameless = left.includes('first') && left.includes('last');
  return [...left, ...(isNameless ? ['both' as const] : []), 'enter', 'word', 'repeat'];
}

function rowOnFile(player: Player, user: User): string | undefined {
  return Object.values(player.files()).flatMap((text) => rowsOf(text, user))[0];
}

/** The handout's order of the columns shows that each answer went where it belongs. */
async function savesInOrder(player: Player, user: User): Promise<boolean> {
  if (!rowOnFile(player, user) && placeOf(player) === 'game menu') await leaveUntilSaved(player, user);
  return new RegExp(`${user.email}.*${user.first}.*${user.last}`, 'i').test(rowOnFile(player, user) ?? '');
}

/** The file may be written only when the user leaves. */
export async function leaveUntilSaved(player: Player, user: User): Promise<void> {
  if (!rowOnFile(player, user) && placeOf(player) === 'game menu') await goBack(player);
  if (!rowOnFile(player, user) && placeOf(player) === 'main menu') await quit(player);
}

function arrive(player: Player, aim: Aim): Promise<Place> {
  return player.confirming(
    () => getPast(player, aim, () => meetGameMenu(player)),
    (place) => place === 'game menu',
  );
}

/** Types the email once, if the program asks for anything. */
export async function logIn(player: Player, email: string, outcome: 'let in' | 'refused' = 'let in'): Promise<Filled> {
  let form: Pick<Filled, 'asked' | 'screens'> = { asked: [], screens: [] };
  const isAtGame = (): boolean =>
    placeOf(player) === 'game menu' || (placeOf(player) === 'question' && player.options.length >= GAME_OPTIONS);
  const step = async (): Promise<void> => {
    form = { asked: [], screens: [] };
    await player.choose(MAIN_MENU, 'login');
    for (let count = 0; count < MAX_PROMPTS && (await settle(player, LOG_IN)); count++) {
      const hasTyped = form.asked.length > 0;
      if (hasTyped && (outcome === 'refused' || isAtGame() || fieldAsked(player))) return;
      if (!hasTyped && (namesEmail(player) || player.ask(asksForEmail(player), ['yes', 'no']) === 'yes')) {
        form = { asked: [{ field: 'email', prompt: wordingOf(player) }], screens: [player.screen] };
        await player.type(email);
      } else if (!['enter', 'word'].includes(want(player, ['enter', 'word'])))
        return hasTyped ? undefined : lost(player);
    }
  };
  const text = await player.during(async () => {
    await player.confirming(step, () => form.asked.length > 0 && isAtGame() === (outcome === 'let in'));
    if (isAtGame()) await arrive(player, LOG_IN);
  });
  return { ...form, place: placeOf(player), text };
}

/** Asked apart from the registration's prompts, since one line such as "Which is yours?" may end both. */
function asksForEmail(player: Player): Query<'yes' | 'no'> {
  return {
    text: `After Log In the program printed "${wordingOf(player)}". Is it asking for the email?`,
    choices: ['yes', 'no'],
  };
}

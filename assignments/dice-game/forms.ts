import type { Player } from 'gradewright';
import { lost, MAIN_MENU, type Place, placeOf, settle } from './menus.ts';
import type { User } from './user-file.ts';

export type Field = 'email' | 'first' | 'last' | 'both' | 'name';

/** The first that fits counts. */
const FIELDS: Record<Field, RegExp> = {
  both: /first\W+(name\W+)?(and|&)\W+last|full name|first last/i,
  first: /\bf(irst|rist|name)|given|forename/i,
  last: /\bl(ast|name)|surname|family/i,
  email: /e-?mail|user[ -]?(name|id)|\blog[ -]?in\b|^\W*user\W*$/i,
  name: /\bname\b/i,
};

export interface Filled {
  place: Place;
  /** All that was printed, from the choice on. */
  text: string;
  /** Each question with the lines above it. */
  screens: string[];
  /** The fields in the order that they were answered. */
  asked: Field[];
}

/** What the program is asking for. The last sentence counts first, as an error may share its line. */
export function fieldAsked(player: Player): Field | undefined {
  const sentence = player.question.split(/[.!]\s+(?=\p{L})/u).at(-1) ?? '';
  const namedIn = (text: string): Field | undefined =>
    (Object.keys(FIELDS) as Field[]).find((field) => FIELDS[field].test(text));
  return namedIn(sentence) ?? namedIn(player.question);
}

function fieldsListed(question: string): Field[] {
  const named = (['email', 'first', 'last'] as const).filter((field) => FIELDS[field].test(question));
  const isList = named.length > 1 && /\bthen\b|(per|each|separate|own) line/i.test(question);
  return isList ? named.sort((a, b) => question.search(FIELDS[a]) - question.search(FIELDS[b])) : [];
}

/**
 * Registers, in whatever order the program asks. `mistake` is typed the first time that its field is asked for, and
 * the user's own value after that.
 */
export async function register(player: Player, user: User, mistake: Partial<User> = {}): Promise<Filled> {
  const [asked, screens]: [Field[], string[]] = [[], []];
  const text = await player.during(async () => {
    await player.choose(MAIN_MENU, 'register');
    let listed: Field[] = [];
    for (let [step, typed] = [0, '']; step < 12; step++) {
      const isOffer = /log ?in|instead|again|another/i.test(player.question);
      if ((await settle(player, isOffer ? 'no' : 'yes')) !== 'question') return;
      const previous = asked.at(-1);
      // "Give your first name, last name and email" may be followed by bare prompts.
      if (player.question !== '') listed = fieldsListed(player.question);
      const named = listed.shift() ?? fieldAsked(player);
      if (previous && /confirm|re-?type|once more|verify/i.test(player.question) && (named ?? previous) === previous) {
        await player.type(typed);
        continue;
      }
      // After a mistake, a question that names no field, or only "name", is the same one again.
      const isVague = !named || ((named === 'name' || named === 'both') && previous !== 'email');
      const isRetry = previous !== undefined && Object.keys(mistake).length > 0 && isVague;
      const field = (isRetry ? previous : named) ?? lost(player);
      if (field === 'name' && !isRetry) player.doubt('The program asks for one name, not a first and a last');
      const { email, first, last } = asked.includes(field) ? user : { ...user, ...mistake };
      asked.push(field);
      screens.push(player.screen);
      typed = { email, first, last, name: first, both: `${first} ${last}` }[field];
      await player.type(typed);
    }
  });
  return { place: placeOf(player), text, screens, asked };
}

/** Types the email once, if the program asks for anything. */
export async function logIn(player: Player, email: string): Promise<Filled> {
  const [asked, screens]: [Field[], string[]] = [[], []];
  const text = await player.during(async () => {
    await player.choose(MAIN_MENU, 'login');
    if ((await settle(player, 'yes')) !== 'question') return;
    if (fieldAsked(player) !== 'email') player.doubt(`The grader took "${player.question}" to ask for the email`);
    asked.push('email');
    screens.push(player.screen);
    await player.type(email);
    if ((await settle(player, /regist|account|again|sign/i.test(player.question) ? 'no' : 'yes')) === 'game menu')
      player.doubt(undefined);
  });
  return { place: placeOf(player), text, screens, asked };
}

/** The rubric's lines on registering. */
import type { Player, Scenario } from 'gradewright';
import { aroundPlayer, checkFileIsReachable, QUIETLY, registerNewcomer, registration, userFile } from './entry.ts';
import { expectError } from './errors.ts';
import * as forms from './forms.ts';
import { lost, openMainMenu } from './menus.ts';
import { BAD_NAMES, LOOKALIKES, NEIGHBOURS, NEWCOMER, PLAYER, rowsOf, type User } from './user-file.ts';

export async function saved(t: Scenario): Promise<void> {
  const { player, form, saved: file, savedAtOnce } = await t.once(registration);
  if (!file) checkFileIsReachable(t);
  if (!file && form.place === 'question') lost(player);
  const twice = forms.askedTwice(form);
  if (twice !== undefined) player.unsure(`The program asked again for a good answer, with "${twice}".`);
  if (!forms.wasAsked(form, 'email')) player.fail('Register does not ask for an email.');
  if (!file)
    return player.fail('After registering, going back and quitting, no file holds the new user.', {
      hint: 'Write the row to users.txt, and close the file.',
    });

  const row = rowsOf(file.text, NEWCOMER).at(-1) ?? '';
  const fields = row.split(',').map((field) => field.toLowerCase());
  const hasField = (text: string): boolean => fields.some((field) => field.includes(text.toLowerCase()));
  if (!/(^|[/\\])users\.txt$/i.test(file.name))
    player.fail(`The users are saved in ${file.name}. It should be users.txt.`, { credit: 0.8 });
  if (fields.length < 4 || !hasField(NEWCOMER.first) || !hasField(NEWCOMER.last)) {
    player.fail(
      `The row in ${file.name} is "${row}". It should hold the email, first name, last name and bank roll, with commas between.`,
      { credit: 0.4 },
    );
  }
  if (!t.numbersIn(fields.join(' ')).includes(NEWCOMER.bankRoll))
    player.fail(`The row in ${file.name} is "${row}". A new user's bank roll should be $500.`, { credit: 0.6 });

  const layout = await t.once(userFile, QUIETLY);
  const second = await registerNewcomer(t, 'Register beside other users', layout.holding(NEIGHBOURS));
  const harmed = savedAtOnce ? layout.harmed(second.player.files(), NEIGHBOURS) : undefined;
  if (harmed)
    second.player.fail(`Registering a new user loses or changes the row of ${harmed.email} in ${file.name}.`, {
      credit: 0.4,
      hint: 'Add to the file: new FileWriter(name, true).',
    });
  if (form.place === 'question') lost(player);
  if (form.place !== 'game menu') player.fail('After registering, the game menu should follow.', { credit: 0.8 });
}

interface Refusal {
  player: Player;
  refused: boolean;
  /** The prompt with which it asked again. */
  askedAgain: string | undefined;
  message: string[];
}

/** Registers with one bad answer. Says whether that was refused, and what was said about it. */
async function registerBadly(
  t: Scenario,
  title: string,
  files: Record<string, string>,
  mistake: Partial<User>,
): Promise<Refusal> {
  const good = (await t.once(registration, QUIETLY)).form;
  const player = await openMainMenu(t, title, files);
  const menu = player.screen;
  const form = await forms.register(player, NEWCOMER, mistake);
  if (form.place === 'question') lost(player);
  const part = Object.keys(mistake)[0] as 'email' | 'first' | 'last';
  if (!forms.wasAsked(form, part))
    player.fail(`Register does not ask for ${part === 'email' ? 'an email' : `a ${part} name`}.`);
  const askedAgain = form.asked.length > good.asked.length ? (forms.askedTwice(form) ?? '') : undefined;
  const message = t.newLines(form.text, good.text, menu);
  // A program that goes to the main menu even after a good registration is refusing if it says something else.
  const refused =
    askedAgain !== undefined || form.place !== good.place || (good.place !== 'game menu' && message.length > 0);
  return { player, refused, askedAgain, message };
}

export async function validation(t: Scenario): Promise<void> {
  const { startFiles } = await t.once(registration, QUIETLY);
  const tries = [];
  for (const mistake of BAD_NAMES) {
    const about = `the ${Object.keys(mistake)[0]} name "${Object.values(mistake)[0]}"`;
    tries.push({ about, ...(await registerBadly(t, `Register with ${about}`, startFiles, mistake)) });
  }
  const accepted = tries.filter(({ refused }) => !refused);
  const credit = (2 / 3) * (1 - accepted.length / tries.length);
  for (const { player, about } of accepted)
    player.fail(`The program accepts ${about}. A name may hold only letters.`, { credit });
  for (const { player, message, askedAgain, about } of tries) expectError(player, message, askedAgain, about, 2 / 3);
}

export async function duplicate(t: Scenario): Promise<void> {
  const file = await t.once(userFile, QUIETLY);
  const { player, refused, message, askedAgain } = await registerBadly(
    t,
    'Register an email that is taken',
    file.holding(aroundPlayer()),
    { email: PLAYER.email },
  );
  // "That email is taken, so you are logged in" refuses it too.
  const loggedIn =
    message.length > 0 && !file.harmed(player.files(), [PLAYER]) && /already|exist|taken/i.test(message.join());
  if (!refused && !loggedIn) {
    if (!file.isLearned) checkFileIsReachable(t);
    player.fail(`${PLAYER.email} is already in ${file.name}, and the program registers it again.`);
  }
  expectError(player, message, askedAgain, 'an email that is taken', 0.5);

  const similar = await registerBadly(t, 'Register an email that is part of another', file.holding(LOOKALIKES), {
    email: PLAYER.email,
  });
  if (similar.refused) {
    similar.player.fail(`${PLAYER.email} is refused, though only longer emails that contain it are taken.`, {
      credit: 0.5,
      hint: 'Compare the whole email with equals().',
    });
  }
}
